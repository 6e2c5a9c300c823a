// Reads a table by a key that is computed from each row, such as UPPER(NAME).
#pragma once

#include <cstdint>
#include <memory>

#include "access/table_access.hpp"
#include "exec/compiler.hpp"

namespace plumbline::engine {

/// Only this statement knows how the key is computed, so the index is its own, and lasts as long as it does.
/// It reads plainly until that has cost as much as building one.
class ComputedSearch {
 public:
  ComputedSearch(Compiler& compiler, const bound::Scan& scan);

  /// Visits, in stored order, at least the rows that have the key.
  bool run(Frame& frame, const TableAccess& rows, RowVisitor visit);

 private:
  bool isPaidFor(RowId rows);
  /// False if a value fails or warns, which is for the Filter to report.
  bool listRows(Frame& frame, const TableAccess& rows, CountedVector<RowId>& ids);

  const bound::Scan& scan_;
  /// Those that the key is computed from.
  ColumnList columns_;
  Evaluators stored_;
  Evaluators probe_;
  Evaluators guards_;
  std::shared_ptr<ComputedIndex> index_;
  /// In rows read plainly.
  std::uint64_t rent_ = 0;
};

}  // namespace plumbline::engine
