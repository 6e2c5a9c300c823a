// DOUBLE and DECFLOAT(34) behind one set of operators, for the aggregates that work in either.
#pragma once

#include <cmath>

#include "functions/numbers.hpp"

namespace plumbline::engine::functions {

struct BinaryNumber {
  static constexpr DataType type = DataType::doublePrecision();
  static BinaryNumber of(const Value& value) { return {value.asDouble()}; }
  static BinaryNumber whole(std::int64_t count) { return {static_cast<double>(count)}; }

  Value value() const { return finite(number); }
  bool isPositive() const { return number > 0; }
  BinaryNumber root() const { return {std::sqrt(number)}; }
  BinaryNumber operator+(BinaryNumber other) const { return {number + other.number}; }
  BinaryNumber operator-(BinaryNumber other) const { return {number - other.number}; }
  BinaryNumber operator*(BinaryNumber other) const { return {number * other.number}; }
  BinaryNumber operator/(BinaryNumber other) const { return {number / other.number}; }

  double number = 0;
};

struct DecimalNumber {
  static constexpr DataType type = DataType::decfloat();
  static DecimalNumber of(const Value& value) { return {value.asDecFloat()}; }
  static DecimalNumber whole(std::int64_t count) { return {wholeDecFloat(count)}; }

  Value value() const { return Value::decFloat(number); }
  bool isPositive() const { return number.isNan() || (!number.negative && !number.isZero()); }
  DecimalNumber root() const { return {decFloatSquareRoot(number, {})}; }
  DecimalNumber operator+(const DecimalNumber& other) const {
    return {addDecFloats(number, other.number, {})};
  }
  DecimalNumber operator-(const DecimalNumber& other) const {
    return {subtractDecFloats(number, other.number, {})};
  }
  DecimalNumber operator*(const DecimalNumber& other) const {
    return {multiplyDecFloats(number, other.number, {})};
  }
  DecimalNumber operator/(const DecimalNumber& other) const {
    return {divideDecFloats(number, other.number, {})};
  }

  DecFloat number;
};

}  // namespace plumbline::engine::functions
