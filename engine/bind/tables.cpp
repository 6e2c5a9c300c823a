// The items of a FROM clause, other than joins.
#include <algorithm>

#include "base/overloaded.hpp"
#include "base/scoped_change.hpp"
#include "bind/arrays.hpp"
#include "bind/changes.hpp"
#include "bind/documents.hpp"
#include "bind/expressions.hpp"
#include "bind/queries.hpp"
#include "catalog/shipped_names.hpp"
#include "catalog/system_views.hpp"
#include "dds/file.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

Source sourceOf(Relation relation, ScopeTable table) {
  Source source{std::move(relation), {{}, table.columns}};
  source.names.tables.push_back(std::move(table));
  return source;
}

std::optional<Source> bindTransitionTable(Binder& binder, const ast::Name& name) {
  const Host* host = binder.context().host;
  const auto table = host != nullptr && name.schema.empty() ? host->transitionTable(name.name) : std::nullopt;
  if (!table) return std::nullopt;
  TransitionScan scan{table->isNew, table->origin};
  Source source = newTableSource(binder, qualified(name), *table->columns, scan.columns);
  source.relation = Relation(std::move(scan));
  return source;
}

Source bindNamedTable(Binder& binder, const ast::Name& name, const QueryUse& use) {
  if (auto common = bindCommonReference(binder, name, use.forUpdate)) return std::move(*common);
  if (auto transition = bindTransitionTable(binder, name)) return std::move(*transition);
  const TableOrView found = findTableOrFail(binder, name);
  const auto* view = std::get_if<Definition<View>>(&found);
  if (view != nullptr && use.changed && !binder.catalog().triggersOn((*view)->name).empty()) {
    fail(conditions::notImplemented, "changing a view over a view that has an INSTEAD OF trigger");
  }
  Source source = view != nullptr ? bindView(binder, **view, use)
                                  : bindTableInImpliedPeriod(binder, std::get<Definition<Table>>(found), use);
  ScopeTable& table = source.names.tables.front();
  table.name = {name.schema.empty() ? table.name.schema : name.schema, name.name};
  return source;
}

Source bindTableFunction(Binder& binder, Scope& scope, const ast::Call& call) {
  const ScopedChange noDraws(binder.draws, {});
  auto resolved = resolveFunction(binder, scope, call, bindArguments(binder, scope, call.arguments));
  if (!resolved)
    refuseIfShipped(ShippedKind::Function, qualified(call.name), binder.catalog(), binder.names());
  if (!resolved && isBuiltin(call.name.name))
    fail(conditions::notImplemented, "table function {}", call.name.text());
  if (!resolved) {
    failNotFound(fmt::format("function {} for these arguments", call.name.text()), call.name.schema,
                 binder.names().path);
  }
  if (resolved->routine->kind != Routine::Kind::TableFunction)
    fail(conditions::misplacedFunction, "{} is not a table function", call.name.text());
  FunctionScan scan{resolved->routine, std::move(resolved->arguments)};
  Source source = newTableSource(binder, {{}, call.name.name}, scan.routine->resultColumns, scan.columns);
  source.relation = Relation(std::move(scan));
  return source;
}

Source bindInsertedRows(Binder& binder, const ast::ChangeTable& written, const QueryUse& use) {
  const ast::Insert& insert = *written.insert;
  if (!use.outermost && !use.standsAlone)
    fail(conditions::misplacedChangeTable, "it must be the only table of the outermost query");
  InsertedRows rows{std::make_shared<Change>(bindInsert(binder, insert)), {}, written.final};
  Source source = newTableSource(binder, {{}, insert.table.name}, rows.insert->targetColumns(), rows.columns);
  std::vector<ScopeColumn>& columns = source.names.tables.front().columns;
  for (const ast::IncludeColumn& extra : insert.include) {
    columns.push_back({extra.name,
                       {},
                       resolveType(extra.type, binder.context()),
                       rows.columns.emplace_back(binder.newSlot())});
  }
  source.names.columns = columns;
  source.relation = Relation(std::move(rows));
  return source;
}

}  // namespace

Source bindTable(Binder& binder, Scope* outer, const Names& left, const ast::TableRef& table,
                 const QueryUse& use) {
  return blaming(table.offset, [&] {
    if (!std::holds_alternative<ast::Join>(table.node)) binder.countSource();
    Source source =
        std::visit(Overloaded{
                       [&](const ast::NamedTable& node) {
                         return node.period ? bindTableInPeriod(binder, node.name, *node.period)
                                            : bindNamedTable(binder, node.name, use);
                       },
                       [&](const ast::DerivedTable& node) {
                         // Without LATERAL it sees neither the tables to its left nor the queries around it.
                         Scope lateral = node.lateral ? Scope{outer, left} : Scope{};
                         return querySource(binder, {},
                                            bindQuery(binder, &lateral, *node.query,
                                                      {false, use.changed, use.checked, use.checkCascades}));
                       },
                       [&](const ast::TableFunction& node) {
                         Scope lateral{outer, left};
                         return bindTableFunction(binder, lateral, node.call);
                       },
                       [&](const ast::DocumentTable& node) {
                         Scope lateral{outer, left};
                         return bindDocumentTable(binder, lateral, node);
                       },
                       [&](const ast::Unnest& node) {
                         Scope lateral{outer, left};
                         return bindUnnest(binder, lateral, node);
                       },
                       [&](const ast::ChangeTable& node) { return bindInsertedRows(binder, node, use); },
                       [&](const ast::Join& node) { return bindJoin(binder, outer, left, node); },
                       [&](const ast::Unsupported& node) -> Source { failUnsupported(node); },
                   },
                   table.node);
    applyCorrelation(source, table.correlation);
    return source;
  });
}

