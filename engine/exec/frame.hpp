// The working memory of one run of one statement.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "access/statement_locks.hpp"
#include "base/assert.hpp"
#include "bind/expr.hpp"
#include "exec/execution.hpp"

namespace plumbline::engine {

/// Room for a few values, on the stack when they fit. It makes no more values than it is asked for.
template <std::size_t inlineSize>
class ScratchOf {
 public:
  [[gnu::always_inline]] explicit ScratchOf(std::size_t size)
      : values_(size > inlineSize ? std::allocator<Value>().allocate(size) : inline_, size) {
    for (Value& value : values_) std::construct_at(&value);
  }
  ScratchOf(const ScratchOf&) = delete;
  ScratchOf& operator=(const ScratchOf&) = delete;
  [[gnu::always_inline]] ~ScratchOf() {
    for (Value& value : values_) value.~Value();
    if (values_.size() > inlineSize) std::allocator<Value>().deallocate(values_.data(), values_.size());
  }

  std::span<Value> values() const { return values_; }

 private:
  union {
    Value inline_[inlineSize];
  };
  std::span<Value> values_;
};
using Scratch = ScratchOf<8>;

/// What a compiled statement needs from its frame.
struct FrameLayout {
  std::size_t slots = 0;
  std::size_t states = 0;
  LockPlan locks = {};

  bool isEmpty() const { return slots == 0 && states == 0; }
};

/// Compiled statements hold no run-time state, so a trigger or routine can run inside itself.
class Frame {
 public:
  /// What one operator keeps between its runs, such as a hash table.
  struct State {
    virtual ~State() = default;
  };

  /// A sequence that this statement has drawn from.
  struct Draw {
    const Generator* generator;
    Value first;
    /// PREVIOUS VALUE, as it was before the statement.
    Value before;
  };

  [[gnu::always_inline]] Frame(Execution& execution, const Activation& activation, const FrameLayout& layout)
      : execution(execution), activation(activation), clock_(&execution.session), slots_(layout.slots) {
    if (layout.states > 0) states_.resize(layout.states);
    if (!layout.locks.tables.empty()) locks.emplace(execution.transaction, layout.locks);
  }
  /// For expressions that need no slot or state. It may outlive a statement, so it does not hold the clock.
  Frame(Execution& execution, const Activation& activation)
      : execution(execution), activation(activation), clock_(nullptr), slots_(0) {}
  [[gnu::always_inline]] ~Frame() = default;

  [[gnu::always_inline]] Value& operator[](bound::Slot slot) { return at(slot); }

  [[gnu::always_inline]] void load(const bound::Slots& slots, std::span<const Value> values) {
    PLUMBLINE_ASSERT(slots.size() <= values.size());
    const Value* value = values.data();
    for (const bound::Slot slot : slots) at(slot) = *value++;
  }
  [[gnu::always_inline]] void save(const bound::Slots& slots, std::span<Value> values) const {
    PLUMBLINE_ASSERT(slots.size() <= values.size());
    Value* value = values.data();
    for (const bound::Slot slot : slots) *value++ = at(slot);
  }
  void setNull(const bound::Slots& slots) {
    for (const bound::Slot slot : slots) at(slot) = Value();
  }

  /// Made on first use.
  template <class T>
  T& state(std::size_t id) {
    PLUMBLINE_ASSERT(id < states_.size());
    if (!states_[id]) states_[id] = std::make_unique<T>();
    return static_cast<T&>(*states_[id]);
  }

  Execution& execution;
  const Activation& activation;
  std::vector<Draw> draws;
  /// None for a statement that uses no table.
  std::optional<StatementLocks> locks;
  /// By all scans so far: a measure of work.
  std::uint64_t rowsRead = 0;
  /// If set, the statement's one scan reads these, and not its table as it is.
  const RowsAsOpened* rowsAsOpened = nullptr;

 private:
  [[gnu::always_inline]] Value& at(bound::Slot slot) const {
    PLUMBLINE_ASSERT(slot < slots_.values().size());
    return slots_.values()[slot];
  }

  SessionState::ClockScope clock_;
  ScratchOf<24> slots_;
  std::vector<std::unique_ptr<State>> states_;
};

}  // namespace plumbline::engine
