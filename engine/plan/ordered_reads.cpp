#include "plan/ordered_reads.hpp"

#include <algorithm>
#include <iterator>

#include "bind/walk.hpp"
#include "plan/access_paths.hpp"
#include "plan/hazards.hpp"
#include "plan/pipeline.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

bool startsWithSearch(const Relation& relation) {
  if (!relation.inputs.empty()) return startsWithSearch(relation.inputs.front());
  return relation.as<Scan>() != nullptr && relation.as<Scan>()->search;
}

bool isAmong(const ColumnList& columns, std::size_t column) {
  return std::ranges::count(columns, column) > 0;
}

/// The columns that have one value in all the rows that pass, which can lead the index.
ColumnList fixedColumns(const KeyTests& tests) {
  ColumnList columns;
  for (const KeyTest& test : tests) {
    if (isSingleValue(test) && !isAmong(columns, test.column)) columns.push_back(test.column);
  }
  return columns;
}

/// Reads by the index over `columns`, unless the search that the scan has already is clearly narrower.
bool readBy(Pipeline& pipeline, const ColumnList& columns, const Alternatives& alternatives, Search search,
            bool stopsEarly) {
  Scan& scan = pipeline.scan();
  if (scan.computedKey || columns.empty() || (columns.size() > 1 && isAmong(columns, rowNumberColumn)))
    return false;
  Alternatives applied;
  for (const KeyTests& tests : alternatives)
    applied.push_back(testsIn(search.ranges.emplace_back(rangeOver(columns, tests))));
  const double share = shareOf(scan, applied);
  const double bestShare = shareOf(scan, alternatives);
  const bool narrowerElsewhere = scan.search && bestShare < share * (stopsEarly ? narrowShare : 1);
  if (narrowerElsewhere || (!stopsEarly && !scan.search)) return false;
  search.guards = pipeline.takeGuards();
  setSearch(scan, std::move(search));
  return true;
}

bool countsEveryRow(const AggregateCall& call, const Pipeline& pipeline) {
  if ((call.name != "COUNT" && call.name != "COUNT_BIG") || call.distinct) return false;
  if (call.arguments.empty()) return true;
  if (const auto* fixed = call.arguments[0].as<Constant>()) return !fixed->value.isNull();
  const auto column = pipeline.columnOf(call.arguments[0]);
  return column && (*column == rowNumberColumn || !pipeline.scan().table->columns[*column].nullable);
}

bool readExtremes(Pipeline& pipeline, const std::vector<AggregateCall>& calls) {
  Search search{.order = Search::Order::Extremes};
  std::optional<std::size_t> column;
  for (const AggregateCall& call : calls) {
    const auto own = pipeline.columnOf(call.arguments[0]);
    if (!own || std::exchange(column, own).value_or(*own) != *own) return false;
    (call.name == "MIN" ? search.wantsLeast : search.wantsGreatest) = true;
  }
  if (!column || isAmong(pipeline.scan().keyColumns, *column)) return false;
  auto [common, alternatives] = pipeline.tests();
  ColumnList columns = fixedColumns(common);
  std::erase(columns, *column);
  columns.push_back(*column);
  return readBy(pipeline, columns, alternatives, std::move(search), true);
}

}  // namespace

