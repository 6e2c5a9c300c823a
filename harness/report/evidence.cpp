#include "report/evidence.hpp"

#include <algorithm>

#include "findings/demonstration.hpp"
#include "run/changes.hpp"

namespace plumbline::harness {
namespace {

/// A quirk is run again, for both replies in full. An outside engine has only its record.
std::vector<Contrast> contrastsOf(CaseRef ref, const CaseOutcome& outcome, std::optional<Quirks> quirk) {
  std::vector<Contrast> contrasts;
  if (!quirk) {
    for (const Divergence& divergence : outcome.divergences)
      contrasts.push_back({divergence.step, divergence.expected, engineSideOf(divergence)});
  } else if (outcome.verdict != Verdict::Pass) {
    std::size_t step = 0;
    for (ShownStep& shown : demonstrate(ref, *quirk)) {
      ++step;
      if (shown.quirked) contrasts.push_back({step, std::move(shown.db2), std::move(*shown.quirked)});
    }
  }
  return contrasts;
}

}  // namespace

Lines engineSideOf(const Divergence& divergence) {
  Lines lines = divergence.actual;
  if (divergence.kind == Divergence::Kind::Fault) lines.insert(lines.begin(), divergence.summary);
  return lines;
}

Evidence evidenceFor(const Survey& survey, const CaseFile& file) {
  const Finding& finding = *file.finding;
  const std::optional<Quirks> quirk = quirkOf(finding);
  const RunRecord* record = quirk ? survey.reference(finding.id) : survey.engine(finding.engine);
  const RunRecord none;
  const OutcomeIndex outcomes(record != nullptr ? *record : none);
  const auto exhibit = [&](std::string_view id) {
    const CaseRef ref = caseOf(file, id);
    const CaseOutcome* outcome = outcomes.find(ref.fullName());
    return Exhibit{ref, outcome,
                   outcome != nullptr ? contrastsOf(ref, *outcome, quirk) : std::vector<Contrast>()};
  };
  const std::string outside = record != nullptr ? engineTitle(*record) : finding.engine;
  Evidence evidence{
      .record = record, .side = quirk ? "With " + finding.id : outside, .script = exhibit(finding.script)};
  for (const std::string& id : finding.controls) evidence.controls.push_back(exhibit(id));
  if (!finding.workaroundCase.empty()) evidence.workaround = exhibit(finding.workaroundCase);
  for (const Case& test : file.cases) {
    if (test.id == finding.script || test.id == finding.workaroundCase ||
        std::ranges::count(finding.controls, test.id) > 0)
      continue;
    if (Exhibit variant = exhibit(test.id); !variant.contrasts.empty())
      evidence.variants.push_back(std::move(variant));
  }
  return evidence;
}

}  // namespace plumbline::harness
