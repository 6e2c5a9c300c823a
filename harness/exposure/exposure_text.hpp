// An exposure, for the terminal and as JSON.
#pragma once

#include <string>

#include "exposure/exposure.hpp"
#include "support/terminal.hpp"

namespace plumbline::harness {

std::string exposureText(const Exposure& exposure, const Painter& paint);
std::string exposureToJson(const Exposure& exposure);

}  // namespace plumbline::harness
