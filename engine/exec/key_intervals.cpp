#include "exec/key_intervals.hpp"

#include <algorithm>
#include <string>

#include "exec/members.hpp"
#include "exec/ordering.hpp"
#include "exec/trial.hpp"
#include "types/text.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

/// A string below all those that start with `prefix`, or one above them. Null if there is none.
Value beyondPrefix(std::string_view prefix, Encoding encoding, bool above) {
  const std::size_t unit = blankOf(encoding).size();
  while (!prefix.empty() && prefix.back() == (above ? '\xFF' : '\0')) prefix.remove_suffix(unit);
  if (prefix.empty()) return {};
  std::string bytes(prefix);
  bytes.back() = static_cast<char>(bytes.back() + (above ? 1 : -1));
  // The prefix itself will not do below: it compares as if padded with blanks, and some bytes are lower.
  if (!above) bytes.append(unit, '\xFF');
  return Value::string(bytes, encoding);
}

/// The text before a pattern's first special character.
std::string_view literalPrefix(const Value& pattern, std::span<const Value> wildcards,
                               std::span<const Value> escape) {
  const std::string_view bytes = pattern.bytes();
  std::size_t end = bytes.size();
  for (const std::span<const Value> specials : {wildcards, escape}) {
    for (const Value& special : specials) end = std::min(end, bytes.find(special.bytes()));
  }
  return bytes.substr(0, end - end % blankOf(pattern.encoding()).size());
}

bool isLowerBound(const KeyTest& test) {
  return test.kind == KeyTest::Kind::Greater || test.kind == KeyTest::Kind::GreaterOrEqual;
}

/// One value for each point, and at most one bound on each side.
bool isOneInterval(const SearchRange& range) {
  const auto isPlain = [](const KeyTest& test) {
    return test.values.size() == 1 && test.kind != KeyTest::Kind::Like;
  };
  const auto lower = std::ranges::count_if(range.bounds, isLowerBound);
  return std::ranges::all_of(range.points, isPlain) && std::ranges::all_of(range.bounds, isPlain) &&
         lower <= 1 && std::ssize(range.bounds) - lower <= 1;
}

}  // namespace

bool KeyEdge::operator<(const KeyEdge& other) const {
  for (std::size_t i = 0, shared = std::min(key.size(), other.key.size()); i < shared; ++i) {
    if (const int order = compareWithNulls(key[i], other.key[i])) return order < 0;
  }
  if (key.size() == other.key.size()) return !after && other.after;
  return key.size() < other.key.size() ? !after : other.after;
}

KeyIntervals::StoredEdge KeyIntervals::store(std::span<const Value> prefix, const Value* last, bool after) {
  const auto offset = static_cast<std::uint32_t>(values_.size());
  for (const Value& value : prefix) values_.push_back(value);
  if (last != nullptr) values_.push_back(*last);
  return {offset, static_cast<std::uint32_t>(values_.size() - offset), after};
}

void KeyIntervals::merge() {
  if (size() < 2) return;
  const auto startsFirst = [&](const Interval& a, const Interval& b) { return edge(a.low) < edge(b.low); };
  if (size() > 2) {
    std::ranges::sort(intervals_, startsFirst);
  } else if (startsFirst(intervals_[1], intervals_[0])) {
    std::swap(intervals_[0], intervals_[1]);
  }
  std::size_t last = 0;
  for (std::size_t i = 1; i < size(); ++i) {
    if (high(last) < low(i)) {
      intervals_[++last] = intervals_[i];
    } else if (high(last) < high(i)) {
      intervals_[last].high = intervals_[i].high;
    }
  }
  intervals_.resize(last + 1);
}

/// Makes an interval of each combination of one range's points.
class IntervalFinder::Expansion {
 public:
  Expansion(Frame& frame, std::span<const Value> values, const Range& range, std::size_t number,
            KeyIntervals& found)
      : frame_(frame), values_(values), range_(range), number_(number), found_(found) {}

  /// False if the range is of no use.
  bool run(std::span<const Value> key) {
    prefix_.assign(key.begin(), key.end());
    for (const Test& test : range_.bounds) {
      if (anyNull(valuesOf(test))) return true;
      if (!addBound(test)) return false;
    }
    expand(0, {});
    return true;
  }

