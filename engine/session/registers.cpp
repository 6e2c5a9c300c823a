#include "session/registers.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "routine/options.hpp"
#include "session/database_state.hpp"

namespace plumbline::engine {
namespace {

constexpr std::string_view libraryListWord = "*LIBL";
constexpr std::size_t maxSchemaNameLength = 128;

struct InitialRegister {
  std::string_view name;
  std::string_view text;
};

/// Any other starts empty.
constexpr auto initialRegisters = std::to_array<InitialRegister>({
    {"CURRENT DEBUG MODE", "DISALLOW"},
    {"CURRENT DEGREE", "ANY  "},
    {"CURRENT IMPLICIT XMLPARSE OPTION", "STRIP WHITESPACE"},
    {"CURRENT SERVER", "PLUMBLINE"},
});

std::string checkedSchemaName(std::string_view text) {
  const std::string_view name = trimTrailingBlanks(text);
  if (name.empty() || name.size() > maxSchemaNameLength)
    fail(conditions::badRegisterValue, "'{}' is not a schema name", text);
  return std::string(name);
}

}  // namespace

Registers::Registers(std::string user, Naming naming)
    : user_(std::move(user)), naming_(naming), schema_(defaultSchema()), path_(defaultPath()) {}

std::string Registers::text(std::string_view name) const {
  if (name == "CURRENT USER" || name == "SESSION_USER" || name == "SYSTEM_USER") return user_;
  if (name == "CURRENT SCHEMA") return schema_;
  if (name == "CURRENT PATH") {
    std::string text;
    for (const std::string& schema : path_) {
      if (!text.empty()) text += ',';
      text += schema == libraryListWord ? schema : '"' + schema + '"';
    }
    return text;
  }
  if (const auto set = others_.find(name); set != others_.end()) return set->second;
  const auto* initial = std::ranges::find(initialRegisters, name, &InitialRegister::name);
  return initial == initialRegisters.end() ? std::string() : std::string(initial->text);
}

void Registers::set(const std::string& name, std::span<const std::string> values) {
  if (name == "CURRENT SCHEMA") {
    schema_ = values.empty() ? defaultSchema() : checkedSchemaName(values.front());
  } else if (name == "CURRENT PATH") {
    setPath(values);
  } else if (values.empty()) {
    others_.erase(name);
  } else if (name == "CURRENT DEGREE") {
    others_[name] = fmt::format("{:5.5}", values.front());
  } else if (name == "CURRENT DEBUG MODE" || name == "CURRENT IMPLICIT XMLPARSE OPTION") {
    others_[name] = values.front();
  } else {
    fail(conditions::notImplemented, "SET {}", name);
  }
}

NameContext Registers::names() const {
  NameContext names;
  names.naming = naming_;
  const bool searchesList = schema_ == libraryListWord;
  // The user's own library is the current library.
  names.creationSchema = searchesList ? user_ : schema_;
  names.searchSchemas = searchesList ? libraryList() : std::vector{schema_};
  for (const std::string& entry : path_) {
    if (entry == libraryListWord) {
      std::ranges::move(libraryList(), std::back_inserter(names.path));
    } else {
      names.path.push_back(entry);
    }
  }
  return names;
}

std::string Registers::defaultSchema() const {
  return naming_ == Naming::Sql ? user_ : std::string(libraryListWord);
}

std::vector<std::string> Registers::systemPath() const { return {"QSYS", "QSYS2", "SYSPROC", "SYSIBMADM"}; }

std::vector<std::string> Registers::defaultPath() const {
  if (naming_ == Naming::System) return {std::string(libraryListWord)};
  std::vector<std::string> path = systemPath();
  path.push_back(user_);
  return path;
}

std::vector<std::string> Registers::libraryList() const {
  return {"QSYS", "QSYS2", user_, std::string(generalLibrary), std::string(temporarySchema)};
}

void Registers::setPath(std::span<const std::string> values) {
  std::vector<std::string> path = values.empty() ? defaultPath() : std::vector<std::string>();
  for (const std::string& value : values) {
    for (const std::string& entry : value == "SYSTEM PATH" ? systemPath() : splitNames(value)) {
      if (std::ranges::find(path, entry) != path.end()) fail(conditions::schemaTwiceInPath, "{}", entry);
      path.push_back(checkedSchemaName(entry));
    }
  }
  path_ = std::move(path);
}

}  // namespace plumbline::engine
