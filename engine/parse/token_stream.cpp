// The tokens of one statement, with the means to look ahead, match phrases and report a fault.
#include "parse/token_stream.hpp"

#include <utility>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/stack.hpp"
#include "parse/parser.hpp"
#include "types/ccsid.hpp"

namespace plumbline::engine::ast {
namespace {

/// The text of the last token, which no phrase matches.
constexpr std::string_view endOfStatement = "the end of the statement";

std::string shown(std::string_view phrase) {
  return phrase.front() >= 'A' && phrase.front() <= 'Z' ? std::string(phrase) : fmt::format("'{}'", phrase);
}

/// The start of a long token, cut at a line's end or between characters.
std::string abridged(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.find_first_of("\r\n"), 40);
  if (length >= text.size()) return std::string(text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
  return std::string(text.substr(0, length)) + "...";
}

/// A string constant may hold any character, but a name only those of the job.
void checkQuotedName(const Token& name) {
  if (std::ranges::all_of(name.text, [](unsigned char byte) { return byte < 0x80; })) return;
  std::string converted;
  if (transcode(name.text, utf8Ccsid, jobCcsids.byDefault, converted)) return;
  failAt(name.offset, conditions::unexpectedToken,
         fmt::format("{} has a character that the job's CCSID {} lacks", abridged(name.text),
                     int{jobCcsids.byDefault}));
}

}  // namespace

TokenStream::TokenStream(std::string_view sql)
    : sql_(sql), upper_(asciiUpper(sql)), maxDepth_(fittedToStack(maxTreeDepth)) {
  if (sql.size() > maxStatementBytes) {
    fail(conditions::tooComplex, "it has {} bytes, and the limit is {}", sql.size(), maxStatementBytes);
  }
  tokens_.reserve(sql.size() / 4 + 2);
  Lexer lexer(sql);
  for (;;) {
    Token& token = tokens_.emplace_back();
    lexer.next(token);
    if (token.kind == TokenKind::Word) token.text = {upper_.data() + token.offset, token.text.size()};
    if (token.kind == TokenKind::QuotedName) checkQuotedName(token);
    if (token.kind == TokenKind::End) break;
    if (token.kind == TokenKind::Directive) tokens_.pop_back();
  }
  last_ = tokens_.size() - 1;
  const std::size_t end = last_ == 0 ? 0 : tokens_[last_ - 1].end;
  tokens_.back() = {endOfStatement, end, end};
  initials_.resize(tokens_.size());
  std::ranges::transform(tokens_, initials_.begin(), [](const Token& token) { return token.text.front(); });
  if (initials_.find('(') != std::string::npos) pairParentheses();
}

/// Until a `(` is closed, its entry holds the index of the one around it.
void TokenStream::pairParentheses() {
  const auto none = static_cast<std::uint32_t>(last_);
  closers_.resize(last_);
  std::uint32_t open = none;
  int depth = 0;
  for (std::uint32_t index = 0; index < last_; ++index) {
    if (initials_[index] == '(') {
      closers_[index] = std::exchange(open, index);
      if (++depth > maxDepth_)
        failAt(tokens_[index].offset, conditions::tooComplex, "it is nested too deeply");
    } else if (initials_[index] == ')' && open != none) {
      open = std::exchange(closers_[open], index);
      --depth;
    }
  }
  while (open != none) open = std::exchange(closers_[open], none);
}

const Token& TokenStream::take() {
  const Token& token = peek();
  if (position_ < last_) ++position_;
  return token;
}

std::size_t TokenStream::match(std::string_view phrase, std::size_t ahead) const {
  for (std::size_t count = 1;; ++count) {
    const std::string_view text = peek(ahead + count - 1).text;
    if (phrase.size() < text.size() || (phrase.size() > text.size() && phrase[text.size()] != ' ')) return 0;
    // Words are too short to repay a call of memcmp.
    if (std::ranges::mismatch(text, phrase).in1 != text.end()) return 0;
    if (phrase.size() == text.size()) return count;
    phrase.remove_prefix(text.size() + 1);
  }
}

bool TokenStream::acceptWhole(std::string_view phrase) {
  const std::size_t length = match(phrase, 0);
  position_ += length;
  return length != 0;
}

bool TokenStream::atAny(Phrases phrases, std::size_t ahead) const {
  const char initial = peek(ahead).text.front();
  for (const std::string_view& phrase : phrases) {
    if (phrase.front() == initial && match(phrase, ahead) != 0) return true;
  }
  return false;
}

bool TokenStream::acceptAny(Phrases phrases) {
  for (const std::string_view& phrase : phrases) {
    if (accept(phrase)) return true;
  }
  return false;
}

void TokenStream::expect(std::string_view phrase) {
  while (!accept(phrase)) {
    const std::string_view first = phrase.substr(0, phrase.find(' '));
    if (!accept(first)) unexpected(shown(phrase));
    phrase.remove_prefix(first.size() + 1);
  }
}

std::string_view TokenStream::expectAny(Phrases phrases) {
  for (const std::string_view phrase : phrases) {
    if (accept(phrase)) return phrase;
  }
  std::string expected;
  for (const std::string_view& phrase : phrases) {
    if (!expected.empty()) expected += &phrase + 1 == phrases.end() ? " or " : ", ";
    expected += shown(phrase);
  }
  unexpected(expected);
}

std::string_view TokenStream::textFrom(std::size_t start) const {
  return sql_.substr(start, tokens_[position_ - 1].end - start);
}

void TokenStream::unexpected(std::string_view expected) const {
  const bool keyword = atKind(TokenKind::Word) && isKeyword(peek().text);
  failExpecting(keyword ? conditions::unexpectedKeyword : conditions::unexpectedToken, expected);
}

void TokenStream::unexpectedToken(std::string_view expected) const {
  failExpecting(conditions::unexpectedToken, expected);
}

void TokenStream::failExpecting(const ConditionKind& kind, std::string_view expected) const {
  const Token& token = peek();
  const std::string text = abridged(token.text);
  if (token.kind == TokenKind::Unclosed) {
    if (text.starts_with("/*")) failAt(token.offset, kind, "a comment is not closed (comments nest)");
    failAt(token.offset, conditions::unclosedString, text);
  }
  if (token.kind == TokenKind::Illegal) {
    const auto first = static_cast<unsigned char>(text.front());
    failAt(token.offset, conditions::illegalCharacter, first < ' ' ? fmt::format("X'{:02X}'", first) : text);
  }
  const std::string found = token.kind == TokenKind::Symbol ? shown(text) : text;
  failAt(token.offset, kind, fmt::format("expected {}, found {}", expected, found));
}

void failAt(std::size_t offset, const ConditionKind& kind, std::string_view detail) {
  Condition condition = makeCondition(kind, detail);
  condition.offset = offset;
  throw SqlError(std::move(condition));
}

}  // namespace plumbline::engine::ast
