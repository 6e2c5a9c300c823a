// Seeded random searches give the same rows, order, warnings and errors with the planner as without it. The
// tables are large enough, and each statement runs often enough, for indexes to be built and read.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <catch.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbline/database.hpp"
#include "random_searches.hpp"

namespace {

std::string everythingIn(const plumbline::Result& result) {
  std::string text = fmt::format("{} {} rows changed\n", result.failed() ? result.status.sqlstate : "",
                                 result.count.value_or(0));
  std::vector<std::string> warnings;
  warnings.reserve(result.warnings.size());
  for (const plumbline::Condition& warning : result.warnings) warnings.push_back(warning.sqlstate);
  std::ranges::sort(warnings);
  text += fmt::format("warnings {}\n", fmt::join(warnings, " "));
  for (const plumbline::ResultSet& set : result.results) {
    text += fmt::format("ties {}, marks {}\n", fmt::join(set.ties, " "), set.marks);
    for (const plumbline::Row& row : set.rows) {
      for (const plumbline::Cell& cell : row)
        text += cell.value_or("NULL") + (&cell == &row.back() ? "; " : "|");
    }
  }
  return text;
}

}  // namespace

TEST_CASE("an access path changes no row, order, warning or error") {
  std::map<std::string, int> outcomes;
  for (unsigned seed = 1; seed <= 16; ++seed) {
    plumbline::Database plannedDatabase;
    plumbline::Database literalDatabase;
    plumbline::Session planned(plannedDatabase);
    plumbline::Session literal(literalDatabase, {.optimise = false});
    const auto compare = [&](const std::string& sql, int runs) {
      INFO("seed " << seed << ": " << sql);
      const plumbline::Result expected = literal.execute(sql);
      INFO(expected.status.message);
      REQUIRE(expected.status.sqlstate.substr(0, 2) != "42");
      ++outcomes[expected.status.sqlstate];
      for (int run = 0; run < runs; ++run)
        REQUIRE(everythingIn(planned.execute(sql)) == everythingIn(expected));
    };
    RandomSearches random(seed);
    for (const std::string& sql : random.schema()) compare(sql, 1);
    for (int i = 0; i < 60; ++i) {
      if (i % 5 == 4) compare(random.change(), 1);
      compare(random.query(), 6);
      compare(random.rewrittenQuery(), 6);
    }
  }
  for (const char* sqlstate : {"00000", "01003", "01564", "22012", "22003"}) CHECK(outcomes[sqlstate] > 0);
}

TEST_CASE("a loop gets the same rows from cursors that stop early, and by computed keys") {
  using enum plumbline::IsolationLevel;
  for (unsigned seed = 1; seed <= 6; ++seed) {
    const plumbline::IsolationLevel isolation = seed % 2 == 0 ? CursorStability : UncommittedRead;
    plumbline::Database plannedDatabase;
    plumbline::Database literalDatabase;
    plumbline::SessionOptions options{.commit = plumbline::CommitMode::Change};
    options.isolation = isolation;
    plumbline::Session planned(plannedDatabase, options);
    options.optimise = false;
    plumbline::Session literal(literalDatabase, options);
    const auto compare = [&](const std::string& sql) {
      const plumbline::Result expected = literal.execute(sql);
      INFO("seed " << seed << ": " << sql << ": " << expected.status.message);
      REQUIRE_FALSE(expected.failed());
      REQUIRE(everythingIn(planned.execute(sql)) == everythingIn(expected));
    };
    RandomSearches random(seed);
    for (const std::string& sql : random.schema()) compare(sql);
    compare("CREATE VARIABLE TEXT VARCHAR(30000)");
    for (int i = 0; i < 30; ++i) {
      compare("SET TEXT = ''");
      const std::string loop = i % 3 == 2 ? random.computedKeyLoop() : random.cursorLoop();
      INFO(loop);
      compare(loop);
      compare("VALUES TEXT");
    }
  }
}

