#include "storage/rows_as_opened.hpp"

namespace plumbline::engine {

RowsAsOpened::RowsAsOpened(std::shared_ptr<TableData> table) : table_(std::move(table)) {
  table_->readers_.push_back(this);
}

RowsAsOpened::~RowsAsOpened() { std::erase(table_->readers_, this); }

bool RowsAsOpened::scan(RowVisitor visit) const {
  const StoredRows& rows = table_->rows_;
  const auto firstStored = [&](RowId from) {
    const Place place = rows.nextLive(rows.placeFrom(from));
    return place < rows.end() && rows.idAt(place) < end_ ? rows.idAt(place) : noRow;
  };
  // Another session may change rows during any visit, so the kept ones are sought anew each time.
  for (RowId id = 0, stored = firstStored(0);; ++id) {
    if (stored < id) stored = firstStored(id);
    if (const auto kept = kept_.lower_bound(id); kept != kept_.end() && kept->first <= stored) {
      id = kept->first;
      if (!kept->second.empty() && !visit(id, kept->second)) return false;
    } else {
      id = stored;
      if (id == noRow) return true;
      if (!visit(id, rows[rows.placeOf(id)])) return false;
    }
  }
}

void RowsAsOpened::keep(Place place) {
  const StoredRows& rows = table_->rows_;
  if (rows.idAt(place) >= end_) return;
  const auto [kept, isNew] = kept_.try_emplace(rows.idAt(place));
  if (isNew && rows.isLive(place)) kept->second.assign(rows[place].begin(), rows[place].end());
}

}  // namespace plumbline::engine
