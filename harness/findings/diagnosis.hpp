// Finds out which known quirks an engine has, by running each finding's script and controls on it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cases/suite.hpp"
#include "run/record.hpp"
#include "targets/engine.hpp"

namespace plumbline::harness {

struct QuirkDiagnosis {
  enum class Answer : std::uint8_t { Present, Absent, CannotTell };
  std::string id;
  std::string title;
  Answer answer = Answer::CannotTell;
  std::string reason;
  /// `FILE:ID` of the case that decided it, and where that left Db2 for i.
  std::string witness;
  std::vector<Divergence> divergences;
};

/// `present`, `absent` or `cannot tell`.
std::string_view nameOf(QuirkDiagnosis::Answer answer);

struct Diagnosis {
  std::string label;
  Greeting greeting;
  /// In the order of the findings.
  std::vector<QuirkDiagnosis> quirks;

  Lines idsWith(QuirkDiagnosis::Answer answer) const;
};

/// What the engine is said to have plays no part. Throws UsageError if it cannot be reached.
Diagnosis diagnose(const Engine& engine, const Suite& findings);

std::string diagnosisToJson(const Diagnosis& diagnosis);

}  // namespace plumbline::harness
