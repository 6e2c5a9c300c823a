#include "bind/walk.hpp"

#include <algorithm>
#include <iterator>

#include "base/overloaded.hpp"

namespace plumbline::engine::bound {
namespace {

/// Visits the expressions in any of the shapes that nodes hold them in.
struct ExprVisitor {
  FunctionRef<void(Expr&)> visit;

  void one(Expr& expr) const { visit(expr); }
  void one(Assignment& assignment) const { visit(assignment.value); }
  void one(SortKey& key) const { visit(key.value); }
  void one(RowExprs& row) const { all(row.prelude, row.values); }
  void one(AggregateCall& call) const { all(call.arguments, call.order); }
  void one(WindowCall& call) const { all(call.call, call.start.offset, call.end.offset); }
  void one(Action& action) const { all(action.condition, action.row); }
  void one(KeyTest& test) const { all(test.values); }
  void one(SearchRange& range) const { all(range.points, range.bounds); }
  void one(Search& search) const { all(search.ranges, search.guards); }
  void one(Box<ComputedKey>& key) const { all(key->stored, key->probe, key->guards); }
  template <class T>
  void one(std::optional<T>& part) const {
    if (part) one(*part);
  }
  template <class T>
  void one(std::vector<T>& list) const {
    for (T& item : list) one(item);
  }
  void all(auto&... parts) const { (one(parts), ...); }
};

/// Visits the slots in any of the shapes that nodes hold them in.
struct SlotVisitor {
  FunctionRef<void(Slot)> visit;

