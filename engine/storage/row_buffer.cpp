#include "storage/row_buffer.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace plumbline::engine {

void RowBuffer::shrink(RowId rows) {
  PLUMBLINE_ASSERT(rows <= size_);
  for (; slabs_.size() > released_ && slabs_.back().firstRow >= rows; slabs_.pop_back()) {
    const Slab last = slabs_.back();
    destroyRows(last.firstRow, size_);
    freeCounted(place(last.firstRow), last.bytes);
    size_ = last.firstRow;
    chunks_.resize(size_ / chunkRows - 1);
  }
  if (released_ > 0 && released_ == slabs_.size()) size_ = chunkRows;
  destroyRows(rows, size_);
  size_ = rows;
  if (rows == 0 && first_ != nullptr) freeCounted(std::exchange(first_, nullptr), chunkBytes());
}

void RowBuffer::addSlab() {
  if (size_ == 0) {
    requireMemory(chunkBytes());
    first_ = static_cast<Value*>(allocateCounted(chunkBytes()));
    return;
  }
  const bool large =
      size_ / chunkRows * chunkBytes() >= hugePageBytes / 4 && hasRoomToStore(2 * hugePageBytes);
  const std::size_t bytes = large ? std::max(chunkBytes(), hugePageBytes) : chunkBytes();
  const std::size_t chunks = bytes / chunkBytes();
  if (size_ >= noRow - chunks * chunkRows) fail(conditions::outOfMemory, "more than {} rows", size_);
  requireMemory(bytes);
  auto* const values = static_cast<Value*>(allocateCounted(bytes));
  for (std::size_t i = 0; i < chunks; ++i) chunks_.push_back(values + i * chunkRows * width_);
  slabs_.push_back({size_, bytes});
}

void RowBuffer::releaseSlabEndingAt(RowId id) {
  if (released_ + 1 >= slabs_.size() || slabs_[released_ + 1].firstRow > id) return;
  const Slab first = slabs_[released_++];
  destroyRows(first.firstRow, slabs_[released_].firstRow);
  freeCounted(place(first.firstRow), first.bytes);
}

/// The rows lie in one slab.
void RowBuffer::destroyRows(RowId begin, RowId end) {
  if (begin < end) std::destroy_n(place(begin), (end - begin) * width_);
}

void RowBuffer::swap(RowBuffer& other) noexcept {
  std::swap(width_, other.width_);
  std::swap(size_, other.size_);
  std::swap(first_, other.first_);
  std::swap(chunks_, other.chunks_);
  std::swap(slabs_, other.slabs_);
  std::swap(released_, other.released_);
}

}  // namespace plumbline::engine
