// SQL text to tokens.
#include "parse/lexer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/ascii.hpp"
#include "syntax/spelling.hpp"

namespace plumbline::engine::ast {
namespace {

/// What EBCDIC's new-line character becomes in Unicode.
constexpr std::string_view nextLine = "\u0085";
/// No-break space and byte-order mark too.
constexpr std::array<std::string_view, 3> wideBlanks{nextLine, "\u00A0", "\uFEFF"};

/// The operators of several characters, each with its usual spelling.
constexpr std::array<std::pair<std::string_view, std::string_view>, 17> longOperators{{
    {"<=", "<="},
    {">=", ">="},
    {"<>", "<>"},
    {"||", "||"},
    {"=>", "=>"},
    {"**", "**"},
    {"!=", "<>"},
    {"^=", "<>"},
    {"¬=", "<>"},
    {"!<", ">="},
    {"^<", ">="},
    {"¬<", ">="},
    {"!>", "<="},
    {"^>", "<="},
    {"¬>", "<="},
    {"!!", "||"},
    {"¦¦", "||"},
}};

constexpr bool isContinuationByte(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

enum class ByteClass : std::uint8_t {
  Other,
  Blank,
  NewLine,
  /// A symbol that starts no longer one.
  LoneSymbol,
  Digit,
  Underscore,
  Letter,
  /// Part of a character that is not ASCII.
  Wide
};

constexpr std::array<ByteClass, 256> byteClasses = [] {
  std::array<ByteClass, 256> classes{};
  const auto set = [&](std::string_view bytes, ByteClass kind) {
    for (const unsigned char byte : bytes) classes[byte] = kind;
  };
  // Control-Z ends the files that some transfer programs write.
  set(" \t\v\f\r\x1A", ByteClass::Blank);
  set("\n", ByteClass::NewLine);
  set(",();+?:[]%&{}", ByteClass::LoneSymbol);
  set("0123456789", ByteClass::Digit);
  set("_", ByteClass::Underscore);
  set("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#@$", ByteClass::Letter);
  std::fill(classes.begin() + 0x80, classes.end(), ByteClass::Wide);
  return classes;
}();

constexpr ByteClass classOf(char c) { return byteClasses[static_cast<unsigned char>(c)]; }

bool isStringPrefix(std::string_view word) {
  if (word.size() > 2) return false;
  const std::string upper = asciiUpper(word);
  return std::any_of(std::begin(spellings::stringPrefixes), std::end(spellings::stringPrefixes),
                     [&](const auto& prefix) { return prefix.phrase == upper; });
}

}  // namespace

void Lexer::next(Token& token) {
  token.text = {};
  token.kind = TokenKind::End;
  do {
    for (; classOf(at(position_)) == ByteClass::Blank; ++position_) {
    }
    token.offset = position_;
    token.line = line_;
  } while (position_ < text_.size() && !read(token));
  token.end = position_;
  if (token.text.empty()) token.text = {text_.data() + token.offset, token.end - token.offset};
}

inline bool Lexer::read(Token& token) {
  switch (classOf(text_[position_])) {
    case ByteClass::Letter: token.kind = word(); return true;
    case ByteClass::Digit: token.kind = number(); return true;
    case ByteClass::LoneSymbol:
      token.kind = TokenKind::Symbol;
      ++position_;
      return true;
    case ByteClass::NewLine:
      ++line_;
      ++position_;
      return false;
    default: return readOther(token);
  }
}

bool Lexer::readOther(Token& token) {
  const char c = text_[position_];
  const char following = at(position_ + 1);
  if (c == '-' && following == '-') {
    const bool directive = asciiUpper(rest().substr(2, 4)) == "#SET";
    skipLine();
    if (!directive) return false;
    token.kind = TokenKind::Directive;
  } else if (c == '/' && following == '*') {
    if (skipBlockComment()) return false;
    token.kind = TokenKind::Unclosed;
  } else if (c == '.' && isDigit(following)) {
    token.kind = number();
  } else if (c == '\'' || c == '"') {
    token.kind = quoted(c == '"' ? TokenKind::QuotedName : TokenKind::String);
  } else if (classOf(c) == ByteClass::Wide && wideBlankBytes() > 0) {
    if (rest().starts_with(nextLine)) ++line_;
    position_ += wideBlankBytes();
    return false;
  } else if (classOf(c) == ByteClass::Wide && atWideLetter()) {
    token.kind = word();
  } else {
    symbol(token);
  }
  return true;
}

void Lexer::resume(const Token& from, std::size_t offset) {
  const std::string_view passed = text_.substr(from.offset, offset - from.offset);
  line_ = from.line + static_cast<int>(std::count(passed.begin(), passed.end(), '\n'));
  position_ = offset;
}

std::size_t Lexer::wideBlankBytes() const {
  for (const std::string_view blank : wideBlanks) {
    if (rest().starts_with(blank)) return blank.size();
  }
  return 0;
}

/// National code pages put other characters where CCSID 37 has #, @ and $. None of them is in the block of
/// typographic quotes and dashes, which starts with the byte E2.
bool Lexer::atWideLetter() const {
  return at(position_) != '\xE2' && wideBlankBytes() == 0 && !rest().starts_with("¬") &&
         !rest().starts_with("¦");
}

void Lexer::skipDigits() {
  while (isDigit(at(position_))) ++position_;
}

void Lexer::skipLine() {
  while (position_ < text_.size() && at(position_) != '\n' && at(position_) != '\r' &&
         !rest().starts_with(nextLine))
    ++position_;
}

bool Lexer::skipBlockComment() {
  int depth = 0;
  while (position_ < text_.size()) {
    if (rest().starts_with("/*")) {
      ++depth;
      position_ += 2;
    } else if (rest().starts_with("*/")) {
      position_ += 2;
      if (--depth == 0) return true;
    } else if (text_[position_++] == '\n') {
      ++line_;
    }
  }
  return false;
}

TokenKind Lexer::word() {
  const std::size_t start = position_;
  const auto isAsciiPart = [](char c) {
    return classOf(c) >= ByteClass::Digit && classOf(c) < ByteClass::Wide;
  };
  do {
    std::size_t end = position_ + 1;
    while (end < text_.size() && isAsciiPart(text_[end])) ++end;
    position_ = end;
  } while (classOf(at(position_)) == ByteClass::Wide && atWideLetter());
  if (at(position_) == '\'' && isStringPrefix(text_.substr(start, position_ - start))) {
    return quoted(TokenKind::String);
  }
  return TokenKind::Word;
}

TokenKind Lexer::number() {
  TokenKind kind = TokenKind::Integer;
  skipDigits();
  if (at(position_) == '.') {
    ++position_;
    skipDigits();
    kind = TokenKind::Decimal;
  }
  if (asciiUpper(at(position_)) != 'E') return kind;
  const char sign = at(position_ + 1);
  const std::size_t exponent = position_ + (sign == '+' || sign == '-' ? 2 : 1);
  if (!isDigit(at(exponent))) return kind;
  position_ = exponent;
  skipDigits();
  return TokenKind::Float;
}

TokenKind Lexer::quoted(TokenKind kind) {
  const char quote = text_[position_++];
  while (position_ < text_.size()) {
    const char c = text_[position_++];
    if (c == '\n') ++line_;
    if (c != quote) continue;
    if (at(position_) != quote) return kind;
    ++position_;
  }
  return TokenKind::Unclosed;
}

void Lexer::symbol(Token& token) {
  token.kind = TokenKind::Symbol;
  const char c = text_[position_];
  const bool standsAlone = at(position_ + 1) == ' ' || classOf(at(position_ + 1)) == ByteClass::Letter ||
                           isDigit(at(position_ + 1));
  for (std::size_t i = 0; i < longOperators.size() && !standsAlone; ++i) {
    const auto& [written, usual] = longOperators[i];
    if (written.front() != c || !rest().starts_with(written)) continue;
    position_ += written.size();
    token.text = usual;
    return;
  }
  ++position_;
  if (std::string_view(".=-*/<>_|!^").find(c) != std::string_view::npos) return;
  token.kind = TokenKind::Illegal;
  while (isContinuationByte(at(position_))) ++position_;
}

}  // namespace plumbline::engine::ast
