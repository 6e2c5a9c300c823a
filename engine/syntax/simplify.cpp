// Printing statements tidily, and listing the smaller variants of a script.
#include "plumbline/simplify.hpp"

#include <algorithm>
#include <utility>

#include "syntax/cuts.hpp"
#include "syntax/printer.hpp"
#include "syntax/walk.hpp"

namespace plumbline {
namespace {

namespace ast = engine::ast;

std::size_t inkOf(std::string_view text) {
  return text.size() - std::count(text.begin(), text.end(), ' ') - std::count(text.begin(), text.end(), '\n');
}

std::size_t inkOf(const std::vector<std::string>& statements) {
  std::size_t ink = 0;
  for (const std::string& statement : statements) ink += inkOf(statement);
  return ink;
}

}  // namespace

std::string formatSql(std::string_view sql) {
  const std::optional<ast::Statement> tree = ast::parseIfValid(sql);
  return tree ? engine::printSql(*tree) : std::string(sql);
}

struct Simplifications::State {
  /// Where to find a cut again in a copy of the trees.
  struct Place {
    std::size_t weight;
    /// Unset for a cut that spans the script.
    std::optional<std::size_t> statement;
    std::size_t number;
  };

  void list(const std::vector<ast::Cut>& cuts, std::optional<std::size_t> statement) {
    for (std::size_t number = 0; number < cuts.size(); ++number)
      places.push_back({cuts[number].weight, statement, number});
  }

  /// The tree as formatSql prints it, if it is valid.
  std::optional<std::string> validText(const ast::Statement& tree) const {
    std::string text = engine::printSql(tree);
    if (std::find(texts.begin(), texts.end(), text) != texts.end()) return text;
    const std::optional<ast::Statement> parsed = ast::parseIfValid(text);
    if (!parsed) return std::nullopt;
    return engine::printSql(*parsed);
  }

  std::optional<std::vector<std::string>> cutStatement(std::size_t index, std::size_t number) const {
    ast::Statement tree = trees[index];
    ast::statementCuts(tree)[number].make();
    std::optional<std::string> text = validText(tree);
    if (!text || inkOf(*text) >= inkOf(texts[index])) return std::nullopt;
    std::vector<std::string> script = texts;
    script[index] = std::move(*text);
    return script;
  }

  std::optional<std::vector<std::string>> cutScript(std::size_t number) const {
    ast::Statements copies = trees;
    ast::scriptCuts(copies)[number].make();
    std::vector<std::string> script;
    for (const ast::Statement& tree : copies) {
      std::optional<std::string> text = validText(tree);
      if (!text) return std::nullopt;
      script.push_back(std::move(*text));
    }
    if (inkOf(script) >= inkOf(texts)) return std::nullopt;
    return script;
  }

  ast::Statements trees;
  std::vector<std::string> texts;
  std::vector<Place> places;
};

Simplifications::Simplifications(const std::vector<std::string>& statements)
    : state_(std::make_unique<State>()) {
  for (const std::string& sql : statements) {
    std::optional<ast::Statement> tree = ast::parseIfValid(sql);
    state_->trees.push_back(tree ? std::move(*tree) : ast::Statement(ast::Unsupported{{}, sql}));
    state_->texts.push_back(engine::printSql(state_->trees.back()));
    state_->list(ast::statementCuts(state_->trees.back()), state_->trees.size() - 1);
  }
  state_->list(ast::scriptCuts(state_->trees), std::nullopt);
  std::stable_sort(state_->places.begin(), state_->places.end(),
                   [](const State::Place& a, const State::Place& b) { return a.weight > b.weight; });
}

Simplifications::Simplifications(Simplifications&&) noexcept = default;
Simplifications& Simplifications::operator=(Simplifications&&) noexcept = default;
Simplifications::~Simplifications() = default;

std::size_t Simplifications::size() const { return state_->places.size(); }

std::optional<std::vector<std::string>> Simplifications::variant(std::size_t index) const {
  const State::Place& place = state_->places.at(index);
  return place.statement ? state_->cutStatement(*place.statement, place.number)
                         : state_->cutScript(place.number);
}

}  // namespace plumbline