  void one(Slot slot) const { visit(slot); }
  void one(const Assignment& assignment) const { visit(assignment.slot); }
  void one(const RowExprs& row) const { one(row.prelude); }
  void one(const AggregateCall& call) const { visit(call.result); }
  void one(const WindowCall& call) const { one(call.call); }
  template <class T>
  void one(const std::vector<T>& list) const {
    for (const T& item : list) one(item);
  }
  void all(const auto&... parts) const { (one(parts), ...); }
};

void forEachBareSlotRead(const Relation& relation, FunctionRef<void(Slot)> visit) {
  const SlotVisitor slots{visit};
  std::visit(Overloaded{
                 [&](const Limit& node) { slots.all(node.order); },
                 [&](const Distinct& node) { slots.all(node.columns); },
                 [&](const SetOperation& node) { slots.all(node.inputColumns); },
                 [&](const Recursion& node) { slots.all(node.seedColumns, node.stepColumns); },
                 [](const auto&) {},
             },
             relation.node);
}

void collectWritten(const Relation& relation, Slots& written);

void collectWritten(const Expr& expr, Slots& written) {
  if (const auto* subquery = expr.as<Subquery>()) {
    written.insert(written.end(), subquery->into.begin(), subquery->into.end());
    collectWritten(*subquery->relation, written);
  }
  for (const Expr& operand : expr.operands) collectWritten(operand, written);
}

void collectWritten(const Relation& relation, Slots& written) {
  forEachSlotWritten(relation, [&](Slot slot) { written.push_back(slot); });
  forEachExpr(relation, [&](const Expr& expr) { collectWritten(expr, written); });
  for (const Relation& input : relation.inputs) collectWritten(input, written);
}

void sortUnique(Slots& slots) {
  if (!std::ranges::is_sorted(slots)) std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
}

template <class Tree>
Slots freeSlotsOf(const Tree& tree) {
  Slots read;
  forEachSlotRead(tree, [&](Slot slot) { read.push_back(slot); });
  if (read.empty()) return read;
  Slots written;
  collectWritten(tree, written);
  sortUnique(read);
  sortUnique(written);
  std::erase_if(read, [&](Slot slot) { return std::ranges::binary_search(written, slot); });
  return read;
}

void collectRowSlots(const Relation& relation, Slots& slots) {
  if (!relation.as<Aggregate>() && !relation.as<SetOperation>() && !relation.as<Recursion>()) {
    for (const Relation& input : relation.inputs) collectRowSlots(input, slots);
  }
  forEachSlotWritten(relation, [&](Slot slot) { slots.push_back(slot); });
}

void rewrite(Relation& relation, FunctionRef<bool(Expr&)> visit) {
  forEachExpr(relation, [&](Expr& expr) { rewrite(expr, visit); });
  for (Relation& input : relation.inputs) rewrite(input, visit);
}

bool isVolatileNode(const Expr& expr) {
  if (const auto* call = expr.as<BuiltinCall>()) return call->binding->isVolatile;
  if (const auto* call = expr.as<RoutineCall>()) return !call->routine->deterministic;
  return expr.as<NextValue>() != nullptr;
}

}  // namespace

void forEachExpr(Relation& relation, FunctionRef<void(Expr&)> visit) {
  const ExprVisitor exprs{visit};
  std::visit(Overloaded{
                 [&](Scan& node) { exprs.all(node.key, node.onlyRow, node.search, node.computedKey); },
                 [&](CatalogScan& node) { exprs.all(node.names); },
                 [&](FunctionScan& node) { exprs.all(node.arguments); },
                 [&](Values& node) { exprs.all(node.rows); },
                 [&](Filter& node) { exprs.all(node.conditions); },
                 [&](Compute& node) { exprs.all(node.assignments); },
                 [&](FullJoin& node) { exprs.all(node.conditions, node.leftKey, node.rightKey); },
                 [&](Lookup& node) { exprs.all(node.storedKey, node.probeKey); },
                 [&](Aggregate& node) { exprs.all(node.keys, node.calls, node.skipsNulls); },
                 [&](Window& node) { exprs.all(node.partition, node.order, node.calls); },
                 [&](Sort& node) { exprs.all(node.keys); },
                 [&](Limit& node) { exprs.all(node.offset, node.count); },
                 [&](Hierarchy& node) { exprs.all(node.priors, node.roots, node.paths, node.siblingOrder); },
                 [](auto&) {},
             },
             relation.node);
}

void forEachExpr(const Relation& relation, FunctionRef<void(const Expr&)> visit) {
  forEachExpr(const_cast<Relation&>(relation), FunctionRef<void(Expr&)>(visit));
}

void forEachExpr(Change& change, FunctionRef<void(Expr&)> visit) { ExprVisitor{visit}.all(change.actions); }

void forEachSlotWritten(const Relation& relation, FunctionRef<void(Slot)> visit) {
  const SlotVisitor slots{visit};
  std::visit(Overloaded{
                 [&](const Scan& node) { slots.all(node.columns, node.rowId); },
                 [&](const CatalogScan& node) { slots.all(node.columns, node.rowId); },
                 [&](const TransitionScan& node) { slots.all(node.columns); },
                 [&](const CommonScan& node) { slots.all(node.columns); },
                 [&](const FunctionScan& node) { slots.all(node.columns); },
                 [&](const InsertedRows& node) { slots.all(node.columns); },
                 [&](const Values& node) { slots.all(node.rows, node.columns); },
                 [&](const Compute& node) { slots.all(node.assignments); },
                 [&](const Aggregate& node) { slots.all(node.keys, node.groupingFlags, node.calls); },
                 [&](const Window& node) { slots.all(node.calls); },
                 [&](const SetOperation& node) { slots.all(node.columns); },
                 [&](const Recursion& node) {
                   slots.all(node.working, node.columns);
                   if (node.search) visit(node.search->sequence);
                   if (node.cycle) visit(node.cycle->found);
                 },
                 [&](const Hierarchy& node) {
                   slots.all(node.priors, node.roots, node.paths, node.level, node.isLeaf, node.isCycle);
                 },
                 [](const auto&) {},
             },
             relation.node);
}

void forEachSlotRead(const Expr& expr, FunctionRef<void(Slot)> visit) {
  if (const auto* reference = expr.as<ColumnRef>()) {
    visit(reference->slot);
  } else if (const auto* subquery = expr.as<Subquery>()) {
    SlotVisitor{visit}.all(subquery->columns);
    forEachSlotRead(*subquery->relation, visit);
  }
  for (const Expr& operand : expr.operands) forEachSlotRead(operand, visit);
}

void forEachSlotRead(const Relation& relation, FunctionRef<void(Slot)> visit) {
  forEachBareSlotRead(relation, visit);
  forEachExpr(relation, [&](const Expr& expr) { forEachSlotRead(expr, visit); });
  if (const auto* inserted = relation.as<InsertedRows>()) forEachSlotRead(*inserted->insert, visit);
  for (const Relation& input : relation.inputs) forEachSlotRead(input, visit);
}

void forEachSlotRead(const Change& change, FunctionRef<void(Slot)> visit) {
  forEachSlotRead(change.source, visit);
  if (change.viewCheck) forEachSlotRead(**change.viewCheck, visit);
  forEachExpr(const_cast<Change&>(change), [&](const Expr& expr) { forEachSlotRead(expr, visit); });
  visit(change.targetRowId);
  // A stored table's old rows are read by id; a view's come from the slots.
  if (change.view) SlotVisitor{visit}.all(change.targetRow);
}

bool anyNode(const Expr& expr, FunctionRef<bool(const Expr&)> test) {
  if (test(expr)) return true;
  const auto* subquery = expr.as<Subquery>();
  if (subquery != nullptr && anyNode(*subquery->relation, test)) return true;
  return std::ranges::any_of(expr.operands, [&](const Expr& operand) { return anyNode(operand, test); });
}

bool anyNode(const Relation& relation, FunctionRef<bool(const Expr&)> test) {
  bool found = false;
  forEachExpr(relation, [&](const Expr& expr) { found = found || anyNode(expr, test); });
  return found ||
         std::ranges::any_of(relation.inputs, [&](const Relation& input) { return anyNode(input, test); });
}

void rewrite(Expr& expr, FunctionRef<bool(Expr&)> visit) {
  if (!visit(expr)) return;
  if (auto* subquery = expr.as<Subquery>()) rewrite(*subquery->relation, visit);
  for (Expr& operand : expr.operands) rewrite(operand, visit);
}

Slots freeSlots(const Expr& expr) { return freeSlotsOf(expr); }

Slots freeSlots(const Relation& relation) { return freeSlotsOf(relation); }

Slots rowSlots(const Relation& relation) {
  constexpr std::size_t usualSlots = 32;
  Slots slots;
  slots.reserve(usualSlots);
  collectRowSlots(relation, slots);
  sortUnique(slots);
  return slots;
}

bool isVolatile(const Expr& expr) { return anyNode(expr, &isVolatileNode); }

bool isVolatile(const Relation& relation) { return anyNode(relation, &isVolatileNode); }

}  // namespace plumbline::engine::bound
