// `plumbline bless`
#include <fmt/format.h>

#include "cli/options.hpp"
#include "run/bless.hpp"
#include "run/outcome_text.hpp"
#include "support/files.hpp"

namespace plumbline::harness {
namespace {

class BlessCommand final : public Command {
 public:
  Options options() override {
    return {pathsOption(suite_), goldenOption(suite_),
            flagOption("--check", check_, "Write nothing; fail if a golden would change")};
  }

  int run() override {
    // The bundled suite is never a default for writing.
    if (suite_.paths.empty()) suite_.paths = {"cases"};
    const Blessing blessing = planBlessing(loadSuite(suite_));
    const Painter paint(stdout);
    for (const CaseOutcome& outcome : blessing.refused)
      fmt::print("{}\n{}\n", outcomeHeading(outcome, paint), outcomeDetails(outcome, paint));
    for (const GoldenChange& change : blessing.changes) {
      const bool goes = change.text.empty();
      if (!check_ && goes) removeFile(change.folder, change.name);
      if (!check_ && !goes) writeText(change.path(), change.text);
      fmt::print("{} {}\n", check_ ? "stale" : (goes ? "removed" : "wrote"), change.path());
    }
    fmt::print("{} {}, {} refused, {} {}\n", counted(blessing.blessed, "case"),
               check_ ? "checked" : "blessed", blessing.refused.size(),
               counted(blessing.changes.size(), "file"), check_ ? "stale" : "changed");
    return blessing.refused.empty() && (!check_ || blessing.changes.empty()) ? exitOk : exitFailed;
  }

 private:
  SuiteOptions suite_{.goldens = SuiteOptions::Goldens::ToBeWritten};
  bool check_ = false;
};

}  // namespace

CommandInfo blessCommand() {
  return {"bless", "Write goldens from the reference", std::make_unique<BlessCommand>()};
}

}  // namespace plumbline::harness
