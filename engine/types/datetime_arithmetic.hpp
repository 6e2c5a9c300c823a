// The part of bindArithmetic that has a date, time or timestamp among its operands.
#pragma once

#include "types/arithmetic.hpp"

namespace plumbline::engine {

/// `op` is Add or Subtract.
BoundArithmetic bindDatetimeArithmetic(ArithmeticOp op, const DataType& left, const DataType& right);

}  // namespace plumbline::engine
