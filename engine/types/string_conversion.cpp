// Conversions into strings: changing the character set, then cutting or padding to the target's length.
#include "types/ccsid.hpp"
#include "types/code_pages.hpp"
#include "types/converters.hpp"
#include "types/text.hpp"

namespace plumbline::engine {
namespace {

/// The most whole characters that fit in `limit` bytes.
std::string_view wholeUtf8Characters(std::string_view bytes, std::size_t limit) {
  std::size_t end = 0;
  for (std::size_t next = 0; next <= limit; next += characterBytes(bytes.substr(next), Encoding::Utf8)) {
    end = next;
  }
  return bytes.substr(0, end);
}

/// Likewise, with a shift-in after the last double-byte one.
std::string wholeMixedCharacters(std::string_view bytes, std::size_t limit) {
  bytes = bytes.substr(0, limit);
  const std::size_t shift = bytes.find_last_of(std::string{shiftOut, shiftIn});
  if (shift == bytes.npos || bytes[shift] == shiftIn) return std::string(bytes);
  if (limit - shift < 4) return std::string(bytes.substr(0, shift));
  const std::size_t pairs = (limit - shift - 2) / 2;
  return std::string(bytes.substr(0, shift + 1 + 2 * pairs)) + shiftIn;
}

void storeFitting(std::string_view bytes, const DataType& to, std::size_t limit, Value& out) {
  const std::size_t size = to.isFixedLength() ? limit : bytes.size() - bytes.size() % to.unitBytes();
  char* const target = out.makeString(size, to.encoding());
  const std::size_t copied = bytes.copy(target, size);
  if (copied < size) fillPadding(target + copied, size - copied, to.encoding());
}

/// UTF-16 is cut by units, even inside a surrogate pair.
void storeCut(const Converter& converter, std::string_view bytes, std::size_t limit, Value& out,
              ValueContext& context) {
  const DataType& to = converter.to();
  if (trimPadding(bytes, to.encoding()).size() > limit) {
    if (converter.mode() == Conversion::Storage) {
      fail(conditions::stringTooLong, "{} bytes for {}", bytes.size(), to.spelling());
    }
    context.warnings.add(conditions::stringCut);
  }
  if (to.isMixed()) return storeFitting(wholeMixedCharacters(bytes, limit), to, limit, out);
  storeFitting(to.ccsid == utf8Ccsid ? wholeUtf8Characters(bytes, limit) : bytes.substr(0, limit), to, limit,
               out);
}

/// The bytes are in the target's character set.
void storeBytes(const Converter& converter, std::string_view bytes, Value& out, ValueContext& context) {
  const DataType& to = converter.to();
  const std::size_t limit = static_cast<std::size_t>(to.length) * to.unitBytes();
  if (bytes.size() > limit) return storeCut(converter, bytes, limit, out, context);
  storeFitting(bytes, to, limit, out);
}

void copyString(const Converter& converter, const Value& in, Value& out, ValueContext& context) {
  storeBytes(converter, in.bytes(), out, context);
}

/// Shares the string when it has a length that the target allows.
void resizeString(const Converter& converter, const Value& in, Value& out, ValueContext& context) {
  const DataType& to = converter.to();
  const std::size_t size = in.bytes().size();
  const std::size_t limit = static_cast<std::size_t>(to.length) * to.unitBytes();
  if (size == limit || (size < limit && !to.isFixedLength())) {
    out = in;
  } else {
    copyString(converter, in, out, context);
  }
}

void recodeString(const Converter& converter, const Value& in, Value& out, ValueContext& context) {
  std::string bytes;
  if (!transcode(in.bytes(), converter.from().ccsid, converter.to().ccsid, bytes)) {
    context.warnings.add(conditions::characterSubstituted);
  }
  storeBytes(converter, bytes, out, context);
}

/// Bit data has no characters to carry between single and double bytes.
void refuseRecoding(const Converter& converter, const Value&, Value&, ValueContext&) {
  fail(conditions::ccsidsNotConvertible, "{} and {}", converter.from().ccsid, converter.to().ccsid);
}

void printValue(const Converter& converter, const Value& in, Value& out, ValueContext& context) {
  const Value text = stringFromUtf8(castText(in, converter.from(), context.formats), converter.to().ccsid);
  storeBytes(converter, text.bytes(), out, context);
}

/// Digits and the minus are the same in every EBCDIC code page.
void printIntegerInEbcdic(const Converter& converter, const Value& in, Value& out, ValueContext& context) {
  constexpr unsigned zero = 0xF0;
  constexpr unsigned minus = 0x60;
  constexpr std::int64_t leastTooLong = 10'000'000'000'000;
  const std::int64_t number = in.asInteger();
  if (number <= -leastTooLong || number >= leastTooLong) return printValue(converter, in, out, context);
  UInt128 text = 0;
  int size = 0;
  for (auto rest = static_cast<std::uint64_t>(std::abs(number)); rest != 0 || size == 0; rest /= 10, ++size)
    text = text << 8 | (zero + rest % 10);
  if (number < 0) text = text << 8 | minus;
  size += number < 0 ? 1 : 0;
  Value whole = Value::shortString(text, size, Encoding::Ebcdic);
  if (size > converter.to().length || converter.to().isFixedLength())
    return copyString(converter, whole, out, context);
  out = std::move(whole);
}

}  // namespace

bool sharesCharacterSet(const DataType& a, const DataType& b) {
  if (a.encoding() != b.encoding() || a.isGraphic() != b.isGraphic()) return false;
  return a.encoding() != Encoding::Ebcdic || a.ccsid == b.ccsid || a.ccsid == bitDataCcsid ||
         b.ccsid == bitDataCcsid;
}

Converter::Function stringConverter(const DataType& from, const DataType& to) {
  if (from.isInteger() && to.encoding() == Encoding::Ebcdic && !to.isGraphic()) return printIntegerInEbcdic;
  if (!from.isString()) return printValue;
  if (to.isGraphic() && from.isCharacter() && from.isBitData() != (to.ccsid == bitDataCcsid))
    return refuseRecoding;
  if (!sharesCharacterSet(from, to)) return recodeString;
  const bool alwaysFits =
      to.isFixedLength() ? from.isFixedLength() && from.length == to.length : from.length <= to.length;
  return alwaysFits ? nullptr : resizeString;
}

}  // namespace plumbline::engine
