// GROUP BY, with all its grouping sets in one pass over the input.
#include <absl/container/inlined_vector.h>

#include "access/table_access.hpp"
#include "exec/accumulator.hpp"
#include "exec/nodes.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

/// The groups of one grouping set, in the order they were first met.
class Groups {
 public:
  Groups(const std::vector<bool>& members, const std::vector<CompiledAggregate>& calls, ValueContext& context)
      : members_(members), key_(std::ranges::count(members, true)), keys_(key_.size()) {
    accumulators_.reserve(calls.size());
    for (const CompiledAggregate& call : calls) accumulators_.emplace_back(call, context);
    if (key_.empty()) addGroup();
  }

  /// Makes a row's group the current one.
  void choose(std::span<const Value> allKeys) {
    if (key_.empty()) return;
    if (key_.size() == allKeys.size()) return open(allKeys);
    for (std::size_t i = 0, taken = 0; i < allKeys.size(); ++i) {
      if (members_[i]) key_[taken++] = allKeys[i];
    }
    open({key_.data(), key_.size()});
  }
  /// Empty until a group is chosen.
  std::span<const Value> currentKey() const { return currentKey_; }
  void add(std::size_t call, std::span<const Value> inputs) { accumulators_[call].add(current_, inputs); }

  RowId size() const { return key_.empty() ? 1 : keys_.size(); }

  void load(Frame& frame, const Aggregate& node, RowId group) {
    for (std::size_t i = 0, taken = 0; i < members_.size(); ++i) {
      frame[node.keys[i].slot] = members_[i] ? keys_[group][taken++] : Value();
      frame[node.groupingFlags[i]] = Value::integer(members_[i] ? 0 : 1);
    }
    for (std::size_t i = 0; i < accumulators_.size(); ++i)
      frame[node.calls[i].result] = accumulators_[i].result(group);
  }

 private:
  void addGroup() {
    for (Accumulator& accumulator : accumulators_) accumulator.addGroup();
  }

  void open(std::span<const Value> key) {
    const auto [group, added] = keys_.findOrAdd(key);
    if (added) addGroup();
    current_ = group;
    currentKey_ = keys_[group];
  }

  const std::vector<bool>& members_;
  absl::InlinedVector<Value, 2> key_;
  KeyedRows keys_;
  std::vector<Accumulator> accumulators_;
  RowId current_ = 0;
  std::span<const Value> currentKey_;
};

class GroupedRows final : public Operator {
  using Sets = absl::InlinedVector<Groups, 1>;

 public:
  GroupedRows(Compiler& compiler, const Relation& relation, const Aggregate& node)
      : node_(node),
        input_(compiler.compile(relation.inputs[0])),
        skipsNulls_(compiler.compile(node.skipsNulls)) {
    for (const Assignment& key : node.keys) keys_.push_back(compiler.compile(key.value));
    for (const AggregateCall& call : node.calls)
      widestCall_ = std::max(widestCall_, calls_.emplace_back(compiler, call).width());
    if (!node.presortedKeys.empty()) arrival_ = compiler.arrivalOf(relation.baseScan());
  }

  bool run(Frame& frame, Consumer consume) const override {
    Sets sets;
    startAfresh(frame, sets);
    if (skipsNulls_ && skipsNulls_->holds(frame)) frame.execution.warnings.add(conditions::nullsSkipped);
    const Scratch scratch(keys_.size() + widestCall_);
    const std::span<Value> key = scratch.values().first(keys_.size());
    const std::span<Value> room = scratch.values().last(widestCall_);
    const bool finished = input_->run(frame, [&] {
      evaluateAll(keys_, frame, key);
      // A group's rows often lie together.
      const auto isSame = [](const Value& a, const Value& b) { return identical(a, b); };
      if (!std::ranges::equal(key, sets.front().currentKey(), isSame) &&
          !changeGroup(frame, sets, key, consume))
        return false;
      for (std::size_t c = 0; const CompiledAggregate& call : calls_) {
        const std::span<Value> inputs = room.first(call.width());
        call.storeInputs(frame, inputs);
        for (Groups& groups : sets) groups.add(c, inputs);
        ++c;
      }
      return true;
    });
    return finished && yield(frame, sets, consume);
  }

 private:
  void startAfresh(Frame& frame, Sets& sets) const {
    sets.clear();
    sets.reserve(node_.sets.size());
    for (const std::vector<bool>& members : node_.sets) sets.emplace_back(members, calls_, frame.execution);
  }

  /// Where the rows come in order, first yields the groups that they have passed.
  bool changeGroup(Frame& frame, Sets& sets, std::span<const Value> key, Consumer consume) const {
    const std::span<const Value> before = sets.front().currentKey();
    const auto differs = [&](std::size_t i) { return !notDistinct(before[i], key[i]); };
    if (arrival_ && !frame[*arrival_].isNull() && !before.empty() &&
        std::ranges::any_of(node_.presortedKeys, differs)) {
      if (!yield(frame, sets, consume)) return false;
      startAfresh(frame, sets);
    }
    for (Groups& groups : sets) groups.choose(key);
    return true;
  }

  bool yield(Frame& frame, Sets& sets, Consumer consume) const {
    for (Groups& groups : sets) {
      for (RowId group = 0; group < groups.size(); ++group) {
        frame.execution.poll();
        groups.load(frame, node_, group);
        if (!consume()) return false;
      }
    }
    return true;
  }

