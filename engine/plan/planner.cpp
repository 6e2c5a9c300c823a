#include "plan/planner.hpp"

#include <algorithm>
#include <iterator>

#include "bind/walk.hpp"
#include "plan/access_paths.hpp"
#include "plan/catalog_scans.hpp"
#include "plan/first_rows.hpp"
#include "plan/hazards.hpp"
#include "plan/join_order.hpp"
#include "plan/ordered_reads.hpp"
#include "plan/outer_joins.hpp"
#include "plan/pushdown.hpp"
#include "plan/rewrites.hpp"

namespace plumbline::engine {

using namespace bound;
using namespace plan;

namespace {

/// How often a relation runs within one run of what contains it.
enum class Runs {
  Once,
  /// As the inner side of a join, so its rows are worth keeping.
  Repeatedly,
  /// Repeatedly, but over a table that changes between runs, so nothing may be kept.
  OverChangingRows,
  /// For one value of a join key, which is to reach an index and not a Lookup.
  ForOneKey,
};

Relation planRelation(Relation relation, Conjuncts conjuncts, Runs runs);

bool isInnerJoin(const Relation& relation) {
  return relation.as<Join>() != nullptr && relation.as<Join>()->kind == Join::Kind::Inner;
}

void flatten(Relation&& relation, std::vector<Relation>& inputs, Conjuncts& conjuncts) {
  if (!isInnerJoin(relation) && !relation.as<Filter>()) {
    inputs.push_back(std::move(relation));
    return;
  }
  for (Relation& input : relation.inputs) flatten(std::move(input), inputs, conjuncts);
  if (auto* filter = relation.as<Filter>()) {
    for (Expr& condition : filter->conditions) addConjuncts(std::move(condition), conjuncts);
  }
}

Runs innerSide(Runs runs) { return runs == Runs::OverChangingRows ? runs : Runs::Repeatedly; }

Relation planInnerJoins(Relation&& relation, Conjuncts outer, Runs runs) {
  std::vector<Relation> inputs;
  Conjuncts conjuncts;
  const Relation& top = relation.as<Filter>() ? relation.inputs.front() : relation;
  const std::optional<Slot> sortedBy = top.as<Join>() ? top.as<Join>()->sortedBy : std::nullopt;
  flatten(std::move(relation), inputs, conjuncts);
  std::ranges::move(outer, std::back_inserter(conjuncts));
  if (inputs.size() == 1) return planRelation(std::move(inputs.front()), std::move(conjuncts), runs);

  std::optional<Relation> joined;
  for (JoinStep& step : orderJoins(std::move(inputs), std::move(conjuncts), sortedBy)) {
    Relation next =
        planRelation(std::move(step.relation), std::move(step.conjuncts), joined ? innerSide(runs) : runs);
    joined = joined ? Relation(Join{}, listOf(std::move(*joined), std::move(next))) : std::move(next);
  }
  return std::move(*joined);
}

/// Moves the equalities that join to these slots out of the conjuncts, and into the two keys.
void takeJoinKeys(Conjuncts& conjuncts, const Slots& slots, std::vector<Expr>& stored,
                  std::vector<Expr>& probe) {
  for (const Conjunct& key : extract(conjuncts, [&](const Conjunct& c) { return isJoinKey(c, slots); })) {
    const KeyEquality equality = *asKeyEquality(key, slots);
    stored.push_back(*equality.stored);
    probe.push_back(*equality.probe);
  }
}

void planFullJoinKeys(Relation& relation, FullJoin& join) {
  Conjuncts conjuncts;
  for (Expr& condition : join.conditions) addConjuncts(std::move(condition), conjuncts);
  takeJoinKeys(conjuncts, rowSlots(relation.inputs[1]), join.rightKey, join.leftKey);
  join.conditions = toConditions(std::move(conjuncts));
}

Runs runsOfInput(const Relation& relation, std::size_t input, Runs runs) {
  if (input == 1 && (relation.as<Join>() || relation.as<Recursion>() || relation.as<Hierarchy>()))
    return innerSide(runs);
  return runs == Runs::ForOneKey || passesRowsAlong(relation) ? runs : Runs::Once;
}

void chooseOrderedRead(Relation& relation) {
  if (relation.as<Aggregate>()) chooseShortcut(relation);
  if (relation.as<Sort>()) readInSortOrder(relation, false);
  if (relation.as<Limit>() && relation.as<Limit>()->count) readOnlyFirstRows(relation);
}

/// Plans a node's inputs, and tests each conjunct as low as it can go.
Relation planNode(Relation&& relation, Conjuncts conjuncts, const Slots& slots, Runs runs) {
  noteWantedOrder(relation);
  std::vector<Conjuncts> below = pushBelow(relation, conjuncts);
  for (std::size_t i = 0; i < relation.inputs.size(); ++i) {
    const Runs inputRuns = runsOfInput(relation, i, runs);
    relation.inputs[i] = planRelation(std::move(relation.inputs[i]), std::move(below[i]), inputRuns);
  }
  if (auto* join = relation.as<FullJoin>()) planFullJoinKeys(relation, *join);
  if (auto* inserted = relation.as<InsertedRows>()) optimise(*inserted->insert);
  chooseOrderedRead(relation);
  std::vector<Expr> conditions = toConditions(std::move(conjuncts));
  if (auto* scan = relation.as<Scan>()) chooseSearch(*scan, slots, conditions);
  relation.filter(std::move(conditions));
  return std::move(relation);
}

std::size_t countNodes(const Relation& relation) {
  const auto* common = relation.as<CommonScan>();
  std::size_t nodes =
      common != nullptr && common->table->readers == 1 ? countNodes(common->table->relation) : 1;
  for (const Relation& input : relation.inputs) nodes += countNodes(input);
  return nodes;
}

/// Whether all of a relation's rows come from narrow searches by some other relation's row.
bool isDrivenByKey(const Relation& relation) {
  if (const auto* scan = relation.as<Scan>()) return isCorrelatedNarrowly(*scan);
  if (relation.as<SetOperation>()) return std::ranges::all_of(relation.inputs, isDrivenByKey);
  return !relation.inputs.empty() && !relation.as<Lookup>() && isDrivenByKey(relation.inputs.front());
}

/// A plan that computes only the rows for one row of a join's other side, if the conjuncts reach an index.
std::optional<Relation> planForOneKey(const Relation& relation, Conjuncts conjuncts, const Slots& slots) {
  // The copy may hold Lookups with copies of their own.
  constexpr std::size_t mostNodesCopied = 32;
  const auto isSubquery = [](const Expr& node) { return node.as<Subquery>() != nullptr; };
  const auto isOwn = [&](const Conjunct& c) { return within(c.reads, slots); };
  const auto isSafe = [&](const Conjunct& c) { return !hasSubquery(c.expr) && !hasRowHazard(c.expr, slots); };
  if (std::ranges::all_of(conjuncts, isOwn) || !std::ranges::all_of(conjuncts, isSafe) ||
      countNodes(relation) > mostNodesCopied || anyNode(relation, isSubquery) || !hidesNothing(relation))
    return std::nullopt;
  Relation planned = planRelation(relation, std::move(conjuncts), Runs::ForOneKey);
  return isDrivenByKey(planned) ? std::optional(std::move(planned)) : std::nullopt;
}

/// Computes the rows once, and keeps them by the key that the conjuncts join on, if any.
Relation planLookup(Relation relation, Conjuncts conjuncts, const Slots& slots) {
  Conjuncts own =
      extract(conjuncts, [&](const Conjunct& c) { return !c.isVolatile && within(c.reads, slots); });
  const auto isKey = [&](const Conjunct& c) { return isJoinKey(c, slots); };
  const bool hasKey = std::ranges::any_of(conjuncts, isKey);
  std::optional<Relation> forOneKey;
  if (!relation.inputs.empty()) {
    Conjuncts pushed = own;
    std::ranges::copy_if(conjuncts, std::back_inserter(pushed),
                         [&](const Conjunct& c) { return !hasKey || isKey(c); });
    forOneKey = planForOneKey(relation, std::move(pushed), slots);
  }
  // With no key, each probe would replay all the kept rows.
  if (forOneKey && !hasKey) return std::move(*forOneKey);
  Lookup lookup;
  takeJoinKeys(conjuncts, slots, lookup.storedKey, lookup.probeKey);
  relation = planRelation(std::move(relation), std::move(own), Runs::Once);
  relation.wrap(std::move(lookup));
  if (forOneKey) relation.inputs.push_back(std::move(*forOneKey));
  relation.filter(toConditions(std::move(conjuncts)));
  return relation;
}

/// Whether a search by the other relations' rows would read few of the scan's.
bool isSearchedNarrowly(const Scan& scan, const Conjuncts& conjuncts, const Slots& slots) {
  Alternatives tests(1);
  for (const Conjunct& conjunct : conjuncts) {
    if (hasRowHazard(conjunct.expr, slots)) break;
    if (!within(conjunct.reads, slots))
      tests = both(std::move(tests), keyTestsOf(conjunct.expr, scan, slots));
  }
  return shareOf(scan, tests) <= narrowShare;
}

bool wantsLookup(const Relation& relation, const Conjuncts& conjuncts, const Slots& slots, Runs runs) {
  if (runs == Runs::OverChangingRows || runs == Runs::ForOneKey || relation.as<OneRow>()) return false;
  const auto* scan = relation.as<Scan>();
  if (scan != nullptr && (!scan->key.empty() || scan->onlyRow || isSearchedNarrowly(*scan, conjuncts, slots)))
    return false;
  const auto joinsOn = [&](const Slots& rowSlots) {
    return std::ranges::any_of(conjuncts, [&](const Conjunct& c) { return isJoinKey(c, rowSlots); });
  };
  if (joinsOn(slots)) return !passesRowsAlong(relation) || !joinsOn(rowSlots(relation.inputs.front()));
  if (runs == Runs::Once || !freeSlots(relation).empty()) return false;
  return scan == nullptr ||
         std::ranges::any_of(conjuncts, [&](const Conjunct& c) { return within(c.reads, slots); });
}

Relation planRelation(Relation relation, Conjuncts conjuncts, Runs runs) {
  dropUnmatchedRows(relation, conjuncts);
  if (relation.as<Filter>() || isInnerJoin(relation)) {
    return planInnerJoins(std::move(relation), std::move(conjuncts), runs);
  }
  const auto* common = relation.as<CommonScan>();
  if (common != nullptr && common->table->readers == 1) relation = common->inlined();
  const Slots slots = conjuncts.empty() ? Slots() : rowSlots(relation);
  auto* scan = relation.as<Scan>();
  if (scan != nullptr && !scan->onlyRow) chooseKey(*scan, slots, conjuncts);
  if (wantsLookup(relation, conjuncts, slots, runs))
    return planLookup(std::move(relation), std::move(conjuncts), slots);
  if (auto* view = relation.as<CatalogScan>()) narrowCatalogScan(*view, slots, conjuncts);
  return planNode(std::move(relation), std::move(conjuncts), slots, runs);
}

void optimiseExpr(Expr& expr, bool isForOneRow) {
  seekOneMember(expr, isForOneRow);
  if (auto* subquery = expr.as<Subquery>()) {
    optimise(*subquery->relation);
    if (subquery->kind == Subquery::Kind::Exists) readInAnyOrder(*subquery->relation);
  }
  for (Expr& operand : expr.operands) optimiseExpr(operand, isForOneRow);
  convertOnlyTheTail(expr);
}

void optimiseSubqueries(Relation& relation) {
  const bool isForOneRow = relation.as<Filter>() && isSingleRow(relation);
  forEachExpr(relation, [&](Expr& expr) { optimiseExpr(expr, isForOneRow); });
  for (Relation& input : relation.inputs) optimiseSubqueries(input);
  const auto* common = relation.as<CommonScan>();
  if (common != nullptr && !std::exchange(common->table->optimised, true)) optimise(common->table->relation);
}

}  // namespace

void optimise(Relation& relation) {
  relation = planRelation(std::move(relation), {}, Runs::Once);
  optimiseSubqueries(relation);
}

void optimise(Expr& expr) { optimiseExpr(expr, false); }

void optimise(Change& change) {
  if (change.atomicity == Change::Atomicity::Atomic) {
    optimise(change.source);
  } else {
    // Each source row must meet the target as the rows before it left it.
    Relation& target = change.source.inputs[1];
    optimise(change.source.inputs[0]);
    target = planRelation(std::move(target), {}, Runs::OverChangingRows);
    optimiseSubqueries(target);
  }
  forEachExpr(change, [](Expr& expr) { optimise(expr); });
}

}  // namespace plumbline::engine
