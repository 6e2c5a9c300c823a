// The typed tree's expressions: every name resolved, every conversion explicit.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "base/box.hpp"
#include "base/weight.hpp"
#include "catalog/catalog.hpp"
#include "functions/registry.hpp"
#include "syntax/expression.hpp"
#include "types/arithmetic.hpp"
#include "types/conversion.hpp"
#include "types/registers.hpp"

namespace plumbline::engine {
struct ParameterMarker;
}

namespace plumbline::engine::bound {

/// Each column that flows through a statement has a slot of its own in the statement's frame. One
/// operator writes it and any later one reads it, so joins and correlation need no row copies.
using Slot = std::uint32_t;
using Slots = std::vector<Slot>;

/// Set while running, when an operator finds that its answer rests on an unspecified row order.
using MarkCell = std::shared_ptr<Marks>;

struct Relation;

using ast::CompareOp;

struct Constant {
  Value value;
  /// A bare word among a built-in's arguments, such as ISO. Its value is null.
  std::string keyword;
};
struct ColumnRef {
  Slot slot;
};
struct VariableRef {
  std::size_t index;
  const Marks* marks;
  /// Only for a parameter marker, and only while binding.
  ParameterMarker* marker = nullptr;
};
struct GlobalRef {
  Definition<GlobalVariable> variable;
};
/// A special register or a built-in global variable. The date and time are conversions of the clock's
/// timestamp.
struct RegisterRef {
  Register id;
  Marks marks = 0;
  /// What the values that SET has given it have rested on; may be null.
  const Marks* valueMarks = nullptr;
};
struct Convert {
  Converter converter;
  /// TRY_CAST.
  bool nullOnError = false;
};
/// Two operands; null if either is.
struct Arithmetic {
  BinaryFunction apply;
};
struct BuiltinCall {
  std::string name;
  std::shared_ptr<const ScalarBinding> binding;
};
struct RoutineCall {
  Definition<Routine> routine;
};
struct Compare {
  CompareOp op;
};
/// Tests that need nothing but their operands.
enum class Logic { And, Or, Not, IsNull, NotDistinct };
/// Whether the first operand equals any of the others, which are constants.
struct InSet {};
/// Conditions and results in turn, then the ELSE result.
struct Case {};
struct Coalesce {};
/// Evaluates the first operand once, for the Subject nodes in the second.
struct Let {};
struct Subject {};
struct Subquery {
  enum class Kind {
    Exists,
    /// The only row, or nulls, lands in `into`; the expression's value is the first column.
    SingleRow,
    /// The operands compared with any row.
    Any,
  };
  Kind kind;
  Box<Relation> relation;
  Slots columns;
  Slots into;
  CompareOp op = CompareOp::Equal;
};
/// The next value of a sequence or an identity column.
struct NextValue {
  std::shared_ptr<Generator> generator;
  bool identity = false;
  /// Whether the statement fixes the order in which its rows draw.
  bool ordered = false;
  MarkCell marks = std::make_shared<Marks>();
};
struct PreviousValue {
  std::shared_ptr<Generator> generator;
};

struct Expr {
  using Node = std::variant<Constant, ColumnRef, VariableRef, GlobalRef, RegisterRef, Convert, Arithmetic,
                            BuiltinCall, RoutineCall, Compare, Logic, InSet, Case, Coalesce, Let, Subject,
                            Subquery, NextValue, PreviousValue>;

  Expr(Node&& node, const DataType& type, std::vector<Expr> operands = {});
  // Out of line, so that the variant's special members are compiled once.
  Expr(const Expr& other);
  Expr(Expr&& other) noexcept;
  Expr& operator=(const Expr& other);
  Expr& operator=(Expr&& other) noexcept;
  ~Expr();

  template <class T>
  const T* as() const {
    return std::get_if<T>(&node);
  }
  template <class T>
  T* as() {
    return std::get_if<T>(&node);
  }
  bool is(Logic logic) const { return as<Logic>() != nullptr && *as<Logic>() == logic; }

  Node node;
  DataType type;
  std::vector<Expr> operands;
  /// With its evaluator.
  [[no_unique_address]] Weight<256> weight;
};

/// Gives a slot its value.
struct Assignment {
  Slot slot;
  Expr value;
};

/// The values of one row. `prelude` runs first: it draws each sequence once for the whole row, and
/// runs the subqueries that yield several of the values.
struct RowExprs {
  std::vector<Assignment> prelude;
  std::vector<Expr> values;
};

/// Moves its arguments into a vector, which a braced list would copy.
template <class T, class... More>
std::vector<std::remove_cvref_t<T>> listOf(T&& first, More&&... more) {
  std::vector<std::remove_cvref_t<T>> list;
  list.reserve(1 + sizeof...(more));
  list.push_back(std::forward<T>(first));
  (list.push_back(std::forward<More>(more)), ...);
  return list;
}

Expr constant(Value value, const DataType& type);
Expr column(Slot slot, const DataType& type);
Expr logic(Logic kind, std::vector<Expr> operands);
Expr negation(Expr condition);
/// TRUE for no conditions.
Expr conjunction(std::vector<Expr> conditions);
Expr disjunction(std::vector<Expr> conditions);

/// Whether two expressions are the same, node for node, as GROUP BY and ORDER BY require.
bool same(const Expr& left, const Expr& right);

}  // namespace plumbline::engine::bound
