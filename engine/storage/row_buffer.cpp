#include "storage/row_buffer.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace plumbline::engine {

void RowBuffer::append(std::span<const Value> row) { std::ranges::copy(row, append().begin()); }

void RowBuffer::shrink(RowId rows) {
  size_ = rows;
  chunks_.resize((rows + chunkRows - 1) / chunkRows);
  if (rows % chunkRows != 0) chunks_.back().resize(offset(rows));
}

void RowBuffer::addChunk() {
  if (size_ >= noRow - chunkRows) fail(conditions::outOfMemory, "more than {} rows", size_);
  requireMemory(chunkRows * width_ * sizeof(Value));
  Chunk chunk;
  chunk.reserve(chunkRows * width_);
  chunks_.push_back(std::move(chunk));
}

}  // namespace plumbline::engine
