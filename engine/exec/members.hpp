// The rows of an IN's subquery, which the predicate shares with the scan below it that searches for them.
#pragma once

#include "exec/frame.hpp"
#include "storage/keyed_rows.hpp"

namespace plumbline::engine {

class SubqueryMembers {
 public:
  virtual ~SubqueryMembers() = default;

  /// The distinct rows that have no null. None if computing them gave a warning, which is held back until
  /// the predicate is tested.
  virtual const KeyedRows* members(Frame& frame) const = 0;
};

}  // namespace plumbline::engine
