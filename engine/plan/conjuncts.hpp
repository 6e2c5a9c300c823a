// The conditions that the planner moves about, and the equalities among them.
#pragma once

#include <optional>
#include <vector>

#include "bind/relation.hpp"

namespace plumbline::engine::plan {

/// One of the conditions that a WHERE or ON clause joins with AND.
struct Conjunct {
  explicit Conjunct(bound::Expr&& condition);

  bound::Expr expr;
  bound::Slots reads;
  bool isVolatile;
};
using Conjuncts = std::vector<Conjunct>;

/// Splits at AND. What every branch of an OR requires also becomes a conjunct of its own, if it has no
/// hazard.
void addConjuncts(bound::Expr&& condition, Conjuncts& conjuncts);

/// Moves out the conjuncts that pass `test`.
template <class Test>
Conjuncts extract(Conjuncts& conjuncts, Test test) {
  Conjuncts taken;
  auto left = conjuncts.begin();
  for (Conjunct& conjunct : conjuncts) {
    if (test(conjunct)) {
      taken.push_back(std::move(conjunct));
    } else if (Conjunct& place = *left++; &place != &conjunct) {
      place = std::move(conjunct);
    }
  }
  conjuncts.erase(left, conjuncts.end());
  return taken;
}

/// In written order, except that those with no hazard overtake subqueries.
std::vector<bound::Expr> toConditions(Conjuncts conjuncts);

/// Both take sorted slots.
bool overlap(const bound::Slots& left, const bound::Slots& right);
bool within(const bound::Slots& part, const bound::Slots& whole);

/// An equality that could find a relation's rows: one side reads only them, the other none of them.
struct KeyEquality {
  const bound::Expr* stored;
  const bound::Expr* probe;
  /// Whether the probe reads some other relation's row.
  bool correlated;
};
std::optional<KeyEquality> asKeyEquality(const Conjunct& conjunct, const bound::Slots& rowSlots);
bool isJoinKey(const Conjunct& conjunct, const bound::Slots& rowSlots);

/// The position in its table of the column that `expr` is, if it is one of the scan's.
std::optional<std::size_t> scannedColumn(const bound::Scan& scan, const bound::Expr& expr);

}  // namespace plumbline::engine::plan
