#include "compare/printed_answer.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

namespace plumbline::harness {
namespace {

std::string printValue(const Cell& cell, char letter) {
  if (!cell) return "NULL";
  if (letter == 'T') {
    std::string text = *cell;
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c > '~'; }, '@');
    return text.empty() ? "(empty)" : text;
  }
  const double number = *cell == "TRUE" ? 1 : std::strtod(cell->c_str(), nullptr);
  if (letter == 'R') return fmt::format("{:.3f}", number);
  // Digits are read as an integer where they can be: a double would round a long one.
  const bool plain = cell->find_first_not_of("+-0123456789.") == std::string::npos;
  return std::to_string(
      std::strtoll(plain ? cell->c_str() : fmt::format("{:f}", number).c_str(), nullptr, 10));
}

}  // namespace

Lines printAnswer(const ResultSet& set, const PrintedAnswer& answer, const Lines& like) {
  if (set.columns.size() != answer.letters.size()) {
    return {fmt::format("{} rather than {}", counted(set.columns.size(), "column"), answer.letters.size())};
  }
  std::vector<Lines> rows;
  for (const Row& cells : set.rows) {
    Lines& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) row.push_back(printValue(cells[i], answer.letters[i]));
  }
  if (answer.sort == PrintedAnswer::Sort::Rows) std::ranges::sort(rows);
  Lines values;
  for (Lines& row : rows) std::ranges::move(row, std::back_inserter(values));
  if (answer.sort == PrintedAnswer::Sort::Values) std::ranges::sort(values);
  if (like.size() != 1 || !PrintedAnswer::isHash(like[0])) return values;
  return {fmt::format("{} values hashing to {}", values.size(), md5Hex(prefixed("", values)))};
}

}  // namespace plumbline::harness
