// A table's rows as they were when a cursor was opened, for one that has not listed them all.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "storage/table_data.hpp"

namespace plumbline::engine {

/// It copies a row just before the row first changes, so it costs nothing for those that do not.
class RowsAsOpened {
 public:
  explicit RowsAsOpened(std::shared_ptr<TableData> table);
  ~RowsAsOpened();
  RowsAsOpened(const RowsAsOpened&) = delete;
  RowsAsOpened& operator=(const RowsAsOpened&) = delete;

  /// Whether the table, and so its indexes, would give the same rows.
  bool isCurrent() const { return kept_.empty() && table_->nextId() == end_; }
  /// Of the rows that have been updated, deleted or brought back since.
  CountedVector<RowId> changedIds() const;

 private:
  friend class TableAccess;
  friend class TableData;

  /// None for a row that was not there.
  using Row = std::optional<std::vector<Value, NeverRefused<Value>>>;

  std::optional<std::span<const Value>> find(RowId id) const;
  void keep(Place place);
  /// These ids are about to be given to other rows.
  void forgetFrom(RowId id) { end_ = std::min(end_, id); }

  std::shared_ptr<TableData> table_;
  TableData::Pin pin_ = table_->pin();
  /// Stored rows from this id on came later.
  RowId end_ = table_->nextId();
  std::map<RowId, Row, std::less<>, NeverRefused<std::pair<const RowId, Row>>> kept_;
};

}  // namespace plumbline::engine
