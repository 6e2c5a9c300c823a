#include "plan/explain.hpp"

#include <array>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "base/overloaded.hpp"
#include "base/scoped_change.hpp"
#include "bind/walk.hpp"
#include "types/text.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

/// Inputs are described before the operator that reads them, so that its columns have names by then.
class PlanText {
 public:
  std::string relation(const Relation& node, std::size_t depth) {
    std::string below;
    for (const Relation& input : node.inputs) {
      const bool isForOneKey = node.as<Lookup>() && &input != &node.inputs.front();
      if (isForOneKey) below += line(depth + 1, "Or, while few keys are asked for");
      below += relation(input, depth + (isForOneKey ? 2 : 1));
    }
    const auto* common = node.as<CommonScan>();
    if (common != nullptr && shown_.insert(common->table.get()).second)
      below += relation(common->table->relation, depth + 1);
    if (const auto* inserted = node.as<InsertedRows>()) below += change(*inserted->insert, depth + 1);
    std::string text = line(depth, std::visit([&](const auto& kind) { return title(kind); }, node.node));
    forEachExpr(node, [&](const Expr& held) { below += subqueries(held, depth + 1); });
    return text + below;
  }

  std::string change(const Change& node, std::size_t depth) {
    constexpr std::array verbs{"Insert", "Update", "Delete"};
    const char* verb =
        node.isMerge ? "Merge" : verbs.at(static_cast<std::size_t>(*node.actions.front().kind));
    std::string text =
        line(depth, fmt::format("{} {}", verb, (node.table ? node.table->name : node.view->name).text()));
    text += relation(node.source, depth + 1);
    for (const Action& action : node.actions) {
      for (const Assignment& step : action.row.prelude) text += subqueries(step.value, depth + 1);
      for (const Expr& value : action.row.values) text += subqueries(value, depth + 1);
    }
    return text;
  }

 private:
  static std::string line(std::size_t depth, std::string_view text) {
    return fmt::format("{:{}}{}\n", "", 2 * depth, text);
  }

  std::string subqueries(const Expr& held, std::size_t depth) {
    std::string text;
    if (const auto* subquery = held.as<Subquery>()) {
      text = line(depth, freeSlots(*subquery->relation).empty() ? "Subquery, run once"
                                                                : "Subquery, run for each outer value");
      text += relation(*subquery->relation, depth + 1);
    }
    for (const Expr& operand : held.operands) text += subqueries(operand, depth);
    return text;
  }

  std::string list(std::span<const Expr> exprs, std::string_view separator) {
    std::vector<std::string> parts;
    for (const Expr& item : exprs) parts.push_back(expr(item));
    return fmt::to_string(fmt::join(parts, separator));
  }

  std::string expr(const Expr& node) {
    constexpr std::array comparisons{" = ", " <> ", " < ", " <= ", " > ", " >= "};
    constexpr std::array operators{" + ", " - ", " * ", " / "};
    const auto call = [&](std::string_view name) {
      return fmt::format("{}({})", name, list(node.operands, ", "));
    };
    const auto infix = [&](std::string_view symbol) {
      return fmt::format("({})", list(node.operands, symbol));
    };
    return std::visit(
        Overloaded{
            [&](const Constant& fixed) -> std::string {
              if (fixed.value.isNull()) return fixed.keyword.empty() ? "NULL" : fixed.keyword;
              return fmt::format("{0}{1}{0}", node.type.isNumber() ? "" : "'",
                                 cellText(fixed.value, node.type));
            },
            [&](const ColumnRef& read) {
              return names_.contains(read.slot) ? names_[read.slot] : fmt::format("#{}", read.slot);
            },
            [&](const Convert&) { return expr(node.operands[0]); },
            [&](const Compare& test) {
              return list(node.operands, comparisons.at(static_cast<std::size_t>(test.op)));
            },
            [&](const Arithmetic& sum) {
              return infix(operators.at(static_cast<std::size_t>(sum.apply.op)));
            },
            [&](Logic kind) {
              constexpr std::array words{" AND ", " OR ", "NOT", "IS_NULL", " IS NOT DISTINCT FROM "};
              const char* word = words.at(static_cast<std::size_t>(kind));
              return kind == Logic::Not || kind == Logic::IsNull ? call(word) : infix(word);
            },
            [&](const BuiltinCall& function) { return call(function.name); },
            [&](const RoutineCall& function) { return call(function.routine->callName); },
            [&](const Let&) {
              const ScopedChange subject(subject_, expr(node.operands[0]));
              return expr(node.operands[1]);
            },
            [&](const Subject&) { return subject_; },
            [](const VariableRef&) { return std::string("?"); },
            [&](const InSet&) { return call("IN"); },
            [&](const Coalesce&) { return call("COALESCE"); },
            [&](const Subquery&) { return call("SUBQUERY"); },
            [](const auto&) { return std::string("..."); },
        },
        node.node);
  }

