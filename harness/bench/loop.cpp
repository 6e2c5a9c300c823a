// A SQL PL loop beside the same loop in PL/pgSQL. Only the CALL is timed.
#include <cstdint>

#include <fmt/format.h>
#include <re2/re2.h>

#include "bench/benchmarks.hpp"
#include "bench/child_process.hpp"
#include "bench/engines.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"

namespace plumbline::bench {
namespace {

constexpr std::string_view sqlPlLoop = R"(
  CREATE PROCEDURE SPIN (IN TURNS INTEGER, OUT MIXED INTEGER, OUT TOTAL DECIMAL(15,2)) LANGUAGE SQL
  BEGIN
    DECLARE I INTEGER DEFAULT 0;
    SET MIXED = 0;
    SET TOTAL = 0;
    WHILE I < TURNS DO
      SET I = I + 1;
      SET MIXED = MOD(MIXED * 31 + I, 1000003);
      SET TOTAL = TOTAL + MIXED * 0.01;
    END WHILE;
  END)";

constexpr std::string_view plPgsqlLoop = R"(
  CREATE PROCEDURE spin (IN turns INTEGER, OUT mixed INTEGER, OUT total DECIMAL(15,2)) LANGUAGE plpgsql AS $$
  DECLARE i INTEGER := 0;
  BEGIN
    mixed := 0;
    total := 0;
    WHILE i < turns LOOP
      i := i + 1;
      mixed := (mixed * 31 + i) % 1000003;
      total := total + mixed * 0.01;
    END LOOP;
  END $$)";

std::string loopAnswer(int turns) {
  std::int64_t mixed = 0;
  std::int64_t cents = 0;
  for (int i = 1; i <= turns; ++i) {
    mixed = (mixed * 31 + i) % 1'000'003;
    cents += mixed;
  }
  return fmt::format("{}|{}.{:02}\n", mixed, cents / 100, cents % 100);
}

/// On a throwaway server, by psql's own clock, after a call to warm up. Nothing if PostgreSQL is not
/// installed.
std::optional<double> postgresSeconds(int turns) {
  const std::optional<Finished> finished =
      runProgram({"pg_virtualenv", "-t", "psql", "-XAqt", "-c", std::string(plPgsqlLoop), "-c",
                  "CALL spin(1000, NULL, NULL)", "-c", "\\timing on", "-c",
                  fmt::format("CALL spin({}, NULL, NULL)", turns)});
  if (!finished) return std::nullopt;
  std::string row;
  double milliseconds = 0;
  if (!RE2::PartialMatch(finished->output, R"(([^\n]*\n)Time: ([0-9.]+) ms)", &row, &milliseconds)) {
    throw WrongAnswer("psql printed no time: " + finished->output);
  }
  checkAnswer("PostgreSQL", row, loopAnswer(turns));
  return milliseconds / 1000;
}

}  // namespace

void benchLoop(const Options& options) {
  printHeading(fmt::format("A SQL PL loop of {} turns (median of {})", options.turns, options.repeat));
  Reference engine;
  engine.run(sqlPlLoop);
  const std::string call = fmt::format("CALL SPIN({}, ?, ?)", options.turns);
  const std::string answer = loopAnswer(options.turns);
  const Sample ours = [&] {
    return secondsOf([&] { checkAnswer(engine.name(), asLines(engine.run(call)), answer); });
  };
  if (!postgresSeconds(1)) {
    printSkipped("PL/pgSQL", "pg_virtualenv, of Debian's postgresql, is not on the PATH");
    printTime(engine.name(), medianOf(options.repeat, ours));
    return;
  }
  const Race times = race(options.repeat, ours, [&] { return postgresSeconds(options.turns).value(); });
  printTime("PL/pgSQL", times.other);
  printTime(engine.name(), times.ours, againstTarget(times.ratio, "of PL/pgSQL's time", 0.25));
}

}  // namespace plumbline::bench
