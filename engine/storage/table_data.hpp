// The rows of one table, and the indexes kept over them.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "plumbline/result.hpp"
#include "storage/computed_index.hpp"
#include "storage/hash_index.hpp"
#include "storage/lockable.hpp"
#include "storage/ordered_index.hpp"

namespace plumbline::engine {

class RowsAsOpened;
class SortWeights;

/// Sessions share it. They read and change its rows through TableAccess, and nothing else.
class TableData {
 public:
  /// An empty table numbers its rows from the start again. A pin prevents that, for whoever keeps row ids
  /// between statements.
  using Pin = std::shared_ptr<const void>;

  explicit TableData(std::size_t width) : rows_(width), marks_(width + 1) {}
  TableData(const TableData&) = delete;
  TableData& operator=(const TableData&) = delete;
  ~TableData() = default;

  /// Of a table that nobody is changing. It has no indexes and no locks.
  std::shared_ptr<TableData> copy() const;

  std::size_t width() const { return rows_.width(); }
  RowId liveRows() const { return rows_.liveRows(); }
  RowId nextId() const { return rows_.nextId(); }
  bool hasUncommittedChanges() const { return undoEntries_ > 0; }
  Pin pin() const { return pins_; }

  /// What the values ever stored in a column rest on.
  Marks& marks(std::size_t column) { return marks_[column]; }
  /// What it has rested on that rows were inserted or deleted.
  Marks& rowMarks() { return marks_.back(); }

  /// Fills a table that is not in the catalog yet. Moves the values out of `row`.
  void load(std::span<Value> row) { rows_.append(row); }

  /// These live as long as the table, and cost nothing until they are read.
  HashIndex& hashIndex(const ColumnList& columns);
  OrderedIndex& orderedIndex(const ColumnList& columns);
  ComputedIndex& weightedIndex(const ColumnList& columns, const SortWeights& weights);
  /// This is kept up for as long as the caller holds it. Its key depends on these columns, or else on any.
  std::shared_ptr<ComputedIndex> newComputedIndex(ColumnList columns = {});

  Lockable locks;

 private:
  friend class FormerRows;
  friend class RowsAsOpened;
  friend class TableAccess;
  friend class UndoLog;

  void erase(Place place);
  void restore(Place place);
  /// Swaps one stored value with `value`.
  void exchange(Place place, std::size_t column, Value& value);
  /// Takes back the inserts of `count` rows.
  void removeInserted(RowId first, RowId count);
  /// Frees the places of rows that are gone, once they are most of the table and nobody has it open.
  void reclaim() {
    if (rows_.goneRows() >= rows_.end() - rows_.goneRows() && rows_.nextId() > 0 && opens_ == 0) compact();
  }
  void compact();

  template <class Kind>
  Kind& indexOver(const ColumnList& columns);

  StoredRows rows_;
  std::vector<Marks> marks_;
  std::vector<std::shared_ptr<Index>> indexes_;
  std::map<std::pair<ColumnList, const SortWeights*>, std::shared_ptr<ComputedIndex>> weightedIndexes_;
  /// Each is told before a row changes.
  std::vector<RowsAsOpened*> readers_;
  /// How many TableAccess objects there are. While there is one, no row moves.
  int opens_ = 0;
  /// In all sessions' logs.
  std::size_t undoEntries_ = 0;
  Pin pins_ = std::make_shared<char>();
};

}  // namespace plumbline::engine
