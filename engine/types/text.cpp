#include "types/text.hpp"

#include <cmath>
#include <utility>

#include "base/ascii.hpp"
#include "types/ccsid.hpp"
#include "types/datetime_text.hpp"
#include "types/decfloat.hpp"
#include "types/decimal.hpp"
#include "types/number_text.hpp"

namespace plumbline::engine {
namespace {

/// A constant with an exponent is a DOUBLE up to this many digits.
constexpr std::size_t maxDoubleDigits = 17;

/// Bit data reads and writes as the job's characters.
Ccsid readableCcsid(Ccsid ccsid) { return ccsid == bitDataCcsid ? jobCcsid : ccsid; }

TypedValue stringConstant(std::string_view bytes, DataType type) {
  const std::size_t units = bytes.size() / type.unitBytes();
  if (units > static_cast<std::size_t>(maxLength(type.kind))) fail(conditions::stringConstantTooLong);
  type.length = static_cast<int>(units);
  return {Value::string(bytes, type.encoding()), type};
}

TypedValue exactConstant(const NumberText& number) {
  const int scale = -number.exponent;
  Value value = decimalFromDigits(number.negative, number.digits, number.exponent, scale);
  DataType type = DataType::decimal(static_cast<int>(number.digits.size()), scale);
  if (!number.hasPoint && value.isSmall()) {
    type = std::in_range<std::int32_t>(value.asInteger()) ? DataType::integer() : DataType::bigint();
  }
  return {std::move(value), type};
}

}  // namespace

Value stringFromUtf8(std::string_view text, Ccsid ccsid) {
  std::string bytes;
  transcode(text, utf8Ccsid, readableCcsid(ccsid), bytes);
  return Value::string(bytes, encodingOf(ccsid));
}

std::string toUtf8(const Value& value, const DataType& type) {
  if (!value.isString()) return cellText(value, type);
  // Bytes that were cast to UTF-8 need not be well formed, but what leaves the engine must be.
  if (type.ccsid == utf8Ccsid) return encodeString(decodeString(value.bytes(), utf8Ccsid), utf8Ccsid);
  std::string text;
  transcode(value.bytes(), readableCcsid(type.ccsid), utf8Ccsid, text);
  return text;
}

std::string cellText(const Value& value, const DataType& type) {
  if (value.isExact()) return decimalText(value);
  if (value.isString()) return type.ccsid == bitDataCcsid ? hexDigits(value.bytes()) : toUtf8(value, type);
  if (type.kind == TypeKind::Real) return asciiUpper(fmt::format("{}", static_cast<float>(value.asDouble())));
  if (type.kind == TypeKind::Double) return asciiUpper(fmt::format("{}", value.asDouble()));
  return castText(value, type, {});
}

std::string castText(const Value& value, const DataType& type, const Formats& formats) {
  switch (value.kind()) {
    case Value::Kind::Boolean: return value.asBoolean() ? "TRUE" : "FALSE";
    case Value::Kind::Double:
      return floatCastText(value.asDouble(), type.kind == TypeKind::Real, formats.decimalPoint);
    case Value::Kind::DecFloat: {
      std::string text = decFloatText(value.asDecFloat());
      if (const std::size_t point = text.find('.'); point != std::string::npos)
        text[point] = formats.decimalPoint;
      return text;
    }
    case Value::Kind::Date: return dateText(value.asDate(), formats);
    case Value::Kind::Time: return timeText(value.asTime(), formats);
    case Value::Kind::Timestamp: return timestampText(value.asTimestamp(), type.scale);
    default: return decimalCastText(value, formats.decimalPoint);
  }
}

int castTextLength(const DataType& type) {
  switch (type.kind) {
    case TypeKind::Boolean: return 5;
    case TypeKind::SmallInt: return 6;
    case TypeKind::Integer: return 11;
    case TypeKind::BigInt: return 20;
    case TypeKind::Decimal:
    case TypeKind::Numeric: return type.length + 2;
    case TypeKind::Real:
    case TypeKind::Double: return 24;
    case TypeKind::DecFloat: return 42;
    case TypeKind::Date: return 10;
    case TypeKind::Time: return 8;
    case TypeKind::Timestamp: return type.scale == 0 ? 19 : 20 + type.scale;
    default: return type.length;
  }
}

std::string hexDigits(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text;
  text.reserve(bytes.size() * 2);
  for (const char byte : bytes) text.append({digits[byte >> 4 & 0xF], digits[byte & 0xF]});
  return text;
}

std::string_view trimPadding(std::string_view bytes, Encoding encoding) {
  const std::string_view blank = blankOf(encoding);
  if (blank.size() == 1) return bytes.substr(0, bytes.find_last_not_of(blank[0]) + 1);
  while (bytes.ends_with(blank)) bytes.remove_suffix(blank.size());
  return bytes;
}

void fillPadding(char* bytes, std::size_t size, Encoding encoding) {
  const std::string_view blank = blankOf(encoding);
  std::memset(bytes, blank[0], size);
  if (blank.size() == 1) return;
  for (std::size_t i = 1; i < size; i += 2) bytes[i] = blank[1];
}

TypedValue numberLiteral(std::string_view text) {
  if (const auto number = scanNumber(text)) {
    if (!number->hasExponent) {
      if (number->digits.size() > maxDecimalPrecision) fail(conditions::constantOutOfRange, "{:.70}", text);
      return exactConstant(*number);
    }
    const double nearest = nearestDouble(*number);
    const bool isZero = number->digits.find_first_not_of('0') == std::string::npos;
    if (number->digits.size() <= maxDoubleDigits && (isZero || std::isnormal(nearest))) {
      return {Value::floating(nearest), DataType::doublePrecision()};
    }
    if (!parseDecFloat(text)->isFinite()) fail(conditions::constantOutOfRange, "{:.70}", text);
  }
  const auto number = parseDecFloat(text);
  if (!number) fail(conditions::badNumber, "{:.70}", text);
  return {Value::decFloat(*number), DataType::decfloat()};
}

TypedValue stringLiteral(std::string_view utf8) {
  std::string bytes;
  if (transcode(utf8, utf8Ccsid, jobCcsid, bytes)) return hexLiteral(bytes);
  return stringConstant(utf8, DataType::varchar(0, utf8Ccsid));
}

TypedValue hexLiteral(std::string_view bytes) { return stringConstant(bytes, DataType::varchar(0)); }

TypedValue binaryLiteral(std::string_view bytes) { return stringConstant(bytes, DataType::varbinary(0)); }

TypedValue graphicLiteral(std::string_view utf8) {
  return graphicHexLiteral(stringFromUtf8(utf8, utf16Ccsid).bytes());
}

TypedValue graphicHexLiteral(std::string_view bytes) {
  if (bytes.size() % 2 != 0) fail(conditions::badHexConstant, "a graphic character takes four digits");
  return stringConstant(bytes, DataType::vargraphic(0));
}

}  // namespace plumbline::engine
