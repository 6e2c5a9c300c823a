// Turns a planned tree into evaluators and operators, which may refer back to the tree.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "bind/context.hpp"
#include "bind/walk.hpp"
#include "exec/evaluator.hpp"
#include "exec/operator.hpp"

namespace plumbline::engine {

class SubqueryMembers;

class Compiler {
 public:
  Compiler(const BindContext& context, std::size_t slots)
      : context(context), layout_{slots, 0}, reads_(slots), tolerant_(slots) {}

  /// Every read must be counted before compiling starts: a slot that nobody reads is never filled.
  template <class Tree>
  void countReads(const Tree& tree) {
    bound::forEachSlotRead(tree, [this](bound::Slot slot) { countRead(slot); });
  }
  void countRead(bound::Slot slot) { ++reads_[slot]; }
  bool isRead(bound::Slot slot) const { return reads_[slot] > 0; }

  /// The slots of the relation's row that are read outside it: what must be kept to replay the row.
  bound::Slots slotsReadAbove(const bound::Relation& relation);

  /// If nothing but the fetch reads this slot, a data mapping error in computing it gives a null and
  /// a warning instead. Call before compiling whatever fills the slot.
  void tolerateMappingErrors(bound::Slot slot) { tolerant_[slot] = reads_[slot] == 1; }
  bool toleratesMappingErrors(bound::Slot slot) const { return tolerant_[slot]; }

  EvaluatorPtr compile(const bound::Expr& expr);
  /// Null for no expression.
  EvaluatorPtr compile(const std::optional<bound::Expr>& expr) { return expr ? compile(*expr) : nullptr; }
  Evaluators compile(const std::vector<bound::Expr>& exprs);
  CompiledAssignments compile(const std::vector<bound::Assignment>& assignments);
  CompiledRow compile(const bound::RowExprs& row);
  /// Compiles the value that a slot is about to get.
  EvaluatorPtr compileFor(bound::Slot slot, const bound::Expr& expr);

  OperatorPtr compile(const bound::Relation& relation);

  /// A common table's one operator, and the state that keeps its rows for all its readers.
  struct SharedRows {
    std::shared_ptr<const Operator> source;
    std::size_t state = 0;
  };
  SharedRows compile(const bound::CommonTable& table);

  /// A slot that is not null while the scan delivers its rows in the order that its search asks for.
  bound::Slot arrivalOf(const bound::Scan& scan);

  std::size_t newState() { return layout_.states++; }
  LockPlan& lockPlan() { return layout_.locks; }
  const FrameLayout& layout() const { return layout_; }

  const BindContext& context;
  /// The slot of the row ids of the scan that is the lock plan's subject.
  std::optional<bound::Slot> subjectRowId;
  /// The IN predicates compiled so far, by the first column of their subqueries.
  std::map<bound::Slot, const SubqueryMembers*> members;

 private:
  EvaluatorPtr compileLet(const bound::Expr& expr);
  bound::Slot slotToRemember(const bound::Expr& expr);

  FrameLayout layout_;
  /// Whether the expression being compiled is worth remembering from one row to the next.
  bool runsForManyRows_ = false;
  /// Some of the values that are remembered, and where.
  std::vector<bound::Assignment> shared_;
  std::vector<int> reads_;
  std::vector<bool> tolerant_;
  /// The slots of the enclosing Let nodes.
  bound::Slots subjects_;
  std::map<const bound::CommonTable*, SharedRows> commonTables_;
  std::map<const bound::Scan*, bound::Slot> arrivals_;
};

}  // namespace plumbline::engine
