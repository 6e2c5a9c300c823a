// Expressions that compute a value from their operands.
#include <array>

#include "exec/nodes.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

class Leaf final : public Evaluator {
 public:
  using Evaluator::Source;

  Leaf(Source source, std::size_t index, Value constant = {})
      : Evaluator(source, index, std::move(constant)) {}
  const Value& compute(Frame& frame, Value& scratch) const override { return evaluate(frame, scratch); }
};

class Converted final : public Evaluator {
 public:
  Converted(const Converter& converter, EvaluatorPtr operand)
      : converter_(converter), operand_(std::move(operand)) {}

  const Value& compute(Frame& frame, Value& scratch) const override {
    Value operandScratch;
    const Value& operand = operand_->evaluate(frame, operandScratch);
    if (operand.isNull()) return scratch = Value();
    converter_(operand, scratch, frame.execution);
    return scratch;
  }

 private:
  Converter converter_;
  EvaluatorPtr operand_;
};

class TriedConversion final : public Evaluator {
 public:
  TriedConversion(const Converter& converter, EvaluatorPtr operand)
      : converter_(converter), operand_(std::move(operand)) {}

  const Value& compute(Frame& frame, Value& scratch) const override {
    const Value operand = operand_->value(frame);
    if (operand.isNull()) return scratch = Value();
    try {
      converter_(operand, scratch, frame.execution);
    } catch (const SqlError&) {
      scratch = Value();
    }
    return scratch;
  }

 private:
  Converter converter_;
  EvaluatorPtr operand_;
};

template <bool ofLeaves>
class Calculation final : public Evaluator {
 public:
  Calculation(Evaluators sides, const BinaryFunction& apply) : sides_(std::move(sides)), apply_(apply) {}

  const Value& compute(Frame& frame, Value& scratch) const override {
    sides_.with(frame, [&](const Value& left, const Value& right) __attribute__((always_inline)) {
      if (left.isNull() || right.isNull()) {
        scratch = Value();
      } else {
        apply_(left, right, scratch, frame.execution);
      }
    });
    return scratch;
  }

 private:
  Sides<ofLeaves> sides_;
  BinaryFunction apply_;
};

/// The loops over a fixed number of arguments cost nothing; 0 stands for any number.
template <std::size_t arity>
class BuiltinResult final : public Evaluator {
 public:
  BuiltinResult(Compiler& compiler, const Expr& expr, const ScalarBinding& binding)
      : binding_(binding), arguments_(compiler.compile(expr.operands)) {
    for (std::size_t i = 0; i < expr.operands.size() && binding.nullOnNull; ++i) {
      const auto* fixed = expr.operands[i].as<Constant>();
      if (fixed == nullptr || (fixed->value.isNull() && fixed->keyword.empty())) mayBeNull_.push_back(i);
    }
  }

  const Value& compute(Frame& frame, Value& scratch) const override {
    if constexpr (arity == 0) {
      const Scratch room(arguments_.size());
      evaluateAll(arguments_, frame, room.values());
      return call(frame, room.values(), scratch);
    } else {
      std::array<Value, arity> room;
#pragma GCC unroll 3
      for (std::size_t i = 0; i < arity; ++i) arguments_[i]->evaluateInto(frame, room[i]);
      return call(frame, room, scratch);
    }
  }

 private:
  [[gnu::always_inline]] const Value& call(Frame& frame, std::span<const Value> arguments,
                                           Value& result) const {
    for (const std::size_t i : mayBeNull_) {
      if (arguments[i].isNull()) return result = Value();
    }
    return result = binding_.evaluate(arguments, frame.execution);
  }

  const ScalarBinding& binding_;
  Evaluators arguments_;
  std::vector<std::size_t> mayBeNull_;
};

class CaseExpression final : public Evaluator {
 public:
  explicit CaseExpression(Evaluators operands) : operands_(std::move(operands)) {}

  const Value& compute(Frame& frame, Value& scratch) const override {
    for (std::size_t i = 0; i + 1 < operands_.size(); i += 2) {
      if (operands_[i]->holds(frame)) return operands_[i + 1]->evaluate(frame, scratch);
    }
    return operands_.back()->evaluate(frame, scratch);
  }

 private:
  Evaluators operands_;
};

class CoalesceExpression final : public Evaluator {
 public:
  explicit CoalesceExpression(Evaluators operands) : operands_(std::move(operands)) {}

  const Value& compute(Frame& frame, Value& scratch) const override {
    for (const EvaluatorPtr& operand : operands_) {
      const Value& value = operand->evaluate(frame, scratch);
      if (!value.isNull()) return value;
    }
    return scratch = Value();
  }

