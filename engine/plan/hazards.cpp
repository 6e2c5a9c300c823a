#include "plan/hazards.hpp"

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "base/overloaded.hpp"
#include "bind/walk.hpp"
#include "plan/conjuncts.hpp"
#include "types/converters.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

bool isEbcdicText(const DataType& type) {
  return type.isCharacter() && !type.isLob() && !type.isBitData() && type.encoding() == Encoding::Ebcdic;
}

bool isSafe(const Converter& converter) {
  const DataType& from = converter.from();
  const DataType& to = converter.to();
  if (keepsValue(converter)) return true;
  if (from.isExact())
    return to.kind == TypeKind::Double || (to.isDecFloat() && from.precision() <= to.length);
  if (from.isDatetime()) return to.isDatetime();
  return isEbcdicText(from) && to.isText() && to.encoding() != Encoding::Ebcdic &&
         to.length >= from.length * (to.isGraphic() ? 1 : maxUtf8Growth);
}

bool isSafeArithmetic(const Expr& expr, ArithmeticOp op) {
  if (!expr.operands[0].type.isExact() || !expr.operands[1].type.isExact()) return false;
  if (op == ArithmeticOp::Divide) return coefficientOf(expr.operands[1]) > 0;
  // A decimal result has the digits that it needs, unless a maximum has cut it.
  return expr.type.isDecimal() && expr.type.length != DecimalRules().maxPrecision &&
         expr.type.length != maxDecimalPrecision;
}

/// Whether SUBSTR's constant positions lie within the string's declared length.
bool isSafeSlice(const std::vector<Expr>& operands) {
  const std::int64_t start = coefficientOf(operands[1]);
  const std::int64_t length = operands.size() == 3 ? coefficientOf(operands[2]) : 0;
  return start > 0 && length > 0 && length <= operands[0].type.length - start + 1;
}

bool isSafeCall(const Expr& expr, std::string_view name) {
  const auto among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  const std::vector<Expr>& operands = expr.operands;
  if (among({"RRN", "LENGTH", "OCTET_LENGTH", "CURDATE", "CURTIME", "NOW"})) return true;
  if (name == "LIKE") return operands.size() == 2;
  if (operands.empty()) return false;
  const DataType& first = operands.front().type;
  if (operands.back().type.isDatetime()) {
    return among({"YEAR", "QUARTER", "MONTH", "DAY", "DAYS", "DAYOFWEEK", "DAYOFYEAR", "HOUR", "MINUTE",
                  "DATE", "EXTRACT"});
  }
  if (first.isExact()) {
    if (name == "MOD") return coefficientOf(operands[1]) > 0 && expr.type.isExact();
    return among({"SIGN", "DIGITS"}) || (first.isDecimal() && among({"ABS", "-"}));
  }
  if (!isEbcdicText(first)) return false;
  if (among({"UPPER", "LOWER", "UCASE", "LCASE", "TRIM", "LTRIM", "RTRIM", "STRIP", "*WEIGHTS"}))
    return operands.size() == 1;
  if (among({"||", "CONCAT"}))
    return operands.size() == 2 && expr.type.length == first.length + operands[1].type.length;
  if (name == "LEFT") return coefficientOf(operands[1]) > 0 && coefficientOf(operands[1]) <= first.length;
  return among({"SUBSTR", "SUBSTRING"}) && isSafeSlice(operands);
}

/// Leaves its operands out.
bool isHazard(const Expr& expr) {
  return std::visit(Overloaded{
                        [](const Convert& node) { return !isSafe(node.converter); },
                        [&](const Arithmetic& node) { return !isSafeArithmetic(expr, node.apply.op); },
                        [&](const BuiltinCall& node) { return !isSafeCall(expr, node.name); },
                        [](const Subquery& node) {
                          return (node.kind == Subquery::Kind::SingleRow && !isSingleRow(*node.relation)) ||
                                 hasHazard(*node.relation);
                        },
                        []<class Node>(const Node&) {
                          return !(std::is_empty_v<Node> || std::is_same_v<Node, Constant> ||
                                   std::is_same_v<Node, ColumnRef> || std::is_same_v<Node, VariableRef> ||
                                   std::is_same_v<Node, RegisterRef> || std::is_same_v<Node, Compare> ||
                                   std::is_same_v<Node, Logic>);
                        },
                    },
                    expr.node);
}

bool isRanking(const WindowCall& call) { return call.kind <= WindowCall::Kind::CumulativeDistribution; }

/// Leaves its inputs and expressions out.
bool isHazard(const Relation& relation) {
  const auto isCount = [](const std::optional<Expr>& rows) { return !rows || coefficientOf(*rows) > 0; };
  if (const auto* scan = relation.as<Scan>()) return scan->onlyRow.has_value();
  if (const auto* common = relation.as<CommonScan>())
    return common->table->readers > 1 || hasHazard(common->table->relation);
  if (const auto* limit = relation.as<Limit>()) return !isCount(limit->offset) || !isCount(limit->count);
  if (const auto* window = relation.as<Window>()) return !std::ranges::all_of(window->calls, isRanking);
  // Any call with an argument warns if it skips a null.
  if (const auto* groups = relation.as<Aggregate>())
    return std::ranges::any_of(groups->calls,
                               [](const AggregateCall& call) { return !call.arguments.empty(); });
  return relation.as<FunctionScan>() || relation.as<InsertedRows>() || relation.as<Recursion>() ||
         relation.as<Hierarchy>();
}

