// Rows of one width, stored side by side.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "base/memory.hpp"
#include "types/value.hpp"

namespace plumbline::engine {

/// A row's position in its buffer, or its number in its table.
using RowId = std::uint32_t;
inline constexpr RowId noRow = std::numeric_limits<RowId>::max();

/// Grows by slabs, so rows never move and growing never copies.
class RowBuffer {
 public:
  explicit RowBuffer(std::size_t width) : width_(width) {}
  RowBuffer(RowBuffer&& other) noexcept
      : width_(other.width_),
        size_(std::exchange(other.size_, 0)),
        first_(std::exchange(other.first_, nullptr)),
        chunks_(std::move(other.chunks_)),
        slabs_(std::move(other.slabs_)),
        released_(std::exchange(other.released_, 0)) {}
  RowBuffer& operator=(RowBuffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~RowBuffer() {
    if (first_ != nullptr) shrink(0);
  }

  std::size_t width() const { return width_; }
  RowId size() const { return size_; }
  bool empty() const { return size_ == 0; }

  std::span<Value> operator[](RowId id) { return at(id); }
  std::span<const Value> operator[](RowId id) const { return at(id); }

  /// Adds a row of nulls.
  [[gnu::always_inline]] std::span<Value> append() {
    Value* const row = claimRow();
    std::uninitialized_default_construct_n(row, width_);
    return {row, width_};
  }
  void append(std::span<const Value> row) {
    PLUMBLINE_ASSERT(row.size() >= width_);
    std::uninitialized_copy_n(row.data(), width_, claimRow());
  }
  /// Moves the values out of `row`.
  void appendMoved(std::span<Value> row) {
    PLUMBLINE_ASSERT(row.size() >= width_);
    std::uninitialized_move_n(row.data(), width_, claimRow());
  }

  /// Keeps only the first `rows` rows.
  void shrink(RowId rows);

  /// Frees rows that a single pass has left behind. Those before `id` must not be read again.
  void releaseBefore(RowId id) {
    if (id % chunkRows == 0 && id > 0) releaseSlabEndingAt(id);
  }

 private:
  static constexpr RowId chunkRows = 128;

  /// One allocation: a single chunk while the buffer is small or memory is short, and otherwise a huge page
  /// of them.
  struct Slab {
    RowId firstRow;
    std::size_t bytes;
  };

  [[gnu::always_inline]] Value* place(RowId id) const {
    return (id < chunkRows ? first_ : chunks_[id / chunkRows - 1]) + id % chunkRows * width_;
  }
  [[gnu::always_inline]] std::span<Value> at(RowId id) const {
    PLUMBLINE_ASSERT(id < size_);
    return {place(id), width_};
  }
  std::size_t chunkBytes() const { return chunkRows * std::max<std::size_t>(width_, 1) * sizeof(Value); }
  [[gnu::always_inline]] Value* claimRow() {
    if (size_ % chunkRows == 0 && (size_ == 0 || size_ / chunkRows > chunks_.size())) addSlab();
    return place(size_++);
  }
  void addSlab();
  void releaseSlabEndingAt(RowId id);
  void destroyRows(RowId begin, RowId end);
  void swap(RowBuffer& other) noexcept;

  std::size_t width_;
  RowId size_ = 0;
  /// The first chunk is in neither list, so the many buffers that need no other allocate only once.
  Value* first_ = nullptr;
  std::vector<Value*> chunks_;
  std::vector<Slab> slabs_;
  /// How many slabs, from the first, releaseBefore has freed.
  std::size_t released_ = 0;
};

}  // namespace plumbline::engine
