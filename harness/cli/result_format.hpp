// What `plumbline sql` prints on standard output for one statement.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "targets/target.hpp"

namespace plumbline::harness {

enum class ResultFormat : std::uint8_t { Table, Csv, Json };

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 3> resultFormatNames{"table", "csv", "json"};

/// JSON is the protocol's reply, on one line. The others give nothing for an error.
std::string formatResult(const Reply& reply, ResultFormat format);

/// The cells that the text takes on a terminal: two for a Chinese character.
std::size_t displayWidth(std::string_view text);

}  // namespace plumbline::harness
