// The unit of work: commitment control, savepoints, and scopes that succeed or fail as a whole.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <typeindex>
#include <unordered_map>
#include <utility>

#include "access/locker.hpp"
#include "base/conditions.hpp"
#include "catalog/catalog.hpp"
#include "plumbline/session.hpp"

namespace plumbline::engine {

/// Every change is logged, since an ATOMIC block is undone in any mode. Those made without commitment
/// control become final when the mode changes or the next statement starts.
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
      while (transaction_.hasSavepointInLevel()) transaction_.dropLastSavepoint();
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

  /// Sets a level, and so a commit mode, for its lifetime, if one is given.
  class Mode {
   public:
    Mode(Transaction& transaction, Chooser chooser, std::optional<IsolationLevel> mode)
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
    std::optional<IsolationLevel>* setting_ = nullptr;
    std::optional<IsolationLevel> outer_;
  };

  /// An ATOMIC block, a trigger's body or a definition. It runs under commitment control in any mode;
  /// the changes that it keeps then count as made in the mode around it.
  class Atomic {
   public:
    Atomic(Transaction& transaction, const ConditionKind& barrier);
    ~Atomic();
    Atomic(const Atomic&) = delete;
    Atomic& operator=(const Atomic&) = delete;

    void undo() { transaction_.undo_.rollBackTo(start_); }
    /// Without this, its changes are undone when it ends.
    void keep() { kept_ = true; }

   private:
    Transaction& transaction_;
    Level level_;
    std::optional<IsolationLevel> outerMode_;
    std::optional<CommitMode> outerModeAround_;
    UndoLog::Position outerSettled_;
    UndoLog::Position start_;
    bool kept_ = false;
  };

  /// A step that is undone if it fails, in any mode: one row of a NOT ATOMIC statement.
  class Attempt {
   public:
    explicit Attempt(Transaction& transaction)
        : transaction_(transaction), start_(transaction.startStatement()) {
      ++transaction_.attempts_;
    }
    ~Attempt() { --transaction_.attempts_; }
    Attempt(const Attempt&) = delete;
    Attempt& operator=(const Attempt&) = delete;

    void undo() { transaction_.undo_.rollBackTo(start_); }

   private:
    Transaction& transaction_;
    UndoLog::Position start_;
  };

  /// `options.commit` starts as the session's mode, and is kept as the one in force.
  Transaction(const Catalog& catalog, Locker& locker, SessionOptions& options)
      : locker(locker),
        catalog_(catalog),
        undo_(locker.undo),
        mode_(options.commit),
        sessionIsolation_(options.isolation),
        sessionMode_(options.commit) {}

  bool isControlled() const { return mode_ != CommitMode::None; }
  /// The mode in force, but for what an Atomic imposes.
  CommitMode askedMode() const { return isControlled() ? modeAroundAtomic_.value_or(mode_) : mode_; }
  /// Whether the innermost Atomic is a compound that says ATOMIC.
  bool isInAtomicCompound() const { return barrier_ == &conditions::endsWorkInAtomic; }
  IsolationLevel isolation() const {
    return chosenMode_.value_or(
        optionMode_.value_or(isControlled() ? sessionIsolation_ : IsolationLevel::None));
  }
  CatalogVersion catalogVersion() const { return catalog_.version(); }
  /// Whether the unit of work has nothing in it yet.
  bool isAtRest() const {
    return undo_.isEmpty() && savepoints_.empty() && !chosenMode_ && !readOnly_ && !locker.holdsLocks();
  }
  bool isReadOnly() const { return readOnly_; }
  /// Rises whenever cursors are closed: those WITH HOLD, or the others.
  std::uint64_t closings(bool held) const { return held ? rollbacks_ : rollbacks_ + commits_; }

  /// The session's own, beneath what routines and statements choose. Only between top-level statements.
  void setSessionMode(CommitMode mode, bool autoCommit);
  bool commitsEachStatement() const { return autoCommit_; }

