#include "plan/planner.hpp"

#include <algorithm>
#include <map>

#include "bind/walk.hpp"
#include "plan/join_order.hpp"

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
};

Relation planRelation(Relation relation, Conjuncts conjuncts, Runs runs);

bool isInnerJoin(const Relation& relation) {
  return relation.as<Join>() != nullptr && relation.as<Join>()->kind == Join::Kind::Inner;
}

void flatten(Relation relation, std::vector<Relation>& inputs, Conjuncts& conjuncts) {
  if (!isInnerJoin(relation) && !relation.as<Filter>()) {
    inputs.push_back(std::move(relation));
    return;
  }
  for (Relation& input : relation.inputs) flatten(std::move(input), inputs, conjuncts);
  if (auto* filter = relation.as<Filter>()) {
    for (Expr& condition : filter->conditions) addConjuncts(std::move(condition), conjuncts);
  }
}

Runs innerSide(Runs runs) { return runs == Runs::Once ? Runs::Repeatedly : runs; }

Relation planInnerJoins(Relation relation, Conjuncts outer, Runs runs) {
  std::vector<Relation> inputs;
  Conjuncts conjuncts;
  flatten(std::move(relation), inputs, conjuncts);
  std::ranges::move(outer, std::back_inserter(conjuncts));
  if (inputs.size() == 1) return planRelation(std::move(inputs.front()), std::move(conjuncts), runs);

  std::optional<Relation> joined;
  for (JoinStep& step : orderJoins(std::move(inputs), std::move(conjuncts))) {
    Relation next =
        planRelation(std::move(step.relation), std::move(step.conjuncts), joined ? innerSide(runs) : runs);
    joined = joined ? Relation(Join{}, listOf(std::move(*joined), std::move(next))) : std::move(next);
  }
  return std::move(*joined);
}

/// Prefers a declared key, then the join columns, then columns compared with variables. A constant
/// alone is no reason for an index: it is as likely to match half the table.
void chooseIndex(Scan& scan, const Slots& slots, Conjuncts& conjuncts) {
  std::map<std::size_t, std::pair<const Conjunct*, KeyEquality>> equalities;
  for (const Conjunct& conjunct : conjuncts) {
    const auto equality = asKeyEquality(conjunct, slots);
    const auto position = equality ? scannedColumn(scan, *equality->stored) : std::nullopt;
    if (position) equalities.try_emplace(*position, &conjunct, *equality);
  }
  const auto covered = std::ranges::find_if(scan.declaredIndexes, [&](const ColumnList& columns) {
    return std::ranges::all_of(columns, [&](std::size_t column) { return equalities.contains(column); });
  });
  const bool joined = std::ranges::any_of(conjuncts, [&](const Conjunct& c) { return isJoinKey(c, slots); });
  for (const auto& [position, found] : equalities) {
    if (joined ? found.second.correlated : !found.second.probe->as<Constant>())
      scan.keyColumns.push_back(position);
  }
  if (covered != scan.declaredIndexes.end()) {
    const bool unique = std::ranges::count(scan.table->keys, *covered, &UniqueKey::columns) > 0;
    if (unique || (!joined && scan.keyColumns.empty())) scan.keyColumns = *covered;
  }
  std::vector<const Conjunct*> used;
  for (const std::size_t position : scan.keyColumns) {
    used.push_back(equalities.at(position).first);
    scan.key.push_back(*equalities.at(position).second.probe);
  }
  extract(conjuncts, [&](const Conjunct& conjunct) { return std::ranges::count(used, &conjunct) > 0; });
}

