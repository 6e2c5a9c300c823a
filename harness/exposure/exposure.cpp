#include "exposure/exposure.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cases/case_reader.hpp"
#include "compare/describe.hpp"
#include "findings/demonstration.hpp"
#include "plumbline/script.hpp"
#include "plumbline/simplify.hpp"
#include "reduce/script_case.hpp"
#include "run/comparison.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace plumbline::harness {
namespace {

/// Both sides are the reference and take rows in the same order, so that order excuses no difference.
Transcript withFixedRowOrder(Transcript transcript) {
  const auto fix = [](ResultSet& set) {
    constexpr Marks kept = restsOnClock | restsOnChance;
    set.marks &= kept;
    for (Column& column : set.columns) column.marks &= kept;
  };
  for (Reply& reply : transcript.replies) {
    std::ranges::for_each(reply.results, fix);
    if (reply.out) fix(*reply.out);
  }
  return transcript;
}

/// The scripts' steps, and what they do with no quirk.
class Application {
 public:
  Application(std::vector<Step> steps, const ExposureOptions& options)
      : options_(options),
        file_(
            scriptCase(withFinalData(std::move(steps), options.session, options.timeLimit), options.session)),
        predictions_(onlyCase(file_), options.timeLimit),
        clean_(predictions_.keep({}, withFixedRowOrder(run(file_, {})))) {}

  Lines failures() const {
    Lines lines;
    for (std::size_t i = 0; i < clean_.replies.size(); ++i) {
      if (clean_.replies[i].failed())
        lines.push_back(fmt::format("{}: {}", placeOf(step(i)), describeCondition(clean_.replies[i].status)));
    }
    return lines;
  }

  std::vector<Divergence> changesUnder(Quirk quirk) { return differences(run(file_, Quirks().with(quirk))); }

  /// The seam of a statement in a body is reached if an error in its place changes anything.
  bool reaches(std::size_t index, std::size_t offset) {
    if (offset == 0) return true;
    CaseFile altered = file_;
    std::string& sql = altered.cases.front().steps[index].sql;
    const std::size_t length = splitScript(std::string_view(sql).substr(offset)).at(0).text.size();
    sql.replace(offset, length, "SIGNAL SQLSTATE 'ZZ999'");
    return !differences(run(altered, {})).empty();
  }

  const Step& step(std::size_t index) const { return onlyCase(file_).step(index); }

 private:
  Transcript run(const CaseFile& file, Quirks quirks) const {
    return runCase(*referenceEngine(quirks, options_.timeLimit).connect(), onlyCase(file));
  }

  /// Safe from several threads: the one prediction that it needs is made already.
  std::vector<Divergence> differences(const Transcript& transcript) {
    return compareWithPrediction(transcript, predictions_, {}).divergences;
  }

  ExposureOptions options_;
  CaseFile file_;
  Predictions predictions_;
  const Transcript& clean_;
};

std::string workaroundFor(std::string_view id, const Suite& findings) {
  for (const CaseFile* file : findingFiles(findings)) {
    if (file->finding->id == id) return file->finding->workaround;
  }
  return "";
}

std::vector<SeamPlace> placesOf(Quirk quirk, std::vector<Seam> seams, Application& application) {
  std::erase_if(seams, [&](const Seam& seam) { return seam.quirk != quirk; });
  std::vector<SeamPlace> places(seams.size());
  forEachParallel(seams.size(), defaultJobs(), [&](std::size_t i, std::size_t) {
    const Seam& seam = seams[i];
    const Step& step = application.step(seam.statement);
    const std::string_view rest = std::string_view(step.sql).substr(seam.offset);
    places[i] = {step.path, step.line + seam.line - 1, seam.routine, oneLine(rest.substr(0, rest.find('\n'))),
                 application.reaches(seam.statement, seam.offset)};
  });
  return places;
}

}  // namespace

bool QuirkExposure::silent() const {
  using enum Divergence::Kind;
  return exposed() && (changes[0].kind == WrongResult || changes[0].kind == WronglyAccepted);
}

Lines Exposure::exposedIds() const {
  Lines ids;
  for (const QuirkExposure& quirk : quirks) {
    if (quirk.exposed()) ids.push_back(quirk.id);
  }
  return ids;
}

Exposure measureExposure(const std::vector<SourceScript>& scripts, const ExposureOptions& options,
                         const Suite& findings) {
  std::vector<Step> steps;
  for (const SourceScript& script : scripts)
    std::ranges::move(stepsOfScript(script.text, script.path), std::back_inserter(steps));
  if (steps.empty()) throw UsageError("the scripts hold no SQL statement");
  Lines statements;
  for (const Step& step : steps) statements.push_back(step.sql);
  const std::vector<Seam> seams = findSeams(statements);
  Application application(std::move(steps), options);
  Exposure exposure{.failures = application.failures()};
  for (const QuirkInfo& info : quirkTable()) {
    if (!options.quirks.has(info.quirk)) continue;
    exposure.quirks.push_back({std::string(info.id), std::string(info.title),
                               workaroundFor(info.id, findings), application.changesUnder(info.quirk),
                               placesOf(info.quirk, seams, application)});
  }
  return exposure;
}

}  // namespace plumbline::harness
