#include "run/comparison.hpp"

#include <algorithm>

#include "compare/check.hpp"

namespace plumbline::harness {
namespace {

void addCheck(Comparison& comparison, StepCheck check, CaseRef ref, std::size_t index) {
  comparison.skipped |= check.skipped;
  if (check.divergence) comparison.divergences.push_back(located(std::move(*check.divergence), ref, index));
}

bool isSyntaxError(const Transcript& transcript, std::size_t index) {
  return index < transcript.replies.size() && transcript.replies[index].status.sqlstate == "42601";
}

}  // namespace

Comparison compareWithCase(CaseRef ref, const Transcript& actual, Quirks quirks, const Transcript& guide) {
  Comparison comparison;
  for (std::size_t i = 0; i < actual.replies.size(); ++i) {
    const Expectation* expect = ref.step(i).expectationUnder(quirks);
    if (expect == nullptr) continue;
    const Reply* reply = i < guide.replies.size() ? &guide.replies[i] : nullptr;
    addCheck(comparison, checkReply(ref.step(i), *expect, actual.replies[i], reply), ref, i);
  }
  if (actual.fault) comparison.divergences.push_back(*actual.fault);
  return comparison;
}

Comparison compareWithPrediction(const Transcript& actual, Predictions& predictions, Quirks quirks,
                                 Leniency leniency) {
  const CaseRef ref = predictions.ref();
  const Transcript& predicted = predictions.under(quirks);
  Comparison comparison;
  if (&actual == &predicted) return comparison;
  // If one side stopped early, it has diverged by then.
  for (std::size_t i = 0; i < std::min(actual.replies.size(), predicted.replies.size()); ++i) {
    Expectation expect = expectationFrom(predicted.replies[i], ref.step(i));
    if (leniency == Leniency::SyntaxClass && isSyntaxError(predicted, i) &&
        !isSyntaxError(predictions.under({}), i)) {
      expect.sqlstate = syntaxClass;
      expect.sqlcode.reset();
    }
    addCheck(comparison, checkReply(ref.step(i), expect, actual.replies[i], &predicted.replies[i]), ref, i);
  }
  if (const auto& fault = actual.fault ? actual.fault : predicted.fault)
    comparison.divergences.push_back(*fault);
  return comparison;
}

bool changesCase(Predictions& predictions, Quirks quirks) {
  return !compareWithPrediction(predictions.under(quirks), predictions, {}).same();
}

Quirks allQuirks() {
  Quirks all;
  for (const QuirkInfo& info : quirkTable()) all = all.with(info.quirk);
  return all;
}

Quirks withoutQuirks(Quirks all, Quirks some) {
  for (const QuirkInfo& info : quirkTable()) {
    if (some.has(info.quirk)) all = all.without(info.quirk);
  }
  return all;
}

std::vector<Quirks> subsetsOf(Quirks quirks) {
  // Each subset is extended only by later quirks, so the list comes out in order.
  std::vector<Quirks> subsets{Quirks()};
  std::vector<std::size_t> nextQuirk{0};
  const std::span<const QuirkInfo> table = quirkTable();
  for (std::size_t parent = 0; parent < subsets.size(); ++parent) {
    for (std::size_t i = nextQuirk[parent]; i < table.size(); ++i) {
      if (!quirks.has(table[i].quirk)) continue;
      subsets.push_back(subsets[parent].with(table[i].quirk));
      nextQuirk.push_back(i + 1);
    }
  }
  return subsets;
}

std::optional<Quirks> smallestExplanation(const Transcript& actual, Predictions& predictions, Quirks among) {
  // Most cases reach no seam, and need no search.
  const std::vector<Quirks> subsets = subsetsOf(changesCase(predictions, among) ? among : Quirks());
  for (const Leniency leniency : {Leniency::None, Leniency::SyntaxClass}) {
    for (const Quirks subset : subsets) {
      if (compareWithPrediction(actual, predictions, subset, leniency).same()) return subset;
    }
  }
  return std::nullopt;
}

}  // namespace plumbline::harness
