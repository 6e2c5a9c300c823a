#include "plan/access_paths.hpp"

#include <algorithm>
#include <map>

#include "bind/walk.hpp"
#include "plan/hazards.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

// Guesses at the share of rows that pass a test.
constexpr double shareOfConstant = 0.1;
constexpr double shareOfVariable = 0.005;
constexpr double shareOfSubquery = 0.05;
constexpr double shareOfBand = 0.02;
constexpr double shareOfOpenRange = 0.3;
constexpr double shareOfUniqueKey = 1e-6;

double shareOfPoint(const KeyTest& test) {
  if (test.values.empty()) return shareOfSubquery;
  const double each = test.values[0].as<Constant>() ? shareOfConstant : shareOfVariable;
  return std::min(shareOfOpenRange, each * static_cast<double>(test.values.size()));
}

double shareOfBounds(const KeyTests& tests, std::size_t column) {
  using enum KeyTest::Kind;
  bool low = false;
  bool high = false;
  for (const KeyTest& test : tests) {
    if (test.column != column || isPoint(test)) continue;
    low |= test.kind != Less && test.kind != LessOrEqual;
    high |= test.kind != Greater && test.kind != GreaterOrEqual;
  }
  return low && high ? shareOfBand : shareOfOpenRange;
}

struct IndexChoice {
  ColumnList columns;
  double share = 1;
};

bool holds(const ColumnList& columns, std::size_t column) { return std::ranges::count(columns, column) > 0; }

/// A unique key if the tests give one. Otherwise every column with an equality, then the best bounded one.
IndexChoice chooseColumns(const Scan& scan, const KeyTests& tests) {
  IndexChoice choice;
  for (const KeyTest& test : tests) {
    if (!isPoint(test) || holds(choice.columns, test.column)) continue;
    if (test.column == rowNumberColumn) return {{rowNumberColumn}, shareOfUniqueKey};
    choice.columns.push_back(test.column);
    choice.share *= shareOfPoint(test);
  }
  for (const UniqueKey& key : scan.table->keys) {
    ColumnList rest = key.columns;
    std::erase_if(rest, [&](std::size_t column) { return holds(scan.keyColumns, column); });
    if (!rest.empty() &&
        std::ranges::all_of(rest, [&](std::size_t column) { return holds(choice.columns, column); }))
      return {std::move(rest), shareOfUniqueKey};
  }
  IndexChoice bounded;
  for (const KeyTest& test : tests) {
    if (holds(choice.columns, test.column) || (test.column == rowNumberColumn && !choice.columns.empty()))
      continue;
    if (const double share = shareOfBounds(tests, test.column); share < bounded.share)
      bounded = {{test.column}, share};
  }
  choice.columns.insert(choice.columns.end(), bounded.columns.begin(), bounded.columns.end());
  choice.share *= bounded.share;
  return choice;
}

/// The scan itself tries the subquery of an IN, so a hazard in there is not passed over.
bool triesOwnHazard(const Expr& condition) {
  return condition.as<Subquery>() &&
         std::ranges::none_of(condition.operands, [](const Expr& operand) { return hasHazard(operand); });
}

/// Notes an equality of something that is computed from the row with something that varies from run to run.
void addToComputedKey(const Expr& condition, const Scan& scan, const Slots& row, ComputedKey& key) {
  const auto* comparison = condition.as<Compare>();
  if (comparison == nullptr || comparison->op != CompareOp::Equal) return;
  const auto isNotOfRow = [&](const Expr& node) {
    return node.as<VariableRef>() || readsTheSession(node) ||
           (node.as<ColumnRef>() && !scannedColumn(scan, node));
  };
  for (const std::size_t side : {0, 1}) {
    const Expr& stored = condition.operands[side];
    const Expr& probe = condition.operands[1 - side];
    if (stored.operands.empty() || probe.as<Constant>() || hasHazard(stored) || anyNode(stored, isNotOfRow) ||
        freeSlots(stored).empty() || overlap(freeSlots(probe), row) || isVolatile(probe) ||
        hasSubquery(probe))
      continue;
    key.stored.push_back(stored);
    key.probe.push_back(probe);
  }
}

}  // namespace

