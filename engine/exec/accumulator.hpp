// One aggregate call over many groups: null skipping, DISTINCT and WITHIN GROUP around its state.
#pragma once

#include <memory>
#include <optional>

#include "exec/ordering.hpp"
#include "storage/keyed_rows.hpp"

namespace plumbline::engine {

/// The inputs of a call for one row are its sort keys, then its arguments.
struct CompiledAggregate {
  CompiledAggregate(Compiler& compiler, const bound::AggregateCall& call)
      : call(call), ordering(compiler, call.order), arguments(compiler.compile(call.arguments)) {}

  std::size_t width() const { return ordering.width() + arguments.size(); }
  [[gnu::always_inline]] void storeInputs(Frame& frame, std::span<Value> inputs) const {
    evaluateAll(arguments, frame, ordering.storeKeys(frame, inputs));
  }

  const bound::AggregateCall& call;
  Ordering ordering;
  Evaluators arguments;
};

class Accumulator {
 public:
  Accumulator(const CompiledAggregate& aggregate, ValueContext& context);

  void addGroup() { state_->addGroup(); }

  void add(RowId group, std::span<const Value> inputs) {
    const std::span<const Value> arguments = inputs.subspan(aggregate_->ordering.width());
    if (anyNull(arguments.first(nullSkipping_))) {
      noteSkippedNull();
    } else if (plain_) {
      state_->add(group, arguments);
    } else {
      addWithCare(group, inputs, arguments);
    }
  }

  Value result(RowId group);

 private:
  void noteSkippedNull();
  void addWithCare(RowId group, std::span<const Value> inputs, std::span<const Value> arguments);
  void feedInOrder();

  const CompiledAggregate* aggregate_;
  ValueContext* context_;
  std::unique_ptr<AggregateState> state_;
  std::size_t nullSkipping_;
  bool plain_;
  bool warned_ = false;
  /// DISTINCT: each group with each of its values.
  KeyedRows seen_{2};
  /// For a call that depends on order: the inputs, then the group.
  RowBuffer waiting_;
};

}  // namespace plumbline::engine
