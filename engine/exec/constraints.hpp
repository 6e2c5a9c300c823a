// Holds the rows that a writer changes to their table's constraints, and to its dependants'.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "exec/derived_key.hpp"
#include "exec/prepared.hpp"

namespace plumbline::engine {

class Writer;

class Constraints {
 public:
  /// A key that must be unique, and the index that finds its duplicates.
  struct Key {
    const QualifiedName* name;
    ColumnList columns;
    bool nullsAreEqual;
    Index* index;
  };

  /// A foreign key, with an index at each end.
  struct Link {
    const ForeignKey* key;
    Definition<Table> child;
    Definition<Table> parent;
    Index* children;
    Index* parents;
  };

  /// What Db2 checks only when the statement ends, so that its rows may pass each other.
  struct Pending {
    std::vector<std::pair<const Key*, RowId>> keys;
    /// Updated rows, if the table has derived keys.
    std::vector<RowId> derived;
    std::vector<std::pair<const Link*, RowId>> children;
    std::vector<std::pair<const Link*, std::vector<Value>>> goneParents;
  };

  /// The context's host offers the table's row.
  Constraints(Definition<Table> table, ChangeKind kind, const BindContext& context);

  /// NOT NULL and CHECK.
  void checkRow(Execution& execution, std::span<const Value> row) const;

  void beforeInsert(Execution& execution, std::span<const Value> row) const;
  void afterInsert(RowId id, Pending& pending) const;
  /// `rowByRow`: with no commitment control, even uniqueness cannot wait.
  void beforeUpdate(Execution& execution, RowId id, std::span<const Value> newRow, bool rowByRow) const;
  void afterUpdate(std::span<const Value> oldRow, RowId id, Pending& pending) const;
  /// Deletes a row, and applies the delete rules of all that depends on it.
  void erase(Execution& execution, RowId id, Pending& pending) const;

  void finish(Execution& execution, const Pending& pending) const;

 private:
  /// A foreign key that refers to a table whose rows this statement may change or delete.
  struct Dependant {
    Link link;
    /// For SET NULL and SET DEFAULT.
    std::shared_ptr<const Writer> writer;
    std::vector<PreparedRow> defaults;
  };

  void addDependants(const Definition<Table>& parent, const BindContext& context);
  void detachChildren(Execution& execution, const Dependant& dependant,
                      const std::vector<RowId>& children) const;
  void checkUnique(const Key& key, std::span<const Value> row, RowId self) const;

  Definition<Table> table_;
  ChangeKind kind_;
  ColumnList required_;
  std::vector<PreparedCondition> checks_;
  /// Owns the names in `keys_` that are not the table's.
  std::vector<Definition<IndexDefinition>> indexes_;
  std::vector<Key> keys_;
  std::vector<DerivedKey> derivedKeys_;
  std::vector<Link> parents_;
  std::vector<Dependant> dependants_;
};

}  // namespace plumbline::engine
