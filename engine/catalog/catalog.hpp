// The objects that a session sees: its database's, and its own in QTEMP. Changes go through the undo log, so
// DDL is transactional.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "catalog/data_area.hpp"
#include "catalog/routine.hpp"
#include "catalog/table.hpp"
#include "storage/undo_log.hpp"

namespace plumbline::engine {

/// `name.schema` and `name.name` are the same.
struct Schema : Object {
  /// CREATE SCHEMA makes a journal for the schema's tables. A library that was there before may have none.
  bool hasJournal = false;
  std::shared_ptr<DataAreas> dataAreas = std::make_shared<DataAreas>();
};

struct Sequence : Object {
  std::shared_ptr<Generator> generator;
};

struct UserType : Object {
  /// The source type, with `distinct` pointing at `identity`.
  DataType type;
  std::shared_ptr<const DistinctType> identity;
};

/// Its value belongs to the session.
struct GlobalVariable : Object {
  DataType type;
  StoredExpr defaultValue;
  /// What the values assigned to it have rested on.
  std::shared_ptr<Marks> marks = std::make_shared<Marks>();
};

template <class T>
using Definition = std::shared_ptr<const T>;

/// What a name in a FROM clause or a DML statement refers to, aliases being followed.
using TableOrView = std::variant<std::monostate, Definition<Table>, Definition<View>>;

/// A name, other than its own, by which an object can be found.
enum class Handle : std::uint8_t {
  /// A schema's is unqualified.
  SystemName,
  /// A routine's name in calls.
  CallName,
  /// Of one of a table's constraints.
  Constraint,
  /// The table or view that an index or trigger is on, or that one of a table's foreign keys refers to.
  Target,
  /// What the query of a materialized query table reads.
  Source,
};

enum class CopyKind : std::uint8_t {
  /// For a snapshot: everything is copied at once, and frozen.
  Frozen,
  /// Of a snapshot: each object is copied when it is first found.
  Borrowing,
};

class Catalog {
  struct HandleEntry {
    Handle handle;
    QualifiedName name;
    QualifiedName object;
    auto operator<=>(const HandleEntry&) const = default;
    /// To seek one without copying its name.
    auto operator<=>(const std::tuple<Handle&, const QualifiedName&>& sought) const {
      return std::tie(handle, name) <=> sought;
    }
  };

  template <class T>
  struct Shelf {
    std::map<QualifiedName, Definition<T>> objects;
    std::set<HandleEntry, std::less<>> handles;
    /// Some of the objects may still be a snapshot's.
    bool borrows = false;

    Definition<T> find(const QualifiedName& name) {
      const auto found = objects.find(name);
      if (found == objects.end()) return nullptr;
      if (borrows) own(found->second);
      return found->second;
    }
    const std::map<QualifiedName, Definition<T>>& all() {
      if (borrows) {
        for (auto& [name, definition] : objects) own(definition);
        borrows = false;
      }
      return objects;
    }
    static void own(Definition<T>& definition);
  };

  using Shelves =
      std::tuple<Shelf<Schema>, Shelf<Table>, Shelf<View>, Shelf<Alias>, Shelf<IndexDefinition>,
                 Shelf<Sequence>, Shelf<UserType>, Shelf<GlobalVariable>, Shelf<Routine>, Shelf<Trigger>>;

 public:
  /// The part that all the sessions of a database see.
  class Shared {
   public:
    void copyFrom(const Shared& original, CopyKind kind);

   private:
    friend class Catalog;
    Shelves shelves_;
    CatalogVersion version_ = 1;
    std::set<QualifiedName> newTables_;
    std::vector<const Catalog*> sessions_;
  };

  Catalog(Shared& shared, std::string owner);
  ~Catalog();
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;
  /// Takes the temporary objects of another session.
  void copyFrom(const Catalog& original, CopyKind kind);

  /// Whatever was bound under another version must be bound again.
  CatalogVersion version() const { return shared_.version_; }
  /// For a change in what names mean that is not a change to an object.
  void outdateBindings() { ++shared_.version_; }

  /// The objects in QTEMP belong to a job, which may have a second session for a while.
  void exchangeTemporaryObjects(Catalog& other) { temporary_.swap(other.temporary_); }

  /// Pairs of a name and a definition: the database's in the order of their names, and then the session's.
  template <class T>
  auto all() const {
    return std::views::join(
        std::array{std::ranges::ref_view(permanent<T>()), std::ranges::ref_view(temporary<T>())});
  }

  template <class T>
  const std::map<QualifiedName, Definition<T>>& permanent() const {
    return std::get<Shelf<T>>(shared_.shelves_).all();
  }

  template <class T>
  const std::map<QualifiedName, Definition<T>>& temporary() const {
    return std::get<Shelf<T>>(temporary_).all();
  }

  /// In the order of `all`.
  template <class T>
  std::vector<Definition<T>> findAll(Handle handle, const QualifiedName& name) const {
    std::vector<Definition<T>> found;
    for (Shelves* shelves : {&shared_.shelves_, &temporary_}) {
      Shelf<T>& shelf = std::get<Shelf<T>>(*shelves);
      for (auto entry = shelf.handles.lower_bound(std::tie(handle, name));
           entry != shelf.handles.end() && entry->handle == handle && entry->name == name; ++entry)
        found.push_back(shelf.find(entry->object));
    }
    return found;
  }

