// The whole of `plumbline run` on our own cases, which must all pass.
#include "cases/suite.hpp"

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/child_process.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"

namespace plumbline::bench {

void benchSuite(const Options& options) {
  const std::string folder = PLUMBLINE_SOURCE_DIR "/cases";
  const std::size_t count = harness::loadSuite({.paths = {folder}}).cases().size();
  printHeading(fmt::format("Our own {} cases, with no quirk (median of {})", count, options.repeat));
  const auto secondsOn = [&](const std::string& threads) {
    return medianOf(options.repeat, [&] {
      return runProgram({PLUMBLINE_PROGRAM, "run", folder, "-j", threads}).value().seconds;
    });
  };
  const double one = secondsOn("1");
  printTime("One thread", one, againstTarget(one * 1000 / static_cast<double>(count), "ms a case", 0.5));
  const double two = secondsOn("2");
  printTime("Two threads", two, againstTarget(two / one, "of one thread's time", 0.625));
}

}  // namespace plumbline::bench
