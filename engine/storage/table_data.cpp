#include "storage/table_data.hpp"

#include <algorithm>
#include <utility>

namespace plumbline::engine {
namespace {

/// Building an index costs a few scans, so a key that is searched once is never indexed.
constexpr int scansBeforeIndexing = 2;
constexpr RowId rowsWorthIndexing = 8;

}  // namespace

Index& TableData::index(const ColumnList& columns) {
  for (const auto& index : indexes_) {
    if (index->columns_ == columns) return *index;
  }
  return *indexes_.emplace_back(std::make_unique<Index>(columns));
}

bool TableData::search(Index& index, std::span<const Value> key, FunctionRef<bool(RowId)> visit) {
  if (index.rowsTaken_ == 0 && (end() <= rowsWorthIndexing || index.scans_++ < scansBeforeIndexing)) {
    return scan(index, 0, key, visit);
  }
  if (index.rowsTaken_ < end()) catchUp(index);
  const std::uint32_t hash = hashKey(key);
  const std::uint64_t unlinks = unlinks_;
  const RowId stop = end();
  for (RowId id = index.chains_.first(hash); id < stop; id = index.chains_.next(id, hash)) {
    if (!matches(index, id, key)) continue;
    if (!visit(id)) return false;
    if (unlinks != unlinks_) return scan(index, id + 1, key, visit);
  }
  return true;
}

bool TableData::scan(const Index& index, RowId from, std::span<const Value> key,
                     FunctionRef<bool(RowId)> visit) {
  const RowId stop = end();
  for (RowId id = from; id < std::min(stop, end()); ++id) {
    if (isLive(id) && matches(index, id, key) && !visit(id)) return false;
  }
  return true;
}

RowId TableData::insert(std::span<Value> row) {
  rows_.appendMoved(row);
  live_.push_back(1);
  ++liveRows_;
  return end() - 1;
}

void TableData::erase(RowId id) {
  for (const auto& index : indexes_) {
    if (id < index->rowsTaken_) index->chains_.remove(id);
  }
  ++unlinks_;
  live_[id] = 0;
  --liveRows_;
}

void TableData::restore(RowId id) {
  for (const auto& index : indexes_) {
    if (id < index->rowsTaken_) index->chains_.add(id, hashOf(*index, id));
  }
  live_[id] = 1;
  ++liveRows_;
}

void TableData::exchange(RowId id, std::size_t column, Value& value) {
  std::swap(rows_[id][column], value);
  if (!isLive(id)) return;
  for (const auto& index : indexes_) {
    if (id >= index->rowsTaken_ || std::ranges::count(index->columns_, column) == 0) continue;
    index->chains_.remove(id);
    index->chains_.add(id, hashOf(*index, id));
    ++unlinks_;
  }
}

void TableData::removeFrom(RowId id) {
  for (RowId last = end(); last-- > id;) {
    if (isLive(last)) erase(last);
  }
  for (const auto& index : indexes_) index->rowsTaken_ = std::min(index->rowsTaken_, id);
  rows_.shrink(id);
  live_.resize(id);
}

void TableData::compact() {
  constexpr RowId deletedRowsTolerated = 1024;
  const RowId deleted = end() - liveRows_;
  if (liveRows_ > 0 && deleted <= std::max(liveRows_, deletedRowsTolerated)) return;
  RowId kept = 0;
  for (RowId id = 0; kept < liveRows_; ++id) {
    if (!isLive(id)) continue;
    if (id != kept) std::ranges::move(rows_[id], rows_[kept].begin());
    ++kept;
  }
  rows_.shrink(kept);
  ++compactions_;
  live_.assign(kept, 1);
  if (kept == 0) std::ranges::fill(marks_, 0);
  forgetIndexes();
}

void TableData::forgetIndexes() {
  for (const auto& index : indexes_) *index = Index(index->columns_);
  ++unlinks_;
}

std::uint32_t TableData::hashOf(const Index& index, RowId id) const {
  const std::span<const Value> values = row(id);
  KeyHasher hasher;
  for (const std::size_t column : index.columns_) hasher.add(values[column]);
  return hasher.result();
}

bool TableData::matches(const Index& index, RowId id, std::span<const Value> key) const {
  const std::span<const Value> values = row(id);
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (!notDistinct(key[i], values[index.columns_[i]])) return false;
  }
  return true;
}

void TableData::catchUp(Index& index) {
  index.chains_.reserve(liveRows_);
  for (; index.rowsTaken_ < end(); ++index.rowsTaken_) {
    if (isLive(index.rowsTaken_)) index.chains_.add(index.rowsTaken_, hashOf(index, index.rowsTaken_));
  }
}

}  // namespace plumbline::engine
