// Divergences that no declared quirk explains, grouped by symptom and rule.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cases/suite.hpp"
#include "run/record.hpp"

namespace plumbline::harness {

/// The most harmful first.
inline constexpr std::array symptomOrder{Divergence::Kind::WrongResult, Divergence::Kind::WronglyAccepted,
                                         Divergence::Kind::WrongCode,   Divergence::Kind::Refused,
                                         Divergence::Kind::Fault,       Divergence::Kind::Golden};

struct DivergingCase {
  CaseRef ref;
  const CaseOutcome* outcome;

  const Divergence& first() const { return outcome->divergences.front(); }
};

struct DivergenceGroup {
  /// The cases' rule; their file if they have none; or the setup statement at which they stop.
  std::string subject;
  /// The cases never got to what they test, so their rules are not to blame.
  bool inSetup = false;
  /// The first is the example: the one that diverges after the least SQL.
  std::vector<DivergingCase> cases;
};

/// The cases whose first divergence is of one kind.
struct SymptomGroups {
  Divergence::Kind kind;
  std::vector<DivergenceGroup> groups;

  std::size_t caseCount() const;
};

/// In symptomOrder, without the symptoms that do not occur. Points into both arguments.
std::vector<SymptomGroups> unexplainedDivergences(const Suite& suite, const RunRecord& record);

}  // namespace plumbline::harness
