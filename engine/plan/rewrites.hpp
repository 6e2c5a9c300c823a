// Expressions that give the same answer, warnings and errors in another form, without work that grows with
// their data. Each function leaves any other expression alone.
#pragma once

#include "bind/relation.hpp"

namespace plumbline::engine::plan {

/// IN, ANY or ALL with a subquery becomes searches for one row that decides it, in place of a reading of them
/// all, if its subject reads no column or `isForOneRow`. It must not be planned yet, and no search may rest
/// on it.
void seekOneMember(bound::Expr& expr, bool isForOneRow);

/// An EBCDIC LOB, joined with Unicode text and converted back, is joined with the converted text instead.
void convertOnlyTheTail(bound::Expr& expr);

}  // namespace plumbline::engine::plan
