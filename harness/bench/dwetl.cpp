// DWETL/i beside its ports. Each time covers creating the objects, generating and loading both
// batches, and reading both views. We run the triggers; the ports have none.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/child_process.hpp"
#include "bench/dwetl_scripts.hpp"
#include "bench/engines.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"

namespace plumbline::bench {
namespace {

constexpr std::array builds{Build::Shipped, Build::Natural};

std::string_view labelOf(Build build) {
  return build == Build::Shipped ? "Plumbline, shipped" : "Plumbline, natural";
}

Volume volumeOf(int sales) { return {std::max(10, sales / 100), std::max(10, sales / 1000), sales}; }

struct Cost {
  double seconds = 0;
  double peakMegabytes = 0;

  std::string memory() const { return fmt::format("{:6.0f} MB", peakMegabytes); }
};

Cost costOf(std::string_view engine, const std::string& answer, int repeat,
            const std::function<Finished()>& run) {
  Cost cost;
  cost.seconds = medianOf(repeat, [&] {
    const Finished finished = run();
    checkAnswer(engine, finished.output, answer);
    cost.peakMegabytes = std::max(cost.peakMegabytes, finished.peakMegabytes);
    return finished.seconds;
  });
  return cost;
}

template <typename EngineType>
Cost costInProcess(std::string_view label, const Workload& workload, int repeat) {
  return costOf(label, workload.answer, repeat,
                [&] { return runIsolated([&] { return asLines(EngineType().run(workload.script)); }); });
}

void printDuckdb(const Volume& volume, int repeat) {
  constexpr std::string_view label = "DuckDB, one thread";
  if (!runProgram({"duckdb", "-version"})) return printSkipped(label, "duckdb is not on the PATH");
  const Workload workload = duckdbWorkload(volume);
  const Cost cost = costOf(label, workload.answer, repeat, [&] {
    return *runProgram(
        {"duckdb", "-init", "/dev/null", "-batch", "-list", "-noheader", "-c", workload.script});
  });
  printTime(label, cost.seconds, cost.memory());
}

/// Prints every engine's cost, and returns ours for each build.
std::vector<Cost> compareEngines(const Volume& volume, int repeat, double targetShare) {
  printHeading(fmt::format("DWETL/i: two loads of {} sales, {} customers, {} products (median of {})",
                           volume.sales, volume.customers, volume.products, repeat));
  const Cost sqlite = costInProcess<Sqlite>("SQLite", sqliteWorkload(volume), repeat);
  printTime("SQLite", sqlite.seconds, sqlite.memory());
  printDuckdb(volume, repeat);
  std::vector<Cost> ours;
  for (const Build build : builds) {
    const Cost cost = costInProcess<Reference>(labelOf(build), referenceWorkload(build, volume), repeat);
    printTime(
        labelOf(build), cost.seconds,
        cost.memory() + "  " + againstTarget(cost.seconds / sqlite.seconds, "of SQLite's time", targetShare));
    ours.push_back(cost);
  }
  return ours;
}

}  // namespace

void benchDwetl(const Options& options) {
  compareEngines(volumeOf(options.sales.value_or(100'000)), options.repeat, 1);
}

void benchScale(const Options& options) {
  const int sales = options.sales.value_or(1'000'000);
  const std::vector<Cost> large = compareEngines(volumeOf(sales), options.repeat, 0.5);
  const double peak = std::ranges::max(large, {}, &Cost::peakMegabytes).peakMegabytes;
  printLine(againstTarget(peak / 1000, "GB is our peak memory", 1.2));

  printHeading(fmt::format("The same with {} sales", sales / 10));
  for (std::size_t i = 0; i < builds.size(); ++i) {
    const std::string_view label = labelOf(builds[i]);
    const Cost small =
        costInProcess<Reference>(label, referenceWorkload(builds[i], volumeOf(sales / 10)), options.repeat);
    printTime(
        label, small.seconds,
        small.memory() + "  " +
            againstTarget(large[i].seconds / small.seconds, "times as long with 10 times the rows", 13));
  }
}

}  // namespace plumbline::bench
