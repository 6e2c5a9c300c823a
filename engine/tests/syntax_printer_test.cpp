#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "catch.hpp"
#include "parse/lexer.hpp"
#include "parse/parser.hpp"
#include "plumbline/script.hpp"
#include "plumbline/simplify.hpp"
#include "print/printer.hpp"
#include "syntax_samples.hpp"

using namespace plumbline;
namespace ast = engine::ast;

namespace {

using Script = std::vector<std::string>;

ast::Expr randomValue(std::mt19937& random, int depth) {
  const auto below = [&] { return randomValue(random, depth - 1); };
  switch (depth == 0 ? random() % 2 : random() % 6) {
    case 0: return {ast::Literal{ast::Literal::Kind::Integer, random() % 2 == 0 ? "1" : "-2"}, 0};
    case 1: return {ast::ColumnRef{{}, "A"}, 0};
    case 2: return {ast::Unary{static_cast<ast::UnaryOp>(random() % 2), below()}, 0};
    case 3: return {ast::Duration{below()}, 0};
    default: return {ast::Binary{static_cast<ast::BinaryOp>(random() % 6), below(), below()}, 0};
  }
}

ast::Expr randomTree(std::mt19937& random, int depth) {
  const auto below = [&] { return randomTree(random, depth - 1); };
  const auto value = [&] { return randomValue(random, depth); };
  switch (depth == 0 ? 0 : random() % 6) {
    case 0: return value();
    case 1: return {ast::Unary{ast::UnaryOp::Not, below()}, 0};
    case 2: return {ast::Comparison{static_cast<ast::CompareOp>(random() % 6), value(), value()}, 0};
    case 3: return {ast::Between{value(), value(), value()}, 0};
    default: return {ast::Logical{static_cast<ast::LogicalOp>(random() % 2), {below(), below()}}, 0};
  }
}

/// The tree in prefix form, which needs no rule of precedence.
std::string shapeOf(const ast::Expr& tree) {
  std::string shape = "(" + std::to_string(tree.node.index());
  std::visit(
      [&](const auto& node) {
        if constexpr (requires { node.op; }) shape += ":" + std::to_string(static_cast<int>(node.op));
        if constexpr (requires { node.kind; }) shape += node.text;
        if constexpr (requires { shapeOf(*node.operand); }) shape += shapeOf(*node.operand);
        if constexpr (requires { node.amount; }) shape += shapeOf(*node.amount);
        if constexpr (requires { node.low; }) shape += shapeOf(*node.low) + shapeOf(*node.high);
        if constexpr (requires { node.right; }) shape += shapeOf(*node.left) + shapeOf(*node.right);
        if constexpr (requires { node.operands; })
          shape += shapeOf(node.operands[0]) + shapeOf(node.operands[1]);
      },
      tree.node);
  return shape + ")";
}

/// Keeps each variant that still has all of the texts, as a reducer keeps those that still fail.
Script shrink(Script script, const Script& kept) {
  const auto holds = [&](const Script& candidate) {
    std::string all;
    for (const std::string& statement : candidate) all += statement + ";";
    return std::all_of(kept.begin(), kept.end(),
                       [&](const std::string& text) { return all.find(text) != all.npos; });
  };
  Simplifications cuts(script);
  for (std::size_t index = 0; index < cuts.size(); ++index) {
    if (const auto candidate = cuts.variant(index); candidate && holds(*candidate))
      return shrink(*candidate, kept);
  }
  return script;
}

bool offers(const Script& script, const Script& wanted) {
  const Simplifications cuts(script);
  for (std::size_t index = 0; index < cuts.size(); ++index) {
    if (cuts.variant(index) == wanted) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("a printed expression parses back to the same tree") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const ast::Expr tree = randomTree(random, 4);
    const std::string sql = engine::printSql(ast::Statement(ast::Procedural(ast::ExecuteImmediate{tree})));
    CAPTURE(sql);
    const ast::Statement parsed = engine::parseStatement(sql).statement;
    REQUIRE(shapeOf(parsed.as<ast::Procedural, ast::ExecuteImmediate>()->text) == shapeOf(tree));
  }
}

TEST_CASE("print, parse and print again gives the same text, also for statements changed at random") {
  std::mt19937 random(1);
  int valid = 0;
  const auto roundTrip = [&](const std::string& sql) {
    const std::string printed = formatSql(sql);
    CAPTURE(sql, printed);
    REQUIRE_FALSE(checkSyntax(printed, Naming::Sql).failed());
    REQUIRE(formatSql(printed) == printed);
    REQUIRE(splitScript(printed + ";" + printed).size() == 2);
  };
  for (const ScriptStatement& sample : splitScript(syntaxSamples)) {
    const std::string sql(sample.text);
    roundTrip(sql);
    std::vector<ast::Token> tokens;
    ast::Lexer lexer(sql);
    for (ast::Token token = lexer.next(); token.kind != ast::TokenKind::End; token = lexer.next())
      tokens.push_back(token);
    for (int round = 0; round < 40; ++round) {
      const std::size_t first = random() % tokens.size();
      const std::size_t last = std::min<std::size_t>(first + random() % 4, tokens.size() - 1);
      const std::string changed = sql.substr(0, tokens[first].offset) + " " + sql.substr(tokens[last].end);
      if (checkSyntax(changed, Naming::Sql).failed()) continue;
      ++valid;
      roundTrip(changed);
    }
  }
  CHECK(valid > 100);
}

TEST_CASE("a function that is named like a word of the grammar keeps its quotes") {
  const std::string name =
      GENERATE("VALUES", "SELECT", "WITH", "CASE", "CAST", "EXISTS", "NOT", "NULL", "ANY");
  const std::string sql = "SELECT A FROM T WHERE A = \"" + name + "\"(1)";
  CHECK(formatSql(sql) == sql);
  CHECK(formatSql("values concat(a, b)") == "VALUES (CONCAT(A, B))");
}

TEST_CASE("INTO is printed in the first SELECT of a set operation") {
  const std::string sql = "SELECT A INTO X FROM T UNION SELECT B FROM U EXCEPT SELECT C FROM V";
  CHECK(formatSql(sql) == sql);
}

TEST_CASE("a body is indented, and a statement is broken only if it is long") {
  CHECK(formatSql(
            "create procedure p(a int) begin if a>1 then delete from t where k=a; end if; insert into totals "
            "select customer_number, sum(amount_due) from open_invoices where amount_due>0 group by "
            "customer_number; end") ==
        "CREATE PROCEDURE P (A INTEGER)\n"
        "BEGIN\n"
        "  IF A > 1 THEN\n"
        "    DELETE FROM T WHERE K = A;\n"
        "  END IF;\n"
        "  INSERT INTO TOTALS\n"
        "  SELECT CUSTOMER_NUMBER, SUM(AMOUNT_DUE)\n"
        "  FROM OPEN_INVOICES\n"
        "  WHERE AMOUNT_DUE > 0\n"
        "  GROUP BY CUSTOMER_NUMBER;\n"
        "END");
  CHECK(formatSql("not  sql") == "not  sql");
}

TEST_CASE("every variant of every sample is valid, and differs from it") {
  int variants = 0;
  for (const ScriptStatement& sample : splitScript(syntaxSamples)) {
    const Script script{formatSql(sample.text)};
    const Simplifications cuts(script);
    for (std::size_t index = 0; index < cuts.size(); ++index) {
      const auto variant = cuts.variant(index);
      if (!variant) continue;
      ++variants;
      REQUIRE(*variant != script);
      for (const std::string& statement : *variant) REQUIRE_FALSE(checkSyntax(statement).failed());
    }
  }
  CHECK(variants > 500);
}

TEST_CASE("cuts shrink a statement to the part that matters") {
  CHECK(shrink({"CREATE OR REPLACE PROCEDURE P (A INT) LANGUAGE SQL L: BEGIN DECLARE B INT; SET B = 1; "
                "WHILE A > 0 DO IF B = 1 THEN TRUNCATE T IMMEDIATE; END IF; COMMIT; END WHILE; END"},
               {"PROCEDURE", "TRUNCATE"}) == Script{"CREATE PROCEDURE P ()\n  TRUNCATE TABLE T"});
  CHECK(shrink({"WITH C AS (VALUES 1) SELECT A, MOD(T.B + 10, 7) AS M FROM T JOIN C ON A = 1 WHERE A > 2 "
                "UNION VALUES (1, 2)"},
               {"MOD(", "B", ", 7)", "FROM T"}) == Script{"SELECT MOD(B, 7) FROM T"});
}

TEST_CASE("some cuts span the script") {
  CHECK(offers(
      {"CREATE TABLE T (A INT, B INT)", "INSERT INTO T VALUES (1, 2), (3, 4)",
       "INSERT INTO T (B, A) VALUES (5, 6)", "?"},
      {"CREATE TABLE T (B INTEGER)", "INSERT INTO T VALUES (2), (4)", "INSERT INTO T (B) VALUES (5)", "?"}));
  const Script call{"CREATE PROCEDURE P (A INT, B INT) DELETE FROM T WHERE K = A + B", "CALL P(1, 2)"};
  CHECK(offers(call, {"CREATE PROCEDURE P (B INTEGER)\n  DELETE FROM T WHERE K = 1 + B", "CALL P(2)"}));
  CHECK(offers(call, {"DELETE FROM T WHERE K = 1 + 2"}));
  CHECK(offers({"BEGIN CALL P(); CALL Q(); END"}, {"CALL P()", "CALL Q()"}));
  CHECK(offers({"CREATE SCHEMA L", "DROP TABLE L.T"}, {"DROP TABLE T"}));
  CHECK(offers({"INSERT INTO T VALUES (1)", "INSERT INTO T VALUES (2)"}, {"INSERT INTO T VALUES (1), (2)"}));
  CHECK(offers({"CREATE TABLE T (A INTEGER)", "INSERT INTO T VALUES (1)", "SELECT 2 FROM T"},
               {"SELECT 2 FROM SYSIBM.SYSDUMMY1 AS T"}));
  CHECK(offers({"SELECT 1 FROM T, U X"}, {"SELECT 1 FROM T, U"}));
  CHECK_FALSE(offers({"SELECT 1 FROM T, T X"}, {"SELECT 1 FROM T, T"}));
}

TEST_CASE("a statement shrinks in its own spelling, where that is what matters") {
  CHECK(shrink({"select a, upper(b concat 'x') from t left outer join u on a = c where a != 1"},
               {"select", "b concat", "from"}) == Script{"select b concat 'x' from t"});
}

TEST_CASE("seams are found by line, and their harmless neighbours are not") {
  std::vector<std::string> found;
  const Script script{
      "TRUNCATE T",
      "SET G = 1",
      "INSERT INTO T VALUES (NEXT VALUE FOR S)",
      R"(CREATE PROCEDURE L.P (A INT) B: BEGIN DECLARE V INT;
  SET A = 1, B.V = NEXT VALUE FOR S;
  TRUNCATE T;
  VALUES 1 INTO L.G;
  INSERT INTO T SELECT NEXT VALUE FOR S FROM U;
  MERGE INTO T USING (SELECT * FROM U JOIN V ON 1 = 1) S ON 1 = 1 WHEN MATCHED THEN DELETE;
  MERGE INTO U USING V ON 1 = 1 WHEN MATCHED THEN DELETE;
  EXECUTE IMMEDIATE 'UPDATE T SET A = NEXT VALUE FOR S';
  EXECUTE IMMEDIATE 'TRUNCATE T';
END)",
      "CREATE TABLE T (A INT)",
      "CREATE TABLE U (A INT)",
      "CREATE TRIGGER G AFTER INSERT ON T REFERENCING OLD_TABLE O NEW N FOR EACH ROW SET N.A = 1"};
  for (const Seam& seam : findSeams(script)) {
    found.push_back(Quirks().with(seam.quirk).ids().front() + " " + seam.routine + " " +
                    std::to_string(seam.line));
  }
  CHECK(found == Script{"DW-01 L.P 3", "DW-02 L.P 4", "DW-03 L.P 5", "DW-04 L.P 6", "DW-05 L.P 6",
                        "DW-03 L.P 8", "SF-01 G 1"});
}
