#include "routine/declarations.hpp"

#include "routine/cursor.hpp"

namespace plumbline::engine {
namespace {

std::optional<HostVariable> offerToBinder(Variable* variable) {
  if (!variable) return std::nullopt;
  return HostVariable{variable->index, variable->type, &variable->marks()};
}

}  // namespace

Variable* Declarations::findVariable(const std::string& qualifier, const std::string& name) const {
  if (qualifier.empty() ? !needsQualifier : qualifier == label) {
    for (Variable* variable : variables) {
      if (variable->name == name) return variable;
    }
    if (needsQualifier) {
      // A column also answers to its system name.
      if (const auto column = findColumn(*trigger->columns, name)) return variables[*column];
    }
  }
  return outer ? outer->findVariable(qualifier, name) : nullptr;
}

Variable* Declarations::findMarker(std::size_t index) const {
  if (index < markers.size()) return markers[index];
  return outer ? outer->findMarker(index) : nullptr;
}

Cursor* Declarations::findCursor(const std::string& name) const {
  for (Cursor* cursor : cursors) {
    if (cursor->name() == name) return cursor;
  }
  return outer ? outer->findCursor(name) : nullptr;
}

const std::string& Declarations::conditionState(const std::string& name) const {
  for (const auto& [declared, sqlstate] : conditions) {
    if (declared == name) return sqlstate;
  }
  if (!outer) fail(conditions::undefinedCondition, "{}", name);
  return outer->conditionState(name);
}

std::optional<HostVariable> Declarations::variable(std::span<const std::string> parts) const {
  if (parts.size() > 2) return std::nullopt;
  return offerToBinder(findVariable(parts.size() == 2 ? parts.front() : std::string(), parts.back()));
}

bool Declarations::cameLater(const Table& table) const {
  return program.createdAt && !program.environment.routines().existedAt(*program.createdAt, table);
}

std::optional<HostVariable> Declarations::marker(std::size_t index) const {
  return offerToBinder(findMarker(index));
}

std::optional<HostVariable> Declarations::triggerEvent(ChangeKind event) const {
  return offerToBinder(trigger ? trigger->events[static_cast<std::size_t>(event)] : nullptr);
}

std::optional<HostVariable> Declarations::cursorRow(const std::string& /*cursor*/) const {
  return offerToBinder(currentRow);
}

std::optional<TransitionTable> Declarations::transitionTable(const std::string& name) const {
  if (!trigger) return std::nullopt;
  const bool isNew = name == trigger->trigger->newTable;
  if (!isNew && name != trigger->trigger->oldTable) return std::nullopt;
  return TransitionTable{isNew, trigger->columns, trigger->origin};
}

}  // namespace plumbline::engine
