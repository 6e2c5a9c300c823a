// Search conditions and their predicates.
#include "base/error.hpp"
#include "parse/grammar.hpp"

namespace plumbline::engine::ast {
namespace {

void parseComparison(Parser& in, Expr& left, CompareOp op) {
  const std::size_t start = left.offset;
  if (left.as<Row>() != nullptr && op != CompareOp::Equal && op != CompareOp::NotEqual) {
    failAt(start, conditions::badRowComparison, spell(spellings::comparisons, op));
  }
  if (in.atAny({"ALL (", "ANY (", "SOME ("})) {
    const bool all = in.take().text == "ALL";
    left = Expr(Quantified{op, all, std::move(left), parseEnclosedQuery(in)}, start);
  } else {
    left = Expr(Comparison{op, std::move(left), parseValue(in)}, start);
  }
}

void parseIsPredicate(Parser& in, Expr& left) {
  const std::size_t start = left.offset;
  if (!in.accept("IS")) {
    left = Expr(Is{std::move(left), Is::What::Null, in.take().text == "NOTNULL"}, start);
    return;
  }
  const bool negated = in.accept("NOT");
  if (in.accept("DISTINCT")) {
    in.expect("FROM");
    left = Expr(DistinctFrom{std::move(left), parseValue(in), negated}, start);
  } else {
    const Is::What what = in.expect(spellings::truthTests, "NULL, TRUE, FALSE or DISTINCT FROM");
    left = Expr(Is{std::move(left), what, negated}, start);
  }
}

void parseInPredicate(Parser& in, Expr& left, bool negated) {
  const std::size_t start = left.offset;
  if (in.at("(") && atQuery(in, 1)) {
    left = Expr(InQuery{std::move(left), parseEnclosedQuery(in), negated}, start);
    return;
  }
  if (left.as<Row>() != nullptr) {
    in.accept("(");
    in.unexpectedToken("SELECT or VALUES, since IN has a row before it");
  }
  InList node{std::move(left), {}, negated};
  if (in.at("(")) {
    node.items = in.enclosedList(parseValue);
  } else {
    node.items.push_back(parseValue(in));
  }
  left = Expr(std::move(node), start);
}

void parsePredicate(Parser& in, Expr& left) {
  if (const std::optional<CompareOp> op = in.accept(spellings::comparisons))
    return parseComparison(in, left, *op);
  if (parseIsJson(in, left)) return;
  if (in.atAny({"IS", "ISNULL", "NOTNULL"})) return parseIsPredicate(in, left);
  const bool negated = in.at("NOT") && in.atAny({"IN", "BETWEEN", "LIKE"}, 1) && in.accept("NOT");
  const std::size_t start = left.offset;
  if (in.accept("IN")) {
    parseInPredicate(in, left, negated);
  } else if (in.accept("BETWEEN")) {
    Expr low = parseValue(in);
    in.expect("AND");
    left = Expr(Between{std::move(left), std::move(low), parseValue(in), negated}, start);
  } else if (in.accept("LIKE")) {
    Like like{std::move(left), parseValue(in), std::nullopt, negated};
    if (in.accept("ESCAPE")) like.escape = parseValue(in);
    left = Expr(std::move(like), start);
  }
}

bool isPredicate(const Expr& expr) {
  if (const auto* unary = expr.as<Unary>()) return unary->op == UnaryOp::Not;
  if (const auto* call = expr.as<DocumentCall>()) return call->name == "JSON_EXISTS";
  return expr.as<IsJson>() || expr.as<Comparison>() || expr.as<Quantified>() || expr.as<Logical>() ||
         expr.as<Is>() || expr.as<DistinctFrom>() || expr.as<Between>() || expr.as<Like>() ||
         expr.as<InList>() || expr.as<InQuery>() || expr.as<Exists>();
}

/// Parentheses at the start of a predicate may hold a condition, a value or a row.
Expr parseFirstOperand(Parser& in) {
  const std::size_t start = in.offset();
  if (!in.at("(") || atQuery(in, 1)) return parsePrimary(in);
  in.take();
  Expr first = parseExpression(in);
  if (isPredicate(first) || !in.accept(",")) {
    in.expect(")");
    return first;
  }
  Row row{in.list(parseValue)};
  row.items.insert(row.items.begin(), std::move(first));
  in.closeList();
  return {std::move(row), start};
}

Expr parseValueOrTest(Parser& in) {
  const Chain chain(in);
  Expr result = parseFirstOperand(in);
  if (!in.at(",") && !in.at(")") && !isPredicate(result)) {
    parseRestOfValue(in, result);
    parsePredicate(in, result);
  }
  return result;
}

Expr parseNegation(Parser& in) {
  const std::size_t start = in.offset();
  if (in.accept("NOT")) {
    const Nested nested(in);
    return {Unary{UnaryOp::Not, parseNegation(in)}, start};
  }
  if (in.at("EXISTS (") && in.accept("EXISTS")) return {Exists{parseEnclosedQuery(in)}, start};
  if (in.at("JSON_EXISTS (")) return {parseJsonFunction(in), start};
  return parseValueOrTest(in);
}

Expr parseLogical(Parser& in, LogicalOp op) {
  const std::string_view word = op == LogicalOp::Or ? "OR" : "AND";
  const auto term = [&] {
    return op == LogicalOp::Or ? parseLogical(in, LogicalOp::And) : parseNegation(in);
  };
  Expr result = term();
  if (in.at(word)) {
    Logical all{op, {}};
    all.operands.push_back(std::move(result));
    while (in.accept(word)) all.operands.push_back(term());
    const std::size_t start = all.operands.front().offset;
    result = Expr(std::move(all), start);
  }
  return result;
}

/// Db2 for i gives EXISTS one SQLCODE or the other, by the clause.
void refuseSubqueryPredicates(const Expr& condition, const ConditionKind& forExists) {
  constexpr std::string_view advice = "belongs in WHERE or HAVING; here, test a subquery of one row instead";
  if (const auto* logical = condition.as<Logical>()) {
    for (const Expr& operand : logical->operands) refuseSubqueryPredicates(operand, forExists);
  } else if (const auto* unary = condition.as<Unary>()) {
    refuseSubqueryPredicates(*unary->operand, forExists);
  } else if (condition.as<Exists>()) {
    failAt(condition.offset, forExists, fmt::format("EXISTS {}", advice));
  } else if (condition.as<InQuery>() || condition.as<Quantified>()) {
    failAt(condition.offset, conditions::misplacedSubqueryPredicate,
           fmt::format("{} {}", condition.as<InQuery>() ? "IN" : "ANY, SOME or ALL", advice));
  }
}

}  // namespace

Expr parseExpression(Parser& in) {
  const Nested nested(in);
  return parseLogical(in, LogicalOp::Or);
}

Expr parseValueOrPredicate(Parser& in) {
  Expr result = parseExpression(in);
  refuseSubqueryPredicates(result, conditions::unexpectedToken);
  return result;
}

Expr parseKeyOrJoinCondition(Parser& in) {
  Expr result = parseExpression(in);
  refuseSubqueryPredicates(result, conditions::misplacedSubqueryPredicate);
  return result;
}

}  // namespace plumbline::engine::ast
