// reports/rules.md: each rule with its evidence.
#include <fmt/format.h>

#include "report/markdown.hpp"
#include "report/pages.hpp"

namespace plumbline::harness {

std::string ruleParagraphs(const Suite& suite, std::string_view key) {
  const auto found = suite.rules.find(key);
  if (found == suite.rules.end()) return "";
  const Rule& rule = found->second;
  std::string text = fmt::format("{}\n\nRule {}. Evidence: **{}**. Source: {}\n\n", markdown::text(rule.text),
                                 markdown::code(key), rule.evidence, markdown::text(rule.source));
  if (!rule.question.empty()) text += fmt::format("Open question: {}\n\n", markdown::text(rule.question));
  return text;
}

std::string rulesPage(const Suite& suite) {
  std::map<std::string, std::size_t> uses;
  for (const CaseRef& ref : suite.cases()) ++uses[ref.test->rule];
  std::map<std::string, std::vector<Lines>> subjects;
  for (const auto& [key, rule] : suite.rules) {
    std::vector<Lines>& rows = subjects[key.substr(0, key.find('.'))];
    if (rows.empty()) rows.push_back({"Rule", "What Db2 for i does", "Evidence", "Source", "Cases"});
    rows.push_back({markdown::code(key), markdown::text(rule.text), rule.evidence,
                    markdown::text(rule.source), std::to_string(uses[key])});
  }
  std::string page = fmt::format(
      "# Rules\n\nThe cases' expected answers are derived from {}. [Conformance](conformance.md) explains "
      "the "
      "levels of evidence.\n\n",
      counted(suite.rules.size(), "rule"));
  for (const auto& [subject, rows] : subjects)
    page += fmt::format("## {}\n\n{}", markdown::text(subject), markdown::table(rows));
  page.pop_back();
  return page;
}

}  // namespace plumbline::harness
