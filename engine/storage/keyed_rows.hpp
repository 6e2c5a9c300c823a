// Working rows that are found by their leading values.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "storage/hash_chains.hpp"

namespace plumbline::engine {

/// Each row is a key followed by `payloadWidth` more values. Null keys equal each other.
class KeyedRows {
 public:
  explicit KeyedRows(std::size_t keyWidth, std::size_t payloadWidth = 0) : rows_(keyWidth + payloadWidth) {}

  RowId size() const { return rows_.size(); }
  std::span<Value> operator[](RowId id) { return rows_[id]; }
  std::span<const Value> operator[](RowId id) const { return rows_[id]; }

  /// Adds a row even if the key is there. Returns its payload, to be filled.
  std::span<Value> add(std::span<const Value> key) { return add(key, hashKey(key)); }

  /// The first row with this key, and whether it had to be added.
  std::pair<RowId, bool> findOrAdd(std::span<const Value> key) {
    const std::uint32_t hash = hashKey(key);
    const RowId found = matchFrom(chains_.first(hash), key, hash);
    if (found != noRow) return {found, false};
    add(key, hash);
    return {size() - 1, true};
  }

  bool contains(std::span<const Value> key) const {
    return !forEachMatch(key, [](RowId) { return false; });
  }

  /// Visits the rows with this key in the order they were added, until `visit` returns false.
  template <class Visit>
  bool forEachMatch(std::span<const Value> key, Visit visit) const {
    const std::uint32_t hash = hashKey(key);
    for (RowId id = matchFrom(chains_.first(hash), key, hash); id != noRow;
         id = matchFrom(chains_.next(id, hash), key, hash)) {
      if (!visit(id)) return false;
    }
    return true;
  }

 private:
  std::span<Value> add(std::span<const Value> key, std::uint32_t hash) {
    chains_.add(size(), hash);
    const std::span<Value> row = rows_.append();
    std::ranges::copy(key, row.begin());
    return row.subspan(key.size());
  }

  RowId matchFrom(RowId id, std::span<const Value> key, std::uint32_t hash) const {
    while (id != noRow && !sameKey(key, rows_[id])) id = chains_.next(id, hash);
    return id;
  }

  RowBuffer rows_;
  HashChains chains_;
};

}  // namespace plumbline::engine
