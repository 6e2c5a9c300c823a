// Lets a query stop early, or skip its sort, by reading a table in the order of an index. A relation is left
// alone if skipping rows could hide an error or a warning.
#pragma once

#include "bind/relation.hpp"

namespace plumbline::engine::plan {

/// For a Sort. `limited` says that only its first rows are wanted.
void readInSortOrder(bound::Relation& sorted, bool limited);

/// For a Sort: whether no two of its rows can have the same keys.
bool hasUniqueKeys(bound::Relation& sorted);

/// MIN or MAX, in the order of an index.
bool isExtreme(const bound::AggregateCall& call);

/// For an Aggregate: COUNT of a whole table, or MIN and MAX of one column.
void chooseShortcut(bound::Relation& aggregated);

/// For the relation of an EXISTS.
void readInAnyOrder(bound::Relation& relation);

}  // namespace plumbline::engine::plan
