#include "plan/conjuncts.hpp"

#include <algorithm>
#include <iterator>
#include <span>

#include "bind/walk.hpp"
#include "plan/hazards.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

std::span<const Expr> termsOf(const Expr& condition) {
  if (condition.is(Logic::And)) return condition.operands;
  return {&condition, 1};
}

/// Finds the join condition in `(A.K = B.K AND ...) OR (A.K = B.K AND ...)`.
void addCommonTerms(const Expr& disjunction, Conjuncts& conjuncts) {
  for (const Expr& term : termsOf(disjunction.operands.front())) {
    const bool common = std::ranges::all_of(disjunction.operands, [&](const Expr& branch) {
      return std::ranges::any_of(termsOf(branch), [&](const Expr& other) { return same(term, other); });
    });
    if (common && !hasHazard(term) && !isVolatile(term)) conjuncts.emplace_back(Expr(term));
  }
}

}  // namespace

Conjunct::Conjunct(Expr&& condition)
    : expr(std::move(condition)), reads(freeSlots(expr)), isVolatile(bound::isVolatile(expr)) {}

void addConjuncts(Expr&& condition, Conjuncts& conjuncts) {
  if (condition.is(Logic::And)) {
    if (conjuncts.empty()) conjuncts.reserve(condition.operands.size() + 1);
    for (Expr& term : condition.operands) addConjuncts(std::move(term), conjuncts);
    return;
  }
  if (condition.is(Logic::Or)) addCommonTerms(condition, conjuncts);
  conjuncts.emplace_back(std::move(condition));
}

std::vector<Expr> toConditions(Conjuncts conjuncts) {
  std::vector<Expr> conditions;
  std::vector<Expr> costly;
  conditions.reserve(conjuncts.size());
  bool blocked = false;
  for (Conjunct& conjunct : conjuncts) {
    const bool isCostly = hasSubquery(conjunct.expr) && !hasHazardOutsideSubqueries(conjunct.expr);
    blocked = blocked || (!isCostly && !costly.empty() && hasHazard(conjunct.expr));
    (isCostly || blocked ? costly : conditions).push_back(std::move(conjunct.expr));
  }
  std::ranges::move(costly, std::back_inserter(conditions));
  return conditions;
}

bool overlap(const Slots& left, const Slots& right) {
  return std::ranges::any_of(left, [&](Slot slot) { return std::ranges::binary_search(right, slot); });
}

bool within(const Slots& part, const Slots& whole) {
  return std::ranges::all_of(part, [&](Slot slot) { return std::ranges::binary_search(whole, slot); });
}

std::optional<KeyEquality> asKeyEquality(const Conjunct& conjunct, const Slots& rowSlots) {
  const auto* comparison = conjunct.expr.as<Compare>();
  if (comparison == nullptr || comparison->op != CompareOp::Equal || conjunct.isVolatile) return std::nullopt;
  const std::vector<Expr>& sides = conjunct.expr.operands;
  for (const std::size_t side : {0, 1}) {
    const Slots stored = freeSlots(sides[side]);
    if (stored.empty() || !within(stored, rowSlots)) continue;
    const Slots probe = freeSlots(sides[1 - side]);
    if (!overlap(probe, rowSlots)) return KeyEquality{&sides[side], &sides[1 - side], !probe.empty()};
  }
  return std::nullopt;
}

bool isJoinKey(const Conjunct& conjunct, const Slots& rowSlots) {
  const auto equality = asKeyEquality(conjunct, rowSlots);
  return equality && equality->correlated;
}

std::optional<std::size_t> scannedColumn(const Scan& scan, const Expr& expr) {
  const auto* reference = expr.as<ColumnRef>();
  if (reference == nullptr) return std::nullopt;
  const auto found = std::ranges::find(scan.columns, reference->slot);
  if (found == scan.columns.end()) return std::nullopt;
  return found - scan.columns.begin();
}

}  // namespace plumbline::engine::plan
