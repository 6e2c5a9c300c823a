// The part of an index that is computed: keys that are expressions, and a WHERE clause.
#pragma once

#include <optional>
#include <vector>

#include "storage/keyed_rows.hpp"
#include "syntax/expression.hpp"

namespace plumbline::engine {

/// Belongs to one table's rows: new rows take a new one.
struct IndexDerivation {
  /// Every key, plain columns too.
  std::vector<ast::Expr> keys;
  std::optional<ast::Expr> where;

  /// For a unique index, each key that a row has had, with the row's id. Entries are only ever added, so a
  /// rollback needs no care, and a match must be confirmed against the row.
  std::optional<KeyedRows> seen;
  /// The table's count of compactions when `seen` was begun.
  std::uint64_t compactions = 0;
  /// Rows that have been written since `seen` was brought up to date.
  std::vector<RowId> unread;
};

}  // namespace plumbline::engine
