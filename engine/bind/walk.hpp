// Ways to look through a typed tree. What each node reads and writes is stated here, once.
#pragma once

#include "base/function_ref.hpp"
#include "bind/change.hpp"

namespace plumbline::engine::bound {

/// The expressions that a node holds itself, and not those of its inputs.
void forEachExpr(Relation& relation, FunctionRef<void(Expr&)> visit);
void forEachExpr(const Relation& relation, FunctionRef<void(const Expr&)> visit);
/// The conditions and values of a change's actions.
void forEachExpr(Change& change, FunctionRef<void(Expr&)> visit);

/// The slots that a node writes itself.
void forEachSlotWritten(const Relation& relation, FunctionRef<void(Slot)> visit);

/// Every read of a slot in a whole tree, subqueries included.
void forEachSlotRead(const Expr& expr, FunctionRef<void(Slot)> visit);
void forEachSlotRead(const Relation& relation, FunctionRef<void(Slot)> visit);
void forEachSlotRead(const Change& change, FunctionRef<void(Slot)> visit);

/// Whether any node of an expression, subqueries included, passes `test`.
bool anyNode(const Expr& expr, FunctionRef<bool(const Expr&)> test);
bool anyNode(const Relation& relation, FunctionRef<bool(const Expr&)> test);

/// Visits nodes top down, subqueries included, going below a node only if `visit` returns true.
void rewrite(Expr& expr, FunctionRef<bool(Expr&)> visit);

/// The slots that a tree reads and does not write: its correlation. Sorted.
Slots freeSlots(const Expr& expr);
Slots freeSlots(const Relation& relation);

/// The slots that hold a relation's current row. Sorted.
Slots rowSlots(const Relation& relation);

/// Whether evaluating twice could give two answers, or has an effect.
bool isVolatile(const Expr& expr);
bool isVolatile(const Relation& relation);

}  // namespace plumbline::engine::bound
