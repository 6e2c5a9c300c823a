// The values, operators and functions that generated programs use, as patterns for Grammar::fill.
//
// No pattern can fail, so the order in which an engine evaluates them cannot matter. That rests on sizes:
// a stored `int` or `dec` is at most 100 in size and stored text at most 6 characters, each level of
// nesting multiplies a number by about 100 at most, and there are at most three levels.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace plumbline::harness {

enum class Sort : std::uint8_t { Int, Dec, Text, Date, Big, Time, Stamp };

using Patterns = std::span<const std::string_view>;

struct SortInfo {
  Sort sort;
  /// As patterns call it.
  std::string_view name;
  /// What the names of its columns and variables start with.
  std::string_view letter;
  /// Patterns for a column's type, a value in INSERT, and that value `{0}` in an expression.
  std::string_view type;
  std::string_view value;
  std::string_view constant;
  /// A pattern that makes any expression `{0}` of this sort fit a column.
  std::string_view fitted;
  Patterns operations;
};

/// In the order of the enumerators.
std::span<const SortInfo> sortTable();
inline const SortInfo& infoOf(Sort sort) { return sortTable()[static_cast<std::size_t>(sort)]; }

/// Operations that give the sort `any`.
Patterns generalOperations();
/// Expressions that are too big or too inexact to be operands.
Patterns finalOperations();
/// Search conditions that hold no other, and those that do.
Patterns simpleTests();
Patterns compoundTests();

}  // namespace plumbline::harness
