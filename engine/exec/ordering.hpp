// Sorting stored rows by their leading values.
#pragma once

#include <span>
#include <vector>

#include "exec/compiler.hpp"

namespace plumbline::engine {

/// Null is the highest value, unless a key says otherwise.
inline int compareWithNulls(const Value& left, const Value& right) {
  if (left.isNull() || right.isNull())
    return static_cast<int>(left.isNull()) - static_cast<int>(right.isNull());
  return compare(left, right);
}

class Ordering {
 public:
  using SortedRows = CountedVector<const Value*>;

  Ordering() = default;
  Ordering(Compiler& compiler, const std::vector<bound::SortKey>& keys) { add(compiler, keys); }

  void add(Compiler& compiler, const std::vector<bound::SortKey>& keys);
  void addAscending(EvaluatorPtr key);

  std::size_t width() const { return keys_.size(); }

  /// Writes the current row's keys at the start of `row`, and returns the rest of it.
  [[gnu::always_inline]] std::span<Value> storeKeys(Frame& frame, std::span<Value> row) const {
    evaluateAll(keys_, frame, row);
    return row.subspan(width());
  }

  int compareKey(std::size_t key, const Value& left, const Value& right) const {
    const int order = compareWithNulls(left, right);
    const Direction direction = directions_[key];
    const bool reversed = left.isNull() || right.isNull() ? direction.nullsFirst : direction.descending;
    return reversed ? -order : order;
  }

  /// The rows of `rows`, in order. Ties keep the order they came in.
  SortedRows sort(const RowBuffer& rows) const;

 private:
  struct Direction {
    bool descending;
    bool nullsFirst;
  };

  bool before(const Value* left, const Value* right, std::size_t firstKey) const;
  /// Sorts rows that are tied up to one word (see Value::sortWords) of one key.
  void sortFrom(std::span<const Value*> rows, std::size_t key, std::size_t word) const;
  /// The same by radix, without comparing. False, with nothing done, if a value has no words.
  bool sortByWord(std::span<const Value*> rows, std::size_t key, std::size_t word) const;

  Evaluators keys_;
  std::vector<Direction> directions_;
};

}  // namespace plumbline::engine
