// Reads the sqllogictest format.
#pragma once

#include <string>
#include <string_view>

#include "cases/case.hpp"

namespace plumbline::harness {

/// The whole file is one case, and each record a step. For `skipif` and `onlyif` we are `db2`.
/// Throws UsageError.
CaseFile parseLogicTest(std::string_view text, const std::string& path);

}  // namespace plumbline::harness
