// ALTER TABLE. Each alteration works on the table that the one before it left in the catalog.
#include <algorithm>

#include "ddl/columns.hpp"
#include "ddl/constraints.hpp"
#include "ddl/dependents.hpp"
#include "ddl/generators.hpp"
#include "ddl/reshape.hpp"
#include "ddl/statements.hpp"

namespace plumbline::engine {
namespace {

void constrain(const QualifiedName& name, std::vector<WrittenConstraint> constraints, Definer& definer) {
  Table table = *definer.catalog.find<Table>(name);
  addConstraints(table, std::move(constraints), definer);
  definer.put(std::move(table));
}

void alterTable(const Table& old, const ast::Constraint& constraint, Definer& definer) {
  constrain(old.name, {{&constraint}}, definer);
}

void alterTable(const Table& old, const ast::AddColumn& add, Definer& definer) {
  Table table = old;
  const std::size_t position =
      add.before.empty() ? table.columns.size() : requireColumn(table.columns, add.before);
  const auto column = table.columns.insert(table.columns.begin() + position, makeColumn(add.column, definer));
  if (column->source == ColumnSource::None && !column->nullable && !findColumn(old.columns, column->name)) {
    fail(conditions::badColumnChange, "{} is NOT NULL and has no default", column->name);
  }
  reshapeTable(old, std::move(table), true, ast::DropBehaviour::Restrict, definer);
  std::vector<WrittenConstraint> constraints;
  constraints.reserve(add.column.constraints.size());
  for (const ast::Constraint& constraint : add.column.constraints)
    constraints.push_back({&constraint, &add.column});
  constrain(old.name, std::move(constraints), definer);
}

void alterSource(TableColumn& column, const ast::AlterColumn& alter) {
  const bool generated = column.source != ColumnSource::None && !hasDefault(column);
  const bool needsIdentity = setsAnything(alter.identity);
  if ((alter.dropGeneration || alter.always) && !generated)
    fail(conditions::badColumnChange, "{} is not generated", column.name);
  if (needsIdentity && !column.identity)
    fail(conditions::badColumnChange, "{} is not an identity column", column.name);
  if ((alter.defaultValue || alter.dropDefault) && generated && !alter.dropGeneration) {
    fail(conditions::badColumnChange, "{} is generated", column.name);
  }
  if (alter.dropGeneration || alter.dropDefault) clearSource(column);
  if (alter.defaultValue) setDefault(column, *alter.defaultValue);
  if (alter.generation) setGeneration(column, *alter.generation);
  column.always = alter.always.value_or(column.always);
}

void alterTable(const Table& old, const ast::AlterColumn& alter, Definer& definer) {
  Table table = old;
  const std::size_t position = requireColumn(table.columns, alter.name);
  TableColumn& column = table.columns[position];
  if (alter.type) column.type = definer.resolve(*alter.type);
  if (alter.notNull) column.nullable = !*alter.notNull;
  column.hidden = alter.hidden.value_or(column.hidden);
  alterSource(column, alter);
  if (column.identity && column.nullable)
    fail(conditions::badColumnChange, "{} is an identity column", column.name);
  if (column.identity && (alter.type || setsAnything(alter.identity))) {
    alterGenerator(column.identity, column.type, alter.identity, definer.execution.undo);
  }
  if (column.type != old.columns[position].type || column.nullable != old.columns[position].nullable) {
    return reshapeTable(old, std::move(table), true, ast::DropBehaviour::Restrict, definer);
  }
  completeColumns(table, definer);
  definer.put(std::move(table));
}

void alterTable(const Table& old, const ast::DropColumn& drop, Definer& definer) {
  Table table = old;
  table.columns.erase(table.columns.begin() + requireColumn(table.columns, drop.name));
  if (table.columns.empty()) fail(conditions::lastColumn, "{}", drop.name);
  try {
    reshapeTable(old, std::move(table), true, drop.behaviour, definer);
  } catch (const SqlError& error) {
    if (error.is(conditions::restrictBlocksDrop))
      fail(conditions::columnInUse, "{}", error.condition.message);
    throw;
  }
}

void alterTable(const Table& old, const ast::DropConstraint& drop, Definer& definer) {
  using Kind = ast::DropConstraint::Kind;
  Table table = old;
  const auto dropNamed = [&](auto& constraints, Kind kind) {
    if (drop.kind != kind && drop.kind != Kind::Any) return false;
    return std::erase_if(constraints, [&](const Constraint& constraint) {
             return constraint.name.name == drop.name.name;
           }) > 0;
  };
  if (drop.kind == Kind::PrimaryKey) {
    if (std::erase_if(table.keys, std::mem_fn(&UniqueKey::primary)) == 0)
      fail(conditions::noPrimaryKey, "{}", old.name.text());
  } else if (!dropNamed(table.keys, Kind::Unique) && !dropNamed(table.checks, Kind::Check) &&
             !dropNamed(table.foreignKeys, Kind::ForeignKey)) {
    fail(conditions::undefinedObject, "constraint {}", drop.name.text());
  }
  definer.put(std::move(table));
  dropOrphanedForeignKeys(old.name, drop.behaviour, definer);
}

}  // namespace

void define(const ast::AlterTable& alter, Definer& definer) {
  const QualifiedName name = definer.requireTable(alter.name, conditions::tableNeeded)->name;
  for (const ast::TableAlteration& alteration : alter.alterations) {
    const Definition<Table> old = definer.catalog.find<Table>(name);
    std::visit([&](const auto& step) { alterTable(*old, step, definer); }, alteration);
  }
}

}  // namespace plumbline::engine
