// reports/conformance.md: engines by topics, and the rules with their evidence.
#include <algorithm>

#include <fmt/format.h>

#include "report/markdown.hpp"
#include "report/pages.hpp"

namespace plumbline::harness {
namespace {

std::string scoreOf(const OutcomeIndex& outcomes, const std::vector<CaseRef>& cases) {
  std::size_t passed = 0;
  std::size_t notRun = 0;
  for (const CaseRef& ref : cases) {
    const CaseOutcome* outcome = outcomes.find(ref.fullName());
    notRun += outcome == nullptr;
    passed += outcome != nullptr && outcome->verdict == Verdict::Pass;
  }
  if (notRun == cases.size()) return "not run";
  return notRun == 0 ? std::to_string(passed) : fmt::format("{} ({} not run)", passed, notRun);
}

std::string topicsTable(const Survey& survey) {
  const std::vector<CaseRef> all = survey.suite->cases();
  std::map<std::string, std::vector<CaseRef>> topics;
  for (const CaseRef& ref : all) topics[topicOf(ref.file->name)].push_back(ref);
  std::vector<Lines> rows{{"Topic", "Cases"}};
  std::vector<OutcomeIndex> engines;
  for (const RunRecord* record : survey.columns()) {
    rows[0].push_back(markdown::code(record->label));
    engines.emplace_back(*record);
  }
  const auto addRow = [&](const std::string& heading, const std::vector<CaseRef>& cases) {
    Lines& row = rows.emplace_back(Lines{heading, std::to_string(cases.size())});
    for (const OutcomeIndex& outcomes : engines) row.push_back(scoreOf(outcomes, cases));
  };
  for (const auto& [topic, cases] : topics) addRow(markdown::text(topic), cases);
  addRow("**All**", all);
  return markdown::table(rows);
}

std::string omissions(const Survey& survey) {
  std::string text;
  for (const RunRecord& record : survey.engines) {
    if (record.skipped == 0) continue;
    text += fmt::format("Not compared for {}, which leaves them out: {}.\n\n", markdown::code(record.label),
                        describeAspects(record.skipped));
  }
  return text;
}

std::string rulesTable(const Suite& suite) {
  std::map<std::string, std::size_t> uses;
  for (const CaseRef& ref : suite.cases()) ++uses[ref.test->rule];
  std::vector<Lines> rows{{"Rule", "Evidence", "Cases", "What Db2 for i does", "Source"}};
  for (const auto& [key, rule] : suite.rules) {
    rows.push_back({markdown::code(key), rule.evidence, std::to_string(uses[key]), markdown::text(rule.text),
                    markdown::text(rule.source)});
  }
  if (rows.size() == 1) return "";
  return "## Rules\n\nEvidence is `recorded` (seen on a real IBM i), `documented` (IBM's text for i), "
         "`reported` (a "
         "user's account), `family` (another Db2) or `assumed`.\n\n" +
         markdown::table(rows);
}

}  // namespace

std::string conformancePage(const Survey& survey) {
  std::string page = "# Conformance\n\nHow many cases of each topic do what Db2 for i does.\n\n" +
                     topicsTable(survey) + omissions(survey) + rulesTable(*survey.suite);
  page.pop_back();
  return page;
}

}  // namespace plumbline::harness
