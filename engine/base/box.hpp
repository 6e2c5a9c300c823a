// A value kept on the heap, so that a tree's node can hold a node of its own type.
#pragma once

#include <memory>
#include <utility>

namespace plumbline::engine {

/// Copies deeply and is never empty, unless moved from. T may be incomplete where a Box is declared.
template <class T>
class Box {
 public:
  Box() : value_(std::make_unique<T>()) {}
  Box(const T& value) : value_(std::make_unique<T>(value)) {}
  Box(T&& value) : value_(std::make_unique<T>(std::move(value))) {}
  Box(const Box& other) : value_(std::make_unique<T>(*other.value_)) {}
  Box(Box&&) noexcept = default;
  Box& operator=(const Box& other) {
    if (this != &other) value_ = std::make_unique<T>(*other.value_);
    return *this;
  }
  Box& operator=(Box&&) noexcept = default;
  ~Box() = default;

  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return value_.get(); }
  const T* operator->() const { return value_.get(); }

 private:
  std::unique_ptr<T> value_;
};

}  // namespace plumbline::engine
