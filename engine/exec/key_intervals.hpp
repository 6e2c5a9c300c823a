// Turns the tests of a search into intervals of its indexes, for one run.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <absl/container/inlined_vector.h>

#include "exec/compiler.hpp"

namespace plumbline::engine {

/// A place in an index: just before the keys that start with these values, or just after them.
struct KeyEdge {
  std::span<const Value> key;
  bool after = false;

  bool operator<(const KeyEdge& other) const;
};

class KeyIntervals {
 public:
  std::size_t size() const { return intervals_.size(); }
  /// Which of the search's ranges an interval belongs to.
  std::size_t range(std::size_t i) const { return intervals_[i].range; }
  KeyEdge low(std::size_t i) const { return edge(intervals_[i].low); }
  KeyEdge high(std::size_t i) const { return edge(intervals_[i].high); }

  /// For intervals of one index: puts them in order, and joins those that overlap.
  void merge();

 private:
  friend class IntervalFinder;

  struct StoredEdge {
    std::uint32_t offset;
    std::uint32_t size;
    bool after;
  };
  struct Interval {
    std::size_t range;
    StoredEdge low;
    StoredEdge high;
  };

  KeyEdge edge(StoredEdge stored) const {
    return {{values_.data() + stored.offset, stored.size}, stored.after};
  }
  /// `last` follows the prefix, unless it is null.
  StoredEdge store(std::span<const Value> prefix, const Value* last, bool after);

  absl::InlinedVector<Value, 12, Counted<Value>> values_;
  absl::InlinedVector<Interval, 4, Counted<Interval>> intervals_;
};

class IntervalFinder {
 public:
  enum class Outcome {
    Found,
    TooMany,
    /// A value failed or warned, which is for the Filter to report, or a pattern has no prefix.
    Unusable,
  };

  IntervalFinder(Compiler& compiler, const bound::Scan& scan);

  /// Adds at most `most` intervals, all within the rows that have `key`.
  Outcome find(Frame& frame, std::span<const Value> key, std::size_t most, KeyIntervals& found) const;

 private:
  struct Test {
    const bound::KeyTest& node;
    /// Where its values start among `values_`.
    std::size_t first;
    /// InSubquery. Null if the test before it is on the same subquery, and gives it a row.
    const SubqueryMembers* subquery = nullptr;
    /// Like: % and _.
    std::vector<Value> wildcards;
  };
  struct Range {
    std::vector<Test> points;
    std::vector<Test> bounds;
    bool isOneInterval = false;
    /// Its last column may hold nulls, which lie above all that a bound lets pass.
    bool endsBeforeNulls = false;
  };
  class Expansion;

  Test compile(Compiler& compiler, const bound::KeyTest& test);
  static void addOnlyInterval(const Range& range, std::size_t number, std::span<const Value> key,
                              std::span<const Value> values, KeyIntervals& found);
  Outcome count(Frame& frame, std::size_t most) const;

  std::vector<Range> ranges_;
  bool needsExpanding_ = false;
  /// The tests' values, then the guards.
  Evaluators values_;
};

}  // namespace plumbline::engine
