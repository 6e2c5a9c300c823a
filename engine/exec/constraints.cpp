#include "exec/constraints.hpp"

#include <algorithm>

#include "access/table_access.hpp"
#include "exec/evaluator.hpp"
#include "exec/row_writer.hpp"
#include "exec/system_time.hpp"
#include "types/text.hpp"

namespace plumbline::engine {
namespace {

using Link = Constraints::Link;

/// Some columns of a row, side by side.
class KeyValues {
 public:
  KeyValues(const ColumnList& columns, std::span<const Value> row)
      : room_(columns.size()), values_(room_.values()) {
    for (std::size_t i = 0; i < columns.size(); ++i) values_[i] = row[columns[i]];
  }
  KeyValues(const KeyValues&) = delete;
  KeyValues& operator=(const KeyValues&) = delete;
  ~KeyValues() = default;

  std::span<const Value> operator*() const { return values_; }

 private:
  Scratch room_;
  std::span<Value> values_;
};

bool keyChanges(const ColumnList& columns, std::span<const Value> oldRow, std::span<const Value> newRow) {
  return std::ranges::any_of(
      columns, [&](std::size_t column) { return !notDistinct(oldRow[column], newRow[column]); });
}

bool holdsKey(Execution& execution, const Table& table, HashIndex& index, std::span<const Value> key) {
  if (anyNull(key)) return false;
  const TableAccess rows(execution.transaction, *table.data);
  rows.awaitKey(index, key);
  return !rows.search(index, key, [](RowId, std::span<const Value>) { return false; });
}

std::string describeKey(const Table& table, const ColumnList& columns, std::span<const Value> key) {
  std::string text;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const TableColumn& column = table.columns[columns[i]];
    text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", column.name,
                        key[i].isNull() ? "NULL" : cellText(key[i], column.type));
  }
  return fmt::format("{} in {}", text, table.name.text());
}

Link linkOf(const Definition<Table>& child, const ForeignKey& key, const Definition<Table>& parent) {
  return {&key, child, parent, &child->data->hashIndex(key.columns),
          &parent->data->hashIndex(key.parentColumns)};
}

[[noreturn]] void failLink(const ConditionKind& kind, const Link& link, std::span<const Value> key) {
  fail(kind, "{} ({})", describeKey(*link.child, link.key->columns, key), link.key->name.name);
}

bool isOwnParent(const Link& link, std::span<const Value> row) {
  return std::ranges::equal(
      link.key->columns, link.key->parentColumns,
      [&](std::size_t own, std::size_t parent) { return notDistinct(row[own], row[parent]); });
}

void checkParent(Execution& execution, const Link& link, std::span<const Value> row) {
  const KeyValues key(link.key->columns, row);
  if (!anyNull(*key) && !holdsKey(execution, *link.parent, *link.parents, *key))
    failLink(conditions::noParentRow, link, *key);
}

/// Only a definition locks a table exclusively for the unit of work.
bool hasUncommittedDefinition(const Table& table, Transaction& transaction) {
  return std::ranges::any_of(table.data->locks.holds, [&](const Hold* hold) {
    return hold->scope == &transaction.workLocks() && (hold->modes & bitOf(LockMode::Exclusive)) != 0;
  });
}

}  // namespace

bool needsJournals(const Execution& execution) {
  const Transaction& transaction = execution.transaction;
  const CommitMode mode = transaction.askedMode();
  if (mode == CommitMode::None) return transaction.isControlled() && transaction.isInAtomicCompound();
  // Autocommit in a job that journals everything spares the tables of QTEMP.
  return mode != CommitMode::Auto || !execution.options.job.journaled;
}