 private:
  struct Bound {
    Value value;
    bool after = false;

    KeyEdge edge() const { return {{&value, 1}, after}; }
  };

  std::span<const Value> valuesOf(const Test& test) const {
    return values_.subspan(test.first, test.node.values.size());
  }

  void raiseLow(Bound bound) {
    if (!bound.value.isNull() && (low_.value.isNull() || low_.edge() < bound.edge())) low_ = std::move(bound);
  }
  void lowerHigh(Bound bound) {
    if (bound.edge() < high_.edge()) high_ = std::move(bound);
  }

  bool addBound(const Test& test) {
    using enum KeyTest::Kind;
    const KeyTest::Kind kind = test.node.kind;
    const Value& value = values_[test.first];
    if (kind == Greater || kind == GreaterOrEqual) raiseLow({value, kind == Greater});
    if (kind == Less || kind == LessOrEqual) lowerHigh({value, kind == LessOrEqual});
    if (kind != Like) return true;
    const std::string_view prefix = literalPrefix(value, test.wildcards, valuesOf(test).subspan(1));
    raiseLow({beyondPrefix(prefix, value.encoding(), false)});
    lowerHigh({beyondPrefix(prefix, value.encoding(), true)});
    return !prefix.empty() || range_.bounds.size() > 1 || !range_.points.empty();
  }

  /// `member` is the row of the subquery that the point before came from.
  void expand(std::size_t depth, std::span<const Value> member) {
    if (depth == range_.points.size()) return addInterval();
    const Test& test = range_.points[depth];
    const auto descend = [&](const Value& value, std::span<const Value> row) {
      prefix_.push_back(value);
      expand(depth + 1, row);
      prefix_.pop_back();
    };
    if (test.subquery != nullptr) {
      const KeyedRows& members = *test.subquery->members(frame_);
      for (RowId id = 0; id < members.size(); ++id) descend(members[id][test.node.position], members[id]);
    } else if (test.node.kind == KeyTest::Kind::InSubquery) {
      descend(member[test.node.position], member);
    }
    for (const Value& value : valuesOf(test)) {
      if (!value.isNull() || test.node.kind == KeyTest::Kind::NotDistinct) descend(value, {});
    }
  }

  void addInterval() {
    const std::span<const Value> prefix(prefix_.data(), prefix_.size());
    const auto low = found_.store(prefix, low_.value.isNull() ? nullptr : &low_.value, low_.after);
    const auto high = range_.bounds.empty() ? KeyIntervals::StoredEdge{low.offset, low.size, true}
                                            : found_.store(prefix, &high_.value, high_.after);
    if (range_.bounds.empty() || found_.edge(low) < found_.edge(high))
      found_.intervals_.push_back({number_, low, high});
  }

  Frame& frame_;
  std::span<const Value> values_;
  const Range& range_;
  std::size_t number_;
  KeyIntervals& found_;
  absl::InlinedVector<Value, 4> prefix_;
  /// Null for none.
  Bound low_;
  /// It starts just before the nulls, which pass no bound.
  Bound high_;
};

IntervalFinder::IntervalFinder(Compiler& compiler, const Scan& scan) {
  const Search& search = *scan.search;
  for (const SearchRange& range : search.ranges) {
    Range& compiled = ranges_.emplace_back();
    const KeyTest* before = nullptr;
    for (const KeyTest& test : range.points) {
      Test& point = compiled.points.emplace_back(compile(compiler, test));
      const bool continuesRow =
          before != nullptr && before->kind == test.kind && before->subquery == test.subquery;
      if (test.kind == KeyTest::Kind::InSubquery && !continuesRow)
        point.subquery = compiler.members.at(test.subquery);
      before = &test;
    }
    for (const KeyTest& test : range.bounds) compiled.bounds.push_back(compile(compiler, test));
    const std::size_t bounded = range.bounds.empty() ? rowNumberColumn : range.bounds.front().column;
    compiled.endsBeforeNulls = bounded != rowNumberColumn && scan.table->columns[bounded].nullable;
    compiled.isOneInterval = isOneInterval(range);
    needsExpanding_ |= !compiled.isOneInterval;
  }
  for (const Expr& guard : search.guards) values_.push_back(compiler.compile(guard));
}

