#include "exec/compiler.hpp"

#include "base/overloaded.hpp"
#include "base/scoped_change.hpp"
#include "exec/nodes.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

/// Whether the value follows from constants and variables alone. It looks no deeper than `depth`, so that
/// asking at every node of a long expression stays cheap.
bool sameForEveryRow(const Expr& expr, int depth = 8) {
  if (expr.as<Constant>() || expr.as<VariableRef>()) return true;
  const auto* call = expr.as<BuiltinCall>();
  const bool pure = expr.as<Convert>() || expr.as<Arithmetic>() ||
                    (call && !call->binding->isVolatile && !expr.operands.empty());
  return pure && depth > 0 && std::ranges::all_of(expr.operands, [&](const Expr& operand) {
           return sameForEveryRow(operand, depth - 1);
         });
}

}  // namespace

Slots Compiler::slotsReadAbove(const Relation& relation) {
  Slots slots = rowSlots(relation);
  forEachSlotRead(relation, [this](Slot slot) { --reads_[slot]; });
  std::erase_if(slots, [this](Slot slot) { return !isRead(slot); });
  countReads(relation);
  return slots;
}

EvaluatorPtr Compiler::compile(const Expr& expr) {
  if (runsForManyRows_ && !expr.operands.empty() && sameForEveryRow(expr)) {
    const ScopedChange once(runsForManyRows_, false);
    return exec::remembered(slotToRemember(expr), compile(expr));
  }
  return std::visit(Overloaded{
                        [&](const Let&) { return compileLet(expr); },
                        [&](const Subject&) { return exec::slotReader(subjects_.back()); },
                        [&](const auto& node) { return exec::compileNode(*this, expr, node); },
                    },
                    expr.node);
}

/// A search repeats the values of its filter, and the two share them. Only what cannot warn is shared, since
/// a search drops its warnings.
Slot Compiler::slotToRemember(const Expr& expr) {
  constexpr std::size_t mostShared = 16;
  for (const auto& [slot, earlier] : shared_) {
    if (same(earlier, expr)) return slot;
  }
  const auto slot = static_cast<Slot>(layout_.slots++);
  const auto mayWarn = [](const Expr& node) {
    return !node.type.isExact() || node.as<Convert>() || node.as<BuiltinCall>();
  };
  if (shared_.size() < mostShared && !anyNode(expr, mayWarn)) shared_.push_back({slot, expr});
  return slot;
}

EvaluatorPtr Compiler::compileLet(const Expr& expr) {
  EvaluatorPtr subject = compile(expr.operands[0]);
  const auto slot = static_cast<Slot>(layout_.slots++);
  subjects_.push_back(slot);
  EvaluatorPtr body = compile(expr.operands[1]);
  subjects_.pop_back();
  return exec::subjectScope(slot, std::move(subject), std::move(body));
}

Evaluators Compiler::compile(const std::vector<Expr>& exprs) {
  Evaluators evaluators;
  evaluators.reserve(exprs.size());
  for (const Expr& expr : exprs) evaluators.push_back(compile(expr));
  return evaluators;
}

EvaluatorPtr Compiler::compileFor(Slot slot, const Expr& expr) {
  if (!toleratesMappingErrors(slot) || expr.as<Constant>()) return compile(expr);
  const Expr& source = expr.as<Convert>() ? expr.operands[0] : expr;
  if (const auto* reference = source.as<ColumnRef>()) tolerateMappingErrors(reference->slot);
  return exec::nullOnMappingError(compile(expr));
}

CompiledAssignments Compiler::compile(const std::vector<Assignment>& assignments) {
  CompiledAssignments compiled;
  for (const auto& [slot, value] : assignments) {
    const bool fillsOtherSlots = value.as<Subquery>() != nullptr && value.as<Subquery>()->into.size() > 1;
    if (!isRead(slot) && !fillsOtherSlots && !isVolatile(value)) continue;
    compiled.slots.push_back(slot);
    compiled.values.push_back(compileFor(slot, value));
  }
  return compiled;
}

CompiledRow Compiler::compile(const RowExprs& row) { return {compile(row.prelude), compile(row.values)}; }

OperatorPtr Compiler::compile(const Relation& relation) {
  const ScopedChange many(runsForManyRows_,
                          context.optimise && !std::holds_alternative<Values>(relation.node));
  return std::visit([&](const auto& node) { return exec::compileNode(*this, relation, node); },
                    relation.node);
}

Slot Compiler::arrivalOf(const Scan& scan) {
  const auto [entry, added] = arrivals_.try_emplace(&scan, layout_.slots);
  if (added) ++layout_.slots;
  return entry->second;
}

Compiler::SharedRows Compiler::compile(const CommonTable& table) {
  if (!commonTables_.contains(&table)) {
    countReads(table.relation);
    for (const OutputColumn& output : table.columns) countRead(output.slot);
    commonTables_[&table] = {compile(table.relation), newState()};
  }
  return commonTables_.at(&table);
}

}  // namespace plumbline::engine
