// The built-in functions, as their registry describes them.
#pragma once

#include <string>
#include <vector>

namespace plumbline {

struct BuiltinInfo {
  std::string name;
  /// Other names of the same function.
  std::vector<std::string> synonyms;
  /// Such as `numeric`, `string` or `aggregate`.
  std::string family;
  /// Such as `SUBSTR(string, start [, length])`.
  std::string signature;
  std::string summary;
  /// False for a function that Db2 for i has and that fails here with 0A000.
  bool implemented = true;
};

/// By family, then by name.
std::vector<BuiltinInfo> builtins();

}  // namespace plumbline
