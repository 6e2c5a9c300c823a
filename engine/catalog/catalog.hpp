// All the objects of one database. Changes go through the undo log, so DDL is transactional.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "catalog/routine.hpp"
#include "catalog/table.hpp"
#include "storage/undo_log.hpp"

namespace plumbline::engine {

/// `name.schema` and `name.name` are the same.
struct Schema : Object {};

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

class Catalog {
 public:
  template <class T>
  using Objects = std::map<QualifiedName, Definition<T>>;

  /// Whatever was bound under another version must be bound again.
  CatalogVersion version() const { return version_; }

  template <class T>
  const Objects<T>& all() const {
    return std::get<Objects<T>>(objects_);
  }

  template <class T>
  Definition<T> findBySystemName(const QualifiedName& name) const {
    for (const auto& [fullName, object] : all<T>()) {
      if (object->systemName == name.name && fullName.schema == name.schema) return object;
    }
    return nullptr;
  }

  template <class T>
  Definition<T> find(const QualifiedName& name) const {
    const auto found = all<T>().find(name);
    return found == all<T>().end() ? nullptr : found->second;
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
  /// In firing order.
  std::vector<Definition<Trigger>> triggersOn(const QualifiedName& target) const;

  /// Adds a definition, or replaces the one of that name.
  template <class T>
  void put(T definition, UndoLog& undo) {
    const QualifiedName name = definition.name;
    change<T>(name, std::make_shared<const T>(std::move(definition)), undo);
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
  template <class T>
  void change(const QualifiedName& name, Definition<T> definition, UndoLog& undo) {
    // The log keeps both definitions, and so their rows, alive until the transaction ends.
    undo.onRollback([this, name, old = find<T>(name), definition] { set<T>(name, old); });
    set<T>(QualifiedName(name), std::move(definition));
  }

  template <class T>
  void set(const QualifiedName& name, Definition<T> definition) {
    ++version_;
    auto& objects = std::get<Objects<T>>(objects_);
    if (definition) {
      objects[name] = std::move(definition);
    } else {
      objects.erase(name);
    }
  }

  std::tuple<Objects<Schema>, Objects<Table>, Objects<View>, Objects<Alias>, Objects<IndexDefinition>,
             Objects<Sequence>, Objects<UserType>, Objects<GlobalVariable>, Objects<Routine>,
             Objects<Trigger>>
      objects_;
  CatalogVersion version_ = 1;
};

}  // namespace plumbline::engine