Constraints::Constraints(Definition<Table> table, ChangeKind kind, const BindContext& context)
    : table_(std::move(table)), kind_(kind) {
  if (kind != ChangeKind::Insert) addDependants(table_, context);
  if (kind == ChangeKind::Delete) return;
  if (kind == ChangeKind::Update && table_->hasVersioning())
    history_ = context.catalog->find<Table>(table_->history);
  for (std::size_t column = 0; column < table_->columns.size(); ++column) {
    if (!table_->columns[column].nullable) required_.push_back(column);
  }
  for (const UniqueKey& key : table_->keys) {
    std::ranges::copy_if(key.columns, std::back_inserter(nullableInPrimaryKey_),
                         [&](std::size_t column) { return key.primary && table_->columns[column].nullable; });
  }
  for (const CheckConstraint& check : table_->checks) checks_.emplace_back(*check.condition.tree, context);
  for (const UniqueKey& key : table_->keys) {
    keys_.push_back({&key.name, key.columns, false, &table_->data->hashIndex(key.columns),
                     WeightedKey::of(*table_, key.columns, table_->names)});
  }
  for (const auto& index : context.catalog->indexesOver(*table_)) {
    if (index->uniqueness == IndexDefinition::Uniqueness::None) continue;
    if (index->derivation) {
      try {
        derivedKeys_.emplace_back(index, *table_, context);
      } catch (const SqlError& error) {
        // Class 42 says that its expressions no longer suit the table.
        if (!mayLapse(*index) || !error.condition.sqlstate.starts_with("42")) throw;
      }
      continue;
    }
    indexes_.push_back(index);
    keys_.push_back({&index->name, index->columns, index->uniqueness == IndexDefinition::Uniqueness::Unique,
                     &table_->data->hashIndex(index->columns),
                     WeightedKey::of(*table_, index->columns, index->names)});
  }
  for (const ForeignKey& key : table_->foreignKeys) {
    if (key.established) parents_.push_back(linkOf(table_, key, context.catalog->find<Table>(key.parent)));
  }
}

void Constraints::addDependants(const Definition<Table>& parent, const BindContext& context) {
  if (std::ranges::any_of(dependants_, [&](const Dependant& known) { return known.link.parent == parent; }))
    return;
  std::vector<Definition<Table>> cascades;
  for (const auto& child : context.catalog->findAll<Table>(Handle::Target, parent->name)) {
    for (const ForeignKey& key : child->foreignKeys) {
      if (key.parent != parent->name || !key.established) continue;
      Dependant& dependant = dependants_.emplace_back(Dependant{linkOf(child, key, parent)});
      if (kind_ != ChangeKind::Delete) continue;
      if (key.onDelete == ReferentialAction::Cascade) cascades.push_back(child);
      if (key.onDelete != ReferentialAction::SetNull && key.onDelete != ReferentialAction::SetDefault)
        continue;
      dependant.writer = std::make_shared<const RowWriter>(
          RowWriter::Job{child, nullptr, ChangeKind::Update, key.columns, {}, false}, context);
      if (key.onDelete != ReferentialAction::SetDefault) continue;
      for (const std::size_t column : key.columns) dependant.defaults.emplace_back(*child, column, context);
    }
  }
  for (const Definition<Table>& child : cascades) addDependants(child, context);
}

void Constraints::planLocks(LockPlan& plan) const {
  plan.use(*table_->data, true);
  // No wait may come between a row's checks and its update.
  if (history_) plan.use(*history_->data, true);
  for (const Link& link : parents_) plan.use(*link.parent->data, false);
  for (const Dependant& dependant : dependants_) {
    plan.use(*dependant.link.child->data, kind_ == ChangeKind::Delete && dependant.changesChildren());
    if (dependant.writer) dependant.writer->planLocks(plan);
  }
}

void Constraints::checkJournals(const Execution& execution) const {
  Transaction& transaction = execution.transaction;
  if (table_->journal.empty() && needsJournals(execution))
    fail(conditions::journalNeeded, "{} is changed under commitment control", table_->name.text());
  if (!dependants_.empty() && !transaction.isControlled() && hasUncommittedDefinition(*table_, transaction)) {
    fail(conditions::targetInUse, "the definition of the parent table {} is not committed",
         table_->name.text());
  }
  if (kind_ != ChangeKind::Delete) return;
  for (const Dependant& dependant : dependants_) {
    const Link& link = dependant.link;
    if (dependant.changesChildren() &&
        (link.parent->journal.empty() || link.parent->journal != link.child->journal)) {
      fail(conditions::journalNeeded, "the delete rule of {} needs {} and {} in one journal",
           link.key->name.name, link.parent->name.text(), link.child->name.text());
    }
  }
}

void Constraints::checkRow(Execution& execution, std::span<const Value> row) const {
  for (const std::size_t column : required_) {
    if (row[column].isNull())
      fail(conditions::nullNotAllowed, "{} of {}", table_->columns[column].name, table_->name.text());
  }
  for (const std::size_t column : nullableInPrimaryKey_) {
    if (row[column].isNull())
      fail(conditions::checkBroken, "{} is null, but in the primary key", table_->columns[column].name);
  }
  for (std::size_t i = 0; i < checks_.size(); ++i) {
    if (checks_[i].test(execution, {row}) == false) {
      fail(conditions::checkBroken, "{} of {}: {}", table_->checks[i].name.name, table_->name.text(),
           table_->checks[i].condition.text);
    }
  }
}

