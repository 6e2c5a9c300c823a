// reports/README.md: the findings, each engine's verdicts and the open questions.
#include <fmt/format.h>

#include "findings/demonstration.hpp"
#include "report/markdown.hpp"
#include "report/pages.hpp"

namespace plumbline::harness {
namespace {

std::string findingsTable(const Survey& survey) {
  std::vector<Lines> rows{{"Finding", "What goes wrong", "Severity", "Cases that it breaks"}};
  for (const CaseFile* file : findingFiles(*survey.suite)) {
    const Finding& finding = *file->finding;
    rows.push_back({markdown::link(finding.id, findingPath(finding)), markdown::text(finding.title),
                    std::string(severityOf(finding)),
                    quirkOf(finding) ? std::to_string(survey.brokenBy(finding.id).size()) : ""});
  }
  return rows.size() == 1 ? "" : "## Findings\n\n" + markdown::table(rows);
}

std::string verdictsTable(const Survey& survey) {
  std::vector<Lines> rows{{"Engine", "What it is"}};
  rows[0].insert(rows[0].end(), verdictNames.begin(), verdictNames.end());
  for (const RunRecord* record : survey.columns()) {
    const std::string what = record->title.empty() ? record->name + ' ' + record->version : record->title;
    Lines& row = rows.emplace_back(Lines{markdown::code(record->label), markdown::text(what)});
    for (std::size_t i = 0; i < verdictNames.size(); ++i)
      row.push_back(std::to_string(record->count(static_cast<Verdict>(i))));
  }
  return markdown::table(rows);
}

std::string openQuestions(const Rules& rules) {
  std::string list;
  for (const auto& [key, rule] : rules) {
    if (rule.question.empty()) continue;
    list += fmt::format("- {} ({}): {}\n", markdown::code(key), rule.evidence, markdown::text(rule.question));
  }
  return list.empty()
             ? ""
             : "## Open questions\n\nOne run on a real IBM i would settle each of these.\n\n" + list + '\n';
}

}  // namespace

std::string summaryPage(const Survey& survey) {
  std::string page = fmt::format(
      "# Reports\n\n`plumbline report` wrote these pages by running {}. The profiles are the reference "
      "engine, "
      "without and with quirks: no result under them comes from a real IBM i or from the engine that a "
      "profile models.\n\n",
      counted(survey.suite->cases().size(), "case"));
  page += findingsTable(survey);
  page += "## Verdicts\n\n" + verdictsTable(survey);
  page +=
      "`known` diverges from Db2 for i exactly as the engine's declared quirks predict. "
      "[Conformance](conformance.md) has the results by topic and the evidence for each rule.\n\n";
  page += openQuestions(survey.suite->rules);
  page.pop_back();
  return page;
}

}  // namespace plumbline::harness
