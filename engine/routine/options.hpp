// SET OPTION: each option is honoured, refused, or cannot affect a result.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/names.hpp"
#include "types/context.hpp"
#include "types/data_type.hpp"

namespace plumbline::engine {

namespace ast {
struct Option;
}

struct ProgramOptions {
  /// Unset, the caller's holds.
  std::optional<CommitMode> commit;
  std::optional<Rounding> rounding;
  DecimalRules decimals;
  Formats formats;
  /// DFTRDBCOL applies to dynamic statements too.
  bool dynamicDefaultSchema = false;
};

/// Applies DFTRDBCOL, SQLPATH and NAMING to `names`.
ProgramOptions readOptions(std::span<const ast::Option> options, NameContext& names);

/// The names in a list such as `"a", B`, without their quotes.
std::vector<std::string> splitNames(std::string_view list);

/// ROUND_HALF_EVEN and so on.
std::string_view nameOf(Rounding rounding);
std::optional<Rounding> roundingNamed(std::string_view name);

}  // namespace plumbline::engine
