// Whether a cursor may list its rows a few at a time, and not all at OPEN.
#pragma once

#include <optional>
#include <vector>

#include "bind/relation.hpp"

namespace plumbline::engine::plan {

/// Nothing unless the planned relation reads one table, cannot fail or warn on any row of it, and would
/// give the same rows later from the same table and variables. It is then made to give its first rows soon.
/// Returns the values that could fail or warn on behalf of every row, which must be tried first.
std::optional<std::vector<bound::Expr>> planEarlyStop(bound::Relation& relation);

}  // namespace plumbline::engine::plan
