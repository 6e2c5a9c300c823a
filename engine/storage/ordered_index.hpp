// Finds a table's rows in the order of a key.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "storage/index.hpp"

namespace plumbline::engine {

/// One end of a range: values for the index's leading columns. With none, that end is open.
struct KeyBound {
  std::span<const Value> key;
  bool inclusive = true;
};

/// Null is the highest value, and equals itself. The bounds' values must suit compare().
struct KeyRange {
  KeyBound low;
  KeyBound high;
  bool backwards = false;
};

class OrderedIndex final : public Index {
 public:
  OrderedIndex(const StoredRows& rows, ColumnList columns);
  ~OrderedIndex() override;

  /// Rows of equal key come in stored order, in either direction. A row whose key the visitor changes
  /// keeps its turn, if it is still in the range.
  bool scan(const KeyRange& range, RowVisitor visit);
  /// True only if the rows are stored in key order.
  bool followsStoredOrder();

 private:
  class Tree;
  class Walk;

  void link(Place place) override;
  void unlink(Place place) override;
  void unlinkAll() override;

  bool scanUnindexed(const KeyRange& range, RowVisitor visit) const;
  bool visitEach(std::span<const Place> places, const KeyRange& range, RowVisitor visit) const;
  /// False if there is no room.
  bool catchUp() { return taken == rows.end() || takeInNewRows(); }
  bool takeInNewRows();
  /// The tree, once the walks in progress no longer depend on it.
  Tree& treeToChange();

  std::unique_ptr<Tree> tree_;
  std::vector<Walk*> walks_;
  bool followsStoredOrder_ = true;
};

}  // namespace plumbline::engine
