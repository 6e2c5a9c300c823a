#include "bind/expr.hpp"

#include <algorithm>

#include "bind/relation.hpp"

namespace plumbline::engine::bound {
namespace {

bool sameNode(const Constant& a, const Constant& b) {
  return identical(a.value, b.value) && a.keyword == b.keyword;
}
bool sameNode(const ColumnRef& a, const ColumnRef& b) { return a.slot == b.slot; }
bool sameNode(const VariableRef& a, const VariableRef& b) { return a.index == b.index; }
bool sameNode(const GlobalRef& a, const GlobalRef& b) { return a.variable == b.variable; }
bool sameNode(const RegisterRef& a, const RegisterRef& b) { return a.id == b.id; }
bool sameNode(const Convert& a, const Convert& b) { return a.nullOnError == b.nullOnError; }
bool sameNode(const Arithmetic& a, const Arithmetic& b) { return a.apply == b.apply; }
bool sameNode(const BuiltinCall& a, const BuiltinCall& b) {
  return a.name == b.name && !a.binding->isVolatile;
}
bool sameNode(const RoutineCall& a, const RoutineCall& b) { return a.routine == b.routine; }
bool sameNode(const Compare& a, const Compare& b) { return a.op == b.op; }
bool sameNode(Logic a, Logic b) { return a == b; }
bool sameNode(const Subquery& a, const Subquery& b) {
  return a.into == b.into && a.columns == b.columns && !a.columns.empty();
}
bool sameNode(const NextValue& /*a*/, const NextValue& /*b*/) { return false; }
bool sameNode(const PreviousValue& a, const PreviousValue& b) { return a.generator == b.generator; }

template <class Node>
  requires std::is_empty_v<Node>
bool sameNode(const Node& /*a*/, const Node& /*b*/) {
  return true;
}

}  // namespace

Expr::Expr(Node&& node, const DataType& type, std::vector<Expr> operands)
    : node(std::move(node)), type(type), operands(std::move(operands)) {}
Expr::Expr(const Expr& other) = default;
Expr::Expr(Expr&& other) noexcept = default;
Expr& Expr::operator=(const Expr& other) = default;
Expr& Expr::operator=(Expr&& other) noexcept = default;
Expr::~Expr() = default;

Expr constant(Value value, const DataType& type) { return {Constant{std::move(value)}, type}; }

Expr column(Slot slot, const DataType& type) { return {ColumnRef{slot}, type}; }

Expr logic(Logic kind, std::vector<Expr> operands) {
  return {kind, DataType::boolean(), std::move(operands)};
}

Expr negation(Expr condition) { return logic(Logic::Not, listOf(std::move(condition))); }

Expr conjunction(std::vector<Expr> conditions) {
  if (conditions.size() == 1) return std::move(conditions.front());
  return logic(Logic::And, std::move(conditions));
}

Expr disjunction(std::vector<Expr> conditions) {
  if (conditions.size() == 1) return std::move(conditions.front());
  return logic(Logic::Or, std::move(conditions));
}

bool same(const Expr& left, const Expr& right) {
  if (left.node.index() != right.node.index() || left.type != right.type) return false;
  return std::visit([&]<class T>(const T& node) { return sameNode(node, *right.as<T>()); }, left.node) &&
         std::ranges::equal(left.operands, right.operands, same);
}

}  // namespace plumbline::engine::bound
