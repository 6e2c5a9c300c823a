#include "storage/ordered_index.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include <absl/container/btree_set.h>
#include <absl/container/inlined_vector.h>

#include "base/assert.hpp"
#include "base/radix_sort.hpp"

namespace plumbline::engine {
namespace {

/// In half-empty nodes, and in the list that is sorted to fill them.
constexpr std::size_t mostBytesPerRow = 4 * sizeof(Place);

/// Orders places by their rows' keys, and then as they are stored.
struct KeyOrder {
  using is_transparent = void;

  /// Lies just before the keys that start with these values, or just after them.
  struct Edge {
    std::span<const Value> key;
    bool after;
  };
  /// Lies just before the rows that have this row's key.
  struct FirstEqual {
    Place place;
  };

  [[gnu::always_inline]] static int compareValues(const Value& left, const Value& right) {
    if (left.isNull() || right.isNull()) return int{left.isNull()} - int{right.isNull()};
    return compare(left, right);
  }

  [[gnu::always_inline]] int compareKeys(Place left, Place right) const {
    const Value* leftRow = (*rows)[left].data();
    const Value* rightRow = (*rows)[right].data();
    for (const std::size_t column : columns) {
      if (const int order = compareValues(leftRow[column], rightRow[column])) return order;
    }
    return 0;
  }

  bool comesFirst(Place left, Place right, bool backwards) const {
    const int order = compareKeys(left, right);
    return order == 0 ? left < right : (order < 0) != backwards;
  }

  bool operator()(Place left, Place right) const { return comesFirst(left, right, false); }
  bool operator()(Place place, FirstEqual first) const { return compareKeys(place, first.place) < 0; }
  [[gnu::always_inline]] bool operator()(Place place, const Edge& edge) const {
    if (edge.key.empty()) return edge.after;
    const Value* row = (*rows)[place].data();
    const std::size_t* column = columns.data();
    for (const Value& value : edge.key) {
      if (const int order = compareValues(row[*column++], value)) return order < 0;
    }
    return edge.after;
  }
  /// An edge equals no row.
  bool operator()(const auto& edge, Place place) const { return !(*this)(place, edge); }

  static Edge start(const KeyRange& range) { return {range.low.key, !range.low.inclusive}; }
  static Edge stop(const KeyRange& range) { return {range.high.key, range.high.inclusive}; }
  bool isIn(const KeyRange& range, Place place) const {
    return !(*this)(place, start(range)) && (*this)(place, stop(range));
  }

  /// Says whether they were in order already.
  bool sort(std::span<Place> places, bool backwards) const {
    const auto before = [&](Place left, Place right) { return comesFirst(left, right, backwards); };
    if (std::ranges::is_sorted(places, before)) return true;
    std::ranges::sort(places, before);
    return false;
  }

  /// The same forwards, but many rows go by radix on the first column, which reads each only once.
  bool sortMany(std::span<Place> places) const {
    using Entry = RadixEntry<Place>;
    if (places.size() < leastItemsForRadix || !hasRoomToStore(2 * sizeof(Entry) * places.size()))
      return sort(places, false);
    if (std::ranges::is_sorted(places, *this)) return true;
    CountedVector<Entry> entries;
    entries.reserve(places.size());
    CountedVector<Place> nulls;
    for (const Place place : places) {
      const Value& first = (*rows)[place][columns.front()];
      if (const auto words = first.sortWords()) {
        entries.push_back({words->front(), place});
      } else if (first.isNull()) {
        nulls.push_back(place);
      } else {
        return sort(places, false);
      }
    }
    radixSort(entries);
    std::ranges::copy(nulls, std::ranges::transform(entries, places.begin(), &Entry::item).out);
    for (std::size_t begin = 0, end = 1; begin < entries.size(); begin = end++) {
      while (end < entries.size() && entries[end].word == entries[begin].word) ++end;
      if (end - begin > 1) sort(places.subspan(begin, end - begin), false);
    }
    sort(places.last(nulls.size()), false);
    return false;
  }

  const StoredRows* rows;
  std::span<const std::size_t> columns;
};

}  // namespace

/// It holds places and no keys, so a row must leave it before the row's key changes.
class OrderedIndex::Tree : public absl::btree_set<Place, KeyOrder, NeverRefused<Place>> {
 public:
  explicit Tree(const KeyOrder& order) : btree_set(order) {}

  /// The first entry beyond the edge. Programs mostly ask for keys in order, so it looks first where the last
  /// search ended.
  const_iterator seek(const KeyOrder::Edge& edge) {
    constexpr int stepsTried = 2;
    const KeyOrder before = key_comp();
    const const_iterator end = cend();
    const_iterator at = lastFound.value_or(end);
    if (at != end && before(*at, edge)) {
      for (int step = 0; step < stepsTried; ++step) {
        ++at;
        if (at == end || !before(*at, edge)) return lastFound.emplace(at);
      }
    } else {
      for (int step = 0; step < stepsTried; ++step, --at) {
        if (at == cbegin() || before(*std::prev(at), edge)) return lastFound.emplace(at);
      }
    }
    return lastFound.emplace(std::as_const(*this).lower_bound(edge));
  }

  /// A change spoils it.
  std::optional<const_iterator> lastFound;

