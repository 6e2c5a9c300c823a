// The locks of an open cursor.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "access/statement_locks.hpp"
#include "exec/prepared.hpp"

namespace plumbline::engine {

/// Any cursor keeps its tables from being redefined. One over the rows of a single table also locks each row
/// only as it is fetched: OPEN has then just listed them, and a row that another session may have changed
/// since is read again.
class CursorLocks {
 public:
  /// Takes over the locks of the statement that opened the cursor: those on rows only for KEEP LOCKS.
  CursorLocks(StatementLocks& opening, bool keepsRows)
      : scope(opening.scope, LockScope::Cursor::UntilCommit), keepsRows_(keepsRows) {
    leaveRow();
  }

  /// The rows of the opening statement's subject are to be locked as they are fetched.
  void deferTo(TableData& table, const StatementLocks& opening, const Activation& activation);

  bool locksAtFetch() const { return table_ != nullptr; }

  /// Moves to a position, which counts rows from 1, and returns where it is then. Rows that are gone or
  /// skipped are passed over, and leave `rows`.
  std::int64_t moveTo(std::int64_t position, bool backwards, RowBuffer& rows, const PreparedQuery& query,
                      Execution& execution);

  LockScope scope;
  bool scrolls = false;

 private:
  void leaveRow() {
    if (!keepsRows_) scope.releaseRows();
  }
  /// False if the row is skipped, or no longer one of the query's.
  bool lockRow(std::span<Value> row, const PreparedQuery& query, Execution& execution);
  /// Moves up the rows that lie after the gap, which starts at `index`.
  void closeGap(RowId index, RowBuffer& rows);

  bool keepsRows_;
  /// Null unless rows are locked as they are fetched.
  TableData* table_ = nullptr;
  LockMode mode_ = LockMode::RowRead;
  bool skipsLocked_ = false;
  bool toUnitOfWork_ = false;
  /// As they were at OPEN.
  std::vector<Value> variables_;
  Activation activation_;
  /// How many rows that were passed over still lie after the current one.
  RowId gap_ = 0;
};

}  // namespace plumbline::engine
