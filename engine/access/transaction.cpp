#include "access/transaction.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <vector>

#include "access/table_access.hpp"
#include "base/error.hpp"

namespace plumbline::engine {
namespace {

/// Those that the end of a unit of work acts on. An AUTONOMOUS procedure only borrows its caller's.
template <class Visit>
void forEachTemporaryTable(const Catalog& catalog, const Locker& locker, Visit visit) {
  if (locker.isAutonomous()) return;
  for (const auto& [name, table] : catalog.temporary<Table>()) visit(*table);
}

}  // namespace

Transaction::Atomic::Atomic(Transaction& transaction, const ConditionKind& barrier)
    : transaction_(transaction), level_(transaction, &barrier) {
  if (transaction.attempts_ == 0) transaction.settle();
  outerSettled_ = transaction.settled_;
  start_ = transaction.undo_.position();
  outerModeAround_ = std::exchange(transaction.modeAroundAtomic_, transaction.askedMode());
  outerMode_ = std::exchange(transaction.chosenMode_,
                             std::max(transaction.isolation(), IsolationLevel::UncommittedRead));
  transaction.applyMode();
}

Transaction::Atomic::~Atomic() {
  if (!transaction_.isControlled()) transaction_.settle();
  if (!kept_) undo();
  transaction_.chosenMode_ = outerMode_;
  transaction_.modeAroundAtomic_ = outerModeAround_;
  transaction_.settled_ = outerSettled_;
  transaction_.applyMode();
}

void Transaction::setSessionMode(CommitMode mode, bool autoCommit) {
  sessionMode_ = mode;
  autoCommit_ = autoCommit;
  applyMode();
  if (autoCommit) endUnitOfWork();
}

void Transaction::commit(bool holdCursors) {
  if (barrier_) fail(*barrier_, "COMMIT");
  if (!holdCursors) {
    ++commits_;
    if (isControlled()) emptyTemporaryTables();
  }
  releaseHeldLocks(holdCursors ? LockScope::Cursor::None : LockScope::Cursor::UntilCommit);
  endUnitOfWork();
}

void Transaction::rollBack(bool holdCursors) {
  if (barrier_) fail(*barrier_, "ROLLBACK");
  settle();
  undoAll();
  if (!holdCursors) ++rollbacks_;
  releaseHeldLocks(holdCursors ? LockScope::Cursor::None : LockScope::Cursor::WithHold);
  endUnitOfWork();
}

void Transaction::choose(std::optional<IsolationLevel> mode, bool readOnly) {
  if (mode) change(chosenMode_, mode);
  readOnly_ = readOnly;
}

void Transaction::setSavepoint(const std::string& name, bool unique) {
  requireRoomToStore();
  const auto [named, isNew] = savepointsByName_.try_emplace({level_, name});
  if (!isNew) {
    if (unique || named->second->unique) fail(conditions::savepointNameTaken, "{}", name);
    savepoints_.erase(named->second);
  }
  named->second = savepoints_.insert(savepoints_.end(), {name, unique, level_, startStatement()});
}

void Transaction::rollBackTo(const std::string& name) {
  if (name.empty() && !hasSavepointInLevel()) fail(conditions::noSavepoint);
  const auto savepoint = name.empty() ? std::prev(savepoints_.end()) : existingSavepoint(name);
  if (isControlled()) undo_.rollBackTo(savepoint->position);
  dropSavepointsAfter(savepoint);
}

void Transaction::release(const std::string& name) {
  dropSavepointsAfter(existingSavepoint(name));
  dropLastSavepoint();
}

void Transaction::endStatement() {
  if (currentAccount) currentAccount->refusedCaches = 0;
  if (autoCommit_) {
    endUnitOfWork();
  } else {
    settle();
  }
  unsettledLocks_.release();
  if (hasLockedNames_ && undo_.position() == 0) {
    std::erase_if(locker.shared.names, [](const auto& named) { return named.second.holds.empty(); });
    hasLockedNames_ = false;
  }
}

Lockable& Transaction::lockableName(std::type_index kind, const QualifiedName& name) {
  hasLockedNames_ = true;
  return locker.shared.names[{kind, name}];
}

auto Transaction::existingSavepoint(const std::string& name) -> Savepoints::iterator {
  const auto found = savepointsByName_.find(SavepointName(level_, name));
  if (found == savepointsByName_.end()) fail(conditions::undefinedSavepoint, "{}", name);
  return found->second;
}

void Transaction::dropLastSavepoint() {
  savepointsByName_.erase({savepoints_.back().level, savepoints_.back().name});
  savepoints_.pop_back();
}

void Transaction::dropSavepointsAfter(Savepoints::iterator savepoint) {
  while (std::next(savepoint) != savepoints_.end()) dropLastSavepoint();
}

std::optional<IsolationLevel> Transaction::change(std::optional<IsolationLevel>& setting,
                                                  std::optional<IsolationLevel> mode) {
  settle();
  std::swap(setting, mode);
  applyMode();
  return mode;
}

void Transaction::applyMode() {
  const std::optional<IsolationLevel> level = chosenMode_ ? chosenMode_ : optionMode_;
  mode_ = !level ? sessionMode_ : level == IsolationLevel::None ? CommitMode::None : CommitMode::Change;
}

void Transaction::settle() {
  if (!isControlled()) {
    undo_.commitSince(settled_);
    if (!modeAroundAtomic_ && attempts_ == 0) unsettledLocks_.release();
  }
  settled_ = undo_.position();
}

void Transaction::emptyTemporaryTables() {
  forEachTemporaryTable(catalog_, locker, [&](const Table& table) {
    if (table.deleteOnCommit) TableAccess(*this, *table.data).eraseAll();
  });
}

/// A NOT LOGGED table loses all its rows or keeps them all, whenever they came.
void Transaction::undoAll() {
  std::vector<TableData*> preserved;
  std::vector<std::shared_ptr<TableData>> emptied;
  forEachTemporaryTable(catalog_, locker, [&](const Table& table) {
    if (!isControlled()) return;
    if (table.onRollback == Table::Rollback::PreserveRows) preserved.push_back(table.data.get());
    if (table.onRollback == Table::Rollback::DeleteRows) emptied.push_back(table.data);
  });
  undo_.rollBackTo(0, preserved);
  for (const auto& data : emptied) TableAccess(*this, *data).eraseAll();
  undo_.commit();
}

void Transaction::releaseHeldLocks(LockScope::Cursor closes) {
  if (!isControlled()) return;
  locker.releaseCursors(closes);
  if (closes != LockScope::Cursor::None) tableLocks_.release();
}

void Transaction::endUnitOfWork() {
  undo_.commit();
  workLocks_.release();
  unsettledLocks_.release();
  settled_ = 0;
  while (!savepoints_.empty()) dropLastSavepoint();
  stamp.holds = false;
  chosenMode_.reset();
  readOnly_ = false;
  applyMode();
}

}  // namespace plumbline::engine
