#include "bind/scope.hpp"

#include <iterator>

namespace plumbline::engine {

void Names::add(Names other) {
  std::ranges::move(other.tables, std::back_inserter(tables));
  columns.insert(columns.end(), other.columns.begin(), other.columns.end());
}

const ScopeTable* Names::findTable(const ast::Name& name) const {
  const ScopeTable* found = nullptr;
  for (const ScopeTable& table : tables) {
    if (!table.answersTo(name)) continue;
    if (found != nullptr) fail(conditions::duplicateDesignator, "{}", name.text());
    found = &table;
  }
  return found;
}

const ScopeColumn* Names::findColumn(const ast::ColumnRef& reference) const {
  const ScopeColumn* found = nullptr;
  const auto search = [&](const std::vector<ScopeColumn>& candidates) {
    for (const ScopeColumn& candidate : candidates) {
      if (!candidate.answersTo(reference.name)) continue;
      if (found != nullptr) fail(conditions::ambiguousColumn, "{}", reference.name);
      found = &candidate;
    }
  };
  if (reference.qualifier.name.empty()) search(columns);
  for (const ScopeTable& table : tables) {
    if (!reference.qualifier.name.empty() && table.answersTo(reference.qualifier)) search(table.columns);
  }
  return found;
}

}  // namespace plumbline::engine
