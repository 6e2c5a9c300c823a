// Seeded test programs. They know nothing of any engine's bugs, and ask nothing that SQL leaves undefined.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace plumbline::harness {

/// One statement. A program stays well defined if any of its moves are left out.
struct Move {
  std::string sql;
  bool changesState = false;
  /// Queries that show what it changed.
  Lines checks;
};

using Program = std::vector<Move>;

Program generateProgram(std::uint64_t seed, std::uint64_t number);

}  // namespace plumbline::harness
