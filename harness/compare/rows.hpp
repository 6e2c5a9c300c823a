// Compares rows by what they mean: by each column's type, and in order only as far as it is fixed.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "cases/case.hpp"
#include "support/text.hpp"

namespace plumbline::harness {

/// How to read the rows of one result set.
struct RowLayout {
  std::vector<ValueKind> kinds;
  /// The columns that the step ignores.
  std::vector<bool> ignored;
  /// As in ResultSet.
  std::vector<std::size_t> ties;
  std::optional<double> tolerance;
  /// Whether `0.5` differs from `0.50`, and `11:30:00` from `11.30.00`.
  bool exactSpelling = true;
};

/// `set` supplies the names, types and ties.
RowLayout layoutOf(const ResultSet& set, const Step& step);

/// Ignored columns become `*`. The layout must have the set's number of columns.
std::vector<LiteralRow> literalRows(const ResultSet& set, const RowLayout& layout);

/// A `*` in the first expected row leaves that column out, and expected rows may simply lack the
/// ignored columns. If the rows differ, both sides are left in a form and order fit for a diff.
bool sameRows(std::vector<LiteralRow>& expected, std::vector<LiteralRow>& actual, const RowLayout& layout);

/// Puts tied rows in one fixed order, so that a change of plan does not show.
void sortTiedRows(std::vector<LiteralRow>& rows, const RowLayout& layout);

Lines formatRows(const std::vector<LiteralRow>& rows);

}  // namespace plumbline::harness
