// A failed statement, or a ROLLBACK, leaves tables, indexes and catalog exactly as they were.
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "catch.hpp"
#include "plumbline/database.hpp"

namespace {

using plumbline::Result;

/// Keys and checks that random values often break, cascades, and triggers that write and then fail.
constexpr std::array rollbackSchema{
    "CREATE TABLE P (K INT NOT NULL PRIMARY KEY, V INT CHECK (V < 12), U INT UNIQUE)",
    "CREATE TABLE C (K INT NOT NULL PRIMARY KEY, PK INT REFERENCES P ON DELETE CASCADE)",
    "CREATE TABLE R (PK INT REFERENCES C ON DELETE RESTRICT)",
    "CREATE TABLE LOG (K INT)",
    "CREATE TRIGGER AUDIT AFTER UPDATE ON P REFERENCING NEW N FOR EACH ROW MODE DB2ROW BEGIN "
    "INSERT INTO LOG VALUES (N.K); IF N.V = 7 THEN SIGNAL SQLSTATE '75007'; END IF; END",
    "INSERT INTO P VALUES (1, 1, 1), (2, 2, NULL), (3, 2, 3), (5, 6, NULL)",
    "INSERT INTO C VALUES (1, 1), (2, 1), (3, 5)",
    "COMMIT",
};

/// Each takes three small numbers.
constexpr std::array rollbackStatements{
    "INSERT INTO P (K, V, U) VALUES ({0}, {1}, NULL), ({1}, {2}, {0})",
    "INSERT INTO P (K, V) SELECT K + {0}, V + {1} FROM P WHERE K < {2}",
    "INSERT INTO C VALUES ({0}, {1}), ({2}, {0})",
    "INSERT INTO R VALUES ({0})",
    "UPDATE P SET V = V + {0} WHERE K > {1} - 6",
    "UPDATE P SET K = K + {0}, U = {1} WHERE V = {2}",
    "UPDATE C SET PK = 12 / (K - {0})",
    "DELETE FROM P WHERE K BETWEEN {0} AND {1}",
    "DELETE FROM R WHERE PK <> {0}",
    "MERGE INTO P USING (VALUES ({0}), ({1})) S (K) ON P.K = S.K WHEN MATCHED THEN UPDATE SET V = {2} "
    "WHEN NOT MATCHED THEN INSERT (K, V) VALUES (S.K, {2} + 4)",
    "BEGIN ATOMIC DELETE FROM C WHERE K = {0}; INSERT INTO P (K) VALUES ({1}); END",
    "TRUNCATE LOG",
    "CREATE TABLE T{0} AS (SELECT K, 12 / (K - {1}) AS Q FROM P) WITH DATA",
    "CREATE VIEW W{0} AS SELECT K FROM P WHERE V > {1}",
    "CREATE UNIQUE INDEX X{0} ON C (PK)",
    "CREATE TRIGGER G{0} AFTER DELETE ON LOG INSERT INTO T{1} VALUES (0, 0)",
    "ALTER TABLE P ADD COLUMN N{0} INT DEFAULT {1} ADD CONSTRAINT K{0} CHECK (V < {2})",
    "ALTER TABLE P DROP COLUMN N{0}",
    "ALTER TABLE LOG ADD CONSTRAINT F{0} FOREIGN KEY (K) REFERENCES C",
    "RENAME TABLE T{0} TO T{1}",
    "DROP TABLE T{0}",
    "DROP INDEX X{0}",
};

class RollbackTrial {
 public:
  explicit RollbackTrial(std::uint32_t seed) : random_(seed) {
    for (const char* sql : rollbackSchema) succeed(sql);
  }

  /// By remainders, since the standard distributions differ between libraries.
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::string randomStatement() {
    const char* pattern = rollbackStatements[below(rollbackStatements.size())];
    const std::array numbers{below(9), below(9), below(9)};
    return fmt::format(fmt::runtime(pattern), numbers[0], numbers[1], numbers[2]);
  }

  Result execute(const std::string& sql) { return session_.execute(sql); }

  Result succeed(const std::string& sql) {
    Result result = execute(sql);
    if (result.failed()) FAIL(sql << ": " << result.status.message);
    return result;
  }

  /// The catalog, every table's rows in their stored order, and what look-ups by key find.
  std::vector<plumbline::Row> snapshot() {
    std::vector<plumbline::Row> all;
    const auto add = [&](const std::string& query) {
      std::vector<plumbline::Row> rows = succeed(query).results.at(0).rows;
      all.push_back({query});
      all.insert(all.end(), rows.begin(), rows.end());
      return rows;
    };
    for (const auto& table : add("SELECT TABLE_NAME FROM QSYS2.SYSTABLES WHERE TABLE_SCHEMA = 'PLUMB'")) {
      add("SELECT * FROM " + *table[0]);
    }
    add("SELECT TABLE_NAME, CONSTRAINT_NAME FROM QSYS2.SYSCST");
    add("SELECT INDEX_NAME FROM QSYS2.SYSINDEXES");
    add("SELECT TRIGGER_NAME FROM QSYS2.SYSTRIGGERS");
    add("SELECT N, (SELECT V FROM P WHERE K = N), (SELECT K FROM P WHERE U = N), "
        "(SELECT COUNT(*) FROM C WHERE PK = N) FROM (VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8) D (N)");
    return all;
  }

 private:
  std::mt19937 random_;
  plumbline::Database database_;
  plumbline::Session session_{database_, {.commit = plumbline::CommitMode::Change}};
};

}  // namespace

TEST_CASE("a failed statement or a rollback leaves the database as it was") {
  constexpr std::uint32_t seeds = 8;
  constexpr int statementsPerSeed = 60;
  int failures = 0;
  int undoneByRollback = 0;
  for (std::uint32_t seed = 1; seed <= seeds; ++seed) {
    RollbackTrial trial(seed);
    auto current = trial.snapshot();
    auto committed = current;
    auto saved = current;
    trial.succeed("SAVEPOINT S ON ROLLBACK RETAIN CURSORS");
    for (int i = 0; i < statementsPerSeed; ++i) {
      const std::string sql = trial.randomStatement();
      INFO("seed " << seed << ", statement " << i << ": " << sql);
      const Result result = trial.execute(sql);
      const auto before = std::exchange(current, trial.snapshot());
      if (result.failed()) {
        ++failures;
        REQUIRE(result.status.sqlstate != "58004");
        REQUIRE(result.status.sqlstate != "42601");
        REQUIRE(current == before);
      }

      const std::size_t ending = trial.below(16);
      if (ending > 3) continue;
      if (ending == 0) {
        trial.succeed("COMMIT");
        committed = current;
      } else if (ending < 3) {
        const auto& expected = ending == 1 ? committed : saved;
        undoneByRollback += current != expected;
        trial.succeed(ending == 1 ? "ROLLBACK" : "ROLLBACK TO SAVEPOINT S");
        current = expected;
      }
      REQUIRE(trial.snapshot() == current);
      trial.succeed("SAVEPOINT S ON ROLLBACK RETAIN CURSORS");
      saved = current;
    }
  }
  // The property must have been put to the test.
  CHECK(failures > 100);
  CHECK(undoneByRollback > 20);
}
