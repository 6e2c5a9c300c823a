// Statements and expressions that are bound, planned and compiled, ready to run any number of times.
//
// Each keeps nothing of the syntax tree or the context, may run inside itself, and holds only while
// the catalog's version stays the same. Constructing one checks it, and fails as binding does.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <absl/container/inlined_vector.h>

#include "bind/context.hpp"
#include "exec/execution.hpp"
#include "syntax/statement.hpp"
#include "types/conversion.hpp"

namespace plumbline::engine {

class CursorLocks;
class Evaluator;
namespace bound {
class Provenance;
}

/// A list of values: the right side of SET, a CALL's arguments, a default, a RETURN value.
class PreparedRow {
 public:
  /// The values in their own types. A row or a subquery of several columns gives several values.
  PreparedRow(std::span<const ast::Expr> values, const BindContext& context);
  /// The values, assigned to `targets`. Fails with -117 or -408 if they do not suit them.
  PreparedRow(std::span<const ast::Expr> values, std::span<const DataType> targets, Conversion conversion,
              const BindContext& context);
  /// What an INSERT that leaves the column out would store. A generated column reads the table's row
  /// from Activation::variables, and needs a RowHost in the context.
  PreparedRow(const Table& table, std::size_t column, const BindContext& context);

  const std::vector<DataType>& types() const;
  /// What a value has rested on so far.
  Marks marks(std::size_t position) const;
  const bound::Provenance& provenance(std::size_t position) const;

  /// `out` must not overlap the activation's variables.
  void evaluate(Execution& execution, const Activation& activation, std::span<Value> out) const;
  /// The evaluator of the first value, if the row needs nothing of a frame; else null.
  const Evaluator* frameless() const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// A search condition: of IF, WHILE, WHEN or CHECK.
class PreparedCondition {
 public:
  PreparedCondition(const ast::Expr& condition, const BindContext& context);

  /// None for UNKNOWN.
  std::optional<bool> test(Execution& execution, const Activation& activation) const;
  /// Its evaluator, if it needs nothing of a frame; else null.
  const Evaluator* frameless() const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

struct QueryColumn {
  /// Empty for an unnamed column.
  std::string name;
  DataType type;
  bool nullable = true;
  /// The stored column that this one passes through unchanged, if any.
  const TableColumn* origin = nullptr;
};

/// A column as a client sees it.
Column markedColumn(std::string name, const DataType& type, Marks marks);

/// A query's rows, or a cursor's first ones.
struct FetchedRows {
  struct Rest;

  /// The query's columns, then a BIGINT RowId if the query has a base table and is for a cursor.
  RowBuffer rows{0};
  /// As in ResultSet, if the query is for a client.
  std::vector<std::size_t> ties;
  std::vector<std::size_t> certainTies;
  /// As they were when the rows were read. Rows can outlive the variables that the query's own marks refer
  /// to.
  Marks rowMarks = 0;
  /// These two only for a client.
  Marks membershipMarks = 0;
  Marks countMarks = 0;
  absl::InlinedVector<Marks, 16> columnMarks;
  /// Keeps the row ids good.
  TableData::Pin pin;
  /// Null if the query uses no table.
  std::shared_ptr<CursorLocks> locks;
  /// Null once all the rows are listed.
  std::shared_ptr<Rest> rest;
};

class PreparedQuery {
 public:
  enum class Use {
    /// A data mapping error in the select list gives a null and a warning.
    Client,
    /// Such an error is an error: a table function's RETURN, CREATE TABLE AS.
    Internal,
    /// As Internal, and a routine may select ARRAY_AGG.
    Into,
    /// As Internal, and it may be asked for its first rows only.
    ReadOnlyCursor,
    /// The same, and each row of a base table comes with its id, to be locked as it is fetched.
    Cursor,
    /// The same, with locks for update.
    CursorForUpdate,
    /// The same, but the rows are locked at once, since they may leave without being fetched.
    ResultSetForUpdate,
  };

  PreparedQuery(const ast::Query& query, Use use, const BindContext& context,
                const ast::IsolationClauses& clauses = {}, bool forUpdate = false);
  PreparedQuery(const ast::SelectStatement& select, Use use, const BindContext& context);

  const std::vector<QueryColumn>& columns() const;
  /// A column's name for a client, to whom an unnamed one is known by its number.
  std::string shownName(std::size_t column) const;
  /// The stored table that has a column's origin, or null.
  const Table* tableOf(const TableColumn& origin) const;
  /// The table whose rows these are, or null if the query is read-only.
  const Table* baseTable() const;
  /// What a column's values, the choice and order of the rows, and their number have rested on so far.
  Marks columnMarks(std::size_t column) const;
  Marks rowMarks() const;
  Marks countMarks() const;

  /// Streams the rows until `consume` returns false; returns false then.
  bool run(Execution& execution, const Activation& activation,
           FunctionRef<bool(std::span<const Value>)> consume) const;
  /// A cursor's query may list only the rows that are `wanted`, where nothing could show the difference.
  FetchedRows fetch(Execution& execution, const Activation& activation, RowId wanted = noRow) const;
  /// Lists some of the `rest`, if there are any, as they were at `fetch`.
  void fetchMore(Execution& execution, FetchedRows& fetched) const;
  /// Computes a cursor's row afresh from the stored row of its id. False if that is no longer selected.
  bool readAgain(Execution& execution, const Activation& activation, std::span<Value> row) const;
  /// The rows as a client sees them: text, with names, types, ties and marks.
  ResultSet present(const FetchedRows& fetched) const;
  std::string plan() const;

  /// Whether they are copies of one.
  bool operator==(const PreparedQuery&) const = default;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// INSERT, UPDATE, DELETE, MERGE or TRUNCATE, with its constraints and triggers.
class PreparedChange {
 public:
  /// With WHERE CURRENT OF, the host checks that the cursor suits the statement.
  PreparedChange(const ast::Change& change, const BindContext& context);

  /// Returns the number of rows changed. Under commitment control a failure undoes them all.
  std::int64_t run(Execution& execution, const Activation& activation) const;
  std::string plan() const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace plumbline::engine
