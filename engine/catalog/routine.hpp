// Procedures, functions and triggers.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/sql_kinds.hpp"
#include "catalog/table.hpp"

namespace plumbline::engine {

struct Parameter {
  std::string name;
  DataType type;
  ParameterMode mode = ParameterMode::In;
  StoredExpr defaultValue;
  std::string comment;
};

/// `name` is the specific name.
struct Routine : Object {
  using Kind = RoutineKind;

  Kind kind = Kind::Procedure;
  /// The name that calls use, in the same schema.
  std::string callName;
  std::vector<Parameter> parameters;
  DataType returnType;
  std::vector<TableColumn> resultColumns;
  bool deterministic = false;
  bool calledOnNullInput = true;
  /// The whole CREATE statement, which has the options and the body.
  std::shared_ptr<const ast::Statement> definition;
  /// What the function's results have rested on so far.
  std::shared_ptr<Marks> resultMarks = std::make_shared<Marks>();
};

struct Trigger : Object {
  using Time = TriggerTime;

  /// A table, or a view for INSTEAD OF.
  QualifiedName target;
  Time time = Time::After;
  std::vector<ChangeKind> events;
  /// UPDATE OF; empty for any column.
  std::vector<std::string> updateColumns;
  bool forEachRow = false;
  /// MODE DB2ROW: runs as each row changes, instead of after all of them have.
  bool rowByRow = false;
  bool enabled = true;
  /// The REFERENCING names; empty where there is none.
  std::string oldRow;
  std::string newRow;
  std::string oldTable;
  std::string newTable;
  /// The whole CREATE statement, which has WHEN, the options and the body.
  std::shared_ptr<const ast::Statement> definition;
};

}  // namespace plumbline::engine
