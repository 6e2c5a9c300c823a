// Timing work and checking its answers.
#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>

namespace plumbline::bench {

/// Does some work, and gives its seconds.
using Sample = std::function<double()>;

/// An engine failed or gave another answer than the expected one: exit code 1.
struct WrongAnswer : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void checkAnswer(std::string_view engine, std::string_view actual, std::string_view expected);

/// Elapsed time.
double secondsOf(const std::function<void()>& work);
/// The time that this process ran for, which other work on the machine disturbs less.
double cpuSecondsOf(const std::function<void()>& work);
double medianOf(int repeat, const Sample& sample);

/// Medians, of seconds and of the ratios of the runs that were next to each other.
struct Race {
  double ours;
  double other;
  double ratio;
};
/// Runs the two in turn. A shared machine changes its speed from second to second, and so both meet the same.
Race race(int repeat, const Sample& ours, const Sample& other);

}  // namespace plumbline::bench