void readInSortOrder(Relation& sorted, bool limited) {
  Sort& sort = *sorted.as<Sort>();
  if (sort.presorted > 0 || (!limited && !startsWithSearch(sorted))) return;
  auto pipeline = Pipeline::from(sorted.inputs.front());
  if (!pipeline) return;
  auto [common, alternatives] = pipeline->tests();
  ColumnList columns = fixedColumns(common);
  std::optional<bool> descending;
  std::size_t presorted = 0;
  for (const SortKey& key : sort.keys) {
    const auto column = pipeline->columnOf(key.value);
    if (!column) break;
    if (!isAmong(columns, *column) && !isAmong(pipeline->scan().keyColumns, *column)) {
      if (key.nullsFirst != key.descending || descending.value_or(key.descending) != key.descending) break;
      if (*column == rowNumberColumn && !columns.empty()) break;
      descending = key.descending;
      columns.push_back(*column);
    }
    ++presorted;
  }
  if (!descending) return;
  Search search{.order = *descending ? Search::Order::Descending : Search::Order::Ascending};
  if (!readBy(*pipeline, columns, alternatives, std::move(search), limited)) return;
  sort.presorted = presorted;
  Aggregate* groups = pipeline->find<Aggregate>();
  for (std::size_t i = 0; groups != nullptr && i < groups->keys.size(); ++i) {
    const auto column = pipeline->columnOf(groups->keys[i].value);
    if (column && isAmong(columns, *column)) groups->presortedKeys.push_back(i);
  }
}

bool hasUniqueKeys(Relation& sorted) {
  const auto isKey = [&](Slot slot) {
    return std::ranges::any_of(sorted.as<Sort>()->keys, [&](const SortKey& key) {
      return key.value.as<ColumnRef>() && key.value.as<ColumnRef>()->slot == slot;
    });
  };
  const auto* distinct = sorted.inputs.front().as<Distinct>();
  if (distinct != nullptr && std::ranges::all_of(distinct->columns, isKey)) return true;
  const auto pipeline = Pipeline::from(sorted.inputs.front());
  if (!pipeline || pipeline->find<Join>()) return false;
  const auto* groups = pipeline->find<Aggregate>();
  if (groups != nullptr && groups->presortedKeys.size() == groups->keys.size()) return true;
  ColumnList columns = fixedColumns(pipeline->tests().first);
  std::ranges::copy(pipeline->scan().keyColumns, std::back_inserter(columns));
  for (const SortKey& key : sorted.as<Sort>()->keys) {
    if (const auto column = pipeline->columnOf(key.value)) columns.push_back(*column);
  }
  const Table& table = *pipeline->scan().table;
  return isAmong(columns, rowNumberColumn) || std::ranges::any_of(table.keys, [&](const UniqueKey& key) {
           return std::ranges::all_of(key.columns, [&](std::size_t column) {
             return isAmong(columns, column) && (key.primary || !table.columns[column].nullable);
           });
         });
}

bool isExtreme(const AggregateCall& call) {
  return (call.name == "MIN" || call.name == "MAX") && call.binding->weights == nullptr;
}

void chooseShortcut(Relation& aggregated) {
  Aggregate& node = *aggregated.as<Aggregate>();
  Relation& input = aggregated.inputs.front();
  if (!isSingleRow(aggregated)) return;
  if (!node.calls.empty() && std::ranges::all_of(node.calls, isExtreme)) {
    for (Pipeline& pipeline : Pipeline::allFrom(input)) {
      if (readExtremes(pipeline, node.calls)) node.shortcut = Aggregate::Shortcut::Extremes;
    }
    return;
  }
  const auto pipeline = Pipeline::from(input);
  const auto counts = [&](const AggregateCall& call) { return countsEveryRow(call, *pipeline); };
  if (pipeline && !pipeline->find<Join>() && !pipeline->find<Distinct>() && !pipeline->find<Filter>() &&
      pipeline->scan().key.empty() && !hasHazard(input) && std::ranges::all_of(node.calls, counts))
    node.shortcut = Aggregate::Shortcut::RowCount;
}

void readInAnyOrder(Relation& relation) {
  auto pipeline = Pipeline::from(relation);
  if (!pipeline || !pipeline->scan().search || pipeline->find<Distinct>()) return;
  Search search = std::move(*pipeline->scan().search);
  search.order = Search::Order::Any;
  search.guards = pipeline->takeGuards();
  setSearch(pipeline->scan(), std::move(search));
}

}  // namespace plumbline::engine::plan
