// The life of a process that answers one query.
#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/child_process.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"

namespace plumbline::bench {
namespace {

/// Nothing if the program is not installed.
std::optional<double> secondsPerProcess(const std::vector<std::string>& command, int runs) {
  if (!runProgram(command)) return std::nullopt;
  return medianOf(runs, [&] {
    Finished finished = *runProgram(command);
    std::erase(finished.output, '\r');
    checkAnswer(command.front(), finished.output, "N\n42\n");
    return finished.seconds;
  });
}

}  // namespace

void benchStart(const Options& options) {
  const int runs = 30 * options.repeat;
  printHeading(fmt::format("From process start to the first result (median of {})", runs));
  const std::optional<double> sqlite = secondsPerProcess(
      {"sqlite3", "-init", "/dev/null", "-batch", "-header", ":memory:", "SELECT 6 * 7 AS N"}, runs);
  if (sqlite) {
    printTime("sqlite3", *sqlite);
  } else {
    printSkipped("sqlite3", "it is not on the PATH");
  }
  const double ours = secondsPerProcess({PLUMBLINE_PROGRAM, "sql", "--format", "csv", "-c",
                                         "SELECT 6 * 7 AS N FROM SYSIBM.SYSDUMMY1"},
                                        runs)
                          .value();
  printTime("plumbline", ours, sqlite ? againstTarget(ours / *sqlite, "times sqlite3's time", 3) : "");
}

}  // namespace plumbline::bench
