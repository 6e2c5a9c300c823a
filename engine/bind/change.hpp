// The typed form of INSERT, UPDATE, DELETE and MERGE: one shape for all four.
#pragma once

#include <optional>
#include <vector>

#include "bind/relation.hpp"
#include "syntax/change.hpp"

namespace plumbline::engine::bound {

/// What happens to the source rows that it takes. Only MERGE has more than one.
struct Action {
  /// None for MERGE's SIGNAL, whose `row` is the SQLSTATE and the message.
  std::optional<ChangeKind> kind;
  std::optional<Expr> condition;
  /// The target's columns that `row` gives values for: all of them, for an insert. An insert's
  /// INCLUDE columns follow in `row`.
  ColumnList columns;
  RowExprs row;
  /// The columns that are computed from the finished row.
  ColumnList generated;
};

struct Change {
  using Atomicity = ast::Merge::Atomicity;

  /// One of the two: the stored table, or a view whose INSTEAD OF triggers do the work.
  Definition<Table> table;
  Definition<View> view;
  /// Yields a row for each candidate, with the target's row (if there is one) in these slots.
  Relation source;
  Slots targetRow;
  Slot targetRowId = 0;
  /// The first whose condition holds takes the row.
  std::vector<Action> actions;
  /// WITH CHECK OPTION: yields a row if the one in `targetRow` belongs to the view.
  std::optional<Box<Relation>> viewCheck;
  /// Off only under a quirk.
  bool firesTriggers = true;
  bool isMerge = false;
  Atomicity atomicity = Atomicity::Atomic;

  const std::vector<TableColumn>& targetColumns() const { return table ? table->columns : view->columns; }
};

}  // namespace plumbline::engine::bound
