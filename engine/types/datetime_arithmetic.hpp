// The part of bindArithmetic that has a date, time or timestamp among its operands.
#pragma once

#include "types/arithmetic.hpp"

namespace plumbline::engine {

/// The decimal type of yyyymmdd, hhmmss or yyyymmddhhmmss.f: of a difference, or of the value as a number.
DataType durationType(const DataType& datetime);

/// `op` is Add or Subtract.
BoundArithmetic bindDatetimeArithmetic(ArithmeticOp op, const DataType& left, const DataType& right);

}  // namespace plumbline::engine
