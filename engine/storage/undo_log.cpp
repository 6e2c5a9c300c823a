#include "storage/undo_log.hpp"

#include <algorithm>
#include <utility>

namespace plumbline::engine {
namespace {

/// What an action holds cannot be measured, so each counts as much as a small table's definition.
struct ActionWeight {
  static constexpr std::size_t bytes = 1024;

  ActionWeight() { countAllocated(bytes); }
  ActionWeight(const ActionWeight& /*other*/) : ActionWeight() {}
  ActionWeight& operator=(const ActionWeight&) = delete;
  ~ActionWeight() { countFreed(bytes); }
};

}  // namespace

RowId UndoLog::insert(TableData& table, std::span<Value> row) {
  const RowId id = table.insert(row);
  recordRow(Kind::Inserted, table, id);
  return id;
}

void UndoLog::erase(TableData& table, RowId id) {
  table.erase(id);
  recordRow(Kind::Erased, table, id);
}

void UndoLog::update(TableData& table, RowId id, std::span<Value> row) {
  const std::span<const Value> stored = table.row(id);
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (identical(stored[column], row[column])) continue;
    table.exchange(id, column, oldValues_.emplace_back(std::move(row[column])));
    record(Kind::Updated, &table, id, column);
  }
}

void UndoLog::onRollback(std::function<void()> undo) {
  actions_.emplace_back([undo = std::move(undo), weight = ActionWeight()] { undo(); });
  record(Kind::Other, nullptr, noRow, 0);
}

bool UndoLog::hasChanges(const TableData& table) const {
  return std::ranges::count(entries_, &table, &Entry::table) > 0;
}

UndoLog::Position UndoLog::position() { return sealed_ = entries_.size(); }

void UndoLog::rollBackTo(Position position) {
  for (; entries_.size() > position; entries_.pop_back()) undo(entries_.back());
  sealed_ = entries_.size();
}

void UndoLog::forgetSince(Position position) {
  std::vector<std::function<void()>> forgotten;
  for (; entries_.size() > position; entries_.pop_back()) {
    const auto kind = static_cast<Kind>(entries_.back().kind);
    if (kind == Kind::Updated) oldValues_.pop_back();
    if (kind == Kind::Other) {
      forgotten.push_back(std::move(actions_.back()));
      actions_.pop_back();
    }
  }
  // They may hold a dropped table that earlier entries refer to.
  if (!forgotten.empty()) onRollback([held = std::move(forgotten)] {});
  sealed_ = entries_.size();
}

void UndoLog::commit(bool compact) {
  for (const Entry& entry : entries_) {
    if (compact && static_cast<Kind>(entry.kind) == Kind::Erased) entry.table->compact();
  }
  entries_.clear();
  oldValues_.clear();
  actions_.clear();
  sealed_ = 0;
}

void UndoLog::record(Kind kind, TableData* table, RowId row, std::size_t detail) {
  entries_.push_back({table, row, static_cast<std::uint32_t>(detail), static_cast<std::uint32_t>(kind)});
}

void UndoLog::recordRow(Kind kind, TableData& table, RowId row) {
  if (entries_.size() > sealed_) {
    Entry& last = entries_.back();
    if (static_cast<Kind>(last.kind) == kind && last.table == &table && last.row + last.detail == row) {
      ++last.detail;
      return;
    }
  }
  record(kind, &table, row, 1);
}

void UndoLog::undo(const Entry& entry) {
  switch (static_cast<Kind>(entry.kind)) {
    case Kind::Inserted:
      if (entry.row + entry.detail == entry.table->end()) return entry.table->removeFrom(entry.row);
      // Rows that are final lie after these.
      for (RowId id = entry.row; id < entry.row + entry.detail; ++id) {
        if (entry.table->isLive(id)) entry.table->erase(id);
      }
      break;
    case Kind::Erased:
      for (RowId i = 0; i < entry.detail; ++i) entry.table->restore(entry.row + i);
      break;
    case Kind::Updated:
      entry.table->exchange(entry.row, entry.detail, oldValues_.back());
      oldValues_.pop_back();
      break;
    case Kind::Other:
      actions_.back()();
      actions_.pop_back();
      break;
  }
}

}  // namespace plumbline::engine
