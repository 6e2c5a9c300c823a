// What the kinds of index have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/function_ref.hpp"
#include "storage/stored_rows.hpp"

namespace plumbline::engine {

/// Positions of columns in their table.
using ColumnList = std::vector<std::size_t>;

/// Whether the row has `key` in these columns, nulls being equal.
[[gnu::always_inline]] inline bool hasKey(std::span<const Value> row, const ColumnList& columns,
                                          std::span<const Value> key) {
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (!notDistinct(key[i], row[columns[i]])) return false;
  }
  return true;
}

/// Returns false to stop. It may change the table: rows that it deletes or inserts are not visited.
using RowVisitor = FunctionRef<bool(RowId, std::span<const Value>)>;

/// An index is only a cache. It enforces nothing, takes in new rows when it is next read, and empties
/// itself when much has changed since it was last read. Its table tells it of every change.
class Index {
 public:
  Index(const StoredRows& rows, ColumnList columns) : rows(rows), columns_(std::move(columns)) {}
  virtual ~Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;

  /// The columns that the key depends on.
  const ColumnList& columns() const { return columns_; }
  bool isOver(const StoredRows& other) const { return &rows == &other; }
  bool isBuilt() const { return taken > 0; }

  /// Before a live row is deleted, or its key changes.
  void remove(Place place) {
    if (place >= taken) return;
    if (++unreadRemovals_ > taken / 4 + removalsTolerated) return clear();
    unlink(place);
  }
  /// After a row has come back, or its key has changed.
  void add(Place place) {
    if (place < taken) link(place);
  }
  /// After the places from this one on have been removed, to be used again.
  void forgetFrom(Place place) {
    if (place < taken) taken = place;
  }
  void clear() {
    unlinkAll();
    taken = 0;
    rent = 0;
  }

  /// What its readers have spent on doing without it, by their own measure. They build it once that
  /// matches its price.
  std::uint64_t rent = 0;

 protected:
  virtual void link(Place place) = 0;
  virtual void unlink(Place place) = 0;
  virtual void unlinkAll() = 0;

  void noteRead() { unreadRemovals_ = 0; }

  const StoredRows& rows;
  /// The live rows before this place are in the index.
  Place taken = 0;

 private:
  static constexpr std::size_t removalsTolerated = 64;

  ColumnList columns_;
  std::size_t unreadRemovals_ = 0;
};

}  // namespace plumbline::engine
