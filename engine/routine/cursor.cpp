#include "routine/cursor.hpp"

#include <algorithm>
#include <utility>

#include "access/table_access.hpp"
#include "exec/cursor_locks.hpp"
#include "routine/invocation.hpp"
#include "routine/runner.hpp"

namespace plumbline::engine {

const PreparedQuery& DeclaredCursor::query() {
  return query_.get(program, [&] {
    return PreparedQuery(*declaration.select, useOf(*declaration.select), program.bindContext(&scope_));
  });
}

bool DeclaredCursor::isReturned() const {
  using enum ast::CursorDeclaration::Return;
  return chosen_ || declaration.withReturn == ToCaller || declaration.withReturn == ToClient;
}

void DeclaredCursor::choose() {
  if (!std::exchange(chosen_, true)) program.retype();
}

void DeclaredCursor::chooseByDefault() {
  if (declaration.withReturn == ast::CursorDeclaration::Return::No && !isChangedThrough_) choose();
}

void DeclaredCursor::noteChange() {
  if (!std::exchange(isChangedThrough_, true)) program.retype();
}

PreparedQuery::Use DeclaredCursor::useOf(const ast::SelectStatement& select) const {
  using Access = ast::SelectStatement::Access;
  if (select.access == Access::Update)
    return isReturned() ? PreparedQuery::Use::ResultSetForUpdate : PreparedQuery::Use::CursorForUpdate;
  if (isReturned()) return PreparedQuery::Use::Client;
  const bool readOnly = select.access == Access::ReadOnly || declaration.scroll || declaration.insensitive ||
                        !select.query.paging.orderBy.empty();
  if (readOnly) return PreparedQuery::Use::ReadOnlyCursor;
  return isChangedThrough_ ? PreparedQuery::Use::CursorForUpdate : PreparedQuery::Use::Cursor;
}

RowId DeclaredCursor::expectRows() {
  constexpr std::int64_t openingsRemembered = 8;
  if (furthest_ == 0) return noRow;
  const std::int64_t expected = 2 * furthest_ - 1;
  furthest_ -= furthest_ / openingsRemembered;
  return static_cast<RowId>(std::min<std::int64_t>(expected, noRow));
}

void Cursor::open() {
  const PreparedQuery& query = declared.query();
  requireClosed();
  open(*declared.declaration.select,
       {query, query.fetch(call_.execution, call_.activation, declared.expectRows())});
}

void Cursor::open(const ast::SelectStatement& select, OpenRows&& rows) {
  const bool hasRowIds = rows.fetched.rows.width() > rows.query.columns().size();
  open(std::move(rows));
  open_->updatable = hasRowIds;
  if (!hasRowIds) return;
  open_->updateColumns = select.updateColumns;
  open_->nextRowId = query().baseTable()->data->nextId();
}

void Cursor::open(OpenRows&& rows) {
  const Transaction& transaction = call_.execution.transaction;
  open_.emplace(std::move(rows));
  returnToClient(declared.declaration.withReturn == ast::CursorDeclaration::Return::ToClient);
  openedAt_ = declared.program.runner.nextOpening();
  if (transaction.isControlled()) open_->closings = transaction.closings(declared.declaration.hold);
  adoptLocks();
}

void Cursor::takeInNewRows() {
  if (!isOpen() || !open_->updatable) return;
  const TableData& table = *query().baseTable()->data;
  if (table.nextId() == open_->nextRowId) return;
  open_->rows.fetched = query().fetch(call_.execution, call_.activation);
  open_->rows.position = 0;
  open_->nextRowId = table.nextId();
  adoptLocks();
}

void Cursor::adoptLocks() {
  if (CursorLocks* locks = open_->rows.fetched.locks.get()) {
    locks->scrolls = declared.declaration.scroll;
    if (declared.declaration.hold) locks->scope.holdOverCommit();
  }
}

bool Cursor::isOpen() const {
  const std::uint64_t closings = call_.execution.transaction.closings(declared.declaration.hold);
  return open_ && open_->closings.value_or(closings) == closings;
}

void Cursor::requireOpen() const {
  if (!isOpen()) fail(conditions::cursorNotOpen, "{}", name());
}

void Cursor::requireClosed() const {
  if (isOpen()) fail(conditions::cursorAlreadyOpen, "{}", name());
}

std::optional<std::span<const Value>> Cursor::fetch(ast::Fetch::Position position, std::int64_t distance) {
  using enum ast::Fetch::Position;
  requireOpen();
  if (position != Next && !declared.declaration.scroll) fail(conditions::notScrollable, "{}", name());
  FetchedRows& fetched = open_->rows.fetched;
  while (fetched.rest && (position == Last || position == After || position == Relative))
    query().fetchMore(call_.execution, fetched);
  const std::int64_t rows = fetched.rows.size();
  std::int64_t at = open_->rows.position;
  switch (position) {
    case Next: ++at; break;
    case Prior: --at; break;
    case First: at = 1; break;
    case Last: at = rows; break;
    case Before: at = 0; break;
    case After: at = rows + 1; break;
    case Current: break;
    case Relative: at += distance; break;
  }
  at = std::clamp<std::int64_t>(at, 0, rows + 1);
  const bool backwards = position == Last || (position != First && at < open_->rows.position);
  for (;; query().fetchMore(call_.execution, fetched)) {
    if (fetched.locks) at = fetched.locks->moveTo(at, backwards, fetched.rows, query(), call_.execution);
    if (at <= fetched.rows.size() || !fetched.rest) break;
  }
  declared.noteFetched(at);
  open_->rows.position = at;
  if (at == 0 || at > fetched.rows.size()) return std::nullopt;
  return fetched.rows[static_cast<RowId>(at - 1)];
}

std::size_t Cursor::readyRows() const {
  const FetchedRows& fetched = open_->rows.fetched;
  if (fetched.locks && fetched.locks->locksAtFetch()) return 0;
  return static_cast<std::size_t>(std::max<std::int64_t>(fetched.rows.size() - position(), 0));
}

RowId Cursor::currentRow(const TableOrView& target, std::span<const ast::Assignment> assignments) const {
  if (!isOpen()) fail(conditions::positionedCursorNotOpen, "{}", name());
  if (!open_->updatable) fail(conditions::readOnlyCursor, "{}", name());
  const Table& read = *query().baseTable();
  const auto* table = std::get_if<Definition<Table>>(&target);
  if (table && (*table)->data != read.data) fail(conditions::cursorOnOtherTable, "{}", name());

  const std::vector<std::string>& listed = open_->updateColumns;
  for (const ast::Assignment& assignment : assignments) {
    for (const ast::ColumnRef& column : assignment.targets) {
      if (!listed.empty() && std::ranges::find(listed, column.name) == listed.end()) {
        fail(conditions::columnNotForUpdate, "{}", column.name);
      }
    }
  }

  const RowBuffer& rows = open_->rows.fetched.rows;
  if (open_->rows.position >= 1 && open_->rows.position <= rows.size()) {
    const auto id = static_cast<RowId>(rows[static_cast<RowId>(open_->rows.position - 1)].back().asInteger());
    if (TableAccess(call_.execution.transaction, *read.data).find(id)) return id;
  }
  fail(conditions::cursorNotOnRow, "{}", name());
}

OpenRows Cursor::takeRows() {
  OpenRows rows = std::move(open_->rows);
  rows.name = name();
  rows.scroll = declared.declaration.scroll;
  rows.hold = declared.declaration.hold;
  if (rows.scroll) rows.position = 0;
  close();
  return rows;
}

}  // namespace plumbline::engine