TEST_CASE("a condition that could fail is not tested before those that guard it") {
  plumbline::Database database;
  plumbline::Session session(database);
  for (const char* sql : {"CREATE TABLE T (A INT)", "INSERT INTO T VALUES 0, 5, 20"})
    REQUIRE_FALSE(session.execute(sql).failed());
  const char* condition =
      GENERATE("(A > 0 AND 10 / A > 1) OR (A < 0 AND 10 / A > 1)",
               "A = 5 OR EXISTS (SELECT 1 FROM T WHERE A IN (SELECT A + 1 FROM T) AND A > 1 / 0)");
  const plumbline::Result result = session.execute(fmt::format("SELECT A FROM T WHERE {}", condition));
  CHECK(result.status.sqlstate == "00000");
  CHECK(result.results.at(0).rows == std::vector<plumbline::Row>{{"5"}});
}

TEST_CASE("converting only the tail of a LOB changes no value, warning or error") {
  const char* start = GENERATE("C", "NULLIF(C, C)", "C || X'3F00FF'", "CAST(C AS CLOB(2) CCSID 1208)");
  const char* tail = GENERATE("U", "'b' || N || U", "NULLIF(U, U)", "N || '      '", "U || 'too long'",
                              "UX'D83D' || UX'DE00'", "U || 1 / (LENGTH(U) - 5)");
  const int ccsid = GENERATE(37, 424, 930);
  const auto outcome = [&](bool optimise) {
    plumbline::Database database;
    plumbline::Session session(database, {.optimise = optimise});
    const std::string type = fmt::format("CLOB(9) CCSID {}", ccsid);
    REQUIRE_FALSE(
        session.execute("CREATE TABLE T (C " + type + ", U VARCHAR(5) CCSID 1208, N NVARCHAR(2))").failed());
    REQUIRE_FALSE(session.execute("INSERT INTO T VALUES ('abc', 'd\u20ACe', 'f')").failed());
    std::string text;
    for (const char* pattern :
         {"SELECT CAST({0} || {1} AS {2}) FROM T", "UPDATE T SET C = {0} || {1}", "SELECT HEX(C) FROM T"}) {
      const plumbline::Result result = session.execute(fmt::format(fmt::runtime(pattern), start, tail, type));
      INFO(result.status.message);
      REQUIRE(result.status.sqlstate.substr(0, 2) != "42");
      text += everythingIn(result);
    }
    return text;
  };
  INFO(start << " || " << tail << " in " << ccsid);
  CHECK(outcome(true) == outcome(false));
}

TEST_CASE("EXPLAIN shows how each kind of condition reads its table") {
  plumbline::Database database;
  plumbline::Session session(database);
  for (const char* sql : {"CREATE TABLE T (K INT NOT NULL PRIMARY KEY, A INT, C CHAR(4))",
                          "CREATE VIEW TOTALS AS SELECT A, SUM(K) AS TOTAL FROM T GROUP BY A"})
    REQUIRE_FALSE(session.execute(sql).failed());
  const auto [sql, path] = GENERATE(table<const char*, const char*>({
      {"SELECT K FROM T WHERE K <= 5 ORDER BY K DESC FETCH FIRST 1 ROW ONLY", "descending by K: K <= 5"},
      {"SELECT K FROM T WHERE A > 1 OR (A = 1 AND K >= 2) ORDER BY A, K",
       "ascending by A, K: A > 1; or A = 1, K >= 2"},
      {"SELECT MAX(K) FROM T WHERE A = 1", "for the extremes of A, K: A = 1"},
      {"SELECT COUNT(*) FROM T", "Row count"},
      {"DELETE FROM T WHERE RRN(T) = 3", "rows): RRN = 3"},
      {"UPDATE T SET A = 0 WHERE C LIKE 'a%'", "rows): C LIKE 'a%'"},
      {"SELECT * FROM TOTALS WHERE A IN (1, 2)", "rows): A IN (1, 2)"},
      {"SELECT K FROM T WHERE UPPER(C) = USER", "rows): UPPER(T.C) = "},
      {"SELECT 1 FROM SYSIBM.SYSDUMMY1 WHERE 5 IN (SELECT K FROM T)", "Index look-up in PLUMB.T"},
      {"SELECT K FROM T WHERE K NOT BETWEEN 2 AND 8", "rows): K < 2; or K > 8"},
      {"SELECT * FROM TOTALS ORDER BY A DESC FETCH FIRST 1 ROW ONLY", "as the index delivers them"},
      {"SELECT A FROM T UNION SELECT K FROM T ORDER BY 1 FETCH FIRST 1 ROW ONLY", "ascending by K"},
      {"SELECT MAX(A) FROM (SELECT A FROM T UNION ALL SELECT K FROM T) X (A)", "for the extremes of K"},
      {"SELECT K FROM T WHERE 10 / A > 1 AND K > 5", "Scan"},
  }));
  CHECK_THAT(everythingIn(session.explain(sql)), Catch::Contains(path));
}

