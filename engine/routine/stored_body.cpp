#include "routine/stored_body.hpp"

#include <algorithm>

#include "routine/builder.hpp"

namespace plumbline::engine {
namespace {

Program::Kind programKindOf(const Routine& routine) {
  switch (routine.kind) {
    case Routine::Kind::ScalarFunction: return Program::Kind::ScalarFunction;
    case Routine::Kind::TableFunction: return Program::Kind::TableFunction;
    case Routine::Kind::Procedure: break;
  }
  return Program::Kind::Procedure;
}

Access accessOf(const ast::CreateRoutine& routine) {
  switch (routine.dataAccess) {
    case ast::DataAccess::NoSql:
    case ast::DataAccess::ContainsSql: return Access::None;
    case ast::DataAccess::ReadsSqlData: return Access::Read;
    case ast::DataAccess::ModifiesSqlData: return Access::Modify;
    case ast::DataAccess::Unspecified: break;
  }
  return routine.kind == ast::CreateRoutine::Kind::Procedure ? Access::Modify : Access::Read;
}

/// `RETURN source(?, ...)`.
ast::Statement sourcedBody(const ast::Name& source, std::size_t parameters) {
  ast::Call call;
  call.name = source;
  for (std::size_t i = 0; i < parameters; ++i) call.arguments.emplace_back(ast::Marker{i}, 0);
  return ast::Statement(ast::Procedural(ast::Return{ast::Expr(std::move(call), 0)}));
}

/// The caller learns of the failure, but only the message says what it was.
Condition triggerFailure(const Trigger& trigger, const Condition& cause) {
  if (isUnhandleable(cause) || cause.sqlcode == conditions::triggerFailed.sqlcode ||
      cause.sqlcode == conditions::nestedTooDeep.sqlcode) {
    return cause;
  }
  Condition failure = makeCondition(conditions::triggerFailed,
                                    fmt::format("{}: SQLCODE {}, SQLSTATE {}: {}", trigger.name.text(),
                                                cause.sqlcode, cause.sqlstate, cause.message));
  failure.routine = cause.routine;
  failure.routineLine = cause.routineLine;
  return failure;
}

}  // namespace

void StoredBody::describe(const QualifiedName& name, const ast::Statement& definition,
                          std::span<const ast::Option> options) {
  program.name = name.text();
  program.firstLine = definition.line;
  program.options = readOptions(options, program.names);
}

CompiledRoutine::CompiledRoutine(Environment& environment, const Routine& routine, bool checking)
    : StoredBody(environment, programKindOf(routine), routine), routine_(routine) {
  const ast::CreateRoutine& written = syntax();
  describe({routine.name.schema, routine.callName}, *routine.definition, written.options);
  if (!written.body && !written.source)
    fail(conditions::notImplemented, "calling the external routine {}", program.name);
  program.checking = checking;
  program.routine = &routine_;
  program.createdAt = routine.createdAt;
  program.access = accessOf(written);
  program.declaredResultSets = static_cast<std::size_t>(written.resultSets);

  Declarations& scope = program.openScope(nullptr, routine.callName);
  for (const Parameter& parameter : routine.parameters) {
    if (written.body && scope.findVariable({}, parameter.name)) {
      fail(conditions::duplicateName, "parameter {}", parameter.name);
    }
    const DataType type = written.source ? parameter.type.source() : parameter.type;
    scope.variables.push_back(&program.declare(parameter.name, type));
  }
  parameters_ = scope.variables;
  if (written.source) {
    scope.markers = parameters_;
    sourced_ = sourcedBody(*written.source, parameters_.size());
  }
  compileProgram(program, scope, written.source ? sourced_ : *written.body->statement);
}

const ast::CreateRoutine& CompiledRoutine::syntaxOf(const Routine& routine) {
  return *routine.definition->as<ast::Definition, ast::CreateRoutine>();
}

void CompiledRoutine::passArguments(std::span<Value> arguments, std::span<const Marks> marks) {
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    program.values[parameters_[i]->index] = std::move(arguments[i]);
    parameters_[i]->ownMarks = marks.empty() ? 0 : marks[i];
  }
}

