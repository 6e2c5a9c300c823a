// The path of a statement that a client sends.
#pragma once

#include <string_view>

#include "routine/environment.hpp"

namespace plumbline::engine {

/// Parses and runs one top-level statement. What goes wrong before it starts to run is thrown.
Result runClientStatement(std::string_view text, Environment& environment);

}  // namespace plumbline::engine
