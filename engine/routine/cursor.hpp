// A cursor as its program declares it, and as one invocation has it. Its rows are those of its opening.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "exec/prepared.hpp"
#include "routine/open_rows.hpp"
#include "routine/program.hpp"

namespace plumbline::engine {

class Invocation;

class DeclaredCursor {
 public:
  DeclaredCursor(Program& program, const Declarations& scope, ast::CursorDeclaration declaration,
                 std::size_t index)
      : program(program), declaration(std::move(declaration)), index(index), scope_(scope) {}

  const std::string& name() const { return declaration.name; }
  /// Whether it stays open after its compound, as a result set.
  bool isReturned() const;
  /// SET RESULT SETS names it.
  void choose();
  /// Its procedure has result sets, and does not say which cursors they are.
  void chooseByDefault();
  /// A statement changes rows through it.
  void noteChange();
  /// The declared query; only for a cursor that has one.
  const PreparedQuery& query();
  PreparedQuery::Use useOf(const ast::SelectStatement& select) const;
  /// For each opening: how many rows to list at once. A loop that reads a few of many lists only a few.
  RowId expectRows();
  void noteFetched(std::int64_t position) { furthest_ = std::max(furthest_, position); }

  Program& program;
  const ast::CursorDeclaration declaration;
  /// Its place among an invocation's cursors.
  const std::size_t index;

 private:
  const Declarations& scope_;
  bool chosen_ = false;
  bool isChangedThrough_ = false;
  /// The furthest row that recent openings have reached; 0 until one has.
  std::int64_t furthest_ = 0;
  Late<PreparedQuery> query_;
};

class Cursor {
 public:
  Cursor(DeclaredCursor& declared, Invocation& call) : declared(declared), call_(call) {}

  const std::string& name() const { return declared.name(); }
  /// Only for an open cursor.
  void returnToClient(bool toClient) { open_->rows.toClient = toClient; }

  /// Opens it over the declared query, or over the rows of a prepared one.
  void open();
  void open(const ast::SelectStatement& select, OpenRows&& rows);
  /// Opens it over a called procedure's result set.
  void open(OpenRows&& rows);
  /// If it is updatable and its table has gained rows, lists its rows again and goes before the first.
  /// The query's variables must be as they were at OPEN.
  void takeInNewRows();
  void close() { open_.reset(); }

  bool isOpen() const;
  void requireOpen() const;
  void requireClosed() const;
  /// Orders the openings of a session's cursors; differs for each.
  std::uint64_t openedAt() const { return openedAt_; }
  const PreparedQuery& query() const { return open_->rows.query; }
  const RowBuffer& rows() const { return open_->rows.fetched.rows; }
  std::int64_t position() const { return open_->rows.position; }
  bool isUpdatable() const { return open_->updatable; }
  /// What the values of a column rest on.
  Marks marks(std::size_t column) const {
    return open_->rows.fetched.rowMarks | open_->rows.fetched.columnMarks[column];
  }

  /// Moves, and returns the row that it is then on, if any.
  std::optional<std::span<const Value>> fetch(ast::Fetch::Position position, std::int64_t distance = 0);
  /// How many rows follow that need no lock, and so can be passed without fetching each.
  std::size_t readyRows() const;
  void skip(std::size_t rows) { open_->rows.position += static_cast<std::int64_t>(rows); }
  /// The row for a change WHERE CURRENT OF this cursor; fails if the cursor does not allow the change.
  RowId currentRow(const TableOrView& target, std::span<const ast::Assignment> assignments) const;
  /// Closes it, handing over its rows as a result set.
  OpenRows takeRows();

  DeclaredCursor& declared;

 private:
  struct Opened {
    explicit Opened(OpenRows&& rows) : rows(std::move(rows)) {}

    OpenRows rows;
    /// Transaction::closings at the opening, if that was under commitment control.
    std::optional<std::uint64_t> closings;
    /// Whether rows can be changed through the cursor.
    bool updatable = false;
    std::vector<std::string> updateColumns;
    /// Of an updatable one: the id that its table's next row was to get when the rows were listed.
    RowId nextRowId = 0;
  };

  void adoptLocks();

  Invocation& call_;
  std::optional<Opened> open_;
  std::uint64_t openedAt_ = 0;
};

}  // namespace plumbline::engine