void CompiledRoutine::takeArguments(std::span<Value> arguments, std::span<Marks> marks) {
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    arguments[i] = std::move(program.values[parameters_[i]->index]);
    marks[i] = parameters_[i]->ownMarks;
  }
}

CompiledTrigger::CompiledTrigger(Environment& environment, const Trigger& trigger, Usage* usage)
    : StoredBody(environment, Program::Kind::Trigger, trigger),
      trigger_(trigger),
      table_(environment.catalog.find<Table>(trigger.target)),
      view_(environment.catalog.find<View>(trigger.target)) {
  const auto& written = *trigger.definition->as<ast::Definition, ast::CreateTrigger>();
  describe(trigger.name, *trigger.definition, written.options);
  if (!table_ && !view_) fail(conditions::targetInUse, "{}", trigger.target.text());
  const bool isBefore = trigger.time == Trigger::Time::Before;
  program.checking = usage != nullptr;
  program.usage = usage;
  program.access = isBefore ? Access::Read : Access::Modify;

  names_ = {
      &trigger_, table_ ? &table_->columns : &view_->columns, table_ ? table_->data.get() : nullptr, {}};
  for (Variable*& event : names_.events) event = &program.declare({}, DataType::boolean());
  Declarations& top = program.openScope(nullptr);
  top.trigger = &names_;
  const Declarations* withOld = declareRow(&top, trigger.oldRow, false, oldRow_);
  const Declarations* withNew = declareRow(withOld, trigger.newRow, isBefore, newRow_);
  compileProgram(program, *withNew, *written.body.statement, written.when ? &written.when->tree : nullptr);
}

void CompiledTrigger::fire(const TriggerFiring& firing) {
  for (std::size_t event = 0; event < names_.events.size(); ++event) {
    program.values[names_.events[event]->index] =
        Value::boolean(event == static_cast<std::size_t>(firing.event));
  }
  loadRow(oldRow_, firing.oldRow);
  loadRow(newRow_, firing.newRow);
  program.activation.oldRows = firing.oldRows;
  program.activation.newRows = firing.newRows;

  const Catalog& catalog = program.environment.catalog;
  const CatalogVersion version = catalog.version();
  Transaction::Atomic atomic(program.environment.transaction, conditions::barredInTrigger);
  if (!program.run()) throw SqlError(triggerFailure(trigger_, program.diagnostics.conditions.back()));
  if (table_ && catalog.version() != version) {
    // The statement that fired it is still writing to the rows that it started with.
    const Definition<Table> now = catalog.find<Table>(trigger_.target);
    if (!now || now->data != table_->data) {
      throw SqlError(
          triggerFailure(trigger_, makeCondition(conditions::targetInUse, trigger_.target.text())));
    }
  }
  atomic.keep();

  if (trigger_.time != Trigger::Time::Before || firing.newRow.empty()) return;
  for (const Variable* variable : newRow_) {
    if (variable->assigned) firing.newRow[*variable->column] = std::move(program.values[variable->index]);
  }
}

const Declarations* CompiledTrigger::declareRow(const Declarations* outer, const std::string& name,
                                                bool assignable, RowVariables& row) {
  if (name.empty()) return outer;
  Declarations& scope = program.openScope(outer, name);
  scope.needsQualifier = true;
  for (const TableColumn& column : *names_.columns) {
    Variable& variable = program.declare(column.name, column.type);
    variable.readOnly = !assignable;
    variable.column = row.size();
    variable.table = table_.get();
    row.push_back(&variable);
  }
  scope.variables = row;
  return &scope;
}

void CompiledTrigger::loadRow(const RowVariables& row, std::span<const Value> image) {
  if (row.empty()) return;
  Value* first = &program.values[row.front()->index];
  // The image that an event lacks is all nulls.
  if (image.empty()) {
    std::fill_n(first, row.size(), Value());
  } else if (image.size() >= row.size()) {
    std::copy_n(image.begin(), row.size(), first);
  } else {
    fail(conditions::targetInUse, "{}", trigger_.target.text());
  }
}

}  // namespace plumbline::engine
