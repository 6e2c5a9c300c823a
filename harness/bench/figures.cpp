#include "bench/figures.hpp"

#include <cstdio>

#include <fmt/format.h>

namespace plumbline::bench {

void printHeading(std::string_view text) {
  fmt::print("{}\n", text);
  std::fflush(stdout);
}

void printLine(std::string_view text) { printHeading(fmt::format("  {}", text)); }

void printTime(std::string_view label, double seconds, std::string_view remark) {
  const std::string time =
      seconds < 1 ? fmt::format("{:.2f} ms", seconds * 1000) : fmt::format("{:.2f} s ", seconds);
  printLine(fmt::format("{:22}{:>10}{}{}", label, time, remark.empty() ? "" : "  ", remark));
}

void printSkipped(std::string_view label, std::string_view reason) {
  printLine(fmt::format("{:22}{:>10}  {}", label, "skipped", reason));
}

std::string againstTarget(double figure, std::string_view unit, double atMost) {
  return fmt::format("{:.2f} {} (target at most {}: {})", figure, unit, atMost,
                     figure <= atMost ? "met" : "MISSED");
}

void printScaled(std::string_view label, int repeat, const Sample& ours, const Sample& sqlite,
                 const Sample& tenfold, bool mustKeepUp) {
  const Race growth = race(repeat, tenfold, ours);
  std::string share;
  if (sqlite) {
    const double ratio = race(repeat, ours, sqlite).ratio;
    share = mustKeepUp ? againstTarget(ratio, "of SQLite's time", 1)
                       : fmt::format("{:.2f} of SQLite's time", ratio);
    share += "; ";
  }
  printTime(label, growth.other, share + againstTarget(growth.ratio, "times that for 10 times the size", 14));
}

void Comparison::printPart(std::string_view label, const Race& withSqlite) {
  printTime(label, withSqlite.ours, againstTarget(withSqlite.ratio, "of SQLite's time", 1.5));
  ours_ += withSqlite.ours;
  sqlite_ += withSqlite.other;
}

void Comparison::printTotals() const {
  printTime("SQLite, in all", sqlite_);
  printTime("Plumbline, in all", ours_, againstTarget(ours_ / sqlite_, "of SQLite's time", 1));
}

}  // namespace plumbline::bench
