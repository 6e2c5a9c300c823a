#include "storage/hash_index.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace plumbline::engine {

bool HashIndex::search(std::span<const Value> key, RowVisitor visit) {
  PLUMBLINE_ASSERT(key.size() == columns().size());
  const Place stop = rows.end();
  noteRead();
  if (taken < stop && (isBuilt() || isWorthBuilding())) catchUp();
  const Place indexed = taken;
  const std::uint32_t hash = hashKey(key);
  const std::uint64_t unlinks = unlinks_;
  for (Place place = chains_.first(hash); place < indexed; place = chains_.next(place, hash)) {
    if (!hasKey(rows[place], columns(), key)) continue;
    if (!visit(rows.idAt(place), rows[place])) return false;
    if (unlinks != unlinks_) return searchUnindexed(place + 1, stop, key, visit);
  }
  return indexed == stop || searchUnindexed(indexed, stop, key, visit);
}

/// Building costs a few scans, so a key that is sought once is never indexed.
bool HashIndex::isWorthBuilding() {
  constexpr std::uint64_t scansBeforeIndexing = 2;
  constexpr Place rowsWorthIndexing = 8;
  return rows.end() > rowsWorthIndexing && rent++ >= scansBeforeIndexing;
}

bool HashIndex::searchUnindexed(Place from, Place stop, std::span<const Value> key, RowVisitor visit) const {
  for (Place place = rows.nextLive(from); place < std::min(stop, rows.end());
       place = rows.nextLive(place + 1)) {
    if (hasKey(rows[place], columns(), key) && !visit(rows.idAt(place), rows[place])) return false;
  }
  return true;
}

void HashIndex::link(Place place) {
  if (chains_.addInOrder(place, hashAt(place))) return;
  clear();
  givenUp_ = true;
}

void HashIndex::unlink(Place place) {
  chains_.remove(place);
  ++unlinks_;
}

void HashIndex::unlinkAll() {
  chains_ = {};
  ++unlinks_;
  givenUp_ = false;
}

std::uint32_t HashIndex::hashAt(Place place) const {
  const std::span<const Value> row = rows[place];
  KeyHasher hasher;
  for (const std::size_t column : columns()) hasher.add(row[column]);
  return hasher.result();
}

void HashIndex::catchUp() {
  if (!mayCache(chains_.bytesToReserve(rows.end()))) return;
  chains_.reserve(rows.end());
  for (; taken < rows.end(); ++taken) {
    if (rows.isLive(taken)) chains_.add(taken, hashAt(taken));
  }
}

}  // namespace plumbline::engine
