#include "report/unexplained.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "report/survey.hpp"
#include "run/changes.hpp"

namespace plumbline::harness {
namespace {

std::size_t sqlUpToDivergence(const DivergingCase& diverging) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < diverging.first().step; ++i) size += diverging.ref.step(i).sql.size();
  return size;
}

/// Whether it is a setup statement, and the subject. Rules sort before setup statements.
std::pair<bool, std::string> groupKeyOf(const DivergingCase& diverging) {
  const CaseRef ref = diverging.ref;
  const std::size_t step = diverging.first().step;
  if (step == 0 || !ref.isSetup(step - 1))
    return {false, ref.test->rule.empty() ? ref.file->name : ref.test->rule};
  const Step& setup = ref.step(step - 1);
  return {true, fmt::format("{}, line {}, in {}", setup.name, setup.line, topicOf(ref.file->name))};
}

}  // namespace

std::size_t SymptomGroups::caseCount() const {
  std::size_t count = 0;
  for (const DivergenceGroup& group : groups) count += group.cases.size();
  return count;
}

std::vector<SymptomGroups> unexplainedDivergences(const Suite& suite, const RunRecord& record) {
  const OutcomeIndex outcomes(record);
  std::map<Divergence::Kind, std::map<std::pair<bool, std::string>, std::vector<DivergingCase>>> sorted;
  for (const CaseRef& ref : suite.cases()) {
    const DivergingCase diverging{ref, outcomes.find(ref.fullName())};
    if (diverging.outcome == nullptr || diverging.outcome->divergences.empty()) continue;
    if (diverging.outcome->verdict == Verdict::Fail || diverging.outcome->verdict == Verdict::Error)
      sorted[diverging.first().kind][groupKeyOf(diverging)].push_back(diverging);
  }
  std::vector<SymptomGroups> symptoms;
  for (const Divergence::Kind kind : symptomOrder) {
    if (!sorted.contains(kind)) continue;
    SymptomGroups& symptom = symptoms.emplace_back(SymptomGroups{.kind = kind});
    for (auto& [key, cases] : sorted[kind]) {
      const auto example = std::ranges::min_element(cases, {}, sqlUpToDivergence);
      std::rotate(cases.begin(), example, example + 1);
      symptom.groups.push_back({key.second, key.first, std::move(cases)});
    }
  }
  return symptoms;
}

}  // namespace plumbline::harness
