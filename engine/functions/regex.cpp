// Rewrites the parts of ICU's syntax that RE2 spells differently, and walks the matches.
#include "functions/regex.hpp"

#include <re2/re2.h>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "types/ccsid.hpp"

namespace plumbline::engine::functions {
namespace {

[[noreturn]] void failBeyondRe2(std::string_view construct) {
  fail(conditions::notImplemented, "{} in a regular expression", construct);
}

// What \w stands for; RE2's own is ASCII only.
constexpr std::string_view unicodeWordCharacters = R"(\pL\pN_)";
constexpr std::string_view latin1WordCharacters = R"(0-9A-Za-z_\xAA\xB5\xBA\xC0-\xD6\xD8-\xF6\xF8-\xFF)";

/// Takes the escape sequence that `rest` starts with, after its backslash.
std::string rewriteEscape(std::string_view& rest, bool inClass, std::string_view wordCharacters) {
  const std::string_view letter = rest.substr(0, 1);
  rest.remove_prefix(letter.size());
  const auto takeCodePoint = [&](std::size_t digits) {
    const std::string_view code = rest.substr(0, digits);
    rest.remove_prefix(code.size());
    return fmt::format(R"(\x{{{}}})", code);
  };
  if (letter == "w") return inClass ? std::string(wordCharacters) : fmt::format("[{}]", wordCharacters);
  if (letter == "W" && !inClass) return fmt::format("[^{}]", wordCharacters);
  if (letter == "u") return takeCodePoint(4);
  if (letter == "U") return takeCodePoint(8);
  if (letter == "Z") return R"((?:\n?\z))";
  if (letter == "Q") {
    const std::string_view quoted = rest.substr(0, rest.find(R"(\E)"));
    rest.remove_prefix(std::min(quoted.size() + 2, rest.size()));
    return RE2::QuoteMeta({quoted.data(), quoted.size()});
  }
  if (letter == "k" || (letter >= "1" && letter <= "9")) failBeyondRe2("a back-reference");
  if (letter.find_first_of("GNRXhHV") == 0) failBeyondRe2(fmt::format("\\{}", letter));
  return fmt::format("\\{}", letter);
}

std::string rewritePattern(std::string_view rest, bool ignoresSpace, std::string_view wordCharacters) {
  std::string pattern;
  int classDepth = 0;
  while (!rest.empty()) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == '\\') {
      pattern += rewriteEscape(rest, classDepth > 0, wordCharacters);
      continue;
    }
    if (c == '[' && (classDepth == 0 || rest.starts_with(':'))) ++classDepth;
    if (c == ']' && classDepth > 0) --classDepth;
    if (classDepth == 0) {
      if (ignoresSpace && c == '#') rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
      if (ignoresSpace && std::string_view("# \t\r\n").find(c) != rest.npos) continue;
      for (const std::string_view opening : {"?=", "?!", "?<=", "?<!", "?>"}) {
        if (c == '(' && rest.starts_with(opening)) failBeyondRe2("look-around or an atomic group");
      }
      if ((c == '*' || c == '+' || c == '?') && rest.starts_with('+'))
        failBeyondRe2("a possessive quantifier");
      if (c == '(' && rest.starts_with("?<")) {
        pattern += "(?P";
        rest.remove_prefix(1);
        continue;
      }
    }
    pattern += c;
  }
  return pattern;
}

}  // namespace

Regex::Regex(std::string_view pattern, std::string_view flags, bool isLatin1) {
  const auto has = [flags](char flag) { return flags.find(flag) != flags.npos; };
  if (flags.find_first_not_of("cimnsx ") != flags.npos || (has('c') && has('i'))) {
    fail(conditions::badRegularExpressionFlags, "'{}'", flags);
  }
  RE2::Options options;
  options.set_log_errors(false);
  options.set_max_mem(std::int64_t{64} << 20);  // a repeated \w is large
  options.set_case_sensitive(!has('i'));
  options.set_dot_nl(has('n') || has('s'));
  const std::string rewritten =
      rewritePattern(pattern, has('x'), isLatin1 ? latin1WordCharacters : unicodeWordCharacters);
  compiled_ = std::make_shared<const RE2>((has('m') ? "(?m)" : "") + rewritten, options);
  if (!compiled_->ok()) fail(conditions::badRegularExpression, "{}", compiled_->error());
}

int Regex::groupCount() const { return compiled_->NumberOfCapturingGroups(); }

void Regex::forEachMatch(std::string_view text, std::size_t offset,
                         FunctionRef<bool(const Match&)> visit) const {
  const int count = groupCount() + 1;
  std::vector<re2::StringPiece> groups(count);
  Match match(count);
  while (offset <= text.size() && compiled_->Match({text.data(), text.size()}, offset, text.size(),
                                                   RE2::UNANCHORED, groups.data(), count)) {
    for (int i = 0; i < count; ++i) match[i] = {groups[i].data(), groups[i].size()};
    if (!visit(match)) return;
    offset = match[0].data() + match[0].size() - text.data();
    if (match[0].empty())
      offset += offset < text.size() ? characterBytes(text.substr(offset), Encoding::Utf8) : 1;
  }
}

void Regex::expand(std::string_view replacement, const Match& match, std::string& out) {
  for (std::size_t i = 0; i < replacement.size(); ++i) {
    const char c = replacement[i];
    const bool hasNext = i + 1 < replacement.size();
    if ((c == '$' || c == '\\') && hasNext && isDigit(replacement[i + 1])) {
      const auto group = static_cast<std::size_t>(replacement[++i] - '0');
      if (group >= match.size()) fail(conditions::badRegularExpressionGroup, "{}", group);
      out += match[group];
    } else {
      out += c == '\\' && hasNext ? replacement[++i] : c;
    }
  }
}

}  // namespace plumbline::engine::functions
