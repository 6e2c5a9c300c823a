// Reshaping SQL through its syntax tree: tidy printing, smaller variants, and where quirks could strike.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/quirks.hpp"

namespace plumbline {

/// One statement, indented and without comments or terminator. Text that does not parse comes back as it is.
std::string formatSql(std::string_view sql);

/// The ways to cut something out of a script, for a reducer to try in turn. Most change one statement: they
/// drop or hoist a statement of a body, a declaration, clause, join, column, set operand, branch, option or
/// run of rows, or put an operand or a constant in place of an expression. Others span the script: they drop
/// a schema, a table that is only read, a column with its inserted values or a parameter with its arguments,
/// put a procedure's body in place of its CALLs, unwrap a compound, or join two INSERTs. A statement that is
/// not as formatSql prints it is also cut token by token, since its spelling may be what matters.
/// Dropping whole statements of the script is left to the caller.
class Simplifications {
 public:
  /// Statements that do not parse are kept as they are.
  explicit Simplifications(const std::vector<std::string>& statements);
  Simplifications(Simplifications&&) noexcept;
  Simplifications& operator=(Simplifications&&) noexcept;
  ~Simplifications();

  /// The cuts are numbered with the biggest first.
  std::size_t size() const;

  /// The whole script after one cut; nothing if that would not parse, or be no shorter, blanks aside. So a
  /// reducer that goes on from each variant that it keeps comes to an end.
  /// Only the syntax is sure to be valid: a variant may use a name that the cut removed.
  std::optional<std::vector<std::string>> variant(std::size_t index) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A statement whose form is one that a quirk can affect.
struct Seam {
  Quirk quirk;
  /// The procedure, function or trigger that holds it, named as in its CREATE; else empty.
  std::string routine;
  /// Which of the script's statements holds it, and where in that it starts: the byte, and the line from 1.
  std::size_t statement = 0;
  std::size_t offset = 0;
  int line = 1;
};

/// The seams of a script, in the order written. It is judged by its text alone, so dynamic SQL is seen only
/// where EXECUTE IMMEDIATE has a constant.
std::vector<Seam> findSeams(const std::vector<std::string>& statements);

}  // namespace plumbline
