// All that one session keeps from statement to statement, and shares with no other.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "access/transaction.hpp"
#include "base/seams.hpp"
#include "catalog/catalog.hpp"
#include "exec/limits.hpp"
#include "types/languages.hpp"

namespace plumbline::engine {

struct DatabaseState;
class RoutineRunner;

class SessionState {
 public:
  /// Statements that run inside another share its one reading of the clock.
  class ClockScope {
   public:
    /// Without a session it does nothing.
    explicit ClockScope(SessionState* session) : session_(session) {
      if (session_) ++session_->clockScopes_;
    }
    [[gnu::always_inline]] ~ClockScope() {
      if (session_ && --session_->clockScopes_ == 0) session_->clockWasRead_ = false;
    }
    ClockScope(const ClockScope&) = delete;
    ClockScope& operator=(const ClockScope&) = delete;

   private:
    SessionState* session_;
  };

  SessionState(DatabaseState& database, SessionOptions options);
  /// Another unit of work in the caller's job, for an AUTONOMOUS procedure. It borrows all that is the job's,
  /// so the caller cannot be used while it lasts.
  SessionState(SessionState& caller, SessionOptions options);
  ~SessionState();
  SessionState(const SessionState&) = delete;
  SessionState& operator=(const SessionState&) = delete;

  /// Whether all that it holds can be copied.
  bool isAtRest() const;
  /// Takes on what `original` keeps between statements, in a copy of its database. A new member belongs here.
  void copyFrom(const SessionState& original, CopyKind kind);

  Timestamp now();
  bool isAutonomous() const { return caller_ != nullptr; }

  /// Whether the running level has a CURRENT TEMPORAL SYSTEM_TIME. Statements bind differently with one.
  bool readsThePast() const { return readsThePast_; }
  void readThePast(bool reads);

  /// The system's libraries, the current library, and then the job's.
  std::vector<std::string> libraryList() const;
  /// Throws std::invalid_argument if no job can have the list.
  void setLibraryList(std::vector<std::string> userPart);

  /// Where system naming and CL put a new object whose name has no library.
  std::string creationLibrary() const { return currentLibrary.empty() ? "QGPL" : currentLibrary; }

  /// PREVIOUS VALUE; null before the session's first draw, and after a restart.
  Value previousValue(const std::shared_ptr<Generator>& sequence) const;
  Value drawFrom(const std::shared_ptr<Generator>& sequence);

  DatabaseState& database;
  Catalog catalog;
  /// `commit` is the mode in force: SET OPTION and SET TRANSACTION change it.
  SessionOptions options;
  const Language* language = findLanguage(options.job.language);
  Seams seams{options.quirks};
  UndoLog undo;
  Locker locker;
  Transaction transaction{catalog, locker, options};
  Limits limits{options, locker};
  /// Set by the one that is made for this session.
  RoutineRunner* routines = nullptr;
  /// The global variables that have values: by age and name, so that one that is made again starts afresh.
  std::map<std::pair<CatalogVersion, QualifiedName>, Value> globals;

  struct LoggedMessage {
    /// Null unless a command failed with it.
    Value id;
    Value sent;
    Value text;
  };
  CountedVector<LoggedMessage> jobLog;
  /// At first the user's own. Empty if the job has none.
  std::string currentLibrary = catalog.owner;
  DataAreas temporaryDataAreas;
  /// CHGJOB has changed `options.job`, which holds from the next top-level statement.
  bool jobChanged = false;
  /// The table that a running FINAL TABLE is inserting into.
  const Table* finalTable = nullptr;
  /// Objects may be created in the system's schemas, in place of those that IBM ships.
  bool allowsStubs = false;
  /// What the values of CURRENT TEMPORAL SYSTEM_TIME have rested on.
  Marks systemTimeMarks = 0;
  /// When a stored body last left state in its compiled form, which lasts until the catalog changes.
  CatalogVersion bodyKeptStateAt = 0;

 private:
  struct Drawn {
    Value value;
    std::uint64_t restarts = 0;
  };

  void exchangeJobWith(SessionState& other);

  SessionState* caller_ = nullptr;
  bool readsThePast_ = false;
  int clockScopes_ = 0;
  bool clockWasRead_ = false;
  Timestamp now_;
  std::map<std::shared_ptr<Generator>, Drawn> drawn_;
};

}  // namespace plumbline::engine
