// The hash table under indexes, joins and grouping: row ids by the hash of their key.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "storage/row_buffer.hpp"

namespace plumbline::engine {

class KeyHasher {
 public:
  [[gnu::always_inline]] void add(const Value& value) {
    combined_ = combined_ * 0x9E3779B97F4A7C15U + hash(value);
  }
  std::uint32_t result() const { return static_cast<std::uint32_t>(combined_ + (combined_ >> 32U)); }

 private:
  std::uint64_t combined_ = 0;
};

[[gnu::always_inline]] inline std::uint32_t hashKey(std::span<const Value> key) {
  KeyHasher hasher;
  for (const Value& value : key) hasher.add(value);
  return hasher.result();
}

/// Whether `row` starts with `key`, nulls being equal.
[[gnu::always_inline]] inline bool sameKey(std::span<const Value> key, std::span<const Value> row) {
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (!notDistinct(key[i], row[i])) return false;
  }
  return true;
}

/// Ids of one hash come back in the order they were added, so hash order never shows. Chains are
/// doubly linked rings: removing one id among many duplicates takes constant time.
class HashChains {
 public:
  void add(RowId id, std::uint32_t hash);
  /// For chains whose ids ascend. False, with nothing done, if the id's place is far from either end.
  bool addInOrder(RowId id, std::uint32_t hash);
  bool contains(RowId id) const { return id < links_.size() && links_[id].next != noRow; }
  void remove(RowId id);
  /// After this, adding ids below `ids` takes no memory.
  void reserve(RowId ids);
  std::size_t bytesToReserve(RowId ids) const;

  /// The first id with this hash, or noRow. The caller compares the keys.
  RowId first(std::uint32_t hash) const {
    if (heads_.empty()) return noRow;
    const RowId head = heads_[bucket(hash)];
    return head == noRow || links_[head].hash == hash ? head : next(head, hash);
  }
  RowId next(RowId id, std::uint32_t hash) const {
    const RowId head = heads_[bucket(hash)];
    for (id = links_[id].next; id != head; id = links_[id].next) {
      if (links_[id].hash == hash) return id;
    }
    return noRow;
  }

 private:
  struct Link {
    RowId next;
    RowId previous;
    std::uint32_t hash;
  };

  std::size_t bucket(std::uint32_t hash) const { return hash & (heads_.size() - 1); }
  void makeRoom(RowId id, std::uint32_t hash);
  void link(RowId id);
  void linkAfter(RowId id, RowId previous);
  void rehash(std::size_t buckets);

  CountedVector<RowId> heads_;
  CountedVector<Link> links_;
  std::size_t count_ = 0;
};

}  // namespace plumbline::engine
