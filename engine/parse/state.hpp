// What the rules of the grammar share: the tokens, the depth reached, and what is not implemented.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "parse/parser.hpp"
#include "parse/token_stream.hpp"

namespace plumbline::engine::ast {

struct Parser : TokenStream {
  Parser(std::string_view sql, const ParseOptions& options) : TokenStream(sql), options(options) {}

  /// Items with commas between them.
  template <class Item>
  std::vector<Item> list(Item (*item)(Parser&)) {
    // Items are costly to move, and most lists of several are short.
    constexpr std::size_t usualItems = 4;
    std::vector<Item> items;
    do {
      Item next = item(*this);
      if (items.empty() && at(",")) items.reserve(usualItems);
      items.push_back(std::move(next));
    } while (accept(","));
    return items;
  }
  /// The same in parentheses.
  template <class Item>
  std::vector<Item> enclosedList(Item (*item)(Parser&)) {
    expect("(");
    std::vector<Item> items = list(item);
    closeList();
    return items;
  }
  void closeList();
  /// Fails if the clause was `seen` before; else notes that it now was.
  void once(bool& seen, std::size_t start) const;
  /// Notes that the tree is `level` deep, and fails if that is too deep.
  void reach(int level);

  Unsupported unsupported(std::string feature, std::size_t start);
  /// Makes the whole of the current statement Unsupported.
  void unsupportedClause(std::string_view feature);
  void skipToken();
  void skipParentheses();
  void skipStatement(std::string_view feature);

  ParseOptions options;
  std::size_t markerCount = 0;
  std::vector<UnsupportedUse> unsupportedUses;
  /// What makes the current statement Unsupported, if anything does.
  std::string_view statementFeature;
  /// The depth in the tree of the node being parsed, and the greatest in the current Chain.
  int depth = 0;
  int deepest = 0;
  std::size_t joinCount = 0;
  bool onlyChecking = false;
  bool inBody = false;
  bool inConnectBy = false;
};

/// Counts one level of nesting while it lives.
class Nested {
 public:
  explicit Nested(Parser& parser);
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested();

 private:
  Parser& parser_;
};

/// Counts the depth of a left-deep tree, which a loop builds with no recursion.
class Chain {
 public:
  explicit Chain(Parser& parser) : parser_(parser), outer_(std::exchange(parser.deepest, parser.depth)) {}
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;
  ~Chain() { parser_.deepest = std::max(parser_.deepest, outer_); }
  /// All that was parsed so far moves one level down.
  void link() { parser_.reach(parser_.deepest + 1); }

 private:
  Parser& parser_;
  int outer_;
};

}  // namespace plumbline::engine::ast
