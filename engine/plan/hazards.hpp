// What could fail, warn or have an effect when it is evaluated. A plan may skip only what cannot.
#pragma once

#include <vector>

#include "bind/relation.hpp"

namespace plumbline::engine::plan {

/// These err toward true.
bool hasHazard(const bound::Expr& expr);
bool hasHazard(const bound::Relation& relation);
bool hasHazardOutsideSubqueries(const bound::Expr& expr);
/// In the expressions that a node holds itself, and not those of its inputs.
bool holdsHazard(const bound::Relation& node);

/// Whether an expression has a hazard that depends on the row in these sorted slots. Its others are the same
/// for every row, so trying them once is enough: they are added to `guards`.
bool hasRowHazard(const bound::Expr& expr, const bound::Slots& row,
                  std::vector<bound::Expr>* guards = nullptr);

/// Whether this node reads anything but its operands, the row and the variables. A TIME takes the clock's
/// date, and a DECFLOAT the rounding mode.
bool readsTheSession(const bound::Expr& expr);

/// Whether a conversion's result always compares equal to its operand.
bool keepsValue(const Converter& converter);
/// What is left of an expression without the conversions that keep its value.
const bound::Expr& unconverted(const bound::Expr& expr);

/// The value of a small exact constant without its point, or 0.
std::int64_t coefficientOf(const bound::Expr& expr);

/// Whether a second copy is affordable. Copying nested subqueries would double a tree at every level.
bool isCopyable(const bound::Expr& expr);
bool hasSubquery(const bound::Expr& expr);

/// Whether a relation yields one row at most.
bool isSingleRow(const bound::Relation& relation);

}  // namespace plumbline::engine::plan