TEST_CASE("a join of large tables starts with the one that leaves it least to read") {
  plumbline::Database database;
  plumbline::Session session(database);
  for (const char* sql : {"CREATE TABLE T (K INT NOT NULL PRIMARY KEY, A INT)",
                          "CREATE TABLE U (K INT NOT NULL PRIMARY KEY, A INT)",
                          "INSERT INTO T WITH N (I) AS (VALUES 1 UNION ALL SELECT I + 1 FROM N WHERE I < "
                          "999) SELECT I, I FROM N",
                          "INSERT INTO U SELECT * FROM T"})
    REQUIRE_FALSE(session.execute(sql).failed());
  const auto [sql, first] = GENERATE(table<const char*, const char*>({
      {"SELECT T.A FROM T LEFT JOIN U ON U.K = T.K WHERE U.K = 5", "U"},
      {"SELECT T.A FROM T LEFT JOIN U ON U.K = T.K WHERE U.K = 5 OR U.K IS NULL", "T"},
      {"SELECT T.A FROM T FULL JOIN U ON U.K = T.K WHERE U.K = 5", "U"},
      {"SELECT MAX(U.K) FROM T JOIN U ON U.K = T.K", "U"},
      {"SELECT MAX(U.K) FROM U JOIN T ON U.K = T.K WHERE T.K BETWEEN 5 AND 6", "T"},
  }));
  const std::string plan = everythingIn(session.explain(sql));
  INFO(plan);
  CHECK(plan.substr(plan.find("PLUMB."), 7) == fmt::format("PLUMB.{}", first));
}

TEST_CASE("a cursor that stopped early does not see what has changed since it opened") {
  const char* rows = GENERATE("WHERE K > 0 ORDER BY K", "WHERE A = 1");
  const char* change = GENERATE("CALL PURGE", "DELETE FROM T");
  plumbline::Database database;
  plumbline::Session session(database);
  const std::string total = fmt::format(
      R"(CREATE PROCEDURE TOTAL (MOST INT, OUT SUM_OF_KEYS INT) BEGIN
           SET SUM_OF_KEYS = 0;
           READING: FOR SELECT K FROM T {} DO
             SET SUM_OF_KEYS = SUM_OF_KEYS + K;
             IF K = MOST THEN LEAVE READING; END IF;
             IF K = 1 THEN {}; END IF;
           END FOR;
         END)",
      rows, change);
  for (const char* sql : {
           "CREATE TABLE T (K INT NOT NULL PRIMARY KEY, A INT)",
           "CREATE INDEX BY_A ON T (A)",
           "INSERT INTO T WITH N (I) AS (VALUES 1 UNION ALL SELECT I + 1 FROM N WHERE I < 1000) "
           "SELECT I, 1 FROM N",
           // In another session. Most rows go for good, so the rest close up.
           "CREATE PROCEDURE PURGE () AUTONOMOUS BEGIN DELETE FROM T WHERE K > 1 AND K < 900; "
           "UPDATE T SET K = -K WHERE K > 950; INSERT INTO T VALUES (5000, 1); END",
           total.c_str(),
           "CALL TOTAL(1, ?)",
       })
    REQUIRE_FALSE(session.execute(sql).failed());
  const plumbline::Result result = session.execute("CALL TOTAL(0, ?)");
  INFO(rows << ", " << change << ": " << result.status.message);
  REQUIRE(result.out);
  CHECK(result.out->rows.at(0).at(0) == std::to_string(1000 * 1001 / 2));
}
