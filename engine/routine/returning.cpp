// RETURN and PIPE.
#include <algorithm>

#include "routine/builder.hpp"
#include "routine/destination.hpp"
#include "routine/prepared_value.hpp"

namespace plumbline::engine {
namespace {

/// RETURN of nothing, a procedure's status or a scalar function's result.
class ReturnStep final : public Step {
 public:
  ReturnStep(const Site& site, const ast::Expr* value) : Step(site), value_(value) {}

  Flow run() override {
    if (!value_) return Flow::Return;
    const Flow flow = attempt([&] {
      const bool isFunction = program.kind == Program::Kind::ScalarFunction;
      const PreparedValue& value = prepared_.get(program, [&] {
        const DataType type = isFunction ? program.routine->returnType : DataType::integer();
        return PreparedValue(*value_, type, Conversion::Storage, site.context());
      });
      program.result = value.evaluate(program);
      if (isFunction) *program.routine->resultMarks |= value.marks();
    });
    return flow == Flow::Next ? Flow::Return : flow;
  }

 private:
  const ast::Expr* value_;
  Late<PreparedValue> prepared_;
};

/// A step that gives rows of a table function's result.
class RowStep : public Step {
 public:
  explicit RowStep(const Site& site) : Step(site) {
    for (const TableColumn& column : program.routine->resultColumns) types.push_back(column.type);
    row.resize(types.size());
  }

 protected:
  std::vector<DataType> types;
  std::vector<Value> row;
};

class PipeStep final : public RowStep {
 public:
  PipeStep(const Site& site, const ast::Pipe& pipe) : RowStep(site), pipe_(pipe) {}

  Flow run() override {
    const Flow flow = attempt([&] {
      const PreparedRow& values = values_.get(
          program, [&] { return PreparedRow(pipe_.values, types, Conversion::Storage, site.context()); });
      values.evaluate(environment, program.activation, row);
      for (std::size_t i = 0; i < row.size(); ++i) *program.routine->resultMarks |= values.marks(i);
      program.pipe(row);
    });
    return program.consumerStopped ? Flow::Return : flow;
  }

 private:
  const ast::Pipe& pipe_;
  Late<PreparedRow> values_;
};

class ReturnRowsStep final : public RowStep {
 public:
  ReturnRowsStep(const Site& site, const ast::Query& query) : RowStep(site), query_(query) {}

  Flow run() override {
    const Flow flow = attempt([&] {
      const PreparedQuery& query = prepared_.get(program, [&] { return bind(); });
      query.run(environment, program.activation, [&](std::span<const Value> found) {
        for (std::size_t i = 0; i < row.size(); ++i) {
          row[i] = Value();
          if (!found[i].isNull()) converters_[i](found[i], row[i], environment);
        }
        return program.pipe(row);
      });
      for (std::size_t i = 0; i < row.size(); ++i) {
        *program.routine->resultMarks |= query.columnMarks(i) | query.rowMarks();
      }
    });
    return flow == Flow::Next || program.consumerStopped ? Flow::Return : flow;
  }

 private:
  PreparedQuery bind() {
    PreparedQuery query(query_, PreparedQuery::Use::Internal, site.context());
    if (query.columns().size() != types.size()) fail(conditions::columnListLength, "RETURNS TABLE");
    converters_.clear();
    for (std::size_t i = 0; i < types.size(); ++i) {
      converters_.push_back(assignmentConverter(query.columns()[i].type, types[i], Conversion::Storage));
    }
    return query;
  }

  const ast::Query& query_;
  Late<PreparedQuery> prepared_;
  std::vector<Converter> converters_;
};

}  // namespace

StepPtr buildStep(const ast::Return& statement, const Builder& builder) {
  const Program::Kind kind = builder.site.program.kind;
  const ast::Expr* value = statement.value ? &*statement.value : nullptr;
  if (kind == Program::Kind::ScalarFunction && !value) fail(conditions::badReturn, "a value is needed");
  if (kind != Program::Kind::TableFunction || !value)
    return std::make_unique<ReturnStep>(builder.site, value);
  const auto* rows = value->as<ast::Subquery>();
  if (!rows) fail(conditions::badReturn, "a query is needed");
  return std::make_unique<ReturnRowsStep>(builder.site, *rows->query);
}

StepPtr buildStep(const ast::Pipe& pipe, const Builder& builder) {
  const Program& program = builder.site.program;
  if (program.kind != Program::Kind::TableFunction)
    fail(conditions::barredHere, "PIPE needs a table function");
  if (pipe.values.size() > 1 && pipe.values.size() != program.routine->resultColumns.size()) {
    fail(conditions::valueCount, "PIPE");
  }
  return std::make_unique<PipeStep>(builder.site, pipe);
}

}  // namespace plumbline::engine
