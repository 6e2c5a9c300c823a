// Holds the rows that a writer changes to their table's constraints, and to its dependants'.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "access/statement_locks.hpp"
#include "exec/derived_key.hpp"
#include "exec/prepared.hpp"
#include "exec/weighted_key.hpp"

namespace plumbline::engine {

class RowWriter;

/// Whether a table that is changed now must be journaled.
bool needsJournals(const Execution& execution);

class Constraints {
 public:
  /// A key that must be unique, and the index that finds its duplicates.
  struct Key {
    const QualifiedName* name;
    ColumnList columns;
    bool nullsAreEqual;
    HashIndex* index;
    /// If set, it finds them instead.
    std::optional<WeightedKey> byWeight;
  };

  /// A foreign key, with an index at each end.
  struct Link {
    const ForeignKey* key;
    Definition<Table> child;
    Definition<Table> parent;
    HashIndex* children;
    HashIndex* parents;
  };

  /// What Db2 checks only when the statement ends, so that its rows may pass each other.
  struct Pending {
    CountedVector<std::pair<const Key*, RowId>> keys;
    /// Updated rows, if the table has derived keys.
    CountedVector<RowId> derived;
    CountedVector<std::pair<const Link*, RowId>> children;
    CountedVector<std::pair<const Link*, CountedVector<Value>>> goneParents;
  };

  /// The context's host offers the table's row.
  Constraints(Definition<Table> table, ChangeKind kind, const BindContext& context);

  void planLocks(LockPlan& plan) const;

  /// Before the first row, and even if there is none.
  void checkJournals(const Execution& execution) const;
  /// NOT NULL and CHECK.
  void checkRow(Execution& execution, std::span<const Value> row) const;

  void beforeInsert(Execution& execution, std::span<const Value> row) const;
  void afterInsert(RowId id, Pending& pending) const;
  void beforeUpdate(Execution& execution, RowId id, std::span<const Value> oldRow,
                    std::span<const Value> newRow) const;
  void afterUpdate(RowId id, std::span<const Value> oldRow, std::span<const Value> newRow,
                   Pending& pending) const;
  /// Deletes a row, and applies the delete rules of all that depends on it.
  void erase(Execution& execution, RowId id, Pending& pending) const;

  void finish(Execution& execution, const Pending& pending) const;

 private:
  /// A foreign key that refers to a table whose rows this statement may change or delete.
  struct Dependant {
    Link link;
    /// For SET NULL and SET DEFAULT.
    std::shared_ptr<const RowWriter> writer;
    std::vector<PreparedRow> defaults;

    /// Whether deleting a parent deletes or updates its children.
    bool changesChildren() const { return writer || link.key->onDelete == ReferentialAction::Cascade; }
    bool defaultsTo(Execution& execution, std::span<const Value> key) const;
  };

  void addDependants(const Definition<Table>& parent, const BindContext& context);
  /// Locks those that the delete of their parent changes. `self` is not among them.
  static std::vector<RowId> findChildren(Execution& execution, const Dependant& dependant,
                                         std::span<const Value> key, RowId self);
  void checkUpdate(Execution& execution, RowId id, std::span<const Value> oldRow,
                   std::span<const Value> newRow) const;
  void detachChildren(Execution& execution, const Dependant& dependant,
                      const std::vector<RowId>& children) const;
  void checkUnique(Execution& execution, const Key& key, std::span<const Value> row, RowId self) const;

  Definition<Table> table_;
  /// Null unless an update keeps the old row there.
  Definition<Table> history_;
  ChangeKind kind_;
  ColumnList required_;
  /// Db2 for i guards these with an implicit check.
  ColumnList nullableInPrimaryKey_;
  std::vector<PreparedCondition> checks_;
  /// Owns the names in `keys_` that are not the table's.
  std::vector<Definition<IndexDefinition>> indexes_;
  std::vector<Key> keys_;
  std::vector<DerivedKey> derivedKeys_;
  std::vector<Link> parents_;
  std::vector<Dependant> dependants_;
};

}  // namespace plumbline::engine
