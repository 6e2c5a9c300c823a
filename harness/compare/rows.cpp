#include "compare/rows.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <re2/re2.h>

namespace plumbline::harness {
namespace {

constexpr double floatTolerance = 1e-9;

/// One spelling for each number, whatever its size: `-12E3` for -12000.0.
std::string canonicalNumber(std::string_view text) {
  static const RE2 number(R"(([-+]?)(\d*)\.?(\d*)(?:E([-+]?\d{1,9}))?)");
  std::string upper = replaceAll(upperCase(trimmed(text)), "INFINITY", "INF");
  std::string sign;
  std::string whole;
  std::string fraction;
  std::string exponent;
  if (!RE2::FullMatch(upper, number, &sign, &whole, &fraction, &exponent)) return upper;
  const std::string digits = whole + fraction;
  if (digits.empty()) return upper;
  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos) return "0";
  const std::size_t end = digits.find_last_not_of('0') + 1;
  const long power = (exponent.empty() ? 0 : std::stol(exponent)) + static_cast<long>(whole.size() - end);
  return fmt::format("{}{}E{}", sign == "-" ? "-" : "", digits.substr(first, end - first), power);
}

/// Db2's punctuation, and no zeros at the end of a fraction.
std::string canonicalTime(const std::string& text) {
  static const RE2 time(R"((?:(\d{4}-\d\d-\d\d)[- T])?(\d\d)[.:](\d\d)[.:](\d\d)(?:\.(\d*?)0*)?)");
  std::string date;
  std::string hour;
  std::string minute;
  std::string second;
  std::string fraction;
  if (!RE2::FullMatch(text, time, &date, &hour, &minute, &second, &fraction)) return text;
  return fmt::format("{}-{}.{}.{}.{}", date, hour, minute, second, fraction);
}

std::string canonicalText(const std::string& text, ValueKind kind, bool exactSpelling) {
  using enum ValueKind;
  if (kind == Float || kind == Decfloat) return canonicalNumber(text);
  if (kind == Binary) return upperCase(text);
  if (kind == Boolean) {
    std::string word = upperCase(text);
    if (!exactSpelling && (word == "T" || word == "1")) return "TRUE";
    return !exactSpelling && (word == "F" || word == "0") ? "FALSE" : word;
  }
  if (exactSpelling) return text;
  if (kind == Exact) return canonicalNumber(text);
  return kind == Time || kind == Timestamp ? canonicalTime(text) : text;
}

struct CellKey {
  Literal::Form form;
  /// Of a finite number, else 0.
  double number = 0;
  std::string text;
  /// Set when `number` is what counts, within this relative distance.
  std::optional<double> tolerance;

  bool operator<(const CellKey& other) const {
    const auto order = [](const CellKey& key) {
      return std::tuple<bool, double, const std::string&>(key.form == Literal::Form::Null, key.number,
                                                          key.text);
    };
    return order(*this) < order(other);
  }
  bool operator==(const CellKey& other) const {
    if (form != other.form) return false;
    if (text == other.text) return true;
    return tolerance && other.tolerance &&
           std::abs(number - other.number) <= *tolerance * std::max(std::abs(number), std::abs(other.number));
  }
};

CellKey keyOf(const Literal& literal, ValueKind kind, const RowLayout& layout) {
  CellKey key{.form = literal.form, .text = canonicalText(literal.text, kind, layout.exactSpelling)};
  if (!isNumeric(kind) || literal.form != Literal::Form::Bare) return key;
  const char* end = key.text.data() + key.text.size();
  const auto [stop, error] = std::from_chars(key.text.data(), end, key.number);
  if (error != std::errc() || stop != end || !std::isfinite(key.number)) {
    key.number = 0;
  } else if (kind != ValueKind::Exact) {
    key.tolerance = kind == ValueKind::Float ? layout.tolerance.value_or(floatTolerance) : layout.tolerance;
  }
  return key;
}

struct KeyedRow {
  std::vector<CellKey> key;
  LiteralRow row;