  std::string title(const Scan& node) {
    const Table& table = *node.table;
    for (std::size_t i = 0; i < node.columns.size(); ++i)
      names_[node.columns[i]] = table.name.name + "." + table.columns[i].name;
    std::vector<std::string> key;
    key.reserve(node.key.size());
    for (std::size_t i = 0; i < node.key.size(); ++i)
      key.push_back(table.columns[node.keyColumns[i]].name + " = " + expr(node.key[i]));
    const std::string source = fmt::format("{} ({} rows)", table.name.text(), table.data->liveRows());
    if (node.search) return fmt::format("Index search in {}{}: {}", source, orderOf(node), ranges(node, key));
    if (node.computedKey) {
      const ComputedKey& computed = **node.computedKey;
      for (std::size_t i = 0; i < computed.stored.size(); ++i)
        key.push_back(expr(computed.stored[i]) + " = " + expr(computed.probe[i]));
    }
    return key.empty() ? "Scan " + source
                       : fmt::format("Index look-up in {}: {}", source, fmt::join(key, ", "));
  }

  static std::string columnName(const Scan& scan, std::size_t column) {
    return column == rowNumberColumn ? "RRN" : scan.table->columns[column].name;
  }

  static std::string orderOf(const Scan& scan) {
    constexpr std::array orders{"", ", in any order", ", ascending by ", ", descending by ",
                                ", for the extremes of "};
    std::vector<std::string> columns;
    if (scan.search->order > Search::Order::Any) {
      for (const std::size_t column : scan.search->ranges.front().columns)
        columns.push_back(columnName(scan, column));
    }
    return fmt::format("{}{}", orders.at(static_cast<std::size_t>(scan.search->order)),
                       fmt::join(columns, ", "));
  }

  std::string keyTest(const Scan& scan, const KeyTest& test) {
    constexpr std::array operators{"=", "IS NOT DISTINCT FROM", "IN SUBQUERY", ">", ">=", "<", "<=", "LIKE"};
    const std::string column = columnName(scan, test.column);
    if (test.kind == KeyTest::Kind::In && test.values.size() > 1)
      return fmt::format("{} IN ({})", column, list(test.values, ", "));
    return fmt::format("{} {}{}{}", column, operators.at(static_cast<std::size_t>(test.kind)),
                       test.values.empty() ? "" : " ", list(test.values, " ESCAPE "));
  }

  std::string ranges(const Scan& scan, const std::vector<std::string>& key) {
    std::vector<std::string> parts;
    for (const SearchRange& range : scan.search->ranges) {
      std::vector<std::string> tests = key;
      for (const KeyTest& test : range.points) tests.push_back(keyTest(scan, test));
      for (const KeyTest& test : range.bounds) tests.push_back(keyTest(scan, test));
      parts.push_back(tests.empty() ? "every row" : fmt::to_string(fmt::join(tests, ", ")));
    }
    return fmt::to_string(fmt::join(parts, "; or "));
  }

