// What running shows of a finding, be it a quirk or a bug of an outside engine.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "report/survey.hpp"

namespace plumbline::harness {

/// One statement, with Db2's result and the engine's.
struct Contrast {
  /// Counted from 1; 0 for the case as a whole.
  std::size_t step;
  Lines db2;
  Lines engine;
};

/// One of the finding's own cases.
struct Exhibit {
  CaseRef ref;
  /// Null if the engine has not run the case as it is now.
  const CaseOutcome* outcome;
  /// Where it diverges.
  std::vector<Contrast> contrasts;
};

struct Evidence {
  /// The reference with the quirk, or the outside engine; null if there is no record of that.
  const RunRecord* record;
  /// What to call the side that is not Db2's.
  std::string side;
  Exhibit script;
  std::vector<Exhibit> controls;
  std::optional<Exhibit> workaround;
  /// The file's other cases that diverge.
  std::vector<Exhibit> variants;
};

Evidence evidenceFor(const Survey& survey, const CaseFile& file);

/// What the engine did: its reply, or how it crashed or hung.
Lines engineSideOf(const Divergence& divergence);

}  // namespace plumbline::harness
