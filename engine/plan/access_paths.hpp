// Chooses how a table is read: by a key, or by ranges of ordered indexes.
#pragma once

#include <span>

#include "plan/conjuncts.hpp"
#include "plan/key_tests.hpp"

namespace plumbline::engine::plan {

/// Moves the equalities that a hash index should answer out of the conjuncts, and into the scan's key.
void chooseKey(bound::Scan& scan, const bound::Slots& row, Conjuncts& conjuncts);

/// Gives the scan a search or a computed key, if the conditions of the Filter above it, in their order, allow
/// one.
void chooseSearch(bound::Scan& scan, const bound::Slots& row, std::span<const bound::Expr> conditions);

/// A guess at the share of a table's rows that a search for these would read.
double shareOf(const bound::Scan& scan, const Alternatives& alternatives);
/// A share that is small enough to count as a look-up.
inline constexpr double narrowShare = 0.06;

/// Whether the scan's key, or a narrow search, picks its rows by the row of some other relation.
bool isCorrelatedNarrowly(const bound::Scan& scan);

/// The tests that apply to an index over `columns`.
bound::SearchRange rangeOver(ColumnList columns, KeyTests tests);
KeyTests testsIn(const bound::SearchRange& range);

/// Sets the scan's search, less the guards that its ranges evaluate anyway.
void setSearch(bound::Scan& scan, bound::Search search);

}  // namespace plumbline::engine::plan
