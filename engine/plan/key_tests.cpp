#include "plan/key_tests.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "bind/typing.hpp"
#include "bind/walk.hpp"
#include "plan/conjuncts.hpp"
#include "plan/hazards.hpp"
#include "types/text.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

using TestKind = KeyTest::Kind;

Alternatives nothingKnown() { return Alternatives(1); }

/// A comparison may convert the column, and not the value. This is the type that takes the value back to
/// the column's nearest, if the conversion keeps different values apart, and in order too for a bound.
std::optional<DataType> typeToConvertBack(const Converter& converter, const DataType& value, bool isBound) {
  constexpr int digitsOfDouble = 15;
  const DataType& from = converter.from();
  const DataType& to = converter.to();
  if (from.isExact() && to.kind == TypeKind::Double && from.scale == 0 && from.precision() <= digitsOfDouble)
    return from;
  if (from.isExact() && to.isDecFloat() && from.precision() <= to.length) return from;
  if (from.kind == TypeKind::Date && to.kind == TypeKind::Timestamp) return from;
  if (isBound || !from.isCharacter() || from.isBitData() || !to.isText() ||
      to.encoding() == Encoding::Ebcdic || converter.mode() != Conversion::Implicit || value.isLob())
    return std::nullopt;
  return from.varyingString(std::int64_t{value.length} * maxUtf8Growth);
}

/// The negation of comparisons, joined by AND and OR, with no NOT left in it.
std::optional<Expr> reversed(const Expr& condition) {
  if (const auto* comparison = condition.as<Compare>())
    return Expr(Compare{opposite(comparison->op)}, condition.type, condition.operands);
  if (!condition.is(Logic::And) && !condition.is(Logic::Or)) return std::nullopt;
  std::vector<Expr> terms;
  for (const Expr& term : condition.operands) {
    std::optional<Expr> reverse = reversed(term);
    if (!reverse) return std::nullopt;
    terms.push_back(std::move(*reverse));
  }
  return logic(condition.is(Logic::And) ? Logic::Or : Logic::And, std::move(terms));
}

class KeyTestReader {
 public:
  KeyTestReader(const Scan& scan, const Slots& row) : scan_(scan), row_(row) {}

  Alternatives read(const Expr& condition) const {
    const std::vector<Expr>& operands = condition.operands;
    if (condition.is(Logic::And)) return readAll(operands);
    if (condition.is(Logic::Or)) return readAny(operands);
    if (condition.is(Logic::Not)) return readNegated(operands[0]);
    if (condition.as<Let>()) return readLet(condition);
    if (const auto* subquery = condition.as<Subquery>()) return {readSubquery(*subquery, operands)};
    std::optional<KeyTest> test = readSimple(condition);
    return test ? listOf(listOf(std::move(*test))) : nothingKnown();
  }

 private:
  Alternatives readAll(const std::vector<Expr>& terms) const {
    Alternatives result = nothingKnown();
    for (const Expr& term : terms) result = both(std::move(result), read(term));
    return result;
  }

  /// Equalities on one column become one list.
  Alternatives readAny(const std::vector<Expr>& branches) const {
    const auto isList = [](const KeyTests& tests) {
      return tests.size() == 1 && tests[0].kind == TestKind::In;
    };
    Alternatives result;
    for (const Expr& branch : branches) {
      for (KeyTests& tests : read(branch)) {
        if (tests.empty()) return nothingKnown();
        if (!result.empty() && isList(result.back()) && isList(tests) &&
            result.back()[0].column == tests[0].column) {
          std::ranges::move(tests[0].values, std::back_inserter(result.back()[0].values));
        } else {
          result.push_back(std::move(tests));
        }
      }
    }
    return result;
  }

  Alternatives readNegated(const Expr& condition) const {
    const std::optional<Expr> reverse = reversed(condition);
    return reverse ? read(*reverse) : nothingKnown();
  }

  Alternatives readLet(const Expr& let) const {
    const auto isLet = [](const Expr& node) { return node.as<Let>() != nullptr; };
    const Expr& subject = let.operands[0];
    if (hasSubquery(let) || anyNode(subject, isLet) || anyNode(let.operands[1], isLet)) return nothingKnown();
    if (!searchedColumn(scan_, subject) && !isProbe(subject)) return nothingKnown();
    Expr body = let.operands[1];
    rewrite(body, [&](Expr& part) {
      if (part.as<Subject>()) part = subject;
      return true;
    });
    return read(body);
  }

