#include "reduce/reducer.hpp"

#include <algorithm>

#include "plumbline/simplify.hpp"
#include "reduce/script_case.hpp"

namespace plumbline::harness {
namespace {

std::multiset<std::string> errorsIn(const Transcript& transcript) {
  std::multiset<std::string> errors;
  for (const Reply& reply : transcript.replies) {
    if (reply.failed()) errors.insert(reply.status.sqlstate);
  }
  return errors;
}

std::size_t lengthOf(const Lines& script) {
  std::size_t length = 0;
  for (const std::string& sql : script) length += sql.size();
  return length;
}

}  // namespace

Reducer::Reducer(Target& engine, Specimen specimen, std::optional<Clock::duration> patience)
    : engine_(engine), smallest_(std::move(specimen)) {
  using namespace std::chrono_literals;
  const Clock::time_point start = Clock::now();
  const CaseFile file = scriptCase(smallest_.script, smallest_.session);
  errors_ = errorsIn(Predictions(onlyCase(file), 24h).under(smallest_.baseline));
  referenceLimit_ = 50ms + std::chrono::ceil<std::chrono::milliseconds>(2 * (Clock::now() - start));
  if (patience) deadline_ = start + *patience;
}

void Reducer::reduce() {
  dropStatements();
  Lines tidy;
  for (const std::string& sql : smallest_.script) tidy.push_back(formatSql(sql));
  attempt(tidy);
  while (cutInsideStatements()) dropStatements();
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

bool Reducer::attempt(const Lines& script) {
  if (!tried_.insert(md5Hex(joined(script, ";\n"))).second) return false;
  const CaseFile file = scriptCase(script, smallest_.session);
  Predictions predictions(onlyCase(file), referenceLimit_);
  const Transcript& expected = predictions.under(smallest_.baseline);
  std::multiset<std::string> errors = errorsIn(expected);
  if (expected.fault || !std::ranges::includes(errors_, errors)) return false;

  ++trials_;
  std::optional<Specimen> found =
      firstDivergence(runCase(engine_, onlyCase(file)), predictions, smallest_.baseline);
  // An earlier statement that diverges is another bug. Only a last one that was unwrapped may end sooner.
  const std::size_t shortest = std::min(script.size(), smallest_.script.size());
  if (!found || found->symptom != smallest_.symptom || found->script.size() < shortest) return false;
  smallest_ = std::move(*found);
  errors_ = std::move(errors);
  return true;
}

}  // namespace plumbline::harness
