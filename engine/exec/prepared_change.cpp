// Prepared INSERT, UPDATE, DELETE, MERGE, TRUNCATE and REFRESH.
#include <list>

#include "base/overloaded.hpp"
#include "bind/changes.hpp"
#include "exec/atomically.hpp"
#include "exec/change.hpp"
#include "exec/prepared.hpp"
#include "exec/refresh.hpp"
#include "exec/truncate.hpp"
#include "plan/explain.hpp"
#include "plan/planner.hpp"

namespace plumbline::engine {

using namespace bound;

struct PreparedChange::Compiled {
  void compile(const Binder& binder, Change bound, const ast::IsolationClauses& clauses) {
    tree = std::move(bound);
    if (binder.context().optimise) optimise(tree);
    Compiler compiler(binder.context(), binder.slots());
    compiler.countReads(tree);
    const bool changesRows = std::ranges::any_of(
        tree.actions, [](const Action& action) { return action.kind && action.kind != ChangeKind::Insert; });
    compiler.lockPlan().clauses = clauses;
    compiler.lockPlan().subject = changesRows ? LockPlan::Subject::Changed : LockPlan::Subject::Matched;
    if (tree.table && (changesRows || tree.isMerge)) compiler.subjectRowId = tree.targetRowId;
    change.emplace(compiler, tree);
    layout = compiler.layout();
  }

  Change tree;
  std::optional<CompiledChange> change;
  std::optional<Truncation> truncation;
  std::list<TableRefresh> refreshes;
  FrameLayout layout;
};

PreparedChange::PreparedChange(const ast::Change& change, const BindContext& context) {
  const auto compiled = std::make_shared<Compiled>();
  Binder binder(context);
  std::visit(
      Overloaded{
          [&](const ast::Insert& node) {
            compiled->compile(binder, bindInsert(binder, node), node.isolation);
          },
          [&](const ast::Update& node) {
            compiled->compile(binder, bindUpdate(binder, node), node.isolation);
          },
          [&](const ast::Delete& node) {
            compiled->compile(binder, bindDelete(binder, node), node.isolation);
          },
          [&](const ast::Merge& node) { compiled->compile(binder, bindMerge(binder, node), node.isolation); },
          [&](const ast::Truncate& node) { compiled->truncation.emplace(node, context); },
          [&](const ast::Refresh& node) {
            for (const ast::Name& table : node.tables) compiled->refreshes.emplace_back(table, context);
          },
      },
      change);
  compiled_ = compiled;
}

std::string PreparedChange::plan() const {
  if (!compiled_->refreshes.empty()) return "Refresh\n";
  return compiled_->truncation ? "Truncate\n" : explain(compiled_->tree);
}

std::int64_t PreparedChange::run(Execution& execution, const Activation& activation) const {
  if (compiled_->truncation) return compiled_->truncation->run(execution);
  if (!compiled_->refreshes.empty()) {
    return atomically(execution, [&] {
      std::int64_t inserted = 0;
      for (const TableRefresh& refresh : compiled_->refreshes) inserted += refresh.run(execution);
      return inserted;
    });
  }
  Frame frame(execution, activation, compiled_->layout);
  if (compiled_->tree.atomicity != Change::Atomicity::Atomic) return compiled_->change->run(frame);
  return atomically(execution, [&] { return compiled_->change->run(frame); });
}

}  // namespace plumbline::engine
