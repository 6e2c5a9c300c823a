// Gives a transcript its verdict, by finding the quirks under which the reference does the same.
#pragma once

#include "run/comparison.hpp"
#include "run/golden.hpp"
#include "run/record.hpp"

namespace plumbline::harness {

/// `goldens` may be null.
CaseOutcome judge(const Transcript& actual, Predictions& predictions, Quirks declared,
                  const Goldens* goldens);

}  // namespace plumbline::harness
