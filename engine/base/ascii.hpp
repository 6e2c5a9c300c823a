// Helpers for keywords, names and other text whose ASCII part is all that matters.
#pragma once

#include <string>
#include <string_view>

namespace plumbline::engine {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }

constexpr char asciiUpper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

inline std::string asciiUpper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = asciiUpper(c);
  return upper;
}

constexpr std::string_view trimTrailingBlanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

constexpr std::string_view trimBlanks(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  return trimTrailingBlanks(text);
}

}  // namespace plumbline::engine
