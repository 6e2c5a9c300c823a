#include "session/result_cursor.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "routine/client_values.hpp"
#include "session/describe.hpp"

namespace plumbline {
namespace {

using Entry = engine::Connection::Entry;

engine::ast::CursorDeclaration declarationOf(const CursorOptions& options) {
  engine::ast::CursorDeclaration declaration;
  declaration.name = options.name;
  declaration.scroll = options.scroll;
  declaration.hold = options.hold;
  return declaration;
}

/// Says whether the cursor is then on a row.
bool moveCursor(engine::Cursor& cursor, FetchFrom from, std::int64_t distance) {
  using enum engine::ast::Fetch::Position;
  // In the order of FetchFrom.
  constexpr std::array positions{Next, Prior, First, Last, Before, After, Current, Relative, Relative};
  constexpr std::int64_t farthest = std::int64_t{engine::noRow} + 1;
  if (from == FetchFrom::Absolute) cursor.fetch(distance < 0 ? After : Before);
  return cursor.fetch(positions.at(static_cast<std::size_t>(from)), std::clamp(distance, -farthest, farthest))
      .has_value();
}

}  // namespace

Field::Field(const Rows& rows, std::size_t row, std::size_t column)
    : rows_(&rows),
      value_(&(*rows.values)[static_cast<engine::RowId>(row)][column]),
      type_(&rows.types[column]) {}

bool Field::isNull() const { return value_->isNull(); }

Cell Field::text() const { return isNull() ? Cell() : engine::clientCell(*value_, Rows::typeOf(*this)); }

std::int64_t Field::integer() const {
  return value_->isSmall() ? value_->asInteger() : std::int64_t{value_->asBoolean()};
}

double Field::floating() const { return value_->asDouble(); }

std::string_view Field::string() const { return value_->bytes(); }

void Field::appendBytes(std::string& out) const {
  engine::appendClientBytes(*value_, Rows::typeOf(*this), *rows_->formats, out);
}

std::size_t Field::cardinality() const { return value_->elements().size(); }

Field Field::element(std::size_t index) const {
  Field element = *this;
  element.value_ = &value_->elements()[index];
  element.isElement_ = true;
  return element;
}

ResultCursor::State::State(engine::Connection& connection, engine::ClientStatement& sent,
                           const engine::PreparedQuery& query, const CursorOptions& options)
    : connection(connection),
      options(options),
      declared(sent.statement.program(), sent.statement.scope(), declarationOf(options), 0),
      cursor(declared, sent.invocation()),
      columns(engine::describeColumns(query)),
      rows{&connection.execution.formats} {
  for (const engine::QueryColumn& column : query.columns()) rows.types.push_back(column.type);
}

ResultCursor::State::~State() { connection.runner.clientCursors.forget(cursor); }

RowBlock ResultCursor::State::fetch(std::size_t most, FetchFrom from, std::int64_t distance) {
  connection.session.limits.start();
  RowBlock block;
  const bool startsAtAnEnd =
      (from >= FetchFrom::First && from <= FetchFrom::After) || from == FetchFrom::Absolute;
  if (options.scroll && startsAtAnEnd) cursor.takeInNewRows();
  const bool found = moveCursor(cursor, from, distance);
  rows.values = &cursor.rows();
  if (found && most > 0) {
    block.rows_ = &rows;
    block.first_ = static_cast<std::size_t>(cursor.position() - 1);
    block.size_ = 1 + std::min(most - 1, cursor.readyRows());
    cursor.skip(block.size_ - 1);
    while (block.size_ < most && cursor.position() < rows.values->size() && fetchNext()) ++block.size_;
  }
  if (!found && from != FetchFrom::Before && from != FetchFrom::After)
    block.status = engine::makeCondition(engine::conditions::noRow);
  block.isLast = cursor.position() >= rows.values->size();
  return block;
}

bool ResultCursor::State::fetchNext() {
  try {
    return cursor.fetch(engine::ast::Fetch::Position::Next).has_value();
  } catch (const engine::SqlError&) {
    return false;
  }
}

ResultCursor::ResultCursor(std::unique_ptr<State> state) : state_(std::move(state)) {}
ResultCursor::ResultCursor(ResultCursor&&) noexcept = default;
ResultCursor& ResultCursor::operator=(ResultCursor&&) noexcept = default;
ResultCursor::~ResultCursor() = default;

const std::vector<FieldInfo>& ResultCursor::columns() const { return state_->columns; }

const CursorOptions& ResultCursor::options() const { return state_->options; }

bool ResultCursor::isOpen() const { return state_->cursor.isOpen(); }

RowBlock ResultCursor::fetch(std::size_t rows, FetchFrom from, std::int64_t distance) {
  const Entry entry(state_->connection);
  return engine::Connection::guarded([&] { return state_->fetch(rows, from, distance); });
}

RowBlock ResultCursor::peek(std::size_t rows) {
  const Entry entry(state_->connection);
  const engine::Cursor& cursor = state_->cursor;
  RowBlock block;
  if (!cursor.isOpen()) return block;
  state_->rows.values = &cursor.rows();
  block.rows_ = &state_->rows;
  block.first_ = static_cast<std::size_t>(cursor.position());
  block.size_ = std::min(rows, cursor.readyRows());
  block.isLast = block.first_ + block.size_ >= cursor.rows().size();
  return block;
}

std::int64_t ResultCursor::position() const { return isOpen() ? state_->cursor.position() : 0; }

void ResultCursor::close() {
  const Entry entry(state_->connection);
  state_->cursor.close();
  // Under autocommit, this ends the locks that fetching took.
  state_->connection.session.transaction.endStatement();
}

}  // namespace plumbline
