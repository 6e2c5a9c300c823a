// The unit of work: commitment control, savepoints, and scopes that succeed or fail as a whole.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exec/execution.hpp"

namespace plumbline::engine {

/// Every change is logged, since an ATOMIC block is undone in any mode. Those made without commitment
/// control become final when the mode changes or the top-level statement ends.
class Transaction {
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

  /// Who sets a commit mode. A statement's choice overrides a routine's SET OPTION.
  enum class Chooser { Option, Statement };

  /// Sets a commit mode for its lifetime, if one is given.
  class Mode {
   public:
    Mode(Transaction& transaction, Chooser chooser, std::optional<CommitMode> mode)
        : transaction_(transaction) {
      if (!mode) return;
      setting_ = chooser == Chooser::Option ? &transaction.optionMode_ : &transaction.chosenMode_;
      outer_ = transaction.change(*setting_, mode);
    }
    ~Mode() {
      if (setting_) transaction_.change(*setting_, outer_);
    }
    Mode(const Mode&) = delete;
    Mode& operator=(const Mode&) = delete;

   private:
    Transaction& transaction_;
    std::optional<CommitMode>* setting_ = nullptr;
    std::optional<CommitMode> outer_;
  };

  /// An ATOMIC block, a trigger's body or a definition. It runs under commitment control in any mode;
  /// the changes that it keeps then count as made in the mode around it.
  class Atomic {
   public:
    Atomic(Transaction& transaction, const ConditionKind& barrier);
    ~Atomic();
    Atomic(const Atomic&) = delete;
    Atomic& operator=(const Atomic&) = delete;

    void undo() { transaction_.execution_.undo.rollBackTo(start_); }
    /// Without this, its changes are undone when it ends.
    void keep() { kept_ = true; }

   private:
    Transaction& transaction_;
    Level level_;
    std::optional<CommitMode> outerMode_;
    UndoLog::Position outerSettled_;
    UndoLog::Position start_;
    bool kept_ = false;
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
  bool isReadOnly() const { return readOnly_; }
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
  /// Returns the mode that it replaces.
  std::optional<CommitMode> change(std::optional<CommitMode>& setting, std::optional<CommitMode> mode);
  void applyMode() { execution_.options.commit = chosenMode_.value_or(optionMode_.value_or(sessionMode_)); }
  /// Accounts for the changes since the last call, which were all made in the mode in force.
  void settle();
  void emptyTemporaryTables();
  void undoAll();
  void endUnitOfWork();

  Execution& execution_;
  const CommitMode sessionMode_;
  std::optional<CommitMode> optionMode_;
  /// SET TRANSACTION's holds until the unit of work ends.
  std::optional<CommitMode> chosenMode_;
  bool readOnly_ = false;
  std::vector<Savepoint> savepoints_;
  int level_ = 0;
  const ConditionKind* barrier_ = nullptr;
  int pins_ = 0;
  std::uint64_t commits_ = 0;
  std::uint64_t rollbacks_ = 0;
  UndoLog::Position settled_ = 0;
};

}  // namespace plumbline::engine
