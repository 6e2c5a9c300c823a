// Sorts by a word, without comparing.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "base/memory.hpp"

namespace plumbline::engine {

/// Fewer are quicker to compare.
inline constexpr std::size_t leastItemsForRadix = 256;

template <class Item>
struct RadixEntry {
  std::uint64_t word;
  Item item;
};

/// Stable. Takes eight bits a pass, and skips those in which all the words agree.
template <class Entry>
void radixSort(CountedVector<Entry>& entries) {
  std::uint64_t differing = 0;
  for (const Entry& entry : entries) differing |= entry.word ^ entries.front().word;
  CountedVector<Entry> spare(differing != 0 ? entries.size() : 0);
  while (differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~(std::uint64_t{0xFF} << shift);
    std::array<std::size_t, 256> starts{};
    for (const Entry& entry : entries) ++starts[entry.word >> shift & 0xFF];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const Entry& entry : entries) spare[starts[entry.word >> shift & 0xFF]++] = entry;
    entries.swap(spare);
  }
}

}  // namespace plumbline::engine
