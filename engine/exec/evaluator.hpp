// Compiled expressions.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "exec/frame.hpp"

namespace plumbline::engine {

enum class Truth : std::uint8_t { False, Unknown, True };

constexpr Truth truthOf(bool holds) { return holds ? Truth::True : Truth::False; }

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Returns the value where it already lies, or else computes it into `scratch`.
  [[gnu::always_inline]] const Value& evaluate(Frame& frame, Value& scratch) const {
    if (source_ == Source::Slot) return frame[index_];
    if (source_ == Source::Computed) return compute(frame, scratch);
    return source_ == Source::Variable ? frame.activation.variables[index_] : constant_;
  }

  virtual Truth test(Frame& frame) const {
    Value scratch;
    const Value& value = evaluate(frame, scratch);
    return value.isNull() ? Truth::Unknown : truthOf(value.asBoolean());
  }

  bool holds(Frame& frame) const { return test(frame) == Truth::True; }

  /// `target` must not be a place that the expression reads.
  [[gnu::always_inline]] void evaluateInto(Frame& frame, Value& target) const {
    const Value& value = evaluate(frame, target);
    if (&value != &target) target = value;
  }

  Value value(Frame& frame) const {
    Value result;
    evaluateInto(frame, result);
    return result;
  }

 protected:
  /// Most expressions only name a value that lies somewhere already, and are spared the virtual call.
  enum class Source : std::uint8_t { Computed, Slot, Variable, Constant };

  Evaluator() = default;
  Evaluator(Source source, std::size_t index, Value constant)
      : source_(source), index_(index), constant_(std::move(constant)) {}

  virtual const Value& compute(Frame& frame, Value& scratch) const = 0;

 private:
  Source source_ = Source::Computed;
  std::uint32_t index_ = 0;
  Value constant_;
};

/// An expression that is more naturally tested than evaluated.
class Predicate : public Evaluator {
 public:
  const Value& compute(Frame& frame, Value& scratch) const final {
    const Truth truth = test(frame);
    return scratch = truth == Truth::Unknown ? Value() : Value::boolean(truth == Truth::True);
  }
  Truth test(Frame& frame) const override = 0;
};

using EvaluatorPtr = std::unique_ptr<const Evaluator>;
using Evaluators = std::vector<EvaluatorPtr>;

[[gnu::always_inline]] inline void evaluateAll(const Evaluators& evaluators, Frame& frame,
                                               std::span<Value> targets) {
  Value* target = targets.data();
  for (const EvaluatorPtr& evaluator : evaluators) evaluator->evaluateInto(frame, *target++);
}

inline bool allHold(const Evaluators& conditions, Frame& frame) {
  for (const EvaluatorPtr& condition : conditions) {
    if (!condition->holds(frame)) return false;
  }
  return true;
}

inline bool anyNull(std::span<const Value> values) {
  return std::ranges::any_of(values, [](const Value& value) { return value.isNull(); });
}

constexpr bool satisfies(bound::CompareOp op, int order) {
  switch (op) {
    case bound::CompareOp::Equal: return order == 0;
    case bound::CompareOp::NotEqual: return order != 0;
    case bound::CompareOp::Less: return order < 0;
    case bound::CompareOp::LessOrEqual: return order <= 0;
    case bound::CompareOp::Greater: return order > 0;
    case bound::CompareOp::GreaterOrEqual: return order >= 0;
  }
  return false;
}

struct CompiledAssignments {
  bound::Slots slots;
  Evaluators values;

  void run(Frame& frame) const {
    for (std::size_t i = 0; i < slots.size(); ++i) values[i]->evaluateInto(frame, frame[slots[i]]);
  }
};

struct CompiledRow {
  CompiledAssignments prelude;
  Evaluators values;

  void evaluate(Frame& frame, std::span<Value> targets) const {
    prelude.run(frame);
    evaluateAll(values, frame, targets);
  }
};

}  // namespace plumbline::engine
