// What the special registers hold at one level of calls, and the naming that follows from them.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/names.hpp"
#include "types/context.hpp"
#include "types/registers.hpp"

namespace plumbline::engine {

class RegisterValues {
 public:
  RegisterValues(std::string user, Naming naming);

  std::string text(Register id) const;
  /// `values` are as a user would write them in a string; there are none for DEFAULT.
  void set(Register id, std::span<const std::string> values);
  /// The schema and the path follow, unless they have been set to something else.
  void setNaming(Naming naming);
  /// The library list is yet to be put into them.
  NameContext names() const;

  /// CURRENT TEMPORAL SYSTEM_TIME, the one that is not text.
  Value systemTime;

 private:
  std::string defaultSchema() const;
  std::vector<std::string> defaultPath() const;
  void setPath(std::span<const std::string> values);

  std::string user_;
  Naming naming_;
  /// The schema, and any entry of the path, may be `*LIBL`.
  std::string schema_;
  std::vector<std::string> path_;
  /// Those that have been set, among the registers that only hold their value.
  std::map<Register, std::string> others_;
};

/// The names in a list such as `"a", B`, without their quotes.
std::vector<std::string> splitNames(std::string_view list);

/// ROUND_HALF_EVEN and so on.
std::string_view nameOf(Rounding rounding);
std::optional<Rounding> roundingNamed(std::string_view name);

}  // namespace plumbline::engine
