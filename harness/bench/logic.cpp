// sqllogictest files beside SQLite. Reading the files and checking the answers are not timed.
#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/engines.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"
#include "cases/suite.hpp"
#include "compare/printed_answer.hpp"

namespace plumbline::bench {
namespace {

double secondsOfRecord(Engine& engine, const harness::Step& record) {
  ResultSet set;
  std::optional<std::string> failure;
  const double seconds = cpuSecondsOf([&] {
    try {
      set.rows = engine.run(record.sql);
    } catch (const WrongAnswer& error) {
      failure = error.what();
    }
  });

  const std::string where = fmt::format("{}:{}: {}", record.path, record.line, engine.name());
  if (failure.has_value() != (record.expect.outcome == harness::Expectation::Outcome::Failure)) {
    throw WrongAnswer(fmt::format("{}: {}", where, failure.value_or("the statement should have failed")));
  }
  if (const auto& answer = record.expect.printed) {
    set.columns.resize(set.rows.empty() ? answer->letters.size() : set.rows.front().size());
    const harness::PrintedSides sides = harness::printAnswer(set, *answer, answer->lines);
    checkAnswer(where, harness::prefixed("", sides.actual), harness::prefixed("", sides.expected));
  }
  return seconds;
}

template <typename EngineType>
Sample runsOfFile(const harness::CaseRef& file) {
  return [&file] {
    EngineType engine;
    double seconds = 0;
    for (const harness::Step& record : file.test->steps) seconds += secondsOfRecord(engine, record);
    return seconds;
  };
}

}  // namespace

void benchLogicTests(const Options& options) {
  printHeading(fmt::format("sqllogictest (CPU time, median of {})", options.repeat));
  if (options.logicTestPath.empty()) return printSkipped("All", "no --logic-tests path was given");
  const harness::Suite suite = harness::loadSuite({.paths = {options.logicTestPath}});
  Comparison comparison;
  for (const harness::CaseRef& file : suite.cases())
    comparison.printPart(file.file->name,
                         race(options.repeat, runsOfFile<Reference>(file), runsOfFile<Sqlite>(file)));
  comparison.printTotals();
}

}  // namespace plumbline::bench
