#include "routine/step.hpp"

#include <algorithm>

#include "types/text.hpp"

namespace plumbline::engine {
namespace {

using Handled = ast::HandledCondition;

Handled::Kind generalClass(const Condition& condition) {
  if (condition.sqlstate.starts_with("02")) return Handled::Kind::NotFound;
  return condition.isError() ? Handled::Kind::SqlException : Handled::Kind::SqlWarning;
}

/// A handler for the SQLSTATE itself beats one for its class.
const Handler* findHandler(const Handlers& handlers, const Condition& condition) {
  const Handler* general = nullptr;
  for (const Handler& handler : handlers.list) {
    for (const Handled& handled : handler.conditions) {
      if (handled.kind == Handled::Kind::Sqlstate && handled.value == condition.sqlstate) return &handler;
      if (handled.kind == generalClass(condition)) general = &handler;
    }
  }
  return general;
}

}  // namespace

bool isUnhandleable(const Condition& condition) {
  return std::ranges::any_of(
      std::initializer_list<ConditionKind>{conditions::notImplemented, conditions::cancelled,
                                           conditions::outOfMemory, conditions::internalError},
      [&](const ConditionKind& kind) { return kind.sqlcode == condition.sqlcode; });
}

Step::Step(const Site& site) : site(site) {
  if (!program.isBody()) return;
  sqlcode_ = site.scope->findVariable({}, "SQLCODE");
  sqlstate_ = site.scope->findVariable({}, "SQLSTATE");
  if (sqlcode_ && !sqlcode_->type.isInteger()) sqlcode_ = nullptr;
  if (sqlstate_ && !(sqlstate_->type.isCharacter() && sqlstate_->type.length == 5)) sqlstate_ = nullptr;
}

Flow Step::raise(Condition condition) {
  program.diagnostics.counts = {};
  if (condition.isError()) {
    noteError(std::move(condition));
  } else {
    program.diagnostics.conditions = {std::move(condition)};
  }
  return dispatch();
}

void Step::require(Access access) const {
  if (access == Access::Modify && environment.transaction.isReadOnly()) fail(conditions::readOnlyTransaction);
  if (environment.access >= access) return;
  fail(access == Access::Modify ? conditions::modifyingNotAllowed : conditions::readingNotAllowed);
}

void Step::noteError(Condition error) {
  if (!program.name.empty()) {
    // An offset into the CREATE statement means nothing to the caller.
    error.offset.reset();
    if (error.routine.empty()) {
      error.routine = program.name;
      error.routineLine = site.statement->line - program.firstLine + 1;
    }
  } else if (program.isBody() && !error.offset) {
    error.offset = site.statement->offset;
  }
  environment.warnings.take();
  program.diagnostics.conditions = {std::move(error)};
}

void Step::storeStatus(const Condition* condition) {
  if (sqlcode_) program.values[sqlcode_->index] = Value::integer(condition ? condition->sqlcode : 0);
  if (sqlstate_) {
    const std::string_view sqlstate = condition ? std::string_view(condition->sqlstate) : "00000";
    program.values[sqlstate_->index] = stringFromUtf8(sqlstate, sqlstate_->type.ccsid);
  }
}

Flow Step::dispatch() {
  const Condition& condition = program.diagnostics.conditions.back();
  const bool isError = condition.isError();
  publishStatus(&condition);
  if (isUnhandleable(condition)) return Flow::Failed;

  for (const Handlers* handlers = site.handlers; handlers; handlers = handlers->outer) {
    const Handler* handler = findHandler(*handlers, condition);
    if (!handler) continue;
    using Kind = ast::HandlerDeclaration::Kind;
    if (handler->kind == Kind::Undo) handlers->atomic->undo();

    const Diagnostics stacked = program.diagnostics;
    const Diagnostics* outer = std::exchange(program.stacked, &stacked);
    const Flow flow = handler->body.run();
    program.stacked = outer;
    if (flow != Flow::Next) return flow;

    program.diagnostics.conditions.clear();
    publishStatus();
    if (handler->kind != Kind::Continue) return handlers->exit;
    return isError ? Flow::Recovered : Flow::Next;
  }
  return isError ? Flow::Failed : Flow::Next;
}

bool Steps::land(Flow jump, std::size_t& next) const {
  const auto found = std::ranges::find(landings, jump, &Landing::jump);
  if (found == landings.end()) return false;
  next = found->index;
  return true;
}

}  // namespace plumbline::engine
