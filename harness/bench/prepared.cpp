// Prepared statements that read or write one row by its key, beside the same through SQLite's C interface.
#include <array>
#include <cstdint>
#include <string>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/engines.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"

namespace plumbline::bench {
namespace {

struct KeyedStatement {
  std::string_view label;
  std::string_view sql;
};

/// Each runs once for each key, in this order, and commits by itself.
constexpr std::array keyedStatements{
    KeyedStatement{"INSERT", "INSERT INTO STOCK (ID, HELD, NOTE) VALUES (?, 5, 'new line')"},
    KeyedStatement{"UPDATE", "UPDATE STOCK SET HELD = HELD + ID WHERE ID = ?"},
    KeyedStatement{"SELECT", "SELECT HELD, NOTE FROM STOCK WHERE ID = ?"}};

/// Runs them all on a new table, and gives the time of one.
template <class Tested>
double keyedSeconds(const KeyedStatement& timed, std::int64_t keys) {
  // A prime above any number of keys, so that each is visited once, and out of order.
  constexpr std::int64_t stride = 2'147'483'647;
  Tested engine;
  engine.run("CREATE TABLE STOCK (ID INTEGER NOT NULL PRIMARY KEY, HELD BIGINT, NOTE VARCHAR(20))");
  double seconds = 0;
  std::int64_t read = 0;
  for (const KeyedStatement& statement : keyedStatements) {
    typename Tested::Prepared prepared(engine, statement.sql);
    const double taken = cpuSecondsOf([&] {
      for (std::int64_t turn = 0; turn < keys; ++turn) read += prepared.run(turn * stride % keys);
    });
    if (&statement == &timed) seconds = taken;
  }
  checkAnswer(engine.name(), std::to_string(read), std::to_string(5 * keys + keys * (keys - 1) / 2));
  return seconds;
}

}  // namespace

void benchPrepared(const Options& options) {
  const std::int64_t keys = std::int64_t{10} * options.rows;
  printHeading(fmt::format("Prepared statements, each run for {} keys (median of {})", keys, options.repeat));
  for (const KeyedStatement& statement : keyedStatements) {
    const Race times = race(
        options.repeat, [&] { return keyedSeconds<Reference>(statement, keys); },
        [&] { return keyedSeconds<Sqlite>(statement, keys); });
    printTime(statement.label, times.ours, againstTarget(times.ratio, "of SQLite's time", 1));
  }
}

}  // namespace plumbline::bench
