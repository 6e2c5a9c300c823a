#include "storage/rows_as_opened.hpp"

namespace plumbline::engine {

RowsAsOpened::RowsAsOpened(std::shared_ptr<TableData> table) : table_(std::move(table)) {
  table_->readers_.push_back(this);
}

RowsAsOpened::~RowsAsOpened() { std::erase(table_->readers_, this); }

CountedVector<RowId> RowsAsOpened::changedIds() const {
  CountedVector<RowId> ids;
  ids.reserve(kept_.size());
  for (const auto& [id, row] : kept_) ids.push_back(id);
  return ids;
}

std::optional<std::span<const Value>> RowsAsOpened::find(RowId id) const {
  if (const auto kept = kept_.find(id); kept != kept_.end()) return kept->second;
  const Place place = id < end_ ? table_->rows_.placeOf(id) : noPlace;
  if (!table_->rows_.isLive(place)) return std::nullopt;
  return std::as_const(table_->rows_)[place];
}

void RowsAsOpened::keep(Place place) {
  const StoredRows& rows = table_->rows_;
  if (rows.idAt(place) >= end_) return;
  const auto [kept, isNew] = kept_.try_emplace(rows.idAt(place));
  if (isNew && rows.isLive(place)) kept->second.emplace(rows[place].begin(), rows[place].end());
}

}  // namespace plumbline::engine
