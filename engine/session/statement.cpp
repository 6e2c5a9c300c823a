#include "plumbline/statement.hpp"

#include <algorithm>
#include <utility>

#include "routine/client.hpp"
#include "routine/client_values.hpp"
#include "session/describe.hpp"
#include "session/result_cursor.hpp"
#include "types/text.hpp"

namespace plumbline {

using engine::Connection;
using engine::PreparedQuery;

namespace {

PreparedQuery::Use useFor(const engine::ast::SelectStatement& select, const CursorOptions& options) {
  using Access = engine::ast::SelectStatement::Access;
  const bool asked = options.update && select.access != Access::ReadOnly;
  return asked || select.access == Access::Update ? PreparedQuery::Use::CursorForUpdate
                                                  : PreparedQuery::Use::Client;
}

}  // namespace

Cell Parameter::cell() const {
  try {
    return engine::cellOfParameter(*this);
  } catch (const engine::SqlError&) {
    return std::nullopt;
  }
}

struct PreparedStatement::State {
  explicit State(Connection& connection) : connection(connection) {}

  void prepare(std::string_view sql) {
    const Connection::Entry entry(connection);
    prepared = Connection::guarded([&] {
      connection.session.limits.start();
      sent.emplace(sql, connection.execution, connection.runner);
      kind = engine::kindOf(sent->statement.syntax());
      sent->statement.bind();
      describe();
      return Result();
    });
    prepared.seams = connection.session.seams.take();
  }

  /// Does the work of one execution, unless preparing failed.
  template <class Work>
  Result perform(const Work& work) {
    if (prepared.failed()) return prepared;
    Result result = connection.perform(work);
    // A quirk that acts on binding has acted on every execution.
    for (const ReachedSeam& seam : prepared.seams) {
      if (std::ranges::count(result.seams, seam) == 0) result.seams.push_back(seam);
    }
    return result;
  }

  Result execute(std::span<const Parameter> values, const CursorOptions& options) {
    forgetLastExecution();
    const engine::ast::SelectStatement* select = sent->statement.select();
    if (select) {
      connection.runner.clientCursors.requireFree(options.name);
      sent->statement.useQueryAs(useFor(*select, options));
    }
    Result result = run(values);
    if (result.failed() || sent->statement.program().isBody()) return result;
    std::vector<engine::OpenRows>& sets = sent->invocation().outcome.resultSets;
    if (select) {
      openCursor(*select, std::move(sets.front()), options);
    } else {
      openResultSets(sets);
      keepOutputs();
    }
    result.out.reset();
    return result;
  }

  Result executeBatch(std::span<const Parameter> values, std::size_t sets,
                      std::vector<std::int64_t>& counts) {
    forgetLastExecution();
    if (kind < StatementKind::Insert || kind > StatementKind::Merge)
      engine::fail(engine::conditions::barredHere, "a batch is of INSERT, UPDATE, DELETE or MERGE");
    const std::size_t width = parameters.size();
    if (values.size() != engine::UInt128{sets} * width) engine::fail(engine::conditions::markerCount);
    engine::Transaction& transaction = connection.session.transaction;
    const engine::UndoLog::Position start = transaction.startStatement();
    engine::Warnings warnings;
    Result total;
    total.count = 0;
    for (std::size_t set = 0; set < sets; ++set) {
      Result one = Connection::guarded([&] {
        connection.execution.poll();
        return run(values.subspan(set * width, width));
      });
      if (one.failed()) {
        if (transaction.isControlled()) connection.session.undo.rollBackTo(start);
        return one;
      }
      for (Condition& warning : one.warnings) warnings.add(std::move(warning));
      *total.count += counts.emplace_back(*one.count);
    }
    total.warnings = warnings.take();
    if (!total.warnings.empty()) total.status = total.warnings.back();
    if (total.count == 0) total.status = engine::makeCondition(engine::conditions::noRow);
    return total;
  }

  Connection& connection;
  Result prepared;
  std::optional<engine::ClientStatement> sent;
  StatementKind kind = StatementKind::Other;
  std::vector<FieldInfo> parameters;
  std::vector<FieldInfo> columns;

  /// A query's cursor is kept while it is closed, for the next execution.
  std::vector<ResultCursor> cursors;
  std::size_t opened = 0;
  engine::RowBuffer outputValues{0};
  RowBlock::Rows outputs{&connection.execution.formats, &outputValues};
  std::int64_t returnStatus = 0;
  engine::Value generatedKey;

 private:
  void describe() {
    const engine::DynamicStatement& statement = sent->statement;
    if (std::exchange(described_, statement.binding()) == statement.binding()) return;
    cursors.clear();
    parameters = engine::describeMarkers(statement.markers(), kind);
    if (statement.select()) columns = engine::describeColumns(statement.query());
  }

