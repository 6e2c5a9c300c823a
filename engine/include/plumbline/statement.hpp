// A statement that is prepared once and run many times, with its parameters and cursors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/description.hpp"
#include "plumbline/result.hpp"

namespace plumbline {

namespace engine {
class Value;
struct DataType;
}  // namespace engine

/// The value for a marker, which is converted to the marker's type. It only points at its text or bytes.
struct Parameter {
  enum class Form : std::uint8_t { Null, Default, Unassigned, Integer, Floating, Text, Bytes, Array };

  static Parameter null() { return {}; }
  /// These two suit only a marker that is a column's whole new value. Unassigned leaves the column out.
  static Parameter byDefault() { return {Form::Default}; }
  static Parameter unassigned() { return {Form::Unassigned}; }
  static Parameter integer(std::int64_t number) { return {Form::Integer, number}; }
  static Parameter floating(double number) { return {Form::Floating, 0, number}; }
  /// Written as a Cell is: UTF-8, with hex digits for a marker of binary or bit data. For an array, a JSON
  /// array of such cells: `[1, null, "a"]`.
  static Parameter text(std::string_view cell) { return {Form::Text, 0, 0, cell}; }
  /// A value of `type`, in the form that Field::appendBytes gives. A datetime is a string of any CCSID.
  static Parameter bytes(std::string_view bytes, const TypeInfo& type) {
    return {Form::Bytes, 0, 0, bytes, type};
  }
  /// For a marker with a maxCardinality. An element may be null, but is no array.
  static Parameter array(const Parameter* elements, std::size_t cardinality) {
    return {Form::Array, 0, 0, {}, {}, elements, cardinality};
  }

  /// The value as `text` takes it. Null for the forms that have no value, and for bytes that are not valid.
  Cell cell() const;

  Form form = Form::Null;
  std::int64_t whole = 0;
  double inexact = 0;
  std::string_view data = {};
  TypeInfo type = {};
  const Parameter* elements = nullptr;
  std::size_t cardinality = 0;
};

/// One value of a row. It is good as long as the block that it is from.
class Field {
 public:
  bool isNull() const;
  /// Null for a null. A datetime is in ISO form, and an array is written as for Parameter::text.
  Cell text() const;
  /// The next three are not for a null, and each is for its own types alone: the integers and BOOLEAN;
  /// REAL and DOUBLE; strings, in their CCSID.
  std::int64_t integer() const;
  double floating() const;
  std::string_view string() const;
  /// The value, not null, as Db2 for i hands it to a program: big-endian integers and floats, packed DECIMAL,
  /// zoned NUMERIC, densely packed DECFLOAT, F0 or F1 for BOOLEAN, a string with no length before it, and a
  /// datetime as EBCDIC text in the job's format.
  void appendBytes(std::string& out) const;
  /// Only for an array that is not null, whose values are read through its elements. They count from 0.
  std::size_t cardinality() const;
  Field element(std::size_t index) const;

 private:
  friend class RowBlock;
  struct Rows;
  Field(const Rows& rows, std::size_t row, std::size_t column);

  const Rows* rows_;
  const engine::Value* value_;
  /// Its column's.
  const engine::DataType* type_;
  bool isElement_ = false;
};

/// The rows of one fetch. They are good until their cursor next fetches or closes, or its statement runs.
class RowBlock {
 public:
  std::size_t size() const { return size_; }
  Field at(std::size_t row, std::size_t column) const { return {*rows_, first_ + row, column}; }

  /// The error; else +100 if there was no row; else success.
  Condition status;
  /// No row follows these.
  bool isLast = false;

 private:
  friend class ResultCursor;
  friend class PreparedStatement;
  using Rows = Field::Rows;

