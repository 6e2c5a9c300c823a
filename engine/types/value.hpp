// One SQL value in 16 bytes. It carries enough to be compared and hashed without its type.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "base/assert.hpp"

namespace plumbline::engine {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

/// How a string's bytes are read and padded. Bit data counts as EBCDIC; UTF-16 is big-endian.
enum class Encoding : std::uint8_t { Ebcdic, Utf8, Utf16, Binary };

/// The bytes of one padding character: a blank, or X'00' for binary strings.
constexpr std::string_view blankOf(Encoding encoding) {
  switch (encoding) {
    case Encoding::Ebcdic: return "\x40";
    case Encoding::Utf8: return " ";
    case Encoding::Utf16: return {"\0 ", 2};
    case Encoding::Binary: break;
  }
  return {"\0", 1};
}

/// Day 1 is 0001-01-01. 24.00.00 is a whole day of picoseconds, and sorts before the next day's 00.00.00.
struct Timestamp {
  std::int32_t day = 1;
  std::int64_t picoseconds = 0;
};

/// A decimal floating-point number: coefficient * 10^exponent, or a special value.
struct DecFloat {
  /// In sort order.
  enum class Class : std::uint8_t { Finite, Infinity, SignallingNan, Nan };

  UInt128 coefficient = 0;
  int exponent = 0;
  bool negative = false;
  Class kind = Class::Finite;

  bool isFinite() const { return kind == Class::Finite; }
  bool isNan() const { return kind >= Class::SignallingNan; }
  bool isZero() const { return isFinite() && coefficient == 0; }
};

/// Null unless made otherwise. An exact number is a coefficient and a scale, which is always the scale
/// of its type; an integer is one with scale 0. Long values share a block whose count is not atomic,
/// so a value stays on its database's thread.
class Value {
 public:
  /// An exact number takes the first of Small, Wide and Big that holds its coefficient.
  enum class Kind : std::uint8_t {
    Null,
    Boolean,
    Small,
    Date,
    Time,
    Timestamp,
    Wide,
    Double,
    String,
    Big,
    DecFloat,
    Array
  };

  static constexpr std::size_t inlineBytes = 14;

  Value() = default;
  Value(const Value& other) : low_(other.low_), high_(other.high_) { retain(); }
  Value(Value&& other) noexcept : low_(other.low_), high_(std::exchange(other.high_, 0)) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): retaining first makes it safe
  [[gnu::always_inline]] Value& operator=(const Value& other) {
    other.retain();
    replace(other.low_, other.high_);
    return *this;
  }
  [[gnu::always_inline]] Value& operator=(Value&& other) noexcept {
    replace(other.low_, std::exchange(other.high_, 0));
    return *this;
  }
  [[gnu::always_inline]] ~Value() { release(); }

  static Value boolean(bool truth) { return {truth, tag(Kind::Boolean)}; }
  static Value integer(std::int64_t number) { return decimal(number, 0); }
  static Value decimal(std::int64_t coefficient, int scale) {
    return {static_cast<std::uint64_t>(coefficient), tag(Kind::Small) | detail(scale)};
  }
  static Value wideDecimal(Int128 coefficient, int scale);
  /// From a coefficient too large to be Wide, as digits with an optional minus and no leading zero.
  static Value bigDecimal(std::string_view coefficient, int scale);
  /// REAL and DOUBLE alike.
  static Value floating(double number) {
    // -0 equals 0 with other bits, so its detail keeps it from being compared by them.
    const auto bits = std::bit_cast<std::uint64_t>(number);
    return {bits, tag(Kind::Double) | detail(bits == std::uint64_t{1} << 63)};
  }
  static Value decFloat(const DecFloat& number);
  static Value date(std::int32_t day) { return {static_cast<std::uint64_t>(day), tag(Kind::Date)}; }
  /// Seconds since midnight, 0 to 86400.
  static Value time(std::int32_t seconds) { return {static_cast<std::uint64_t>(seconds), tag(Kind::Time)}; }
  static Value timestamp(Timestamp moment) {
    return {static_cast<std::uint64_t>(moment.picoseconds),
            tag(Kind::Timestamp) | static_cast<std::uint32_t>(moment.day)};
  }
  static Value string(std::string_view bytes, Encoding encoding) {
    Value value;
    bytes.copy(value.makeString(bytes.size(), encoding), bytes.size());
    return value;
  }

  /// From at most `inlineBytes`, the first of them lowest, with zeros after the last. Bytes that are written
  /// one by one would stall the processor when the value is next read.
  static Value shortString(UInt128 bytes, std::size_t size, Encoding encoding) {
    bytes |= (UInt128{blankWord(encoding)} << 64 | blankWord(encoding)) << (8 * size);
    return {static_cast<std::uint64_t>(bytes),
            stringTag(encoding) | detail(size) | (static_cast<std::uint64_t>(bytes >> 64) & payloadMask)};
  }

