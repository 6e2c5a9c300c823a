// The settings that a case asks of any engine, and their names in files and on the command line.
#pragma once

#include <array>
#include <string_view>

#include "plumbline/session.hpp"

namespace plumbline::harness {

struct SessionSettings {
  CommitMode commit = CommitMode::Auto;
  Naming naming = Naming::Sql;
};

/// In the order of the enumerators.
inline constexpr std::array<std::string_view, 3> commitNames{"auto", "chg", "none"};
inline constexpr std::array<std::string_view, 2> namingNames{"sql", "system"};

}  // namespace plumbline::harness