  const Rows* rows_ = nullptr;
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

struct CursorOptions {
  /// Lets the session's other statements say WHERE CURRENT OF. As the catalog would hold it: in upper case,
  /// unless it is delimited. Two open cursors cannot share one.
  std::string name;
  bool scroll = false;
  /// It stays open after COMMIT. The commit that ends each statement under autocommit closes no cursor.
  bool hold = false;
  /// Rows may be changed through it, if the query allows that. FOR UPDATE asks for the same.
  bool update = false;

  bool operator==(const CursorOptions&) const = default;
};

/// Where a block starts. Only Next is open to a cursor that does not scroll.
enum class FetchFrom : std::uint8_t { Next, Prior, First, Last, Before, After, Current, Relative, Absolute };

/// A query's rows, or a CALL's result set. It belongs to its statement.
class ResultCursor {
 public:
  ResultCursor(ResultCursor&&) noexcept;
  ResultCursor& operator=(ResultCursor&&) noexcept;
  ~ResultCursor();

  const std::vector<FieldInfo>& columns() const;
  /// As it turned out: `update` is off for a query that is read-only. A result set has its procedure's.
  const CursorOptions& options() const;
  /// COMMIT and ROLLBACK close it too.
  bool isOpen() const;
  /// Moves, reads up to `rows` rows onwards, and stays on the last of them. `distance` is for Relative and
  /// Absolute, where -1 is the last row.
  RowBlock fetch(std::size_t rows = 1, FetchFrom from = FetchFrom::Next, std::int64_t distance = 0);
  /// The rows that fetches would give next, without moving. There are none if they would be locked or read
  /// again as they are fetched.
  RowBlock peek(std::size_t rows);
  /// The row that it is on, from 1; 0 before the first, and one more than there are after the last.
  std::int64_t position() const;
  void close();

 private:
  friend class PreparedStatement;
  struct State;
  explicit ResultCursor(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

enum class StatementKind : std::uint8_t { Query, Insert, Update, Delete, Merge, Call, Other };

struct BatchResult {
  /// Of the batch as one statement: `count` is the total.
  Result result;
  /// The rows changed by each set of values that ran to its end. After an error, the next set is at fault.
  std::vector<std::int64_t> counts;
};

/// Made by Session::prepare. It must end before its session does, and is used on the session's thread.
/// It keeps the schema and path that it was prepared with, and binds again after the catalog changes.
/// A failure is in the result, never thrown.
class PreparedStatement {
 public:
  PreparedStatement(PreparedStatement&&) noexcept;
  PreparedStatement& operator=(PreparedStatement&&) noexcept;
  ~PreparedStatement();

  /// How preparing went. After an error nothing is described, and each execution gives that error.
  const Condition& status() const;
  StatementKind kind() const;
  /// As of the latest binding. A CALL has no columns, but its cursors do.
  const std::vector<FieldInfo>& parameters() const;
  const std::vector<FieldInfo>& columns() const;

  /// Takes a value for each marker, OUT ones too, and closes the cursors of the last execution. Rows are
  /// left in cursors() and outputs(), not in the result.
  Result execute(std::span<const Parameter> values = {}, const CursorOptions& cursor = {});
  /// Runs a change once for each of `sets` rows of values, laid end to end, and stops at the first error.
  /// Under commitment control that undoes them all. Only for INSERT, UPDATE, DELETE and MERGE.
  BatchResult executeBatch(std::span<const Parameter> values, std::size_t sets);

  /// What the last execution opened: a query's one cursor, or a CALL's result sets.
  std::span<ResultCursor> cursors();
  /// After a CALL or VALUES INTO, one row with a column for each marker. That of an IN marker is null.
  RowBlock outputs() const;
  /// After a CALL, the value of the procedure's RETURN: 0 if it has none, and -1 if it failed.
  std::int64_t returnStatus() const;
  /// After an INSERT, the last value that it gave to an identity column, if it gave one. For all that it
  /// generated, prepare `SELECT *SQLGENCOLUMNS FROM NEW TABLE (INSERT ...)`.
  Cell generatedKey() const;

 private:
  friend class Session;
  struct State;
  explicit PreparedStatement(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace plumbline
