#include "exec/derived_key.hpp"

#include <algorithm>

#include "catalog/index_derivation.hpp"
#include "exec/evaluator.hpp"

namespace plumbline::engine {

bool restsOnRowAlone(const Usage& usage) {
  return !usage.subquery && !usage.specialRegister && !usage.sequence && !usage.nonDeterministic &&
         std::ranges::all_of(usage.objects,
                             [](const ObjectKey& key) { return key.kind == ObjectKind::Type; });
}

DerivedKey::DerivedKey(Definition<IndexDefinition> index, const Table& table, BindContext context)
    : index_(std::move(index)), data_(table.data) {
  const RowHost host(table);
  Usage usage;
  context.names = &index_->names;
  context.host = &host;
  context.usage = &usage;
  keys_.emplace(index_->derivation->keys, context);
  if (index_->derivation->where) where_.emplace(*index_->derivation->where, context);
  if (!restsOnRowAlone(usage))
    fail(conditions::badIndexExpression, "{} must depend on the row alone", index_->name.text());
}

bool DerivedKey::keyOf(Execution& execution, std::span<const Value> row, std::span<Value> key) const {
  if (where_ && where_->test(execution, {row}) != true) return false;
  keys_->evaluate(execution, {row}, key);
  return index_->uniqueness == IndexDefinition::Uniqueness::Unique || !anyNull(key);
}

void DerivedKey::catchUp(Execution& execution) const {
  IndexDerivation& state = *index_->derivation;
  const std::size_t width = keys_->types().size();
  if (!state.seen || state.compactions != data_->compactions()) {
    // A deleted row can come back only if it was deleted after the index was made.
    const bool withDeleted = state.seen.has_value();
    state.seen.emplace(width, 1);
    state.compactions = data_->compactions();
    state.unread.clear();
    for (RowId id = 0; id < data_->end(); ++id) {
      if (withDeleted || data_->isLive(id)) state.unread.push_back(id);
    }
  }
  Scratch room(width);
  const std::span<Value> key = room.values();
  for (; !state.unread.empty(); state.unread.pop_back()) {
    const RowId id = state.unread.back();
    if (id >= data_->end() || !keyOf(execution, data_->row(id), key)) continue;
    const bool isNew = state.seen->forEachMatch(
        key, [&](RowId entry) { return (*state.seen)[entry].back().asInteger() != id; });
    if (isNew) state.seen->add(key)[0] = Value::integer(id);
  }
}

void DerivedKey::noteWritten(RowId id) const { index_->derivation->unread.push_back(id); }

bool DerivedKey::isTaken(Execution& execution, std::span<const Value> row, RowId self) const {
  catchUp(execution);
  const KeyedRows& seen = *index_->derivation->seen;
  const std::size_t width = keys_->types().size();
  Scratch room(2 * width);
  const std::span<Value> key = room.values().first(width);
  const std::span<Value> otherKey = room.values().last(width);
  return keyOf(execution, row, key) && !seen.forEachMatch(key, [&](RowId entry) {
    const auto other = static_cast<RowId>(seen[entry].back().asInteger());
    return other == self || other >= data_->end() || !data_->isLive(other) ||
           !keyOf(execution, data_->row(other), otherKey) || !sameKey(key, otherKey);
  });
}

void DerivedKey::requireFree(Execution& execution, std::span<const Value> row, RowId self) const {
  if (isTaken(execution, row, self)) {
    fail(conditions::duplicateKey, "in {} ({})", index_->table.text(), index_->name.name);
  }
}

}  // namespace plumbline::engine
