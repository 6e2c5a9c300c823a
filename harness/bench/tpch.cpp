// The 22 TPC-H queries beside SQLite; loading is not timed. The folder holds dbgen's TABLE.tbl files,
// and q1.sql to q22.sql with q1.result to q22.result as the trinodb/tpch project has them.
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include <fmt/format.h>
#include <re2/re2.h>

#include "bench/benchmarks.hpp"
#include "bench/engines.hpp"
#include "bench/figures.hpp"
#include "bench/measure.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace plumbline::bench {
namespace {

struct Respelling {
  const char* pattern;
  const char* replacement;
};

constexpr std::array db2Respellings{
    Respelling{R"((?i)interval '(\d+)' (\w+))", R"(\1 \2)"},
    Respelling{R"((?i)decimal '([0-9.]+)')", R"(\1)"},
};

constexpr std::array sqliteRespellings{
    Respelling{R"((?i)date[ (]('[0-9-]+')\)? ([+-]) interval '(\d+)' (\w+))", R"(date(\1, '\2\3 \4'))"},
    Respelling{R"((?i)date ('[0-9-]+'))", R"(\1)"},
    Respelling{R"((?i)decimal '([0-9.]+)' ([+-]) decimal '([0-9.]+)')", R"(round(\1 \2 \3, 2))"},
    Respelling{R"((?i)extract\(year from (\w+)\))", R"(CAST(substr(\1, 1, 4) AS INTEGER))"},
    // SQLite cannot rename a nested query's columns, so Q13's count is named inside it.
    Respelling{R"((?is)(count\(\w+\))(\s+from\s.*\) as \w+) \(\w+, (\w+)\))", R"(\1 AS \3\2)"},
    Respelling{R"((?i)create or replace view)", "CREATE VIEW IF NOT EXISTS"},
};

/// The fields of a line in which `|` follows each, or each but the last.
std::vector<std::string> fieldsOf(const std::string& line) {
  return harness::splitLines(harness::replaceAll(line, "|", "\n"));
}

/// Every field goes in as a string, which both engines convert to the column's type.
void loadTables(Engine& engine, const std::string& folder) {
  engine.run(sourceFile("harness/bench/sql/tpch_schema.sql"));
  for (const char* table :
       {"region", "nation", "part", "supplier", "partsupp", "customer", "orders", "lineitem"}) {
    const harness::Lines lines =
        harness::splitLines(harness::readText(fmt::format("{}/{}.tbl", folder, table)));
    std::vector<std::string> rows;
    for (const std::string& line : lines) {
      rows.push_back("('" + harness::joined(fieldsOf(harness::replaceAll(line, "'", "''")), "', '") + "')");
      if (rows.size() < 200 && &line != &lines.back()) continue;
      engine.run(fmt::format("INSERT INTO {} VALUES {}", table, harness::joined(rows)));
      rows.clear();
    }
  }
}

std::optional<double> numberIn(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Numbers may differ by under 0.01: the answers round their averages, and Db2 cuts its quotients.
bool cellMatches(const Cell& cell, const std::string& expected) {
  if (!cell) return expected == "null";
  const std::optional<double> actualNumber = numberIn(*cell);
  const std::optional<double> expectedNumber = numberIn(expected);
  if (actualNumber && expectedNumber) return std::abs(*actualNumber - *expectedNumber) < 0.0099;
  return harness::trimmed(*cell) == harness::trimmed(expected);
}

void checkQuery(const Engine& engine, const std::string& path, const Rows& rows) {
  harness::Lines lines = harness::splitLines(harness::readText(path));
  std::erase_if(lines, [](const std::string& line) { return line.empty() || line.starts_with("--"); });
  const auto rowMatches = [](const Row& row, const std::string& line) {
    return std::ranges::equal(row, fieldsOf(line), cellMatches);
  };
  if (!std::ranges::equal(rows, lines, rowMatches)) {
    throw WrongAnswer(fmt::format("{} differs from {}:\n{:.500}", engine.name(), path, asLines(rows)));
  }
}

Sample runsOfQuery(Engine& engine, std::span<const Respelling> respellings, int query,
                   const Options& options) {
  const std::string stem = fmt::format("{}/q{}", options.tpchFolder, query);
  std::string sql = harness::readText(stem + ".sql");
  for (const auto& [pattern, replacement] : respellings) RE2::GlobalReplace(&sql, pattern, replacement);
  return [&engine, stem, sql] {
    Rows rows;
    const double seconds = cpuSecondsOf([&] { rows = engine.run(sql); });
    checkQuery(engine, stem + ".result", rows);
    return seconds;
  };
}

}  // namespace

void benchTpch(const Options& options) {
  printHeading(fmt::format("TPC-H queries (median of {})", options.repeat));
  if (options.tpchFolder.empty()) return printSkipped("All", "no --tpch folder was given");
  Sqlite sqlite;
  loadTables(sqlite, options.tpchFolder);
  sqlite.run("PRAGMA temp_store = MEMORY; ANALYZE");
  Reference reference;
  loadTables(reference, options.tpchFolder);

  Comparison comparison;
  for (int query = 1; query <= 22; ++query) {
    const std::string name = fmt::format("Q{}", query);
    if (name.find(options.only) == std::string::npos) continue;
    comparison.printPart(name, race(options.repeat, runsOfQuery(reference, db2Respellings, query, options),
                                    runsOfQuery(sqlite, sqliteRespellings, query, options)));
  }
  comparison.printTotals();
}

}  // namespace plumbline::bench