 private:
  Evaluators operands_;
};

class SubjectScope final : public Evaluator {
 public:
  SubjectScope(Slot slot, EvaluatorPtr subject, EvaluatorPtr body)
      : slot_(slot), subject_(std::move(subject)), body_(std::move(body)) {}

  const Value& compute(Frame& frame, Value& scratch) const override {
    subject_->evaluateInto(frame, frame[slot_]);
    return body_->evaluate(frame, scratch);
  }

 private:
  Slot slot_;
  EvaluatorPtr subject_;
  EvaluatorPtr body_;
};

/// Computes its operand when first asked. A null is computed each time, since it looks like no value yet.
class Remembered final : public Evaluator {
 public:
  Remembered(Slot slot, EvaluatorPtr operand) : slot_(slot), operand_(std::move(operand)) {}

  const Value& compute(Frame& frame, Value& /*scratch*/) const override {
    const Value& kept = frame[slot_];
    return kept.isNull() ? remember(frame) : kept;
  }

 private:
  [[gnu::noinline]] const Value& remember(Frame& frame) const {
    Value value;
    operand_->evaluateInto(frame, value);
    return frame[slot_] = std::move(value);
  }

  Slot slot_;
  EvaluatorPtr operand_;
};

class MappingErrorAsNull final : public Evaluator {
 public:
  explicit MappingErrorAsNull(EvaluatorPtr operand) : operand_(std::move(operand)) {}

  const Value& compute(Frame& frame, Value& scratch) const override {
    try {
      return operand_->evaluate(frame, scratch);
    } catch (const SqlError& error) {
      // An error that leaves a routine is that routine's, and no longer one of mapping.
      auto warning = error.condition.routine.empty() ? asMappingWarning(error.condition) : std::nullopt;
      if (!warning) throw;
      frame.execution.warnings.add(std::move(*warning));
      return scratch = Value();
    }
  }

 private:
  EvaluatorPtr operand_;
};

}  // namespace

EvaluatorPtr compileNode(Compiler& /*compiler*/, const Expr& /*expr*/, const Constant& node) {
  return std::make_unique<Leaf>(Leaf::Source::Constant, 0, node.value);
}

EvaluatorPtr compileNode(Compiler& /*compiler*/, const Expr& /*expr*/, const ColumnRef& node) {
  return slotReader(node.slot);
}

EvaluatorPtr compileNode(Compiler& /*compiler*/, const Expr& /*expr*/, const VariableRef& node) {
  return std::make_unique<Leaf>(Leaf::Source::Variable, node.index);
}

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const Convert& node) {
  EvaluatorPtr operand = compiler.compile(expr.operands[0]);
  if (node.converter.isIdentity()) return operand;
  if (node.nullOnError) return std::make_unique<TriedConversion>(node.converter, std::move(operand));
  return std::make_unique<Converted>(node.converter, std::move(operand));
}

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const Arithmetic& node) {
  return withSides<Calculation>(compiler.compile(expr.operands), node.apply);
}

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const BuiltinCall& node) {
  switch (expr.operands.size()) {
    case 1: return std::make_unique<BuiltinResult<1>>(compiler, expr, *node.binding);
    case 2: return std::make_unique<BuiltinResult<2>>(compiler, expr, *node.binding);
    case 3: return std::make_unique<BuiltinResult<3>>(compiler, expr, *node.binding);
    default: return std::make_unique<BuiltinResult<0>>(compiler, expr, *node.binding);
  }
}

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const Case& /*node*/) {
  return std::make_unique<CaseExpression>(compiler.compile(expr.operands));
}

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const Coalesce& /*node*/) {
  return std::make_unique<CoalesceExpression>(compiler.compile(expr.operands));
}

EvaluatorPtr slotReader(Slot slot) { return std::make_unique<Leaf>(Leaf::Source::Slot, slot); }

EvaluatorPtr subjectScope(Slot slot, EvaluatorPtr subject, EvaluatorPtr body) {
  return std::make_unique<SubjectScope>(slot, std::move(subject), std::move(body));
}

EvaluatorPtr remembered(Slot slot, EvaluatorPtr evaluator) {
  return std::make_unique<Remembered>(slot, std::move(evaluator));
}

EvaluatorPtr nullOnMappingError(EvaluatorPtr evaluator) {
  return std::make_unique<MappingErrorAsNull>(std::move(evaluator));
}

}  // namespace plumbline::engine::exec
