// Strings seen as characters rather than bytes, and the string results of functions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "types/data_type.hpp"

namespace plumbline::engine::functions {

/// Positions count from 0, and one past the end stands for the end.
class Characters {
 public:
  Characters(std::string_view bytes, Encoding encoding) : bytes_(bytes), encoding_(encoding) {}
  explicit Characters(const Value& string) : Characters(string.bytes(), string.encoding()) {}

  std::int64_t count() const { return positionAt(bytes_.size()); }
  /// The byte at which a character starts.
  std::size_t offsetOf(std::int64_t position) const {
    if (position <= 0) return 0;
    return isSingleByte() ? std::min(static_cast<std::size_t>(position), bytes_.size()) : walkTo(position);
  }
  /// The number of characters before a byte.
  std::int64_t positionAt(std::size_t offset) const {
    return isSingleByte() ? static_cast<std::int64_t>(offset) : countUpTo(offset);
  }
  std::string_view before(std::int64_t position) const { return bytes_.substr(0, offsetOf(position)); }
  std::string_view from(std::int64_t position) const { return bytes_.substr(offsetOf(position)); }

  /// As std::string_view's, but never in the middle of a UTF-16 unit.
  std::size_t find(std::string_view sought, std::size_t offset = 0) const;
  std::size_t rfind(std::string_view sought, std::size_t offset) const;

 private:
  bool isSingleByte() const { return encoding_ == Encoding::Ebcdic || encoding_ == Encoding::Binary; }
  bool splitsUnit(std::size_t offset) const;
  std::size_t walkTo(std::int64_t position) const;
  std::int64_t countUpTo(std::size_t offset) const;

  std::string_view bytes_;
  Encoding encoding_;
};

/// The varying string, or the LOB, of `model`'s family and CCSID: `units` long, or as long as that type can
/// be.
DataType varyingLike(const DataType& model, std::int64_t units);
/// The most units of the type that this many characters take.
std::int64_t unitsFor(const DataType& type, std::int64_t characters);

/// Fails with -137 if the type cannot hold this many bytes.
void checkFits(Int128 bytes, const DataType& type);
/// The parts one after another; fails with -137 if the type cannot hold them.
Value joined(std::initializer_list<std::string_view> parts, const DataType& type);
/// The bytes with padding on either side.
Value padded(std::size_t before, std::string_view bytes, std::size_t after, Encoding encoding);

}  // namespace plumbline::engine::functions
