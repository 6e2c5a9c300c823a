#include "plan/pushdown.hpp"

#include <algorithm>
#include <map>

#include "bind/typing.hpp"
#include "bind/walk.hpp"
#include "plan/hazards.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

/// What the slots of a node's row are called below it.
using Renaming = std::map<Slot, Expr>;

Expr renamed(Expr expr, const Renaming& renaming) {
  rewrite(expr, [&](Expr& part) {
    const auto* reference = part.as<ColumnRef>();
    const auto found = reference != nullptr ? renaming.find(reference->slot) : renaming.end();
    if (found == renaming.end()) return true;
    const DataType type = part.type;
    part = found->second;
    part.type = type;
    return false;
  });
  return expr;
}

/// Whether renaming leaves a conjunct reading nothing in `hidden`. A subquery may read slots without a
/// ColumnRef, so one that is correlated with them stays.
bool canRename(const Conjunct& conjunct, const Slots& hidden, const Renaming& renaming) {
  const auto isRenamed = [&](Slot slot) {
    return renaming.contains(slot) || !std::ranges::binary_search(hidden, slot);
  };
  const auto isCorrelated = [&](const Expr& node) {
    const auto* subquery = node.as<Subquery>();
    return subquery != nullptr &&
           (overlap(freeSlots(*subquery->relation), hidden) ||
            std::ranges::any_of(subquery->columns, [&](Slot slot) { return renaming.contains(slot); }));
  };
  return !conjunct.isVolatile && std::ranges::all_of(conjunct.reads, isRenamed) &&
         (!overlap(conjunct.reads, hidden) || !anyNode(conjunct.expr, isCorrelated));
}

/// Whether the answer is the same for values that are equal and yet differ, as 'A' and 'A ' or 1.0 and 1.00
/// do.
bool treatsEqualsAlike(const Expr& expr, const Slots& row) {
  if (const auto* reference = expr.as<ColumnRef>()) {
    const bool hasVariants = expr.type.isDecFloat() || (expr.type.isString() && !expr.type.isFixedLength());
    return !hasVariants || !std::ranges::binary_search(row, reference->slot);
  }
  const bool compares = expr.as<Compare>() || expr.as<InSet>() || expr.as<Subquery>() ||
                        expr.is(Logic::IsNull) || expr.is(Logic::NotDistinct);
  return std::ranges::all_of(expr.operands, [&](const Expr& operand) {
    return (compares && unconverted(operand).as<ColumnRef>()) || treatsEqualsAlike(operand, row);
  });
}

Slots addedSlots(const Relation& relation) {
  Slots added = rowSlots(relation);
  const Slots input = rowSlots(relation.inputs.front());
  std::erase_if(added, [&](Slot slot) { return std::ranges::binary_search(input, slot); });
  return added;
}

/// The computed columns that are only another's value, or a constant.
Renaming copiesIn(const Relation& relation, const Slots& added) {
  Renaming renaming;
  const auto* compute = relation.as<Compute>();
  for (std::size_t i = 0; compute != nullptr && i < compute->assignments.size(); ++i) {
    const auto& [slot, value] = compute->assignments[i];
    const Expr& plain = unconverted(value);
    if ((plain.as<ColumnRef>() || plain.as<Constant>()) && !overlap(freeSlots(plain), added))
      renaming.emplace(slot, value);
  }
  return renaming;
}

/// For a node that combines or ranks rows: for each input, the columns that have one value in a whole group.
std::vector<Renaming> groupColumns(const Relation& relation) {
  std::vector<Renaming> renamings(relation.inputs.size());
  if (const auto* groups = relation.as<Aggregate>()) {
    for (std::size_t key = 0; key < groups->keys.size(); ++key) {
      const bool inEverySet =
          std::ranges::all_of(groups->sets, [&](const std::vector<bool>& set) { return set[key]; });
      if (inEverySet && !hasSubquery(groups->keys[key].value))
        renamings[0].emplace(groups->keys[key].slot, groups->keys[key].value);
    }
  } else if (const auto* distinct = relation.as<Distinct>()) {
    for (const Slot slot : distinct->columns) renamings[0].emplace(slot, column(slot, {}));
  } else if (const auto* window = relation.as<Window>()) {
    for (const Expr& key : window->partition) {
      if (key.as<ColumnRef>()) renamings[0].emplace(key.as<ColumnRef>()->slot, key);
    }
  } else if (const auto* operation = relation.as<SetOperation>()) {
    for (std::size_t i = 0; i < renamings.size(); ++i) {
      for (std::size_t c = 0; c < operation->columns.size(); ++c)
        renamings[i].emplace(operation->columns[c], column(operation->inputColumns[i][c], {}));
    }
  }
  return renamings;
}

/// Adds conditions of which one holds exactly when `value` is null, and which an index can answer if
/// possible.
void addNullTests(const Expr& value, const Relation& input, std::vector<Expr>& tests) {
  if (value.as<Arithmetic>() || value.as<Convert>()) {
    for (const Expr& operand : value.operands) addNullTests(operand, input, tests);
    return;
  }
  if (value.as<Constant>() && !value.as<Constant>()->value.isNull()) return;
  if (const auto* choice = value.as<Coalesce>() ? value.operands.back().as<Constant>() : nullptr;
      choice && !choice->value.isNull())
    return;
  const auto* scan = input.as<Filter>() ? input.inputs.front().as<Scan>() : input.as<Scan>();
  const auto position = scan != nullptr ? scannedColumn(*scan, value) : std::nullopt;
  if (position && !scan->table->columns[*position].nullable) return;
  Expr test = isNull(value);
  if (std::ranges::none_of(tests, [&](const Expr& other) { return same(test, other); }))
    tests.push_back(std::move(test));
}

