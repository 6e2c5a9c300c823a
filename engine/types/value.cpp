#include "types/value.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "base/memory.hpp"
#include "types/decfloat.hpp"
#include "types/decimal.hpp"
#include "types/text.hpp"

namespace plumbline::engine {
namespace {

/// A block's header and the allocator's own.
constexpr std::size_t blockOverhead = 16;
/// Smaller blocks are left to the check that a statement makes every few thousand rows.
constexpr std::size_t largeBlock = 1024;

/// Shorter strings are quicker to copy than to extend.
constexpr std::size_t longBlock = 256;

/// The sign of `rest` against as many blanks.
int compareWithPadding(std::string_view rest, Encoding encoding) {
  if (encoding == Encoding::Binary) return !rest.empty();
  const std::string_view blank = blankOf(encoding);
  while (rest.starts_with(blank)) rest.remove_prefix(blank.size());
  if (rest.empty()) return 0;
  return rest.substr(0, blank.size()) < blank ? -1 : 1;
}

int compareStrings(std::string_view a, std::string_view b, Encoding encoding) {
  const std::size_t common = std::min(a.size(), b.size());
  if (const int order = std::memcmp(a.data(), b.data(), common)) return order < 0 ? -1 : 1;
  if (a.size() > common) return compareWithPadding(a.substr(common), encoding);
  return -compareWithPadding(b.substr(common), encoding);
}

/// The same number with the least scale.
Value withoutFractionZeros(const Value& number) {
  const std::string digits = coefficientDigits(number);
  const int zeros = static_cast<int>(digits.size() - (digits.find_last_not_of('0') + 1));
  return rescale(number, std::max(0, number.scale() - zeros));
}

}  // namespace

/// Known from other blocks by its capacity of 0. The value holds the cardinality, which may be less than the
/// number of elements here.
struct Value::ArrayBlock : Block {
  CountedVector<Value> elements;
};

Value Value::wideDecimal(Int128 coefficient, int scale) {
  const auto low = static_cast<std::int64_t>(coefficient);
  if (low == coefficient) return decimal(low, scale);
  const Int128 beyond = coefficient >> (64 + detailShift - 1);
  if (beyond != 0 && beyond != -1) return bigDecimal(fmt::format("{}", coefficient), scale);
  return {static_cast<std::uint64_t>(low),
          tag(Kind::Wide) | detail(scale) | (static_cast<std::uint64_t>(coefficient >> 64) & payloadMask)};
}

Value Value::bigDecimal(std::string_view coefficient, int scale) {
  Value value;
  coefficient.copy(value.allocate(coefficient.size(), tag(Kind::Big) | detail(scale)), coefficient.size());
  return value;
}

// A DECFLOAT's block holds the coefficient, the exponent, the sign and the class, without padding.
Value Value::decFloat(const DecFloat& number) {
  Value value;
  char* bytes = value.allocate(22, tag(Kind::DecFloat));
  std::memcpy(bytes, &number.coefficient, 16);
  std::memcpy(bytes + 16, &number.exponent, 4);
  bytes[20] = static_cast<char>(number.negative);
  bytes[21] = static_cast<char>(number.kind);
  return value;
}

DecFloat Value::asDecFloat() const {
  PLUMBLINE_ASSERT(kind() == Kind::DecFloat);
  const char* bytes = block()->data();
  DecFloat number{.negative = bytes[20] != 0, .kind = static_cast<DecFloat::Class>(bytes[21])};
  std::memcpy(&number.coefficient, bytes, 16);
  std::memcpy(&number.exponent, bytes + 16, 4);
  return number;
}

char* Value::allocate(std::size_t size, std::uint64_t high) {
  if (!isShared() || block()->users > 1 || block()->capacity < size) {
    // The allocator rounds sizes up anyway; claiming the slack lets more values reuse the block.
    const auto capacity = static_cast<std::uint32_t>((size + 15) / 16 * 16);
    if (capacity >= largeBlock) requireMemory(capacity);
    const std::size_t trailer = capacity >= longBlock ? sizeof(std::uint32_t) : 0;
    const Block* fresh = new (::operator new(sizeof(Block) + capacity + trailer)) Block{1, capacity};
    countAllocated(blockOverhead + capacity);
    replace(std::bit_cast<std::uint64_t>(fresh), 0);
  }
  high_ = sharedBit | high | size;
  if (block()->capacity >= longBlock) block()->filled() = static_cast<std::uint32_t>(size);
  return block()->data();
}

Value Value::followedBy(const Value& rest) const {
  const std::string_view head = bytes();
  const std::string_view tail = rest.bytes();
  const std::size_t size = head.size() + tail.size();
  if (size <= inlineBytes && !isShared() && !rest.isShared()) {
    const auto inside = [](const Value& value, std::size_t length) {
      return (UInt128{value.high_} << 64 | value.low_) & ((UInt128{1} << (8 * length)) - 1);
    };
    return shortString(inside(*this, head.size()) | inside(rest, tail.size()) << (8 * head.size()), size,
                       encoding());
  }
  const bool canGrow = head.size() >= longBlock && block()->filled() == head.size();
  Value whole;
  if (canGrow && size <= block()->capacity) {
    // The values that share the block end before the new bytes, so none of them changes.
    whole = *this;
    whole.high_ += tail.size();
    block()->filled() = static_cast<std::uint32_t>(size);
    tail.copy(block()->data() + head.size(), tail.size());
    return whole;
  }
  if (canGrow && tail.size() < head.size()) whole.makeString(size + size / 4, encoding());
  char* const start = whole.makeString(size, encoding());
  tail.copy(start + head.copy(start, head.size()), tail.size());
  return whole;
}

Value Value::emptyArray() {
  const Block* fresh = new ArrayBlock{{1, 0}, {}};
  countAllocated(blockOverhead + sizeof(ArrayBlock));
  return {std::bit_cast<std::uint64_t>(fresh), sharedBit | tag(Kind::Array)};
}

std::span<const Value> Value::elements() const {
  PLUMBLINE_ASSERT(kind() == Kind::Array);
  return {static_cast<ArrayBlock*>(block())->elements.data(), static_cast<std::uint32_t>(high_)};
}

void Value::setElement(std::size_t position, Value element) {
  const std::span<const Value> old = elements();
  if (block()->users > 1) {
    Value own = emptyArray();
    static_cast<ArrayBlock*>(own.block())->elements.assign(old.begin(), old.end());
    own.high_ = high_;
    *this = std::move(own);
  }
  CountedVector<Value>& held = static_cast<ArrayBlock*>(block())->elements;
  held.resize(old.size());  // Trimmed elements must not come back.
  if (position >= held.size()) held.resize(position + 1);
  held[position] = std::move(element);
  high_ = sharedBit | tag(Kind::Array) | held.size();
}

Value Value::firstElements(std::size_t count) const {
  PLUMBLINE_ASSERT(count <= elements().size());
  Value first = *this;
  first.high_ = sharedBit | tag(Kind::Array) | count;
  return first;
}

void Value::releaseBlock(Block* block) noexcept {
  if (--block->users > 0) return;
  if (block->capacity == 0) {
    countFreed(blockOverhead + sizeof(ArrayBlock));
    delete static_cast<ArrayBlock*>(block);
    return;
  }
  countFreed(blockOverhead + block->capacity);
  ::operator delete(block);
}

int Value::compareOthers(const Value& a, const Value& b) {
  if (!areShortText(a, b)) return compareSlowly(a, b);
  if (a.low_ != b.low_) return order(__builtin_bswap64(a.low_), __builtin_bswap64(b.low_));
  return order(__builtin_bswap64(a.high_ & payloadMask), __builtin_bswap64(b.high_ & payloadMask));
}

int Value::compareSlowly(const Value& a, const Value& b) {
  PLUMBLINE_ASSERT(a.kind() == b.kind() || (a.isExact() && b.isExact()));
  switch (a.kind()) {
    case Kind::String: return compareStrings(a.bytes(), b.bytes(), a.encoding());
    case Kind::Small:
    case Kind::Wide:
    case Kind::Big: return compareDecimals(a, b);
    case Kind::Double: return order(a.asDouble(), b.asDouble());
    case Kind::DecFloat: return compareDecFloats(a.asDecFloat(), b.asDecFloat());
    case Kind::Timestamp:
    case Kind::Array:
      if (a.high_ != b.high_) return order(a.high_, b.high_);
      break;
    default: break;
  }
  return order(a.signedLow(), b.signedLow());
}

std::uint64_t Value::hashBytes(std::string_view bytes) {
  std::uint64_t state = bytes.size();
  std::uint64_t word = 0;
  for (; bytes.size() > sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    state = mix(state ^ word, 0);
  }
  std::memcpy(&word, bytes.data(), bytes.size());
  return mix(state ^ word, 0);
}

std::uint64_t Value::hashOther(const Value& value) {
  return areShortText(value, value) ? hashShortString(value) : hashSlowly(value);
}

std::uint64_t Value::hashSlowly(const Value& value) {
  switch (value.kind()) {
    case Kind::Null: return mix(0, 1);
    case Kind::Small: {
      std::int64_t coefficient = value.asInteger();
      int scale = value.scale();
      for (; scale > 0 && coefficient % 10 == 0; --scale) coefficient /= 10;
      return hashNumber(coefficient, scale);
    }
    case Kind::Wide:
    case Kind::Big: {
      const Value least = withoutFractionZeros(value);
      if (least.isSmall()) return hashSlowly(least);
      return least.isShared() ? hashBytes(least.bytes()) : mix(least.low_, least.high_);
    }
    case Kind::String: {
      if (!value.isShared()) return hashShortString(value);
      const std::string_view text = trimPadding(value.bytes(), value.encoding());
      return text.size() > inlineBytes ? hashBytes(text) : hashSlowly(string(text, value.encoding()));
    }
    case Kind::Double: return mix(std::bit_cast<std::uint64_t>(value.asDouble() + 0.0), 0);  // -0 + 0 is 0
    case Kind::DecFloat: {
      const DecFloat number = normalize(value.asDecFloat());
      return mix(static_cast<std::uint64_t>(number.coefficient), static_cast<std::uint32_t>(number.exponent));
    }
    default: return mix(value.low_, value.high_);
  }
}

Value unshared(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::String: return Value::string(value.bytes(), value.encoding());
    case Value::Kind::Big: return Value::bigDecimal(value.bytes(), value.scale());
    case Value::Kind::DecFloat: return Value::decFloat(value.asDecFloat());
    case Value::Kind::Array: break;
    default: return value;
  }
  Value array = Value::emptyArray();
  for (const Value& element : value.elements()) array.setElement(array.elements().size(), unshared(element));
  return array;
}

}  // namespace plumbline::engine
