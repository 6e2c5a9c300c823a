#include "exec/index_search.hpp"

#include <algorithm>

namespace plumbline::engine {

using namespace bound;

namespace {

/// Reading this many rows costs no more than a search, and so is no reason for an index.
constexpr std::size_t rowsAsCheapAsSearch = 8;
/// The same for a range with one open end whose order is not wanted, which holds about half of them.
constexpr std::size_t rowsAsCheapAsOpenRange = 32;
/// How many intervals or rows a search may take on before it has seen what a plain read would cost.
constexpr std::size_t firstAllowance = 64;

/// The id of the first row whose number lies beyond the edge.
RowId firstIdAfter(const KeyEdge& edge) {
  if (edge.key.empty()) return edge.after ? noRow : 0;
  const Value& number = edge.key.front();
  if (number.isSmall() && number.scale() == 0)
    return std::clamp<std::int64_t>(number.asInteger(), edge.after ? 0 : 1, noRow) - (edge.after ? 0 : 1);
  RowId id = 0;
  for (RowId step = RowId{1} << 31U; step > 0; step /= 2) {
    const Value last = Value::integer(std::int64_t{id} + step);
    if (KeyEdge{{&last, 1}} < edge) id += step;
  }
  return id;
}

}  // namespace

/// One run, once the indexes are known to be worth reading.
class IndexSearch::Run {
 public:
  Run(const IndexSearch& search, Frame& frame, const TableAccess& rows, std::span<const Value> key,
      RowVisitor visit)
      : search_(search), frame_(frame), rows_(rows), key_(key), visit_(visit) {}

  bool inIndexOrder(PlainRead plainRead) {
    if (!findIntervals(key_.empty() ? std::max<std::size_t>(firstAllowance, rows_.count()) : firstAllowance))
      return plainRead(visit_);
    if (search_.arrival_) frame_[*search_.arrival_] = Value::boolean(true);
    if (search_.search_.order != Search::Order::Extremes)
      return walkAll(search_.search_.order == Search::Order::Descending, visit_);
    if (search_.mayHaveNulls_) walkExtreme(true, false);
    if (search_.search_.wantsLeast) walkExtreme(false, false);
    if (search_.search_.wantsGreatest) walkExtreme(false, true);
    search_.forgetOrder(frame_);
    return true;
  }

  /// The rows of a wide range must all be listed before the first is known, yet the consumer may want only
  /// that one, or a plain read may be cheaper. So the two take turns, each with a growing allowance.
  bool inStoredOrder(PlainRead plainRead) {
    if (findIntervals(firstAllowance) && followsStoredOrder()) return walkAll(false, visit_);
    if (listRows(firstAllowance)) return visitListed(0);
    constexpr std::size_t growth = 4;
    std::size_t allowance = firstAllowance;
    std::size_t read = 0;
    std::optional<RowId> resumeAt;
    const bool finished = plainRead([&](RowId id, std::span<const Value> row) {
      if (read++ < allowance) return visit_(id, row);
      allowance *= growth;
      if (allowance > rows_.count() / 2 || !listRows(allowance)) return visit_(id, row);
      resumeAt = id;
      return false;
    });
    return resumeAt ? visitListed(*resumeAt) : finished;
  }

 private:
  using Outcome = IntervalFinder::Outcome;

  bool findIntervals(std::size_t most) {
    if (outcome_ != Outcome::TooMany) return outcome_ == Outcome::Found;
    outcome_ = search_.finder_.find(frame_, key_, most, intervals_);
    if (outcome_ == Outcome::Found && search_.sharesIndex_) intervals_.merge();
    return outcome_ == Outcome::Found;
  }

  bool followsStoredOrder() const {
    if (!search_.sharesIndex_) return false;
    OrderedIndex* index = search_.paths_.front().index;
    if (index == nullptr || intervals_.size() == 0) return true;
    const SearchRange& range = search_.search_.ranges.front();
    const bool isOneKey = intervals_.size() == 1 && search_.paths_.size() == 1 && range.bounds.empty();
    return isOneKey || index->followsStoredOrder();
  }

  [[gnu::always_inline]] bool walk(std::size_t interval, const KeyEdge& low, const KeyEdge& high,
                                   bool backwards, RowVisitor visit) const {
    OrderedIndex* index = search_.paths_[intervals_.range(interval)].index;
    if (index == nullptr) return rows_.scanIds(firstIdAfter(low), firstIdAfter(high), backwards, visit);
    return rows_.scanRange(*index, {{low.key, !low.after}, {high.key, high.after}, backwards}, visit);
  }

  bool walkAll(bool backwards, RowVisitor visit) const {
    for (std::size_t step = 0; step < intervals_.size(); ++step) {
      const std::size_t i = backwards ? intervals_.size() - 1 - step : step;
      if (!walk(i, intervals_.low(i), intervals_.high(i), backwards, visit)) return false;
    }
    return true;
  }

