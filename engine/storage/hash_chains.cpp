#include "storage/hash_chains.hpp"

#include <algorithm>
#include <bit>

namespace plumbline::engine {

void HashChains::add(RowId id, std::uint32_t hash) {
  if (count_ >= heads_.size()) reserve(std::max<RowId>(8, count_ + 1));
  while (id >= links_.size()) links_.push_back({noRow, noRow, 0});
  links_[id].hash = hash;
  link(id);
  ++count_;
}

void HashChains::remove(RowId id) {
  Link& self = links_[id];
  RowId& head = heads_[bucket(self.hash)];
  if (head == id) head = self.next == id ? noRow : self.next;
  links_[self.previous].next = self.next;
  links_[self.next].previous = self.previous;
  self.next = noRow;
  --count_;
}

void HashChains::reserve(RowId ids) {
  if (ids <= heads_.size()) return;
  rehash(std::bit_ceil(std::size_t{ids}) * 2);
  links_.reserve(heads_.size());
}

void HashChains::link(RowId id) {
  Link& self = links_[id];
  RowId& head = heads_[bucket(self.hash)];
  if (head == noRow) {
    head = self.next = self.previous = id;
    return;
  }
  self.next = head;
  self.previous = links_[head].previous;
  links_[self.previous].next = id;
  links_[head].previous = id;
}

void HashChains::rehash(std::size_t buckets) {
  heads_.assign(buckets, noRow);
  for (RowId id = 0; id < links_.size(); ++id) {
    if (links_[id].next != noRow) link(id);
  }
}

}  // namespace plumbline::engine
