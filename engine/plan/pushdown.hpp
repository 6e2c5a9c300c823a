// Moves conditions from above a node to below it, where they may reach an index.
#pragma once

#include <vector>

#include "plan/conjuncts.hpp"

namespace plumbline::engine::plan {

bool isUnionAll(const bound::Relation& relation);

/// Whether a node passes each row of its first input along, so that a condition on that input alone
/// may as well be tested below it.
bool passesRowsAlong(const bound::Relation& relation);

/// Takes the conjuncts that can be tested below the node, and returns them for each input, in its terms.
std::vector<Conjuncts> pushBelow(bound::Relation& relation, Conjuncts& conjuncts);

/// For an Aggregate that is to lose groups, before its input is planned: sets `skipsNulls`, once.
void keepNullsWarning(bound::Relation& grouped);
/// Whether its own keys and calls then hide nothing, but the overflow of a total that nothing reads.
bool totalsHideNothing(const bound::Relation& grouped);

/// Whether leaving some of a relation's rows uncomputed can hide no error or warning.
bool hidesNothing(const bound::Relation& relation);

}  // namespace plumbline::engine::plan
