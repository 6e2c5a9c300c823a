#include "ddl/reshape.hpp"

#include <algorithm>

#include "access/table_access.hpp"
#include "ddl/columns.hpp"
#include "ddl/constraints.hpp"
#include "ddl/dependents.hpp"
#include "ddl/indexes.hpp"
#include "ddl/type_changes.hpp"

namespace plumbline::engine {
namespace {

std::optional<std::size_t> positionByName(const Table& table, const TableColumn& column) {
  const auto found = std::ranges::find(table.columns, column.name, &TableColumn::name);
  if (found == table.columns.end()) return std::nullopt;
  return found - table.columns.begin();
}

/// Where one column of the new rows comes from: an old column, or else its default.
class ColumnFiller {
 public:
  ColumnFiller(const Table& old, const Table& table, std::size_t position, const Definer& definer)
      : column_(table.columns[position]), source_(positionByName(old, column_)) {
    if (!source_) {
      const RowHost host(table);
      default_.emplace(table, position, definer.bindContext(table.names, &host));
      return;
    }
    converter_ = converterForChange(old.columns[*source_], column_.type);
  }

  bool isNew() const { return !source_; }
  Marks marks(const Table& old) const { return source_ ? old.data->marks(*source_) : default_->marks(0); }

  Value valueFor(std::span<const Value> oldRow, std::span<const Value> newRow, Execution& execution) const {
    Value value;
    if (default_) {
      default_->evaluate(execution, {newRow}, {&value, 1});
    } else if (!oldRow[*source_].isNull()) {
      converter_(oldRow[*source_], value, execution);
    }
    if (value.isNull() && !column_.nullable) fail(conditions::nullNotAllowed, "{}", column_.name);
    return value;
  }

 private:
  const TableColumn& column_;
  std::optional<std::size_t> source_;
  Converter converter_;
  std::optional<PreparedRow> default_;
};

void fillRows(const Table& old, Table& table, bool keepRows, const Definer& definer) {
  const std::size_t width = table.columns.size();
  table.data = std::make_shared<TableData>(width);
  if (!keepRows) return;
  std::vector<ColumnFiller> fillers;
  fillers.reserve(width);
  for (std::size_t i = 0; i < width; ++i) fillers.emplace_back(old, table, i, definer);
  std::vector<Value> row(width);
  TableAccess(definer.execution.transaction, *old.data).forEachRow([&](std::span<const Value> oldRow) {
    definer.execution.poll();
    for (const bool isNew : {false, true}) {  // a generated column may read the others
      for (std::size_t i = 0; i < width; ++i) {
        if (fillers[i].isNew() == isNew) row[i] = fillers[i].valueFor(oldRow, row, definer.execution);
      }
    }
    table.data->load(row);
  });
  if (table.data->liveRows() == 0) return;
  for (std::size_t i = 0; i < width; ++i) table.data->marks(i) = fillers[i].marks(old);
  table.data->rowMarks() = old.data->rowMarks();
}

/// One warning for the table stands in for those about single strings.
void warnOfCutValues(const Table& old, const Table& table, Warnings& warnings) {
  for (Condition& warning : warnings.take()) {
    if (warning.sqlstate != conditions::stringCut.sqlstate) warnings.add(std::move(warning));
  }
  for (const TableColumn& column : table.columns) {
    const auto source = positionByName(old, column);
    if (source && mayCutValues(old.columns[*source].type, column.type))
      warnings.add(conditions::dataMayBeCut, column.name);
  }
}

/// Carries lists of columns over from the old table to the new.
class ColumnMover {
 public:
  ColumnMover(const Table& old, const Table& table, ast::DropBehaviour behaviour) : behaviour_(behaviour) {
    for (const TableColumn& column : old.columns) positions_.push_back(positionByName(table, column));
  }

  /// False if a column is gone, and so the list's owner must go too.
  bool move(ColumnList& columns, const QualifiedName& owner) const {
    for (std::size_t& column : columns) {
      if (!positions_[column]) {
        allowDependentDrop(behaviour_, owner);
        return false;
      }
      column = *positions_[column];
    }
    return true;
  }

  template <class Kind>
  void moveAll(std::vector<Kind>& constraints) const {
    const auto isLost = [&](std::size_t column) { return !positions_[column]; };
    keepIf(constraints, [&](Kind& constraint) {
      // RESTRICT does not protect a constraint that loses all its columns.
      const bool losesAll = !constraint.columns.empty() && std::ranges::all_of(constraint.columns, isLost);
      return !losesAll && move(constraint.columns, constraint.name);
    });
  }

  void moveParentColumns(Table& child, const QualifiedName& parent) const {
    keepIf(child.foreignKeys,
           [&](ForeignKey& key) { return key.parent != parent || move(key.parentColumns, key.name); });
  }

 private:
  /// Unlike with std::erase_if, the test may change the item.
  template <class Item, class Test>
  static void keepIf(std::vector<Item>& items, Test test) {
    for (auto item = items.begin(); item != items.end();) item = test(*item) ? item + 1 : items.erase(item);
  }

  std::vector<std::optional<std::size_t>> positions_;
  ast::DropBehaviour behaviour_;
};

void moveIndexes(const Table& old, const Table& table, const ColumnMover& mover, ast::DropBehaviour behaviour,
                 Definer& definer) {
  for (const auto& listed : indexesOn(table.name, definer)) {
    IndexDefinition index = *listed;
    if (!hasLapsed(index, old) && mover.move(index.columns, index.name) &&
        stillBinds(index, table, definer)) {
      putIndex(std::move(index), table, definer);
    } else {
      allowDependentDrop(behaviour, index.name);
      definer.erase(index);
    }
  }
}

/// A trigger goes with a column that its UPDATE OF names.
void dropTriggersOnLostColumns(const Table& table, ast::DropBehaviour behaviour, Definer& definer) {
  const auto isLost = [&](const std::string& name) { return !findColumn(table.columns, name); };
  for (const auto& trigger : definer.catalog.triggersOn(table.name)) {
    if (std::ranges::none_of(trigger->updateColumns, isLost)) continue;
    allowDependentDrop(behaviour, trigger->name);
    definer.erase(*trigger);
  }
}

}  // namespace

void reshapeTable(const Table& old, Table table, bool keepRows, ast::DropBehaviour behaviour,
                  Definer& definer) {
  table.data = nullptr;
  completeColumns(table, definer);
  fillRows(old, table, keepRows, definer);
  if (keepRows) warnOfCutValues(old, table, definer.execution.warnings);
  const ColumnMover mover(old, table, behaviour);
  mover.moveAll(table.keys);
  mover.moveAll(table.checks);
  mover.moveAll(table.foreignKeys);
  moveIndexes(old, table, mover, behaviour, definer);
  dropTriggersOnLostColumns(table, behaviour, definer);
  std::erase_if(table.grants, [&](const Grant& grant) {
    return !grant.column.empty() && !findColumn(table.columns, grant.column);
  });
  definer.put(std::move(table));
  for (const auto& listed : childrenOf(old.name, definer)) {
    Table child = *listed;
    mover.moveParentColumns(child, old.name);
    definer.put(std::move(child));
  }
  recheckConstraints(*definer.catalog.find<Table>(old.name), definer);
  for (const auto& child : childrenOf(old.name, definer)) recheckConstraints(*child, definer);
  refreshViewsOn({ObjectKind::Table, old.name}, behaviour, definer);
}

}  // namespace plumbline::engine
