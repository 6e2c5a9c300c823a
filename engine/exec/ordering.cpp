#include "exec/ordering.hpp"

#include <algorithm>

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

std::vector<const Value*> Ordering::sort(const RowBuffer& rows) const {
  std::vector<const Value*> sorted(rows.size());
  for (RowId id = 0; id < rows.size(); ++id) sorted[id] = rows[id].data();
  const auto before = [this](const Value* left, const Value* right) {
    for (std::size_t key = 0; key < width(); ++key) {
      if (const int order = compareKey(key, left[key], right[key]); order != 0) return order < 0;
    }
    return false;
  };
  if (!std::ranges::is_sorted(sorted, before)) std::ranges::stable_sort(sorted, before);
  return sorted;
}

}  // namespace plumbline::engine
