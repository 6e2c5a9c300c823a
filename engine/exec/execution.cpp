#include "exec/execution.hpp"

#include <algorithm>

#include "base/stack.hpp"
#include "exec/database_state.hpp"
#include "exec/prepared.hpp"
#include "exec/register_values.hpp"

namespace plumbline::engine {
namespace {

/// Db2 for i's own limit on cascaded triggers.
constexpr int maxTriggerDepth = 200;
constexpr int maxBodyDepth = 2000;

}  // namespace

Execution::Execution(SessionState& session)
    : session(session),
      ownRegisters_(std::make_unique<RegisterValues>(session.database.options.user, options.naming)),
      registers_(ownRegisters_.get()) {
  followOptions();
}

Execution::Execution(const Execution& caller, const Callee& callee)
    : session(caller.session),
      access(std::min(caller.access, callee.access)),
      nesting_(caller.nesting_.deeper(callee)),
      registers_(caller.registers_) {
  formats = callee.formats;
}

Execution::Execution(const Execution& caller, SessionState& autonomous)
    : session(autonomous), access(caller.access), nesting_(caller.nesting_), registers_(caller.registers_) {
  formats = caller.formats;
}

Execution::~Execution() {
  if (callerReadsThePast_) session.readThePast(*callerReadsThePast_);
}

Execution::Nesting Execution::Nesting::deeper(const Callee& callee) const {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  Nesting inner = *this;
  if (inner.bodies++ == 0) inner.stackBase = here;
  if (callee.isTrigger) ++inner.triggers;
  if (callee.routine) inner.routine = callee.routine;
  if (inner.triggers > maxTriggerDepth || inner.bodies > maxBodyDepth ||
      inner.stackBase > here + stackShare()) {
    fail(conditions::nestedTooDeep, "at level {}", inner.bodies);
  }
  return inner;
}

void Execution::followOptions() {
  const Job& job = options.job;
  formats = {job.dateFormat,    job.dateSeparator, job.timeFormat,
             job.timeSeparator, job.decimalPoint,  formats.rounding};
  ownRegisters_->setNaming(options.naming);
}

void Execution::copyFrom(const Execution& original) {
  *ownRegisters_ = *original.registers_;
  formats = original.formats;
  identityValue = unshared(original.identityValue);
  identitiesGiven = original.identitiesGiven;
}

void Execution::noteKeptState() {
  if (nesting_.routine || nesting_.triggers > 0) session.bodyKeptStateAt = catalog.version();
}

std::uint64_t Execution::randomBits() { return session.database.randomBits(); }

std::string Execution::registerText(Register id) const {
  if (const Routine* routine = nesting_.routine) {
    if (id == Register::RoutineSchema) return routine->name.schema;
    if (id == Register::RoutineSpecificName) return routine->name.name;
    if (id == Register::RoutineType) return routine->kind == Routine::Kind::Procedure ? "P" : "F";
  }
  if (id == Register::JobName) return session.locker.jobName();
  return id == Register::RoundingMode ? std::string(nameOf(formats.rounding)) : registers_->text(id);
}

void Execution::setRegister(Register id, std::span<const std::string> values) {
  if (id == Register::RoundingMode) {
    const std::optional<Rounding> rounding =
        values.empty() ? Formats().rounding : roundingNamed(values.front());
    if (!rounding) fail(conditions::badArgument, "{} is not a rounding mode", values.front());
    formats.rounding = *rounding;
    return;
  }
  ownRegisters().set(id, values);
}

const Value& Execution::systemTime() const { return registers_->systemTime; }

void Execution::setSystemTime(Value time) {
  if (!callerReadsThePast_) callerReadsThePast_ = session.readsThePast();
  session.readThePast(!time.isNull());
  ownRegisters().systemTime = std::move(time);
}

RegisterValues& Execution::ownRegisters() {
  if (!ownRegisters_) {
    ownRegisters_ = std::make_unique<RegisterValues>(*registers_);
    registers_ = ownRegisters_.get();
  }
  return *ownRegisters_;
}

NameContext Execution::currentNames() const {
  NameContext current = registers_->names();
  if (current.usesLibraryList()) current.followLibraryList(session.libraryList());
  if (current.searchesLibraryList) current.creationSchema = session.creationLibrary();
  current.sortSequence = options.job.sortSequence;
  current.language = session.language;
  return current;
}

const Value& Execution::global(const GlobalVariable& variable) {
  const auto [entry, first] = session.globals.try_emplace({variable.createdAt, variable.name});
  if (!first || !variable.defaultValue) return entry->second;
  try {
    const PreparedRow initial({variable.defaultValue.tree.get(), 1}, {&variable.type, 1}, Conversion::Storage,
                              {&catalog, &variable.names});
    Value value;
    initial.evaluate(*this, {}, {&value, 1});
    *variable.marks |= initial.marks(0);
    return entry->second = std::move(value);
  } catch (const SqlError&) {
    session.globals.erase(entry);
    throw;
  }
}

void Execution::setGlobal(const GlobalVariable& variable, Value value) {
  session.globals[{variable.createdAt, variable.name}] = std::move(value);
}

}  // namespace plumbline::engine
