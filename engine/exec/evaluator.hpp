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
    return isLeaf() ? lookUp(frame) : compute(frame, scratch);
  }

  /// A slot, a variable or a constant.
  bool isLeaf() const { return source_ != Source::Computed; }
  /// Only for a leaf.
  [[gnu::always_inline]] const Value& lookUp(Frame& frame) const {
    if (source_ == Source::Slot) return frame[index_];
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

/// The two sides of a comparison or a calculation. Leaves need no room to be computed in, which halves the
/// cost of the commonest of those.
template <bool areLeaves>
class Sides {
 public:
  explicit Sides(Evaluators sides) : left_(std::move(sides[0])), right_(std::move(sides[1])) {}

  template <class Use>
  [[gnu::always_inline]] decltype(auto) with(Frame& frame, const Use& use) const {
    if constexpr (areLeaves) {
      return use(left_->lookUp(frame), right_->lookUp(frame));
    } else {
      Value leftScratch;
      Value rightScratch;
      const Value& left = left_->evaluate(frame, leftScratch);
      return use(left, right_->evaluate(frame, rightScratch));
    }
  }

 private:
  EvaluatorPtr left_;
  EvaluatorPtr right_;
};

/// Makes the kind of `Binary` that suits its sides.
template <template <bool> class Binary, class... More>
EvaluatorPtr withSides(Evaluators sides, const More&... more) {
  if (sides[0]->isLeaf() && sides[1]->isLeaf())
    return std::make_unique<Binary<true>>(std::move(sides), more...);
  return std::make_unique<Binary<false>>(std::move(sides), more...);
}

[[gnu::always_inline]] inline bool allHold(const Evaluators& conditions, Frame& frame) {
  for (const EvaluatorPtr& condition : conditions) {
    if (!condition->holds(frame)) return false;
  }
  return true;
}

[[gnu::always_inline]] inline bool anyNull(std::span<const Value> values) {
  for (const Value& value : values) {
    if (value.isNull()) return true;
  }
  return false;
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

  [[gnu::always_inline]] void run(Frame& frame) const {
    const EvaluatorPtr* value = values.data();
    for (const bound::Slot slot : slots) (*value++)->evaluateInto(frame, frame[slot]);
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
