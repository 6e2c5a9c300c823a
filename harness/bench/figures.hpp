// Prints the figures, each beside its target.
#pragma once

#include <string>
#include <string_view>

#include "bench/measure.hpp"

namespace plumbline::bench {

void printHeading(std::string_view text);
void printLine(std::string_view text);
void printTime(std::string_view label, double seconds, std::string_view remark = "");
void printSkipped(std::string_view label, std::string_view reason);
/// Such as `0.42 of SQLite's time (target at most 0.5: met)`.
std::string againstTarget(double figure, std::string_view unit, double atMost);

/// Our time beside SQLite's, if it has one, and beside ours for ten times the work.
void printScaled(std::string_view label, int repeat, const Sample& ours, const Sample& sqlite,
                 const Sample& tenfold, bool mustKeepUp = true);

/// Work in several parts, whose total should take us no longer than SQLite, and no part much longer.
class Comparison {
 public:
  void printPart(std::string_view label, const Race& withSqlite);
  void printTotals() const;

 private:
  double ours_ = 0;
  double sqlite_ = 0;
};

}  // namespace plumbline::bench
