#include "exec/ordering.hpp"

#include <algorithm>

#include "base/radix_sort.hpp"

namespace plumbline::engine {

void Ordering::add(Compiler& compiler, const std::vector<bound::SortKey>& keys) {
  for (const bound::SortKey& key : keys) {
    keys_.push_back(compiler.compile(key.value));
    directions_.push_back({key.descending, key.nullsFirst});
  }
}

void Ordering::addAscending(EvaluatorPtr key) {
  keys_.push_back(std::move(key));
  directions_.push_back({false, false});
}

bool Ordering::before(const Value* left, const Value* right, std::size_t firstKey) const {
  for (std::size_t key = firstKey; key < width(); ++key) {
    if (const int order = compareKey(key, left[key], right[key]); order != 0) return order < 0;
  }
  return false;
}

Ordering::SortedRows Ordering::sort(const RowBuffer& rows) const {
  SortedRows sorted(rows.size());
  for (RowId id = 0; id < rows.size(); ++id) sorted[id] = rows[id].data();
  sortFrom(sorted, 0, 0);
  return sorted;
}

void Ordering::sortFrom(std::span<const Value*> rows, std::size_t key, std::size_t word) const {
  const auto isBefore = [&](const Value* left, const Value* right) { return before(left, right, key); };
  if (key == width() || std::ranges::is_sorted(rows, isBefore)) return;
  if (rows.size() < leastItemsForRadix || !sortByWord(rows, key, word))
    std::ranges::stable_sort(rows, isBefore);
}

bool Ordering::sortByWord(std::span<const Value*> rows, std::size_t key, std::size_t word) const {
  const Direction direction = directions_[key];
  using Entry = RadixEntry<const Value*>;
  CountedVector<Entry> entries;
  entries.reserve(rows.size());
  SortedRows nulls;
  bool secondWordsDiffer = false;
  std::uint64_t secondWord = 0;
  for (const Value* row : rows) {
    if (const auto words = row[key].sortWords()) {
      secondWordsDiffer |= !entries.empty() && (*words)[1] != secondWord;
      secondWord = (*words)[1];
      entries.push_back({direction.descending ? ~(*words)[word] : (*words)[word], row});
    } else if (row[key].isNull()) {
      nulls.push_back(row);
    } else {
      return false;
    }
  }
  radixSort(entries);

  const auto nullRows = direction.nullsFirst ? rows.first(nulls.size()) : rows.last(nulls.size());
  std::ranges::copy(nulls, nullRows.begin());
  sortFrom(nullRows, key + 1, 0);

  rows = direction.nullsFirst ? rows.last(entries.size()) : rows.first(entries.size());
  std::ranges::transform(entries, rows.begin(), &Entry::item);
  const bool keyIsDone = word == 1 || !secondWordsDiffer;
  for (std::size_t begin = 0, end = 1; begin < rows.size(); begin = end++) {
    while (end < rows.size() && entries[end].word == entries[begin].word) ++end;
    if (end - begin > 1)
      sortFrom(rows.subspan(begin, end - begin), keyIsDone ? key + 1 : key, keyIsDone ? 0 : 1);
  }
  return true;
}

}  // namespace plumbline::engine