  KeyTests readSubquery(const Subquery& subquery, const std::vector<Expr>& operands) const {
    KeyTests tests;
    if (subquery.kind != Subquery::Kind::Any || subquery.op != CompareOp::Equal) return tests;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (const auto column = searchedColumn(scan_, operands[i]))
        tests.push_back({TestKind::InSubquery, *column, {}, subquery.columns.front(), i});
    }
    const auto isOfRow = [&](Slot slot) { return std::ranges::binary_search(row_, slot); };
    if (!tests.empty() && (overlap(freeSlots(*subquery.relation), row_) ||
                           std::ranges::any_of(subquery.columns, isOfRow) || isVolatile(*subquery.relation)))
      tests.clear();
    return tests;
  }

  std::optional<KeyTest> readSimple(const Expr& condition) const {
    const std::vector<Expr>& operands = condition.operands;
    if (const auto* comparison = condition.as<Compare>()) {
      if (comparison->op == CompareOp::NotEqual) return std::nullopt;
      // By CompareOp, with the column on the left and then on the right.
      using enum KeyTest::Kind;
      constexpr std::array forwards{In, In, Less, LessOrEqual, Greater, GreaterOrEqual};
      constexpr std::array mirrored{In, In, Greater, GreaterOrEqual, Less, LessOrEqual};
      const auto op = static_cast<std::size_t>(comparison->op);
      return readEitherWay(forwards.at(op), mirrored.at(op), operands);
    }
    if (condition.is(Logic::NotDistinct))
      return readEitherWay(TestKind::NotDistinct, TestKind::NotDistinct, operands);
    if (condition.is(Logic::IsNull)) {
      const Expr null = nullOf(operands[0].type);
      return test(TestKind::NotDistinct, operands[0], {&null, 1});
    }
    if (condition.as<InSet>()) return test(TestKind::In, operands[0], std::span(operands).subspan(1));
    const auto* call = condition.as<BuiltinCall>();
    if (call == nullptr || call->name != "LIKE" || startsWithWildcard(operands[1])) return std::nullopt;
    return test(TestKind::Like, operands[0], std::span(operands).subspan(1));
  }

  static bool startsWithWildcard(const Expr& pattern) {
    const auto* fixed = pattern.as<Constant>();
    return fixed != nullptr && !fixed->value.isNull() &&
           fixed->value.bytes().starts_with(stringFromUtf8("%", pattern.type.ccsid).bytes());
  }

  std::optional<KeyTest> readEitherWay(TestKind forwards, TestKind mirrored,
                                       const std::vector<Expr>& sides) const {
    std::optional<KeyTest> found = test(forwards, sides[0], {&sides[1], 1});
    return found ? std::move(found) : test(mirrored, sides[1], {sides.data(), 1});
  }

  std::optional<KeyTest> test(TestKind kind, const Expr& stored, std::span<const Expr> values) const {
    const auto* conversion = unconverted(stored).as<Convert>();
    const auto column =
        searchedColumn(scan_, conversion != nullptr ? unconverted(stored).operands[0] : stored);
    if (!column || !std::ranges::all_of(values, [&](const Expr& value) { return isProbe(value); }))
      return std::nullopt;
    KeyTest result{kind, *column, {values.begin(), values.end()}};
    if (conversion == nullptr) return result;
    for (Expr& value : result.values) {
      const auto type = typeToConvertBack(conversion->converter, value.type, !isPoint(result));
      if (!type || !Converter::find(value.type, *type, Conversion::Cast)) return std::nullopt;
      value = converted(std::move(value), *type, Conversion::Cast);
    }
    // The way back may have rounded the value.
    if (kind == TestKind::Greater) result.kind = TestKind::GreaterOrEqual;
    if (kind == TestKind::Less) result.kind = TestKind::LessOrEqual;
    return result;
  }

  bool isProbe(const Expr& value) const {
    return value.as<Constant>() ||
           (!overlap(freeSlots(value), row_) && !isVolatile(value) && isCopyable(value));
  }

  const Scan& scan_;
  const Slots& row_;
};

}  // namespace

Alternatives keyTestsOf(const Expr& condition, const Scan& scan, const Slots& row) {
  return KeyTestReader(scan, row).read(condition);
}

Alternatives both(Alternatives left, Alternatives right) {
  constexpr std::size_t mostCombinations = 64;
  if (left.size() > right.size()) std::swap(left, right);
  if (left.size() == 1 && left[0].empty()) return right;
  if (right.size() == 1) {
    std::ranges::move(right[0], std::back_inserter(left[0]));
    return left;
  }
  if (left.size() > 1 && left.size() * right.size() > mostCombinations) return left;
  Alternatives combined;
  for (const KeyTests& first : left) {
    for (const KeyTests& second : right) {
      KeyTests& tests = combined.emplace_back(first);
      tests.insert(tests.end(), second.begin(), second.end());
    }
  }
  return combined;
}

std::optional<std::size_t> searchedColumn(const Scan& scan, const Expr& expr) {
  const Expr& plain = unconverted(expr);
  const auto* call = plain.as<BuiltinCall>();
  if (call == nullptr || call->name != "RRN") return scannedColumn(scan, plain);
  const auto* id = plain.operands[0].as<ColumnRef>();
  const bool isOwn = id != nullptr && id->slot == scan.rowId;
  return isOwn && scan.key.empty() ? std::optional(rowNumberColumn) : std::nullopt;
}

}  // namespace plumbline::engine::plan
