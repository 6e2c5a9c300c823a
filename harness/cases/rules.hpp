// A suite's rules.toml: what Db2 for i does, and how we know.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

namespace plumbline::harness {

/// From the strongest to the weakest.
inline constexpr std::array<std::string_view, 5> evidenceLevels{"recorded", "documented", "reported",
                                                                "family", "assumed"};

struct Rule {
  std::string text;
  std::string source;
  /// One of evidenceLevels.
  std::string evidence;
  /// What is still open, or empty.
  std::string question;
};

/// By key, such as `merge.triggers`.
using Rules = std::map<std::string, Rule, std::less<>>;

Rules readRules(const std::string& path);

}  // namespace plumbline::harness
