// What is behind a client's cursor and the rows that it hands out.
#pragma once

#include <vector>

#include "plumbline/statement.hpp"
#include "routine/client.hpp"
#include "session/connection.hpp"

namespace plumbline {

struct Field::Rows {
  static engine::DataType typeOf(const Field& field) {
    return field.isElement_ ? field.type_->element() : *field.type_;
  }

  const engine::Formats* formats = nullptr;
  const engine::RowBuffer* values = nullptr;
  std::vector<engine::DataType> types = {};
};

/// It is made, opened and ended by its statement, which holds the connection's entry meanwhile.
struct ResultCursor::State {
  State(engine::Connection& connection, engine::ClientStatement& sent, const engine::PreparedQuery& query,
        const CursorOptions& options);
  ~State();
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  RowBlock fetch(std::size_t most, FetchFrom from, std::int64_t distance);
  /// Within a block. A row that cannot be had ends the block, and the next fetch meets its error.
  bool fetchNext();

  engine::Connection& connection;
  CursorOptions options;
  engine::DeclaredCursor declared;
  engine::Cursor cursor;
  std::vector<FieldInfo> columns;
  RowBlock::Rows rows;
};

}  // namespace plumbline
