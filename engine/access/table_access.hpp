// The one path to a table's rows: every scan, search, insert, update and erase.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "access/transaction.hpp"
#include "storage/table_data.hpp"

namespace plumbline::engine {

/// A table, open in one session for the length of one operation; opening costs nothing. Each change is
/// logged and reaches every index. While it is open no row moves, so a row's span holds until that row is
/// changed. It knows nothing of constraints and triggers, which are RowWriter's.
///
/// Its reads see rows as they are, committed or not: LockedRead puts locks on top of them. A row must be
/// locked for update before it is changed, and the change then keeps it so.
class TableAccess {
 public:
  TableAccess(Transaction& transaction, TableData& data) : transaction_(transaction), data_(data) {
    ++data_.opens_;
  }
  ~TableAccess() {
    --data_.opens_;
    data_.reclaim();
  }
  TableAccess(const TableAccess&) = delete;
  TableAccess& operator=(const TableAccess&) = delete;

  Locker& locker() const { return transaction_.locker; }
  Lockable& locks() const { return data_.locks; }
  std::size_t width() const { return data_.width(); }
  RowId count() const { return rows().liveRows(); }

  /// None if the row has been deleted, or never was.
  std::optional<std::span<const Value>> find(RowId id) const {
    const Place place = rows().placeOf(id);
    if (!rows().isLive(place)) return std::nullopt;
    return rows()[place];
  }
  std::optional<std::span<const Value>> find(RowId id, const RowsAsOpened& opened) const;
  /// The row must be there.
  std::span<const Value> row(RowId id) const { return rows()[livePlace(id)]; }

  // Each of these takes a RowVisitor, and says whether it got to the end.

  /// In stored order.
  template <class Visit>
  bool scan(Visit&& visit) const {
    const StoredRows& all = rows();
    const Place stop = all.end();
    // The visitor may add rows, or take back rows that it added.
    for (Place place = all.nextLive(0); place < std::min(stop, all.end()); place = all.nextLive(place + 1)) {
      if (!visit(all.idAt(place), all[place])) return false;
    }
    return true;
  }
  /// The rows whose ids are from `first` up to, but not including, `end`.
  bool scanIds(RowId first, RowId end, bool backwards, RowVisitor visit) const;
  template <class Visit>
  void forEachRow(Visit&& visit) const {
    scan([&](RowId /*id*/, std::span<const Value> row) {
      visit(row);
      return true;
    });
  }
  /// The rows that hold `key`, nulls being equal, in stored order.
  bool search(HashIndex& index, std::span<const Value> key, RowVisitor visit) const {
    PLUMBLINE_ASSERT(index.isOver(rows()));
    return index.hasGivenUp() ? searchInOrder(index.columns(), key, visit) : index.search(key, visit);
  }
  /// The rows whose computed keys have this hash.
  bool search(ComputedIndex& index, std::uint32_t hash, ComputedIndex::KeyHash hashOf,
              RowVisitor visit) const;
  bool scanRange(OrderedIndex& index, const KeyRange& range, RowVisitor visit) const {
    PLUMBLINE_ASSERT(index.isOver(rows()));
    return index.scan(range, visit);
  }

  /// The row as it was before another session's uncommitted changes; none if that inserted it.
  std::optional<std::span<const Value>> committed(RowId id) const;
  void forEachOthersChanges(FunctionRef<void(FormerRows&)> visit) const;
  /// Waits until it is settled which rows hold `key`: no other session can then commit or roll back a change
  /// to one that holds it, or held it.
  void awaitKey(HashIndex& index, std::span<const Value> key) const {
    if (!locker().isAlone()) awaitHashedKey(index, key);
  }
  /// The same, for a computed key. `differs` says whether a row has another.
  void awaitKey(ComputedIndex& index, std::uint32_t hash, ComputedIndex::KeyHash hashOf,
                RowVisitor differs) const;

  /// Waits for a row and locks it as a change does. After a wait it may be gone.
  void lock(RowId id);
  /// Moves the values out of `row`.
  RowId insert(std::span<Value> row);
  /// May move values out of `row`.
  void update(RowId id, std::span<Value> row);
  void erase(RowId id);
  void eraseAll();

 private:
  const StoredRows& rows() const { return data_.rows_; }
  Place livePlace(RowId id) const {
    const Place place = rows().placeOf(id);
    PLUMBLINE_ASSERT(rows().isLive(place));
    return place;
  }
  bool searchInOrder(const ColumnList& columns, std::span<const Value> key, RowVisitor visit) const;
  void noteChange(RowId id);
  void awaitHashedKey(HashIndex& index, std::span<const Value> key) const;
  /// Waits until `search` comes to no row that another session has locked for update.
  void awaitRows(FunctionRef<void(RowVisitor)> search) const;

  Transaction& transaction_;
  TableData& data_;
};

}  // namespace plumbline::engine
