// Makes changes, and remembers how to take them back.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "storage/table_data.hpp"

namespace plumbline::engine {

/// A table that has entries here must outlive them. A dropped one does, because the entry that
/// undoes the drop holds it.
class UndoLog {
 public:
  using Position = std::size_t;

  /// Moves the values out of `row`.
  RowId insert(TableData& table, std::span<Value> row);
  void erase(TableData& table, RowId id);
  /// May move values out of `row`.
  void update(TableData& table, RowId id, std::span<Value> row);
  /// Records how to take back any other change, such as one to the catalog.
  void onRollback(std::function<void()> undo);

  bool hasChanges(const TableData& table) const;

  /// The present, for rollBackTo.
  Position position();
  /// A position that a commit or an earlier rollback has passed must not be used.
  void rollBackTo(Position position);
  /// Makes the changes since `position` final, while the earlier ones can still be taken back.
  void forgetSince(Position position);
  /// Makes every change final. With `compact`, row ids may change, so nothing may hold one.
  void commit(bool compact);

 private:
  enum class Kind : std::uint8_t { Inserted, Erased, Updated, Other };
  struct Entry {
    TableData* table;
    RowId row;
    /// Inserted, Erased: how many neighbouring rows. Updated: the column.
    std::uint32_t detail : 30;
    std::uint32_t kind : 2;
  };

  void record(Kind kind, TableData* table, RowId row, std::size_t detail);
  void recordRow(Kind kind, TableData& table, RowId row);
  void undo(const Entry& entry);

  std::deque<Entry, Counted<Entry>> entries_;
  std::deque<Value, Counted<Value>> oldValues_;
  std::vector<std::function<void()>> actions_;
  /// Entries before this one lie behind a position, and must not be extended.
  Position sealed_ = 0;
};

}  // namespace plumbline::engine
