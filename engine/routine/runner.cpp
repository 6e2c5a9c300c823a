#include "routine/runner.hpp"

#include <algorithm>

#include "routine/stored_body.hpp"

namespace plumbline::engine {

template <class Body>
class Runner::Lease {
 public:
  template <class Defined>
  Lease(Runner& runner, const Defined& defined)
      : runner_(runner), version_(runner.environment_.catalog.version()) {
    if (std::exchange(runner.version_, version_) != version_) runner.idle_.clear();
    idle_ = &runner.idle_[&defined];
    if (idle_->empty()) {
      body_ = std::make_unique<Body>(runner.environment_, defined);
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

  Body* operator->() const { return static_cast<Body*>(body_.get()); }

 private:
  Runner& runner_;
  CatalogVersion version_;
  Bodies* idle_;
  std::unique_ptr<StoredBody> body_;
};

Runner::Runner(Environment& environment) : environment_(environment) {}

Runner::~Runner() = default;

Value Runner::callFunction(const Routine& function, std::span<Value> arguments) {
  Lease<CompiledRoutine> body(*this, function);
  const Transaction::Level level(environment_.transaction, &conditions::barredInFunction);
  body->passArguments(arguments);
  body->program.runForCaller();
  return std::move(body->program.result);
}

bool Runner::callTableFunction(const Routine& function, std::span<Value> arguments,
                               FunctionRef<bool(std::span<const Value>)> consume) {
  Lease<CompiledRoutine> body(*this, function);
  const Transaction::Level level(environment_.transaction, &conditions::barredInFunction);
  body->passArguments(arguments);
  body->program.consumer = &consume;
  body->program.consumerStopped = false;
  body->program.runForCaller();
  return !body->program.consumerStopped;
}

void Runner::callProcedure(const Routine& procedure, std::span<Value> arguments, std::span<Marks> marks,
                           FunctionRef<void(Program&)> finish) {
  Lease<CompiledRoutine> body(*this, procedure);
  const ast::CreateRoutine& syntax = body->syntax();
  if (syntax.autonomous) fail(conditions::notImplemented, "calling an AUTONOMOUS procedure");
  std::optional<Transaction::Level> level;
  if (syntax.newSavepointLevel) level.emplace(environment_.transaction, nullptr);

  body->passArguments(arguments, marks);
  body->program.runForCaller();
  body->takeArguments(arguments, marks);
  finish(body->program);
  if (syntax.commitOnReturn) environment_.transaction.commit(false);
}

void Runner::fireTrigger(const Trigger& trigger, const TriggerFiring& firing) {
  Lease<CompiledTrigger>(*this, trigger)->fire(firing);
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
  if (CompiledRoutine::syntaxOf(routine).body)
    static_cast<void>(CompiledRoutine(environment_, routine, true));
}

std::vector<ObjectKey> Runner::check(const Trigger& trigger) {
  Usage usage;
  static_cast<void>(CompiledTrigger(environment_, trigger, &usage));
  const auto mode = trigger.definition->as<ast::Definition, ast::CreateTrigger>()->mode;
  const bool readsTarget =
      std::ranges::count(usage.objects, ObjectKey{ObjectKind::Table, trigger.target}) > 0;
  if (trigger.time == Trigger::Time::Before && mode != ast::CreateTrigger::Mode::Db2Row && readsTarget) {
    fail(conditions::clausesConflict, "a BEFORE trigger that reads its own table needs MODE DB2ROW");
  }
  return usage.objects;
}

}  // namespace plumbline::engine
