// The failures that end a command, rather than a case.
#pragma once

#include <stdexcept>

namespace plumbline::harness {

/// Wrong usage, unreadable input or an engine that cannot be reached: exit code 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Thrown out of work that Ctrl-C has cut short.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace plumbline::harness
