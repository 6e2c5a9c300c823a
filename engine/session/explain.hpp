// The plan of a query or a change, as a result.
#pragma once

#include <string_view>

#include "routine/environment.hpp"

namespace plumbline::engine {

Result explainStatement(std::string_view text, Environment& environment);

}  // namespace plumbline::engine
