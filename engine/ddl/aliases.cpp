// CREATE ALIAS.
#include <algorithm>

#include "ddl/statements.hpp"

namespace plumbline::engine {

void define(const ast::CreateAlias& create, Definer& definer) {
  Alias alias{definer.newObject(create.name)};
  definer.claimFileName(alias, "", create.orReplace);
  // The target need not exist yet.
  const auto targets = definer.catalog.candidates(qualified(create.target), alias.names.searchSchemas);
  const auto found = std::ranges::find_if(
      targets, [&](const QualifiedName& name) { return definer.findFile(name).has_value(); });
  if (found != targets.end()) {
    alias.target = *found;
  } else {
    alias.target =
        create.target.schema.empty() ? QualifiedName{alias.name.schema, create.target.name} : targets.front();
  }
  if (alias.target == alias.name || definer.catalog.find<Alias>(alias.target)) {
    fail(conditions::wrongObjectKind, "{} is an alias", alias.target.text());
  }
  definer.put(std::move(alias));
}

}  // namespace plumbline::engine
