// One of a client's statements: what it has prepared, and the cursor that it is reading.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/description.hpp"
#include "job/context.hpp"

namespace plumbline::server {

/// Each public method answers the job's current request. `descriptor` is the layout of that request's
/// values, and may be null.
class ServerStatement {
 public:
  explicit ServerStatement(JobContext& job) : job_(job) {}
  ~ServerStatement();
  ServerStatement(const ServerStatement&) = delete;
  ServerStatement& operator=(const ServerStatement&) = delete;

  /// Takes the options that hold for all its later requests.
  void configure();
  void prepare();
  void executeImmediate();
  void execute(const Layout* descriptor);
  /// Runs a query, or goes on to a CALL's next result set.
  void open(const Layout* descriptor);
  void openAndFetch(const Layout* descriptor);
  /// `expected` is what the request before this one left.
  void fetch(const ExpectedBlock& expected);
  /// Between requests: encodes the next block, and leaves the cursor where it is.
  void encodeAhead(const BlockShape& shape);
  void close();
  /// After a COMMIT or ROLLBACK. With `holds` it was one with HOLD, which the client sends whatever it asked
  /// of each cursor.
  void endTransaction(bool holds);

 private:
  /// How the protocol asks for a cursor.
  enum class Scrolling : std::uint8_t {
    Forward,
    Scroll,
    ScrollInsensitive,
    ScrollSensitive,
    ForwardSensitive,
    ForwardInsensitive
  };

  /// An open's access is this, or this with the bits for insert, update and delete.
  static constexpr std::uint8_t readOnlyAccess = 0x80;

  // server_statement.cpp
  bool prepareText();
  PreparedStatement& prepared();
  void readParameters(const Layout* descriptor);
  /// Says whether it went without an error.
  bool run(const CursorOptions& cursor);
  bool isInterruption(const Condition& status) const;
  void report(Condition status);
  void addOutputs();
  void releaseRowLocators();
  static Refusal changedSincePrepared();

  // server_cursor.cpp
  void openQuery(const Layout* descriptor);
  void openNextResultSet();
  ResultCursor* current();
  void describeColumns(const std::vector<FieldInfo>& columns);
  void addCursorAttributes(const CursorOptions& options);
  BlockShape askedShape(const ResultCursor& cursor) const;
  /// Leaves the rows in the encoder, and gives the status and whether no row follows.
  RowBlock gatherRows(ResultCursor& cursor, FetchFrom from, std::int64_t distance);
  void sendRows(ResultCursor& cursor, RowBlock end);

  JobContext& job_;
  std::string cursorName_;
  ColumnNames columnNames_ = ColumnNames::Sql;
  bool mayUpdate_ = false;
  std::optional<std::chrono::seconds> timeLimit_;

  std::string sql_;
  std::optional<PreparedStatement> prepared_;
  /// As the client was told of them, which a later change to a table does not alter.
  Layout markers_;
  Layout columns_;
  std::vector<TypeInfo> columnTypes_;
  std::vector<std::uint32_t> markerLocators_;
  std::vector<std::uint32_t> rowLocators_;

  std::uint64_t observedAs_ = 0;
  /// How many of the last execution's cursors the client has opened. It reads the last of them.
  std::size_t opened_ = 0;
  Scrolling scrolling_ = Scrolling::Forward;
  bool closesAtCommit_ = false;
  /// An error that came after some of a block's rows, and so waits for the next fetch.
  std::optional<Condition> deferred_;
};

}  // namespace plumbline::server
