// Predicates and subqueries. The typed tree has few forms of them, into which the others are rewritten.
#include <algorithm>

#include "base/scoped_change.hpp"
#include "bind/expressions.hpp"
#include "bind/markers.hpp"
#include "bind/queries.hpp"
#include "bind/sort_sequence.hpp"
#include "bind/walk.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

Expr negatedIf(bool negated, Expr condition) {
  return negated ? negation(std::move(condition)) : std::move(condition);
}

std::vector<Expr> bindOperands(Binder& binder, Scope& scope, const std::vector<ast::Expr>& exprs) {
  std::vector<Expr> operands;
  operands.reserve(exprs.size());
  for (const ast::Expr& expr : exprs) operands.push_back(bindOperand(binder, scope, expr));
  return operands;
}

std::vector<Expr> bindComparands(Binder& binder, Scope& scope, const ast::Expr& expr) {
  if (const auto* row = expr.as<ast::Row>()) return bindOperands(binder, scope, row->items);
  return listOf(bindOperand(binder, scope, expr));
}

Query bindSubquery(Binder& binder, Scope& scope, const ast::Query& query) {
  binder.note(&Usage::subquery);
  return bindQuery(binder, &scope, query);
}

void checkWidths(std::size_t left, std::size_t right) {
  if (left != right)
    fail(left == 1 ? conditions::subqueryTooWide : conditions::rowWidthsDiffer, "{} and {}", left, right);
}

Expr rowsEqual(const Binder& binder, std::vector<Expr> left, std::vector<Expr> right) {
  if (left.size() != right.size()) fail(conditions::rowWidthsDiffer, "{} and {}", left.size(), right.size());
  for (std::size_t i = 0; i < left.size(); ++i)
    left[i] = compared(binder, CompareOp::Equal, std::move(left[i]), std::move(right[i]));
  return conjunction(std::move(left));
}

Expr bindRowEquality(Binder& binder, Scope& scope, const ast::Expr& row, const ast::Expr& other) {
  std::vector<Expr> left = bindComparands(binder, scope, row);
  const auto* subquery = other.as<ast::Subquery>();
  if (subquery == nullptr) return rowsEqual(binder, std::move(left), bindComparands(binder, scope, other));
  std::vector<Expr> right;
  Expr fetch = bindRowSubquery(binder, scope, *subquery->query, right);
  return {Let{}, DataType::boolean(),
          listOf(std::move(fetch), rowsEqual(binder, std::move(left), std::move(right)))};
}

Expr bindAnyRow(Binder& binder, Scope& scope, CompareOp op, const ast::Expr& subject,
                const ast::Query& source) {
  std::vector<Expr> operands = bindComparands(binder, scope, subject);
  if (operands.size() > 1 && op != CompareOp::Equal) fail(conditions::badRowComparison);
  Query query = bindSubquery(binder, scope, source);
  checkWidths(operands.size(), query.columns.size());
  std::vector<DataType> types;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (untypedMarkerOf(operands[i]) && untypedMarkerOf(query.relation, query.columns[i]))
      fail(conditions::markersCombined);
    const auto [left, right] = comparedAs(operands[i].type, query.columns[i].type);
    operands[i] = converted(std::move(operands[i]), left);
    types.push_back(right);
  }
  convertColumns(binder, query, types);
  weighEach(binder, operands);
  const Slots columns = weighColumns(binder, query);
  return {Subquery{Subquery::Kind::Any, std::move(query.relation), columns, {}, op}, DataType::boolean(),
          std::move(operands)};
}

/// Many comparisons of one value with constants become one look-up in a set.
Expr anyOf(std::vector<Expr> equalities) {
  constexpr std::size_t fewestWorthASet = 3;
  const bool fitsSet =
      equalities.size() >= fewestWorthASet && std::ranges::all_of(equalities, [&](const Expr& equality) {
        const auto* member = equality.operands[1].as<Constant>();
        return member != nullptr && !member->value.isNull() &&
               equality.operands[0].type == equalities[0].operands[0].type;
      });
  if (!fitsSet) return disjunction(std::move(equalities));
  std::vector<Expr> operands = listOf(std::move(equalities[0].operands[0]));
  for (Expr& equality : equalities) operands.push_back(std::move(equality.operands[1]));
  return {InSet{}, DataType::boolean(), std::move(operands)};
}

}  // namespace

Expr bindRowSubquery(Binder& binder, Scope& scope, const ast::Query& query, std::vector<Expr>& columns) {
  binder.note(&Usage::subquery);
  const bool standsAlone = scope.outer == nullptr && scope.names.tables.empty();
  Query rows = bindQuery(binder, &scope, query, {.standsAlone = standsAlone});
  Slots into;
  for (const OutputColumn& output : rows.columns) {
    into.push_back(binder.newSlot());
    columns.push_back(column(into.back(), output.type));
  }
  const Slots from = rows.slots();
  return {Subquery{Subquery::Kind::SingleRow, std::move(rows.relation), from, into}, rows.columns[0].type};
}

