#include "plan/outer_joins.hpp"

#include <algorithm>
#include <utility>

#include "bind/walk.hpp"
#include "plan/estimates.hpp"
#include "plan/hazards.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

/// Whether a value is null, or a condition unknown, when all these slots are null.
bool followsNulls(const Expr& expr, const Slots& slots) {
  const auto follows = [&](const Expr& operand) { return followsNulls(operand, slots); };
  if (const auto* reference = expr.as<ColumnRef>()) return std::ranges::binary_search(slots, reference->slot);
  if (expr.is(Logic::And) || expr.is(Logic::Or)) return std::ranges::all_of(expr.operands, follows);
  const auto* call = expr.as<BuiltinCall>();
  const bool passesNulls = expr.as<Compare>() || expr.as<InSet>() || expr.as<Convert>() ||
                           expr.as<Arithmetic>() || expr.is(Logic::Not) ||
                           (call != nullptr && call->name == "LIKE");
  return passesNulls && std::ranges::any_of(expr.operands, follows);
}

/// Whether a condition cannot be true when all these slots are null.
bool rejectsNulls(const Expr& condition, const Slots& slots) {
  const std::vector<Expr>& operands = condition.operands;
  const auto rejects = [&](const Expr& operand) { return rejectsNulls(operand, slots); };
  if (condition.is(Logic::And)) return std::ranges::any_of(operands, rejects);
  if (condition.is(Logic::Or)) return std::ranges::all_of(operands, rejects);
  const auto* subquery = condition.as<Subquery>();
  if (subquery != nullptr && subquery->kind == Subquery::Kind::Any) return followsNulls(operands[0], slots);
  const bool isNotNull = condition.is(Logic::Not) && operands[0].is(Logic::IsNull);
  return followsNulls(isNotNull ? operands[0].operands[0] : condition, slots);
}

}  // namespace

void dropUnmatchedRows(Relation& relation, const Conjuncts& conjuncts) {
  const auto* join = relation.as<Join>();
  const bool isOuter = relation.as<FullJoin>() || (join != nullptr && join->kind == Join::Kind::Left);
  // Small tables keep the order that their join was written in.
  if (!isOuter || conjuncts.empty() || estimateRows(relation) <= fewRows || hasHazard(relation)) return;
  const Slots row = rowSlots(relation);
  if (std::ranges::any_of(conjuncts, [&](const Conjunct& c) { return hasRowHazard(c.expr, row); })) return;
  const auto isNeeded = [&](const Relation& side) {
    const Slots slots = rowSlots(side);
    return std::ranges::any_of(conjuncts, [&](const Conjunct& c) { return rejectsNulls(c.expr, slots); });
  };
  std::vector<Relation>& sides = relation.inputs;
  if (auto* full = relation.as<FullJoin>()) {
    if (!isNeeded(sides[0]) && !isNeeded(sides[1])) return;
    if (!isNeeded(sides[0])) std::swap(sides[0], sides[1]);
    sides[1].filter(std::move(full->conditions));
    relation.node = Join{Join::Kind::Left};
  }
  if (isNeeded(sides[1])) relation.as<Join>()->kind = Join::Kind::Inner;
}

}  // namespace plumbline::engine::plan
