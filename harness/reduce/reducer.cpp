#include "reduce/reducer.hpp"

#include <algorithm>

#include "plumbline/simplify.hpp"
#include "reduce/script_case.hpp"

namespace plumbline::harness {
namespace {

bool endsWithRows(const Transcript& transcript) {
  return std::ranges::any_of(transcript.replies.back().results,
                             [](const ResultSet& set) { return !set.rows.empty(); });
}

std::size_t lengthOf(const Lines& script) {
  std::size_t length = 0;
  for (const std::string& sql : script) length += sql.size();
  return length;
}

}  // namespace

Reducer::Conduct::Conduct(const Transcript& transcript) {
  for (const Reply& reply : transcript.replies) {
    if (reply.failed()) errors.insert(reply.status.sqlstate);
    for (const Condition& warning : reply.warnings) warnings.insert(warning.sqlstate);
  }
  hasRows = !transcript.replies.empty() && endsWithRows(transcript);
}

Reducer::Reducer(Target& engine, Specimen specimen, const Options& options)
    : engine_(engine), smallest_(std::move(specimen)), options_(options) {
  using namespace std::chrono_literals;
  const CaseFile file = scriptCase(smallest_.script, smallest_.session);
  conduct_ = Conduct(Predictions(onlyCase(file), 24h).under(smallest_.baseline));
  referenceLimit_ = 100ms + std::chrono::ceil<std::chrono::milliseconds>(2 * (Clock::now() - start_));
}

void Reducer::reduce() {
  dropStatements();
  tidy();
  while (cutInsideStatements()) {
    dropStatements();
    tidy();
  }
}

/// A statement stays as it was written if the symptom rests on its spelling.
void Reducer::tidy() {
  Lines all;
  for (const std::string& sql : smallest_.script) all.push_back(formatSql(sql));
  if (all == smallest_.script || attempt(all)) return;
  for (std::size_t index = 0; index < smallest_.script.size() && !outOfTime(); ++index) {
    Lines script = smallest_.script;
    script[index] = formatSql(script[index]);
    if (script != smallest_.script) attempt(script);
  }
}

void Reducer::dropStatements() {
  const Lines& script = smallest_.script;
  // From the end backwards, so that what uses an object goes before the object is tried.
  for (std::size_t run = script.size(); run > 1;) {
    run = (run + 1) / 2;
    for (std::size_t end = script.size() - 1; end > 0 && !outOfTime();) {
      const std::size_t start = end - std::min(run, end);
      Lines rest = script;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(start),
                 rest.begin() + static_cast<std::ptrdiff_t>(end));
      attempt(rest);
      end = start;
    }
  }
}

bool Reducer::cutInsideStatements() {
  bool shrunk = false;
  std::size_t lengthAtLastDrop = lengthOf(smallest_.script);
  Simplifications cuts(smallest_.script);
  for (std::size_t index = 0; index < cuts.size() && !outOfTime();) {
    const std::optional<Lines> variant = cuts.variant(index);
    if (!variant || !attempt(*variant)) {
      ++index;
      continue;
    }
    shrunk = true;
    // Big cuts leave whole statements unused, and those are cheaper to drop than to whittle.
    if (lengthOf(smallest_.script) * 5 < lengthAtLastDrop * 4) {
      dropStatements();
      lengthAtLastDrop = lengthOf(smallest_.script);
      index = 0;
    }
    cuts = Simplifications(smallest_.script);
  }
  return shrunk;
}

bool Reducer::isSound(const Conduct& conduct) const {
  // With no row to work on, a query passes with operands that make no sense.
  const bool needsRows = conduct_.hasRows && smallest_.symptom.kind != Divergence::Kind::WrongResult;
  return std::ranges::includes(conduct_.errors, conduct.errors) &&
         std::ranges::includes(conduct_.warnings, conduct.warnings) && (conduct.hasRows || !needsRows);
}

bool Reducer::keepsSymptom(const Symptom& symptom) const {
  return symptom == smallest_.symptom ||
         (options_.towardsRefusal && refusalHiddenIn(symptom, smallest_.symptom));
}

bool Reducer::attempt(const Lines& script) {
  if (!tried_.insert(md5Hex(joined(script, ";\n"))).second) return false;
  const CaseFile file = scriptCase(script, smallest_.session);
  Predictions predictions(onlyCase(file), referenceLimit_);
  const Transcript& expected = predictions.under(smallest_.baseline);
  Conduct conduct(expected);
  if (expected.fault || !isSound(conduct)) return false;

  ++trials_;
  std::optional<Specimen> found =
      firstDivergence(runCase(engine_, onlyCase(file)), predictions, smallest_.baseline);
  // An earlier statement that diverges is another bug. Only a last one that was unwrapped may end sooner.
  const std::size_t shortest = std::min(script.size(), smallest_.script.size());
  if (!found || !keepsSymptom(found->symptom) || found->script.size() < shortest) return false;
  smallest_ = std::move(*found);
  conduct_ = std::move(conduct);
  return true;
}

}  // namespace plumbline::harness
