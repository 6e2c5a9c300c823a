// CONNECT BY: a depth-first walk, with a stack of its own so that depth costs only memory.
#include "exec/nodes.hpp"
#include "exec/ordering.hpp"
#include "storage/keyed_rows.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

class HierarchyRows final : public Operator {
 public:
  HierarchyRows(Compiler& compiler, const Relation& relation, const Hierarchy& node)
      : node_(node),
        rootRows_(compiler.compile(relation.inputs[0])),
        childRows_(compiler.compile(relation.inputs[1])),
        ordering_(compiler, node.siblingOrder),
        kept_(compiler.slotsReadAbove(relation.inputs[0])),
        priors_(compiler.compile(node.priors)),
        roots_(compiler.compile(node.roots)),
        paths_(compiler.compile(node.paths)) {}

  bool run(Frame& frame, Consumer consume) const override {
    CountedVector<Siblings> stack;
    HashChains ancestors;  // positions in the stack, by their parentPriors
    frame[node_.level] = Value::integer(1);
    stack.push_back(collect(frame, *rootRows_));
    while (!stack.empty()) {
      if (stack.back().next == stack.back().rows.size()) {
        if (!stack.back().parentPriors.empty()) ancestors.remove(stack.size() - 1);
        stack.pop_back();
        continue;
      }
      frame.execution.poll();
      const std::span<const Value> row =
          std::span(stack.back().rows[stack.back().next++]).subspan(ordering_.width());
      const auto level = static_cast<std::int64_t>(stack.size());
      frame.load(kept_, row);
      frame[node_.level] = Value::integer(level);
      if (level == 1) roots_.run(frame);
      extendPaths(frame, stack.back().parentPaths);
      CountedVector<Value> priors(priors_.slots.size());
      evaluateAll(priors_.values, frame, priors);
      const std::uint32_t hash = hashKey(priors);
      RowId same = ancestors.first(hash);
      while (same != noRow && !sameKey(priors, stack[same].parentPriors)) same = ancestors.next(same, hash);
      const bool repeats = same != noRow;
      if (repeats && !node_.noCycle) fail(conditions::hierarchyLoops);

      frame.load(priors_.slots, priors);
      frame[node_.level] = Value::integer(level + 1);
      Siblings children = repeats ? Siblings{} : collect(frame, *childRows_);
      children.parentPriors = std::move(priors);
      children.parentPaths.resize(paths_.slots.size());
      frame.save(paths_.slots, children.parentPaths);

      frame.load(kept_, row);
      frame[node_.level] = Value::integer(level);
      frame[node_.isLeaf] = Value::integer(children.rows.empty() ? 1 : 0);
      frame[node_.isCycle] = Value::integer(repeats ? 1 : 0);
      if (!consume()) return false;
      if (!children.parentPriors.empty()) ancestors.add(stack.size(), hash);
      stack.push_back(std::move(children));
    }
    return true;
  }

 private:
  struct Siblings {
    CountedVector<CountedVector<Value>> rows;
    std::size_t next = 0;
    CountedVector<Value> parentPriors;
    CountedVector<Value> parentPaths;
  };

  Siblings collect(Frame& frame, const Operator& source) const {
    RowBuffer found(ordering_.width() + kept_.size());
    source.forEachRow(frame, [&] { frame.save(kept_, ordering_.storeKeys(frame, found.append())); });
    Siblings siblings;
    for (const Value* row : ordering_.sort(found)) siblings.rows.emplace_back(row, row + found.width());
    return siblings;
  }

  /// A path's expression reads the parent's path from its own slot, which is null for a root.
  void extendPaths(Frame& frame, std::span<const Value> parentPaths) const {
    for (std::size_t i = 0; i < paths_.slots.size(); ++i) {
      frame[paths_.slots[i]] = parentPaths.empty() ? Value() : parentPaths[i];
      frame[paths_.slots[i]] = paths_.values[i]->value(frame);
    }
  }

  const Hierarchy& node_;
  OperatorPtr rootRows_;
  OperatorPtr childRows_;
  Ordering ordering_;
  Slots kept_;
  CompiledAssignments priors_;
  CompiledAssignments roots_;
  CompiledAssignments paths_;
};

}  // namespace

OperatorPtr compileNode(Compiler& compiler, const Relation& relation, const Hierarchy& node) {
  return std::make_unique<HierarchyRows>(compiler, relation, node);
}

}  // namespace plumbline::engine::exec
