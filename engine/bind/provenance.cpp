#include "bind/provenance.hpp"

#include <algorithm>

#include "base/overloaded.hpp"
#include "bind/walk.hpp"

namespace plumbline::engine::bound {

namespace {

bool comparesKeys(const Expr& expr) {
  const auto* compare = expr.as<Compare>();
  return compare != nullptr && (compare->op == CompareOp::Equal || compare->op == CompareOp::NotEqual) &&
         std::ranges::all_of(expr.operands, [](const Expr& side) { return side.as<ColumnRef>() != nullptr; });
}

/// Whether operands that are not null can give a null.
bool canChooseNull(const Expr& expr) {
  if (const auto* convert = expr.as<Convert>()) return convert->nullOnError;
  if (const auto* call = expr.as<BuiltinCall>())
    return call->binding->makesNulls || call->name.starts_with("REGEXP_");
  if (const auto* value = expr.as<RegisterRef>()) return canBeNull(value->id);
  return expr.as<Case>() != nullptr || expr.as<RoutineCall>() != nullptr;
}

bool keepsEveryRow(const Relation& relation) {
  return relation.as<Compute>() != nullptr || relation.as<Sort>() != nullptr ||
         relation.as<Window>() != nullptr;
}

}  // namespace

void Provenance::add(const Source& source) {
  if (std::ranges::find(sources_, source) == sources_.end()) sources_.push_back(source);
}

void Provenance::add(const Marks* cell) {
  if (cell != nullptr) add(Source{cell});
}

void Provenance::add(const Provenance& other) {
  if (&other == this) return;
  known_ |= other.known_;
  if (sources_.empty()) {
    sources_ = other.sources_;
  } else {
    for (const Source& source : other.sources_) add(source);
  }
}

Provenance Provenance::asChoice() const {
  Provenance choice = *this;
  choice.makeChoice();
  return choice;
}

void Provenance::makeChoice() {
  if (known_ != 0) known_ |= restsOnChoice;
  for (Source& source : sources_) source.isChoice = true;
}

void Provenance::makeKey() {
  for (Source& source : sources_) source.isKey = source.isKey || !source.isChoice;
}

Provenance Tracer::trace(const Expr& expr) {
  Provenance result;
  traceParts(expr, result);
  if (comparesKeys(expr)) result.makeKey();
  if (canChooseNull(expr)) result.makeChoice();
  return result;
}

void Tracer::traceInto(const Expr& expr, Provenance& result) {
  if (const auto* reference = expr.as<ColumnRef>()) return result.add(slots_[reference->slot]);
  if (expr.as<Subquery>() || comparesKeys(expr) || canChooseNull(expr)) return result.add(trace(expr));
  traceParts(expr, result);
}

void Tracer::traceParts(const Expr& expr, Provenance& result) {
  for (const Expr& operand : expr.operands) traceInto(operand, result);
  std::visit(Overloaded{
                 [&](const ColumnRef& node) { result.add(slots_[node.slot]); },
                 [&](const VariableRef& node) { result.add(node.marks); },
                 [&](const GlobalRef& node) { result.add(node.variable->marks.get()); },
                 [&](const RegisterRef& node) {
                   result.add(node.marks);
                   result.add(node.valueMarks);
                 },
                 [&](const BuiltinCall& node) { result.add(node.binding->marks); },
                 [&](const RoutineCall& node) { result.add(node.routine->resultMarks.get()); },
                 [&](const NextValue& node) { result.add(node.marks.get()); },
                 [&](const Subquery& node) {
                   result.add(trace(*node.relation).membership);
                   for (const Slot slot : node.columns) result.add(slots_[slot]);
                   addTo(node.into, result);
                 },
                 [](const auto&) {},
             },
             expr.node);
}

void Tracer::trace(const std::vector<Assignment>& assignments) {
  for (const auto& [slot, value] : assignments) traceInto(value, slots_[slot]);
}

Tracer::Rows Tracer::trace(const Relation& relation) {
  Rows rows = relation.inputs.empty() ? Rows() : trace(relation.inputs.front());
  for (std::size_t i = 1; i < relation.inputs.size(); ++i) {
    const Rows ofInput = trace(relation.inputs[i]);
    rows.membership.add(ofInput.membership);
    rows.count.add(ofInput.count);
  }
  if (const auto* limit = relation.as<Limit>()) {
    traceLimit(relation, *limit, rows);
  } else {
    traceNode(relation, rows.membership);
    if (!keepsEveryRow(relation)) rows.count = rows.membership;
  }
  rows.membership.makeChoice();
  return rows;
}

void Tracer::traceLimit(const Relation& relation, const Limit& node, Rows& rows) {
  forEachExpr(relation, [&](const Expr& bound) { traceInto(bound, rows.count); });
  rows.membership.add(rows.count);
  rows.membership.add(node.marks.get());
  for (const Slot key : node.order) rows.membership.add(slots_[key]);
}

void Tracer::traceNode(const Relation& relation, Provenance& rows) {
  const auto choosesRows = [&] { forEachExpr(relation, [&](const Expr& expr) { traceInto(expr, rows); }); };
  std::visit(Overloaded{
                 [&](const Scan& node) {
                   traceColumns(node.columns, node.table->data.get());
                   if (node.table->data) rows.add(&node.table->data->rowMarks());
                   choosesRows();
                 },
                 [&](const CatalogScan& node) { traceColumns(node.columns, node.view->data.get()); },
                 [&](const TransitionScan& node) { traceColumns(node.columns, node.origin); },
                 [&](const InsertedRows& node) {
                   traceColumns(node.columns, node.insert->table ? node.insert->table->data.get() : nullptr);
                 },
                 [&](const CommonScan& node) {
                   auto traced = std::ranges::find(commonTables_, node.table.get(),
                                                   [](const auto& entry) { return entry.first; });
                   if (traced == commonTables_.end()) {
                     Provenance own = trace(node.table->relation).membership;
                     traced = commonTables_.emplace(commonTables_.end(), node.table.get(), std::move(own));
                   }
                   rows.add(traced->second);
                   for (std::size_t i = 0; i < node.columns.size(); ++i)
                     slots_[node.columns[i]].add(slots_[node.table->columns[i].slot]);
                 },
                 [&](const FunctionScan& node) {
                   choosesRows();
                   if (node.routine) rows.add(node.routine->resultMarks.get());
                   addTo(node.columns, rows.asChoice());
                 },
                 [&](const Values& node) {
                   for (const RowExprs& row : node.rows) {
                     trace(row.prelude);
                     for (std::size_t i = 0; i < node.columns.size(); ++i)
                       traceInto(row.values[i], slots_[node.columns[i]]);
                   }
                 },
                 [&](const Compute& node) { trace(node.assignments); },
                 [&](const Aggregate& node) {
                   trace(node.keys);
                   for (const AggregateCall& call : node.calls) traceCall(call, rows);
                   if (node.keys.empty()) rows.clear();
                   for (const Assignment& key : node.keys) chooseByEquality({key.slot}, rows);
                 },
                 [&](const Window& node) {
                   Provenance frame = rows;
                   for (const Expr& key : node.partition) traceInto(key, frame);
                   for (const SortKey& key : node.order) traceInto(key.value, frame);
                   for (const WindowCall& call : node.calls) traceCall(call.call, frame);
                 },
                 [&](const Distinct& node) { chooseByEquality(node.columns, rows); },
                 [&](const SetOperation& node) {
                   for (const Slots& input : node.inputColumns) flow(input, node.columns);
                   if (node.kind != SetOperation::Kind::UnionAll) chooseByEquality(node.columns, rows);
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

void Tracer::chooseByEquality(const Slots& slots, Provenance& rows) const {
  for (const Slot slot : slots) {
    Provenance key = slots_[slot];
    key.makeKey();
    rows.add(key);
  }
}

void Tracer::traceColumns(const Slots& slots, TableData* table) {
  if (table == nullptr) return;
  for (std::size_t i = 0; i < std::min(slots.size(), table->width()); ++i)
    slots_[slots[i]].add(&table->marks(i));
}

void Tracer::traceCall(const AggregateCall& call, const Provenance& rows) {
  Provenance choice = rows;
  choice.add(call.marks.get());
  Provenance& result = slots_[call.result];
  choice.makeChoice();
  result.add(choice);
  for (const Expr& argument : call.arguments) traceInto(argument, result);
}

}  // namespace plumbline::engine::bound
