#include "bench/child_process.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <system_error>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/measure.hpp"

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

}  // namespace plumbline::bench