/// Prefers a declared key, then the join columns, then columns compared with variables. A constant
/// alone is left to a search, which indexes it only when that pays: it is as likely to match half the table.
void chooseKey(Scan& scan, const Slots& row, Conjuncts& conjuncts) {
  std::map<std::size_t, std::pair<const Conjunct*, KeyEquality>> equalities;
  for (const Conjunct& conjunct : conjuncts) {
    const auto equality = asKeyEquality(conjunct, row);
    const auto position = equality ? scannedColumn(scan, unconverted(*equality->stored)) : std::nullopt;
    if (position) equalities.try_emplace(*position, &conjunct, *equality);
  }
  if (equalities.empty()) return;
  const auto covered = std::ranges::find_if(scan.declaredIndexes, [&](const ColumnList& columns) {
    return std::ranges::all_of(columns, [&](std::size_t column) { return equalities.contains(column); });
  });
  const bool joined = std::ranges::any_of(conjuncts, [&](const Conjunct& c) { return isJoinKey(c, row); });
  for (const auto& [position, found] : equalities) {
    if (joined ? found.second.correlated : !found.second.probe->as<Constant>())
      scan.keyColumns.push_back(position);
  }
  if (covered != scan.declaredIndexes.end()) {
    const bool unique = std::ranges::count(scan.table->keys, *covered, &UniqueKey::columns) > 0;
    if (unique || (!joined && scan.keyColumns.empty())) scan.keyColumns = *covered;
  }
  std::vector<const Conjunct*> used;
  for (const std::size_t position : scan.keyColumns) {
    used.push_back(equalities.at(position).first);
    scan.key.push_back(*equalities.at(position).second.probe);
  }
  extract(conjuncts, [&](const Conjunct& conjunct) { return std::ranges::count(used, &conjunct) > 0; });
}

void chooseSearch(Scan& scan, const Slots& row, std::span<const Expr> conditions) {
  if (conditions.empty() || scan.onlyRow ||
      (!scan.key.empty() && findKey(*scan.table, scan.keyColumns) != nullptr))
    return;
  Search search;
  ComputedKey computed;
  Alternatives plain(1);
  std::vector<Alternatives> disjunctions;
  // A row may be passed over only for a condition that comes before the first with a hazard.
  for (const Expr& condition : conditions) {
    const bool isLast = hasRowHazard(condition, row, &search.guards);
    if (isLast && !triesOwnHazard(condition)) break;
    if (scan.key.empty()) addToComputedKey(condition, scan, row, computed);
    Alternatives found = keyTestsOf(condition, scan, row);
    if (found.size() > 1) {
      disjunctions.push_back(std::move(found));
    } else {
      plain = both(std::move(plain), std::move(found));
    }
    if (isLast) break;
  }
  Alternatives best = plain;
  for (Alternatives& disjunction : disjunctions) {
    Alternatives combined = both(plain, std::move(disjunction));
    if (shareOf(scan, combined) < shareOf(scan, best)) best = std::move(combined);
  }
  const double share = shareOf(scan, best);
  if (share > narrowShare && !computed.stored.empty()) {
    computed.guards = std::move(search.guards);
    scan.computedKey = std::move(computed);
    return;
  }
  if (share >= 1) return;
  for (KeyTests& tests : best) {
    ColumnList columns = chooseColumns(scan, tests).columns;
    search.ranges.push_back(rangeOver(std::move(columns), std::move(tests)));
  }
  setSearch(scan, std::move(search));
}

double shareOf(const Scan& scan, const Alternatives& alternatives) {
  double share = 0;
  for (const KeyTests& tests : alternatives) share += chooseColumns(scan, tests).share;
  return share;
}

bool isCorrelatedNarrowly(const Scan& scan) {
  const auto isCorrelated = [](const Expr& value) { return !freeSlots(value).empty(); };
  if (std::ranges::any_of(scan.key, isCorrelated)) return true;
  if (!scan.search) return false;
  Alternatives alternatives;
  for (const SearchRange& range : scan.search->ranges) {
    KeyTests& tests = alternatives.emplace_back(testsIn(range));
    std::erase_if(tests,
                  [&](const KeyTest& test) { return std::ranges::none_of(test.values, isCorrelated); });
  }
  return shareOf(scan, alternatives) <= narrowShare;
}

KeyTests testsIn(const SearchRange& range) {
  KeyTests tests = range.points;
  tests.insert(tests.end(), range.bounds.begin(), range.bounds.end());
  return tests;
}

SearchRange rangeOver(ColumnList columns, KeyTests tests) {
  SearchRange range{std::move(columns)};
  std::ranges::stable_partition(tests, isSingleValue);
  for (const std::size_t column : range.columns) {
    const auto point = std::ranges::find_if(
        tests, [&](const KeyTest& test) { return test.column == column && isPoint(test); });
    if (point != tests.end()) {
      range.points.push_back(std::move(*point));
      continue;
    }
    std::erase_if(tests, [&](const KeyTest& test) { return test.column != column; });
    range.bounds = std::move(tests);
    break;
  }
  return range;
}

void setSearch(Scan& scan, Search search) {
  for (const SearchRange& range : search.ranges) {
    for (const std::vector<KeyTest>* tests : {&range.points, &range.bounds}) {
      for (const KeyTest& test : *tests) {
        for (const Expr& value : test.values) {
          const auto guard =
              std::ranges::find_if(search.guards, [&](const Expr& other) { return same(other, value); });
          if (guard != search.guards.end()) search.guards.erase(guard);
        }
      }
    }
  }
  scan.search = std::move(search);
}

}  // namespace plumbline::engine::plan
