// Series summed in exact decimals with many guard digits, then rounded once to 34.
#include "functions/decfloat_math.hpp"

#include <cmath>

#include "functions/numbers.hpp"
#include "types/decimal.hpp"

namespace plumbline::engine::functions {
namespace {

constexpr int workingScale = 80;
constexpr DecFloat notANumber{0, 0, false, DecFloat::Class::Nan};
constexpr DecFloat infinity{0, 0, false, DecFloat::Class::Infinity};
/// e to this power overflows DECFLOAT(34), and its reciprocal underflows.
constexpr double hugeLogarithm = 15000;

Value workingProduct(const Value& a, const Value& b) { return rescale(multiplyDecimals(a, b), workingScale); }

/// 2 * atanh((x - 1) / (x + 1)), for x from 0.1 to 10.
Value logarithmSeries(const Value& x) {
  const Value one = Value::integer(1);
  Value power = divideDecimals(subtractDecimals(x, one), addDecimals(x, one), workingScale);
  const Value square = workingProduct(power, power);
  Value sum = Value::integer(0);
  for (int n = 1; decimalSign(power) != 0; n += 2) {
    sum = addDecimals(sum, divideDecimals(power, Value::integer(n), workingScale));
    power = workingProduct(power, square);
  }
  return addDecimals(sum, sum);
}

Value logarithmOfTen() {
  return decimalFromDigits(
      false, "230258509299404568401799145468436420760110148862877297603332790096757260967735248",
      -workingScale, workingScale);
}

/// Of a finite number above zero.
Value workingLogarithm(DecFloat x) {
  const int magnitude = x.exponent + digitCount(x.coefficient) - 1;
  x.exponent -= magnitude;
  return addDecimals(logarithmSeries(*decFloatToDecimal(x, workingScale)),
                     multiplyDecimals(Value::integer(magnitude), logarithmOfTen()));
}

DecFloat workingExponential(const Value& x) {
  const Value magnitude = divideDecimals(x, logarithmOfTen(), 0);
  const Value rest = subtractDecimals(x, multiplyDecimals(magnitude, logarithmOfTen()));
  Value sum = Value::integer(0);
  Value term = Value::integer(1);
  for (int n = 1; decimalSign(term) != 0; ++n) {
    sum = addDecimals(sum, term);
    term = divideDecimals(workingProduct(term, rest), Value::integer(n), workingScale);
  }
  return multiplyDecFloats(decFloatFromDecimal(sum), {1, static_cast<int>(magnitude.asInteger())}, {});
}

/// e to the power of `factor * logarithm`.
DecFloat scaledExponential(const DecFloat& factor, const Value& logarithm) {
  const double estimate = decFloatToDouble(factor) * decimalToDouble(logarithm);
  if (decimalSign(logarithm) == 0 || estimate == 0) return wholeDecFloat(1);
  if (std::abs(estimate) > hugeLogarithm) return estimate > 0 ? infinity : DecFloat{};
  return workingExponential(workingProduct(*decFloatToDecimal(factor, workingScale), logarithm));
}

/// Without the zeros that end a fraction: 1000 rather than 1000.000000000000000000000000000000.
DecFloat withoutFractionZeros(DecFloat x) {
  for (; x.isFinite() && x.exponent < 0 && x.coefficient % 10 == 0; ++x.exponent) x.coefficient /= 10;
  return x;
}

DecFloat logarithmOver(const DecFloat& x, const Value& logarithmOfBase) {
  if (x.isZero()) return {0, 0, true, DecFloat::Class::Infinity};
  if (x.isNan() || x.negative) return notANumber;
  if (!x.isFinite()) return x;
  return withoutFractionZeros(
      decFloatFromDecimal(divideDecimals(workingLogarithm(x), logarithmOfBase, workingScale)));
}

}  // namespace

DecFloat decFloatExp(const DecFloat& x) {
  return x.isNan() ? notANumber : scaledExponential(x, Value::integer(1));
}

DecFloat decFloatLn(const DecFloat& x) { return logarithmOver(x, Value::integer(1)); }

DecFloat decFloatLog10(const DecFloat& x) { return logarithmOver(x, logarithmOfTen()); }

DecFloat decFloatPower(const DecFloat& base, const DecFloat& exponent) {
  if (base.isNan() || exponent.isNan()) return notANumber;
  if (exponent.isZero()) return wholeDecFloat(1);
  const DecFloat reduced = normalize(exponent);
  if (base.negative && !base.isZero() && (!reduced.isFinite() || reduced.exponent < 0)) return notANumber;

  DecFloat result;
  if (base.isZero() || !base.isFinite()) {
    result = base.isZero() == exponent.negative ? infinity : DecFloat{};
  } else {
    result = withoutFractionZeros(
        scaledExponential(exponent, workingLogarithm({base.coefficient, base.exponent})));
  }
  result.negative = base.negative && reduced.exponent == 0 && reduced.coefficient % 2 == 1;
  return result;
}

}  // namespace plumbline::engine::functions
