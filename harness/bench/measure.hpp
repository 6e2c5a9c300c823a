// Timing work, checking its answers and printing the figures.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::bench {

/// An engine failed or gave another answer than the expected one: exit code 1.
struct WrongAnswer : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void checkAnswer(std::string_view engine, std::string_view actual, std::string_view expected);

/// Elapsed time.
double secondsOf(const std::function<void()>& work);
double medianOf(int repeat, const std::function<double()>& sample);

/// A child process that has ended well.
struct Finished {
  double seconds = 0;
  double peakMegabytes = 0;
  std::string output;
};

/// Does the work in a process of its own, so that the peak memory is the work's alone.
Finished runIsolated(const std::function<std::string()>& work);
/// Nothing if the program is not on the PATH.
std::optional<Finished> runProgram(std::vector<std::string> words);

void printHeading(std::string_view text);
void printLine(std::string_view text);
void printTime(std::string_view label, double seconds, std::string_view remark = "");
void printSkipped(std::string_view label, std::string_view reason);
/// Such as `0.42 of SQLite's time (target at most 0.5: met)`.
std::string againstTarget(double figure, std::string_view unit, double atMost);

/// Work in several parts, whose total should take us no longer than SQLite.
class Comparison {
 public:
  void printPart(std::string_view label, double ours, double sqlite);
  void printTotals() const;

 private:
  double ours_ = 0;
  double sqlite_ = 0;
};

}  // namespace plumbline::bench
