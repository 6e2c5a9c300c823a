#include "catalog/catalog.hpp"

#include <algorithm>

#include "catalog/services.hpp"
#include "catalog/shipped_names.hpp"
#include "catalog/system_routines.hpp"
#include "catalog/system_views.hpp"

namespace plumbline::engine {
namespace {

TableOrView findStored(const Catalog& catalog, const QualifiedName& name) {
  if (auto table = catalog.find<Table>(name)) return table;
  if (auto view = catalog.find<View>(name)) return view;
  if (auto table = systemTable(catalog, name)) return table;
  if (auto view = catalog.systemView(name)) return view;
  // A system name that needs quotes is kept with them.
  for (const QualifiedName& systemName : {name, QualifiedName{name.schema, '"' + name.name + '"'}}) {
    if (auto table = catalog.findBySystemName<Table>(systemName)) return table;
    if (auto view = catalog.findBySystemName<View>(systemName)) return view;
  }
  return {};
}

}  // namespace

Catalog::Catalog(Shared& shared, std::string owner) : owner(std::move(owner)), shared_(shared) {
  shared_.sessions_.push_back(this);
}

Catalog::~Catalog() {
  std::erase(shared_.sessions_, this);
  if (!std::get<Shelf<IndexDefinition>>(temporary_).objects.empty()) outdateBindings();
}

std::vector<Catalog::HandleEntry> Catalog::handlesOf(const Object& object) {
  return {{Handle::SystemName, {object.name.schema, object.systemName}, object.name}};
}

std::vector<Catalog::HandleEntry> Catalog::handlesOf(const Schema& schema) {
  if (schema.systemName == schema.name.name) return {};
  return {{Handle::SystemName, {"", schema.systemName}, schema.name}};
}

std::vector<Catalog::HandleEntry> Catalog::handlesOf(const Table& table) {
  std::vector<HandleEntry> handles = handlesOf(static_cast<const Object&>(table));
  const auto addConstraint = [&](const Constraint& constraint) {
    handles.push_back({Handle::Constraint, {table.name.schema, constraint.name.name}, table.name});
  };
  for (const ObjectKey& used : table.uses) handles.push_back({Handle::Source, used.name, table.name});
  std::ranges::for_each(table.keys, addConstraint);
  std::ranges::for_each(table.checks, addConstraint);
  for (const ForeignKey& key : table.foreignKeys) {
    addConstraint(key);
    handles.push_back({Handle::Target, key.parent, table.name});
  }
  return handles;
}

std::vector<Catalog::HandleEntry> Catalog::handlesOf(const IndexDefinition& index) {
  return {{Handle::SystemName, {index.name.schema, index.systemName}, index.name},
          {Handle::Target, index.table, index.name}};
}

std::vector<Catalog::HandleEntry> Catalog::handlesOf(const Routine& routine) {
  return {{Handle::SystemName, {routine.name.schema, routine.systemName}, routine.name},
          {Handle::CallName, {routine.name.schema, routine.callName}, routine.name}};
}

std::vector<Catalog::HandleEntry> Catalog::handlesOf(const Trigger& trigger) {
  return {{Handle::SystemName, {trigger.name.schema, trigger.systemName}, trigger.name},
          {Handle::Target, trigger.target, trigger.name}};
}

Definition<View> Catalog::systemView(const QualifiedName& name) const {
  const bool hasSchema = isSystemSchema(name.schema) || find<Schema>({name.schema, name.schema});
  if (!hasSchema) return nullptr;
  if (const auto known = systemViews_.find(name); known != systemViews_.end()) return known->second;
  Definition<View> view = defineSystemView(*this, name);
  if (!view) view = serviceView(name);
  if (view) systemViews_.emplace(name, view);
  return view;
}

Definition<Routine> Catalog::systemRoutine(const QualifiedName& name) const {
  if (const auto known = systemRoutines_.find(name); known != systemRoutines_.end()) return known->second;
  Definition<Routine> routine = defineSystemRoutine(name);
  if (!routine) routine = defineSystemTableFunction(*this, name);
  if (routine) systemRoutines_.emplace(name, routine);
  return routine;
}

std::string Catalog::schemaNamed(const std::string& qualifier) const {
  if (qualifier == "SESSION") return std::string(temporarySchema);
  const Definition<Schema> schema = findBySystemName<Schema>({"", qualifier});
  return schema ? schema->name.name : qualifier;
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
  refuseIfShipped(ShippedKind::View, name, *this, names);
  return {};
}

std::vector<Definition<Routine>> Catalog::findRoutines(const QualifiedName& name,
                                                       const NameContext& names) const {
  std::vector<Definition<Routine>> found;
  for (const QualifiedName& candidate : candidates(name, names.path)) {
    if (auto routine = systemRoutine(candidate)) found.push_back(std::move(routine));
    for (auto& routine : findAll<Routine>(Handle::CallName, candidate)) found.push_back(std::move(routine));
    for (auto& service : serviceRoutines(candidate)) {
      const auto isItsStub = [&](const Definition<Routine>& other) {
        return other->createdAt != 0 && other->name.schema == candidate.schema &&
               other->kind == service->kind && other->parameters.size() == service->parameters.size();
      };
      if (std::ranges::none_of(found, isItsStub)) found.push_back(std::move(service));
    }
  }
  return found;
}

std::vector<Definition<IndexDefinition>> Catalog::indexesOver(const Table& table) const {
  auto found = findAll<IndexDefinition>(Handle::Target, table.name);
  for (const Catalog* other : shared_.sessions_) {
    if (other == this || table.name.schema == temporarySchema) continue;
    for (const auto& [name, index] : other->temporary<IndexDefinition>()) {
      if (index->table == table.name) found.push_back(index);
    }
  }
  std::erase_if(found, [&](const Definition<IndexDefinition>& index) { return hasLapsed(*index, table); });
  return found;
}

std::vector<Definition<Trigger>> Catalog::triggersOn(const QualifiedName& target) const {
  std::vector<Definition<Trigger>> found = findAll<Trigger>(Handle::Target, target);
  std::ranges::sort(found, {}, [](const Definition<Trigger>& trigger) { return trigger->createdAt; });
  return found;
}

}  // namespace plumbline::engine
