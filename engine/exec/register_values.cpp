#include "exec/register_values.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/ascii.hpp"
#include "base/error.hpp"

namespace plumbline::engine {
namespace {

constexpr std::size_t maxSchemaNameLength = 128;

/// In the order of Rounding.
constexpr std::array<std::string_view, 7> roundingNames{"ROUND_HALF_EVEN", "ROUND_HALF_UP", "ROUND_HALF_DOWN",
                                                        "ROUND_DOWN",      "ROUND_UP",      "ROUND_CEILING",
                                                        "ROUND_FLOOR"};

std::vector<std::string> systemPath() { return {"QSYS", "QSYS2", "SYSPROC", "SYSIBMADM"}; }

std::string checkedSchemaName(std::string_view text) {
  const std::string_view name = trimTrailingBlanks(text);
  if (name.empty() || name.size() > maxSchemaNameLength)
    fail(conditions::badRegisterValue, "'{}' is not a schema name", text);
  return std::string(name);
}

}  // namespace

RegisterValues::RegisterValues(std::string user, Naming naming)
    : user_(std::move(user)), naming_(naming), schema_(defaultSchema()), path_(defaultPath()) {}

std::string RegisterValues::text(Register id) const {
  if (isUserRegister(id)) return user_;
  if (id == Register::Schema) return schema_;
  if (id == Register::Path) {
    std::string text;
    for (const std::string& schema : path_) {
      if (!text.empty()) text += ',';
      text += schema == libraryListWord ? schema : '"' + schema + '"';
    }
    return text;
  }
  const auto set = others_.find(id);
  return set != others_.end() ? set->second : std::string(entryOf(id).initial);
}

void RegisterValues::set(Register id, std::span<const std::string> values) {
  if (id == Register::Schema) {
    schema_ = values.empty() ? defaultSchema() : checkedSchemaName(values.front());
  } else if (id == Register::Path) {
    setPath(values);
  } else if (values.empty()) {
    others_.erase(id);
  } else {
    others_[id] = id == Register::Degree ? fmt::format("{:5.5}", values.front()) : values.front();
  }
}

void RegisterValues::setNaming(Naming naming) {
  const bool hasDefaultSchema = schema_ == defaultSchema();
  const bool hasDefaultPath = path_ == defaultPath();
  naming_ = naming;
  if (hasDefaultSchema) schema_ = defaultSchema();
  if (hasDefaultPath) path_ = defaultPath();
}

NameContext RegisterValues::names() const {
  NameContext names;
  names.naming = naming_;
  names.setSchema(schema_);
  names.setPath(path_);
  return names;
}

std::string RegisterValues::defaultSchema() const {
  return naming_ == Naming::Sql ? user_ : std::string(libraryListWord);
}

std::vector<std::string> RegisterValues::defaultPath() const {
  if (naming_ == Naming::System) return {std::string(libraryListWord)};
  std::vector<std::string> path = systemPath();
  path.push_back(user_);
  return path;
}

void RegisterValues::setPath(std::span<const std::string> values) {
  std::vector<std::string> path = values.empty() ? defaultPath() : std::vector<std::string>();
  for (const std::string& value : values) {
    for (const std::string& entry : value == "SYSTEM PATH" ? systemPath() : splitNames(value)) {
      if (std::ranges::find(path, entry) != path.end()) fail(conditions::schemaTwiceInPath, "{}", entry);
      path.push_back(checkedSchemaName(entry));
    }
  }
  path_ = std::move(path);
}

std::vector<std::string> splitNames(std::string_view list) {
  std::vector<std::string> names(1);
  bool quoted = false;
  for (const char c : list) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == ',' && !quoted) {
      names.emplace_back();
    } else {
      names.back() += c;
    }
  }
  for (std::string& name : names) name = std::string(trimBlanks(name));
  return names;
}

std::string_view nameOf(Rounding rounding) { return roundingNames[static_cast<std::size_t>(rounding)]; }

std::optional<Rounding> roundingNamed(std::string_view name) {
  const auto* found = std::ranges::find(roundingNames, name);
  if (found == roundingNames.end()) return std::nullopt;
  return static_cast<Rounding>(found - roundingNames.begin());
}

}  // namespace plumbline::engine
