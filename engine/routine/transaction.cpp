#include "routine/transaction.hpp"

#include <algorithm>
#include <utility>

namespace plumbline::engine {
namespace {

void eraseAllRows(TableData& table, UndoLog& undo) {
  for (RowId id = 0; id < table.end(); ++id) {
    if (table.isLive(id)) undo.erase(table, id);
  }
}

}  // namespace

Transaction::Atomic::Atomic(Transaction& transaction, const ConditionKind& barrier)
    : transaction_(transaction),
      level_(transaction, &barrier),
      outerMode_(std::exchange(transaction.chosenMode_, CommitMode::Change)),
      outerSettled_(transaction.settled_),
      start_(transaction.execution_.undo.position()) {
  transaction.applyMode();
}

Transaction::Atomic::~Atomic() {
  if (!transaction_.isControlled()) transaction_.settle();
  if (!kept_) undo();
  transaction_.chosenMode_ = outerMode_;
  transaction_.settled_ = outerSettled_;
  transaction_.applyMode();
}

Transaction::Transaction(Execution& execution)
    : execution_(execution), sessionMode_(execution.options.commit) {}

void Transaction::commit(bool holdCursors) {
  if (barrier_) fail(*barrier_, "COMMIT");
  if (!holdCursors) {
    ++commits_;
    if (isControlled()) emptyTemporaryTables();
  }
  endUnitOfWork();
}

void Transaction::rollBack(bool holdCursors) {
  if (barrier_) fail(*barrier_, "ROLLBACK");
  settle();
  undoAll();
  if (!holdCursors) ++rollbacks_;
  endUnitOfWork();
}

void Transaction::choose(std::optional<CommitMode> mode, bool readOnly) {
  if (mode) change(chosenMode_, mode);
  readOnly_ = readOnly;
}

void Transaction::setSavepoint(const std::string& name, bool unique) {
  if (const auto old = findSavepoint(name); old != savepoints_.end()) {
    if (unique || old->unique) fail(conditions::savepointNameTaken, "{}", name);
    savepoints_.erase(old);
  }
  settle();
  savepoints_.push_back({name, unique, level_, execution_.undo.position()});
}

void Transaction::rollBackTo(const std::string& name) {
  if (name.empty() && !hasSavepointInLevel()) fail(conditions::noSavepoint);
  const auto savepoint = name.empty() ? savepoints_.end() - 1 : existingSavepoint(name);
  if (isControlled()) execution_.undo.rollBackTo(savepoint->position);
  savepoints_.erase(savepoint + 1, savepoints_.end());
}

void Transaction::release(const std::string& name) {
  savepoints_.erase(existingSavepoint(name), savepoints_.end());
}

void Transaction::endStatement() {
  if (sessionMode_ == CommitMode::Auto) {
    endUnitOfWork();
  } else {
    settle();
  }
}

auto Transaction::findSavepoint(const std::string& name) -> std::vector<Savepoint>::iterator {
  return std::ranges::find_if(savepoints_, [&](const Savepoint& savepoint) {
    return savepoint.level == level_ && savepoint.name == name;
  });
}

auto Transaction::existingSavepoint(const std::string& name) -> std::vector<Savepoint>::iterator {
  const auto found = findSavepoint(name);
  if (found == savepoints_.end()) fail(conditions::undefinedSavepoint, "{}", name);
  return found;
}

std::optional<CommitMode> Transaction::change(std::optional<CommitMode>& setting,
                                              std::optional<CommitMode> mode) {
  settle();
  std::swap(setting, mode);
  applyMode();
  return mode;
}

void Transaction::settle() {
  UndoLog& undo = execution_.undo;
  if (!isControlled()) {
    if (settled_ == 0) {
      // Behind a barrier, a running statement may hold row ids.
      undo.commit(pins_ == 0 && !barrier_);
    } else {
      undo.forgetSince(settled_);
    }
  }
  settled_ = undo.position();
}

void Transaction::emptyTemporaryTables() {
  const auto& tables = execution_.catalog.all<Table>();
  for (auto entry = tables.lower_bound({std::string(temporarySchema), ""});
       entry != tables.end() && entry->first.schema == temporarySchema; ++entry) {
    if (entry->second->deleteOnCommit) eraseAllRows(*entry->second->data, execution_.undo);
  }
}

void Transaction::undoAll() {
  // A NOT LOGGED table loses all its rows or keeps them all, whenever they came.
  std::vector<std::pair<std::shared_ptr<TableData>, RowBuffer>> unlogged;
  for (const auto& [name, table] : execution_.catalog.all<Table>()) {
    if (table->onRollback == Table::Rollback::Undo || !isControlled()) continue;
    RowBuffer& kept = unlogged.emplace_back(table->data, RowBuffer(table->columns.size())).second;
    for (RowId id = 0; table->onRollback == Table::Rollback::PreserveRows && id < table->data->end(); ++id) {
      if (table->data->isLive(id)) kept.append(table->data->row(id));
    }
  }
  execution_.undo.rollBackTo(0);
  for (auto& [data, kept] : unlogged) {
    eraseAllRows(*data, execution_.undo);
    for (RowId id = 0; id < kept.size(); ++id) execution_.undo.insert(*data, kept[id]);
  }
  execution_.undo.commit(pins_ == 0);
}

void Transaction::endUnitOfWork() {
  execution_.undo.commit(pins_ == 0);
  settled_ = 0;
  savepoints_.clear();
  chosenMode_.reset();
  readOnly_ = false;
  applyMode();
}

}  // namespace plumbline::engine
