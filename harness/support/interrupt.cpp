#include "support/interrupt.hpp"

#include <csignal>

namespace plumbline::harness {

std::atomic<bool>& interruptFlag() {
  static constinit std::atomic<bool> flag = false;
  return flag;
}

void catchInterrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interruptFlag() = true; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

}  // namespace plumbline::harness