void Constraints::checkUnique(Execution& execution, const Key& key, std::span<const Value> row,
                              RowId self) const {
  const KeyValues values(key.columns, row);
  if (!key.nullsAreEqual && anyNull(*values)) return;
  const auto isSelf = [&](RowId other, std::span<const Value> /*row*/) { return other == self; };
  const TableAccess rows(execution.transaction, *table_->data);
  if (!key.byWeight) rows.awaitKey(*key.index, *values);
  if (key.byWeight ? key.byWeight->isTaken(execution.transaction, row, self)
                   : !rows.search(*key.index, *values, isSelf)) {
    fail(conditions::duplicateKey, "{} ({})", describeKey(*table_, key.columns, *values), key.name->name);
  }
}

void Constraints::beforeInsert(Execution& execution, std::span<const Value> row) const {
  execution.transaction.locker.atOneTime([&] {
    for (const Key& key : keys_) checkUnique(execution, key, row, noRow);
    for (const DerivedKey& key : derivedKeys_) key.requireFree(execution, row, noRow);
    for (const Link& link : parents_) {
      // With no commitment control nothing would take an orphan out again at the statement's end.
      if (link.parent != table_ || (execution.options.commit == CommitMode::None && !isOwnParent(link, row)))
        checkParent(execution, link, row);
    }
  });
}

void Constraints::afterInsert(RowId id, Pending& pending) const {
  for (const Link& link : parents_) {
    if (link.parent == table_) pending.children.emplace_back(&link, id);
  }
}

void Constraints::beforeUpdate(Execution& execution, RowId id, std::span<const Value> oldRow,
                               std::span<const Value> newRow) const {
  execution.transaction.locker.atOneTime([&] { checkUpdate(execution, id, oldRow, newRow); });
}

void Constraints::checkUpdate(Execution& execution, RowId id, std::span<const Value> oldRow,
                              std::span<const Value> newRow) const {
  // With no commitment control, even uniqueness cannot wait for the statement's end.
  const bool rowByRow = !execution.transaction.isControlled();
  for (const DerivedKey& key : derivedKeys_) {
    if (rowByRow) key.requireFree(execution, newRow, id);
  }
  for (const Key& key : keys_) {
    if (rowByRow && keyChanges(key.columns, oldRow, newRow)) checkUnique(execution, key, newRow, id);
  }
  for (const Link& link : parents_) {
    const bool now = link.parent != table_ || (rowByRow && !isOwnParent(link, newRow));
    if (now && keyChanges(link.key->columns, oldRow, newRow)) checkParent(execution, link, newRow);
  }
  for (const auto& [link, writer, defaults] : dependants_) {
    const bool restricted = link.key->onUpdate == ReferentialAction::Restrict;
    if ((!restricted && !rowByRow) || !keyChanges(link.key->parentColumns, oldRow, newRow)) continue;
    const KeyValues key(link.key->parentColumns, oldRow);
    if (holdsKey(execution, *link.child, *link.children, *key))
      failLink(restricted ? conditions::parentUpdateRestricted : conditions::parentUpdateOrphans, link, *key);
  }
}

void Constraints::afterUpdate(RowId id, std::span<const Value> oldRow, std::span<const Value> newRow,
                              Pending& pending) const {
  if (!derivedKeys_.empty()) pending.derived.push_back(id);
  for (const Key& key : keys_) {
    if (keyChanges(key.columns, oldRow, newRow)) pending.keys.emplace_back(&key, id);
  }
  for (const Link& link : parents_) {
    if (link.parent == table_ && keyChanges(link.key->columns, oldRow, newRow))
      pending.children.emplace_back(&link, id);
  }
  for (const Dependant& dependant : dependants_) {
    if (!keyChanges(dependant.link.key->parentColumns, oldRow, newRow)) continue;
    const KeyValues key(dependant.link.key->parentColumns, oldRow);
    pending.goneParents.emplace_back(&dependant.link, CountedVector<Value>((*key).begin(), (*key).end()));
  }
}

