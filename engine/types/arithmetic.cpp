#include "types/arithmetic.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "types/compatibility.hpp"
#include "types/conversion.hpp"
#include "types/datetime_arithmetic.hpp"
#include "types/decfloat.hpp"
#include "types/exact_range.hpp"

namespace plumbline::engine {
namespace {

[[noreturn]] void failOverflow(const BinaryFunction& self) {
  fail(conditions::arithmeticOverflow, "the result does not fit {}", self.result.spelling());
}

/// Applies the operator; false when `Integer` cannot hold the result.
template <ArithmeticOp op, class Integer>
bool computeWhole(std::int64_t a, std::int64_t b, Integer& result) {
  if constexpr (op == ArithmeticOp::Add) return !__builtin_add_overflow(a, b, &result);
  if constexpr (op == ArithmeticOp::Subtract) return !__builtin_sub_overflow(a, b, &result);
  if constexpr (op == ArithmeticOp::Multiply) return !__builtin_mul_overflow(a, b, &result);
  if (b == 0) fail(conditions::divisionByZero);
  if (b == -1) return !__builtin_sub_overflow(0, a, &result);
  result = static_cast<Integer>(static_cast<Integer>(a) / static_cast<Integer>(b));
  return true;
}

template <ArithmeticOp op, class Integer>
void applyToIntegers(const BinaryFunction& self, const Value& left, const Value& right, Value& out,
                     ValueContext&) {
  Integer result = 0;
  if (!computeWhole<op>(left.asInteger(), right.asInteger(), result)) failOverflow(self);
  out = Value::integer(result);
}

/// Brings a Small number's coefficient to a scale no lower than its own; false when 64 bits are too few.
[[gnu::always_inline]] inline bool raiseScale(const Value& number, int scale, std::int64_t& coefficient) {
  const int shift = scale - number.scale();
  return shift <= maxSmallPower &&
         !__builtin_mul_overflow(number.asInteger(), smallPowerOfTen(shift), &coefficient);
}

/// The common case, in 64 bits; false when it does not apply.
template <ArithmeticOp op>
bool computeSmall(const Value& left, const Value& right, int scale, std::int64_t& result) {
  if (op == ArithmeticOp::Divide || !left.isSmall() || !right.isSmall()) return false;
  std::int64_t a = left.asInteger();
  std::int64_t b = right.asInteger();
  const bool ready = op == ArithmeticOp::Multiply ? left.scale() + right.scale() == scale
                                                  : raiseScale(left, scale, a) && raiseScale(right, scale, b);
  return ready && computeWhole<op>(a, b, result);
}

Value computeExact(ArithmeticOp op, const Value& left, const Value& right, int scale) {
  switch (op) {
    case ArithmeticOp::Add: return addDecimals(left, right);
    case ArithmeticOp::Subtract: return subtractDecimals(left, right);
    case ArithmeticOp::Multiply: return rescale(multiplyDecimals(left, right), scale);
    default: return divideDecimals(left, right, scale);
  }
}

template <ArithmeticOp op>
void applyToDecimals(const BinaryFunction& self, const Value& left, const Value& right, Value& out,
                     ValueContext&) {
  const int scale = self.result.scale;
  if (std::int64_t small = 0; computeSmall<op>(left, right, scale, small)) {
    out = Value::decimal(small, scale);
  } else {
    out = computeExact(op, left, right, scale);
  }
  if (!fitsType(out, self.result)) failOverflow(self);
}

template <ArithmeticOp op>
void applyToDoubles(const BinaryFunction& self, const Value& left, const Value& right, Value& out,
                    ValueContext&) {
  const double a = left.asDouble();
  const double b = right.asDouble();
  if (op == ArithmeticOp::Divide && b == 0) fail(conditions::divisionByZero);
  const double result = op == ArithmeticOp::Add        ? a + b
                        : op == ArithmeticOp::Subtract ? a - b
                        : op == ArithmeticOp::Multiply ? a * b
                                                       : a / b;
  if (!std::isfinite(result)) failOverflow(self);
  out = Value::floating(result);
}

void applyToDecFloats(const BinaryFunction& self, const Value& left, const Value& right, Value& out,
                      ValueContext& context) {
  constexpr std::array operations{addDecFloats, subtractDecFloats, multiplyDecFloats, divideDecFloats};
  out = Value::decFloat(operations[static_cast<std::size_t>(self.op)](
      left.asDecFloat(), right.asDecFloat(), {self.result.length, context.formats.rounding}));
}

template <ArithmeticOp op>
BinaryFunction::Function functionFor(TypeKind result) {
  switch (result) {
    case TypeKind::Integer: return applyToIntegers<op, std::int32_t>;
    case TypeKind::BigInt: return applyToIntegers<op, std::int64_t>;
    case TypeKind::Decimal: return applyToDecimals<op>;
    case TypeKind::Double: return applyToDoubles<op>;
    default: return applyToDecFloats;
  }
}

BinaryFunction numberFunction(ArithmeticOp op, const DataType& result) {
  constexpr std::array choosers{functionFor<ArithmeticOp::Add>, functionFor<ArithmeticOp::Subtract>,
                                functionFor<ArithmeticOp::Multiply>, functionFor<ArithmeticOp::Divide>};
  return {choosers[static_cast<std::size_t>(op)](result.kind), result, op};
}

/// Recordings show that an integer constant counts as 11 digits, like any INTEGER, although IBM's
/// reference gives it the digits it is written with.
DataType decimalResult(ArithmeticOp op, const DataType& a, const DataType& b, const DecimalRules& rules) {
  const int maxPrecision = rules.precisionFor(a.length, b.length);
  if (op == ArithmeticOp::Multiply) {
    return DataType::decimal(std::min(maxPrecision, a.precision() + b.precision()),
                             std::min({rules.maxScale, maxPrecision, a.scale + b.scale}));
  }
  if (op == ArithmeticOp::Divide) {
    const int whole = a.precision() - a.scale + b.scale;
    int scale = std::min(rules.maxScale, maxPrecision - whole);
    if (rules.minDivideScale > 0) scale = std::max(scale, rules.minDivideScale);
    if (scale < 0) fail(conditions::negativeScale, "{} / {}", a.spelling(), b.spelling());
    return DataType::decimal(std::min(maxPrecision, whole + scale), scale);
  }
  const int scale = std::max(a.scale, b.scale);
  const int whole = std::max(a.precision() - a.scale, b.precision() - b.scale);
  return DataType::decimal(std::min(maxPrecision, whole + scale + 1), scale);
}

DataType numberResult(ArithmeticOp op, const DataType& a, const DataType& b, const DecimalRules& rules) {
  if (a.isDecFloat() || b.isDecFloat()) return *commonType(a, b);
  if (a.isFloat() || b.isFloat()) return DataType::doublePrecision();
  if (a.isInteger() && b.isInteger()) return {std::max({a.kind, b.kind, TypeKind::Integer})};
  return decimalResult(op, a, b, rules);
}

}  // namespace

BoundArithmetic bindArithmetic(ArithmeticOp op, const DataType& left, const DataType& right,
                               const DecimalRules& rules) {
  DataType a = left;
  DataType b = right;
  if (a.isUntyped() && b.isUntyped()) fail(conditions::untypedMarker);
  if ((a.isDatetime() || b.isDatetime()) && op <= ArithmeticOp::Subtract && !a.distinct && !b.distinct) {
    return bindDatetimeArithmetic(op, a, b);
  }
  const auto adapts = [](const DataType& type) {
    return type.isUntyped() || (type.isText() && !type.distinct);
  };
  if (adapts(a) && b.isNumber()) a = b;
  if (adapts(b) && a.isNumber()) b = a;
  for (const DataType& operand : {a, b}) {
    if (!operand.isNumber() || operand.distinct) fail(conditions::notNumeric, "{}", operand.describe());
  }
  const DataType result = numberResult(op, a, b, rules);
  if (!result.isExact()) a = b = result;
  return {a, b, result, numberFunction(op, result)};
}

}  // namespace plumbline::engine
