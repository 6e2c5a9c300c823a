// Generated programs with the reference's replies, made on another thread while the engine is busy.
#pragma once

#include <cstdint>
#include <deque>
#include <future>
#include <vector>

#include "hunt/program.hpp"
#include "targets/target.hpp"

namespace plumbline::harness {

/// To the move, then to each of its checks.
std::vector<Reply> repliesTo(const Move& move, Target& target);

struct Rehearsal {
  /// Counted from 1.
  std::uint64_t number = 0;
  Program program;
  /// For each move, if none is left out.
  std::vector<std::vector<Reply>> replies;
};

Rehearsal rehearse(std::uint64_t seed, std::uint64_t number);

/// A seed's rehearsals, in order.
class Rehearsals {
 public:
  explicit Rehearsals(std::uint64_t seed) : seed_(seed) { prepareBatch(); }

  Rehearsal next();

 private:
  void prepareBatch();

  std::uint64_t seed_;
  std::uint64_t prepared_ = 0;
  std::deque<Rehearsal> ready_;
  std::future<std::deque<Rehearsal>> coming_;
};

}  // namespace plumbline::harness