void Constraints::erase(Execution& execution, RowId id, Pending& pending) const {
  if (dependants_.empty() && !table_->hasVersioning()) {
    TableAccess rows(execution.transaction, *table_->data);
    if (rows.find(id)) rows.erase(id);
    return;
  }
  std::vector<std::pair<const Table*, RowId>> doomed{{table_.get(), id}};
  while (!doomed.empty()) {
    const auto [table, row] = doomed.back();
    doomed.pop_back();
    TableAccess rows(execution.transaction, *table->data);
    if (!rows.find(row)) continue;
    execution.poll();
    std::vector<std::pair<const Dependant*, std::vector<RowId>>> detached;
    for (const Dependant& dependant : dependants_) {
      const Link& link = dependant.link;
      if (link.parent.get() != table) continue;
      const KeyValues key(link.key->parentColumns, rows.row(row));
      if (anyNull(*key)) continue;
      const ReferentialAction rule = link.key->onDelete;
      if (rule == ReferentialAction::NoAction && execution.options.commit != CommitMode::None) {
        pending.goneParents.emplace_back(&link, CountedVector<Value>((*key).begin(), (*key).end()));
        continue;
      }
      std::vector<RowId> children =
          findChildren(execution, dependant, *key, link.child.get() == table ? row : noRow);
      if (children.empty()) continue;
      if (rule == ReferentialAction::Restrict) failLink(conditions::parentDeleteRestricted, link, *key);
      if (rule == ReferentialAction::NoAction) failLink(conditions::parentDeleteOrphans, link, *key);
      if (rule == ReferentialAction::Cascade) {
        for (const RowId child : children) doomed.emplace_back(link.child.get(), child);
      }
      if (rule == ReferentialAction::SetDefault && dependant.defaultsTo(execution, *key))
        failLink(conditions::parentDeleteOrphans, link, *key);
      if (dependant.writer) detached.emplace_back(&dependant, std::move(children));
    }
    if (table->hasVersioning()) keepHistory(execution, *table, rows.row(row), ChangeKind::Delete);
    rows.erase(row);
    for (const auto& [dependant, children] : detached) detachChildren(execution, *dependant, children);
  }
}

std::vector<RowId> Constraints::findChildren(Execution& execution, const Dependant& dependant,
                                             std::span<const Value> key, RowId self) {
  TableAccess rows(execution.transaction, *dependant.link.child->data);
  std::vector<RowId> children;
  rows.locker().atOneTime([&] {
    children.clear();
    rows.awaitKey(*dependant.link.children, key);
    rows.search(*dependant.link.children, key, [&](RowId child, std::span<const Value>) {
      if (child != self) children.push_back(child);
      return true;
    });
    if (!dependant.changesChildren()) return;
    for (const RowId child : children) rows.lock(child);
  });
  return children;
}

bool Constraints::Dependant::defaultsTo(Execution& execution, std::span<const Value> key) const {
  return std::ranges::equal(defaults, key, [&](const PreparedRow& prepared, const Value& part) {
    Value value;
    prepared.evaluate(execution, {}, {&value, 1});
    return notDistinct(value, part);
  });
}

void Constraints::detachChildren(Execution& execution, const Dependant& dependant,
                                 const std::vector<RowId>& children) const {
  const Table& table = *dependant.link.child;
  const ColumnList& columns = dependant.link.key->columns;
  RowBuffer updates(1 + columns.size());
  const TableAccess rows(execution.transaction, *table.data);
  for (const RowId child : children) {
    const auto row = rows.find(child);
    if (!row) continue;
    const std::span<Value> update = updates.append();
    update[0] = Value::integer(child);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (!dependant.defaults.empty()) {
        dependant.defaults[i].evaluate(execution, {}, update.subspan(1 + i, 1));
      } else if (!table.columns[columns[i]].nullable) {
        update[1 + i] = (*row)[columns[i]];
      }
    }
  }
  dependant.writer->write(execution, updates, {});
}

void Constraints::finish(Execution& execution, const Pending& pending) const {
  const TableAccess rows(execution.transaction, *table_->data);
  for (const auto& [key, id] : pending.keys) {
    if (const auto row = rows.find(id)) checkUnique(execution, *key, *row, id);
  }
  for (const RowId id : pending.derived) {
    for (const DerivedKey& key : derivedKeys_) {
      if (const auto row = rows.find(id)) key.requireFree(execution, *row, id);
    }
  }
  for (const auto& [link, id] : pending.children) {
    if (const auto row = rows.find(id)) checkParent(execution, *link, *row);
  }
  for (const auto& [link, key] : pending.goneParents) {
    if (!holdsKey(execution, *link->child, *link->children, key) ||
        holdsKey(execution, *link->parent, *link->parents, key))
      continue;
    failLink(kind_ == ChangeKind::Delete ? conditions::parentDeleteOrphans : conditions::parentUpdateOrphans,
             *link, key);
  }
}

}  // namespace plumbline::engine
