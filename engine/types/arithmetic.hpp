// The four arithmetic operators on numbers and datetime values: their result types and their work.
#pragma once

#include "types/context.hpp"
#include "types/data_type.hpp"

namespace plumbline::engine {

enum class ArithmeticOp : std::uint8_t { Add, Subtract, Multiply, Divide };

enum class DurationUnit : std::uint8_t { Years, Months, Days, Hours, Minutes, Seconds, Microseconds };

struct BinaryFunction {
  using Function = void (*)(const BinaryFunction&, const Value& left, const Value& right, Value& out,
                            ValueContext&);

  /// Neither operand is null. `out` may be one of them.
  void operator()(const Value& left, const Value& right, Value& out, ValueContext& context) const {
    function(*this, left, right, out, context);
  }
  bool operator==(const BinaryFunction&) const = default;

  Function function = nullptr;
  DataType result;
  ArithmeticOp op = ArithmeticOp::Add;
  /// Of a labelled duration.
  DurationUnit unit = DurationUnit::Days;
};

/// The binder converts the operands to `left` and `right` with Conversion::Implicit.
struct BoundArithmetic {
  DataType left;
  DataType right;
  DataType result;
  BinaryFunction apply;
};

/// Numbers, strings beside numbers, differences of datetime values and decimal durations. An untyped
/// operand takes its type from the other. Fails with Db2's code when the operands do not suit.
BoundArithmetic bindArithmetic(ArithmeticOp op, const DataType& left, const DataType& right,
                               const DecimalRules& rules = {});

/// `datetime + amount unit`, or minus. The datetime value is always the left operand.
BoundArithmetic bindDuration(ArithmeticOp op, const DataType& datetime, const DataType& amount,
                             DurationUnit unit);

}  // namespace plumbline::engine
