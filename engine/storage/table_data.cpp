#include "storage/table_data.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/assert.hpp"
#include "storage/rows_as_opened.hpp"

namespace plumbline::engine {

template <class Kind>
Kind& TableData::indexOver(const ColumnList& columns) {
  PLUMBLINE_ASSERT(std::ranges::all_of(columns, [&](std::size_t column) { return column < width(); }));
  for (const auto& index : indexes_) {
    auto* const found = dynamic_cast<Kind*>(index.get());
    if (found && found->columns() == columns) return *found;
  }
  return static_cast<Kind&>(*indexes_.emplace_back(std::make_shared<Kind>(rows_, columns)));
}

std::shared_ptr<TableData> TableData::copy() const {
  PLUMBLINE_ASSERT(!hasUncommittedChanges());
  auto copy = std::make_shared<TableData>(width());
  copy->rows_.copyFrom(rows_);
  copy->marks_ = marks_;
  copy->locks.name = locks.name;
  return copy;
}

HashIndex& TableData::hashIndex(const ColumnList& columns) { return indexOver<HashIndex>(columns); }

OrderedIndex& TableData::orderedIndex(const ColumnList& columns) { return indexOver<OrderedIndex>(columns); }

ComputedIndex& TableData::weightedIndex(const ColumnList& columns, const SortWeights& weights) {
  std::shared_ptr<ComputedIndex>& index = weightedIndexes_[{columns, &weights}];
  if (!index) index = newComputedIndex(columns);
  return *index;
}

std::shared_ptr<ComputedIndex> TableData::newComputedIndex(ColumnList columns) {
  std::erase_if(indexes_, [](const std::shared_ptr<Index>& index) {
    return index.use_count() == 1 && dynamic_cast<ComputedIndex*>(index.get());
  });
  if (columns.empty()) {
    columns.resize(width());
    std::iota(columns.begin(), columns.end(), 0);
  }
  auto index = std::make_shared<ComputedIndex>(rows_, std::move(columns));
  indexes_.push_back(index);
  return index;
}

void TableData::erase(Place place) {
  PLUMBLINE_ASSERT(rows_.isLive(place));
  for (RowsAsOpened* reader : readers_) reader->keep(place);
  for (const auto& index : indexes_) index->remove(place);
  rows_.setState(place, StoredRows::State::Deleted);
}

void TableData::restore(Place place) {
  for (RowsAsOpened* reader : readers_) reader->keep(place);
  rows_.setState(place, StoredRows::State::Live);
  for (const auto& index : indexes_) index->add(place);
}

void TableData::exchange(Place place, std::size_t column, Value& value) {
  PLUMBLINE_ASSERT(rows_.isLive(place));
  for (RowsAsOpened* reader : readers_) reader->keep(place);
  const auto isAffected = [&](const Index& index) { return std::ranges::count(index.columns(), column) > 0; };
  for (const auto& index : indexes_) {
    if (isAffected(*index)) index->remove(place);
  }
  std::swap(rows_[place][column], value);
  for (const auto& index : indexes_) {
    if (isAffected(*index)) index->add(place);
  }
}

void TableData::removeInserted(RowId first, RowId count) {
  const Place begin = rows_.placeFrom(first);
  const Place end = rows_.placeFrom(first + count);
  // Rows that are final, or another session's, may lie after these. And another session that is using the
  // table may have paused on one of them, so its id and its place must not go to a new row.
  const bool areLast = first + count == rows_.nextId() && !locks.hasSeveralOwners();
  for (Place place = begin; place < end; ++place) {
    if (!rows_.isLive(place)) continue;
    erase(place);
    if (!areLast) rows_.setState(place, StoredRows::State::Gone);
  }
  if (!areLast) return;
  for (const auto& index : indexes_) index->forgetFrom(begin);
  for (RowsAsOpened* reader : readers_) reader->forgetFrom(first);
  rows_.removeFrom(first);
  locks.forgetRowsFrom(first);
}

void TableData::compact() {
  constexpr RowId goneRowsTolerated = 256;
  const bool startsAfresh = rows_.goneRows() == rows_.end() && undoEntries_ == 0 && pins_.use_count() == 1 &&
                            !locks.hasSeveralOwners();
  if (!startsAfresh && rows_.goneRows() <= goneRowsTolerated) return;
  for (const auto& index : indexes_) index->clear();
  if (startsAfresh) {
    rows_.removeFrom(0);
    locks.forgetRowsFrom(0);
    std::ranges::fill(marks_, 0);
  } else {
    rows_.compact();
  }
}

}  // namespace plumbline::engine
