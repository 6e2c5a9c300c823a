// A finding's minimal script, run on the reference without and with its quirk.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cases/suite.hpp"
#include "support/text.hpp"

namespace plumbline::harness {

/// The `findings` folder of the suite here, and of the bundled one if a quirk has none here. Goldens are left
/// aside.
Suite loadFindings();

/// The files that hold a finding, by its id.
std::vector<const CaseFile*> findingFiles(const Suite& suite);

/// The quirk of the same id; none for a finding about an engine that we do not model.
std::optional<Quirks> quirkOf(const Finding& finding);

/// `silent wrong result` or `loud error`.
std::string_view severityOf(const Finding& finding);

/// A case of the file, which must have it.
CaseRef caseOf(const CaseFile& file, std::string_view id);

/// The case's statements, setup included, as a script for `plumbline sql` or any other tool.
std::string standAloneScript(CaseRef ref);

struct ShownStep {
  const Step* step;
  Lines db2;
  /// Set where the quirks change the outcome.
  std::optional<Lines> quirked;
};

std::vector<ShownStep> demonstrate(CaseRef ref, Quirks quirks);

}  // namespace plumbline::harness
