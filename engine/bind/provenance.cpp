#include "bind/provenance.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "bind/walk.hpp"

namespace plumbline::engine::bound {

void Provenance::add(const Marks* cell) {
  if (cell != nullptr && std::ranges::find(cells_, cell) == cells_.end()) cells_.push_back(cell);
}

void Provenance::add(const Provenance& other) {
  if (&other == this) return;
  known_ |= other.known_;
  for (const Marks* cell : other.cells_) add(cell);
}

Provenance Tracer::trace(const Expr& expr) {
  Provenance result;
  for (const Expr& operand : expr.operands) result.add(trace(operand));
  std::visit(Overloaded{
                 [&](const ColumnRef& node) { result.add(slots_[node.slot]); },
                 [&](const VariableRef& node) { result.add(node.marks); },
                 [&](const GlobalRef& node) { result.add(node.variable->marks.get()); },
                 [&](const RegisterRef& node) { result.add(node.marks); },
                 [&](const BuiltinCall& node) { result.add(node.binding->marks); },
                 [&](const RoutineCall& node) { result.add(node.routine->resultMarks.get()); },
                 [&](const NextValue& node) { result.add(node.marks.get()); },
                 [&](const Subquery& node) {
                   result.add(trace(*node.relation));
                   for (const Slot slot : node.columns) result.add(slots_[slot]);
                   addTo(node.into, result);
                 },
                 [](const auto&) {},
             },
             expr.node);
  return result;
}

void Tracer::trace(const std::vector<Assignment>& assignments) {
  for (const auto& [slot, value] : assignments) slots_[slot].add(trace(value));
}

Provenance Tracer::trace(const Relation& relation) {
  Provenance rows;
  for (const Relation& input : relation.inputs) rows.add(trace(input));
  traceNode(relation, rows);
  return rows;
}

void Tracer::traceNode(const Relation& relation, Provenance& rows) {
  const auto choosesRows = [&] { forEachExpr(relation, [&](const Expr& expr) { rows.add(trace(expr)); }); };
  std::visit(Overloaded{
                 [&](const Scan& node) {
                   traceColumns(node.columns, node.table->data.get());
                   choosesRows();
                 },
                 [&](const TransitionScan& node) { traceColumns(node.columns, node.origin); },
                 [&](const InsertedRows& node) {
                   traceColumns(node.columns, node.insert->table ? node.insert->table->data.get() : nullptr);
                 },
                 [&](const CommonScan& node) {
                   auto traced = std::ranges::find(commonTables_, node.table.get(),
                                                   [](const auto& entry) { return entry.first; });
                   if (traced == commonTables_.end()) {
                     Provenance own = trace(node.table->relation);
                     traced = commonTables_.emplace(commonTables_.end(), node.table.get(), std::move(own));
                   }
                   rows.add(traced->second);
                   for (std::size_t i = 0; i < node.columns.size(); ++i)
                     slots_[node.columns[i]].add(slots_[node.table->columns[i].slot]);
                 },
                 [&](const FunctionScan& node) {
                   choosesRows();
                   rows.add(node.routine->resultMarks.get());
                   addTo(node.columns, rows);
                 },
                 [&](const Values& node) {
                   for (const RowExprs& row : node.rows) {
                     trace(row.prelude);
                     for (std::size_t i = 0; i < node.columns.size(); ++i)
                       slots_[node.columns[i]].add(trace(row.values[i]));
                   }
                 },
                 [&](const Compute& node) { trace(node.assignments); },
                 [&](const Aggregate& node) {
                   trace(node.keys);
                   for (const AggregateCall& call : node.calls) traceCall(call, rows);
                   for (const Assignment& key : node.keys) rows.add(slots_[key.slot]);
                 },
                 [&](const Window& node) {
                   Provenance frame = rows;
                   for (const Expr& key : node.partition) frame.add(trace(key));
                   for (const SortKey& key : node.order) frame.add(trace(key.value));
                   for (const WindowCall& call : node.calls) traceCall(call.call, frame);
                 },
                 [&](const Limit& node) { rows.add(node.marks.get()); },
                 [&](const SetOperation& node) {
                   for (const Slots& input : node.inputColumns) flow(input, node.columns);
                 },
                 [&](const Recursion& node) {
                   flow(node.seedColumns, node.working);
                   flow(node.stepColumns, node.working);
                   flow(node.working, node.columns);
                 },
                 [&](const Sort&) {},
                 [&](const auto&) { choosesRows(); },
             },
             relation.node);
}

void Tracer::addTo(const Slots& slots, const Provenance& provenance) {
  for (const Slot slot : slots) slots_[slot].add(provenance);
}

void Tracer::flow(const Slots& from, const Slots& to) {
  for (std::size_t i = 0; i < to.size(); ++i) slots_[to[i]].add(slots_[from[i]]);
}

void Tracer::traceColumns(const Slots& slots, TableData* table) {
  if (table == nullptr) return;
  for (std::size_t i = 0; i < std::min(slots.size(), table->width()); ++i)
    slots_[slots[i]].add(&table->marks(i));
}

void Tracer::traceCall(const AggregateCall& call, const Provenance& rows) {
  Provenance& result = slots_[call.result];
  result.add(rows);
  result.add(call.marks.get());
  for (const Expr& argument : call.arguments) result.add(trace(argument));
}

}  // namespace plumbline::engine::bound
