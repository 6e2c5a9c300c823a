#include "bind/context.hpp"

namespace plumbline::engine {

std::optional<HostVariable> RowHost::variable(std::span<const std::string> parts) const {
  if (parts.size() > 1 && parts[parts.size() - 2] != table_.name.name) return std::nullopt;
  const auto position = findColumn(table_.columns, parts.back());
  if (!position) return std::nullopt;
  return HostVariable{*position, table_.columns[*position].type,
                      table_.data ? &table_.data->marks(*position) : nullptr};
}

}  // namespace plumbline::engine
