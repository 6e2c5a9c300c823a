// Ctrl-C as a flag, so that work can stop in good order.
#pragma once

#include <atomic>

namespace plumbline::harness {

/// The one piece of global state: a signal handler can reach nothing else.
std::atomic<bool>& interruptFlag();

/// From now on SIGINT and SIGTERM set the flag instead of ending the process.
void catchInterrupts();

/// The shell's code for a command that Ctrl-C ended.
inline constexpr int exitInterrupted = 130;

}  // namespace plumbline::harness
