// Compiles statements into steps, refusing those that are wrong whatever the tables hold.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "routine/step.hpp"

namespace plumbline::engine {

/// The places that jumps to one labelled statement go.
struct Label {
  std::string name;
  Flow start = Flow::Next;
  Flow end = Flow::Next;
  /// The next turn of a loop; Flow::Next for any other statement.
  Flow again = Flow::Next;
};

/// Says what surrounds the statement that is being compiled. Each nested statement gets a changed copy.
struct Builder {
  Builder(Program& program, const Declarations& scope, std::uint32_t& jumps)
      : site{program, &scope}, jumps(jumps) {}

  Flow newJump() const { return static_cast<Flow>(static_cast<std::uint32_t>(Flow::FirstJump) + jumps++); }
  Steps steps(std::span<const ast::Statement> statements) const;
  /// Binds the step at once, where all that it names must exist already.
  void prepareIfEarly(Step& step) const;
  /// Fails if the body that is being checked cannot assign to this.
  void checkTarget(const ast::ColumnRef& target) const;
  Cursor& cursor(const std::string& name) const;

  Site site;
  std::uint32_t& jumps;
  /// This statement's own label, those of the statements around it, and those that GOTO can reach.
  const Label* label = nullptr;
  std::vector<const Label*> enclosing;
  std::vector<const Label*> reachable;
  bool inAtomic = false;
  /// A FOR loop's variables are not known until its query is bound.
  bool inFor = false;
  /// The innermost compound, if there is one.
  Declarations* compound = nullptr;
  /// For a dynamic statement: the scope of the body that sent it, whose cursors it can name.
  const Declarations* sender = nullptr;
};

/// Gives the program its steps. The statements must outlive it. They run only if `when`, where given, holds.
void compileProgram(Program& program, const Declarations& scope, const ast::Statement& statement,
                    const ast::Expr* when = nullptr, const Declarations* sender = nullptr);

// statements.cpp
StepPtr buildStep(const ast::SelectStatement& query, const Builder& builder);
StepPtr buildStep(const ast::Change& change, const Builder& builder);
StepPtr buildStep(const ast::Definition& definition, const Builder& builder);
StepPtr buildStep(const ast::Unsupported& unsupported, const Builder& builder);
/// None if no isolation level is given.
std::optional<CommitMode> commitModeOf(ast::Isolation isolation);
// session_control.cpp
StepPtr buildStep(const ast::Control& control, const Builder& builder);
// compound.cpp
StepPtr buildStep(const ast::Compound& compound, const Builder& builder);
// control_flow.cpp
StepPtr buildStep(const ast::If& choice, const Builder& builder);
StepPtr buildStep(const ast::CaseStatement& choice, const Builder& builder);
StepPtr buildStep(const ast::Loop& loop, const Builder& builder);
StepPtr buildStep(const ast::Jump& jump, const Builder& builder);
StepPtr buildRoot(const ast::Statement& statement, const ast::Expr* when, const Builder& builder);
// returning.cpp
StepPtr buildStep(const ast::Return& statement, const Builder& builder);
StepPtr buildStep(const ast::Pipe& pipe, const Builder& builder);
// assignment.cpp
StepPtr buildStep(const ast::SetVariables& set, const Builder& builder);
StepPtr buildStep(const ast::SelectInto& select, const Builder& builder);
// call.cpp
StepPtr buildStep(const ast::CallProcedure& call, const Builder& builder);
// diagnostics.cpp
StepPtr buildStep(const ast::Signal& signal, const Builder& builder);
StepPtr buildStep(const ast::GetDiagnostics& get, const Builder& builder);
// cursor_steps.cpp
StepPtr buildStep(const ast::For& loop, const Builder& builder);
StepPtr buildStep(const ast::Open& open, const Builder& builder);
StepPtr buildStep(const ast::Fetch& fetch, const Builder& builder);
StepPtr buildStep(const ast::Close& close, const Builder& builder);
StepPtr buildStep(const ast::SetResultSets& set, const Builder& builder);
// locators.cpp
StepPtr buildStep(const ast::AssociateLocators& associate, const Builder& builder);
StepPtr buildStep(const ast::AllocateCursor& allocate, const Builder& builder);
// dynamic.cpp
StepPtr buildStep(const ast::Prepare& prepare, const Builder& builder);
StepPtr buildStep(const ast::Execute& execute, const Builder& builder);
StepPtr buildStep(const ast::ExecuteImmediate& execute, const Builder& builder);

/// The kind of program that a statement given as text makes: a compound, or else `alone`.
inline Program::Kind programKind(const ast::Statement& statement, Program::Kind alone) {
  return statement.as<ast::Procedural, ast::Compound>() ? Program::Kind::Compound : alone;
}

}  // namespace plumbline::engine