  /// Whether an entry's row is stored between those of its neighbours.
  bool isInStoredOrder(iterator entry) {
    return (entry == begin() || *std::prev(entry) < *entry) &&
           (std::next(entry) == end() || *entry < *std::next(entry));
  }
};

/// One scan's position in the tree.
class OrderedIndex::Walk {
 public:
  Walk(OrderedIndex& index, const KeyRange& range)
      : index_(index), tree_(*index.tree_), order_(tree_.key_comp()), range_(range) {
    at_ = runStart_ = runEnd_ =
        index.tree_->seek(range.backwards ? KeyOrder::stop(range) : KeyOrder::start(range));
    index.walks_.push_back(this);
  }
  ~Walk() {
    // It is the latest, unless another session's has started while this one paused.
    std::vector<Walk*>& walks = index_.walks_;
    if (walks.back() != this) *std::ranges::find(walks, this) = walks.back();
    walks.pop_back();
  }
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;

  /// noPlace at the end, and once it has left the tree.
  [[gnu::always_inline]] Place next() {
    if (left_) return noPlace;
    const bool more = range_.backwards ? at_ != runEnd_ || startEarlierRun()
                                       : at_ != tree_.end() && order_(*at_, KeyOrder::stop(range_));
    return more ? *at_++ : noPlace;
  }

  /// A change would spoil the iterators, so the places that are still to come are listed first.
  void leaveTree() {
    for (Place place = next(); place != noPlace; place = next()) rest_.push_back(place);
    left_ = true;
  }
  std::span<const Place> rest() const { return rest_; }

 private:
  /// Going backwards, each run of equal keys is read forwards.
  bool startEarlierRun() {
    if (runStart_ == tree_.begin() || order_(*std::prev(runStart_), KeyOrder::start(range_))) return false;
    runEnd_ = runStart_--;
    if (runStart_ != tree_.begin() && order_.compareKeys(*std::prev(runStart_), *runStart_) == 0)
      runStart_ = tree_.lower_bound(KeyOrder::FirstEqual{*runStart_});
    at_ = runStart_;
    return true;
  }

  OrderedIndex& index_;
  const Tree& tree_;
  KeyOrder order_;
  const KeyRange& range_;
  Tree::const_iterator at_;
  /// Going backwards: the run that `at_` is in.
  Tree::const_iterator runStart_, runEnd_;
  bool left_ = false;
  std::vector<Place, NeverRefused<Place>> rest_;
};

OrderedIndex::OrderedIndex(const StoredRows& rows, ColumnList columns)
    : Index(rows, std::move(columns)), tree_(std::make_unique<Tree>(KeyOrder{&rows, this->columns()})) {}

OrderedIndex::~OrderedIndex() = default;

bool OrderedIndex::scan(const KeyRange& range, RowVisitor visit) {
  PLUMBLINE_ASSERT(std::max(range.low.key.size(), range.high.key.size()) <= columns().size());
  noteRead();
  if (!catchUp()) return scanUnindexed(range, visit);
  Walk walk(*this, range);
  for (Place place = noPlace; (place = walk.next()) != noPlace;) {
    if (!visit(rows.idAt(place), rows[place])) return false;
  }
  return walk.rest().empty() || visitEach(walk.rest(), range, visit);
}

bool OrderedIndex::followsStoredOrder() { return catchUp() && followsStoredOrder_; }

bool OrderedIndex::scanUnindexed(const KeyRange& range, RowVisitor visit) const {
  const KeyOrder order = tree_->key_comp();
  CountedVector<Place> places;
  for (Place place = rows.nextLive(0); place < rows.end(); place = rows.nextLive(place + 1)) {
    if (order.isIn(range, place)) places.push_back(place);
  }
  order.sort(places, range.backwards);
  return visitEach(places, range, visit);
}

bool OrderedIndex::visitEach(std::span<const Place> places, const KeyRange& range, RowVisitor visit) const {
  return std::ranges::all_of(places, [&](Place place) {
    return !rows.isLive(place) || !tree_->key_comp().isIn(range, place) ||
           visit(rows.idAt(place), rows[place]);
  });
}

bool OrderedIndex::takeInNewRows() {
  if (!mayCache(mostBytesPerRow * (rows.end() - taken))) return false;
  Tree& tree = treeToChange();
  absl::InlinedVector<Place, 4, Counted<Place>> places;
  for (Place place = rows.nextLive(taken); place < rows.end(); place = rows.nextLive(place + 1))
    places.push_back(place);
  const KeyOrder order = tree.key_comp();
  // The new rows are stored after all the others.
  followsStoredOrder_ &= order.sortMany({places.data(), places.size()}) &&
                         (tree.empty() || places.empty() || order(*tree.rbegin(), places.front()));
  for (const Place place : places) tree.insert(tree.end(), place);
  taken = rows.end();
  return true;
}

void OrderedIndex::link(Place place) {
  followsStoredOrder_ &= tree_->isInStoredOrder(treeToChange().insert(place).first);
}

void OrderedIndex::unlink(Place place) {
  Tree& tree = treeToChange();
  const auto entry = tree.lower_bound(place);
  PLUMBLINE_ASSERT(entry != tree.end() && *entry == place);
  tree.erase(entry);
}

void OrderedIndex::unlinkAll() {
  treeToChange().clear();
  followsStoredOrder_ = true;
}

OrderedIndex::Tree& OrderedIndex::treeToChange() {
  for (Walk* walk : walks_) walk->leaveTree();
  tree_->lastFound.reset();
  return *tree_;
}

}  // namespace plumbline::engine
