#include "routine/transaction.hpp"

#include <algorithm>
#include <utility>

namespace plumbline::engine {

Transaction::Transaction(Execution& execution)
    : execution_(execution),
      automatic_(execution.options.commit == CommitMode::Auto),
      setting_{execution.options.commit, std::nullopt} {}

void Transaction::commit(bool holdCursors) {
  if (barrier_) fail(*barrier_, "COMMIT");
  if (!holdCursors) ++commits_;
  endUnitOfWork();
}

void Transaction::rollBack(bool holdCursors) {
  if (barrier_) fail(*barrier_, "ROLLBACK");
  undoTo(0);
  if (!holdCursors) ++rollbacks_;
  endUnitOfWork();
}

void Transaction::choose(std::optional<CommitMode> mode, bool readOnly) {
  adopt({setting_.mode, mode ? mode : setting_.chosen, readOnly});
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
  if (isControlled()) undoTo(savepoint->position);
  savepoints_.erase(savepoint + 1, savepoints_.end());
}

void Transaction::release(const std::string& name) {
  savepoints_.erase(existingSavepoint(name), savepoints_.end());
}

void Transaction::endStatement() {
  if (automatic_) {
    endUnitOfWork();
  } else {
    settle();
  }
}

void Transaction::abandon() {
  execution_.undo.rollBackTo(permanent_);
  endUnitOfWork();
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

Transaction::Setting Transaction::adopt(Setting setting) {
  settle();
  execution_.options.commit = setting.chosen.value_or(setting.mode);
  return std::exchange(setting_, setting);
}

void Transaction::settle() {
  // Behind a barrier, changes share the fate of the statement or block that raised it.
  if (barrier_) return;
  const UndoLog::Position now = execution_.undo.position();
  if (isControlled() || now == settled_) {
    settled_ = now;
  } else if (settled_ == 0) {
    execution_.undo.commit(pins_ == 0);
  } else {
    settled_ = permanent_ = now;
  }
}

void Transaction::undoTo(UndoLog::Position position) {
  settle();
  if (position < permanent_) {
    fail(conditions::notImplemented,
         "rolling back changes that were followed by others made without commitment control");
  }
  execution_.undo.rollBackTo(position);
  settled_ = std::min(settled_, position);
}

void Transaction::endUnitOfWork() {
  execution_.undo.commit(pins_ == 0);
  settled_ = permanent_ = 0;
  savepoints_.clear();
  adopt({setting_.mode, std::nullopt});
}

}  // namespace plumbline::engine
