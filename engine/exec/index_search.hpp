// Reads a table by the ranges that the planner found, when that is cheaper than reading it plainly.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "access/table_access.hpp"
#include "exec/key_intervals.hpp"

namespace plumbline::engine {

class IndexSearch {
 public:
  /// Visits, in stored order, all the rows that the scan has without its search.
  using PlainRead = FunctionRef<bool(RowVisitor)>;

  IndexSearch(Compiler& compiler, const bound::Scan& scan);

  /// `key` holds the values of the scan's key.
  bool run(Frame& frame, const TableAccess& rows, std::span<const Value> key, PlainRead plainRead,
           RowVisitor visit) const;
  /// For a scan that goes on to deliver the rows in another order than the search did.
  void forgetOrder(Frame& frame) const {
    if (arrival_) frame[*arrival_] = Value();
  }

 private:
  struct Path {
    /// Null for row numbers, which need none.
    OrderedIndex* index;
    /// What building it is taken to cost, in scans of the table.
    std::uint64_t price;
    /// A plain read of no more rows than these pays nothing toward it.
    std::size_t cheapRows;
  };
  class Run;

  bool isPaidFor(RowId rows) const;
  bool readAndPay(PlainRead plainRead, RowVisitor visit) const;

  const bound::Search& search_;
  IntervalFinder finder_;
  /// For each range.
  std::vector<Path> paths_;
  bool sharesIndex_ = true;
  /// For MIN and MAX: whether their column can be null.
  bool mayHaveNulls_ = false;
  /// For an ordered search. See Compiler::arrivalOf.
  std::optional<bound::Slot> arrival_;
};

}  // namespace plumbline::engine
