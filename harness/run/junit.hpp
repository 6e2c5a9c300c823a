// A run record as JUnit XML, for CI servers.
#pragma once

#include <string>

#include "run/record.hpp"

namespace plumbline::harness {

/// A test suite for each file. `known` is skipped; `fail` and `fixed` are failures.
std::string recordToJunit(const RunRecord& record);

}  // namespace plumbline::harness
