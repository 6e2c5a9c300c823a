// Expressions and conditions of SQL PL, bound to run in an invocation.
#pragma once

#include <string>

#include "bind/provenance.hpp"
#include "exec/evaluator.hpp"
#include "exec/prepared.hpp"
#include "routine/invocation.hpp"

namespace plumbline::engine {

/// One value, for which a row of several is refused.
class PreparedValue {
 public:
  explicit PreparedValue(PreparedRow row);
  /// In its own type.
  PreparedValue(const ast::Expr& value, const BindContext& context) : PreparedValue({{&value, 1}, context}) {}
  PreparedValue(const ast::Expr& value, const DataType& type, Conversion conversion,
                const BindContext& context)
      : PreparedValue({{&value, 1}, {&type, 1}, conversion, context}) {}

  const DataType& type() const { return row_.types().front(); }
  [[gnu::always_inline]] Marks marks() const { return provenance_->read(); }

  [[gnu::always_inline]] Value evaluate(Invocation& call) const {
    Value value;
    if (frameless_) [[likely]] {
      const SessionState::ClockScope clock(&call.execution.session);
      frameless_->evaluateInto(call.frame, value);
    } else {
      row_.evaluate(call.execution, call.activation, {&value, 1});
    }
    return value;
  }
  /// In UTF-8; empty for a null.
  std::string text(Invocation& call) const;

 private:
  PreparedRow row_;
  const Evaluator* frameless_ = row_.frameless();
  const bound::Provenance* provenance_ = &row_.provenance(0);
};

class PreparedTest {
 public:
  PreparedTest(const ast::Expr& condition, const BindContext& context) : condition_(condition, context) {}

  [[gnu::always_inline]] bool holds(Invocation& call) const {
    if (!frameless_) return condition_.test(call.execution, call.activation).value_or(false);
    const SessionState::ClockScope clock(&call.execution.session);
    return frameless_->holds(call.frame);
  }

 private:
  PreparedCondition condition_;
  const Evaluator* frameless_ = condition_.frameless();
};

}  // namespace plumbline::engine
