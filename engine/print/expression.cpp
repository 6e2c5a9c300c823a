// Printing names, types and expressions.
#include "base/overloaded.hpp"
#include "print/sql_printer.hpp"

namespace plumbline::engine::ast {
namespace {

Precedence precedenceOf(BinaryOp op) {
  if (op == BinaryOp::Power) return Precedence::Exponential;
  return op == BinaryOp::Add || op == BinaryOp::Subtract ? Precedence::Additive : Precedence::Multiplicative;
}

Precedence tighter(Precedence level) { return static_cast<Precedence>(static_cast<int>(level) + 1); }

}  // namespace

Precedence precedenceOf(const Expr& value) {
  return std::visit(
      Overloaded{
          [](const Logical& node) { return node.op == LogicalOp::Or ? Precedence::Or : Precedence::And; },
          [](const Unary& node) { return node.op == UnaryOp::Not ? Precedence::Not : Precedence::Prefix; },
          [](const Binary& node) { return precedenceOf(node.op); },
          [](const Duration&) { return Precedence::Duration; },
          [](const Literal& node) {
            return node.text.starts_with('-') && node.kind < Literal::Kind::String ? Precedence::Prefix
                                                                                   : Precedence::Primary;
          },
          []<class T>(const T& node) {
            // Each predicate has one of these members.
            constexpr bool predicate = requires { node.negated; } || requires { node.left; };
            return predicate ? Precedence::Predicate : Precedence::Primary;
          }},
      value.node);
}

void SqlPrinter::write(const Name& node) {
  option("", node.schema, ".");
  put(node.name);
}

void SqlPrinter::write(const Unsupported& node) { append(node.text); }

void SqlPrinter::write(const DataType& node) {
  append(node.spelling());
  if (node.isGraphic() ||
      ((node.isText() || node.isDataLink()) && !node.isBitData() && node.ccsid != jobCcsids.byDefault))
    put(" CCSID ", int{node.ccsid});
}

void SqlPrinter::write(const Literal& node) {
  if (node.kind == Literal::Kind::Null) return put("NULL");
  if (node.kind < Literal::Kind::String) return append(node.text);
  option("", spell(spellings::datetimePrefixes, node.kind), " ");
  put(spell(spellings::stringPrefixes, node.kind), Text{node.text});
}

void SqlPrinter::write(const ColumnRef& node) {
  if (!node.qualifier.name.empty()) put(node.qualifier, ".");
  node.name.empty() ? put("?") : put(node.name);
}

void SqlPrinter::write(const Marker&) { put("?"); }
void SqlPrinter::write(const Default&) { put("DEFAULT"); }
void SqlPrinter::write(const Keyword& node) { append(node.word); }

void SqlPrinter::write(const SpecialRegister& node) {
  append(nameOf(node.id));
  option("(", node.precision, ")");
}

void SqlPrinter::write(const SequenceRef& node) {
  put(node.next ? "NEXT" : "PREVIOUS", " VALUE FOR ", node.sequence);
}

void SqlPrinter::write(const RowChange& node) {
  put("ROW CHANGE ", node.token ? "TOKEN" : "TIMESTAMP", " FOR ", node.table);
}

void SqlPrinter::operand(const Expr& value, Precedence least) {
  precedenceOf(value) < least ? put("(", value, ")") : put(value);
}

void SqlPrinter::write(const Unary& node) {
  constexpr Spelling<UnaryOp> prefixes[] = {{"+", UnaryOp::Plus},
                                            {"-", UnaryOp::Minus},
                                            {"NOT ", UnaryOp::Not},
                                            {"PRIOR ", UnaryOp::Prior},
                                            {"CONNECT_BY_ROOT ", UnaryOp::ConnectByRoot}};
  put(spell(prefixes, node.op));
  // A sign straight before a number would become part of it.
  if (node.operand->as<Literal>() != nullptr) return put("(", node.operand, ")");
  operand(*node.operand, Precedence::Primary);
}

void SqlPrinter::write(const Binary& node) {
  const Precedence level = precedenceOf(node.op);
  operand(*node.left, level);
  put(" ", spell(spellings::additive, node.op), spell(spellings::multiplicative, node.op),
      spell(spellings::exponential, node.op), " ");
  operand(*node.right, tighter(level));
}

void SqlPrinter::write(const Duration& node) {
  operand(*node.amount, Precedence::Prefix);
  put(" ", spell(spellings::durationUnits, node.unit));
}

void SqlPrinter::write(const Cast& node) {
  put(node.orNull ? "TRY_CAST(" : "CAST(", node.operand, " AS ", node.type, ")");
}

void SqlPrinter::write(const Case& node) {
  group([&] {
    put("CASE");
    option(" ", node.operand);
    indented([&] {
      for (std::size_t index = 0; index < node.whens.size(); ++index) {
        clause("WHEN ", node.whens[index], " THEN ", node.results[index]);
      }
      optionalClause("ELSE ", node.otherwise);
    });
    clause("END");
  });
}

void SqlPrinter::write(const Row& node) { parenthesised(node.items); }
void SqlPrinter::write(const Subquery& node) { enclosed(*node.query); }

void SqlPrinter::write(const Comparison& node) {
  operand(*node.left, Precedence::Additive);
  put(" ", spell(spellings::comparisons, node.op), " ");
  operand(*node.right, Precedence::Additive);
}

void SqlPrinter::write(const Quantified& node) {
  operand(*node.left, Precedence::Additive);
  put(" ", spell(spellings::comparisons, node.op), node.all ? " ALL " : " ANY ");
  enclosed(*node.query);
}

void SqlPrinter::write(const Logical& node) {
  group([&] {
    for (const Expr& term : node.operands) {
      if (&term != node.operands.data()) {
        softBreak();
        put(node.op == LogicalOp::And ? "AND " : "OR ");
      }
      operand(term, Precedence::Not);
    }
  });
}

void SqlPrinter::write(const Is& node) {
  operand(*node.operand, Precedence::Additive);
  put(node.negated ? " IS NOT " : " IS ", spell(spellings::truthTests, node.what));
}

void SqlPrinter::write(const DistinctFrom& node) {
  operand(*node.left, Precedence::Additive);
  put(node.negated ? " IS NOT" : " IS", " DISTINCT FROM ");
  operand(*node.right, Precedence::Additive);
}

void SqlPrinter::write(const Between& node) {
  operand(*node.operand, Precedence::Additive);
  put(node.negated ? " NOT BETWEEN " : " BETWEEN ");
  operand(*node.low, Precedence::Additive);
  put(" AND ");
  operand(*node.high, Precedence::Additive);
}

void SqlPrinter::write(const Like& node) {
  operand(*node.operand, Precedence::Additive);
  put(node.negated ? " NOT LIKE " : " LIKE ");
  operand(*node.pattern, Precedence::Additive);
  if (!node.escape) return;
  put(" ESCAPE ");
  operand(**node.escape, Precedence::Additive);
}

void SqlPrinter::write(const InList& node) {
  operand(*node.operand, Precedence::Additive);
  put(node.negated ? " NOT IN " : " IN ");
  parenthesised(node.items);
}

void SqlPrinter::write(const InQuery& node) {
  operand(*node.operand, Precedence::Additive);
  put(node.negated ? " NOT IN " : " IN ");
  enclosed(*node.query);
}

void SqlPrinter::write(const Exists& node) {
  put("EXISTS ");
  enclosed(*node.query);
}

void SqlPrinter::write(const SortKey& node) {
  node.orderOf ? put("ORDER OF ", node.orderOf) : put(node.value);
  flag(node.descending, " DESC");
  option(" ", spell(spellings::nullOrders, node.nulls));
}

void SqlPrinter::write(const FrameBound& node) {
  if (!node.offset) return put(spell(spellings::fixedBounds, node.kind));
  operand(**node.offset, Precedence::Additive);
  put(node.kind == FrameBound::Kind::Preceding ? " PRECEDING" : " FOLLOWING");
}

void SqlPrinter::write(const Window& node) {
  option("PARTITION BY ", node.partitionBy, !node.orderBy.empty() || node.frame ? " " : "");
  option("ORDER BY ", node.orderBy, node.frame ? " " : "");
  if (node.frame)
    put(node.frame->range ? "RANGE" : "ROWS", " BETWEEN ", node.frame->start, " AND ", node.frame->end);
}

void SqlPrinter::write(const NamedArgument& node) { put(node.name, " => ", node.value); }

void SqlPrinter::arguments(const std::vector<Expr>& positional, const std::vector<NamedArgument>& named) {
  indented([&] { put(positional, !positional.empty() && !named.empty() ? ", " : "", named); });
}

bool SqlPrinter::keywordArguments(const Call& call) {
  const std::string_view name = call.name.name;
  const std::vector<Expr>& all = call.arguments;
  const auto keywordAt = [&](std::size_t index) {
    return index < all.size() && all[index].as<Keyword>() != nullptr;
  };
  if (name == "TRIM" && keywordAt(1)) {
    put(all[1]);
    if (all.size() > 2) put(" ", all[2]);
    put(" FROM ", all[0]);
  } else if (name == "EXTRACT" && keywordAt(0) && all.size() == 2) {
    put(all[0], " FROM ", all[1]);
  } else if (name == "INTERPRET" && all.size() == 2 && all[1].as<Cast>() != nullptr) {
    put(all[0], " AS ", all[1].as<Cast>()->type);
  } else if (name == "LISTAGG" && keywordAt(2)) {
    put(all[0], ", ", all[1], " ON OVERFLOW TRUNCATE ");
    if (all.size() > 3) put(all[3], " ");
    put(all[2], " COUNT");
  } else {
    return false;
  }
  return true;
}

void SqlPrinter::write(const Call& node) {
  option("", node.name.schema, ".");
  // CONCAT is the one misleading name that is also a built-in's.
  node.name.name == "CONCAT" ? append(node.name.name) : put(node.name.name);
  put("(");
  flag(node.distinct, "DISTINCT ");
  flag(node.star, "*");
  if (!keywordArguments(node)) arguments(node.arguments, node.named);
  put(")");
  option(" WITHIN GROUP (ORDER BY ", node.withinGroup, ")");
  flag(node.fromLast, " FROM LAST");
  flag(node.ignoreNulls, " IGNORE NULLS");
  option(" OVER (", node.over, ")");
}

void SqlPrinter::write(const Expr& node) { write(node.node); }
void SqlPrinter::write(const SourceExpr& node) { write(node.tree); }

}  // namespace plumbline::engine::ast
