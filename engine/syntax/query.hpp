// The syntax tree of queries.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "syntax/expression.hpp"
#include "syntax/isolation.hpp"

namespace plumbline::engine::ast {

struct Insert;
struct TableRef;

/// `AS name (columns)`; both may be empty.
struct Correlation {
  std::string name;
  std::vector<std::string> columns;
};

/// FOR SYSTEM_TIME: AS OF has no `last`, BETWEEN includes it, and FROM ... TO excludes it.
struct PeriodSpecification {
  Expr first;
  std::optional<Expr> last = {};
  bool excludesLast = false;
};

/// A table, view, alias, common table expression or transition table.
struct NamedTable {
  Name name;
  std::optional<PeriodSpecification> period = {};
};

/// A query in FROM; `lateral` for LATERAL (...) and TABLE (...).
struct DerivedTable {
  Box<Query> query;
  bool lateral = false;
};

/// TABLE (function(...)).
struct TableFunction {
  Call call;
};

/// A column of JSON_TABLE or XMLTABLE. One that is FOR ORDINALITY has no type; NESTED PATH has no name
/// either, and holds further columns.
struct PathColumn {
  std::string name;
  std::optional<TypeName> type = {};
  std::vector<Clause> clauses = {};
  std::vector<PathColumn> nested = {};
};

/// JSON_TABLE or XMLTABLE.
struct DocumentTable {
  DocumentCall call;
  std::vector<PathColumn> columns;
};

/// UNNEST: a column for each array.
struct Unnest {
  std::vector<Expr> arrays;
  bool withOrdinality = false;
};

/// FINAL TABLE (INSERT ...), or NEW TABLE when not `final`.
struct ChangeTable {
  Box<Insert> insert;
  bool final = true;
};

enum class JoinKind { Inner, Left, Right, Full, LeftException, RightException, Cross };
/// Has `on` or `usingColumns`, unless it is a cross join.
struct Join {
  JoinKind kind = JoinKind::Inner;
  Box<TableRef> left;
  Box<TableRef> right;
  std::optional<Expr> on;
  std::vector<std::string> usingColumns;
};

/// One item of a FROM clause.
struct TableRef {
  using Node = std::variant<NamedTable, DerivedTable, TableFunction, DocumentTable, Unnest, ChangeTable, Join,
                            Unsupported>;

  TableRef();
  TableRef(Node node, Correlation correlation, std::size_t offset);
  TableRef(const TableRef&);
  TableRef(TableRef&&) noexcept;
  TableRef& operator=(const TableRef&);
  TableRef& operator=(TableRef&&) noexcept;
  ~TableRef();

  Node node;
  Correlation correlation;
  std::size_t offset = 0;
};

/// A value with an optional name, or `*`.
struct SelectItem {
  /// For a star, only its offset applies.
  Expr value;
  std::string alias;
  /// `*` (an empty name), `T.*` or `S.T.*`.
  std::optional<Name> star;
  /// `*SQLGENCOLUMNS`, which IBM's drivers write: a `*` of only the columns that the system gives values to.
  bool generatedOnly = false;
};

/// One item of GROUP BY.
struct Grouping {
  enum class Kind {
    Value,  ///< `value`.
    List,   ///< `(a, b)` or `()`: `items` taken together.
    Rollup,
    Cube,
    Sets,
  };
  Kind kind = Kind::Value;
  Expr value;
  std::vector<Grouping> items;
};

/// START WITH ... CONNECT BY.
struct Hierarchy {
  std::optional<Expr> startWith;
  Expr connectBy;
  bool noCycle = false;
};

/// SELECT ... FROM ... up to HAVING.
struct Select {
  bool distinct = false;
  std::vector<SelectItem> items;
  std::vector<TableRef> from;
  std::optional<Expr> where;
  /// Boxed, since it is rare and would be a third of every statement.
  std::optional<Box<Hierarchy>> hierarchy;
  /// `a, b WITH ROLLUP` is one Rollup.
  std::vector<Grouping> groupBy;
  std::optional<Expr> having;
};

/// VALUES. A row that is one Subquery may stand for several columns.
struct Values {
  std::vector<std::vector<Expr>> rows;
};

enum class SetOp { Union, UnionAll, Except, Intersect };
/// Two queries combined.
struct SetOperation {
  SetOp op = SetOp::Union;
  Box<Query> left;
  Box<Query> right;
};

/// SEARCH DEPTH|BREADTH FIRST BY columns SET sequenceColumn.
struct SearchClause {
  bool depthFirst = false;
  std::vector<std::string> columns;
  std::string sequenceColumn;
};

/// CYCLE columns SET markColumn TO cycleMark DEFAULT defaultMark.
struct CycleClause {
  std::vector<std::string> columns;
  std::string markColumn;
  Expr cycleMark;
  Expr defaultMark;
};

/// One table of a WITH clause; it is recursive if it names itself.
struct CommonTable {
  std::string name;
  std::vector<std::string> columns;
  Box<Query> query;
  std::optional<SearchClause> search;
  std::optional<CycleClause> cycle;
};

/// ORDER BY with OFFSET and FETCH FIRST, or LIMIT.
struct Paging {
  std::vector<SortKey> orderBy;
  /// ORDER SIBLINGS BY.
  bool siblings = false;
  /// ORDER BY INPUT SEQUENCE; `orderBy` is then empty.
  bool inputSequence = false;
  std::optional<Box<Expr>> offset;
  std::optional<Box<Expr>> fetch;

  bool empty() const { return orderBy.empty() && !inputSequence && !offset && !fetch; }
};

/// A fullselect. Parentheses leave a trace (a Box<Query> body) only where clauses stand both inside
/// and outside them.
struct Query {
  using Body = std::variant<Select, Values, SetOperation, Box<Query>>;

  Query();
  Query(Body body, std::size_t offset);
  Query(const Query&);
  Query(Query&&) noexcept;
  Query& operator=(const Query&);
  Query& operator=(Query&&) noexcept;
  ~Query();

  std::vector<CommonTable> with;
  Body body;
  Paging paging;
  std::size_t offset = 0;
};

/// A query as a statement or a cursor's definition.
struct SelectStatement {
  enum class Access { Unspecified, ReadOnly, Update };
  Query query;
  Access access = Access::Unspecified;
  /// FOR UPDATE OF.
  std::vector<std::string> updateColumns;
  IsolationClauses isolation;
};

/// `target = value`, or `(targets) = value`, where `value` is a Row or a Subquery.
struct Assignment {
  /// Empty for SET ROW.
  std::vector<ColumnRef> targets;
  Expr value;
};

enum class Overriding { None, SystemValue, UserValue };

/// A column that INSERT ... INCLUDE adds to FINAL TABLE.
struct IncludeColumn {
  std::string name;
  TypeName type;
};

/// INSERT. With VALUES, the body of `source` is a Values, whose items may be Default. With
/// DEFAULT VALUES it has no rows.
struct Insert {
  Name table;
  std::vector<std::string> columns;
  std::vector<IncludeColumn> include;
  Overriding overriding = Overriding::None;
  Query source;
  IsolationClauses isolation;
  /// `? ROWS VALUES`: the client sends a block of rows. That `?` is no parameter marker.
  bool blocked = false;
};

}  // namespace plumbline::engine::ast
