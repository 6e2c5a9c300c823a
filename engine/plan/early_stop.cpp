#include "plan/early_stop.hpp"

#include "bind/walk.hpp"
#include "plan/hazards.hpp"
#include "plan/ordered_reads.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

/// Whether it reads anything but its operands, the row and the variables. A TIME takes the clock's date, and
/// a DECFLOAT the rounding mode.
bool readsTheSession(const Expr& expr) {
  if (expr.type.isDecFloat() && !expr.operands.empty()) return true;
  if (const auto* call = expr.as<BuiltinCall>())
    return call->binding->marks != 0 || call->binding->isVolatile || expr.operands.empty();
  if (const auto* conversion = expr.as<Convert>()) return conversion->converter.from().kind == TypeKind::Time;
  return expr.as<GlobalRef>() || expr.as<RegisterRef>() || expr.as<RoutineCall>() || expr.as<Subquery>() ||
         expr.as<NextValue>() || expr.as<PreviousValue>();
}

}  // namespace

std::optional<std::vector<Expr>> planEarlyStop(Relation& relation) {
  if (anyNode(relation, &readsTheSession)) return std::nullopt;
  const Slots row = rowSlots(relation);
  std::vector<Expr> guards;
  Relation* sorted = nullptr;
  Relation* at = &relation;
  for (; at->as<Filter>() || at->as<Compute>() || at->as<Sort>(); at = &at->inputs.front()) {
    bool safe = true;
    forEachExpr(*at, [&](const Expr& expr) { safe = safe && !hasRowHazard(expr, row, &guards); });
    if (!safe) return std::nullopt;
    if (at->as<Sort>() && sorted == nullptr) sorted = at;
  }
  if (!at->as<Scan>()) return std::nullopt;
  if (sorted != nullptr) readInSortOrder(*sorted, true);
  return guards;
}

}  // namespace plumbline::engine::plan
