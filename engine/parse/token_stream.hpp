// The tokens of one statement, with the means to look ahead, match phrases and report a fault.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/conditions.hpp"
#include "parse/lexer.hpp"
#include "syntax/spelling.hpp"

namespace plumbline::engine::ast {

/// A phrase is upper-case words and symbols with one blank between them: "ORDER BY", "TABLE (".
using Phrases = std::initializer_list<std::string_view>;

[[noreturn]] void failAt(std::size_t offset, const ConditionKind& kind, std::string_view detail);

class TokenStream {
 public:
  explicit TokenStream(std::string_view sql);
  TokenStream(const TokenStream&) = delete;
  TokenStream& operator=(const TokenStream&) = delete;

  /// The text of a word is in upper case.
  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[ahead == 0 ? position_ : std::min(position_ + ahead, last_)];
  }
  const Token& take();
  std::size_t offset() const { return peek().offset; }
  bool atKind(TokenKind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
  bool atName(std::size_t ahead = 0) const {
    return atKind(TokenKind::Word, ahead) || atKind(TokenKind::QuotedName, ahead);
  }
  bool atStatementEnd() const { return atKind(TokenKind::End) || at(";"); }
  /// Whether the token `ahead` follows the one before it with nothing between them.
  bool adjoins(std::size_t ahead) const { return peek(ahead).offset == tokens_[position_ + ahead - 1].end; }
  /// How far ahead the token after the `)` is that closes the `(` at `ahead`.
  std::size_t pastParentheses(std::size_t ahead) const { return closers_[position_ + ahead] + 1 - position_; }

  [[gnu::always_inline]] bool at(std::string_view phrase, std::size_t ahead = 0) const {
    return mayStart(phrase, ahead) && match(phrase, ahead) != 0;
  }
  bool atAny(Phrases phrases, std::size_t ahead = 0) const;
  [[gnu::always_inline]] bool accept(std::string_view phrase) {
    return mayStart(phrase, 0) && acceptWhole(phrase);
  }
  /// Takes the first of the phrases that is here.
  bool acceptAny(Phrases phrases);
  void expect(std::string_view phrase);
  /// Returns the phrase that it took.
  std::string_view expectAny(Phrases phrases);
  /// Takes one of the two: true for the first.
  bool either(std::string_view first, std::string_view second) { return expectAny({first, second}) == first; }

  template <class T, std::size_t Size>
  std::optional<T> accept(const Spelling<T> (&spellings)[Size]) {
    for (const Spelling<T>& spelling : spellings) {
      if (accept(spelling.phrase)) return spelling.value;
    }
    return std::nullopt;
  }
  template <class T, std::size_t Size>
  T expect(const Spelling<T> (&spellings)[Size], std::string_view expected) {
    if (const std::optional<T> value = accept(spellings)) return *value;
    unexpected(expected);
  }

  /// The text as written, from `start` to the end of the last token taken.
  std::string_view textFrom(std::size_t start) const;
  int maxDepth() const { return maxDepth_; }
  char characterAt(std::size_t offset) const { return sql_[offset]; }

  /// Fails at the next token: -199 if it is a keyword, else -104.
  [[noreturn]] void unexpected(std::string_view expected) const;
  /// The same with -104 whatever the token is, where Db2 for i is known to answer so.
  [[noreturn]] void unexpectedToken(std::string_view expected) const;

 private:
  /// Most tries of a phrase end here.
  [[gnu::always_inline]] bool mayStart(std::string_view phrase, std::size_t ahead) const {
    return initials_[ahead == 0 ? position_ : std::min(position_ + ahead, last_)] == phrase.front();
  }
  /// The number of tokens in the phrase if it is here, else 0. No other token's text can equal a word or
  /// a symbol, since strings and quoted names keep their quotes.
  std::size_t match(std::string_view phrase, std::size_t ahead) const;
  bool acceptWhole(std::string_view phrase);
  void pairParentheses();
  [[noreturn]] void failExpecting(const ConditionKind& kind, std::string_view expected) const;

  std::string_view sql_;
  std::string upper_;
  int maxDepth_;
  std::vector<Token> tokens_;
  /// The first byte of each token.
  std::string initials_;
  /// For each `(`, the index of its `)`, or of the last token if it has none.
  std::vector<std::uint32_t> closers_;
  std::size_t position_ = 0;
  std::size_t last_ = 0;
};

}  // namespace plumbline::engine::ast
