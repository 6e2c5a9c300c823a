// Chooses the order in which inner joins run.
#pragma once

#include <vector>

#include "plan/conjuncts.hpp"

namespace plumbline::engine::plan {

/// One input of a run of inner joins, with the conjuncts that can first be tested on its rows.
struct JoinStep {
  bound::Relation relation;
  Conjuncts conjuncts;
};

/// Greedy: after the first input, always the one expected to multiply the rows least. Every join is
/// a keyed look-up where it can be, so the order mostly has to avoid cross products.
std::vector<JoinStep> orderJoins(std::vector<bound::Relation> inputs, Conjuncts conjuncts);

}  // namespace plumbline::engine::plan