  std::string title(const Filter& node) { return "Filter: " + list(node.conditions, " AND "); }
  std::string title(const Compute& node) { return "Compute: " + assign(node.assignments); }
  std::string title(const Lookup& node) {
    if (node.storedKey.empty()) return "Keep the rows";
    return fmt::format("Hash look-up: {} = {}", list(node.storedKey, ", "), list(node.probeKey, ", "));
  }
  std::string title(const FullJoin& node) {
    return node.leftKey.empty() ? "Full join, every pair"
                                : "Full join, hashed on " + list(node.rightKey, ", ");
  }
  std::string title(const Aggregate& node) {
    for (const AggregateCall& call : node.calls)
      names_[call.result] = fmt::format("{}({})", call.name, list(call.arguments, ", "));
    if (node.shortcut == Aggregate::Shortcut::RowCount) return "Row count, with no row read";
    if (node.keys.empty()) return "Aggregate all rows";
    return "Group by " + assign(node.keys) +
           (node.presortedKeys.empty() ? "" : ", as the index delivers them");
  }
  std::string title(const Sort& node) {
    std::vector<std::string> keys;
    keys.reserve(node.keys.size());
    for (const SortKey& key : node.keys) keys.push_back(expr(key.value) + (key.descending ? " DESC" : ""));
    return fmt::format("Sort by {}{}", fmt::join(keys, ", "),
                       node.presorted == 0             ? ""
                       : node.presorted == keys.size() ? ", unless the index is read"
                                                       : ", among rows that the index leaves tied");
  }
  static std::string title(const Join& node) {
    constexpr std::array kinds{"Join", "Left join", "Exception join"};
    return fmt::format("{}: for each row of the first input, run the second",
                       kinds.at(static_cast<std::size_t>(node.kind)));
  }
  static std::string title(const SetOperation& node) {
    return std::array{"Union all", "Except", "Intersect"}.at(static_cast<std::size_t>(node.kind));
  }
  std::string title(const CatalogScan& node) {
    const Table& view = *node.view;
    for (std::size_t i = 0; i < node.columns.size(); ++i)
      names_[node.columns[i]] = view.name.name + "." + view.columns[i].name;
    return "Catalog view " + view.name.text();
  }

  static std::string title(const FunctionScan& node) {
    return "Table function " + (node.builtin ? node.builtin->name : node.routine->callName);
  }
  static std::string title(const Values& node) { return fmt::format("Values ({} rows)", node.rows.size()); }
  static std::string title(const OneRow& /*node*/) { return "One row"; }
  static std::string title(const TransitionScan& /*node*/) { return "Transition table"; }
  static std::string title(const CommonScan& /*node*/) { return "Common table expression, computed once"; }
  static std::string title(const InsertedRows& /*node*/) { return "Inserted rows"; }
  static std::string title(const Window& /*node*/) { return "Window"; }
  static std::string title(const Limit& /*node*/) { return "Limit"; }
  static std::string title(const Distinct& /*node*/) { return "Distinct"; }
  static std::string title(const Recursion& /*node*/) {
    return "Recursion: the seed, then the step for each row found";
  }
  static std::string title(const Hierarchy& /*node*/) {
    return "Hierarchy: the roots, then each row's children";
  }

  std::string assign(const std::vector<Assignment>& assignments) {
    // Cut short, or a chain of computed columns would double in length at each step.
    constexpr std::size_t longestName = 60;
    std::vector<std::string> parts;
    for (const auto& [slot, value] : assignments) {
      parts.push_back(expr(value));
      if (parts.back().size() <= longestName) names_[slot] = parts.back();
    }
    return fmt::to_string(fmt::join(parts, ", "));
  }

  std::map<Slot, std::string> names_;
  std::string subject_;
  std::set<const CommonTable*> shown_;
};

}  // namespace

std::string explain(const Relation& relation) { return PlanText().relation(relation, 0); }

std::string explain(const Change& change) { return PlanText().change(change, 0); }

}  // namespace plumbline::engine