  /// Turns this value into a string of `size` bytes, which the caller fills. Reuses its block if it can.
  char* makeString(std::size_t size, Encoding encoding) {
    if (size > inlineBytes) return allocate(size, stringTag(encoding));
    const std::uint64_t blanks = blankWord(encoding);
    replace(blanks, stringTag(encoding) | detail(size) | (blanks & payloadMask));
    return reinterpret_cast<char*>(this);
  }

  /// This string, then `tail`. A long string is extended where it lies if nothing follows it there yet, and
  /// else moves to a block with room to grow. So building one piece by piece takes linear time.
  Value followedBy(const Value& rest) const;

  /// Copies of an array share its elements until one of them is changed. Two arrays are equal only if one is
  /// a copy of the other, which is enough for caches: SQL cannot compare them.
  static Value emptyArray();
  std::span<const Value> elements() const;
  /// Counts from 0, and fills any gap with nulls.
  void setElement(std::size_t position, Value element);
  Value firstElements(std::size_t count) const;

  Kind kind() const { return static_cast<Kind>(high_ >> kindShift & 0xF); }
  bool isNull() const { return high_ == 0; }
  bool isSmall() const { return high_ >> kindShift == static_cast<std::uint64_t>(Kind::Small); }
  bool isExact() const { return isSmall() || kind() == Kind::Wide || kind() == Kind::Big; }
  bool isString() const { return kind() == Kind::String; }

  bool asBoolean() const { return lowOf(Kind::Boolean) != 0; }
  /// An integer, or the coefficient of any Small number.
  std::int64_t asInteger() const { return lowOf(Kind::Small); }
  /// The coefficient of a Small or Wide number.
  Int128 coefficient() const {
    if (isSmall()) return asInteger();
    PLUMBLINE_ASSERT(kind() == Kind::Wide);
    return static_cast<Int128>(static_cast<UInt128>(static_cast<std::int64_t>(high_ << 16) >> 16) << 64 |
                               low_);
  }
  [[gnu::always_inline]] int scale() const {
    PLUMBLINE_ASSERT(isExact());
    return static_cast<int>(high_ >> detailShift & 0xFF);
  }
  double asDouble() const { return std::bit_cast<double>(lowOf(Kind::Double)); }
  DecFloat asDecFloat() const;
  std::int32_t asDate() const { return static_cast<std::int32_t>(lowOf(Kind::Date)); }
  std::int32_t asTime() const { return static_cast<std::int32_t>(lowOf(Kind::Time)); }
  Timestamp asTimestamp() const { return {static_cast<std::int32_t>(high_), lowOf(Kind::Timestamp)}; }
  Encoding encoding() const {
    PLUMBLINE_ASSERT(isString());
    return static_cast<Encoding>(high_ >> encodingShift & 3);
  }
  /// A string's bytes, or a Big number's coefficient. Short strings lie inside the value itself.
  std::string_view bytes() const {
    if (isShared()) return {block()->data(), static_cast<std::uint32_t>(high_)};
    PLUMBLINE_ASSERT(isString());
    return {reinterpret_cast<const char*>(this), static_cast<std::size_t>(high_ >> detailShift & 0xFF)};
  }

  /// Orders two values that are not null: negative, zero or positive. Strings are padded with blanks.
  /// Both must be exact numbers, strings of one CCSID, or of one other kind (see comparisonTypes).
  [[gnu::always_inline]] friend int compare(const Value& a, const Value& b) {
    PLUMBLINE_ASSERT(!a.isNull());
    if (a.high_ == b.high_ && a.high_ < tag(Kind::Wide)) return order(a.signedLow(), b.signedLow());
    return compareOthers(a, b);
  }

  /// Equality in which two nulls are equal.
  [[gnu::always_inline]] friend bool notDistinct(const Value& a, const Value& b) {
    if (a.high_ == b.high_ && !a.isShared()) return a.low_ == b.low_ || a.isNull();
    return !a.isNull() && !b.isNull() && compareOthers(a, b) == 0;
  }

  /// The same in every respect, scale and trailing blanks included.
  friend bool identical(const Value& a, const Value& b) {
    if (a.high_ != b.high_) return false;
    return a.low_ == b.low_ || a.isNull() ||
           (a.isShared() && a.kind() != Kind::Array && a.bytes() == b.bytes());
  }

  /// Equal for values that are not distinct. Neighbouring keys, such as 41 and 42 or 'C41' and 'C42', get
  /// neighbouring hashes, so that taking keys in order reads a hash table in order. A million such
  /// keys then load in a quarter of the time.
  [[gnu::always_inline]] friend std::uint64_t hash(const Value& value) {
    if (value.high_ == tag(Kind::Small) || value.high_ == tag(Kind::Date)) return hashNumber(value.low_, 0);
    return hashOther(value);
  }

  /// Two words that order as the value does among others of its type, if it is simple enough to have them.
  std::optional<std::array<std::uint64_t, 2>> sortWords() const {
    if (areShortText(*this, *this))
      return std::array{__builtin_bswap64(low_), __builtin_bswap64(high_ & payloadMask)};
    if (kind() == Kind::Timestamp) return std::array{high_, low_};
    if (isNull() || high_ >= tag(Kind::Wide)) return std::nullopt;
    return std::array{low_ ^ std::uint64_t{1} << 63, std::uint64_t{0}};
  }

