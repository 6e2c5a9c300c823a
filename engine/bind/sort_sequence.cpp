#include "bind/sort_sequence.hpp"

#include "bind/queries.hpp"
#include "bind/typing.hpp"
#include "types/languages.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

/// Weights have a distinct type, so that they are never weighed again.
const DistinctType* weightsType() {
  static const DistinctType type{"QSYS2", "WEIGHTS"};
  return &type;
}

/// Whatever is sorted or grouped is asked this, so it is also where a type with no order is refused.
bool needsWeighing(const Binder& binder, const DataType& type) {
  requireComparable(type);
  return binder.names().sortSequence != SortSequence::Hex && SortWeights::applyTo(type) &&
         type.distinct != weightsType();
}

/// Adds an aggregate that picks one of a group's values, and returns that value.
Expr addChoice(Binder& binder, Aggregate& groups, const std::string& name, Expr argument) {
  const DataType type = argument.type;
  AggregateBinding binding = *bindAggregate(name, std::array{Argument{type.source()}}, {});
  binding.orderSensitive = false;
  binding.nullSkipping = 0;
  AggregateCall call{name, std::make_shared<const AggregateBinding>(std::move(binding)),
                     listOf(std::move(argument))};
  call.result = binder.newSlot();
  return column(groups.calls.emplace_back(std::move(call)).result, type);
}

}  // namespace

Expr weighed(const Binder& binder, Expr value) {
  if (!needsWeighing(binder, value.type)) return value;
  const SortWeights* weights = binder.names().sortWeights();
  DataType type = SortWeights::typeFor(value.type);
  type.distinct = weightsType();
  if (const auto* fixed = value.as<Constant>())
    return constant(weights->keyOf(fixed->value, value.type), type);
  value.type = value.type.source();
  Expr call = builtinCall("*WEIGHTS", listOf(std::move(value)), {}, weights);
  call.type = type;
  return call;
}

void weighEach(const Binder& binder, std::vector<Expr>& values) {
  for (Expr& value : values) {
    if (needsWeighing(binder, value.type)) value = weighed(binder, std::move(value));
  }
}

void weighEach(const Binder& binder, std::vector<SortKey>& keys) {
  for (SortKey& key : keys) {
    if (needsWeighing(binder, key.value.type)) key.value = weighed(binder, std::move(key.value));
  }
}

Slots weighColumns(Binder& binder, Query& query) {
  Slots slots = query.slots();
  std::vector<Assignment> weights;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const OutputColumn& output = query.columns[i];
    if (!needsWeighing(binder, output.type)) continue;
    slots[i] = binder.newSlot(binder.isNullable(output.slot));
    weights.push_back({slots[i], weighed(binder, column(output.slot, output.type))});
  }
  query.relation.compute(std::move(weights));
  return slots;
}

bool isWeights(const Expr& value) { return value.type.distinct == weightsType(); }

Expr compared(const Binder& binder, CompareOp op, Expr left, Expr right) {
  Expr test = compared(op, std::move(left), std::move(right));
  weighEach(binder, test.operands);
  return test;
}

void keepDistinctRows(Binder& binder, Query& query) {
  Slots keys = weighColumns(binder, query);
  query.relation.wrap(Distinct{std::move(keys)});
}

void groupRows(Binder& binder, Relation& rows, Aggregate groups) {
  std::vector<Assignment> shown;
  for (Assignment& key : groups.keys) {
    const DataType type = key.value.type;
    if (!needsWeighing(binder, type)) continue;
    Expr first = addChoice(binder, groups, "ANY_VALUE", key.value);
    const Slot slot = std::exchange(key.slot, binder.newSlot());
    key.value = weighed(binder, std::move(key.value));
    // A grouping set that leaves the key out has null for it.
    Expr isAbsent = isNull(column(key.slot, key.value.type));
    shown.push_back({slot, Expr(Case{}, type, listOf(std::move(isAbsent), nullOf(type), std::move(first)))});
  }
  rows.wrap(std::move(groups));
  rows.compute(std::move(shown));
}

Query matchByWeights(Binder& binder, ast::SetOp op, std::vector<Query> operands) {
  const std::vector<OutputColumn> leftColumns = operands.front().columns;
  for (std::size_t side = 0; side < operands.size(); ++side) {
    const Slot slot = binder.newSlot(false);
    operands[side].relation.compute({{slot, integerConstant(static_cast<std::int64_t>(side))}});
    operands[side].columns.push_back({{}, DataType::integer(), slot});
  }
  Query both = combineQueries(binder, ast::SetOp::UnionAll, std::move(operands));
  const Expr side = column(both.columns.back().slot, DataType::integer());
  both.columns.pop_back();

  Aggregate groups{.sets = {std::vector<bool>(both.columns.size(), true)}};
  for (std::size_t i = 0; i < both.columns.size(); ++i) {
    OutputColumn& output = both.columns[i];
    groups.keys.push_back({binder.newSlot(binder.isNullable(output.slot)), column(output.slot, output.type)});
    groups.groupingFlags.push_back(binder.newSlot(false));
    output.slot = groups.keys.back().slot;
    if (op == ast::SetOp::Except) output.name = leftColumns[i].name;
  }
  Expr inLeft = compared(CompareOp::Equal, addChoice(binder, groups, "MIN", side), integerConstant(0));
  Expr rightAsAsked = compared(CompareOp::Equal, addChoice(binder, groups, "MAX", side),
                               integerConstant(op == ast::SetOp::Intersect ? 1 : 0));
  groupRows(binder, both.relation, std::move(groups));
  both.relation.filter(listOf(std::move(inLeft), std::move(rightAsAsked)));
  return both;
}

}  // namespace plumbline::engine
