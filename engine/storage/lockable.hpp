// The locks that sessions hold on one object. Who may have which, and the waiting, are in access/.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "storage/row_id_set.hpp"

namespace plumbline::engine {

class FormerRows;
class Lockable;
class Locker;
class LockScope;

enum class LockMode : std::uint8_t {
  // On a whole object. IBM i calls them *SHRRD, *SHRUPD, *SHRNUP, *EXCLRD and *EXCL.
  SharedRead,
  SharedUpdate,
  SharedNoUpdate,
  ExclusiveAllowRead,
  Exclusive,
  // On one row: *READ and *UPDATE.
  RowRead,
  RowUpdate,
};

constexpr unsigned bitOf(LockMode mode) { return 1U << static_cast<unsigned>(mode); }

struct LockRequest {
  LockMode mode;
  RowId row = noRow;
};

/// What one session holds on one object for one length of time. A row's lock is one bit.
struct Hold {
  /// The caller has seen that nobody bars it. It brings the lock on the table that it implies.
  void lockRow(RowId id, LockMode mode) {
    (mode == LockMode::RowRead ? readRows : updateRows).insert(id);
    modes |= bitOf(mode == LockMode::RowRead ? LockMode::SharedRead : LockMode::SharedUpdate);
  }

  Locker* owner = nullptr;
  const LockScope* scope = nullptr;
  Hold* nextInScope = nullptr;
  /// Null once the object is gone.
  Lockable* object = nullptr;

  /// The locks on the whole object, by bitOf.
  unsigned modes = 0;
  RowIdSet readRows;
  RowIdSet updateRows;
  /// The owner's undo log has changes to the rows. `formerRows` is made from it when another session asks.
  bool hasChanges = false;
  std::shared_ptr<FormerRows> formerRows;
  /// Another session may have changed rows since this was taken.
  bool isDisturbed = false;
  /// What the owner is waiting for.
  std::optional<LockRequest> wanted;
};

class Lockable {
 public:
  Lockable() = default;
  Lockable(const Lockable&) = delete;
  Lockable& operator=(const Lockable&) = delete;
  ~Lockable();

  bool hasSeveralOwners() const;
  void remove(const Hold& hold) {
    if (holds.back() == &hold) return holds.pop_back();
    std::erase(holds, &hold);
  }
  /// These ids are about to be given to other rows.
  void forgetRowsFrom(RowId id);

  /// For messages.
  std::string name;
  /// Oldest first, which is the order in which waits end.
  std::vector<Hold*> holds;
};

}  // namespace plumbline::engine
