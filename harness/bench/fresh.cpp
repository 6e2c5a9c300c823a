// What a small test case costs: a new database, a few tables and rows, one query, and throwing it away.
#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/engines.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"

namespace plumbline::bench {
namespace {

constexpr int runsOnEnd = 200;

/// Many runs on end, since the other engine's turn empties the processor's caches.
template <typename EngineType>
double secondsPerDatabase(const std::string& script) {
  return medianOf(runsOnEnd, [&] {
    return secondsOf([&] {
      EngineType engine;
      checkAnswer(engine.name(), asLines(engine.run(script)), "4|140\n");
    });
  });
}

}  // namespace

void benchFresh(const Options& options) {
  const int runs = runsOnEnd * options.repeat;
  printHeading(fmt::format("A fresh database, 12 tables, 5 inserts and a query (median of {})", runs));
  std::string script;
  for (int table = 1; table <= 12; ++table) {
    script += fmt::format(
        "CREATE TABLE T{} (ID INTEGER NOT NULL PRIMARY KEY, NAME VARCHAR(20), QTY INTEGER, PRICE "
        "DECIMAL(9,2));",
        table);
  }
  for (int id = 1; id <= 5; ++id)
    script += fmt::format("INSERT INTO T1 VALUES ({0}, 'item {0}', {0}0, {0}.25);", id);
  script += "SELECT COUNT(*), SUM(QTY) FROM T1 WHERE PRICE > 2;";

  const Race times = race(
      options.repeat, [&] { return secondsPerDatabase<Reference>(script); },
      [&] { return secondsPerDatabase<Sqlite>(script); });
  printTime("SQLite", times.other);
  printTime("Plumbline", times.ours, againstTarget(times.ratio, "of SQLite's time", 1));
}

}  // namespace plumbline::bench