 private:
  struct Block {
    std::uint32_t users;
    std::uint32_t capacity;
    char* data() { return reinterpret_cast<char*>(this + 1); }
    /// How many bytes the longest value in it has. Only long blocks keep this, after their bytes.
    std::uint32_t& filled() { return *reinterpret_cast<std::uint32_t*>(data() + capacity); }
  };

  struct ArrayBlock;

  // The high word, from the top: a "shared" bit, a spare bit, the encoding (2 bits), the kind (4), a
  // detail (8: a scale, or a short string's length) and 48 bits of payload. A short string is filled
  // up with blanks, so that comparing and hashing it takes no loop.
  static constexpr int encodingShift = 60;
  static constexpr int kindShift = 56;
  static constexpr int detailShift = 48;
  static constexpr std::uint64_t sharedBit = 1ULL << 63;
  static constexpr std::uint64_t payloadMask = (1ULL << detailShift) - 1;
  static_assert(std::endian::native == std::endian::little);

  Value(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}

  static constexpr std::uint64_t tag(Kind kind) { return static_cast<std::uint64_t>(kind) << kindShift; }
  static constexpr std::uint64_t detail(std::uint64_t number) { return number << detailShift; }
  static constexpr std::uint64_t stringTag(Encoding encoding) {
    return tag(Kind::String) | static_cast<std::uint64_t>(encoding) << encodingShift;
  }
  static constexpr std::uint64_t blankWord(Encoding encoding) {
    if (encoding == Encoding::Ebcdic) return 0x4040404040404040;
    if (encoding == Encoding::Utf8) return 0x2020202020202020;
    return encoding == Encoding::Utf16 ? 0x2000200020002000 : 0;
  }
  /// Both inline, and in one single-byte encoding that pads with blanks.
  static bool areShortText(const Value& a, const Value& b) {
    return (a.high_ ^ b.high_) >> kindShift == 0 &&
           (a.high_ >> kindShift | 0x10) == stringTag(Encoding::Utf8) >> kindShift;
  }
  template <class Number>
  static int order(Number a, Number b) {
    return (a > b) - (a < b);
  }
  static std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    const UInt128 product = static_cast<UInt128>(a ^ 0x2D358DCCAA6C78A5) * (b ^ 0x9E3779B97F4A7C15);
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
  }
  static std::uint64_t hashNumber(std::uint64_t number, int scale) {
    return mix(number >> 8, scale) + (number & 0xFF);
  }
  /// Mixes all but the low halves of the last two bytes before the padding, which tell digits apart.
  static std::uint64_t hashShortString(const Value& value) {
    const std::uint64_t blanks = blankWord(value.encoding());
    const std::uint64_t head = value.low_ ^ blanks;
    const std::uint64_t tail = (value.high_ ^ blanks) & payloadMask;
    const int padding = (tail != 0 ? std::countl_zero(tail) : 64 + std::countl_zero(head | 1)) & ~7;
    const UInt128 text = (static_cast<UInt128>(tail) << 64 | head) << padding;
    const auto last = static_cast<std::uint64_t>(text >> 64);
    return mix(last & ~(std::uint64_t{0x0F0F} << 48), static_cast<std::uint64_t>(text) + padding) +
           (last >> 48 & 0xF) * 16 + (last >> 56 & 0xF);
  }
  static int compareOthers(const Value& a, const Value& b);
  [[gnu::noinline]] static int compareSlowly(const Value& a, const Value& b);
  static std::uint64_t hashOther(const Value& value);
  [[gnu::noinline]] static std::uint64_t hashSlowly(const Value& value);
  static std::uint64_t hashBytes(std::string_view bytes);

  std::int64_t signedLow() const { return static_cast<std::int64_t>(low_); }
  std::int64_t lowOf(Kind expected) const {
    PLUMBLINE_ASSERT(high_ >> kindShift == static_cast<std::uint64_t>(expected));
    return signedLow();
  }
  bool isShared() const { return (high_ & sharedBit) != 0; }
  Block* block() const { return std::bit_cast<Block*>(low_); }
  void retain() const {
    if (isShared()) ++block()->users;
  }
  [[gnu::always_inline]] void release() {
    if (isShared()) [[unlikely]] {
      releaseBlock(block());
    }
  }
  [[gnu::always_inline]] void replace(std::uint64_t low, std::uint64_t high) {
    release();
    low_ = low;
    high_ = high;
  }
  static void releaseBlock(Block* block) noexcept;
  char* allocate(std::size_t size, std::uint64_t high);

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

/// A copy that shares no block with the value, and does not write to it, so any thread may make one.
Value unshared(const Value& value);

// Redeclared so that a member with the same name can reach them as engine::hash and so on.
int compare(const Value& a, const Value& b);
bool notDistinct(const Value& a, const Value& b);
bool identical(const Value& a, const Value& b);
std::uint64_t hash(const Value& value);

}  // namespace plumbline::engine