/// One EXISTS for each test, because an OR across the tables of a join could use no index.
std::optional<Expr> anyArgumentIsNull(const Aggregate& groups, const Relation& input) {
  std::vector<Expr> tests;
  for (const AggregateCall& call : groups.calls) {
    if (!call.arguments.empty()) addNullTests(call.arguments.front(), input, tests);
  }
  if (tests.empty()) return std::nullopt;
  for (Expr& test : tests) test = anyRowOf(input, listOf(std::move(test)));
  return disjunction(std::move(tests));
}

/// A conjunct with a hazard must meet the rows that it met before, so it overtakes nothing.
Conjuncts pushAlong(const Relation& relation, Conjuncts& conjuncts) {
  const Slots added = addedSlots(relation);
  const Slots row = rowSlots(relation);
  const Renaming renaming = copiesIn(relation, added);
  bool anyStays = false;
  Conjuncts below = extract(conjuncts, [&](const Conjunct& conjunct) {
    const bool moves = canRename(conjunct, added, renaming) &&
                       !(anyStays && hasRowHazard(conjunct.expr, row)) &&
                       (!overlap(conjunct.reads, added) || hidesNothing(relation));
    anyStays |= !moves;
    return moves;
  });
  for (Conjunct& conjunct : below) {
    if (overlap(conjunct.reads, added)) conjunct = Conjunct(renamed(std::move(conjunct.expr), renaming));
  }
  return below;
}

bool keepsGroupsWhole(const Relation& relation, const Conjunct& conjunct, const Slots& row,
                      const Renaming& renaming) {
  return overlap(conjunct.reads, row) && canRename(conjunct, row, renaming) && isCopyable(conjunct.expr) &&
         !hasRowHazard(conjunct.expr, row) && (isUnionAll(relation) || treatsEqualsAlike(conjunct.expr, row));
}

}  // namespace

bool isUnionAll(const Relation& relation) {
  return relation.as<SetOperation>() && relation.as<SetOperation>()->kind == SetOperation::Kind::UnionAll;
}

bool passesRowsAlong(const Relation& relation) {
  if (const auto* compute = relation.as<Compute>())
    return std::ranges::none_of(compute->assignments,
                                [](const Assignment& a) { return isVolatile(a.value); });
  return relation.as<Join>() != nullptr || relation.as<Sort>() != nullptr;
}

std::vector<Conjuncts> pushBelow(Relation& relation, Conjuncts& conjuncts) {
  std::vector<Conjuncts> below(relation.inputs.size());
  if (conjuncts.empty() || below.empty()) return below;
  if (passesRowsAlong(relation)) {
    below.front() = pushAlong(relation, conjuncts);
    return below;
  }
  const std::vector<Renaming> renamings = groupColumns(relation);
  if (renamings.front().empty() || !hidesNothing(relation)) return below;
  const Slots row = rowSlots(relation);
  bool blocked = false;
  const Conjuncts moved = extract(conjuncts, [&](const Conjunct& conjunct) {
    if (!blocked && keepsGroupsWhole(relation, conjunct, row, renamings.front())) return true;
    blocked = blocked || hasHazard(conjunct.expr);
    return false;
  });
  for (std::size_t i = 0; i < below.size(); ++i) {
    for (const Conjunct& conjunct : moved) below[i].emplace_back(renamed(conjunct.expr, renamings[i]));
  }
  if (relation.as<Aggregate>() && !moved.empty()) keepNullsWarning(relation);
  return below;
}

void keepNullsWarning(Relation& grouped) {
  Aggregate& groups = *grouped.as<Aggregate>();
  if (!groups.skipsNulls) groups.skipsNulls = anyArgumentIsNull(groups, grouped.inputs.front());
}

bool totalsHideNothing(const Relation& grouped) {
  const auto isPlain = [](const AggregateCall& call) {
    const bool totals = (call.name == "SUM" || call.name == "AVG") && !call.binding->result.isDecFloat();
    return totals || call.name == "COUNT" || call.name == "COUNT_BIG" || call.name == "MIN" ||
           call.name == "MAX";
  };
  return std::ranges::all_of(grouped.as<Aggregate>()->calls, isPlain) && !holdsHazard(grouped);
}

bool hidesNothing(const Relation& relation) {
  if (relation.as<Aggregate>()) return totalsHideNothing(relation) && !hasHazard(relation.inputs.front());
  const auto* common = relation.as<CommonScan>();
  if (common != nullptr && common->table->readers == 1) return hidesNothing(common->table->relation);
  if (!passesRowsAlong(relation) && !relation.as<Filter>() && !relation.as<SetOperation>() &&
      !relation.as<Distinct>())
    return !hasHazard(relation);
  return !holdsHazard(relation) && std::ranges::all_of(relation.inputs, hidesNothing);
}

}  // namespace plumbline::engine::plan
