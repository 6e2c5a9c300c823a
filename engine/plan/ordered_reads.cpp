#include "plan/ordered_reads.hpp"

#include <algorithm>
#include <iterator>

#include "bind/walk.hpp"
#include "plan/access_paths.hpp"
#include "plan/hazards.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

bool keepsOrder(const Relation& relation) {
  return relation.as<Filter>() || relation.as<Compute>() || relation.as<Join>() || relation.as<Distinct>();
}

/// The nodes that lead from a relation down to the scan that drives it, each passing rows along in order.
class Pipeline {
 public:
  /// None if there is no such scan, or if a hazard depends on which of its rows are read.
  static std::optional<Pipeline> from(Relation& top) {
    Pipeline pipeline;
    Relation* at = &top;
    for (; keepsOrder(*at); at = &at->inputs.front()) pipeline.nodes_.push_back(at);
    pipeline.scan_ = at->as<Scan>();
    if (pipeline.scan_ == nullptr || pipeline.scan_->onlyRow || isSingleRow(*at)) return std::nullopt;
    pipeline.row_ = rowSlots(*at);
    if (!pipeline.findGuards(top, rowSlots(top))) return std::nullopt;
    return pipeline;
  }

  Scan& scan() const { return *scan_; }

  template <class Node>
  bool has() const {
    return std::ranges::any_of(nodes_, [](const Relation* node) { return node->as<Node>() != nullptr; });
  }

  /// The scanned column that a value at the top always equals.
  std::optional<std::size_t> columnOf(const Expr& value) const {
    const Expr* source = &value;
    for (const Relation* node : nodes_) {
      const auto* compute = node->as<Compute>();
      const auto* reference = unconverted(*source).as<ColumnRef>();
      if (compute == nullptr || reference == nullptr) continue;
      const auto found = std::ranges::find(compute->assignments, reference->slot, &Assignment::slot);
      if (found != compute->assignments.end()) source = &found->value;
    }
    return searchedColumn(*scan_, *source);
  }

  /// What the Filter right above the scan requires: first of every row, and then in full.
  std::pair<KeyTests, Alternatives> tests() const {
    Alternatives plain(1);
    Alternatives rest(1);
    if (const auto* filter = nodes_.empty() ? nullptr : nodes_.back()->as<Filter>()) {
      for (const Expr& condition : filter->conditions) {
        Alternatives found = keyTestsOf(condition, *scan_, row_);
        Alternatives& kept = found.size() == 1 ? plain : rest;
        kept = both(std::move(kept), std::move(found));
      }
    }
    return {plain.front(), both(plain, std::move(rest))};
  }

  std::vector<Expr> takeGuards() { return std::move(guards_); }

 private:
  bool findGuards(const Relation& relation, const Slots& slots) {
    if (relation.as<Scan>() == scan_) return true;
    if (!keepsOrder(relation) && !relation.as<Scan>()) return !hasHazard(relation);
    bool safe = true;
    forEachExpr(relation, [&](const Expr& expr) { safe = safe && !hasRowHazard(expr, slots, &guards_); });
    return safe && std::ranges::all_of(relation.inputs,
                                       [&](const Relation& input) { return findGuards(input, slots); });
  }

  std::vector<const Relation*> nodes_;
  Scan* scan_ = nullptr;
  Slots row_;
  std::vector<Expr> guards_;
};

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
    if ((call.name != "MIN" && call.name != "MAX") || call.binding->weights != nullptr) return false;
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

void noteWantedOrder(Relation& limited) {
  const Slots& order = limited.as<Limit>()->order;
  if (order.empty()) return;
  Slot slot = order.front();
  Relation* at = &limited.inputs.front();
  for (; at->as<Sort>() || at->as<Compute>() || at->as<Filter>() || at->as<Join>();
       at = &at->inputs.front()) {
    if (auto* join = at->as<Join>()) join->sortedBy = slot;
    const auto* compute = at->as<Compute>();
    if (compute == nullptr) continue;
    const auto found = std::ranges::find(compute->assignments, slot, &Assignment::slot);
    if (found != compute->assignments.end() && found->value.as<ColumnRef>())
      slot = found->value.as<ColumnRef>()->slot;
  }
}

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
  if (readBy(*pipeline, columns, alternatives, std::move(search), limited)) sort.presorted = presorted;
}

bool hasUniqueKeys(Relation& sorted) {
  const auto pipeline = Pipeline::from(sorted.inputs.front());
  if (!pipeline || pipeline->has<Join>()) return false;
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

void chooseShortcut(Relation& aggregated) {
  Aggregate& node = *aggregated.as<Aggregate>();
  auto pipeline = isSingleRow(aggregated) ? Pipeline::from(aggregated.inputs.front()) : std::nullopt;
  if (!pipeline || pipeline->has<Join>() || pipeline->has<Distinct>()) return;
  const auto counts = [&](const AggregateCall& call) { return countsEveryRow(call, *pipeline); };
  if (readExtremes(*pipeline, node.calls)) {
    node.shortcut = Aggregate::Shortcut::Extremes;
  } else if (!pipeline->has<Filter>() && pipeline->scan().key.empty() &&
             !hasHazard(aggregated.inputs.front()) && std::ranges::all_of(node.calls, counts)) {
    node.shortcut = Aggregate::Shortcut::RowCount;
  }
}

void readInAnyOrder(Relation& relation) {
  auto pipeline = Pipeline::from(relation);
  if (!pipeline || !pipeline->scan().search || pipeline->has<Distinct>()) return;
  Search search = std::move(*pipeline->scan().search);
  search.order = Search::Order::Any;
  search.guards = pipeline->takeGuards();
  setSearch(pipeline->scan(), std::move(search));
}

}  // namespace plumbline::engine::plan
