// Splitting a script into statements, and checking one without a database.
#include "plumbline/script.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "parse/lexer.hpp"
#include "parse/parser.hpp"

namespace plumbline::engine::ast {
namespace {

/// Whether the token is one of these upper-case words or symbols.
[[gnu::always_inline]] inline bool isOneOf(const Token& token,
                                           std::initializer_list<std::string_view> texts) {
  const auto same = [](char wanted, char written) { return wanted == asciiUpper(written); };
  for (const std::string_view text : texts) {
    if (text.size() == token.text.size() && std::ranges::equal(text, token.text, same)) return true;
  }
  return false;
}

/// Follows one statement's tokens, to tell a `;` in a body from the one that ends the statement.
/// It does not parse, so that a statement with a fault in it still ends where its writer meant it to.
class BodyTracker {
 public:
  void see(const Token& token, const Token& next) {
    if (!mayHaveBody_ && inHead_) readHead(token, next);
    if (mayHaveBody_) follow(token, next);
    if (mayHaveBody_ || inHead_) previous_ = token;
  }

  bool inBody() const { return blocks_ > 0 || controls_ + openCases_ > 0; }

 private:
  void readHead(const Token& token, const Token& next) {
    const bool first = previous_.kind == TokenKind::End;
    mayHaveBody_ = first ? isOneOf(token, {"BEGIN", "IF", "CASE", "WHILE", "LOOP", "REPEAT", "FOR"}) ||
                               isOneOf(next, {":"})
                         : isOneOf(token, {"PROCEDURE", "FUNCTION", "TRIGGER"});
    inHead_ = isOneOf(token, {"CREATE", "ALTER", "OR", "REPLACE", "SPECIFIC"});
  }

  void follow(const Token& token, const Token& next) {
    if (token.kind == TokenKind::Symbol) {
      if (token.text == "(") ++parentheses_;
      if (token.text == ")") --parentheses_;
      if (token.text == ";") startStatement();
    }
    if (token.kind != TokenKind::Word || parentheses_ > 0 || isOneOf(previous_, {"."})) return;
    if (isOneOf(token, {"END"})) return close(next);
    if (isOneOf(previous_, {"END"}) && !isOneOf(token, {"DO", "BEGIN"})) return;
    // Any of these words can also name a column, but then a symbol or a clause's keyword is beside it.
    const bool name =
        (previous_.kind == TokenKind::Symbol && !isOneOf(previous_, {";", ":", ")"})) ||
        isOneOf(next, {",", "=", ".", ";", "FROM", "AS", "IS"}) ||
        isOneOf(previous_, {"DECLARE", "LEAVE", "ITERATE", "GOTO", "PROCEDURE", "FUNCTION", "TRIGGER"});
    if (isOneOf(token, {"BEGIN"}) && !name) {
      startStatement();
      ++blocks_;
    } else if (blocks_ == 0 && isOneOf(token, {"CASE"})) {
      ++openCases_;
    } else if (blocks_ == 0 && !name && opensControl(token, next)) {
      ++controls_;
    }
  }

  bool opensControl(const Token& token, const Token& next) const {
    if (isOneOf(token, {"IF"}))
      return !isOneOf(previous_, {"TABLE", "VIEW", "ALIAS", "INDEX", "SEQUENCE", "VARIABLE"});
    return isOneOf(token, {"LOOP", "DO"}) || (isOneOf(token, {"REPEAT"}) && !isOneOf(next, {"("}));
  }

  void startStatement() {
    // A CASE that is still open here is a statement, not an expression.
    controls_ += openCases_;
    openCases_ = 0;
    parentheses_ = 0;
  }

  void close(const Token& next) {
    const bool afterStatement = isOneOf(previous_, {";", "BEGIN", "ATOMIC"});
    if (isOneOf(next, {"REPEAT"}) ||
        (afterStatement && isOneOf(next, {"IF", "CASE", "LOOP", "WHILE", "FOR"}))) {
      if (blocks_ == 0 && controls_ > 0) --controls_;
    } else if (afterStatement) {
      if (blocks_ > 0) --blocks_;
    } else if (openCases_ > 0) {
      --openCases_;
    }
  }

  Token previous_;
  bool inHead_ = true;
  bool mayHaveBody_ = false;
  int parentheses_ = 0;
  /// Open BEGINs. Other constructs count only outside all of these.
  int blocks_ = 0;
  int controls_ = 0;
  int openCases_ = 0;
};

class Splitter {
 public:
  explicit Splitter(std::string_view script) : script_(script), lexer_(script) { restart(); }

  std::vector<ScriptStatement> split() {
    std::vector<ScriptStatement> statements;
    while (token_.kind != TokenKind::End) {
      if (token_.kind == TokenKind::Directive) {
        readDirective();
        advance();
      } else if (atEditorPrefix()) {
        advance();
        advance();
      } else if (const ScriptStatement statement = atCommand() ? command() : sql(); !statement.text.empty()) {
        statements.push_back(statement);
      }
    }
    return statements;
  }

 private:
  void restart() {
    lexer_.next(token_);
    lexer_.next(next_);
  }

