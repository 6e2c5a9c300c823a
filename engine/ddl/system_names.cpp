#include "ddl/system_names.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "base/ascii.hpp"
#include "base/error.hpp"

namespace plumbline::engine {
namespace {

bool startsName(char c) { return (c >= 'A' && c <= 'Z') || c == '#' || c == '@' || c == '$'; }

bool continuesName(char c) { return startsName(c) || isDigit(c) || c == '_'; }

bool isOrdinary(std::string_view name) {
  return !name.empty() && startsName(name.front()) && std::ranges::all_of(name, continuesName);
}

/// Whether a quoted system name may hold the character.
bool isQuotable(char c) {
  return c > ' ' && c <= '~' && std::string_view("*?'\"").find(c) == std::string_view::npos;
}

/// The first `size` characters, with underscores for those that fail the test or are missing.
std::string stemOf(std::string_view name, std::size_t size, bool (*keeps)(char)) {
  std::string stem(name.substr(0, size));
  std::ranges::replace_if(stem, [&](char c) { return !keeps(c); }, '_');
  stem.resize(size, '_');
  return stem;
}

}  // namespace

std::optional<std::string> ownSystemName(const std::string& name) {
  if (name.size() <= maxSystemNameLength && isOrdinary(name)) return name;
  if (name.size() + 2 <= maxSystemNameLength && std::ranges::all_of(name, isQuotable))
    return '"' + name + '"';
  return std::nullopt;
}

std::string numberedName(std::string_view start, int digits, std::string_view end, NameTest isTaken,
                         int first) {
  const auto named = [&](int number) { return fmt::format("{}{:0{}}{}", start, number, digits, end); };
  // Past these, the end of the taken numbers is found by bisection, so a gap may be left unused.
  constexpr int triedInTurn = 32;
  int taken = first - 1;
  int unused = first;
  while (isTaken(named(unused))) {
    taken = unused;
    unused += unused - first < triedInTurn ? 1 : unused - first;
  }
  while (unused - taken > 1) {
    const int middle = std::midpoint(taken, unused);
    (isTaken(named(middle)) ? taken : unused) = middle;
  }
  return named(unused);
}

std::string objectSystemName(const std::string& name, NameTest isTaken) {
  if (auto own = ownSystemName(name); own && !isTaken(*own)) return std::move(*own);
  if (isOrdinary(name)) return numberedName(stemOf(name, 5, continuesName), 5, "", isTaken);
  const std::string stem = stemOf(name, 4, isQuotable);
  return isOrdinary(stem) ? numberedName(stem, 4, "", isTaken) : numberedName('"' + stem, 4, "\"", isTaken);
}

void nameColumns(std::vector<TableColumn>& columns) {
  if (columns.size() > maxColumns) fail(conditions::tooManyColumns, "the limit is {}", maxColumns);
  std::unordered_set<std::string_view> taken(2 * columns.size());
  const auto claim = [&](const std::string& name) {
    if (!taken.insert(name).second) fail(conditions::duplicateColumn, "{}", name);
  };
  for (TableColumn& column : columns) {
    claim(column.name);
    if (column.systemName.size() > maxSystemNameLength) fail(conditions::tooLong, "{}", column.systemName);
    if (!column.systemName.empty() && column.systemName != column.name) claim(column.systemName);
  }
  std::unordered_map<std::string, int> namedFrom;
  for (TableColumn& column : columns) {
    if (!column.systemName.empty()) continue;
    if (column.name.size() <= maxSystemNameLength && isOrdinary(column.name)) {
      column.systemName = column.name;
      continue;
    }
    const std::string upper = asciiUpper(column.name);
    const std::string stem = stemOf(startsName(upper[0]) ? upper : "Q" + upper, 5, continuesName);
    column.systemName = numberedName(
        stem, 5, "", [&](const std::string& name) { return taken.contains(name); }, ++namedFrom[stem]);
    claim(column.systemName);
  }
}

}  // namespace plumbline::engine