TableOrView findTableOrFail(const Binder& binder, const ast::Name& name) {
  TableOrView found = binder.catalog().findTableOrView(qualified(name), binder.names());
  if (!std::holds_alternative<std::monostate>(found)) return found;
  const bool inCurrentSchema = name.schema.empty() && binder.names().searchSchemas.size() == 1;
  failNotFound("table " + (inCurrentSchema ? binder.names().searchSchemas[0] + "." + name.name : name.text()),
               name.schema, binder.names().searchSchemas);
}

Source bindStoredTable(Binder& binder, const Definition<Table>& table) {
  binder.countTable();
  binder.noteUse(ObjectKind::Table, table->name);
  binder.storedTables.push_back(table);
  Scan scan{table, {}, binder.newSlot(false)};
  Source source = newTableSource(binder, table->name, table->columns, scan.columns);
  for (const UniqueKey& key : table->keys) scan.declaredIndexes.push_back(key.columns);
  for (const auto& index : binder.catalog().findAll<IndexDefinition>(Handle::Target, table->name)) {
    if (!index->columns.empty()) scan.declaredIndexes.push_back(index->columns);
  }
  source.names.tables.front().stored = table;
  source.names.tables.front().rowId = scan.rowId;
  source.relation = isCatalogView(*table) ? Relation(CatalogScan{table, scan.columns, scan.rowId})
                                          : Relation(std::move(scan));
  return source;
}

Source bindView(Binder& binder, const View& view, QueryUse use) {
  if (view.ddsFile && view.ddsFile->formats.size() > 1)
    fail(conditions::severalFormats, "{}", view.name.text());
  binder.countTable();
  binder.noteUse(ObjectKind::View, view.name);
  use.outermost = false;
  use.checked = use.changed && (use.checkCascades || view.checkOption != CheckOption::None);
  use.checkCascades = use.checkCascades || view.checkOption == CheckOption::Cascaded;
  Binder::Environment environment = binder.environmentOf(view);
  environment.period = binder.environment.period;
  environment.periodWrittenIn = binder.environment.periodWrittenIn;
  const ScopedChange inside(binder.environment, std::move(environment));
  binder.environment.viewCreatedAt = view.createdAt;
  Query query;
  try {
    query = bindQuery(binder, nullptr, *view.query, use);
  } catch (SqlError& error) {
    error.condition.offset.reset();  // It points into the view's text.
    throw;
  }
  if (query.columns.size() != view.columns.size())
    fail(conditions::columnListLength, "view {}", view.name.text());
  Source source = querySource(binder, view.name, std::move(query));
  std::vector<ScopeColumn>& columns = source.names.tables.front().columns;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    // The view of a service lasts no longer than this call.
    columns[i].name = binder.keep(view.columns[i].name);
    columns[i].systemName = binder.keep(view.columns[i].systemName);
  }
  source.names.columns = columns;
  return source;
}

void applyCorrelation(Source& source, const ast::Correlation& correlation) {
  if (correlation.name.empty()) return;
  if (source.names.tables.size() > 1) source.names.tables = {ScopeTable{{}, source.names.columns}};
  ScopeTable& table = source.names.tables.front();
  table.name = {{}, correlation.name};
  if (correlation.columns.empty()) return;
  if (correlation.columns.size() != table.columns.size())
    fail(conditions::columnListLength, "{}", correlation.name);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (std::ranges::count(correlation.columns, correlation.columns[i]) > 1)
      fail(conditions::duplicateColumn, "{}", correlation.columns[i]);
    table.columns[i].name = correlation.columns[i];
    table.columns[i].systemName = {};
  }
  source.names.columns = table.columns;
}

Source newTableSource(Binder& binder, QualifiedName name, std::span<const TableColumn> columns,
                      Slots& slots) {
  ScopeTable table{std::move(name)};
  table.columns.reserve(columns.size());
  slots.reserve(columns.size());
  for (const TableColumn& stored : columns) {
    slots.push_back(binder.newSlot(stored.nullable));
    table.columns.push_back(
        {stored.name, stored.systemName, stored.type, slots.back(), &stored, stored.hidden});
  }
  return sourceOf({}, std::move(table));
}

Source querySource(Binder& binder, QualifiedName name, Query query) {
  requireTypes(query);
  ScopeTable table{std::move(name), {}, query.baseTable, query.baseRowId, std::move(query.order)};
  for (OutputColumn& output : query.columns)
    table.columns.push_back(
        {binder.keep(std::move(output.name)), {}, output.type, output.slot, output.origin});
  return sourceOf(std::move(query.relation), std::move(table));
}

}  // namespace plumbline::engine
