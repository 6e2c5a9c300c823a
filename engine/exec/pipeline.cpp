// Operators that look at one row at a time: conditions, computed columns, OFFSET and FETCH.
#include <limits>

#include "exec/nodes.hpp"
#include "storage/hash_chains.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

class FilteredRows final : public Operator {
 public:
  FilteredRows(Evaluators conditions, OperatorPtr input)
      : conditions_(std::move(conditions)), input_(std::move(input)) {}

  bool run(Frame& frame, Consumer consume) const override {
    return input_->run(frame, [&] { return !allHold(conditions_, frame) || consume(); });
  }

 private:
  Evaluators conditions_;
  OperatorPtr input_;
};

class ComputedRows final : public Operator {
 public:
  ComputedRows(Compiler& compiler, const Relation& relation, const Compute& node)
      : assignments_(compiler.compile(node.assignments)), input_(compiler.compile(relation.inputs[0])) {}

  bool run(Frame& frame, Consumer consume) const override {
    return input_->run(frame, [&] {
      assignments_.run(frame);
      return consume();
    });
  }

 private:
  CompiledAssignments assignments_;
  OperatorPtr input_;
};

class LimitedRows final : public Operator {
 public:
  LimitedRows(Compiler& compiler, const Relation& relation, const Limit& node)
      : node_(node),
        offset_(compiler.compile(node.offset)),
        count_(compiler.compile(node.count)),
        input_(compiler.compile(relation.inputs[0])) {}

  bool run(Frame& frame, Consumer consume) const override {
    const std::uint64_t first = rowCount(frame, offset_, conditions::negativeOffset, 0);
    const std::uint64_t end = first + rowCount(frame, count_, conditions::negativeFetch, unlimited);
    if (first == end) return true;
    std::uint64_t position = 0;
    bool more = true;
    if (!node_.mayTie) {
      input_->run(frame, [&] {
        if (position++ < first) return true;
        more = consume();
        return more && position < end;
      });
      return more;
    }
    const Scratch keys(2 * node_.order.size());
    std::span<Value> previous = keys.values().first(node_.order.size());
    std::span<Value> key = keys.values().last(node_.order.size());
    input_->run(frame, [&] {
      frame.save(node_.order, key);
      const bool atCut = position > 0 && (position == first || position == end);
      if (atCut && sameKey(key, previous)) *node_.marks |= restsOnRowOrder;
      if (position == end) return false;
      std::swap(key, previous);
      if (position++ >= first) more = consume();
      if (position < end || !node_.order.empty()) return more;
      // Only a sorted input is read one row further: any other could fail there, or never end.
      *node_.marks |= restsOnRowOrder;
      return false;
    });
    return more;
  }

 private:
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::int64_t>::max();

  static std::uint64_t rowCount(Frame& frame, const EvaluatorPtr& given, const ConditionKind& invalid,
                                std::uint64_t absent) {
    if (!given) return absent;
    Value scratch;
    const Value& rows = given->evaluate(frame, scratch);
    if (rows.isNull() || rows.asInteger() < 0) fail(invalid);
    return rows.asInteger();
  }

  const Limit& node_;
  EvaluatorPtr offset_;
  EvaluatorPtr count_;
  OperatorPtr input_;
};

void compileConjuncts(Compiler& compiler, const Expr& condition, Evaluators& conjuncts) {
  if (!condition.is(Logic::And)) return conjuncts.push_back(compiler.compile(condition));
  for (const Expr& term : condition.operands) compileConjuncts(compiler, term, conjuncts);
}

}  // namespace

OperatorPtr compileNode(Compiler& compiler, const Relation& relation, const Filter& node) {
  // AND goes on after an unknown, which a WHERE has no need to. The conditions come first, for a scan's
  // search.
  Evaluators conditions;
  for (const Expr& condition : node.conditions) compileConjuncts(compiler, condition, conditions);
  if (const auto* scan = relation.inputs[0].as<Scan>())
    return compileScan(compiler, *scan, std::move(conditions));
  return std::make_unique<FilteredRows>(std::move(conditions), compiler.compile(relation.inputs[0]));
}

OperatorPtr compileNode(Compiler& compiler, const Relation& relation, const Compute& node) {
  return std::make_unique<ComputedRows>(compiler, relation, node);
}

OperatorPtr compileNode(Compiler& compiler, const Relation& relation, const Limit& node) {
  return std::make_unique<LimitedRows>(compiler, relation, node);
}

}  // namespace plumbline::engine::exec
