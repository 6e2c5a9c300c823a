#include "report/survey.hpp"

#include <algorithm>

#include "findings/demonstration.hpp"
#include "report/pages.hpp"
#include "run/runner.hpp"

namespace plumbline::harness {

const RunRecord* Survey::reference(std::string_view label) const {
  const auto found = std::ranges::find(references, label, &RunRecord::label);
  return found == references.end() ? nullptr : &*found;
}

std::vector<const RunRecord*> Survey::columns() const {
  std::vector<const RunRecord*> records;
  for (const Profile& profile : profileTable()) records.push_back(reference(profile.name));
  for (const RunRecord& record : engines) records.push_back(&record);
  return records;
}

std::vector<const CaseOutcome*> Survey::brokenBy(std::string_view quirkId) const {
  std::vector<const CaseOutcome*> broken;
  if (const RunRecord* record = reference(quirkId)) {
    for (const CaseOutcome& outcome : record->cases) {
      if (outcome.verdict == Verdict::Known) broken.push_back(&outcome);
    }
  }
  return broken;
}

Survey surveySuite(const Suite& suite, std::vector<RunRecord> records) {
  return {&suite, runGoldenSets(suite.cases()), mergeRecords(std::move(records))};
}

std::string topicOf(std::string_view fileName) {
  const std::size_t slash = fileName.rfind('/');
  return std::string(fileName.substr(0, slash == std::string_view::npos ? fileName.rfind('.') : slash));
}

std::map<std::string, std::string> reportPages(const Survey& survey) {
  std::map<std::string, std::string> pages{{"README.md", summaryPage(survey)},
                                           {"conformance.md", conformancePage(survey)}};
  for (const CaseFile* file : findingFiles(*survey.suite))
    pages[findingPath(*file->finding)] = findingPage(survey, *file);
  return pages;
}

}  // namespace plumbline::harness
