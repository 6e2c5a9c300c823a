// Works out what the goldens should be, without writing them.
#pragma once

#include <string>
#include <vector>

#include "cases/suite.hpp"
#include "run/record.hpp"

namespace plumbline::harness {

struct GoldenChange {
  std::string folder;
  /// Within the folder.
  std::string name;
  /// Empty for a file that is to go.
  std::string text;

  std::string path() const { return folder + '/' + name; }
};

struct Blessing {
  /// Only files that are not as they should be.
  std::vector<GoldenChange> changes;
  /// Cases that fail their own expectations. They keep the goldens that they have.
  std::vector<CaseOutcome> refused;
  std::size_t blessed = 0;
};

/// Throws UsageError if a case file has no golden folder.
Blessing planBlessing(const Suite& suite);

}  // namespace plumbline::harness
