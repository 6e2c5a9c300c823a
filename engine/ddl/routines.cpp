// CREATE PROCEDURE and CREATE FUNCTION.
#include <algorithm>

#include "ddl/statements.hpp"
#include "ddl/system_names.hpp"

namespace plumbline::engine {
namespace {

Parameter makeParameter(const ast::Parameter& written, const Definer& definer) {
  Parameter parameter{written.name, definer.resolve(written.type), static_cast<ParameterMode>(written.mode)};
  if (!written.defaultValue) return parameter;
  if (parameter.mode == ParameterMode::Out)
    fail(conditions::parameterModeMisused, "OUT parameter {} has a default", written.name);
  parameter.defaultValue = storedExpr(*written.defaultValue);
  return parameter;
}

/// Procedures differ by their number of parameters, functions by the parameters' types.
bool sameSignature(const Routine& a, const Routine& b) {
  const bool isProcedure = a.kind == Routine::Kind::Procedure;
  if (a.callName != b.callName || a.name.schema != b.name.schema ||
      isProcedure != (b.kind == Routine::Kind::Procedure)) {
    return false;
  }
  if (isProcedure) return a.parameters.size() == b.parameters.size();
  return std::ranges::equal(a.parameters, b.parameters, sameSignatureType, &Parameter::type,
                            &Parameter::type);
}

/// Drops what OR REPLACE replaces, and gives the routine its specific name.
void claimSignature(Routine& routine, const ast::CreateRoutine& create, Definer& definer) {
  std::string specific = create.specificName.name;
  for (const auto& old :
       definer.select<Routine>([&](const Routine& other) { return sameSignature(routine, other); })) {
    if (!create.orReplace) fail(conditions::signatureTaken, "{}", routine.name.text());
    if (specific.empty()) specific = old->name.name;
    definer.erase(*old);
  }
  const auto isTaken = [&](const std::string& name) {
    return definer.catalog.find<Routine>({routine.name.schema, name}) != nullptr;
  };
  if (specific.empty())
    specific = isTaken(routine.callName) ? objectSystemName(routine.callName, isTaken) : routine.callName;
  routine.name.name = specific;
  const auto holder = definer.catalog.find<Routine>(routine.name);
  if (holder && !(create.orReplace && holder->callName == routine.callName)) {
    fail(conditions::objectExists, "specific name {}", routine.name.text());
  }
}

}  // namespace

void define(const ast::CreateRoutine& create, Definer& definer) {
  Routine routine{definer.newObject(create.name)};
  routine.kind = static_cast<Routine::Kind>(create.kind);
  routine.callName = create.name.name;
  for (const ast::Parameter& parameter : create.parameters) {
    routine.parameters.push_back(makeParameter(parameter, definer));
  }
  if (create.returnType) routine.returnType = definer.resolve(*create.returnType);
  for (const ast::Parameter& column : create.resultColumns) {
    routine.resultColumns.push_back({.name = column.name, .type = definer.resolve(column.type)});
  }
  nameColumns(routine.resultColumns);
  routine.deterministic = create.deterministic;
  routine.calledOnNullInput = create.calledOnNullInput;
  routine.definition = std::make_shared<ast::Statement>(definer.statement);
  claimSignature(routine, create, definer);
  const QualifiedName name = routine.name;
  definer.put(std::move(routine));
  definer.checkRoutine(*definer.catalog.find<Routine>(name));
}

}  // namespace plumbline::engine
