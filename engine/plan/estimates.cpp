#include "plan/estimates.hpp"

#include <algorithm>

#include "bind/walk.hpp"
#include "plan/access_paths.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

constexpr double unknownRows = 100;
/// The least number of different values that a column is taken to have.
constexpr double fewValues = 10;
constexpr double shareOfAnyTest = 1.0 / 3;

std::optional<std::size_t> storedColumn(const JoinInput& input, const Expr& expr) {
  const auto* scan = input.relation->as<Scan>();
  return scan != nullptr ? scannedColumn(*scan, expr) : std::nullopt;
}

bool isUniqueColumn(const JoinInput& input, const Expr& expr) {
  const auto position = storedColumn(input, expr);
  return position && std::ranges::any_of(input.relation->as<Scan>()->table->keys, [&](const UniqueKey& key) {
           return key.columns.size() == 1 && key.columns.front() == *position;
         });
}

bool leadsDeclaredIndex(const JoinInput& input, std::optional<std::size_t> column) {
  return column && std::ranges::any_of(input.relation->as<Scan>()->declaredIndexes,
                                       [&](const ColumnList& index) { return index.front() == *column; });
}

Narrowing estimateEquality(const KeyEquality& equality, const JoinInput& input,
                           std::span<const JoinInput> all) {
  const bool isDeclared = leadsDeclaredIndex(input, storedColumn(input, *equality.stored));
  if (isUniqueColumn(input, *equality.stored)) return {1 / input.rows, true, true, true};
  if (equality.probe->as<Constant>()) return {1 / fewValues, false, isDeclared, isDeclared};
  constexpr double rowsToAKey = 4;
  double values = input.rows / rowsToAKey;
  // A column that is joined to a parent's key has about as many values as the parent has rows.
  for (std::size_t i = 0; i < all.size() && input.rows > fewRows; ++i) {
    if (isUniqueColumn(all[i], *equality.probe)) values = all[i].rows;
  }
  return {1 / std::max(fewValues, values), true, true, isDeclared};
}

double shareOfCondition(const Expr& condition) {
  const auto* comparison = condition.as<Compare>();
  if (comparison != nullptr && comparison->op == CompareOp::Equal) return 1 / fewValues;
  if (const auto* call = condition.as<BuiltinCall>(); call != nullptr && call->name == "LIKE")
    return 1 / fewValues;
  if (!condition.is(Logic::And) && !condition.is(Logic::Or)) return shareOfAnyTest;
  double product = 1;
  double sum = 0;
  for (const Expr& operand : condition.operands) {
    const double share = shareOfCondition(operand);
    product *= share;
    sum += share;
  }
  return condition.is(Logic::And) ? product : std::min(1.0, sum);
}

}  // namespace

double estimateRows(const Relation& relation) {
  if (const auto* scan = relation.as<Scan>()) return std::max<double>(1, scan->table->data->liveRows());
  if (const auto* values = relation.as<Values>()) return static_cast<double>(values->rows.size());
  const auto* aggregate = relation.as<Aggregate>();
  if (relation.as<OneRow>() || (aggregate != nullptr && aggregate->keys.empty())) return 1;
  if (relation.inputs.empty() || relation.as<Recursion>()) return unknownRows;
  double rows = 1;
  for (const Relation& input : relation.inputs) rows = std::max(rows, estimateRows(input));
  return rows;
}

JoinInput::JoinInput(const Relation& input)
    : relation(&input), slots(rowSlots(input)), rows(estimateRows(input)) {}

Narrowing estimateNarrowing(const Conjunct& conjunct, const JoinInput& input,
                            std::span<const JoinInput> all) {
  if (const auto equality = asKeyEquality(conjunct, input.slots))
    return estimateEquality(*equality, input, all);
  const auto* scan = input.relation->as<Scan>();
  if (scan == nullptr || input.rows <= fewRows) return {shareOfAnyTest};
  const Alternatives tests = keyTestsOf(conjunct.expr, *scan, input.slots);
  Narrowing narrowing{shareOfCondition(conjunct.expr)};
  if (tests.front().empty()) return narrowing;
  const KeyTest& first = tests.front().front();
  narrowing.isDeclared = first.column == rowNumberColumn || leadsDeclaredIndex(input, first.column);
  if (const double share = shareOf(*scan, tests); share <= narrowShare) {
    narrowing.share = std::max(share, 1 / input.rows);
    narrowing.isSearchable = true;
  } else if (conjunct.expr.as<Compare>()) {
    narrowing.bound = {first.column, first.kind <= KeyTest::Kind::GreaterOrEqual};
  }
  return narrowing;
}

}  // namespace plumbline::engine::plan