IntervalFinder::Test IntervalFinder::compile(Compiler& compiler, const KeyTest& test) {
  Test compiled{test, values_.size()};
  for (const Expr& value : test.values) values_.push_back(compiler.compile(value));
  if (test.kind == KeyTest::Kind::Like) {
    const Ccsid ccsid = test.values.front().type.ccsid;
    compiled.wildcards = {stringFromUtf8("%", ccsid), stringFromUtf8("_", ccsid)};
    for (const char* fullWidth : {"\uFF05", "\uFF3F"}) {
      if (encodingOf(ccsid) != Encoding::Ebcdic)
        compiled.wildcards.push_back(stringFromUtf8(fullWidth, ccsid));
    }
  }
  return compiled;
}

/// What an Expansion would give, at a fraction of its cost. Most searches of a loop are of this kind.
void IntervalFinder::addOnlyInterval(const Range& range, std::size_t number, std::span<const Value> key,
                                     std::span<const Value> values, KeyIntervals& found) {
  const auto start = static_cast<std::uint32_t>(found.values_.size());
  const auto prefix = static_cast<std::uint32_t>(key.size() + range.points.size());
  found.values_.resize(start + 2 * (prefix + 1));
  Value* low = &found.values_[start];
  Value* high = low + prefix + 1;
  for (const Value& value : key) *low++ = *high++ = value;
  for (const Test& test : range.points) {
    if (values[test.first].isNull() && test.node.kind != KeyTest::Kind::NotDistinct) return;
    *low++ = *high++ = values[test.first];
  }
  KeyIntervals::Interval interval{
      number,
      {start, prefix, false},
      {start + prefix + 1, prefix + range.endsBeforeNulls, !range.endsBeforeNulls}};
  for (const Test& test : range.bounds) {
    if (values[test.first].isNull()) return;
    if (isLowerBound(test.node)) {
      *low = values[test.first];
      interval.low = {start, prefix + 1, test.node.kind == KeyTest::Kind::Greater};
    } else {
      *high = values[test.first];
      interval.high = {start + prefix + 1, prefix + 1, test.node.kind == KeyTest::Kind::LessOrEqual};
    }
  }
  if (range.bounds.size() < 2 ||
      KeyEdge{{low, 1}, interval.low.after} < KeyEdge{{high, 1}, interval.high.after})
    found.intervals_.push_back(interval);
}

[[gnu::always_inline]] inline IntervalFinder::Outcome IntervalFinder::count(Frame& frame,
                                                                            std::size_t most) const {
  if (!needsExpanding_) return ranges_.size() > most ? Outcome::TooMany : Outcome::Found;
  std::size_t total = 0;
  for (const Range& range : ranges_) {
    std::size_t combinations = 1;
    for (const Test& test : range.points) {
      const KeyedRows* members = test.subquery != nullptr ? test.subquery->members(frame) : nullptr;
      if (test.subquery != nullptr && members == nullptr) return Outcome::Unusable;
      const std::size_t values = members != nullptr ? members->size() : test.node.values.size();
      combinations = std::min(most + 1, combinations * std::max<std::size_t>(1, values));
    }
    total += combinations;
  }
  return total > most ? Outcome::TooMany : Outcome::Found;
}

IntervalFinder::Outcome IntervalFinder::find(Frame& frame, std::span<const Value> key, std::size_t most,
                                             KeyIntervals& found) const {
  Outcome outcome = Outcome::Unusable;
  const Scratch values(values_.size());
  const bool isQuiet = goesQuietly(frame.execution.warnings, [&]() __attribute__((always_inline)) {
    outcome = count(frame, most);
    if (outcome == Outcome::Found) evaluateAll(values_, frame, values.values());
  });
  if (!isQuiet) return Outcome::Unusable;
  for (std::size_t r = 0; r < ranges_.size() && outcome == Outcome::Found; ++r) {
    if (ranges_[r].isOneInterval) {
      addOnlyInterval(ranges_[r], r, key, values.values(), found);
    } else if (!Expansion(frame, values.values(), ranges_[r], r, found).run(key)) {
      outcome = Outcome::Unusable;
    }
  }
  return outcome;
}

}  // namespace plumbline::engine
