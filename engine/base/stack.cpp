#include "base/stack.hpp"

#include <algorithm>

#include <pthread.h>

namespace plumbline::engine {
namespace {

std::size_t threadStackBytes() {
  std::size_t bytes = std::size_t{8} << 20;  // The usual size, should the system not say.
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
