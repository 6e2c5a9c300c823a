// CREATE VIEW, INDEX and ALIAS: the files that rest on a table.
#include <algorithm>

#include "ddl/columns.hpp"
#include "ddl/constraints.hpp"
#include "ddl/dependents.hpp"
#include "ddl/statements.hpp"
#include "ddl/system_names.hpp"

namespace plumbline::engine {
namespace {

constexpr ConditionKind viewOverTemporary{-7008, "55019",
                                          "a view over a temporary table must be in QTEMP"};  // MOVE

/// Whether the view reads the one of this name, directly or through others.
bool restsOn(const View& view, const QualifiedName& name, const Catalog& catalog) {
  return std::ranges::any_of(view.uses, [&](const ObjectKey& key) {
    if (key.kind != ObjectKind::View) return false;
    const Definition<View> below = catalog.find<View>(key.name);
    return key.name == name || (below && restsOn(*below, name, catalog));
  });
}

void checkViewUses(const View& view, const Usage& usage, const Catalog& catalog) {
  if (usage.sequence) fail(conditions::misplacedSequence, "in a view");
  if (restsOn(view, view.name, catalog))
    fail(conditions::undefinedObject, "{} cannot rest on itself", view.name.text());
  for (const ObjectKey& key : view.uses) {
    if (key.name.schema == temporarySchema && view.name.schema != temporarySchema)
      fail(viewOverTemporary, "{}", key.name.text());
  }
  if (view.checkOption != CheckOption::None && !view.updatable)
    fail(conditions::checkOptionBarred, "it is read-only");
}

/// Returns the key's name: its column's, or the one given to its expression.
std::string addIndexKey(IndexDefinition& index, const ast::IndexKey& key, const Table& table,
                        const BindContext& context) {
  const auto* column = key.value.as<ast::ColumnRef>();
  if (!column) {
    const PreparedRow checked({&key.value, 1}, context);
    return key.name.empty() ? fmt::format("IXCOL{:05}", index.keys.size() + 1) : key.name;
  }
  const auto position = findColumn(table.columns, column->name);
  if (!position) fail(conditions::undefinedColumn, "{}", column->name);
  index.columns.push_back(*position);
  return table.columns[*position].name;
}

}  // namespace

void define(const ast::CreateView& create, Definer& definer) {
  View view{definer.newObject(create.name)};
  const Definition<View> old = definer.claimFileName(view, create.systemName, create.orReplace);
  Usage usage;
  const PreparedQuery query(create.query, PreparedQuery::Use::Internal,
                            definer.bindContext(view.names, nullptr, &usage));
  view.columns = columnsOfQuery(query.columns(), create.columns, definer);
  nameColumns(view.columns);
  view.query = std::make_shared<ast::Query>(create.query);
  view.text = create.text;
  view.checkOption = static_cast<CheckOption>(create.checkOption);
  view.updatable = query.baseTable() != nullptr;
  view.insertable = view.updatable && std::ranges::all_of(query.columns(), &QueryColumn::origin);
  setUses(view, usage.objects);
  checkViewUses(view, usage, definer.catalog);
  for (TableColumn& column : view.columns) {
    if (const auto before = old ? findColumn(old->columns, column.name) : std::nullopt) {
      column.createdAt = old->columns[*before].createdAt;
    }
  }
  definer.put(std::move(view));
  if (old) refreshViewsOn({ObjectKind::View, old->name}, ast::DropBehaviour::Restrict, definer);
}

void define(const ast::CreateIndex& create, Definer& definer) {
  using Kind = ast::CreateIndex::Kind;
  using Uniqueness = IndexDefinition::Uniqueness;
  const Definition<Table> table = definer.requireTable(create.table, conditions::tableNeeded);
  IndexDefinition index{definer.newObjectBeside(create.name, *table)};
  if (table->name.schema == temporarySchema && index.name.schema != temporarySchema) {
    fail(conditions::tableNeeded, "an index over a temporary table must be in QTEMP");
  }
  definer.claimFileName(index, create.systemName, false);
  index.table = table->name;
  index.encodedVector = create.kind == Kind::EncodedVector;
  const RowHost host(*table);
  const BindContext context = definer.bindContext(index.names, &host);
  for (const ast::IndexKey& key : create.keys) {
    std::string name = addIndexKey(index, key, *table, context);
    index.keys.push_back({std::move(name), key.descending});
  }
  checkKeyColumns(*table, index.columns);
  if (create.where) {
    const PreparedCondition checked(create.where->tree, context);
    index.condition = create.where->text;
  }
  if (create.kind == Kind::Unique || create.kind == Kind::UniqueWhereNotNull) {
    if (create.where || index.columns.size() != index.keys.size()) {
      fail(conditions::notImplemented, "a unique index with an expression or a WHERE clause");
    }
    index.uniqueness = create.kind == Kind::Unique ? Uniqueness::Unique : Uniqueness::UniqueWhereNotNull;
    checkRowsUnique(*table, index.columns, create.kind == Kind::Unique);
  }
  definer.put(std::move(index));
}

void define(const ast::CreateAlias& create, Definer& definer) {
  Alias alias{definer.newObject(create.name)};
  definer.claimFileName(alias, "", create.orReplace);
  // The target need not exist yet.
  const auto targets = Catalog::candidates(qualified(create.target), alias.names.searchSchemas);
  const auto found = std::ranges::find_if(
      targets, [&](const QualifiedName& name) { return definer.findFile(name).has_value(); });
  if (found != targets.end()) {
    alias.target = *found;
  } else {
    alias.target =
        create.target.schema.empty() ? QualifiedName{alias.name.schema, create.target.name} : targets.front();
  }
  if (alias.target == alias.name || definer.catalog.find<Alias>(alias.target)) {
    fail(conditions::wrongObjectKind, "{} is an alias", alias.target.text());
  }
  definer.put(std::move(alias));
}

}  // namespace plumbline::engine