/// Whether a node passes each row of its first input along, so that a condition on that input alone
/// may as well be tested below it.
bool passesRowsAlong(const Relation& relation) {
  if (const auto* compute = relation.as<Compute>()) {
    return std::ranges::none_of(compute->assignments,
                                [](const Assignment& a) { return isVolatile(a.value); });
  }
  return relation.as<Join>() != nullptr || relation.as<Sort>() != nullptr;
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

/// Plans a node's inputs, and tests each conjunct as low as it can go.
Relation planNode(Relation relation, Conjuncts conjuncts, Runs runs) {
  const bool passesAlong = passesRowsAlong(relation);
  Conjuncts below;
  if (passesAlong) {
    Slots added = rowSlots(relation);
    const Slots input = rowSlots(relation.inputs.front());
    std::erase_if(added, [&](Slot slot) { return std::ranges::binary_search(input, slot); });
    below = extract(conjuncts, [&](const Conjunct& c) { return !c.isVolatile && !overlap(c.reads, added); });
  }
  for (std::size_t i = 0; i < relation.inputs.size(); ++i) {
    const bool inner =
        i == 1 && (relation.as<Join>() || relation.as<Recursion>() || relation.as<Hierarchy>());
    const Runs inputRuns = inner ? innerSide(runs) : passesAlong ? runs : Runs::Once;
    relation.inputs[i] = planRelation(std::move(relation.inputs[i]), std::exchange(below, {}), inputRuns);
  }
  if (auto* join = relation.as<FullJoin>()) planFullJoinKeys(relation, *join);
  if (auto* inserted = relation.as<InsertedRows>()) optimise(*inserted->insert);
  relation.filter(toConditions(std::move(conjuncts)));
  return relation;
}

/// Computes the rows once, and keeps them by the key that the conjuncts join on, if any.
Relation planLookup(Relation relation, Conjuncts conjuncts, const Slots& slots) {
  Conjuncts own =
      extract(conjuncts, [&](const Conjunct& c) { return !c.isVolatile && within(c.reads, slots); });
  Lookup lookup;
  takeJoinKeys(conjuncts, slots, lookup.storedKey, lookup.probeKey);
  relation = planRelation(std::move(relation), std::move(own), Runs::Once);
  relation.wrap(std::move(lookup));
  relation.filter(toConditions(std::move(conjuncts)));
  return relation;
}

Relation inlineCommonTable(const CommonScan& scan) {
  Relation relation = scan.table->relation;
  std::vector<Assignment> renamed;
  renamed.reserve(scan.columns.size());
  for (std::size_t i = 0; i < scan.columns.size(); ++i) {
    renamed.push_back({scan.columns[i], column(scan.table->columns[i].slot, scan.table->columns[i].type)});
  }
  relation.compute(std::move(renamed));
  return relation;
}

bool wantsLookup(const Relation& relation, const Conjuncts& conjuncts, const Slots& slots, Runs runs) {
  if (runs == Runs::OverChangingRows || relation.as<OneRow>()) return false;
  const auto* scan = relation.as<Scan>();
  if (scan != nullptr && (!scan->key.empty() || scan->onlyRow)) return false;
  const auto joinsOn = [&](const Slots& rowSlots) {
    return std::ranges::any_of(conjuncts, [&](const Conjunct& c) { return isJoinKey(c, rowSlots); });
  };
  if (joinsOn(slots)) return !passesRowsAlong(relation) || !joinsOn(rowSlots(relation.inputs.front()));
  if (runs == Runs::Once || !freeSlots(relation).empty()) return false;
  return scan == nullptr ||
         std::ranges::any_of(conjuncts, [&](const Conjunct& c) { return within(c.reads, slots); });
}

Relation planRelation(Relation relation, Conjuncts conjuncts, Runs runs) {
  if (relation.as<Filter>() || isInnerJoin(relation)) {
    return planInnerJoins(std::move(relation), std::move(conjuncts), runs);
  }
  const auto* common = relation.as<CommonScan>();
  if (common != nullptr && common->table->readers == 1) relation = inlineCommonTable(*common);
  const Slots slots = rowSlots(relation);
  auto* scan = relation.as<Scan>();
  if (scan != nullptr && !scan->onlyRow) chooseIndex(*scan, slots, conjuncts);
  if (wantsLookup(relation, conjuncts, slots, runs))
    return planLookup(std::move(relation), std::move(conjuncts), slots);
  return planNode(std::move(relation), std::move(conjuncts), runs);
}

void optimiseSubqueries(Relation& relation) {
  forEachExpr(relation, [](Expr& expr) { optimise(expr); });
  for (Relation& input : relation.inputs) optimiseSubqueries(input);
  const auto* common = relation.as<CommonScan>();
  if (common != nullptr && !std::exchange(common->table->optimised, true)) optimise(common->table->relation);
}

}  // namespace

void optimise(Relation& relation) {
  relation = planRelation(std::move(relation), {}, Runs::Once);
  optimiseSubqueries(relation);
}

void optimise(Expr& expr) {
  if (auto* subquery = expr.as<Subquery>()) optimise(*subquery->relation);
  for (Expr& operand : expr.operands) optimise(operand);
}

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
