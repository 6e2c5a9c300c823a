#include "functions/numbers.hpp"

#include <cmath>

#include "types/exact_range.hpp"

namespace plumbline::engine::functions {

Value inRange(Value number, const DataType& type) {
  if (!fitsType(number, type))
    fail(conditions::arithmeticOverflow, "the result does not fit {}", type.spelling());
  return number;
}

Value finite(double number) {
  if (std::isnan(number)) fail(conditions::badNumericData, "the function is not defined for this argument");
  if (std::isinf(number)) fail(conditions::arithmeticOverflow, "the result does not fit DOUBLE");
  return Value::floating(number);
}

DataType takeInexactPair(CallSite& call) {
  const DataType first = call.number(0);
  const DataType second = call.number(1);
  const bool decFloat = first.isDecFloat() || second.isDecFloat();
  return call.take(0, call.take(1, decFloat ? DataType::decfloat() : DataType::doublePrecision()));
}

int digitCount(UInt128 number) {
  int digits = 1;
  while (number /= 10) ++digits;
  return digits;
}

}  // namespace plumbline::engine::functions
