#include "catalog/catalog.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "catalog/system_routines.hpp"
#include "catalog/system_views.hpp"

namespace plumbline::engine {
namespace {

TableOrView findStored(const Catalog& catalog, const QualifiedName& name) {
  if (auto table = catalog.find<Table>(name)) return table;
  if (auto view = catalog.find<View>(name)) return view;
  if (auto table = systemTable(catalog, name)) return table;
  if (auto table = catalog.findBySystemName<Table>(name)) return table;
  if (auto view = catalog.findBySystemName<View>(name)) return view;
  return {};
}

}  // namespace

std::string Catalog::schemaNamed(const std::string& qualifier) const {
  if (qualifier == "SESSION") return std::string(temporarySchema);
  for (const auto& [name, schema] : all<Schema>()) {
    if (schema->systemName == qualifier) return name.name;
  }
  return qualifier;
}

std::vector<QualifiedName> Catalog::candidates(const QualifiedName& name,
                                               std::span<const std::string> schemas) const {
  if (!name.schema.empty()) return {{schemaNamed(name.schema), name.name}};
  std::vector<QualifiedName> result;
  result.reserve(schemas.size());
  for (const std::string& schema : schemas) result.push_back({schemaNamed(schema), name.name});
  return result;
}

TableOrView Catalog::findTableOrView(const QualifiedName& name, const NameContext& names) const {
  for (QualifiedName& candidate : candidates(name, names.searchSchemas)) {
    for (const auto& [oldName, newName] : names.renamed) {
      if (candidate == oldName) candidate = newName;
    }
    if (const auto alias = find<Alias>(candidate)) return findStored(*this, alias->target);
    TableOrView found = findStored(*this, candidate);
    const auto* table = std::get_if<Definition<Table>>(&found);
    if (table && name.schema == "SESSION" && !(*table)->declared) return {};  // it was created in QTEMP
    if (!std::holds_alternative<std::monostate>(found)) return found;
  }
  if (looksLikeSystemView(name)) fail(conditions::notImplemented, "the system view {}", name.text());
  return {};
}

std::vector<Definition<Routine>> Catalog::findRoutines(const QualifiedName& name,
                                                       const NameContext& names) const {
  std::vector<Definition<Routine>> found;
  for (const QualifiedName& candidate : candidates(name, names.path)) {
    if (auto routine = systemRoutine(candidate)) found.push_back(std::move(routine));
    for (const auto& [specific, routine] : all<Routine>()) {
      if (routine->callName == name.name && specific.schema == candidate.schema) found.push_back(routine);
    }
  }
  return found;
}

std::vector<Definition<Trigger>> Catalog::triggersOn(const QualifiedName& target) const {
  std::vector<Definition<Trigger>> found;
  for (const auto& [name, trigger] : all<Trigger>()) {
    if (trigger->target == target) found.push_back(trigger);
  }
  std::ranges::sort(found, {}, [](const Definition<Trigger>& trigger) { return trigger->createdAt; });
  return found;
}

}  // namespace plumbline::engine
