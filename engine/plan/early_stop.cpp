#include "plan/early_stop.hpp"

#include "bind/walk.hpp"
#include "plan/hazards.hpp"
#include "plan/ordered_reads.hpp"

namespace plumbline::engine::plan {

using namespace bound;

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