  void advance() {
    token_ = next_;
    lexer_.next(next_);
  }

  void skipTo(std::size_t offset) {
    lexer_.resume(token_, std::min(offset, script_.size()));
    restart();
  }

  void readDirective() {
    Lexer words(token_.text.substr(std::string_view("--#SET").size()));
    const Token name = words.next();
    if (!isOneOf(name, {"TERMINATOR"})) return;
    const std::string_view rest =
        token_.text.substr(name.text.data() - token_.text.data() + name.text.size());
    const std::size_t start = rest.find_first_not_of(" \t");
    if (start != std::string_view::npos)
      terminator_ = rest.substr(start, rest.find_first_of(" \t", start) - start);
  }

  /// The terminator, if this token is one or ends with one: `@` is also a character of names.
  std::string_view terminatorHere(const BodyTracker& tracker) const {
    // Scripts that name another terminator for an editor's sake often still end their statements with `;`.
    if (token_.text == ";") return tracker.inBody() ? std::string_view() : token_.text;
    if (terminator_ == ";") return {};
    if (token_.kind == TokenKind::Word) {
      return token_.text.ends_with(terminator_)
                 ? script_.substr(token_.end - terminator_.size(), terminator_.size())
                 : std::string_view();
    }
    const std::string_view start = script_.substr(token_.offset, terminator_.size());
    return start == terminator_ ? start : std::string_view();
  }

  bool atCommand() const {
    return isOneOf(token_, {"CL"}) && isOneOf(next_, {":"}) && !isOneOf(Lexer(lexer_).next(), {"BEGIN"});
  }

  /// In Db2 for i's extension of VS Code, `json:` before a query asks for its rows in that form.
  bool atEditorPrefix() const {
    return next_.text == ":" && isOneOf(token_, {"SQL", "JSON", "CSV", "RPG", "UDTF", "UPDATE", "EXPLAIN"}) &&
           isOneOf(Lexer(lexer_).next(), {"SELECT", "VALUES", "WITH"});
  }

  /// CL is not SQL: `LIB/*ALL` starts no comment.
  ScriptStatement command() {
    std::size_t end = next_.end;
    for (bool quoted = false; end < script_.size(); ++end) {
      if (script_[end] == '\'') quoted = !quoted;
      if (!quoted && script_.substr(end).starts_with(terminator_)) break;
    }
    const std::string_view text = script_.substr(token_.offset, end - token_.offset);
    const ScriptStatement statement{ScriptStatement::Kind::ClCommand,
                                    text.substr(0, text.find_last_not_of(" \t\r\n") + 1), token_.offset,
                                    token_.line, end < script_.size()};
    skipTo(end + terminator_.size());
    return statement;
  }

  ScriptStatement sql() {
    ScriptStatement statement{ScriptStatement::Kind::Sql, {}, token_.offset, token_.line, false};
    std::size_t end = token_.offset;
    for (BodyTracker tracker; token_.kind != TokenKind::End; advance()) {
      if (token_.kind == TokenKind::Directive) {
        readDirective();
        continue;
      }
      if (const std::string_view terminator = terminatorHere(tracker); !terminator.empty()) {
        const std::size_t offset = terminator.data() - script_.data();
        if (offset > token_.offset) end = offset;
        statement.terminated = true;
        skipTo(offset + terminator.size());
        break;
      }
      tracker.see(token_, next_);
      end = token_.end;
    }
    statement.text = script_.substr(statement.offset, end - statement.offset);
    if (isOneOf({statement.text}, {"STOP"})) statement.kind = ScriptStatement::Kind::Stop;
    return statement;
  }

  std::string_view script_;
  Lexer lexer_;
  Token token_;
  Token next_;
  std::string_view terminator_ = ";";
};

}  // namespace
}  // namespace plumbline::engine::ast

namespace plumbline {

std::string ScriptStatement::sql() const {
  if (kind != Kind::ClCommand) return std::string(text);
  std::string call = "CALL QSYS2.QCMDEXC('";
  for (const char c : engine::trimBlanks(text.substr(text.find(':') + 1))) call.append(c == '\'' ? 2 : 1, c);
  return call + "')";
}

std::vector<ScriptStatement> splitScript(std::string_view script) {
  return engine::ast::Splitter(script).split();
}

Result checkSyntax(std::string_view sql, std::optional<Naming> naming) {
  Result result;
  try {
    // System naming takes all that SQL naming does.
    for (const engine::UnsupportedUse& use : engine::checkStatement(sql, {naming.value_or(Naming::System)})) {
      Condition warning = engine::makeCondition(engine::conditions::notImplemented, use.feature);
      warning.sqlcode = -warning.sqlcode;
      warning.offset = use.offset;
      const auto same = [&](const Condition& earlier) { return earlier.message == warning.message; };
      if (std::none_of(result.warnings.begin(), result.warnings.end(), same))
        result.warnings.push_back(std::move(warning));
    }
    if (!result.warnings.empty()) result.status = result.warnings.back();
  } catch (const engine::SqlError& error) {
    result.status = error.condition;
  }
  return result;
}

}  // namespace plumbline
