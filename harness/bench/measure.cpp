#include "bench/measure.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace plumbline::bench {
namespace {

constexpr int programNotFound = 127;

/// Runs `body` in a child, whose exit code it returns, and gathers the child's standard output.
std::optional<Finished> runChild(std::string_view name, const std::function<int()>& body) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  std::fflush(stdout);
  Finished finished;
  int status = 0;
  rusage usage{};
  finished.seconds = secondsOf([&] {
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (child == 0) {
      dup2(ends[1], STDOUT_FILENO);
      close(ends[0]);
      close(ends[1]);
      const int code = body();
      std::fflush(stdout);
      _exit(code);
    }
    close(ends[1]);
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(ends[0], buffer.data(), buffer.size())) > 0;) {
      finished.output.append(buffer.data(), static_cast<std::size_t>(size));
    }
    close(ends[0]);
    wait4(child, &status, 0, &usage);
  });
  if (WIFSIGNALED(status)) throw WrongAnswer(fmt::format("{} ended by signal {}", name, WTERMSIG(status)));
  if (WEXITSTATUS(status) == programNotFound) return std::nullopt;
  if (WEXITSTATUS(status) != 0) throw WrongAnswer(fmt::format("{} failed: {}", name, finished.output));
  finished.peakMegabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
  return finished;
}

}  // namespace

void checkAnswer(std::string_view engine, std::string_view actual, std::string_view expected) {
  if (actual != expected)
    throw WrongAnswer(fmt::format("{} gave\n{}instead of\n{}", engine, actual, expected));
}

double secondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double medianOf(int repeat, const std::function<double()>& sample) {
  std::vector<double> samples(static_cast<std::size_t>(repeat));
  std::ranges::generate(samples, sample);
  std::ranges::sort(samples);
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

Finished runIsolated(const std::function<std::string()>& work) {
  return *runChild("the run", [&] {
    try {
      fmt::print("{}", work());
      return 0;
    } catch (const std::exception& error) {
      fmt::print("{}", error.what());
      return 1;
    }
  });
}

std::optional<Finished> runProgram(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1, nullptr);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  return runChild(words.front(), [&] {
    execvp(arguments.front(), arguments.data());
    return programNotFound;
  });
}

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

void Comparison::printPart(std::string_view label, double ours, double sqlite) {
  printTime(label, ours, fmt::format("{:.2f} of SQLite's time", ours / sqlite));
  ours_ += ours;
  sqlite_ += sqlite;
}

void Comparison::printTotals() const {
  printTime("SQLite, in all", sqlite_);
  printTime("Plumbline, in all", ours_, againstTarget(ours_ / sqlite_, "of SQLite's time", 1));
}

}  // namespace plumbline::bench
