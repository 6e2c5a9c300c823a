// Seeded choices that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>

namespace plumbline::harness {

class Dice {
 public:
  /// Each `stream` of a seed is a sequence of its own.
  Dice(std::uint64_t seed, std::uint64_t stream) : engine_(std::mt19937_64(seed)() + stream) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  std::size_t between(std::size_t least, std::size_t most) { return least + below(most - least + 1); }
  bool oneIn(std::size_t times) { return below(times) == 0; }

  template <class Items>
  const auto& pick(const Items& items) {
    return std::data(items)[below(std::size(items))];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace plumbline::harness