  void forgetLastExecution() {
    for (ResultCursor& cursor : cursors) cursor.state_->cursor.close();
    opened = 0;
    outputValues.shrink(0);
    returnStatus = 0;
    generatedKey = engine::Value();
  }

  Result run(std::span<const Parameter> values) {
    sent->take(values);
    describe();
    const engine::Execution& execution = connection.execution;
    const std::uint64_t identities = execution.identitiesGiven;
    Result result = sent->run();
    if (kind == StatementKind::Call)
      returnStatus = sent->invocation().outcome.diagnostics.counts.returnStatus;
    if (execution.identitiesGiven != identities && !result.failed()) generatedKey = execution.identityValue;
    return result;
  }

  ResultCursor::State& addCursor(const PreparedQuery& query, const CursorOptions& options) {
    cursors.push_back(ResultCursor(std::make_unique<ResultCursor::State>(connection, *sent, query, options)));
    return *cursors.back().state_;
  }

  void openCursor(const engine::ast::SelectStatement& select, engine::OpenRows&& rows,
                  const CursorOptions& options) {
    if (cursors.empty() || options != asked_) {
      cursors.clear();
      addCursor(rows.query, asked_ = options);
    }
    ResultCursor::State& state = *cursors.front().state_;
    state.cursor.open(select, std::move(rows));
    state.options.update = state.cursor.isUpdatable();
    connection.runner.clientCursors.add(state.cursor);
    opened = 1;
  }

  void openResultSets(std::vector<engine::OpenRows>& sets) {
    cursors.clear();
    for (engine::OpenRows& rows : sets)
      addCursor(rows.query, {rows.name, rows.scroll, rows.hold}).cursor.open(std::move(rows));
    opened = cursors.size();
  }

  void keepOutputs() {
    const std::span<const engine::ParameterMarker> markers = sent->statement.markers();
    const auto isOutput = [](const engine::ParameterMarker& marker) {
      return marker.mode != engine::ParameterMode::In;
    };
    if (kind != StatementKind::Call && std::ranges::none_of(markers, isOutput)) return;
    outputValues = engine::RowBuffer(markers.size());
    outputs.types.clear();
    const std::span<engine::Value> row = outputValues.append();
    for (std::size_t i = 0; i < markers.size(); ++i) {
      outputs.types.push_back(markers[i].type);
      if (isOutput(markers[i])) row[i] = sent->invocation()[sent->statement.variable(i)];
    }
  }

  /// The binding that `parameters`, `columns` and a query's cursor are of.
  std::uint64_t described_ = 0;
  CursorOptions asked_;
};

PreparedStatement Session::prepare(std::string_view sql) {
  PreparedStatement statement(std::make_unique<PreparedStatement::State>(*state_));
  statement.state_->prepare(sql);
  return statement;
}

PreparedStatement::PreparedStatement(std::unique_ptr<State> state) : state_(std::move(state)) {}

PreparedStatement::PreparedStatement(PreparedStatement&&) noexcept = default;

PreparedStatement& PreparedStatement::operator=(PreparedStatement&& other) noexcept {
  PreparedStatement replaced(std::move(other));
  std::swap(state_, replaced.state_);
  return *this;
}

PreparedStatement::~PreparedStatement() {
  if (!state_) return;
  const Connection::Entry entry(state_->connection);
  state_.reset();
}

const Condition& PreparedStatement::status() const { return state_->prepared.status; }

StatementKind PreparedStatement::kind() const { return state_->kind; }

const std::vector<FieldInfo>& PreparedStatement::parameters() const { return state_->parameters; }

const std::vector<FieldInfo>& PreparedStatement::columns() const { return state_->columns; }

Result PreparedStatement::execute(std::span<const Parameter> values, const CursorOptions& cursor) {
  return state_->perform([&] { return state_->execute(values, cursor); });
}

BatchResult PreparedStatement::executeBatch(std::span<const Parameter> values, std::size_t sets) {
  BatchResult batch;
  batch.result = state_->perform([&] { return state_->executeBatch(values, sets, batch.counts); });
  return batch;
}

std::span<ResultCursor> PreparedStatement::cursors() { return {state_->cursors.data(), state_->opened}; }

RowBlock PreparedStatement::outputs() const {
  RowBlock block;
  block.isLast = true;
  block.rows_ = &state_->outputs;
  block.size_ = state_->outputValues.size();
  return block;
}

std::int64_t PreparedStatement::returnStatus() const { return state_->returnStatus; }

Cell PreparedStatement::generatedKey() const {
  const engine::Value& key = state_->generatedKey;
  return key.isNull() ? Cell() : engine::cellText(key, engine::DataType::decimal(31, 0));
}

}  // namespace plumbline
