// Builds typed expressions from typed operands, putting in the conversions that Db2 implies.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "bind/relation.hpp"

namespace plumbline::engine::bound {

/// Fails with -461 for a cast, else -408, if there is no such conversion.
Expr converted(Expr expr, const DataType& type, Conversion mode = Conversion::Implicit);
/// As `converted`, with a message that names the target.
Expr assigned(Expr expr, const DataType& type, Conversion mode, std::string_view target);

Expr integerConstant(std::int64_t number, const DataType& type = DataType::integer());
Expr textConstant(std::string_view utf8);
Expr nullOf(const DataType& type);

/// The one type that CASE, COALESCE or UNION makes of two; fails with `clash` if there is none.
DataType unified(const DataType& left, const DataType& right, const DecimalRules& rules,
                 const ConditionKind& clash);

/// Fails with -401 for a type that cannot be sorted or grouped.
void requireComparable(const DataType& type);
/// What each side of a comparison is converted to; fails with -401 if there is no way.
std::pair<DataType, DataType> comparedAs(const DataType& left, const DataType& right);
/// As under *HEX: sort_sequence.hpp has the one for what a statement compares.
Expr compared(CompareOp op, Expr left, Expr right);
/// The comparison that is true where this one is false.
CompareOp opposite(CompareOp op);
Expr isNull(Expr operand);
/// EXISTS, of the rows that pass the conditions.
Expr anyRowOf(Relation rows, std::vector<Expr> conditions = {});

Expr calculated(ArithmeticOp op, Expr&& left, Expr&& right, const DecimalRules& rules);

/// Calls `body` with a stand-in for `subject` that may be used many times, yet is evaluated once.
Expr withSubject(Expr subject, FunctionRef<Expr(const Expr&)> body);

std::vector<Argument> describeArguments(std::span<const Expr> operands);
void convertEach(std::vector<Expr>& operands, std::span<const DataType> types);
/// A call of a scalar built-in or of an operator that the registry has; fails with -204 if it has not.
Expr builtinCall(std::string_view name, std::vector<Expr> operands, const DecimalRules& rules,
                 const SortWeights* weights = nullptr);

}  // namespace plumbline::engine::bound
