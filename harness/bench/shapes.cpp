// SQL in RPG's habits: a keyed read or write for each turn of a loop, and joins that are no equalities. We
// run the loop in SQL PL. SQLite runs prepared statements from C++, in one transaction. Loading is not timed.
#include <algorithm>
#include <cstdint>
#include <optional>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/engines.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"
#include "support/text.hpp"

namespace plumbline::bench {
namespace {

using Number = std::int64_t;

/// Row ID has GRP = ID / 10, LINE = ID mod 10, AMT = ID mod 100, and REF = ID but for the first row's null.
constexpr std::string_view shapeTables = R"(
  CREATE TABLE T (ID INTEGER NOT NULL PRIMARY KEY, GRP INTEGER, LINE INTEGER, AMT INTEGER, REF INTEGER,
                  DONE INTEGER, PACKED DECIMAL(9,0), NAME CHAR(8));
  INSERT INTO T WITH RECURSIVE N (I) AS (VALUES (1) UNION ALL SELECT I + 1 FROM N WHERE I < {})
    SELECT I, I / 10, I - I / 10 * 10, I - I / 100 * 100, NULLIF(I, 1), 0, I, 'N' || (1000000 + I) FROM N;
  CREATE INDEX BY_GRP ON T (GRP, LINE);
  CREATE INDEX BY_REF ON T (REF);
  CREATE INDEX BY_PACKED ON T (PACKED);
  CREATE INDEX BY_NAME ON T (NAME);
  CREATE INDEX BY_LOWER_NAME ON T (LOWER(NAME));
  CREATE TABLE QUEUE (ID INTEGER NOT NULL PRIMARY KEY, K INTEGER);
  CREATE INDEX BY_K ON QUEUE (K);
  CREATE TABLE LOG (ID INTEGER NOT NULL PRIMARY KEY);
  INSERT INTO QUEUE SELECT ID, 0 FROM T;
  CREATE VIEW TOTALS AS SELECT GRP, SUM(LINE) AS TOTAL FROM T GROUP BY GRP;
  CREATE VIEW IDS AS SELECT ID FROM T UNION SELECT ID FROM QUEUE;)";

struct Shape {
  std::string_view name;
  /// Gives one number. With :J it runs for each J from 1 to the number of rows, and without it once.
  std::string_view query;
  /// Row J's part of the sum of those numbers.
  Number (*part)(Number j, Number rows);
  /// Follows the query, and has its number as :X.
  std::string_view change;
  /// Where SQLite needs other words to use its index.
  std::string_view sqliteQuery;
  /// The number is the first row of a cursor. That takes us three statements and SQLite one step, so only its
  /// growth has a target.
  bool isCursor = false;
};

Number itself(Number j, Number /*rows*/) { return j; }
Number withNext(Number j, Number rows) { return j < rows ? 2 : 1; }
Number groupSize(Number j, Number rows) {
  return std::min(rows, j / 10 * 10 + 9) - std::max<Number>(1, j / 10 * 10) + 1;
}
Number groupTotal(Number j, Number rows) {
  const Number lastLine = std::min<Number>(9, rows - j / 10 * 10);
  return lastLine * (lastLine + 1) / 2;
}

constexpr Shape shapes[] = {
    {"Equal key", "SELECT ID FROM T WHERE ID = :J", itself},
    {"Next key", "SELECT ID FROM T WHERE ID >= :J ORDER BY ID FETCH FIRST 1 ROW ONLY", itself},
    {"Previous DECIMAL key",
     "SELECT ID FROM T WHERE PACKED <= :J ORDER BY PACKED DESC FETCH FIRST 1 ROW ONLY", itself},
    {"Next CHAR key",
     "SELECT ID FROM T WHERE NAME >= 'N' || (1000000 + :J) ORDER BY NAME FETCH FIRST 1 ROW ONLY", itself},
    {"Next composite key",
     "SELECT ID FROM T WHERE GRP > :J / 10 OR (GRP = :J / 10 AND LINE >= :J - :J / 10 * 10) ORDER BY GRP, "
     "LINE FETCH FIRST 1 ROW ONLY",
     itself, "", "SELECT ID FROM T WHERE (GRP, LINE) >= (:J / 10, :J % 10) ORDER BY GRP, LINE LIMIT 1"},
    {"Cursor's first row", "SELECT ID FROM T WHERE ID >= :J ORDER BY ID", itself, "", "", true},
    {"Cursor, delete", "SELECT ID FROM QUEUE ORDER BY ID", itself, "DELETE FROM QUEUE WHERE ID = :X", "",
     true},
    {"MAX + 1, insert", "SELECT COALESCE(MAX(ID), 0) + 1 FROM LOG", itself, "INSERT INTO LOG VALUES (:X)"},
    {"MAX within a key", "SELECT MAX(LINE) FROM T WHERE GRP = :J / 10",
     [](Number j, Number rows) { return std::min<Number>(9, rows - j / 10 * 10); }},
    {"IN list", "SELECT COUNT(*) FROM T WHERE ID IN (:J, :J + 1)", withNext},
    {"OR of keys", "SELECT COUNT(*) FROM T WHERE ID = :J OR PACKED = :J + 1", withNext},
    {"IN subquery", "SELECT COUNT(*) FROM T WHERE ID IN (SELECT ID FROM T WHERE GRP = :J / 10)", groupSize},
    {"Value IN subquery", "SELECT ID FROM T WHERE ID = :J AND PACKED IN (SELECT ID FROM QUEUE)", itself},
    {"Computed key", "SELECT ID FROM T WHERE LOWER(NAME) = 'n' || (1000000 + :J)", itself},
    {"RRN", "SELECT ID FROM T WHERE RRN(T) = :J", itself, "", "SELECT ID FROM T WHERE ROWID = :J"},
    {"LIKE prefix", "SELECT COUNT(*) FROM T WHERE NAME LIKE 'N' || (100000 + :J / 10) || '%'", groupSize, "",
     "SELECT COUNT(*) FROM T WHERE NAME >= 'N' || (100000 + :J / 10) AND NAME < 'N' || (100001 + :J / 10)"},
    {"BETWEEN", "SELECT COUNT(*) FROM T WHERE ID BETWEEN :J AND :J + 1", withNext},
    {"COUNT(*)", "SELECT COUNT(*) + :J FROM QUEUE", [](Number j, Number rows) { return rows + j; }, "",
     "SELECT (SELECT COUNT(*) FROM QUEUE) + :J"},
    {"GROUP BY view", "SELECT TOTAL FROM TOTALS WHERE GRP = :J / 10", groupTotal},
    {"Next group",
     "SELECT SUM(LINE) FROM T WHERE GRP >= :J / 10 GROUP BY GRP ORDER BY GRP FETCH FIRST 1 ROW ONLY",
     groupTotal},
    {"Next key of a UNION", "SELECT ID FROM IDS WHERE ID >= :J ORDER BY ID FETCH FIRST 1 ROW ONLY", itself,
     "", "SELECT ID FROM T WHERE ID >= :J UNION SELECT ID FROM QUEUE WHERE ID >= :J ORDER BY 1 LIMIT 1"},
    {"MAX of a UNION", "SELECT MAX(ID) FROM IDS WHERE ID <= :J", itself, "",
     "SELECT MAX((SELECT MAX(ID) FROM T WHERE ID <= :J), (SELECT MAX(ID) FROM QUEUE WHERE ID <= :J))"},
    {"MAX of a join", "SELECT MAX(T.ID) FROM QUEUE Q JOIN T ON T.ID = Q.ID WHERE T.ID <= :J", itself},
    {"Key of an outer join", "SELECT T.ID FROM T LEFT JOIN QUEUE Q ON Q.ID = T.ID WHERE Q.ID = :J", itself},
    {"UNION view", "SELECT ID FROM IDS WHERE ID = :J", itself, "",
     "SELECT ID FROM T WHERE ID = :J UNION SELECT ID FROM QUEUE WHERE ID = :J"},
    {"Work queue", "SELECT ID FROM QUEUE WHERE K = 0 FETCH FIRST 1 ROW ONLY", itself,
     "UPDATE QUEUE SET K = 1 WHERE ID = :X"},
    {"Join on BETWEEN", "SELECT COUNT(*) FROM T A JOIN T B ON B.ID BETWEEN A.ID AND A.ID + 1", withNext},
    {"Join on OR", "SELECT COUNT(*) FROM T A JOIN T B ON B.ID = A.ID OR B.ID = A.ID + 1", withNext},
    {"Join on NOT DISTINCT",
     "SELECT SUM(CAST(B.ID AS BIGINT)) FROM T A JOIN T B ON B.REF IS NOT DISTINCT FROM A.REF", itself},
    {"Correlated MAX",
     "SELECT SUM(CAST(P AS BIGINT)) FROM (SELECT (SELECT MAX(B.ID) FROM T B WHERE B.ID < A.ID) AS P FROM T "
     "A) X",
     [](Number j, Number /*rows*/) { return j - 1; }},
};

Number turnsOf(const Shape& shape, Number rows) {
  return shape.change.empty() && shape.query.find(":J") == std::string_view::npos ? 1 : rows;
}

std::string answerOf(const Shape& shape, Number rows) {
  Number total = 0;
  for (Number j = 1; j <= rows; ++j) total += shape.part(j, rows);
  return fmt::format("{}\n", total);
}

double secondsInSqlPl(const Shape& shape, Number rows) {
  Reference engine;
  engine.run(fmt::format(shapeTables, rows));
  std::string body = shape.isCursor ? "OPEN C; FETCH C INTO X; CLOSE C;" : fmt::format("{};", shape.query);
  if (!shape.isCursor) body.insert(body.find(" FROM "), " INTO X");
  if (!shape.change.empty()) body += fmt::format("{};", shape.change);
  const std::string cursor = shape.isCursor ? fmt::format("DECLARE C CURSOR FOR {};", shape.query) : "";
  engine.run(fmt::format(R"(
    CREATE PROCEDURE SHAPE (IN TURNS INTEGER, OUT ANSWER BIGINT) LANGUAGE SQL
    BEGIN
      DECLARE J INTEGER DEFAULT 0;
      DECLARE X BIGINT;
      {}
      SET ANSWER = 0;
      WHILE J < TURNS DO
        SET J = J + 1;
        {}
        SET ANSWER = ANSWER + X;
      END WHILE;
    END)",
                         harness::replaceAll(cursor, ":", ""), harness::replaceAll(body, ":", "")));
  Rows answer;
  const double seconds =
      cpuSecondsOf([&] { answer = engine.run(fmt::format("CALL SHAPE({}, ?)", turnsOf(shape, rows))); });
  checkAnswer(engine.name(), asLines(answer), answerOf(shape, rows));
  return seconds;
}

