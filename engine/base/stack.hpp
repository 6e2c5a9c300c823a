// Limits that keep recursion within the calling thread's stack, whatever its size.
#pragma once

#include <cstddef>

namespace plumbline::engine {

/// Half of this thread's stack. Nested routines may take this much, and the innermost statement the rest.
std::size_t stackShare();

/// `limit` on a thread with 32 MB of stack or more, and less in proportion on a smaller one.
int fittedToStack(int limit);

}  // namespace plumbline::engine
