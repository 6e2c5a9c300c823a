#include "report/markdown.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "compare/diff.hpp"

namespace plumbline::harness::markdown {
namespace {

/// More backticks in a row than the text has.
std::string fenceFor(std::string_view plain, std::size_t least) {
  std::size_t run = 0;
  for (const char c : plain) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

}  // namespace

std::string text(std::string_view plain) {
  std::string escaped;
  for (const char c : oneLine(plain)) {
    if (c == '<') {
      escaped += "&lt;";
      continue;
    }
    if (std::string_view("\\`*_[]&~#$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string code(std::string_view plain) {
  const std::string fence = fenceFor(plain, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", oneLine(plain));
}

std::string block(std::string_view language, const Lines& lines) {
  const std::string body = prefixed("", lines);
  return fmt::format("{0}{1}\n{2}{0}\n\n", fenceFor(body, 3), language, body);
}

std::string link(std::string_view plain, std::string_view target) {
  std::string address;
  for (const unsigned char c : target) {
    const bool special =
        c <= ' ' || std::string_view("()<>%\\").find(static_cast<char>(c)) != std::string_view::npos;
    address += special ? fmt::format("%{:02X}", c) : std::string(1, static_cast<char>(c));
  }
  return fmt::format("[{}]({})", text(plain), address);
}

std::string contrast(const Lines& db2, std::string_view side, const Lines& engine) {
  const auto orNothing = [](const Lines& lines) { return lines.empty() ? Lines{"(nothing)"} : lines; };
  return block("text", sideBySide("Db2 for i", orNothing(db2), oneLine(side), orNothing(engine)));
}

std::string table(const std::vector<Lines>& rows) {
  std::string result;
  for (const Lines& row : rows) {
    for (const std::string& cell : row) result += fmt::format("| {} ", replaceAll(cell, "|", "\\|"));
    result += "|\n";
    if (&row == rows.data()) result += fmt::format("|{}|\n", joined(Lines(row.size(), "---"), "|"));
  }
  return result + '\n';
}

}  // namespace plumbline::harness::markdown
