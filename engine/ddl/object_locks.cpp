#include "ddl/object_locks.hpp"

namespace plumbline::engine {

void ObjectLocks::awaitRows(const Table& table) const {
  LockScope(transaction_.locker).lock(table.data->locks, LockMode::SharedNoUpdate);
}

std::type_index ObjectLocks::kindOf(ObjectKind kind) {
  switch (kind) {
    case ObjectKind::Sequence: return typeid(Sequence);
    case ObjectKind::Type: return typeid(UserType);
    case ObjectKind::Variable: return typeid(GlobalVariable);
    case ObjectKind::Routine: return typeid(Routine);
    case ObjectKind::Trigger: return typeid(Trigger);
    default: return typeid(Table);
  }
}

void ObjectLocks::lockObject(const Object& object, std::type_index kind) const {
  const std::string& schema = object.name.schema;
  lockName(kind, object.name, LockMode::Exclusive);
  if (!object.systemName.empty() && object.systemName != object.name.name)
    lockName(kind, {schema, object.systemName}, LockMode::Exclusive);
  lockName(typeid(Schema), {schema, schema}, LockMode::SharedRead);
  for (const ObjectKey& used : object.uses) lockName(kindOf(used.kind), used.name, LockMode::SharedRead);
}

void ObjectLocks::lockName(std::type_index kind, const QualifiedName& name, LockMode mode) const {
  if (name.schema == temporarySchema) return;
  Lockable& lockable = transaction_.lockableName(kind, name);
  if (lockable.name.empty()) lockable.name = kind == typeid(Schema) ? name.name : name.text();
  transaction_.changeLocks().lock(lockable, mode);
}

void ObjectLocks::lockTable(const QualifiedName& name, LockMode mode) const {
  lockName(typeid(Table), name, LockMode::SharedRead);
  if (const auto table = catalog_.find<Table>(name))
    transaction_.changeLocks().lock(table->data->locks, mode);
}

void ObjectLocks::lockTables(const Table& table) const {
  table.data->locks.name = table.name.text();
  transaction_.changeLocks().lock(table.data->locks, LockMode::Exclusive);
  for (const ForeignKey& key : table.foreignKeys) lockTable(key.parent, LockMode::SharedNoUpdate);
  for (const TableColumn& column : table.columns) {
    if (const DistinctType* type = column.type.distinct)
      lockName(typeid(UserType), {type->schema, type->name}, LockMode::SharedRead);
  }
}

}  // namespace plumbline::engine
