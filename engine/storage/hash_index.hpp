// Finds a table's rows by the whole of a key.
#pragma once

#include <cstdint>
#include <span>

#include "storage/hash_chains.hpp"
#include "storage/index.hpp"

namespace plumbline::engine {

class HashIndex final : public Index {
 public:
  using Index::Index;

  /// Visits the rows that hold `key`, nulls being equal, in stored order.
  bool search(std::span<const Value> key, RowVisitor visit);

  /// A row has joined the middle of a long run of equal keys. Keeping such runs in stored order takes
  /// a tree, so the table asks its ordered index instead.
  bool hasGivenUp() const { return givenUp_; }

 private:
  void link(Place place) override;
  void unlink(Place place) override;
  void unlinkAll() override;

  bool isWorthBuilding();
  bool searchUnindexed(Place from, Place stop, std::span<const Value> key, RowVisitor visit) const;
  std::uint32_t hashAt(Place place) const;
  void catchUp();

  HashChains chains_;
  /// Counts removals from the chains, which a search in progress must notice.
  std::uint64_t unlinks_ = 0;
  bool givenUp_ = false;
};

}  // namespace plumbline::engine
