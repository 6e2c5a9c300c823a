#include "access/table_access.hpp"

#include <memory>
#include <utility>

#include "base/assert.hpp"
#include "storage/former_rows.hpp"
#include "storage/rows_as_opened.hpp"

namespace plumbline::engine {

std::optional<std::span<const Value>> TableAccess::find(RowId id, const RowsAsOpened& opened) const {
  PLUMBLINE_ASSERT(opened.table_.get() == &data_);
  return opened.find(id);
}

bool TableAccess::scanIds(RowId first, RowId end, bool backwards, RowVisitor visit) const {
  const StoredRows& all = rows();
  const Place start = all.placeFrom(first);
  const Place stop = std::min(all.placeFrom(end), all.end());
  for (Place step = 0; start + step < stop; ++step) {
    const Place place = backwards ? stop - 1 - step : start + step;
    if (all.isLive(place) && !visit(all.idAt(place), all[place])) return false;
  }
  return true;
}

bool TableAccess::searchInOrder(const ColumnList& columns, std::span<const Value> key,
                                RowVisitor visit) const {
  return scanRange(data_.orderedIndex(columns), {{key}, {key}}, visit);
}

bool TableAccess::search(ComputedIndex& index, std::uint32_t hash, ComputedIndex::KeyHash hashOf,
                         RowVisitor visit) const {
  PLUMBLINE_ASSERT(index.isOver(rows()));
  return index.search(hash, hashOf, visit);
}

std::optional<std::span<const Value>> TableAccess::committed(RowId id) const {
  std::optional<std::span<const Value>> row = find(id);
  forEachOthersChanges([&](const FormerRows& former) {
    if (former.isChanged(id)) row = former.committed(id);
  });
  return row;
}

void TableAccess::forEachOthersChanges(FunctionRef<void(FormerRows&)> visit) const {
  for (Hold* hold : data_.locks.holds) {
    if (!hold->hasChanges || hold->owner == &locker()) continue;
    UndoLog& log = hold->owner->undo;
    while (!hold->formerRows || !hold->formerRows->catchUp(log))
      hold->formerRows = std::make_shared<FormerRows>(log, data_);
    visit(*hold->formerRows);
  }
}

void TableAccess::awaitHashedKey(HashIndex& index, std::span<const Value> key) const {
  awaitRows([&](RowVisitor visit) {
    search(index, key, visit);
    forEachOthersChanges([&](FormerRows& former) { former.search(index.columns(), key, visit); });
  });
}

void TableAccess::awaitKey(ComputedIndex& index, std::uint32_t hash, ComputedIndex::KeyHash hashOf,
                           RowVisitor differs) const {
  awaitRows([&](RowVisitor visit) {
    const auto ifEqual = [&](RowId id, std::span<const Value> row) {
      return differs(id, row) || visit(id, row);
    };
    search(index, hash, hashOf, ifEqual);
    forEachOthersChanges([&](FormerRows& former) { former.search({}, {}, ifEqual); });
  });
}

void TableAccess::awaitRows(FunctionRef<void(RowVisitor)> search) const {
  while (data_.locks.hasSeveralOwners()) {
    RowId held = noRow;
    search([&](RowId id, std::span<const Value> /*row*/) {
      if (locker().isHeld(data_.locks, {LockMode::RowRead, id})) held = id;
      return held == noRow;
    });
    if (held == noRow) return;
    locker().wait(data_.locks, {LockMode::RowRead, held});
  }
}

void TableAccess::lock(RowId id) {
  const LockRequest request{LockMode::RowUpdate, id};
  if (!locker().isAlone() && locker().isBarred(data_.locks, request)) locker().wait(data_.locks, request);
  transaction_.changeLocks().on(data_.locks).lockRow(id, request.mode);
}

void TableAccess::noteChange(RowId id) {
  PLUMBLINE_ASSERT(locker().isAlone() || !locker().isHeld(data_.locks, {LockMode::RowUpdate, id}));
  Hold& hold = transaction_.changeLocks().on(data_.locks);
  hold.lockRow(id, LockMode::RowUpdate);
  hold.hasChanges = true;
}

RowId TableAccess::insert(std::span<Value> row) {
  requireRoomToStore();
  const RowId id = data_.rows_.append(row);
  transaction_.undo_.recordInsert(data_, id);
  noteChange(id);
  return id;
}

void TableAccess::update(RowId id, std::span<Value> row) {
  PLUMBLINE_ASSERT(row.size() == data_.width());
  requireRoomToStore();
  noteChange(id);
  UndoLog& undo = transaction_.undo_;
  const Place place = livePlace(id);
  const std::span<const Value> stored = rows()[place];
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (identical(stored[column], row[column])) continue;
    data_.exchange(place, column, undo.oldValues_.emplace_back(std::move(row[column])));
    undo.record(UndoLog::Kind::Updated, &data_, id, column);
  }
}

void TableAccess::erase(RowId id) {
  noteChange(id);
  data_.erase(livePlace(id));
  transaction_.undo_.recordErase(data_, id);
}

void TableAccess::eraseAll() {
  for (const auto& index : data_.indexes_) index->clear();
  scan([&](RowId id, std::span<const Value> /*row*/) {
    erase(id);
    return true;
  });
}

}  // namespace plumbline::engine
