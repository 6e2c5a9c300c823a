// Row literals: the one spelling of values in cases, goldens and diffs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/result.hpp"

namespace plumbline::harness {

/// What a type means for the spelling and comparison of its values.
enum class ValueKind : std::uint8_t { Text, Exact, Float, Decfloat, Date, Time, Timestamp, Binary, Boolean };

/// From a type as in DDL. Text if it is unknown.
ValueKind kindOfType(std::string_view type);

constexpr bool isNumeric(ValueKind kind) {
  return kind == ValueKind::Exact || kind == ValueKind::Float || kind == ValueKind::Decfloat;
}

struct Literal {
  enum class Form : std::uint8_t {
    Null,
    Bare,    ///< A number or a truth value.
    Quoted,  ///< Text or a datetime.
    Hex,
    Any,  ///< `*`: left out of the comparison.
  };
  Form form = Form::Null;
  /// Without quotes or escapes.
  std::string text;

  bool operator==(const Literal&) const = default;
};
using LiteralRow = std::vector<Literal>;

Literal literalOf(const Cell& cell, ValueKind kind);

/// Reads `1, 'a''b', NULL, X'C1'`. Throws std::invalid_argument with the cause.
LiteralRow parseRow(std::string_view line);

/// One line: text with control characters is written as `U&'a\000Ab'`.
std::string formatRow(const LiteralRow& row);

}  // namespace plumbline::harness