  bool operator==(const KeyedRow& other) const { return key == other.key; }
};

/// The lengths of the tied runs among this many rows.
std::vector<std::size_t> runsOf(std::size_t rows, const RowLayout& layout) {
  if (layout.ties.size() <= 1) return {rows};
  if (std::reduce(layout.ties.begin(), layout.ties.end()) == rows) return layout.ties;
  return {};
}

std::vector<KeyedRow> keyedAndSorted(std::vector<LiteralRow>& rows, const RowLayout& layout) {
  std::vector<KeyedRow> keyed;
  keyed.reserve(rows.size());
  for (LiteralRow& row : rows) {
    std::vector<CellKey> key;
    key.reserve(row.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
      key.push_back(keyOf(row[i], i < layout.kinds.size() ? layout.kinds[i] : ValueKind::Text, layout));
    }
    keyed.push_back({std::move(key), std::move(row)});
  }
  auto start = keyed.begin();
  for (const std::size_t length : runsOf(keyed.size(), layout)) {
    std::stable_sort(start, start + length, [](const KeyedRow& a, const KeyedRow& b) {
      return std::lexicographical_compare(a.key.begin(), a.key.end(), b.key.begin(), b.key.end());
    });
    start += length;
  }
  return keyed;
}

void moveBack(std::vector<KeyedRow>& keyed, std::vector<LiteralRow>& rows) {
  std::ranges::transform(keyed, rows.begin(), [](KeyedRow& row) { return std::move(row.row); });
}

/// Gives both sides a `*` in each column that is left out.
void maskColumns(std::vector<LiteralRow>& expected, std::vector<LiteralRow>& actual,
                 const RowLayout& layout) {
  const Literal any{Literal::Form::Any};
  const std::size_t width = layout.kinds.size();
  const std::size_t narrow = std::ranges::count(layout.ignored, false);
  for (LiteralRow& row : expected) {
    if (row.size() != narrow) continue;
    for (std::size_t i = 0; i < width; ++i) {
      if (layout.ignored[i]) row.insert(row.begin() + i, any);
    }
  }
  for (std::size_t i = 0; i < width; ++i) {
    const bool starred = !expected.empty() && i < expected[0].size() && expected[0][i] == any;
    if (!layout.ignored[i] && !starred) continue;
    for (std::vector<LiteralRow>* rows : {&expected, &actual}) {
      for (LiteralRow& row : *rows) {
        if (row.size() == width) row[i] = any;
      }
    }
  }
}

bool sameRuns(const std::vector<KeyedRow>& expected, const std::vector<KeyedRow>& actual,
              const RowLayout& layout) {
  if (expected == actual) return true;
  const std::vector<std::size_t> runs = runsOf(expected.size(), layout);
  // Floats that are nearly equal can sort either way, and so need a search, which is quadratic.
  constexpr std::size_t longestSearch = 2000;
  const bool inexact = layout.tolerance || std::ranges::count(layout.kinds, ValueKind::Float) > 0;
  if (!inexact || expected.size() != actual.size() || runs.empty()) return false;
  auto start = expected.begin();
  return std::ranges::all_of(runs, [&](std::size_t length) {
    const auto first = std::exchange(start, start + length);
    const auto other = actual.begin() + (first - expected.begin());
    return length <= longestSearch ? std::is_permutation(first, start, other)
                                   : std::equal(first, start, other);
  });
}

}  // namespace

RowLayout layoutOf(const ResultSet& set, const Step& step) {
  RowLayout layout{.ties = set.ties, .tolerance = step.tolerance};
  for (const Column& column : set.columns) {
    layout.kinds.push_back(kindOfType(column.type));
    layout.ignored.push_back(std::ranges::any_of(step.ignore, [&](const std::string& name) {
      return upperCase(name) == upperCase(column.name) || name == std::to_string(layout.kinds.size());
    }));
  }
  return layout;
}

std::vector<LiteralRow> literalRows(const ResultSet& set, const RowLayout& layout) {
  std::vector<LiteralRow> rows;
  rows.reserve(set.rows.size());
  for (const Row& cells : set.rows) {
    LiteralRow& row = rows.emplace_back();
    row.reserve(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      row.push_back(layout.ignored[i] ? Literal{Literal::Form::Any} : literalOf(cells[i], layout.kinds[i]));
    }
  }
  return rows;
}

bool sameRows(std::vector<LiteralRow>& expected, std::vector<LiteralRow>& actual, const RowLayout& layout) {
  maskColumns(expected, actual, layout);
  if (expected == actual) return true;
  std::vector<KeyedRow> left = keyedAndSorted(expected, layout);
  std::vector<KeyedRow> right = keyedAndSorted(actual, layout);
  const bool same = sameRuns(left, right, layout);
  // What is forgiven must not show as a difference.
  for (std::size_t row = 0; !same && row < std::min(left.size(), right.size()); ++row) {
    for (std::size_t i = 0; i < std::min(left[row].key.size(), right[row].key.size()); ++i) {
      if (left[row].key[i] == right[row].key[i]) right[row].row[i] = left[row].row[i];
    }
  }
  moveBack(left, expected);
  moveBack(right, actual);
  return same;
}

void sortTiedRows(std::vector<LiteralRow>& rows, const RowLayout& layout) {
  if (rows.size() < 2 || layout.ties.size() == rows.size()) return;
  std::vector<KeyedRow> keyed = keyedAndSorted(rows, layout);
  moveBack(keyed, rows);
}

Lines formatRows(const std::vector<LiteralRow>& rows) {
  Lines lines;
  lines.reserve(rows.size());
  for (const LiteralRow& row : rows) lines.push_back(formatRow(row));
  return lines;
}

}  // namespace plumbline::harness
