// Queries, apart from their FROM clauses and those that end them.
#include "base/error.hpp"
#include "parse/grammar.hpp"

namespace plumbline::engine::ast {
namespace {

constexpr std::string_view notNestedWith = "SELECT or VALUES (WITH cannot be nested)";

/// The query as the body of a new one, which can take clauses of its own.
Query wrapped(Query inner) {
  const std::size_t start = inner.offset;
  return {Box<Query>(std::move(inner)), start};
}

CommonTable parseCommonTable(Parser& in) {
  std::string name = parseIdentifier(in);
  std::vector<std::string> columns;
  if (in.at("(")) columns = parseIdentifiers(in);
  in.acceptAny({"DETERMINISTIC", "NOT DETERMINISTIC"});
  in.expect("AS");
  CommonTable table{std::move(name), std::move(columns), parseEnclosedQuery(in)};
  if (in.accept("SEARCH")) {
    SearchClause& search = table.search.emplace();
    search.depthFirst = in.either("DEPTH FIRST BY", "BREADTH FIRST BY");
    search.columns = in.list(parseIdentifier);
    in.expect("SET");
    search.sequenceColumn = parseIdentifier(in);
  }
  if (in.accept("CYCLE")) {
    CycleClause& cycle = table.cycle.emplace();
    cycle.columns = in.list(parseIdentifier);
    in.expect("SET");
    cycle.markColumn = parseIdentifier(in);
    in.expect("TO");
    cycle.cycleMark = parsePrimary(in);
    in.expect("DEFAULT");
    cycle.defaultMark = parsePrimary(in);
    parseOptionalName(in, "USING");
  }
  return table;
}

void refuseRow(const Parser& in, const Expr& item) {
  if (item.as<Row>() != nullptr) in.unexpected("a predicate after the row");
}

SelectItem parseSelectItem(Parser& in) {
  if (in.at("*")) in.unexpected("an expression (beside other items, write * as table.*)");
  if (in.at(". *", 1) || (in.at(".", 1) && in.at(". *", 3))) {
    SelectItem item{Expr(Literal{}, in.offset()), {}, Name{}};
    while (!in.accept("*")) {
      item.star->schema = std::exchange(item.star->name, parseIdentifier(in));
      in.expect(".");
    }
    return item;
  }
  SelectItem item{parseValueOrPredicate(in)};
  refuseRow(in, item.value);
  if (in.accept("AS") || atAlias(in)) item.alias = parseIdentifier(in);
  return item;
}

std::optional<Box<Hierarchy>> parseHierarchy(Parser& in) {
  if (!in.atAny({"START WITH", "CONNECT BY"})) return std::nullopt;
  Hierarchy node;
  if (in.accept("START WITH")) node.startWith = parseExpression(in);
  in.expect("CONNECT BY");
  node.noCycle = in.accept("NOCYCLE");
  in.inConnectBy = true;
  node.connectBy = parseExpression(in);
  in.inConnectBy = false;
  if (!node.startWith && in.accept("START WITH")) node.startWith = parseExpression(in);
  return node;
}

/// `(a, b)` is a list, but `(a + b) * 2` and `(a) IS NULL` are values.
bool atGroupingList(const Parser& in) {
  if (!in.at("(") || atQuery(in, 1)) return false;
  const std::size_t after = in.pastParentheses(0);
  if (in.atKind(TokenKind::Symbol, after)) return in.atAny({",", ")", ";"}, after);
  return !in.atAny(
      {"CONCAT", "IS", "IN", "NOT IN", "LIKE", "NOT LIKE", "BETWEEN", "NOT BETWEEN", "AND", "OR"}, after);
}

Grouping parseGroupingValue(Parser& in) { return {Grouping::Kind::Value, parseKeyOrJoinCondition(in)}; }

Grouping groupingList(std::vector<Grouping> items) {
  return items.size() == 1 ? std::move(items.front()) : Grouping{Grouping::Kind::List, {}, std::move(items)};
}

/// ROLLUP and CUBE hold only values and lists of values.
Grouping parseRollupItem(Parser& in) {
  if (in.atAny({"ROLLUP (", "CUBE (", "GROUPING SETS"})) in.unexpected("a grouping expression");
  return atGroupingList(in) ? groupingList(in.enclosedList(parseGroupingValue)) : parseGroupingValue(in);
}

Grouping parseGrouping(Parser& in) {
  const Nested nested(in);
  if (in.accept("( )")) return {Grouping::Kind::List};
  if (atGroupingList(in)) return groupingList(in.enclosedList(parseGrouping));
  const std::optional<Grouping::Kind> kind = in.accept(spellings::groupings);
  if (!kind) return parseGroupingValue(in);
  Grouping group{*kind, {}, in.list(kind == Grouping::Kind::Sets ? parseGrouping : parseRollupItem)};
  in.closeList();
  return group;
}

Select parseSelect(Parser& in, std::vector<ColumnRef>* into) {
  Select node;
  node.distinct = !in.accept("ALL") && in.accept("DISTINCT");
  if (in.at("*") && !in.at(",", 1)) {
    node.items.push_back({Expr(Literal{}, in.take().offset), {}, Name{}, in.accept("SQLGENCOLUMNS")});
  } else {
    node.items = in.list(parseSelectItem);
  }
  if (into != nullptr && in.accept("INTO")) *into = in.list(parseTarget);
  if (!in.accept("FROM")) in.unexpected("',' or FROM");
  node.from = in.list(parseTableReference);
  if (in.accept("WHERE")) node.where = parseExpression(in);
  node.hierarchy = parseHierarchy(in);
  if (in.accept("GROUP")) {
    in.expect("BY");
    node.groupBy = in.list(parseGrouping);
    if (in.atAny({"WITH ROLLUP", "WITH CUBE"})) {
      const auto kind = in.either("WITH ROLLUP", "WITH CUBE") ? Grouping::Kind::Rollup : Grouping::Kind::Cube;
      node.groupBy = {Grouping{kind, {}, std::move(node.groupBy)}};
    }
  }
  if (in.accept("HAVING")) node.having = parseExpression(in);
  return node;
}

Values parseValuesRows(Parser& in) {
  constexpr std::size_t maxRows = 32767;
  const std::size_t start = in.offset();
  Values node{in.list(parseValuesRow)};
  if (node.rows.size() > maxRows)
    failAt(start, conditions::tooComplex, fmt::format("VALUES has more than {} rows", maxRows));
  return node;
}

Query parseQueryTerm(Parser& in, std::vector<ColumnRef>* into) {
  const std::size_t start = in.offset();
  if (in.accept("SELECT")) return {parseSelect(in, into), start};
  if (in.accept("VALUES")) return {parseValuesRows(in), start};
  if (!in.accept("(")) in.unexpected("SELECT or VALUES");
  Query inner = parseQuery(in);
  in.expect(")");
  return inner;
}

Query parseSetOperations(Parser& in, bool unions, std::vector<ColumnRef>* into) {
  Chain chain(in);
  Query left = unions ? parseSetOperations(in, false, into) : parseQueryTerm(in, into);
  while (const std::optional<SetOp> op =
             unions ? in.accept(spellings::unions) : in.accept(spellings::intersections)) {
    if (in.at("ALL")) in.unexpectedToken("a query (only UNION takes ALL)");
    if (op != SetOp::UnionAll) in.accept("DISTINCT");
    if (in.at("( WITH") && in.accept("(")) in.unexpected(notNestedWith);
    const std::size_t start = left.offset;
    left = Query(SetOperation{*op, std::move(left),
                              unions ? parseSetOperations(in, false, nullptr) : parseQueryTerm(in, nullptr)},
                 start);
    chain.link();
  }
  return left;
}

}  // namespace

bool atQuery(const Parser& in, std::size_t ahead) {
  // `((SELECT ...) + 1)` is a value, but `((SELECT ...) UNION ...)` is a query.
  for (; in.at("(", ahead); ++ahead) {
    const std::size_t after = in.pastParentheses(ahead);
    if (!in.atKind(TokenKind::End, after) &&
        !in.atAny({")", ";", "UNION", "EXCEPT", "INTERSECT", "ORDER BY", "FETCH", "LIMIT", "OFFSET"},
                  after)) {
      return false;
    }
  }
  return in.atAny({"SELECT", "VALUES", "WITH"}, ahead);
}

Query parseQuery(Parser& in, std::vector<ColumnRef>* into) {
  const Nested nested(in);
  const bool inConnectBy = std::exchange(in.inConnectBy, false);
  const std::size_t start = in.offset();
  std::vector<CommonTable> with;
  if (in.accept("WITH")) {
    if (!in.atAny({"AS", "("}, 1)) in.accept("RECURSIVE");
    with = in.list(parseCommonTable);
  }
  Query result = parseSetOperations(in, true, into);
  if (Paging outer = parsePaging(in); !outer.empty()) {
    if (!result.paging.empty()) result = wrapped(std::move(result));
    result.paging = std::move(outer);
  }
  if (!with.empty()) {
    if (!result.with.empty()) result = wrapped(std::move(result));
    result.with = std::move(with);
  }
  result.offset = start;
  in.inConnectBy = inConnectBy;
  return result;
}

Query parseEnclosedQuery(Parser& in) {
  in.expect("(");
  if (in.at("WITH")) in.unexpected(notNestedWith);
  Query inner = parseQuery(in);
  in.expect(")");
  return inner;
}

std::vector<Expr> parseValuesRow(Parser& in) {
  Expr row = parseValue(in);
  std::vector<Expr> items;
  if (auto* several = std::get_if<Row>(&row.node)) {
    items = std::move(several->items);
  } else {
    items.push_back(std::move(row));
  }
  for (const Expr& item : items) refuseRow(in, item);
  return items;
}

}  // namespace plumbline::engine::ast