bool isSameForEveryRow(const Expr& expr, const Slots& row) {
  return !overlap(freeSlots(expr), row) && !isVolatile(expr) && isCopyable(expr) &&
         !anyNode(expr, [](const Expr& node) { return node.as<Subject>() != nullptr; });
}

}  // namespace

bool hasHazard(const Expr& expr) {
  return isHazard(expr) ||
         std::ranges::any_of(expr.operands, [](const Expr& part) { return hasHazard(part); });
}

bool hasHazard(const Relation& relation) {
  return isHazard(relation) || holdsHazard(relation) ||
         std::ranges::any_of(relation.inputs, [](const Relation& input) { return hasHazard(input); });
}

bool holdsHazard(const Relation& node) {
  bool found = false;
  forEachExpr(node, [&](const Expr& expr) { found = found || hasHazard(expr); });
  return found;
}

bool hasHazardOutsideSubqueries(const Expr& expr) {
  return (!expr.as<Subquery>() && isHazard(expr)) ||
         std::ranges::any_of(expr.operands, hasHazardOutsideSubqueries);
}

bool hasRowHazard(const Expr& expr, const Slots& row, std::vector<Expr>* guards) {
  const auto inOperand = [&](const Expr& operand) { return hasRowHazard(operand, row, guards); };
  if (!isHazard(expr)) return std::ranges::any_of(expr.operands, inOperand);
  const auto* call = expr.as<BuiltinCall>();
  if (call != nullptr && call->name == "LIKE" && !isSameForEveryRow(expr.operands[0], row)) {
    // Only a misused escape makes it fail, and that shows on any string: the pattern itself will do.
    Expr onPattern = expr;
    onPattern.operands[0] = expr.operands[1];
    return inOperand(expr.operands[0]) || !isSameForEveryRow(onPattern, row) || inOperand(onPattern);
  }
  if (!isSameForEveryRow(expr, row)) return true;
  if (guards != nullptr) guards->push_back(expr);
  return false;
}

bool readsTheSession(const Expr& expr) {
  if (expr.type.isDecFloat() && !expr.operands.empty()) return true;
  if (const auto* call = expr.as<BuiltinCall>())
    return call->binding->marks != 0 || call->binding->isVolatile || expr.operands.empty();
  if (const auto* conversion = expr.as<Convert>()) return conversion->converter.from().kind == TypeKind::Time;
  return expr.as<GlobalRef>() || expr.as<RegisterRef>() || expr.as<RoutineCall>() || expr.as<Subquery>() ||
         expr.as<NextValue>() || expr.as<PreviousValue>();
}

bool keepsValue(const Converter& converter) {
  const DataType& from = converter.from();
  const DataType& to = converter.to();
  if (converter.isIdentity()) return true;
  if (from.isExact() && to.isDecimal())
    return to.scale >= from.scale && to.length - to.scale >= from.precision() - from.scale;
  return from.isText() && to.isText() && sharesCharacterSet(from, to) && to.length >= from.length;
}

const Expr& unconverted(const Expr& expr) {
  const auto* conversion = expr.as<Convert>();
  return conversion != nullptr && keepsValue(conversion->converter) ? unconverted(expr.operands[0]) : expr;
}

std::int64_t coefficientOf(const Expr& expr) {
  const auto* fixed = expr.as<Constant>();
  return fixed != nullptr && fixed->value.isSmall() ? fixed->value.asInteger() : 0;
}

bool hasSubquery(const Expr& expr) {
  return anyNode(expr, [](const Expr& node) { return node.as<Subquery>() != nullptr; });
}

bool isCopyable(const Expr& expr) {
  return !anyNode(expr, [](const Expr& node) {
    const auto* subquery = node.as<Subquery>();
    return subquery != nullptr &&
           anyNode(*subquery->relation, [](const Expr& inner) { return inner.as<Subquery>() != nullptr; });
  });
}

bool isSingleRow(const Relation& relation) {
  if (const auto* scan = relation.as<Scan>())
    return !scan->key.empty() && findKey(*scan->table, scan->keyColumns) != nullptr;
  if (const auto* values = relation.as<Values>()) return values->rows.size() == 1;
  if (const auto* groups = relation.as<Aggregate>()) return groups->keys.empty() && groups->sets.size() == 1;
  if (const auto* limit = relation.as<Limit>();
      limit != nullptr && limit->count && coefficientOf(*limit->count) == 1)
    return true;
  return (relation.as<OneRow>() || relation.as<Filter>() || relation.as<Compute>() || relation.as<Join>()) &&
         std::ranges::all_of(relation.inputs, isSingleRow);
}

}  // namespace plumbline::engine::plan
