// `plumbline report`
#include <set>

#include <fmt/format.h>

#include "cli/options.hpp"
#include "findings/demonstration.hpp"
#include "report/survey.hpp"
#include "run/outcome_text.hpp"
#include "support/files.hpp"

namespace plumbline::harness {
namespace {

/// Each case once, however many quirks it fails under. Returns whether there were none.
bool printReferenceFailures(const Survey& survey, const Painter& paint) {
  std::set<std::string> shown;
  for (const RunRecord& record : survey.references) {
    for (const CaseOutcome& outcome : record.cases) {
      if (isAsExpected(outcome.verdict) || !shown.insert(outcome.fullName()).second) continue;
      fmt::print("{} (under {})\n{}\n", outcomeHeading(outcome, paint), record.label,
                 outcomeDetails(outcome, paint));
    }
  }
  return shown.empty();
}

void printSummary(const Survey& survey, const Painter& paint) {
  for (const CaseFile* file : findingFiles(*survey.suite)) {
    const Finding& finding = *file->finding;
    const std::string broken =
        quirkOf(finding) ? ", breaks " + counted(survey.brokenBy(finding.id).size(), "case") : "";
    fmt::print(
        "{}  {} {}\n", paint(Tint::Bold, finding.id), finding.title,
        paint(finding.silent ? Tint::Red : Tint::Faint, fmt::format("({}{})", severityOf(finding), broken)));
  }
  fmt::print("\n");
  for (const RunRecord* record : survey.columns()) fmt::print("{:<12} {}\n", record->label, record->tally());
}

class ReportCommand final : public Command {
 public:
  Options options() override {
    return {listOption("RUN.json", "FILE", recordPaths_,
                       "Records of outside engines; those of one engine are merged"),
            textOption("--out", "DIR", folder_, "Where to write (default: reports)"),
            listOption("--suite", "PATH", suite_.paths, "The cases to report on (default: cases)"),
            goldenOption(suite_)};
  }

  int run() override {
    std::vector<RunRecord> records;
    records.reserve(recordPaths_.size());
    for (const std::string& path : recordPaths_) records.push_back(readRecord(path));
    const Suite suite = loadSuite(suite_);
    const Survey survey = surveySuite(suite, std::move(records));
    for (const auto& [name, text] : reportPages(survey)) writeText(fmt::format("{}/{}", folder_, name), text);
    const Painter paint(stdout);
    const bool good = printReferenceFailures(survey, paint);
    printSummary(survey, paint);
    fmt::print("\nStart reading at {}/README.md\n", folder_);
    return good ? exitOk : exitFailed;
  }

 private:
  std::vector<std::string> recordPaths_;
  std::string folder_ = "reports";
  SuiteOptions suite_;
};

}  // namespace

CommandInfo reportCommand() {
  return {"report", "Write the findings and conformance reports", std::make_unique<ReportCommand>()};
}

}  // namespace plumbline::harness
