// The compiled bodies of stored routines and triggers.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "routine/program.hpp"
#include "syntax/statement.hpp"

namespace plumbline::engine {

/// Each kind keeps its own copy of the definition, which may be dropped while the body runs.
class StoredBody {
 public:
  virtual ~StoredBody() = default;

  Program program;

 protected:
  StoredBody(Environment& environment, Program::Kind kind, const Object& defined)
      : program(environment, kind, defined.names) {}

  void describe(const QualifiedName& name, const ast::Statement& definition,
                std::span<const ast::Option> options);
};

class CompiledRoutine final : public StoredBody {
 public:
  /// With `checking`, it makes the checks of CREATE and is not fit to run.
  CompiledRoutine(Environment& environment, const Routine& routine, bool checking = false);

  const ast::CreateRoutine& syntax() const { return syntaxOf(routine_); }
  static const ast::CreateRoutine& syntaxOf(const Routine& routine);

  /// These move the values. `marks` may be empty.
  void passArguments(std::span<Value> arguments, std::span<const Marks> marks = {});
  void takeArguments(std::span<Value> arguments, std::span<Marks> marks);

 private:
  const Routine routine_;
  std::vector<Variable*> parameters_;
  /// The body that a sourced function is given.
  ast::Statement sourced_;
};

class CompiledTrigger final : public StoredBody {
 public:
  /// With `usage`, it makes the checks of CREATE and is not fit to run.
  CompiledTrigger(Environment& environment, const Trigger& trigger, Usage* usage = nullptr);

  void fire(const TriggerFiring& firing);

 private:
  using RowVariables = std::vector<Variable*>;

  const Declarations* declareRow(const Declarations* outer, const std::string& name, bool assignable,
                                 RowVariables& row);
  void loadRow(const RowVariables& row, std::span<const Value> image);

  const Trigger trigger_;
  /// One of the two.
  Definition<Table> table_;
  Definition<View> view_;
  TriggerNames names_;
  RowVariables oldRow_;
  RowVariables newRow_;
};

}  // namespace plumbline::engine
