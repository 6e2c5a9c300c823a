// Work done in another process, with its time, peak memory and output.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace plumbline::bench {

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

}  // namespace plumbline::bench
