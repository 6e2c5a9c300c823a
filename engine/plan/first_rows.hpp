// Tells the joins, groups and unions under a FETCH FIRST, MIN or MAX that only their first rows are wanted.
#pragma once

#include "bind/relation.hpp"

namespace plumbline::engine::plan {

/// For any relation, before its input is planned: sets Join::sortedBy and Aggregate::mayStopEarly.
void noteWantedOrder(bound::Relation& relation);

/// For a Limit with a count, once its input is planned.
void readOnlyFirstRows(bound::Relation& limited);

}  // namespace plumbline::engine::plan