  void commit(bool holdCursors);
  void rollBack(bool holdCursors);
  void choose(std::optional<IsolationLevel> mode, bool readOnly);

  void setSavepoint(const std::string& name, bool unique);
  /// An empty name means the latest.
  void rollBackTo(const std::string& name);
  void release(const std::string& name);

  /// Before each query or change, at any depth. Returns the position that undoes it.
  UndoLog::Position startStatement() {
    settle();
    return settled_;
  }
  /// After each change, at any depth, so that one without commitment control leaves no lock.
  void endChange() {
    if (attempts_ == 0 && !isControlled()) settle();
  }
  /// After each top-level statement.
  void endStatement();

  /// Those that end with the unit of work.
  LockScope& workLocks() { return workLocks_; }
  /// Those of a change that is made now. They end when it is final.
  LockScope& changeLocks() { return askedMode() == CommitMode::None ? unsettledLocks_ : workLocks_; }
  /// Those of LOCK TABLE.
  LockScope& tableLocks() { return tableLocks_; }
  /// To be locked at once, in changeLocks.
  Lockable& lockableName(std::type_index kind, const QualifiedName& name);

  Locker& locker;

  /// The latest time given to the system period of a row, and whether it is this unit of work's.
  struct Stamp {
    Timestamp time;
    bool holds = false;
  };
  Stamp stamp;

 private:
  friend class TableAccess;

  struct Savepoint {
    std::string name;
    bool unique;
    int level;
    UndoLog::Position position;
  };
  using Savepoints = std::list<Savepoint, Counted<Savepoint>>;
  using SavepointName = std::pair<int, std::string>;
  using NamedSavepoint = std::pair<const SavepointName, Savepoints::iterator>;
  struct NameHash {
    std::size_t operator()(const SavepointName& name) const {
      return std::hash<std::string>()(name.second) + name.first;
    }
  };

  bool hasSavepointInLevel() const { return !savepoints_.empty() && savepoints_.back().level == level_; }
  Savepoints::iterator existingSavepoint(const std::string& name);
  void dropLastSavepoint();
  void dropSavepointsAfter(Savepoints::iterator savepoint);
  /// Returns the mode that it replaces.
  std::optional<IsolationLevel> change(std::optional<IsolationLevel>& setting,
                                       std::optional<IsolationLevel> mode);
  void applyMode();
  /// Accounts for the changes since the last call, which were all made in the mode in force.
  void settle();
  void emptyTemporaryTables();
  void undoAll();
  /// What COMMIT and ROLLBACK release beyond the locks of the unit of work.
  void releaseHeldLocks(LockScope::Cursor closes);
  void endUnitOfWork();

  const Catalog& catalog_;
  UndoLog& undo_;
  CommitMode& mode_;
  const IsolationLevel& sessionIsolation_;
  CommitMode sessionMode_;
  bool autoCommit_ = sessionMode_ == CommitMode::Auto;
  std::optional<IsolationLevel> optionMode_;
  /// SET TRANSACTION's holds until the unit of work ends.
  std::optional<IsolationLevel> chosenMode_;
  std::optional<CommitMode> modeAroundAtomic_;
  bool readOnly_ = false;
  /// Oldest first, and by level and name.
  Savepoints savepoints_;
  std::unordered_map<SavepointName, Savepoints::iterator, NameHash, std::equal_to<>, Counted<NamedSavepoint>>
      savepointsByName_;
  int level_ = 0;
  const ConditionKind* barrier_ = nullptr;
  int attempts_ = 0;
  std::uint64_t commits_ = 0;
  std::uint64_t rollbacks_ = 0;
  /// The entries before it were made under commitment control; those after it, in the mode in force.
  UndoLog::Position settled_ = 0;
  LockScope workLocks_{locker};
  LockScope unsettledLocks_{locker};
  LockScope tableLocks_{locker};
  bool hasLockedNames_ = false;
};

}  // namespace plumbline::engine
