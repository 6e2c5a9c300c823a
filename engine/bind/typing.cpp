#include "bind/typing.hpp"

#include <array>

#include "bind/markers.hpp"
#include "types/compatibility.hpp"
#include "types/literals.hpp"
#include "types/text.hpp"

namespace plumbline::engine::bound {
namespace {

/// Enough of a statement to convert a constant while binding.
class NoStatement final : public ValueContext {
 public:
  Value now() override { fail(conditions::internalError); }
  std::uint64_t randomBits() override { fail(conditions::internalError); }
  Value lastIdentity() override { fail(conditions::internalError); }
};

/// None if the conversion fails, warns or depends on the session: it is then left to run time.
std::optional<Value> foldConversion(const Value& value, const Converter& converter) {
  if (value.isNull() || converter.isIdentity()) return value;
  if (converter.to().isDecFloat() || (converter.to().isString() && !converter.from().isString()))
    return std::nullopt;
  NoStatement context;
  Value result;
  try {
    converter(value, result, context);
  } catch (const SqlError&) {
    return std::nullopt;
  }
  return context.warnings.list().empty() ? std::optional(result) : std::nullopt;
}

Expr applyConverter(Expr expr, const DataType& type, const Converter& converter, Conversion mode) {
  // A cast of a constant is no constant to the typing rules.
  if (const auto* fixed = expr.as<Constant>(); fixed != nullptr && mode != Conversion::Cast) {
    if (auto value = foldConversion(fixed->value, converter))
      return {Constant{std::move(*value), fixed->keyword}, type};
  }
  return {Convert{converter}, type, listOf(std::move(expr))};
}

}  // namespace

Expr converted(Expr expr, const DataType& type, Conversion mode) {
  if (mode != Conversion::Cast) return assigned(std::move(expr), type, mode, "the operand");
  typeMarker(expr, type);
  const auto converter = Converter::find(expr.type, type, mode);
  if (!converter) fail(conditions::noSuchCast, "{} to {}", expr.type.describe(), type.describe());
  return applyConverter(std::move(expr), type, *converter, mode);
}

Expr assigned(Expr expr, const DataType& type, Conversion mode, std::string_view target) {
  typeMarker(expr, type);
  if (expr.type == type) return expr;
  const auto converter = Converter::find(expr.type, type, mode);
  if (!converter)
    fail(conditions::notAssignable, "{} is {}, not {}", target, type.describe(), expr.type.describe());
  return applyConverter(std::move(expr), type, *converter, mode);
}

Expr integerConstant(std::int64_t number, const DataType& type) {
  return constant(Value::integer(number), type);
}

Expr textConstant(std::string_view utf8) {
  TypedValue text = stringLiteral(utf8);
  return constant(std::move(text.value), text.type);
}

Expr nullOf(const DataType& type) { return constant(Value(), type); }

DataType unified(const DataType& left, const DataType& right, const DecimalRules& rules,
                 const ConditionKind& clash) {
  const auto type = commonType(left, right, rules);
  if (!type) fail(clash, "{} and {}", left.describe(), right.describe());
  return *type;
}

void requireComparable(const DataType& type) {
  if (!type.isComparable()) fail(conditions::notComparable, "{} has no order", type.describe());
}

std::pair<DataType, DataType> comparedAs(const DataType& left, const DataType& right) {
  const auto types = comparisonTypes(left, right);
  if (!types) fail(conditions::notComparable, "{} and {}", left.describe(), right.describe());
  return *types;
}

Expr compared(CompareOp op, Expr left, Expr right) {
  std::vector<Expr> operands = listOf(std::move(left), std::move(right));
  typeComparedMarkers(operands[0], {&operands[1], 1});
  const auto [leftType, rightType] = comparedAs(operands[0].type, operands[1].type);
  convertEach(operands, std::array{leftType, rightType});
  return {Compare{op}, DataType::boolean(), std::move(operands)};
}

CompareOp opposite(CompareOp op) {
  using enum CompareOp;
  constexpr std::array opposites{NotEqual, Equal, GreaterOrEqual, Greater, LessOrEqual, Less};
  return opposites.at(static_cast<std::size_t>(op));
}

Expr isNull(Expr operand) { return logic(Logic::IsNull, listOf(std::move(operand))); }

Expr anyRowOf(Relation rows, std::vector<Expr> conditions) {
  rows.filter(std::move(conditions));
  return {Subquery{Subquery::Kind::Exists, std::move(rows)}, DataType::boolean()};
}

Expr calculated(ArithmeticOp op, Expr&& left, Expr&& right, const DecimalRules& rules) {
  typeArithmeticMarkers(left, right);
  const BoundArithmetic how = bindArithmetic(op, left.type, right.type, rules);
  std::vector<Expr> operands = listOf(std::move(left), std::move(right));
  convertEach(operands, std::array{how.left, how.right});
  return {Arithmetic{how.apply}, how.result, std::move(operands)};
}

Expr withSubject(Expr subject, FunctionRef<Expr(const Expr&)> body) {
  if (subject.as<ColumnRef>() || subject.as<Constant>() || subject.as<VariableRef>()) return body(subject);
  Expr result = body(Expr(Subject{}, subject.type));
  const DataType type = result.type;
  return {Let{}, type, listOf(std::move(subject), std::move(result))};
}

std::vector<Argument> describeArguments(std::span<const Expr> operands) {
  std::vector<Argument> arguments;
  arguments.reserve(operands.size());
  for (const Expr& operand : operands) {
    Argument& argument = arguments.emplace_back(Argument{operand.type});
    argument.isMarker = untypedMarkerOf(operand) != nullptr;
    const auto* fixed = operand.as<Constant>();
    if (fixed == nullptr) continue;
    if (!fixed->value.isNull()) argument.constant = fixed->value;
    argument.keyword = fixed->keyword;
  }
  return arguments;
}

void convertEach(std::vector<Expr>& operands, std::span<const DataType> types) {
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].type != types[i] || types[i].isUntyped())
      operands[i] = converted(std::move(operands[i]), types[i]);
  }
}

Expr builtinCall(std::string_view name, std::vector<Expr> operands, const DecimalRules& rules,
                 const SortWeights* weights) {
  typeArgumentMarkers(name, operands);
  auto binding = bindScalar(name, describeArguments(operands), rules, weights);
  if (!binding) fail(conditions::undefinedObject, "function {}", name);
  convertEach(operands, binding->parameters);
  const DataType type = binding->result;
  return {BuiltinCall{std::string(name), std::make_shared<const ScalarBinding>(std::move(*binding))}, type,
          std::move(operands)};
}

}  // namespace plumbline::engine::bound
