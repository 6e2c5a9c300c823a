// The unit of work: commitment control, savepoints, and scopes that succeed or fail as a whole.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exec/execution.hpp"

namespace plumbline::engine {

/// Takes back the changes made in its lifetime, unless they are kept.
class Tentative {
 public:
  explicit Tentative(UndoLog& log) : log_(log), start_(log.position()) {}
  ~Tentative() {
    if (!kept_) undo();
  }
  Tentative(const Tentative&) = delete;
  Tentative& operator=(const Tentative&) = delete;

  void undo() { log_.rollBackTo(start_); }
  void keep() { kept_ = true; }

 private:
  UndoLog& log_;
  UndoLog::Position start_;
  bool kept_ = false;
};

/// Every change is logged, since an ATOMIC block is undone in any mode. Those made without commitment
/// control become permanent when the mode changes or the top-level statement ends.
class Transaction {
  struct Setting {
    CommitMode mode;
    /// SET TRANSACTION, which holds until the unit of work ends.
    std::optional<CommitMode> chosen;
    bool readOnly = false;
  };

 public:
  /// A savepoint level. With a `barrier`, COMMIT and ROLLBACK fail inside it with that condition.
  class Level {
   public:
    Level(Transaction& transaction, const ConditionKind* barrier)
        : transaction_(transaction), outerBarrier_(transaction.barrier_) {
      ++transaction_.level_;
      if (barrier) transaction_.barrier_ = barrier;
    }
    ~Level() {
      while (transaction_.hasSavepointInLevel()) transaction_.savepoints_.pop_back();
      --transaction_.level_;
      transaction_.barrier_ = outerBarrier_;
    }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    Transaction& transaction_;
    const ConditionKind* outerBarrier_;
  };

  /// Puts another commit mode in force, if one is given.
  class Mode {
   public:
    Mode(Transaction& transaction, std::optional<CommitMode> mode) : transaction_(transaction) {
      if (mode) outer_ = transaction_.adopt({*mode, std::nullopt, transaction_.setting_.readOnly});
    }
    ~Mode() {
      if (outer_) transaction_.adopt(*outer_);
    }
    Mode(const Mode&) = delete;
    Mode& operator=(const Mode&) = delete;

   private:
    Transaction& transaction_;
    std::optional<Setting> outer_;
  };

  /// An ATOMIC block or a trigger's body, which runs under commitment control in any mode.
  class Atomic {
   public:
    Atomic(Transaction& transaction, const ConditionKind& barrier)
        : level_(transaction, &barrier),
          mode_(transaction, transaction.isControlled() ? std::nullopt : std::optional(CommitMode::Change)),
          changes_(transaction.execution_.undo) {}

    Tentative& changes() { return changes_; }

   private:
    Level level_;
    Mode mode_;
    Tentative changes_;
  };

  /// Keeps row ids as they are, for a cursor that holds some.
  class Pin {
   public:
    explicit Pin(Transaction& transaction) : transaction_(transaction) { ++transaction_.pins_; }
    ~Pin() { --transaction_.pins_; }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;

   private:
    Transaction& transaction_;
  };

  explicit Transaction(Execution& execution);

  bool isControlled() const { return execution_.options.commit != CommitMode::None; }
  bool isReadOnly() const { return setting_.readOnly; }
  /// Rises whenever cursors are closed: those WITH HOLD, or the others.
  std::uint64_t closings(bool held) const { return held ? rollbacks_ : rollbacks_ + commits_; }

  void commit(bool holdCursors);
  void rollBack(bool holdCursors);
  void choose(std::optional<CommitMode> mode, bool readOnly);

  void setSavepoint(const std::string& name, bool unique);
  /// An empty name means the latest.
  void rollBackTo(const std::string& name);
  void release(const std::string& name);

  /// After each top-level statement.
  void endStatement();
  /// Rolls back all that can be, when the session ends.
  void abandon();

 private:
  struct Savepoint {
    std::string name;
    bool unique;
    int level;
    UndoLog::Position position;
  };

  bool hasSavepointInLevel() const { return !savepoints_.empty() && savepoints_.back().level == level_; }
  std::vector<Savepoint>::iterator findSavepoint(const std::string& name);
  std::vector<Savepoint>::iterator existingSavepoint(const std::string& name);
  /// Returns the setting that it replaces.
  Setting adopt(Setting setting);
  /// Accounts for the changes since the last call, which were all made in the mode in force.
  void settle();
  void undoTo(UndoLog::Position position);
  void endUnitOfWork();

  Execution& execution_;
  const bool automatic_;
  Setting setting_;
  std::vector<Savepoint> savepoints_;
  int level_ = 0;
  const ConditionKind* barrier_ = nullptr;
  int pins_ = 0;
  std::uint64_t commits_ = 0;
  std::uint64_t rollbacks_ = 0;
  UndoLog::Position settled_ = 0;
  /// The end of the last uncontrolled change that lies behind a controlled one.
  UndoLog::Position permanent_ = 0;
};

}  // namespace plumbline::engine
