// `plumbline repro`
#include <fmt/format.h>

#include "cli/options.hpp"
#include "compare/diff.hpp"
#include "findings/demonstration.hpp"
#include "support/errors.hpp"

namespace plumbline::harness {
namespace {

const CaseFile& fileOfFinding(const Suite& suite, const std::string& id) {
  Lines known;
  for (const CaseFile* file : findingFiles(suite)) {
    if (upperCase(file->finding->id) == upperCase(id)) return *file;
    known.push_back(file->finding->id);
  }
  throw UsageError(fmt::format("unknown finding '{}' (known: {})", id, joined(known)));
}

class ReproCommand final : public Command {
 public:
  Options options() override {
    return {requiredOption(textOption("ID", "ID", id_, "A finding, such as DW-05")),
            flagOption("--sql", sqlOnly_, "Print only its stand-alone script")};
  }

  int run() override {
    const Suite suite = loadFindings();
    const CaseFile& file = fileOfFinding(suite, id_);
    const Finding& finding = *file.finding;
    const CaseRef script = caseOf(file, finding.script);
    if (sqlOnly_) {
      fmt::print("-- {}: {}\n{}", finding.id, finding.title, standAloneScript(script));
      return exitOk;
    }
    const Painter paint(stdout);
    fmt::print("{} ({})\n", paint(Tint::Bold, finding.id + ": " + finding.title), severityOf(finding));
    if (!finding.summary.empty()) fmt::print("\n{}\n", finding.summary);
    for (const ShownStep& shown : demonstrate(script, quirkOf(finding).value_or(Quirks()))) {
      fmt::print("\n{}", prefixed("> ", splitLines(shown.step->sql)));
      const Lines lines = shown.quirked
                              ? sideBySide("Db2 for i", shown.db2, "With " + finding.id, *shown.quirked)
                              : shown.db2;
      fmt::print("{}", paint(shown.quirked ? Tint::Yellow : Tint::Faint, prefixed("  ", lines)));
    }
    if (!finding.workaround.empty())
      fmt::print("\n{} {}\n", paint(Tint::Bold, "Workaround:"), finding.workaround);
    return exitOk;
  }

 private:
  std::string id_;
  bool sqlOnly_ = false;
};

}  // namespace

CommandInfo reproCommand() {
  return {"repro", "Show one finding live, Db2 for i beside the quirk", std::make_unique<ReproCommand>()};
}

}  // namespace plumbline::harness
