// The entry point of every test program.
#define CATCH_CONFIG_RUNNER
#include <algorithm>

#include <sys/resource.h>

#include "catch.hpp"

int main(int argc, char** argv) {
  // The engine's limits are lower on the usual 8 MB of stack.
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min<rlim_t>(36 << 20, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
  return Catch::Session().run(argc, argv);
}
