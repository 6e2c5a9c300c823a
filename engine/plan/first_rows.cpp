#include "plan/first_rows.hpp"

#include <algorithm>
#include <limits>

#include "bind/typing.hpp"
#include "bind/walk.hpp"
#include "plan/hazards.hpp"
#include "plan/ordered_reads.hpp"
#include "plan/pipeline.hpp"
#include "plan/pushdown.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

/// The column by which only the first of a relation's input rows matter.
std::optional<Slot> leadingColumn(const Relation& relation) {
  if (const auto* limit = relation.as<Limit>(); limit != nullptr && limit->count && !limit->order.empty())
    return limit->order.front();
  const auto* totals = relation.as<Aggregate>();
  if (totals == nullptr || !totals->keys.empty() || totals->calls.size() != 1) return std::nullopt;
  const AggregateCall& call = totals->calls.front();
  const auto* reference = isExtreme(call) ? call.arguments.front().as<ColumnRef>() : nullptr;
  return reference != nullptr ? std::optional(reference->slot) : std::nullopt;
}

/// What a slot is a copy of below a node. None if the node computes it in another way.
std::optional<Slot> slotBelow(const Relation& node, Slot slot) {
  const Expr* source = sourceOf(node, slot);
  if (source == nullptr) return slot;
  return source->as<ColumnRef>() ? std::optional(source->as<ColumnRef>()->slot) : std::nullopt;
}

bool allowEarlyStop(Relation& grouped, Slot leading) {
  Aggregate& groups = *grouped.as<Aggregate>();
  if (groups.sets.size() != 1 || sourceOf(grouped, leading) == nullptr || !totalsHideNothing(grouped) ||
      !Pipeline::from(grouped.inputs.front()))
    return false;
  keepNullsWarning(grouped);
  groups.mayStopEarly = true;
  return true;
}

/// How many rows a Limit reads at most, with the one that shows whether its cut falls among ties.
std::optional<std::int64_t> rowsRead(const Limit& limit) {
  std::int64_t rows = 1;
  for (const std::optional<Expr>* part : {&limit.offset, &limit.count}) {
    const std::int64_t number = *part ? coefficientOf(**part) : 0;
    if (*part && (number <= 0 || number > std::numeric_limits<std::int32_t>::max())) return std::nullopt;
    rows += number;
  }
  return rows;
}

/// The first rows of a union are among the first of each branch, which an index may give.
void limitBranches(Relation& sorted, std::int64_t rows) {
  std::vector<SortKey> keys = sorted.as<Sort>()->keys;
  std::optional<Slots> distinct;
  Relation* at = &sorted.inputs.front();
  std::vector<const Relation*> computes;
  for (; at->as<Compute>() || at->as<Distinct>(); at = &at->inputs.front()) {
    if (at->as<Distinct>() && !distinct) distinct = at->as<Distinct>()->columns;
    if (at->as<Compute>()) computes.push_back(at);
  }
  if (!isUnionAll(*at)) return;
  bool safe = true;
  for (const Relation* compute : computes)
    forEachExpr(*compute, [&](const Expr& value) { safe = safe && !hasHazard(value); });
  const auto moveInto = [&](std::size_t branch, Slot& slot) {
    std::optional<Slot> below = slot;
    for (const Relation* compute : computes) below = below ? slotBelow(*compute, *below) : below;
    if (below) below = slotInBranch(*at->as<SetOperation>(), branch, *below);
    safe = safe && below;
    slot = below.value_or(slot);
  };
  for (std::size_t i = 0; i < at->inputs.size(); ++i) {
    Sort sort{keys};
    for (SortKey& key : sort.keys) {
      if (!key.value.as<ColumnRef>()) return;
      moveInto(i, key.value.as<ColumnRef>()->slot);
    }
    Distinct own{distinct.value_or(Slots())};
    for (Slot& slot : own.columns) moveInto(i, slot);
    if (!safe) return;
    Relation& branch = at->inputs[i];
    if (distinct) branch.wrap(std::move(own));
    branch.wrap(std::move(sort));
    branch.wrap(Limit{.count = integerConstant(rows, DataType::bigint()), .mayTie = false});
    readInSortOrder(branch.inputs.front(), true);
    limitBranches(branch.inputs.front(), rows);
  }
}

}  // namespace

void noteWantedOrder(Relation& relation) {
  std::optional<Slot> slot = leadingColumn(relation);
  for (Relation* at = &relation; slot && !at->inputs.empty();) {
    at = &at->inputs.front();
    if (auto* join = at->as<Join>()) {
      join->sortedBy = slot;
    } else if (at->as<Aggregate>()) {
      if (!relation.as<Limit>() || !allowEarlyStop(*at, *slot)) return;
    } else if (!at->as<Sort>() && !at->as<Compute>() && !at->as<Filter>()) {
      return;
    }
    slot = slotBelow(*at, *slot);
  }
}

void readOnlyFirstRows(Relation& limited) {
  Relation* below = &limited.inputs.front();
  while (below->as<Compute>() || below->as<Filter>()) below = &below->inputs.front();
  if (!below->as<Sort>()) return;
  readInSortOrder(*below, true);
  Limit& limit = *limited.as<Limit>();
  if (below != &limited.inputs.front()) return;
  if (!limit.order.empty()) limit.mayTie = !hasUniqueKeys(*below);
  if (const auto rows = rowsRead(limit)) limitBranches(*below, *rows);
}

}  // namespace plumbline::engine::plan
