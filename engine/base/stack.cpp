#include "base/stack.hpp"

#include <algorithm>

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace plumbline::engine {
namespace {

std::size_t threadStackBytes() {
  std::size_t bytes = std::size_t{8} << 20;  // The usual size, should the system not say.
  // For the main thread, pthread_getattr_np would read all of /proc/self/maps. Linux leaves it 128 MB at
  // least.
  if (rlimit limit{}; gettid() == getpid() && getrlimit(RLIMIT_STACK, &limit) == 0)
    return std::min<rlim_t>(limit.rlim_cur, std::size_t{128} << 20);
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
  }
  return bytes;
}

}  // namespace

std::size_t stackShare() {
  static thread_local const std::size_t share = threadStackBytes() / 2;
  return share;
}

int fittedToStack(int limit) {
  constexpr std::size_t fullShare = std::size_t{16} << 20;
  return static_cast<int>(limit * std::min(stackShare(), fullShare) / fullShare);
}

}  // namespace plumbline::engine
