// docs/functions.md: the built-in functions, from their registry.
#include <fmt/format.h>

#include "plumbline/builtins.hpp"
#include "report/markdown.hpp"
#include "report/pages.hpp"

namespace plumbline::harness {

std::string functionsPage() {
  std::map<std::string, std::vector<Lines>> families;
  Lines missing;
  for (const BuiltinInfo& builtin : builtins()) {
    if (!builtin.implemented) {
      missing.push_back(markdown::code(builtin.name));
      continue;
    }
    std::vector<Lines>& rows = families[builtin.family];
    if (rows.empty()) rows.push_back({"Function", "Result", "Also named"});
    Lines synonyms;
    for (const std::string& synonym : builtin.synonyms) synonyms.push_back(markdown::code(synonym));
    rows.push_back({markdown::code(builtin.signature), markdown::text(builtin.summary), joined(synonyms)});
  }
  std::string page =
      "# Built-in functions\n\n`plumbline list --functions` writes this page from the engine's registry.\n\n";
  for (const auto& [family, rows] : families) {
    page += fmt::format("## {}{}\n\n{}", upperCase(family.substr(0, 1)),
                        family.substr(family.empty() ? 0 : 1), markdown::table(rows));
  }
  if (!missing.empty()) {
    page += fmt::format(
        "## Not implemented\n\nDb2 for i has these; here they fail with SQLSTATE 0A000.\n\n{}\n\n",
        joined(missing));
  }
  page.pop_back();
  return page;
}

}  // namespace plumbline::harness
