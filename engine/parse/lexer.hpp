// SQL text to tokens.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace plumbline::engine::ast {

enum class TokenKind : std::uint8_t {
  End,
  Word,
  QuotedName,
  /// With its prefix, if it has one: X'C1'.
  String,
  Integer,
  Decimal,
  Float,
  Symbol,
  /// A `--#SET` comment.
  Directive,
  /// A string, quoted name or comment that runs to the end of the text.
  Unclosed,
  Illegal,
};

struct Token {
  /// As written, except that an operator has its usual spelling: `<>` for `!=`.
  std::string_view text;
  std::size_t offset = 0;
  std::size_t end = 0;
  int line = 1;
  TokenKind kind = TokenKind::End;
};

/// Never fails: bad text becomes an Unclosed or Illegal token.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  /// A token that is copied straight after it is written stalls the processor, so the busy callers say where
  /// it is to stay.
  void next(Token& token);
  Token next() {
    Token token;
    next(token);
    return token;
  }
  /// Goes on from a byte at or after the start of `from`.
  void resume(const Token& from, std::size_t offset);

 private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  std::string_view rest() const { return text_.substr(position_); }
  /// Both return false if they only passed a blank or a comment.
  bool read(Token& token);
  bool readOther(Token& token);
  std::size_t wideBlankBytes() const;
  bool atWideLetter() const;
  void skipDigits();
  void skipLine();
  bool skipBlockComment();
  TokenKind word();
  TokenKind number();
  TokenKind quoted(TokenKind kind);
  void symbol(Token& token);

  std::string_view text_;
  std::size_t position_ = 0;
  int line_ = 1;
};

/// Whether Db2 for i knows this upper-case word as a keyword. Nearly all can also be names.
bool isKeyword(std::string_view word);

}  // namespace plumbline::engine::ast
