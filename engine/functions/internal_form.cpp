// Big-endian integers and floats, packed and zoned decimals, densely packed DECFLOAT, and datetime values.
#include "functions/internal_form.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "functions/datetime_fields.hpp"
#include "types/decimal.hpp"
#include "types/text.hpp"

namespace plumbline::engine::functions {
namespace {

int signNibble(const Value& number) { return decimalSign(number) < 0 ? 0xD : 0xF; }

std::string packedForm(const Value& number, int precision) {
  if (number.isSmall()) {
    const std::int64_t coefficient = number.asInteger();
    std::uint64_t rest = coefficient < 0 ? -static_cast<std::uint64_t>(coefficient) : coefficient;
    std::string form(precision / 2 + 1, '\0');
    form.back() = static_cast<char>(rest % 10 << 4 | signNibble(number));
    rest /= 10;
    for (auto byte = form.rbegin() + 1; rest != 0 && byte != form.rend(); ++byte, rest /= 100)
      *byte = static_cast<char>(rest / 10 % 10 << 4 | rest % 10);
    if (rest == 0) return form;
  }
  const std::string digits = coefficientDigits(number);
  std::string form(std::max<std::size_t>(precision, digits.size()) / 2 + 1, '\0');
  form.back() = static_cast<char>(signNibble(number));
  std::size_t nibble = 2 * form.size() - 1 - digits.size();
  for (const char digit : digits) {
    form[nibble / 2] = static_cast<char>(form[nibble / 2] | (digit - '0') << (nibble % 2 == 0 ? 4 : 0));
    ++nibble;
  }
  return form;
}

std::string zonedForm(const Value& number, int precision) {
  std::string form = coefficientDigits(number);
  if (std::ssize(form) < precision) form.insert(0, precision - form.size(), '0');
  for (char& digit : form) digit = static_cast<char>(digit | 0xF0);
  form.back() = static_cast<char>(signNibble(number) << 4 | (form.back() & 0xF));
  return form;
}

/// Three digits in ten bits, as IEEE 754 packs them.
unsigned declet(unsigned digits) {
  const unsigned a = digits / 100;
  const unsigned b = digits / 10 % 10;
  const unsigned c = digits % 10;
  // The bits other than each digit's lowest, by which of the digits are 8 or 9.
  const std::array<unsigned, 8> rest{(a & 6) << 7 | (b & 6) << 4 | (c & 6),
                                     (a & 6) << 7 | (b & 6) << 4 | 0x8,
                                     (a & 6) << 7 | (c & 6) << 4 | 0xA,
                                     (a & 6) << 7 | 0x4E,
                                     (c & 6) << 7 | (b & 6) << 4 | 0xC,
                                     (b & 6) << 7 | 0x2E,
                                     (c & 6) << 7 | 0x0E,
                                     0x6E};
  return rest[(a >> 3) << 2 | (b >> 3) << 1 | c >> 3] | (a & 1) << 7 | (b & 1) << 4 | (c & 1);
}

/// The reverse. The 24 patterns that no digits are packed as read as if their two highest bits were off.
unsigned digitsOfDeclet(unsigned bits) {
  static const std::array<std::uint16_t, 1024> digits = [] {
    std::array<std::uint16_t, 1024> all{};
    for (std::uint16_t each = 0; each < 1000; ++each) all[declet(each)] = each;
    return all;
  }();
  return digits[(bits & 0x6E) == 0x6E ? bits & 0xFF : bits];
}

DecFloat decFloatFromForm(std::string_view bytes, int digits) {
  const UInt128 bits = fromBigEndian(bytes);
  const int coefficientBits = digits / 3 * 10;
  const int exponentBits = static_cast<int>(bytes.size()) * 8 - 6 - coefficientBits;
  const auto head = static_cast<unsigned>(bits >> coefficientBits);
  const unsigned combination = head >> exponentBits & 0x1F;
  const unsigned continuation = head & ((1U << exponentBits) - 1);
  DecFloat number{.negative = head >> (exponentBits + 5) != 0};
  if (combination >= 0x1E) {
    const bool signals = continuation >> (exponentBits - 1) != 0;
    const DecFloat::Class nan = signals ? DecFloat::Class::SignallingNan : DecFloat::Class::Nan;
    number.kind = combination == 0x1E ? DecFloat::Class::Infinity : nan;
    return number;
  }
  const bool leadsHigh = combination >= 0x18;
  const unsigned top = leadsHigh ? combination >> 1 & 3 : combination >> 3;
  number.exponent = static_cast<int>(top << exponentBits | continuation) - (digits > 16 ? 6176 : 398);
  number.coefficient = leadsHigh ? 8 | (combination & 1) : combination & 7;
  for (int shift = coefficientBits - 10; shift >= 0; shift -= 10)
    number.coefficient =
        number.coefficient * 1000 + digitsOfDeclet(static_cast<unsigned>(bits >> shift) & 0x3FF);
  return number;
}

std::string decFloatForm(const DecFloat& number, int digits) {
  const int bytes = digits > 16 ? 16 : 8;
  const int coefficientBits = digits / 3 * 10;
  const int exponentBits = bytes * 8 - 6 - coefficientBits;
  UInt128 bits = 0;
  UInt128 rest = number.coefficient;
  for (int shift = 0; shift < coefficientBits; shift += 10, rest /= 1000) {
    bits |= UInt128{declet(static_cast<unsigned>(rest % 1000))} << shift;
  }
  const auto leading = static_cast<unsigned>(rest);
  const auto exponent = static_cast<unsigned>(number.exponent + (digits > 16 ? 6176 : 398));
  const unsigned top = exponent >> exponentBits;
  unsigned combination = leading < 8 ? top << 3 | leading : 0x18 | top << 1 | (leading & 1);
  unsigned continuation = exponent & ((1U << exponentBits) - 1);
  if (!number.isFinite()) {
    combination = number.isNan() ? 0x1F : 0x1E;
    continuation = number.kind == DecFloat::Class::SignallingNan ? 1U << (exponentBits - 1) : 0;
  }
  const unsigned head = (number.negative << 5 | combination) << exponentBits | continuation;
  return bigEndian(UInt128{head} << coefficientBits | bits, bytes);
}

std::string timeForm(std::int32_t seconds) {
  const ClockTime time = clockTime(seconds);
  return bytesOfHex(fmt::format("{:02}{:02}{:02}", time.hour, time.minute, time.second));
}

std::string timestampForm(Timestamp moment, int scale) {
  const std::string fraction = fmt::format("{:012}", moment.picoseconds % picosPerSecond);
  return bigEndian(julianDay(moment.day), 4) + timeForm(secondOfDay(moment)) +
         bytesOfHex(fraction.substr(0, scale + scale % 2));
}

/// Packed, the sign follows the digits. Zoned, each digit has a byte, and the sign is the last one's zone.
Value decimalFromForm(std::string_view bytes, const DataType& type) {
  const bool isPacked = type.kind == TypeKind::Decimal;
  const auto nibbleAt = [&](std::size_t at) { return bytes[at / 2] >> (at % 2 == 0 ? 4 : 0) & 0xF; };
  const int sign = nibbleAt(2 * bytes.size() - (isPacked ? 1 : 2));
  bool isValid = sign > 9;
  std::string digits;
  for (std::size_t i = 0; i < (isPacked ? 2 * bytes.size() - 1 : bytes.size()); ++i) {
    const int digit = nibbleAt(isPacked ? i : 2 * i + 1);
    isValid &= digit <= 9;
    if (digit != 0 || !digits.empty()) digits += static_cast<char>('0' + digit);
  }
  if (!isValid) fail(conditions::badNumericData, "the bytes are not a {}", type.spelling());
  Value number = decimalFromDigits(sign == 0xB || sign == 0xD, digits, -type.scale, type.scale);
  if (!fitsPrecision(number, type.length)) fail(conditions::badNumericData, "the bytes have too many digits");
  return number;
}

}  // namespace

std::string bigEndian(UInt128 number, int bytes) {
  std::string form(bytes, '\0');
  for (; bytes-- > 0; number >>= 8) form[bytes] = static_cast<char>(number & 0xFF);
  return form;
}

UInt128 fromBigEndian(std::string_view bytes) {
  UInt128 number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

std::string internalForm(const Value& value, const DataType& type) {
  switch (type.kind) {
    case TypeKind::Boolean: return value.asBoolean() ? "\xF1" : "\xF0";
    case TypeKind::Decimal: return packedForm(value, type.length);
    case TypeKind::Numeric: return zonedForm(value, type.length);
    case TypeKind::Real:
      return bigEndian(std::bit_cast<std::uint32_t>(static_cast<float>(value.asDouble())), 4);
    case TypeKind::Double: return bigEndian(std::bit_cast<std::uint64_t>(value.asDouble()), 8);
    case TypeKind::DecFloat: return decFloatForm(value.asDecFloat(), type.length);
    case TypeKind::Date: return bigEndian(julianDay(value.asDate()), 4);
    case TypeKind::Time: return timeForm(value.asTime());
    case TypeKind::Timestamp: return timestampForm(value.asTimestamp(), type.scale);
    default: break;
  }
  return value.isString() ? std::string(value.bytes()) : bigEndian(value.asInteger(), type.storageBytes());
}

Value fromInternalForm(std::string_view bytes, const DataType& type) {
  const auto size = static_cast<std::size_t>(type.storageBytes());
  const bool hasPrefix = type.isString() && !type.isFixedLength();
  if (hasPrefix) {
    const auto used = static_cast<std::size_t>(fromBigEndian(bytes.substr(0, 2))) * type.unitBytes();
    if (used > size || used + 2 > bytes.size())
      fail(conditions::badInternalForm, "the length prefix is too great");
    return Value::string(bytes.substr(2, used), type.encoding());
  }
  if (bytes.size() != size)
    fail(conditions::badArgument, "{} takes {} bytes, not {}", type.spelling(), size, bytes.size());
  if (type.isString()) return Value::string(bytes, type.encoding());
  if (type.isBoolean()) return Value::boolean(bytes != "\xF0" && bytes.front() != 0);
  if (type.isDecFloat()) return Value::decFloat(decFloatFromForm(bytes, type.length));
  if (type.kind == TypeKind::Real)
    return Value::floating(std::bit_cast<float>(static_cast<std::uint32_t>(fromBigEndian(bytes))));
  if (type.isFloat())
    return Value::floating(std::bit_cast<double>(static_cast<std::uint64_t>(fromBigEndian(bytes))));
  if (type.isInteger()) {
    const std::size_t unused = 64 - 8 * size;
    return Value::integer(static_cast<std::int64_t>(fromBigEndian(bytes) << unused) >> unused);
  }
  return decimalFromForm(bytes, type);
}

}  // namespace plumbline::engine::functions
