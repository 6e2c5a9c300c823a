// Finds a built-in's entry by name, checks the number of arguments, and lists the entries.
#include "functions/registry.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "functions/entry.hpp"
#include "plumbline/builtins.hpp"

namespace plumbline::engine::functions {
namespace {

constexpr std::array allFamilies{&aggregateBasic,
                                 &aggregateOrdered,
                                 &aggregateStatistics,
                                 &arrays,
                                 &castDatetime,
                                 &castFormat,
                                 &castNumbers,
                                 &castStrings,
                                 &datetimeArithmetic,
                                 &datetimeParts,
                                 &general,
                                 &hashes,
                                 &json,
                                 &likeOperator,
                                 &negationOperator,
                                 &numericBasic,
                                 &numericBits,
                                 &numericDecFloat,
                                 &numericMath,
                                 &olap,
                                 &platform,
                                 &regexpOperator,
                                 &stringBuilding,
                                 &stringBytes,
                                 &stringMapping,
                                 &stringRegexp,
                                 &stringSearch,
                                 &stringSlices,
                                 &xml};

template <class Visit>
void forEachName(const Entry& entry, const Visit& visit) {
  for (std::string_view rest = entry.names; !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find(' '));
    visit(name);
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
  }
}

struct NamedEntry {
  std::string_view name;
  const Entry* entry = nullptr;

  bool operator<(const NamedEntry& other) const { return name < other.name; }
};

/// Most names have one entry; MAX and MIN have an aggregate and a scalar one.
std::span<const NamedEntry> entriesNamed(std::string_view name) {
  static const std::vector<NamedEntry> index = [] {
    std::vector<NamedEntry> all;
    for (const Family* family : allFamilies) {
      for (const Entry& entry : family->entries) {
        forEachName(entry, [&](std::string_view each) { all.push_back({each, &entry}); });
      }
    }
    std::sort(all.begin(), all.end());
    return all;
  }();
  const auto [first, last] = std::equal_range(index.begin(), index.end(), NamedEntry{name});
  return {first, last};
}

bool takesCount(const Entry& entry, std::size_t count) {
  const std::string_view text = entry.parameters;
  std::size_t least = 0;
  std::size_t most = 0;
  int brackets = 0;
  bool inWord = false;
  for (const char c : text) {
    const bool isLetter = c >= 'a' && c <= 'z';
    if (isLetter && !inWord) {
      ++most;
      if (brackets == 0) ++least;
    }
    inWord = isLetter || c == '-';
    brackets += (c == '[') - (c == ']');
  }
  return (count >= least || text.find('*') != text.npos) && (count <= most || text.find("...") != text.npos);
}

template <class Binder>
auto bindEntry(std::string_view name, std::span<const Argument> arguments, const DecimalRules& rules)
    -> std::optional<std::invoke_result_t<Binder, CallSite&>> {
  for (const auto& [_, entry] : entriesNamed(name)) {
    if (std::holds_alternative<Missing>(entry->binder)) {
      fail(conditions::notImplemented, "the function {}", name);
    }
    const Binder* binder = std::get_if<Binder>(&entry->binder);
    if (binder == nullptr) continue;
    if (!takesCount(*entry, arguments.size()))
      fail(conditions::argumentCount, "{}{}", name, entry->parameters);
    CallSite call(name, arguments, rules);
    return (*binder)(call);
  }
  return std::nullopt;
}

BuiltinInfo describe(const Entry& entry, const Family& family) {
  BuiltinInfo info;
  forEachName(entry, [&](std::string_view name) {
    const bool isOperator = name.front() < 'A' || name.front() > 'Z';
    if (info.name.empty()) {
      info.name = name;
    } else if (!isOperator) {
      info.synonyms.emplace_back(name);
    }
  });
  info.family = family.name;
  info.signature = info.name + std::string(entry.parameters);
  info.summary = entry.summary;
  info.implemented = !std::holds_alternative<Missing>(entry.binder);
  return info;
}

}  // namespace
}  // namespace plumbline::engine::functions

namespace plumbline::engine {

std::optional<ScalarBinding> bindScalar(std::string_view name, std::span<const Argument> arguments,
                                        const DecimalRules& rules) {
  return functions::bindEntry<functions::ScalarBinder>(name, arguments, rules);
}

std::optional<AggregateBinding> bindAggregate(std::string_view name, std::span<const Argument> arguments,
                                              const DecimalRules& rules) {
  return functions::bindEntry<functions::AggregateBinder>(name, arguments, rules);
}

bool isAggregate(std::string_view name, std::size_t argumentCount) {
  bool found = false;
  for (const auto& [_, entry] : functions::entriesNamed(name)) {
    const auto* missing = std::get_if<functions::Missing>(&entry->binder);
    if (missing != nullptr ? missing->isAggregate
                           : std::holds_alternative<functions::AggregateBinder>(entry->binder)) {
      found = true;
    } else if (functions::takesCount(*entry, argumentCount)) {
      return false;
    }
  }
  return found;
}

bool isBuiltin(std::string_view name) { return !functions::entriesNamed(name).empty(); }

}  // namespace plumbline::engine

std::vector<plumbline::BuiltinInfo> plumbline::builtins() {
  std::vector<BuiltinInfo> all;
  for (const engine::functions::Family* family : engine::functions::allFamilies) {
    if (family->name.empty()) continue;
    for (const auto& entry : family->entries) all.push_back(engine::functions::describe(entry, *family));
  }
  std::sort(all.begin(), all.end(), [](const BuiltinInfo& a, const BuiltinInfo& b) {
    return std::tie(a.family, a.name) < std::tie(b.family, b.name);
  });
  return all;
}