  /// Reads either the nulls of the index's last column or its other values, until a row is accepted.
  void walkExtreme(bool nulls, bool backwards) const {
    const std::size_t prefix = key_.size() + search_.search_.ranges.front().columns.size() - 1;
    const Scratch nullKey(prefix + 1);
    for (std::size_t step = 0; step < intervals_.size(); ++step) {
      const std::size_t i = backwards ? intervals_.size() - 1 - step : step;
      KeyEdge low = intervals_.low(i);
      KeyEdge high = intervals_.high(i);
      std::ranges::copy(low.key.first(prefix), nullKey.values().begin());
      const KeyEdge firstNull{nullKey.values()};
      if (nulls && low < firstNull) low = firstNull;
      if (!nulls && firstNull < high) high = firstNull;
      if (low < high && !walk(i, low, high, backwards, visit_)) return;
    }
  }

  /// False if there are more than `most`.
  bool listRows(std::size_t most) {
    ids_.clear();
    return findIntervals(most) && walkAll(false, [&](RowId id, std::span<const Value> /*row*/) {
             ids_.push_back(id);
             return ids_.size() <= most;
           });
  }

  bool visitListed(RowId from) {
    std::ranges::sort(ids_);
    for (const RowId id : ids_) {
      if (id < from) continue;
      from = id + 1;
      const auto row = rows_.find(id);
      if (row && !visit_(id, *row)) return false;
    }
    return true;
  }

  const IndexSearch& search_;
  Frame& frame_;
  const TableAccess& rows_;
  std::span<const Value> key_;
  RowVisitor visit_;
  Outcome outcome_ = Outcome::TooMany;
  KeyIntervals intervals_;
  absl::InlinedVector<RowId, firstAllowance + 1, Counted<RowId>> ids_;
};

IndexSearch::IndexSearch(Compiler& compiler, const Scan& scan)
    : search_(*scan.search), finder_(compiler, scan) {
  // Without the index, all the rows would have to be sorted anyway.
  const bool sorts = search_.order == Search::Order::Ascending || search_.order == Search::Order::Descending;
  const std::uint64_t priceIfDeclared = sorts && scan.key.empty() ? 0 : 1;
  constexpr std::uint64_t priceOtherwise = 4;
  for (const SearchRange& range : search_.ranges) {
    ColumnList columns = scan.keyColumns;
    columns.insert(columns.end(), range.columns.begin(), range.columns.end());
    const bool declared = std::ranges::any_of(scan.declaredIndexes, [&](const ColumnList& index) {
      return std::ranges::mismatch(columns, index).in1 == columns.end();
    });
    const bool byNumber = columns.front() == rowNumberColumn;
    const bool isWide = search_.order == Search::Order::Stored && range.points.empty() &&
                        range.bounds.size() == 1 && range.bounds.front().kind != KeyTest::Kind::Like;
    paths_.push_back({byNumber ? nullptr : &scan.table->data->orderedIndex(columns),
                      declared ? priceIfDeclared : priceOtherwise,
                      isWide ? rowsAsCheapAsOpenRange : rowsAsCheapAsSearch});
    sharesIndex_ = sharesIndex_ && paths_.back().index == paths_.front().index;
    mayHaveNulls_ = !byNumber && scan.table->columns[columns.back()].nullable;
  }
  if (search_.order > Search::Order::Any) arrival_ = compiler.arrivalOf(scan);
}

bool IndexSearch::run(Frame& frame, const TableAccess& rows, std::span<const Value> key, PlainRead plainRead,
                      RowVisitor visit) const {
  forgetOrder(frame);
  if (!isPaidFor(rows.count())) return readAndPay(plainRead, visit);
  Run run(*this, frame, rows, key, visit);
  return search_.order == Search::Order::Stored ? run.inStoredOrder(plainRead) : run.inIndexOrder(plainRead);
}

/// An index is built once doing without it has cost as much as building it would.
bool IndexSearch::isPaidFor(RowId rows) const {
  return rows > 0 && std::ranges::all_of(paths_, [&](const Path& path) {
           return path.index == nullptr || path.index->isBuilt() || path.index->rent >= path.price * rows;
         });
}

bool IndexSearch::readAndPay(PlainRead plainRead, RowVisitor visit) const {
  std::size_t read = 0;
  const bool finished = plainRead([&](RowId id, std::span<const Value> row) {
    ++read;
    return visit(id, row);
  });
  for (const Path& path : paths_) {
    if (path.index != nullptr && read > path.cheapRows) path.index->rent += read;
  }
  return finished;
}

}  // namespace plumbline::engine