Expr bindNode(Binder& binder, Scope& scope, const ast::Subquery& node) {
  std::vector<Expr> columns;
  Expr value = bindRowSubquery(binder, scope, *node.query, columns);
  checkWidths(1, columns.size());
  return value;
}

Expr bindNode(Binder& binder, Scope& scope, const ast::Comparison& node) {
  const CompareOp op = node.op;
  const bool leftIsRow = node.left->as<ast::Row>() != nullptr;
  if (!leftIsRow && !node.right->as<ast::Row>()) {
    Expr left = bindOperand(binder, scope, *node.left);
    return compared(binder, op, std::move(left), bindOperand(binder, scope, *node.right));
  }
  if (op != CompareOp::Equal && op != CompareOp::NotEqual) fail(conditions::badRowComparison);
  return negatedIf(op == CompareOp::NotEqual, leftIsRow
                                                  ? bindRowEquality(binder, scope, *node.left, *node.right)
                                                  : bindRowEquality(binder, scope, *node.right, *node.left));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::Quantified& node) {
  const CompareOp op = node.op;
  return negatedIf(node.all,
                   bindAnyRow(binder, scope, node.all ? opposite(op) : op, *node.left, *node.query));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::Logical& node) {
  std::vector<Expr> operands;
  operands.reserve(node.operands.size());
  for (const ast::Expr& operand : node.operands) operands.push_back(bindCondition(binder, scope, operand));
  return logic(node.op == ast::LogicalOp::And ? Logic::And : Logic::Or, std::move(operands));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::Is& node) {
  const bool mayBeArray = node.what == ast::Is::What::Null && node.operand->as<ast::ColumnRef>();
  Expr operand = (mayBeArray ? bindExprOrArray : bindOperand)(binder, scope, *node.operand);
  if (node.what == ast::Is::What::Null) typeComparedMarkers(operand, {});
  if (node.what == ast::Is::What::Null) return negatedIf(node.negated, isNull(std::move(operand)));
  Expr test = compared(binder, CompareOp::Equal, std::move(operand),
                       constant(Value::boolean(node.what == ast::Is::What::True), DataType::boolean()));
  return negatedIf(node.negated, logic(Logic::NotDistinct, std::move(test.operands)));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::DistinctFrom& node) {
  Expr left = bindOperand(binder, scope, *node.left);
  Expr test = compared(binder, CompareOp::Equal, std::move(left), bindOperand(binder, scope, *node.right));
  return negatedIf(!node.negated, logic(Logic::NotDistinct, std::move(test.operands)));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::Between& node) {
  Expr operand = bindOperand(binder, scope, *node.operand);
  std::vector<Expr> ends = listOf(bindOperand(binder, scope, *node.low));
  ends.push_back(bindOperand(binder, scope, *node.high));
  typeComparedMarkers(operand, ends);
  return negatedIf(node.negated, withSubject(std::move(operand), [&](const Expr& subject) {
                     ends[0] = compared(binder, CompareOp::GreaterOrEqual, subject, std::move(ends[0]));
                     ends[1] = compared(binder, CompareOp::LessOrEqual, subject, std::move(ends[1]));
                     return conjunction(std::move(ends));
                   }));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::Like& node) {
  std::vector<Expr> operands = listOf(bindOperand(binder, scope, *node.operand));
  operands.push_back(bindOperand(binder, scope, *node.pattern));
  if (node.escape) operands.push_back(bindOperand(binder, scope, **node.escape));
  const SortWeights* weights = binder.names().sortWeights();
  Expr test = builtinCall("LIKE", std::move(operands), binder.context().decimals, weights);
  // The planner reads a LIKE as a range of an index, which is in the order of *HEX.
  if (weights != nullptr) test.as<BuiltinCall>()->name = "LIKE BY WEIGHT";
  return negatedIf(node.negated, std::move(test));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::InList& node) {
  Expr operand = bindOperand(binder, scope, *node.operand);
  std::vector<Expr> equalities = bindOperands(binder, scope, node.items);
  typeComparedMarkers(operand, equalities);
  return negatedIf(node.negated, withSubject(std::move(operand), [&](const Expr& subject) {
                     for (Expr& item : equalities)
                       item = compared(binder, CompareOp::Equal, subject, std::move(item));
                     return anyOf(std::move(equalities));
                   }));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::InQuery& node) {
  return negatedIf(node.negated, bindAnyRow(binder, scope, CompareOp::Equal, *node.operand, *node.query));
}

Expr bindNode(Binder& binder, Scope& scope, const ast::Exists& node) {
  return anyRowOf(bindSubquery(binder, scope, *node.query).relation);
}

}  // namespace plumbline::engine
