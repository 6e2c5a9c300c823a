// CONNECT BY, with its pseudo columns and operators.
#include <algorithm>

#include "base/scoped_change.hpp"
#include "bind/expressions.hpp"
#include "bind/queries.hpp"
#include "bind/sort_sequence.hpp"
#include "bind/walk.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

Hierarchy& hierarchyOf(Scope& scope, std::string_view term) {
  if (!scope.hierarchy) fail(conditions::misplacedHierarchyTerm, "{}", term);
  return *scope.hierarchy;
}

Slot newHierarchySlot(Binder& binder, Scope& scope, bool nullable) {
  const Slot slot = binder.newSlot(nullable);
  binder.own(scope, slot);
  return slot;
}

bool joinsTables(const Scope& scope, const Expr& condition) {
  const Slots read = freeSlots(condition);
  return std::ranges::count_if(scope.names.tables, [&](const ScopeTable& table) {
           return std::ranges::any_of(
               table.columns, [&](const ScopeColumn& c) { return std::ranges::binary_search(read, c.slot); });
         }) > 1;
}

}  // namespace

Relation startHierarchy(Binder& binder, Scope& scope, const ast::Select& select, Relation rows) {
  const ast::Hierarchy& written = **select.hierarchy;
  scope.hierarchy = Hierarchy{.noCycle = written.noCycle,
                              .level = newHierarchySlot(binder, scope, false),
                              .isLeaf = newHierarchySlot(binder, scope, false),
                              .isCycle = newHierarchySlot(binder, scope, false)};
  // The WHERE clause's join conditions apply before the walk, and the rest to its result.
  std::vector<Expr> joining;
  std::vector<Expr> afterwards;
  if (select.where) {
    Expr where = bindCondition(binder, scope, *select.where);
    for (Expr& term : where.is(Logic::And) ? std::span(where.operands) : std::span(&where, 1)) {
      (joinsTables(scope, term) ? joining : afterwards).push_back(std::move(term));
    }
  }
  rows.filter(std::move(joining));
  Relation children = rows;
  if (written.startWith) rows.filter(listOf(bindCondition(binder, scope, *written.startWith)));
  const ScopedChange prior(scope.allowed.prior, true);
  children.filter(listOf(bindCondition(binder, scope, written.connectBy)));
  Relation walk(Hierarchy{}, listOf(std::move(rows), std::move(children)));
  walk.filter(std::move(afterwards));
  return walk;
}

void finishHierarchy(Binder& binder, Scope& scope, const ast::Paging& paging, Relation& rows) {
  if (paging.siblings) scope.hierarchy->siblingOrder = bindSortKeys(binder, scope, paging.orderBy);
  weighEach(binder, scope.hierarchy->siblingOrder);
  (rows.as<Hierarchy>() ? rows : rows.inputs[0]).node = *scope.hierarchy;
}

std::optional<Expr> bindPseudoColumn(const Scope& scope, std::string_view name) {
  if (!scope.hierarchy) return std::nullopt;
  if (name == "LEVEL") return column(scope.hierarchy->level, DataType::integer());
  if (name == "CONNECT_BY_ISLEAF") return column(scope.hierarchy->isLeaf, DataType::smallint());
  if (name == "CONNECT_BY_ISCYCLE") return column(scope.hierarchy->isCycle, DataType::smallint());
  return std::nullopt;
}

Expr bindHierarchyOperator(Binder& binder, Scope& scope, const ast::Unary& node) {
  const bool prior = node.op == ast::UnaryOp::Prior;
  Hierarchy& hierarchy = hierarchyOf(scope, prior ? "PRIOR" : "CONNECT_BY_ROOT");
  if (prior && !scope.allowed.prior) fail(conditions::misplacedHierarchyTerm, "PRIOR, outside CONNECT BY");
  const ScopedChange nothingNested(scope.allowed, {});
  Expr operand = bindExpr(binder, scope, *node.operand);
  Expr reference = column(newHierarchySlot(binder, scope, binder.isNullable(operand)), operand.type);
  (prior ? hierarchy.priors : hierarchy.roots)
      .push_back({reference.as<ColumnRef>()->slot, std::move(operand)});
  return reference;
}

Expr bindHierarchyPath(Binder& binder, Scope& scope, std::vector<Expr> arguments) {
  Hierarchy& hierarchy = hierarchyOf(scope, "SYS_CONNECT_BY_PATH");
  if (arguments.size() != 2) fail(conditions::argumentCount, "SYS_CONNECT_BY_PATH");
  const DecimalRules& rules = binder.context().decimals;
  Expr step = builtinCall("||", listOf(std::move(arguments[1]), std::move(arguments[0])), rules);
  const DataType type = step.type.lobString(1 << 20);
  const Slot slot = newHierarchySlot(binder, scope, true);
  Expr parent(Coalesce{}, type, listOf(column(slot, type), converted(textConstant(""), type)));
  hierarchy.paths.push_back(
      {slot, converted(builtinCall("||", listOf(std::move(parent), std::move(step)), rules), type,
                       Conversion::Storage)});
  return column(slot, type);
}

}  // namespace plumbline::engine
