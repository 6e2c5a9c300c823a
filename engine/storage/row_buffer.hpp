// Rows of one width, stored side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "types/value.hpp"

namespace plumbline::engine {

/// A row's position in its buffer or table.
using RowId = std::uint32_t;
inline constexpr RowId noRow = std::numeric_limits<RowId>::max();

/// Grows by chunks, so rows never move and growing never copies.
class RowBuffer {
 public:
  explicit RowBuffer(std::size_t width) : width_(width) {}

  std::size_t width() const { return width_; }
  RowId size() const { return size_; }
  bool empty() const { return size_ == 0; }

  std::span<Value> operator[](RowId id) { return {chunks_[id / chunkRows].data() + offset(id), width_}; }
  std::span<const Value> operator[](RowId id) const {
    return {chunks_[id / chunkRows].data() + offset(id), width_};
  }

  /// Adds a row of nulls.
  std::span<Value> append() {
    if (size_ % chunkRows == 0) addChunk();
    Chunk& chunk = chunks_.back();
    for (std::size_t i = 0; i < width_; ++i) chunk.emplace_back();
    return (*this)[size_++];
  }
  void append(std::span<const Value> row);

  /// Keeps only the first `rows` rows.
  void shrink(RowId rows);

  /// Frees rows that a single pass has left behind. Those before `id` must not be read again.
  void releaseBefore(RowId id) {
    if (id % chunkRows == 0 && id > 0) chunks_[id / chunkRows - 1] = Chunk();
  }

 private:
  using Chunk = std::vector<Value, Counted<Value>>;
  static constexpr RowId chunkRows = 128;

  std::size_t offset(RowId id) const { return id % chunkRows * width_; }
  void addChunk();

  std::size_t width_;
  RowId size_ = 0;
  std::vector<Chunk> chunks_;
};

}  // namespace plumbline::engine
