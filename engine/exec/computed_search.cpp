#include "exec/computed_search.hpp"

#include <algorithm>

#include "exec/trial.hpp"

namespace plumbline::engine {

using namespace bound;

ComputedSearch::ComputedSearch(Compiler& compiler, const Scan& scan) : scan_(scan) {
  const ComputedKey& key = **scan.computedKey;
  stored_ = compiler.compile(key.stored);
  probe_ = compiler.compile(key.probe);
  guards_ = compiler.compile(key.guards);
  for (const Expr& part : key.stored) {
    for (const Slot slot : freeSlots(part))
      columns_.push_back(std::ranges::find(scan.columns, slot) - scan.columns.begin());
  }
}

bool ComputedSearch::run(Frame& frame, const TableAccess& rows, RowVisitor visit) {
  CountedVector<RowId> ids;
  if (!isPaidFor(rows.count()) || !listRows(frame, rows, ids)) {
    return rows.scan([&](RowId id, std::span<const Value> row) {
      ++rent_;
      return visit(id, row);
    });
  }
  return std::ranges::all_of(ids, [&](RowId id) {
    const auto row = rows.find(id);
    return !row || visit(id, *row);
  });
}

bool ComputedSearch::isPaidFor(RowId rows) {
  constexpr RowId rowsWorthIndexing = 8;
  constexpr std::uint64_t scansBeforeIndexing = 3;
  constexpr std::size_t mostBytesPerRow = 64;
  if (index_ && index_->isBuilt()) return true;
  if (rows <= rowsWorthIndexing || rent_ < scansBeforeIndexing * rows ||
      !hasRoomToStore(mostBytesPerRow * rows))
    return false;
  rent_ = 0;
  if (!index_) index_ = scan_.table->data->newComputedIndex(columns_);
  return true;
}

bool ComputedSearch::listRows(Frame& frame, const TableAccess& rows, CountedVector<RowId>& ids) {
  const Scratch key(probe_.size());
  const bool isQuiet = goesQuietly(frame.execution.warnings, [&] {
    for (const EvaluatorPtr& guard : guards_) guard->value(frame);
    evaluateAll(probe_, frame, key.values());
  });
  if (!isQuiet || anyNull(key.values())) return isQuiet;
  const auto hashOf = [&](std::span<const Value> row) -> std::optional<std::uint32_t> {
    for (const std::size_t column : columns_) frame[scan_.columns[column]] = row[column];
    evaluateAll(stored_, frame, key.values());
    return anyNull(key.values()) ? std::nullopt : std::optional(hashKey(key.values()));
  };
  rows.search(*index_, hashKey(key.values()), hashOf, [&](RowId id, std::span<const Value> /*row*/) {
    ids.push_back(id);
    return true;
  });
  std::ranges::sort(ids);
  return true;
}

}  // namespace plumbline::engine
