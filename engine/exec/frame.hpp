// The working memory of one run of one statement.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "bind/expr.hpp"
#include "exec/execution.hpp"

namespace plumbline::engine {

/// What a compiled statement needs from its frame.
struct FrameLayout {
  std::size_t slots = 0;
  std::size_t states = 0;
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

  Frame(Execution& execution, const Activation& activation, const FrameLayout& layout)
      : execution(execution),
        activation(activation),
        clock_(execution),
        slots_(layout.slots),
        states_(layout.states) {}

  Value& operator[](bound::Slot slot) { return slots_[slot]; }

  void load(const bound::Slots& slots, std::span<const Value> values) {
    for (std::size_t i = 0; i < slots.size(); ++i) slots_[slots[i]] = values[i];
  }
  void save(const bound::Slots& slots, std::span<Value> values) const {
    for (std::size_t i = 0; i < slots.size(); ++i) values[i] = slots_[slots[i]];
  }
  void setNull(const bound::Slots& slots) {
    for (const bound::Slot slot : slots) slots_[slot] = Value();
  }

  /// Made on first use.
  template <class T>
  T& state(std::size_t id) {
    if (!states_[id]) states_[id] = std::make_unique<T>();
    return static_cast<T&>(*states_[id]);
  }

  Execution& execution;
  const Activation& activation;
  std::vector<Draw> draws;

 private:
  Execution::ClockScope clock_;
  std::vector<Value> slots_;
  std::vector<std::unique_ptr<State>> states_;
};

/// Room for a few values, on the stack when they fit.
class Scratch {
 public:
  explicit Scratch(std::size_t size) : heap_(size > inlineSize ? size : 0), size_(size) {}
  std::span<Value> values() { return {size_ > inlineSize ? heap_.data() : inline_.data(), size_}; }

 private:
  static constexpr std::size_t inlineSize = 4;

  std::array<Value, inlineSize> inline_;
  std::vector<Value> heap_;
  std::size_t size_;
};

}  // namespace plumbline::engine
