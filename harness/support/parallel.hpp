// Work shared among threads.
#pragma once

#include <cstddef>
#include <functional>

namespace plumbline::harness {

/// Gives the main thread, and all that start later, the stack that the engine's full limits need.
void enlargeStacks();

/// One for each processor.
std::size_t defaultJobs();

/// Calls `work(index, worker)` for each index below `count`, starting them in order, with `worker`
/// below `jobs`. An exception stops the rest; that of the lowest index is thrown again.
void forEachParallel(std::size_t count, std::size_t jobs,
                     const std::function<void(std::size_t index, std::size_t worker)>& work);

}  // namespace plumbline::harness
