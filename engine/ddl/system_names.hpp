// The ten-character names that IBM i knows objects and columns by.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "catalog/table.hpp"

namespace plumbline::engine {

inline constexpr std::size_t maxSystemNameLength = 10;

using NameTest = FunctionRef<bool(const std::string&)>;

/// The name itself, in quotes if it needs them, when it can serve as an object's system name.
std::optional<std::string> ownSystemName(const std::string& name);

/// The name's own system name, else one made from its start and the lowest free number.
std::string objectSystemName(const std::string& name, NameTest isTaken);

/// `start`, the lowest number from `first` that gives a free name, and `end`.
std::string numberedName(std::string_view start, int digits, std::string_view end, NameTest isTaken,
                         int first = 1);

/// Gives each column that lacks one a system name. Fails with -612 if two columns share any name.
void nameColumns(std::vector<TableColumn>& columns);

}  // namespace plumbline::engine
