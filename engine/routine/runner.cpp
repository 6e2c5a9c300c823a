#include "routine/runner.hpp"

#include <algorithm>

#include "routine/builder.hpp"

namespace plumbline::engine {
namespace {

constexpr ConditionKind barredInFunction{-751, "42987",
                                         "the statement is not allowed in a function"};  // MOVE

const ast::CreateRoutine& syntaxOf(const Routine& routine) {
  return *routine.definition->as<ast::Definition, ast::CreateRoutine>();
}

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

bool skipsCall(const Routine& function, std::span<const Value> arguments) {
  return !function.calledOnNullInput && std::ranges::any_of(arguments, &Value::isNull);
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

struct Runner::Body {
  Body(Environment& environment, const Routine& defined, bool checking)
      : routine(defined), program(environment, programKindOf(defined), defined.names) {
    const ast::CreateRoutine& syntax = syntaxOf(defined);
    describe({defined.name.schema, defined.callName}, *defined.definition, syntax.options, checking);
    program.routine = &*routine;
    program.createdAt = defined.createdAt;
    program.access = accessOf(syntax);
    program.declaredResultSets = static_cast<std::size_t>(syntax.resultSets);

    Declarations& scope = program.openScope(nullptr, defined.callName);
    for (const Parameter& parameter : defined.parameters) {
      if (syntax.body && scope.findVariable({}, parameter.name)) {
        fail(conditions::duplicateName, "parameter {}", parameter.name);
      }
      scope.variables.push_back(
          &program.declare(parameter.name, syntax.source ? parameter.type.source() : parameter.type));
    }
    parameters = scope.variables;
    if (syntax.source) {
      scope.markers = parameters;
      sourced = sourcedBody(*syntax.source, parameters.size());
    } else if (!syntax.body) {
      fail(conditions::notImplemented, "calling the external routine {}", program.name);
    }
    compileProgram(program, scope, syntax.source ? sourced : *syntax.body->statement);
  }

  Body(Environment& environment, const Trigger& defined, bool checking, Usage* usage = nullptr)
      : trigger(defined), program(environment, Program::Kind::Trigger, defined.names) {
    const auto& syntax = *defined.definition->as<ast::Definition, ast::CreateTrigger>();
    describe(defined.name, *defined.definition, syntax.options, checking);
    program.usage = usage;
    if (defined.time == Trigger::Time::Before) program.access = Access::Read;

    table = environment.catalog.find<Table>(defined.target);
    view = environment.catalog.find<View>(defined.target);
    if (!table && !view) fail(conditions::undefinedObject, "{}", defined.target.text());
    names = {&*trigger, table ? &table->columns : &view->columns, table ? table->data.get() : nullptr, {}};
    while (names.events.size() < 3) names.events.push_back(&program.declare({}, DataType::boolean()));

    Declarations& top = program.openScope(nullptr);
    top.trigger = &names;
    const Declarations& withOld = declareRow(top, defined.oldRow, false, oldRow);
    const Declarations& withNew =
        declareRow(withOld, defined.newRow, defined.time == Trigger::Time::Before, newRow);
    compileProgram(program, withNew, *syntax.body.statement, syntax.when ? &syntax.when->tree : nullptr);
  }

  void describe(const QualifiedName& name, const ast::Statement& definition,
                std::span<const ast::Option> options, bool checking) {
    program.name = name.text();
    program.firstLine = definition.line;
    program.options = readOptions(options, program.names);
    program.checking = checking;
  }

  const Declarations& declareRow(const Declarations& outer, const std::string& name, bool assignable,
                                 std::vector<Variable*>& row) {
    if (name.empty()) return outer;
    Declarations& scope = program.openScope(&outer, name);
    scope.needsQualifier = true;
    for (const TableColumn& column : *names.columns) {
      Variable& variable = program.declare(column.name, column.type);
      variable.readOnly = !assignable;
      variable.column = row.size();
      variable.table = table.get();
      row.push_back(&variable);
    }
    scope.variables = row;
    return scope;
  }

  void passArguments(std::span<Value> arguments) {
    for (std::size_t i = 0; i < parameters.size(); ++i)
      program.values[parameters[i]->index] = std::move(arguments[i]);
  }

  /// The image that an event lacks is all nulls.
  void loadRow(const std::vector<Variable*>& row, std::span<const Value> image) {
    if (row.empty()) return;
    Value* first = &program.values[row.front()->index];
    if (image.empty()) {
      std::fill_n(first, row.size(), Value());
    } else {
      std::copy_n(image.begin(), row.size(), first);
    }
  }

  std::optional<Routine> routine;
  std::vector<Variable*> parameters;
  ast::Statement sourced;

  std::optional<Trigger> trigger;
  Definition<Table> table;
  Definition<View> view;
  TriggerNames names;
  std::vector<Variable*> oldRow;
  std::vector<Variable*> newRow;

  Program program;
};

class Runner::Lease {
 public:
  template <class Defined>
  Lease(Runner& runner, const Defined& defined)
      : runner_(runner), version_(runner.environment_.catalog.version()) {
    if (std::exchange(runner.version_, version_) != version_) runner.idle_.clear();
    idle_ = &runner.idle_[&defined];
    if (idle_->empty()) {
      body_ = std::make_unique<Body>(runner.environment_, defined, false);
      // So that giving it back cannot fail.
      idle_->reserve(idle_->capacity() + 1);
    } else {
      body_ = std::move(idle_->back());
      idle_->pop_back();
    }
  }

  ~Lease() {
    if (runner_.version_ == version_) idle_->push_back(std::move(body_));
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  Body* operator->() const { return body_.get(); }

 private:
  Runner& runner_;
  CatalogVersion version_;
  Bodies* idle_;
  std::unique_ptr<Body> body_;
};

Runner::Runner(Environment& environment) : environment_(environment) {}

Runner::~Runner() = default;

Value Runner::callFunction(const Routine& function, std::span<Value> arguments) {
  if (skipsCall(function, arguments)) return {};
  Lease body(*this, function);
  const Transaction::Level level(environment_.transaction, &barredInFunction);
  body->passArguments(arguments);
  body->program.runForCaller();
  return std::move(body->program.result);
}

bool Runner::callTableFunction(const Routine& function, std::span<Value> arguments,
                               FunctionRef<bool(std::span<const Value>)> consume) {
  if (skipsCall(function, arguments)) return true;
  Lease body(*this, function);
  const Transaction::Level level(environment_.transaction, &barredInFunction);
  body->passArguments(arguments);
  body->program.consumer = &consume;
  body->program.consumerStopped = false;
  body->program.runForCaller();
  return !body->program.consumerStopped;
}

void Runner::callProcedure(const Routine& procedure, std::span<Value> arguments, std::span<Marks> marks,
                           FunctionRef<void(Program&)> finish) {
  const ast::CreateRoutine& syntax = syntaxOf(procedure);
  if (syntax.autonomous) fail(conditions::notImplemented, "calling an AUTONOMOUS procedure");
  const bool commitOnReturn = syntax.commitOnReturn;
  Lease body(*this, procedure);
  std::optional<Transaction::Level> level;
  if (syntax.newSavepointLevel) level.emplace(environment_.transaction, nullptr);

  body->passArguments(arguments);
  for (std::size_t i = 0; i < marks.size(); ++i) body->parameters[i]->ownMarks = marks[i];
  body->program.runForCaller();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] = std::move(body->program.values[body->parameters[i]->index]);
    marks[i] = body->parameters[i]->ownMarks;
  }
  finish(body->program);
  if (commitOnReturn) environment_.transaction.commit(false);
}

void Runner::fireTrigger(const Trigger& trigger, const TriggerFiring& firing) {
  Lease body(*this, trigger);
  Program& program = body->program;
  for (std::size_t event = 0; event < body->names.events.size(); ++event) {
    program.values[body->names.events[event]->index] =
        Value::boolean(event == static_cast<std::size_t>(firing.event));
  }
  body->loadRow(body->oldRow, firing.oldRow);
  body->loadRow(body->newRow, firing.newRow);
  program.activation.oldRows = firing.oldRows;
  program.activation.newRows = firing.newRows;

  Transaction::Atomic atomic(environment_.transaction, conditions::barredInTrigger);
  if (!program.run()) throw SqlError(triggerFailure(*body->trigger, program.diagnostics.conditions.back()));
  atomic.keep();

  if (body->trigger->time == Trigger::Time::Before && !firing.newRow.empty()) {
    for (const Variable* variable : body->newRow) {
      if (variable->assigned) firing.newRow[*variable->column] = std::move(program.values[variable->index]);
    }
  }
}

void Runner::noteTables(CatalogVersion now) {
  for (const auto& [name, table] : environment_.catalog.all<Table>()) firstNoted_.try_emplace(name, now);
}

bool Runner::existedAt(CatalogVersion version, const Table& table) const {
  const auto noted = firstNoted_.find(table.name);
  return table.createdAt < version || (noted != firstNoted_.end() && noted->second <= version);
}

void Runner::check(const Routine& routine) {
  noteTables(routine.createdAt);
  if (syntaxOf(routine).body) static_cast<void>(Body(environment_, routine, true));
}

std::vector<ObjectKey> Runner::check(const Trigger& trigger) {
  Usage usage;
  static_cast<void>(Body(environment_, trigger, true, &usage));
  const auto mode = trigger.definition->as<ast::Definition, ast::CreateTrigger>()->mode;
  const bool readsTarget =
      std::ranges::count(usage.objects, ObjectKey{ObjectKind::Table, trigger.target}) > 0;
  if (trigger.time == Trigger::Time::Before && mode != ast::CreateTrigger::Mode::Db2Row && readsTarget) {
    fail(conditions::clausesConflict, "a BEFORE trigger that reads its own table needs MODE DB2ROW");
  }
  return usage.objects;
}

}  // namespace plumbline::engine
