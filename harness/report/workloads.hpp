// Which quirk breaks which real system, and whether silently.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/survey.hpp"

namespace plumbline::harness {

/// What one quirk, on alone, does to a workload's cases.
struct Breakage {
  /// The first sign is a wrong answer with no error.
  std::size_t silent = 0;
  /// The first sign is an error, or another error than Db2's.
  std::size_t loud = 0;

  /// Such as `3 silently, 1 loudly`; empty if nothing breaks.
  std::string describe() const;
};

/// A topic under `dwetl` or `workloads`.
struct Workload {
  std::string topic;
  /// What its files' titles have before a colon, if they agree; else the topic.
  std::string title;
  std::size_t cases = 0;
  /// In the order of quirkTable().
  std::vector<Breakage> breakages;
};

std::vector<Workload> surveyWorkloads(const Survey& survey);

/// Whether the first sign of a divergence is a wrong answer with no error.
bool divergesSilently(const CaseOutcome& outcome);

}  // namespace plumbline::harness
