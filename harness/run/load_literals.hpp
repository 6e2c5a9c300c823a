// Spells the fields of a CSV file as SQL literals for the columns of a table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/load.hpp"
#include "plumbline/result.hpp"
#include "support/text.hpp"

namespace plumbline::harness {

struct LoadLiterals {
  /// The delimited name of the column for each name in the header.
  Lines columns;
  /// For each record, a literal for each field.
  std::vector<Lines> rows;
  /// Why the file does not fit the table; the rest is then unfinished.
  std::optional<Condition> refusal;
};

/// Refuses what the engine would take for another value than the file means.
LoadLiterals loadLiterals(const Load& load, const std::vector<Column>& tableColumns);

}  // namespace plumbline::harness
