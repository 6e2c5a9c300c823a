#include "plan/first_rows.hpp"

#include <algorithm>
#include <limits>

#include "bind/typing.hpp"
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
  const Expr* key = sourceOf(grouped, leading);
  if (key == nullptr || !key->as<ColumnRef>() || groups.sets.size() != 1 || !totalsHideNothing(grouped) ||
      !Pipeline::from(grouped.inputs.front()))
    return false;
  keepNullsWarning(grouped);
  groups.mayStopEarly = true;
  return true;
}

/// How many rows a Limit reads at most, with the one that shows whether its cut falls among ties.
std::optional<std::int64_t> rowsRead(const Limit& limit) {
  std::int64_t rows = limit.mayTie ? 1 : 0;
  for (const std::optional<Expr>* part : {&limit.offset, &limit.count}) {
    const std::int64_t number = *part ? coefficientOf(**part) : 0;
    if (*part && (number <= 0 || number > std::numeric_limits<std::int32_t>::max())) return std::nullopt;
    rows += number;
  }
  return rows;
}

/// The UNION ALL that lies under nothing but DISTINCT and safe computed columns, or null.
Relation* unionBelow(Relation& top) {
  if (isUnionAll(top)) return &top;
  const bool isPassed = (top.as<Compute>() || top.as<Distinct>()) && !holdsHazard(top);
  return isPassed ? unionBelow(top.inputs.front()) : nullptr;
}

/// Renames a slot as a branch of that union has it. False if it is computed on the way.
bool moveIntoBranch(const Relation& top, std::size_t branch, Slot& slot) {
  const auto* operation = top.as<SetOperation>();
  const auto below = operation != nullptr ? slotInBranch(*operation, branch, slot) : slotBelow(top, slot);
  slot = below.value_or(slot);
  return below && (operation != nullptr || moveIntoBranch(top.inputs.front(), branch, slot));
}

/// The first rows of a union are among the first of each branch, which an index may give.
void limitBranches(Relation& sorted, std::int64_t rows) {
  Relation* top = &sorted.inputs.front();
  if (unionBelow(*top) == nullptr) return;
  // The first row is never a duplicate.
  if (rows == 1 && top->as<Distinct>()) *top = Relation(std::move(top->inputs.front()));
  Relation* united = unionBelow(*top);
  const Relation* distinct = top;
  while (distinct->as<Compute>()) distinct = &distinct->inputs.front();
  for (std::size_t i = 0; i < united->inputs.size(); ++i) {
    Sort sort{sorted.as<Sort>()->keys};
    for (SortKey& key : sort.keys) {
      auto* reference = key.value.as<ColumnRef>();
      if (reference == nullptr || !moveIntoBranch(*top, i, reference->slot)) return;
    }
    Relation& branch = united->inputs[i];
    if (distinct != united) {
      Distinct own = *distinct->as<Distinct>();
      if (!std::ranges::all_of(own.columns, [&](Slot& slot) { return moveIntoBranch(*distinct, i, slot); }))
        return;
      branch.wrap(std::move(own));
    }
    branch.wrap(std::move(sort));
    readInSortOrder(branch, true);
    limitBranches(branch, rows);
    branch.wrap(Limit{.count = integerConstant(rows, DataType::bigint()), .mayTie = false});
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
