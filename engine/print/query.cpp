// Printing queries and the statements that change rows.
#include "print/sql_printer.hpp"

namespace plumbline::engine::ast {

void SqlPrinter::write(const Correlation& node) {
  option(" AS ", node.name);
  option(" (", node.columns, ")");
}

void SqlPrinter::write(const NamedTable& node) {
  put(node.name);
  if (!node.period) return;
  const auto& [first, last, excludesLast] = *node.period;
  put(" FOR SYSTEM_TIME ", !last ? "AS OF " : excludesLast ? "FROM " : "BETWEEN ");
  operand(first, Precedence::Additive);
  if (!last) return;
  put(excludesLast ? " TO " : " AND ");
  operand(*last, Precedence::Additive);
}

void SqlPrinter::write(const DerivedTable& node) {
  flag(node.lateral, "LATERAL ");
  enclosed(*node.query);
}

void SqlPrinter::write(const TableFunction& node) { put("TABLE (", node.call, ")"); }

void SqlPrinter::write(const ChangeTable& node) {
  put(node.final ? "FINAL TABLE " : "NEW TABLE ");
  parenthesised(node.insert);
}

void SqlPrinter::write(const Join& node) {
  put(node.left);
  softBreak();
  group([&] {
    put(spell(spellings::joins, node.kind), " ");
    std::holds_alternative<Join>(node.right->node) ? parenthesised(node.right) : put(node.right);
    indented([&] { option(" ON ", node.on); });
    option(" USING (", node.usingColumns, ")");
  });
}

void SqlPrinter::write(const TableRef& node) { put(node.node, node.correlation); }

void SqlPrinter::write(const SelectItem& node) {
  if (node.generatedOnly) return put("*SQLGENCOLUMNS");
  if (node.star) return node.star->name.empty() ? put("*") : put(node.star, ".*");
  put(node.value);
  option(" AS ", node.alias);
}

void SqlPrinter::write(const Grouping& node) {
  if (node.kind == Grouping::Kind::Value) return put(node.value);
  put(node.kind == Grouping::Kind::List ? "(" : spell(spellings::groupings, node.kind), node.items, ")");
}

void SqlPrinter::write(const Select& node) { select(node, {}); }

void SqlPrinter::select(const Select& node, const std::vector<ColumnRef>& into) {
  indented([&] { put(node.distinct ? "SELECT DISTINCT " : "SELECT ", node.items); });
  optionalClause("INTO ", into);
  clause("FROM ", node.from);
  optionalClause("WHERE ", node.where);
  if (node.hierarchy) {
    const Hierarchy& hierarchy = **node.hierarchy;
    optionalClause("START WITH ", hierarchy.startWith);
    clause(hierarchy.noCycle ? "CONNECT BY NOCYCLE " : "CONNECT BY ", hierarchy.connectBy);
  }
  optionalClause("GROUP BY ", node.groupBy);
  optionalClause("HAVING ", node.having);
}

void SqlPrinter::write(const Values& node) {
  group([&] {
    put("VALUES");
    indented([&] {
      for (const std::vector<Expr>& row : node.rows) {
        flag(&row != node.rows.data(), ",");
        softBreak();
        parenthesised(row);
      }
    });
  });
}

void SqlPrinter::setOperand(const Query& query, bool enclose) {
  if (enclose || !query.with.empty() || !query.paging.empty()) return enclosed(query);
  std::holds_alternative<SetOperation>(query.body) ? put(query.body) : put(query);
}

void SqlPrinter::write(const SetOperation& node) {
  const auto* left = std::get_if<SetOperation>(&node.left->body);
  setOperand(*node.left, left != nullptr && node.op == SetOp::Intersect && left->op != SetOp::Intersect);
  operatorAndRight(node);
}

void SqlPrinter::operatorAndRight(const SetOperation& node) {
  clause(spell(spellings::unions, node.op), spell(spellings::intersections, node.op));
  softBreak();
  setOperand(*node.right, std::holds_alternative<SetOperation>(node.right->body));
}

void SqlPrinter::write(const CommonTable& node) {
  put(node.name);
  option(" (", node.columns, ")");
  put(" AS ");
  enclosed(*node.query);
  if (const auto& search = node.search) {
    put(" SEARCH ", search->depthFirst ? "DEPTH" : "BREADTH", " FIRST BY ", search->columns, " SET ",
        search->sequenceColumn);
  }
  if (const auto& cycle = node.cycle) {
    put(" CYCLE ", cycle->columns, " SET ", cycle->markColumn, " TO ", cycle->cycleMark, " DEFAULT ",
        cycle->defaultMark);
  }
}

void SqlPrinter::write(const Paging& node) {
  if (node.inputSequence) clause("ORDER BY INPUT SEQUENCE");
  optionalClause(node.siblings ? "ORDER SIBLINGS BY " : "ORDER BY ", node.orderBy);
  if (node.offset) clause("OFFSET ", node.offset, " ROWS");
  if (node.fetch) clause("FETCH FIRST ", node.fetch, " ROWS ONLY");
}

void SqlPrinter::write(const Query& node) { query(node, {}); }

void SqlPrinter::query(const Query& node, const std::vector<ColumnRef>& into) {
  group([&] {
    if (!node.with.empty()) {
      put("WITH ", node.with);
      softBreak();
    }
    if (const auto* inner = std::get_if<Box<Query>>(&node.body)) {
      enclosed(**inner);
    } else if (const auto* plain = std::get_if<Select>(&node.body)) {
      select(*plain, into);
    } else if (const auto* operation = std::get_if<SetOperation>(&node.body); operation && !into.empty()) {
      query(*operation->left, into);
      operatorAndRight(*operation);
    } else {
      put(node.body);
      optionalClause("INTO ", into);
    }
    put(node.paging);
  });
}

void SqlPrinter::enclosed(const Query& query) { parenthesised(query); }

void SqlPrinter::write(const IsolationClauses& node) {
  option(" WITH ", spell(spellings::isolations, node.level));
  if (node.keepsReadLocks()) put(" KEEP LOCKS");
  if (node.keepsExclusiveLocks()) put(" USE AND KEEP EXCLUSIVE LOCKS");
  option(" ", spell(spellings::resolutions, node.resolution));
}

void SqlPrinter::write(const SelectStatement& node) {
  put(node.query);
  flag(node.access == SelectStatement::Access::ReadOnly, " FOR READ ONLY");
  flag(node.access == SelectStatement::Access::Update, " FOR UPDATE");
  option(" OF ", node.updateColumns);
  put(node.isolation);
}

void SqlPrinter::write(const Assignment& node) {
  if (node.targets.empty()) {
    put("ROW = ");
    return node.value.as<Row>() != nullptr || node.value.as<Subquery>() != nullptr
               ? put(node.value)
               : put("(", node.value, ")");
  }
  node.targets.size() == 1 ? put(node.targets) : put("(", node.targets, ")");
  put(" = ", node.value);
}

void SqlPrinter::write(const IncludeColumn& node) { put(node.name, " ", node.type); }

void SqlPrinter::write(const Insert& node) {
  put("INSERT INTO ", node.table);
  columnList(node.columns);
  option(" INCLUDE (", node.include, ")");
  option(" ", spell(spellings::overridings, node.overriding));
  softBreak();
  const auto* values = std::get_if<Values>(&node.source.body);
  flag(node.blocked, "? ROWS ");
  values != nullptr && values->rows.empty() ? put("DEFAULT VALUES") : put(node.source);
  put(node.isolation);
}

void SqlPrinter::targetRows(const TargetRows& rows) {
  optionalClause("WHERE ", rows.where);
  optionalClause("WHERE CURRENT OF ", rows.cursor);
  put(rows.paging);
}

void SqlPrinter::write(const Update& node) {
  put("UPDATE ", node.target.table, node.target.correlation);
  option(" ", spell(spellings::overridings, node.overriding));
  clause("SET ", node.assignments);
  targetRows(node.target);
  put(node.isolation);
}

void SqlPrinter::write(const Delete& node) {
  put("DELETE FROM ", node.target.table, node.target.correlation);
  targetRows(node.target);
  put(node.isolation);
}

void SqlPrinter::write(const MergeUpdate& node) { put("UPDATE SET ", node.assignments); }
void SqlPrinter::write(const MergeDelete&) { put("DELETE"); }

void SqlPrinter::write(const MergeInsert& node) {
  put("INSERT");
  columnList(node.columns);
  softBreak();
  put("VALUES ");
  parenthesised(node.values);
}

void SqlPrinter::write(const MergeBranch& node) {
  put(node.matched ? "WHEN MATCHED" : "WHEN NOT MATCHED");
  option(" AND ", node.condition);
  put(" THEN");
  clause(node.action);
}

void SqlPrinter::write(const Merge& node) {
  put("MERGE INTO ", node.table, node.correlation);
  clause("USING ", node.source);
  clause("ON ", node.on);
  for (const MergeBranch& branch : node.branches) clause(branch);
  optionalClause("", spell(spellings::mergeAtomicities, node.atomicity));
  put(node.isolation);
}

void SqlPrinter::write(const Refresh& node) { put("REFRESH TABLE ", node.tables); }

void SqlPrinter::write(const Truncate& node) {
  put("TRUNCATE TABLE ", node.table);
  flag(node.restrictWhenDeleteTriggers, " RESTRICT WHEN DELETE TRIGGERS");
  flag(node.restartIdentity, " RESTART IDENTITY");
  flag(node.immediate, " IMMEDIATE");
}

}  // namespace plumbline::engine::ast