double secondsInSqlite(const Shape& shape, Number rows) {
  Sqlite engine;
  engine.run(fmt::format(shapeTables, rows) + "PRAGMA temp_store = MEMORY; BEGIN");
  const std::string text(shape.sqliteQuery.empty() ? shape.query : shape.sqliteQuery);
  Number total = 0;
  const double seconds = cpuSecondsOf([&] {
    Sqlite::Prepared query(engine, harness::replaceAll(text, "FETCH FIRST 1 ROW ONLY", "LIMIT 1"));
    std::optional<Sqlite::Prepared> change;
    if (!shape.change.empty()) change.emplace(engine, shape.change);
    for (Number j = 1, turns = turnsOf(shape, rows); j <= turns; ++j) {
      const Number number = query.run(j);
      total += number;
      if (change) change->run(number);
    }
  });
  checkAnswer(engine.name(), fmt::format("{}\n", total), answerOf(shape, rows));
  return seconds;
}

}  // namespace

void benchShapes(const Options& options) {
  printHeading(
      fmt::format("Row-at-a-time SQL on {} rows (CPU time, median of {})", options.rows, options.repeat));
  for (const Shape& shape : shapes) {
    if (shape.name.find(options.only) == std::string_view::npos) continue;
    printScaled(
        shape.name, options.repeat, [&] { return secondsInSqlPl(shape, options.rows); },
        [&] { return secondsInSqlite(shape, options.rows); },
        [&] { return secondsInSqlPl(shape, Number{10} * options.rows); }, !shape.isCursor);
  }
}

}  // namespace plumbline::bench
