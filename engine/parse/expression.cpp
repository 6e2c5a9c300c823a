// Expressions. A predicate is not one, so it can be neither an operand nor an argument.
#include "base/error.hpp"
#include "parse/grammar.hpp"

namespace plumbline::engine::ast {
namespace {

/// How tightly the binary operators bind; multiplication and concatenation lie between these.
constexpr int additiveLevel = 1;
constexpr int exponentialLevel = 3;

Expr parsePrefixed(Parser& in, UnaryOp op, std::size_t start) {
  const Nested nested(in);
  return {Unary{op, parsePrimary(in)}, start};
}

/// A duration's unit.
void parseOperandSuffix(Parser& in, Expr& operand) {
  const std::size_t start = operand.offset;
  if (in.atKind(TokenKind::Word)) {
    if (const std::optional<DurationUnit> unit = in.accept(spellings::durationUnits))
      operand = Expr(Duration{std::move(operand), *unit}, start);
  }
}

void parseOperations(Parser& in, Expr& left, int minimum) {
  while (in.atKind(TokenKind::Symbol) ? !in.at(",") && !in.at(")") : in.at("CONCAT")) {
    int level = exponentialLevel;
    std::optional<BinaryOp> op = in.accept(spellings::exponential);
    if (!op && --level >= minimum) op = in.accept(spellings::multiplicative);
    if (!op && --level >= minimum) op = in.accept(spellings::additive);
    if (!op) return;
    {
      const Chain chain(in);
      Expr right = parsePrimary(in);
      parseOperandSuffix(in, right);
      if (level < exponentialLevel) parseOperations(in, right, level + 1);
      const std::size_t start = left.offset;
      left = Expr(Binary{*op, std::move(left), std::move(right)}, start);
    }
    in.reach(in.deepest + 1);
  }
}

Expr parseHostVariable(Parser& in) {
  const std::size_t start = in.take().offset;
  parseColumnRef(in);
  if (!in.onlyChecking || in.inBody) {
    failAt(start, conditions::unusableVariable, fmt::format("{} is a host variable", in.textFrom(start)));
  }
  in.unsupported("host variables", start);
  return {Marker{in.markerCount++}, start};
}

Expr parseParenthesised(Parser& in) {
  const std::size_t start = in.offset();
  if (atQuery(in, 1)) {
    // Unlike other nested queries, one that stands for a value may start with WITH.
    in.take();
    Subquery node{parseQuery(in)};
    in.expect(")");
    return {std::move(node), start};
  }
  std::vector<Expr> items = in.enclosedList(parseValue);
  if (items.size() == 1) return std::move(items.front());
  return {Row{std::move(items)}, start};
}

Expr parseCaseExpression(Parser& in) {
  const std::size_t start = in.take().offset;
  Case node;
  if (!in.at("WHEN")) node.operand = parseValue(in);
  in.expect("WHEN");
  do {
    node.whens.push_back(node.operand ? parseValue(in) : parseValueOrPredicate(in));
    in.expect("THEN");
    node.results.push_back(parseValue(in));
  } while (in.accept("WHEN"));
  if (in.accept("ELSE")) node.otherwise = parseValue(in);
  in.expect("END");
  return {std::move(node), start};
}

Expr parseCast(Parser& in) {
  const Token& word = in.take();
  in.expect("(");
  Expr operand = parseValue(in);
  in.expect("AS");
  Cast node{std::move(operand), parseCastType(in), word.text == "TRY_CAST"};
  in.expect(")");
  return {std::move(node), word.offset};
}

std::optional<Expr> parseKeywordExpression(Parser& in) {
  const std::size_t start = in.offset();
  if (std::optional<Literal> constant = parseWordConstant(in)) return Expr(std::move(*constant), start);
  if (std::optional<SpecialRegister> found = parseSpecialRegister(in)) return Expr(*found, start);
  if (in.at("CASE")) return parseCaseExpression(in);
  if (in.atAny({"CAST (", "TRY_CAST ("})) return parseSubscripted(in, parseCast(in));
  if (in.atAny({"EXISTS (", "JSON_EXISTS ("})) in.unexpectedToken("a value, not a predicate");
  if (in.at("NOT") && (in.atName(1) || in.at("(", 1))) in.unexpected("a value, not a predicate");
  if (in.acceptAny({"NEXT VALUE FOR", "NEXTVAL FOR"}))
    return Expr(SequenceRef{parseObjectName(in), true}, start);
  if (in.acceptAny({"PREVIOUS VALUE FOR", "PREVVAL FOR"}))
    return Expr(SequenceRef{parseObjectName(in), false}, start);
  if (in.accept("ROW CHANGE")) {
    const bool token = in.either("TOKEN FOR", "TIMESTAMP FOR");
    return Expr(RowChange{parseObjectName(in), token}, start);
  }
  if (in.inConnectBy && in.accept("PRIOR")) return parsePrefixed(in, UnaryOp::Prior, start);
  if (in.accept("CONNECT_BY_ROOT")) return parsePrefixed(in, UnaryOp::ConnectByRoot, start);
  // These could name a column, but before another word they far more likely show that a value is missing.
  if (in.atName(1) && in.atAny({"FROM", "WHERE", "SELECT", "THEN", "WHEN", "AND", "OR"}) &&
      !in.atAny({"FROM", "AS"}, 1)) {
    in.unexpectedToken("an expression");
  }
  if (in.at("CURRENT") &&
      in.atAny({"ISOLATION", "LOCK", "QUERY", "EXPLAIN", "MEMBER", "PACKAGE", "REFRESH", "LOCALE"}, 1)) {
    in.take();
    in.unexpectedToken("a special register of Db2 for i");
  }
  return std::nullopt;
}

Expr parseWordExpression(Parser& in) {
  const std::size_t start = in.offset();
  if (std::optional<Expr> array = parseArrayExpression(in)) return std::move(*array);
  if (in.atKind(TokenKind::Word) && !in.at(".", 1)) {
    if (std::optional<Expr> special = parseKeywordExpression(in)) return std::move(*special);
  }
  if (in.at("(", 1) || (in.at(".", 1) && in.at("(", 3))) {
    if (atJsonFunction(in)) return {parseJsonFunction(in), start};
    if (std::optional<Expr> call = parseXmlFunction(in)) return std::move(*call);
    return parseFunctionCall(in, parseObjectName(in), start);
  }
  ColumnRef column = parseColumnRef(in);
  if (in.at("[")) return parseSubscripted(in, {std::move(column), start});
  return {std::move(column), start};
}

}  // namespace

SourceExpr parseSourceExpr(Parser& in, Expr (*rule)(Parser&)) {
  const std::size_t start = in.offset();
  Expr tree = rule(in);
  return {std::move(tree), std::string(in.textFrom(start))};
}

Expr parseValue(Parser& in) {
  const Nested nested(in);
  const Chain chain(in);
  if (in.at("REGEXP_LIKE (")) in.unexpectedToken("a value, not a predicate");
  Expr value = parsePrimary(in);
  parseRestOfValue(in, value);
  return value;
}

void parseRestOfValue(Parser& in, Expr& first) {
  parseOperandSuffix(in, first);
  parseOperations(in, first, additiveLevel);
}

Expr parsePrimary(Parser& in) {
  const std::size_t start = in.offset();
  if (in.atName()) return parseWordExpression(in);
  if (atNumber(in)) return {parseNumberConstant(in), start};
  if (in.atKind(TokenKind::String)) return {parseStringConstant(in), start};
  if (in.at("(")) return parseParenthesised(in);
  if (!in.inBody && in.accept("?")) return {Marker{in.markerCount++}, start};
  if (in.at(":") && in.atName(1)) return parseHostVariable(in);
  if (!in.atAny({"-", "+"})) in.unexpected("an expression");
  const bool minus = in.take().text == "-";
  if (!atNumber(in) && !in.atAny({"INF", "INFINITY", "NAN", "SNAN"})) {
    return parsePrefixed(in, minus ? UnaryOp::Minus : UnaryOp::Plus, start);
  }
  Literal number = in.atKind(TokenKind::Word) ? *parseWordConstant(in) : parseNumberConstant(in);
  if (minus) number.text.insert(0, 1, '-');
  return {std::move(number), start};
}

Expr parseValueOrDefault(Parser& in) {
  Expr result = parseValue(in);
  readAsDefault(in, result);
  return result;
}

void readAsDefault(const Parser& in, Expr& value) {
  if (auto* row = std::get_if<Row>(&value.node)) {
    for (Expr& item : row->items) readAsDefault(in, item);
  }
  const auto* column = value.as<ColumnRef>();
  if (column != nullptr && column->name == "DEFAULT" && column->qualifier.name.empty() &&
      in.characterAt(value.offset) != '"') {
    value.node = Default{};
  }
}

}  // namespace plumbline::engine::ast