  const Aggregate& node_;
  OperatorPtr input_;
  EvaluatorPtr skipsNulls_;
  Evaluators keys_;
  std::vector<CompiledAggregate> calls_;
  std::size_t widestCall_ = 0;
  /// See Compiler::arrivalOf.
  std::optional<Slot> arrival_;
};

/// With no GROUP BY. A loop runs such a query once a turn, so it sets up no more than it must.
class TotalledRows final : public Operator {
 public:
  TotalledRows(Compiler& compiler, const Relation& relation, const Aggregate& node)
      : input_(compiler.compile(relation.inputs[0])), skipsNulls_(compiler.compile(node.skipsNulls)) {
    for (const AggregateCall& call : node.calls) {
      if (call.arguments.empty()) {
        rowCounts_.push_back(call.result);
      } else {
        widestCall_ = std::max(widestCall_, calls_.emplace_back(compiler, call).width());
      }
    }
  }

  bool run(Frame& frame, Consumer consume) const override {
    absl::InlinedVector<Accumulator, 1> totals;
    totals.reserve(calls_.size());
    for (const CompiledAggregate& call : calls_) totals.emplace_back(call, frame.execution).addGroup();
    if (skipsNulls_ && skipsNulls_->holds(frame)) frame.execution.warnings.add(conditions::nullsSkipped);
    const Scratch room(widestCall_);
    std::int64_t rows = 0;
    input_->forEachRow(frame, [&] {
      ++rows;
      for (std::size_t c = 0; c < calls_.size(); ++c) {
        const std::span<Value> inputs = room.values().first(calls_[c].width());
        calls_[c].storeInputs(frame, inputs);
        totals[c].add(0, inputs);
      }
    });
    for (const Slot slot : rowCounts_) frame[slot] = Value::integer(rows);
    for (std::size_t c = 0; c < calls_.size(); ++c) frame[calls_[c].call.result] = totals[c].result(0);
    return consume();
  }

 private:
  OperatorPtr input_;
  EvaluatorPtr skipsNulls_;
  /// Where COUNT(*) goes, the one aggregate with no argument.
  Slots rowCounts_;
  std::vector<CompiledAggregate> calls_;
  std::size_t widestCall_ = 0;
};

/// MIN and MAX of one column.
class ColumnExtremes final : public Operator {
 public:
  ColumnExtremes(Compiler& compiler, const Relation& relation, const Aggregate& node)
      : input_(compiler.compile(relation.inputs[0])) {
    addArrivals(compiler, relation.inputs[0]);
    for (const AggregateCall& call : node.calls)
      calls_.push_back({compiler.compile(call.arguments.front()), call.result,
                        call.name == "MAX" ? CompareOp::Greater : CompareOp::Less});
  }

  bool run(Frame& frame, Consumer consume) const override {
    for (const Call& call : calls_) frame[call.result] = Value();
    frame.setNull(arrivals_);
    input_->run(frame, [&] {
      for (const Call& call : calls_) add(frame, call);
      // From each end of an index, the first row is the one that matters.
      return std::ranges::all_of(arrivals_, [&](Slot arrival) { return frame[arrival].isNull(); });
    });
    return consume();
  }

 private:
  struct Call {
    EvaluatorPtr argument;
    Slot result;
    CompareOp replaces;
  };

  /// A union has a base scan in each branch.
  void addArrivals(Compiler& compiler, const Relation& relation) {
    const auto* scan = relation.as<Scan>();
    if (scan != nullptr && scan->search && scan->search->order == Search::Order::Extremes)
      arrivals_.push_back(compiler.arrivalOf(*scan));
    for (const Relation& input : relation.inputs) {
      if (!input.as<Aggregate>()) addArrivals(compiler, input);
    }
  }

  static void add(Frame& frame, const Call& call) {
    Value scratch;
    const Value& value = call.argument->evaluate(frame, scratch);
    Value& kept = frame[call.result];
    if (value.isNull()) {
      frame.execution.warnings.add(conditions::nullsSkipped);
    } else if (kept.isNull() || satisfies(call.replaces, compare(value, kept))) {
      kept = value;
    }
  }

  OperatorPtr input_;
  Slots arrivals_;
  std::vector<Call> calls_;
};

class TableCount final : public Operator {
 public:
  TableCount(Compiler& compiler, const Relation& relation, const Aggregate& node)
      : node_(node), data_(*relation.baseScan().table->data), rowByRow_(compiler, relation, node) {}

  bool run(Frame& frame, Consumer consume) const override {
    const RowLocking& locking = frame.locks->reads;
    if (locking.keeper || (locking.mode && data_.locks.hasSeveralOwners()))
      return rowByRow_.run(frame, consume);
    const Value count = Value::integer(TableAccess(frame.execution.transaction, data_).count());
    for (const AggregateCall& call : node_.calls) frame[call.result] = count;
    return consume();
  }

 private:
  const Aggregate& node_;
  TableData& data_;
  /// For when rows are to be locked, or waited for.
  TotalledRows rowByRow_;
};

}  // namespace

OperatorPtr compileNode(Compiler& compiler, const Relation& relation, const Aggregate& node) {
  if (node.shortcut == Aggregate::Shortcut::RowCount)
    return std::make_unique<TableCount>(compiler, relation, node);
  if (node.shortcut == Aggregate::Shortcut::Extremes)
    return std::make_unique<ColumnExtremes>(compiler, relation, node);
  if (node.keys.empty() && node.sets.size() == 1)
    return std::make_unique<TotalledRows>(compiler, relation, node);
  return std::make_unique<GroupedRows>(compiler, relation, node);
}

}  // namespace plumbline::engine::exec
