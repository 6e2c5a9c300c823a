#include "storage/hash_chains.hpp"

#include <algorithm>
#include <bit>

namespace plumbline::engine {

void HashChains::add(RowId id, std::uint32_t hash) {
  if (count_ >= heads_.size()) rehash(std::max<std::size_t>(16, heads_.size() * 4));
  if (id >= links_.size()) links_.resize(id + 1, Link{noRow, noRow, 0});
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
  if (ids > heads_.size()) rehash(std::bit_ceil(std::size_t{ids}) * 2);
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
