// reports/findings/ID.md: one bug, told so that its engine's maintainer can fix it from this page.
#include <fmt/format.h>

#include "compare/diff.hpp"
#include "findings/demonstration.hpp"
#include "report/markdown.hpp"
#include "report/pages.hpp"

namespace plumbline::harness {
namespace {

/// A finding's prose is Markdown already.
std::string proseSection(std::string_view heading, const std::string& prose) {
  return prose.empty() ? "" : fmt::format("## {}\n\n{}\n\n", heading, prose);
}

std::string ruleSection(const Survey& survey, const Finding& finding) {
  const auto found = survey.suite->rules.find(finding.rule);
  if (found == survey.suite->rules.end()) return "";
  const Rule& rule = found->second;
  std::string text = fmt::format("## What Db2 for i does\n\n{}\n\nRule {}. Evidence: **{}**. Source: {}\n\n",
                                 markdown::text(rule.text), markdown::code(finding.rule), rule.evidence,
                                 markdown::text(rule.source));
  if (!rule.question.empty()) text += fmt::format("Open question: {}\n\n", markdown::text(rule.question));
  return text;
}

std::string resultsSection(CaseRef script, const Finding& finding, Quirks quirk) {
  std::string text = fmt::format(
      "## Results\n\nBoth sides come from the reference engine, without and with the quirk: {} runs "
      "them.\n\n",
      markdown::code("plumbline repro " + finding.id));
  for (const ShownStep& shown : demonstrate(script, quirk)) {
    if (!shown.quirked) continue;
    text += markdown::block("sql", splitLines(shown.step->sql));
    text += markdown::block("text", sideBySide("Db2 for i", shown.db2, "With " + finding.id, *shown.quirked));
  }
  return text;
}

/// The verdicts of some of the finding's cases under its quirk.
std::string verdictTable(const Survey& survey, const CaseFile& file, const Lines& ids) {
  const RunRecord* record = survey.reference(file.finding->id);
  if (record == nullptr || ids.empty()) return "";
  const OutcomeIndex outcomes(*record);
  std::vector<Lines> rows{{"Case", "What it shows", "With " + markdown::text(file.finding->id)}};
  for (const std::string& id : ids) {
    const CaseOutcome& outcome = *outcomes.find(caseOf(file, id).fullName());
    rows.push_back({markdown::code(id), markdown::text(outcome.title), std::string(nameOf(outcome.verdict))});
  }
  return markdown::table(rows);
}

std::string brokenSection(const Survey& survey, const Finding& finding) {
  std::vector<Lines> rows{{"Case", "What it tests", "First symptom"}};
  for (const CaseOutcome* outcome : survey.brokenBy(finding.id)) {
    const Divergence& first = outcome->divergences.at(0);
    const std::string where = first.stepName.empty() ? "" : " at " + markdown::text(first.stepName);
    rows.push_back({markdown::code(outcome->fullName()), markdown::text(outcome->title),
                    std::string(titleOf(first.kind)) + where});
  }
  return rows.size() == 1 ? "" : "## Cases that it breaks\n\n" + markdown::table(rows);
}

}  // namespace

std::string findingPath(const Finding& finding) { return fmt::format("findings/{}.md", finding.id); }

std::string findingPage(const Survey& survey, const CaseFile& file) {
  const Finding& finding = *file.finding;
  const CaseRef script = caseOf(file, finding.script);
  std::string page = fmt::format("# {}: {}\n\nSeverity: **{}**.\n\n", markdown::text(finding.id),
                                 markdown::text(finding.title), severityOf(finding));
  if (!finding.summary.empty()) page += finding.summary + "\n\n";
  page += ruleSection(survey, finding);
  page += "## Minimal script\n\n" + markdown::block("sql", splitLines(standAloneScript(script)));
  if (const auto quirk = quirkOf(finding)) page += resultsSection(script, finding, *quirk);
  page += proseSection("Root cause", finding.cause);
  page += proseSection("Fix", finding.fix);
  if (const std::string controls = verdictTable(survey, file, finding.controls); !controls.empty()) {
    page += "## What still works\n\n" + controls;
  }
  page += proseSection("Workaround", finding.workaround);
  if (!finding.workaroundCase.empty()) {
    page += markdown::block("sql", splitLines(standAloneScript(caseOf(file, finding.workaroundCase))));
    page += verdictTable(survey, file, {finding.workaroundCase});
  }
  page += proseSection("What we modelled", finding.model);
  page += brokenSection(survey, finding);
  page.pop_back();
  return page;
}

}  // namespace plumbline::harness