  template <class T>
  Definition<T> findBySystemName(const QualifiedName& name) const {
    const auto found = findAll<T>(Handle::SystemName, name);
    return found.empty() ? nullptr : found.front();
  }

  template <class T>
  Definition<T> find(const QualifiedName& name) const {
    for (Shelves* shelves : {&temporary_, &shared_.shelves_}) {
      if (Definition<T> found = std::get<Shelf<T>>(*shelves).find(name)) return found;
    }
    return nullptr;
  }

  /// Seeks `name` in its own schema or, if it has none, in each of `schemas`.
  template <class T>
  Definition<T> find(const QualifiedName& name, std::span<const std::string> schemas) const {
    for (const QualifiedName& candidate : candidates(name, schemas)) {
      if (auto found = find<T>(candidate)) return found;
    }
    return nullptr;
  }

  /// Also finds by system name, and finds the catalog's own views, as read-only tables.
  TableOrView findTableOrView(const QualifiedName& name, const NameContext& names) const;
  /// The routines that a call could mean, in path order.
  std::vector<Definition<Routine>> findRoutines(const QualifiedName& name, const NameContext& names) const;
  /// One of the system's that is defined in SQL, or null.
  Definition<View> systemView(const QualifiedName& name) const;
  /// The names of the tables that have been made or changed since the last call, and are still there.
  std::set<QualifiedName> takeNewTables() { return std::exchange(shared_.newTables_, {}); }
  /// Those whose keys bind its rows, which those in the QTEMP of other jobs do too.
  std::vector<Definition<IndexDefinition>> indexesOver(const Table& table) const;
  /// In firing order.
  std::vector<Definition<Trigger>> triggersOn(const QualifiedName& target) const;

  /// Adds a definition, or replaces the one of that name.
  template <class T>
    requires(!std::is_reference_v<T>)
  void put(T&& definition, UndoLog& undo) {
    const Definition<T> made = std::make_shared<const T>(std::forward<T>(definition));
    change<T>(made->name, made, undo);
  }

  template <class T>
  void drop(const QualifiedName& name, UndoLog& undo) {
    change<T>(name, nullptr, undo);
  }

  /// The full names that `name` could stand for.
  std::vector<QualifiedName> candidates(const QualifiedName& name,
                                        std::span<const std::string> schemas) const;
  /// The schema that a qualifier stands for: SESSION and a schema's system name are other names for one.
  std::string schemaNamed(const std::string& qualifier) const;

  /// The database's one user, who owns every object.
  std::string owner;

 private:
  static Shelves copyOfShelves(const Shelves& original, CopyKind kind);
  Definition<Routine> systemRoutine(const QualifiedName& name) const;

  static std::vector<HandleEntry> handlesOf(const Object& object);
  static std::vector<HandleEntry> handlesOf(const Schema& schema);
  static std::vector<HandleEntry> handlesOf(const Table& table);
  static std::vector<HandleEntry> handlesOf(const IndexDefinition& index);
  static std::vector<HandleEntry> handlesOf(const Routine& routine);
  static std::vector<HandleEntry> handlesOf(const Trigger& trigger);

  template <class T>
  void change(const QualifiedName& name, Definition<T> definition, UndoLog& undo) {
    // The log keeps both definitions, and so their rows, alive until the transaction ends.
    undo.onRollback([this, name, old = find<T>(name), definition] { set<T>(name, old); });
    set<T>(QualifiedName(name), std::move(definition));
  }

  template <class T>
  void set(const QualifiedName& name, Definition<T> definition) {
    outdateBindings();
    if (const Definition<T> old = find<T>(name)) {
      auto& [objects, handles, borrows] = shelfOf(*old);
      for (const HandleEntry& entry : handlesOf(*old)) handles.erase(entry);
      if (!definition || &shelfOf(*definition) != &shelfOf(*old)) objects.erase(name);
    }
    if constexpr (std::is_same_v<T, Table>) {
      if (definition) shared_.newTables_.insert(name);
      if (!definition) shared_.newTables_.erase(name);
    }
    if (!definition) return;
    auto& [objects, handles, borrows] = shelfOf(*definition);
    for (HandleEntry& entry : handlesOf(*definition)) handles.insert(std::move(entry));
    objects[name] = std::move(definition);
  }

  /// An index or trigger on one of the session's tables is the session's too.
  template <class T>
  Shelf<T>& shelfOf(const T& object) {
    bool isTemporary = object.name.schema == temporarySchema;
    if constexpr (std::is_same_v<T, IndexDefinition>) isTemporary |= object.table.schema == temporarySchema;
    if constexpr (std::is_same_v<T, Trigger>) isTemporary |= object.target.schema == temporarySchema;
    return std::get<Shelf<T>>(isTemporary ? temporary_ : shared_.shelves_);
  }

  /// Those named so far. A binder points into a view, and compiled bodies are found by a routine's address.
  mutable std::map<QualifiedName, Definition<View>> systemViews_;
  mutable std::map<QualifiedName, Definition<Routine>> systemRoutines_;
  Shared& shared_;
  /// Finding a borrowed object changes its shelf.
  mutable Shelves temporary_;
};

}  // namespace plumbline::engine
