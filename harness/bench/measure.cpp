#include "bench/measure.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <vector>

#include <fmt/format.h>

namespace plumbline::bench {

void checkAnswer(std::string_view engine, std::string_view actual, std::string_view expected) {
  if (actual != expected)
    throw WrongAnswer(fmt::format("{} gave\n{}instead of\n{}", engine, actual, expected));
}

double secondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double cpuSecondsOf(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

namespace {

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

}  // namespace

double medianOf(int repeat, const Sample& sample) {
  std::vector<double> samples(static_cast<std::size_t>(repeat));
  std::ranges::generate(samples, sample);
  return median(std::move(samples));
}

Race race(int repeat, const Sample& ours, const Sample& other) {
  std::vector<double> seconds;
  std::vector<double> otherSeconds;
  std::vector<double> ratios;
  for (int run = 0; run < repeat; ++run) {
    otherSeconds.push_back(other());
    ratios.push_back(seconds.emplace_back(ours()) / otherSeconds.back());
  }
  return {median(seconds), median(otherSeconds), median(ratios)};
}

}  // namespace plumbline::bench
