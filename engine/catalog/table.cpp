#include "catalog/table.hpp"

#include <algorithm>

namespace plumbline::engine {

std::optional<std::size_t> findColumn(const std::vector<TableColumn>& columns, std::string_view name) {
  const auto found = std::ranges::find_if(
      columns, [&](const TableColumn& column) { return column.name == name || column.systemName == name; });
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

std::optional<std::size_t> findColumn(const std::vector<TableColumn>& columns, ColumnSource source) {
  const auto found = std::ranges::find(columns, source, &TableColumn::source);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

const UniqueKey* findKey(const Table& table, const ColumnList& columns) {
  const auto found = std::ranges::find_if(
      table.keys, [&](const UniqueKey& key) { return std::ranges::is_permutation(key.columns, columns); });
  return found == table.keys.end() ? nullptr : &*found;
}

bool mayLapse(const IndexDefinition& index) {
  return index.name.schema == temporarySchema && index.table.schema != temporarySchema;
}

bool hasLapsed(const IndexDefinition& index, const Table& table) {
  const auto cameBefore = [&](const TableColumn& column) { return column.createdAt <= index.createdAt; };
  const auto isInPlace = [&](std::size_t column) {
    return column < table.columns.size() && cameBefore(table.columns[column]) &&
           std::ranges::count(index.keys, table.columns[column].name, &IndexDefinition::Key::name) > 0;
  };
  return mayLapse(index) &&
         (std::ranges::none_of(table.columns, cameBefore) || !std::ranges::all_of(index.columns, isInPlace));
}

}  // namespace plumbline::engine
