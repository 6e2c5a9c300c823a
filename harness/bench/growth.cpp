// Scripts that pile something up, and must not slow down as it grows. The whole script is timed.
#include <string>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/engines.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"

namespace plumbline::bench {
namespace {

/// Each script gives its size.
struct Growth {
  std::string_view name;
  /// Its size for every 20 of Options::rows.
  int share;
  std::string (*script)(int size);
  /// Null if SQLite has nothing like it.
  std::string (*sqliteScript)(int size);
  CommitMode commit = CommitMode::Auto;
};

/// `pattern` for each number from 1 to `size`.
std::string repeated(std::string_view pattern, int size) {
  std::string text;
  for (int i = 1; i <= size; ++i) text += fmt::format(fmt::runtime(pattern), i);
  return text;
}

std::string calledOnce(std::string_view body) {
  return fmt::format("CREATE PROCEDURE GROW (OUT N INTEGER) LANGUAGE SQL BEGIN {} END; CALL GROW(?)", body);
}

std::string clobAppends(std::string_view tail, int size) {
  return calledOnce(fmt::format(R"(
    DECLARE C CLOB(100M) DEFAULT '';
    SET N = 0;
    WHILE N < {} DO SET C = C || {}; SET N = N + 1; END WHILE;
    SET N = LENGTH(C) / 10;)",
                                size, tail));
}

std::string manyVariables(int size) {
  return calledOnce(repeated("DECLARE V{} INTEGER DEFAULT 1;", size) + "SET N = 0;" +
                    repeated("SET N = N + V{};", size));
}

std::string checkedCreates(int size) {
  return repeated(R"(
    BEGIN
      IF NOT EXISTS (SELECT 1 FROM QSYS2.SYSCOLUMNS WHERE TABLE_NAME = 'MADE{0}') THEN
        CREATE TABLE MADE{0} (ID INTEGER, NAME VARCHAR(20));
      END IF;
    END;)",
                  size) +
         "SELECT COUNT(*) FROM QSYS2.SYSTABLES WHERE TABLE_NAME LIKE 'MADE%'";
}

std::string checkedCreatesInSqlite(int size) {
  return repeated(
             "SELECT 1 FROM pragma_table_info('MADE{0}'); CREATE TABLE MADE{0} (ID INTEGER, NAME "
             "VARCHAR(20));",
             size) +
         "SELECT COUNT(*) FROM sqlite_master";
}

/// The last statement fails unless the first savepoint is still there.
std::string savepoints(std::string_view clause, int size) {
  return "CREATE TABLE KEPT (ID INTEGER);" +
         repeated(fmt::format("SAVEPOINT S{{0}}{}; INSERT INTO KEPT VALUES ({{0}});", clause), size) +
         "SELECT COUNT(*) FROM KEPT; ROLLBACK TO SAVEPOINT S1";
}

constexpr Growth growths[] = {
    {"CLOB appends", 50, [](int size) { return clobAppends("'ten bytes.'", size); }, nullptr},
    {"Unicode appends", 50, [](int size) { return clobAppends("N'ten bytes.'", size); }, nullptr},
    {"Variables", 1, manyVariables, nullptr},
    {"Checked CREATEs", 1, checkedCreates, checkedCreatesInSqlite},
    {"Live savepoints", 2, [](int size) { return savepoints(" ON ROLLBACK RETAIN CURSORS", size); },
     [](int size) { return savepoints("", size); }, CommitMode::Change},
};

template <typename EngineType>
Sample runsOf(std::string (*write)(int), int size, auto... settings) {
  if (write == nullptr) return {};
  return [script = write(size), size, settings...] {
    EngineType engine{settings...};
    return cpuSecondsOf(
        [&] { checkAnswer(engine.name(), asLines(engine.run(script)), fmt::format("{}\n", size)); });
  };
}

}  // namespace

void benchGrowth(const Options& options) {
  printHeading(fmt::format("Scripts that pile something up (CPU time, median of {})", options.repeat));
  for (const Growth& growth : growths) {
    if (growth.name.find(options.only) == std::string_view::npos) continue;
    const int size = options.rows / 20 * growth.share;
    printScaled(fmt::format("{}, {}", growth.name, size), options.repeat,
                runsOf<Reference>(growth.script, size, growth.commit),
                runsOf<Sqlite>(growth.sqliteScript, size),
                runsOf<Reference>(growth.script, 10 * size, growth.commit));
  }
}

}  // namespace plumbline::bench
