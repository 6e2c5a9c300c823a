// DOUBLE and DECFLOAT(34) behind one set of operators, for the aggregates that work in either.
#pragma once

#include <cmath>

#include "functions/numbers.hpp"

namespace plumbline::engine::functions {

struct DoubleNumber {
  static constexpr DataType type = DataType::doublePrecision();
  static DoubleNumber of(const Value& value) { return {value.asDouble()}; }
  static DoubleNumber whole(std::int64_t count) { return {static_cast<double>(count)}; }

  Value value() const { return finite(number); }
  bool isPositive() const { return number > 0; }
  DoubleNumber root() const { return {std::sqrt(number)}; }
  DoubleNumber operator+(DoubleNumber other) const { return {number + other.number}; }
  DoubleNumber operator-(DoubleNumber other) const { return {number - other.number}; }
  DoubleNumber operator*(DoubleNumber other) const { return {number * other.number}; }
  DoubleNumber operator/(DoubleNumber other) const { return {number / other.number}; }

  double number = 0;
};

struct DecFloatNumber {
  static constexpr DataType type = DataType::decfloat();
  static DecFloatNumber of(const Value& value) { return {value.asDecFloat()}; }
  static DecFloatNumber whole(std::int64_t count) { return {wholeDecFloat(count)}; }

  Value value() const { return Value::decFloat(number); }
  bool isPositive() const { return number.isNan() || (!number.negative && !number.isZero()); }
  DecFloatNumber root() const { return {decFloatSquareRoot(number, {})}; }
  DecFloatNumber operator+(const DecFloatNumber& other) const {
    return {addDecFloats(number, other.number, {})};
  }
  DecFloatNumber operator-(const DecFloatNumber& other) const {
    return {subtractDecFloats(number, other.number, {})};
  }
  DecFloatNumber operator*(const DecFloatNumber& other) const {
    return {multiplyDecFloats(number, other.number, {})};
  }
  DecFloatNumber operator/(const DecFloatNumber& other) const {
    return {divideDecFloats(number, other.number, {})};
  }

  DecFloat number;
};

}  // namespace plumbline::engine::functions
