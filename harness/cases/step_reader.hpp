// Reads one step of a TOML case.
#pragma once

#include "cases/case.hpp"
#include "support/toml_table.hpp"

namespace plumbline::harness {

Step readStep(const TomlTable& table);

}  // namespace plumbline::harness
