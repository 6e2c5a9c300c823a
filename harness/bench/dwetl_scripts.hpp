// The DWETL/i benchmark as one script for each engine, with the lines that the script must print.
#pragma once

#include <cstdint>
#include <string>

#include "bench/dwetl_oracle.hpp"

namespace plumbline::bench {

struct Workload {
  std::string script;
  std::string answer;
};

enum class Build : std::uint8_t { Shipped, Natural };

/// From the same files as the cases in cases/dwetl.
Workload referenceWorkload(Build build, const Volume& volume);
Workload sqliteWorkload(const Volume& volume);
Workload duckdbWorkload(const Volume& volume);

}  // namespace plumbline::bench
