// Makes an outer join an inner one where the conditions above it would drop its unmatched rows anyway.
#pragma once

#include "plan/conjuncts.hpp"

namespace plumbline::engine::plan {

/// Either side may then be searched by those conditions, and go first. Leaves any other relation alone.
void dropUnmatchedRows(bound::Relation& relation, const Conjuncts& conjuncts);

}  // namespace plumbline::engine::plan
