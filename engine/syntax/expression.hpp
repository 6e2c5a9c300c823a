// The syntax tree of expressions and predicates. Names are upper-cased unless they were quoted.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/box.hpp"
#include "base/weight.hpp"
#include "types/arithmetic.hpp"
#include "types/data_type.hpp"
#include "types/registers.hpp"

namespace plumbline::engine::ast {

struct Expr;
struct Query;

/// An object's name as written; `schema` is empty when it is unqualified.
struct Name {
  std::string schema;
  std::string name;

  std::string text() const { return schema.empty() ? name : schema + "." + name; }
  bool operator==(const Name&) const = default;
};

/// Valid Db2 that is parsed but not run. Whoever meets one fails with 0A000, naming `feature`.
struct Unsupported {
  std::string feature;
  /// The construct as it was written.
  std::string text;
};

/// A built-in type, or the name of a user's type.
using TypeName = std::variant<DataType, Name, Unsupported>;

/// A constant. `text` has no quotes or prefix, and its doubled quotes are undone.
struct Literal {
  enum class Kind {
    Null,
    Boolean,       ///< TRUE, FALSE or UNKNOWN.
    Integer,       ///< Digits, leading zeros kept. Any number may start with `-`.
    Decimal,       ///< Has a point, which is always `.` here.
    Float,         ///< Has an exponent.
    SpecialFloat,  ///< INFINITY, NAN or SNAN.
    String,
    Hex,         ///< X'C1'
    Binary,      ///< BX'C1'
    Graphic,     ///< G'A' or N'A'
    GraphicHex,  ///< GX'42C1'
    UnicodeHex,  ///< UX'0041'
    Date,        ///< DATE '2026-01-01'
    Time,
    Timestamp,
  };
  Kind kind = Kind::Null;
  std::string text;
};

/// `C`, `T.C` or `S.T.C`: a column, variable, parameter or global variable.
struct ColumnRef {
  /// Empty, `T` or `S.T`.
  Name qualifier;
  /// Empty for a `?` that is the target of SET or INTO; `marker` is then its number.
  std::string name;
  std::size_t marker = 0;
};

/// `?`, numbered from 0 in the order written.
struct Marker {
  std::size_t index = 0;
};

/// DEFAULT, as a value to insert, assign or pass.
struct Default {};

/// A word that is an argument of a built-in: a unit, a format or a side to trim.
struct Keyword {
  std::string word;
};

struct SpecialRegister {
  Register id;
  /// CURRENT TIMESTAMP(n).
  std::optional<int> precision;
};

/// NEXT VALUE FOR or PREVIOUS VALUE FOR.
struct SequenceRef {
  Name sequence;
  bool next = true;
};

/// ROW CHANGE TIMESTAMP FOR or ROW CHANGE TOKEN FOR a table designator.
struct RowChange {
  Name table;
  bool token = false;
};

enum class UnaryOp { Plus, Minus, Not, Prior, ConnectByRoot };
/// A prefix operator. Every negated predicate (NOT IN, IS NOT NULL) has its own flag instead.
struct Unary {
  UnaryOp op = UnaryOp::Plus;
  Box<Expr> operand;
};

/// The first four are those of ArithmeticOp, in its order.
enum class BinaryOp { Add, Subtract, Multiply, Divide, Power, Concat };
/// Arithmetic or concatenation.
struct Binary {
  BinaryOp op = BinaryOp::Add;
  Box<Expr> left;
  Box<Expr> right;
};

using engine::DurationUnit;
/// A labelled duration: `3 DAYS`.
struct Duration {
  Box<Expr> amount;
  DurationUnit unit = DurationUnit::Days;
};

/// CAST, or TRY_CAST, which gives null instead of failing.
struct Cast {
  Box<Expr> operand;
  TypeName type;
  bool orNull = false;
};

/// A CASE expression; with an `operand`, each of `whens` is a value to compare it with.
struct Case {
  std::optional<Box<Expr>> operand;
  std::vector<Expr> whens;
  /// Pairs with `whens`.
  std::vector<Expr> results;
  std::optional<Box<Expr>> otherwise;
};

/// `(a, b)`: two or more values.
struct Row {
  std::vector<Expr> items;
};

/// A query in parentheses, as a value or a row.
struct Subquery {
  Box<Query> query;
};

enum class CompareOp { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };
/// Two values or rows compared.
struct Comparison {
  CompareOp op = CompareOp::Equal;
  Box<Expr> left;
  Box<Expr> right;
};

/// A comparison with ALL, or else with ANY or SOME, rows of a query.
struct Quantified {
  CompareOp op = CompareOp::Equal;
  bool all = false;
  Box<Expr> left;
  Box<Query> query;
};

enum class LogicalOp { And, Or };
/// Two or more conditions.
struct Logical {
  LogicalOp op = LogicalOp::And;
  std::vector<Expr> operands;
};

/// IS [NOT] NULL, TRUE or FALSE. IS UNKNOWN, ISNULL and NOTNULL are tests for null.
struct Is {
  enum class What { Null, True, False };
  Box<Expr> operand;
  What what = What::Null;
  bool negated = false;
};

/// IS DISTINCT FROM; `negated` for IS NOT DISTINCT FROM.
struct DistinctFrom {
  Box<Expr> left;
  Box<Expr> right;
  bool negated = false;
};

/// [NOT] BETWEEN.
struct Between {
  Box<Expr> operand;
  Box<Expr> low;
  Box<Expr> high;
  bool negated = false;
};

/// [NOT] LIKE.
struct Like {
  Box<Expr> operand;
  Box<Expr> pattern;
  std::optional<Box<Expr>> escape;
  bool negated = false;
};

/// [NOT] IN a list of values.
struct InList {
  Box<Expr> operand;
  std::vector<Expr> items;
  bool negated = false;
};

/// A value or row [NOT] IN a query.
struct InQuery {
  Box<Expr> operand;
  Box<Query> query;
  bool negated = false;
};

/// EXISTS.
struct Exists {
  Box<Query> query;
};

/// One key of an ORDER BY. Only a window's keys can place nulls.
struct SortKey {
  enum class Nulls { Unspecified, First, Last };
  Box<Expr> value;
  bool descending = false;
  Nulls nulls = Nulls::Unspecified;
  /// ORDER OF this table designator, instead of `value`.
  std::optional<Name> orderOf;
};

/// One end of a window's frame.
struct FrameBound {
  enum class Kind { UnboundedPreceding, Preceding, CurrentRow, Following, UnboundedFollowing };
  Kind kind = Kind::CurrentRow;
  std::optional<Box<Expr>> offset;
};

/// ROWS or RANGE. An end that was not written is filled in.
struct WindowFrame {
  bool range = false;
  FrameBound start;
  FrameBound end;
};

/// OVER (...).
struct Window {
  std::vector<Expr> partitionBy;
  std::vector<SortKey> orderBy;
  std::optional<WindowFrame> frame;
};

/// `name => value`.
struct NamedArgument {
  std::string name;
  Box<Expr> value;
};

/// A call of any function, REGEXP_LIKE included. Keyword syntax becomes plain arguments:
///   TRIM(LEADING c FROM s), STRIP(s, L, c)   (s [, Keyword BOTH|LEADING|TRAILING [, c]])
///   EXTRACT(YEAR FROM d)                     (Keyword, d)
///   SUBSTRING(s FROM i FOR n USING OCTETS)   (s, i [, n] [, Keyword])
///   POSITION(search IN source)               (search, source)
///   OVERLAY(s PLACING t FROM i FOR n)        (s, t, i [, n])
///   CHAR(d, ISO), VARCHAR(d, ISO)            (d, Keyword)
///   INTERPRET(x AS type)                     (x, CAST(NULL AS type))
///   LISTAGG(x, sep ON OVERFLOW TRUNCATE f WITH COUNT)   (x, sep, Keyword WITH|WITHOUT [, f])
struct Call {
  Name name;
  std::vector<Expr> arguments;
  /// These follow the positional arguments.
  std::vector<NamedArgument> named;
  bool distinct = false;
  /// COUNT(*).
  bool star = false;
  bool ignoreNulls = false;
  bool fromLast = false;
  /// WITHIN GROUP (ORDER BY ...).
  std::vector<SortKey> withinGroup;
  std::optional<Box<Window>> over;
};

/// `ARRAY[1, 2]`, `ARRAY[]` or `ARRAY[query]`.
struct ArrayConstructor {
  std::vector<Expr> elements;
  std::optional<Box<Query>> query;
};

/// `array[subscript]`.
struct ArrayElement {
  Box<Expr> array;
  Box<Expr> subscript;
};

/// ARRAY_AGG.
struct ArrayAggregate {
  Box<Expr> value;
  std::vector<SortKey> order = {};
};

/// A phrase of a JSON or XML function, with what it introduces: `FORMAT JSON`, `RETURNING type`,
/// `DEFAULT value ON EMPTY`. A plain value has no words.
struct Clause {
  /// Constant text, in the one spelling that the parser gives to the phrase.
  std::string_view words;
  std::variant<std::monostate, Box<Expr>, Name, TypeName, std::vector<SortKey>> operand = {};
  /// The words after the operand.
  std::string_view ending = {};
};

/// What stands between two commas: `KEY k`, `VALUE v`, `FORMAT JSON`.
struct DocumentArgument {
  std::vector<Clause> clauses;
};

/// A JSON or XML function that has a syntax of its own, or the predicate JSON_EXISTS.
struct DocumentCall {
  std::string name;
  std::vector<DocumentArgument> arguments = {};
  /// These follow the last argument, and concern the whole call.
  std::vector<Clause> options = {};
};

/// IS [NOT] JSON.
struct IsJson {
  Box<Expr> operand;
  /// FORMAT JSON or FORMAT BSON, if one was written.
  std::vector<Clause> format;
  std::vector<Clause> options;
  bool negated = false;
};

/// Any expression or predicate. LEVEL, CONNECT_BY_ISLEAF, CONNECT_BY_ISCYCLE, INSERTING, UPDATING and
/// DELETING are ColumnRefs. The default is NULL.
struct Expr {
  using Node =
      std::variant<Literal, ColumnRef, Marker, Default, Keyword, SpecialRegister, SequenceRef, RowChange,
                   Unary, Binary, Duration, Cast, Case, Row, Subquery, Comparison, Quantified, Logical, Is,
                   DistinctFrom, Between, Like, InList, InQuery, Exists, Call, DocumentCall, IsJson,
                   ArrayConstructor, ArrayElement, ArrayAggregate, Unsupported>;

  Expr();
  Expr(Node&& node, std::size_t offset);
  Expr(const Expr&);
  Expr(Expr&&) noexcept;
  Expr& operator=(const Expr&);
  Expr& operator=(Expr&&) noexcept;
  ~Expr();

  /// The node, if it is a T.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&node);
  }

  Node node;
  /// The byte of the statement's text where it starts.
  std::size_t offset = 0;
  [[no_unique_address]] Weight<256> weight;
};

/// An expression in a definition, which the catalog shows as it was written.
struct SourceExpr {
  Expr tree;
  std::string text;
};

}  // namespace plumbline::engine::ast
