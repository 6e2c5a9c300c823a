// Conversions into strings: changing the character set, then cutting or padding to the target's length.
#include "types/ccsid.hpp"
#include "types/converters.hpp"
#include "types/text.hpp"

namespace plumbline::engine {
namespace {

/// The most whole characters that fit in `limit` bytes.
std::string_view wholeCharacters(std::string_view bytes, std::size_t limit, Encoding encoding) {
  std::size_t end = 0;
  for (std::size_t next = 0; next <= limit; next += characterBytes(bytes.substr(next), encoding)) end = next;
  return bytes.substr(0, end);
}

std::string_view cutToLimit(const Converter& converter, std::string_view bytes, std::size_t limit,
                            ValueContext& context) {
  const DataType& to = converter.to();
  if (trimPadding(bytes, to.encoding()).size() > limit) {
    if (converter.mode() == Conversion::Storage) {
      fail(conditions::stringTooLong, "{} bytes for {}", bytes.size(), to.spelling());
    }
    context.warnings.add(conditions::stringCut);
  }
  return wholeCharacters(bytes, limit, to.encoding());
}

/// The bytes are in the target's character set.
void storeBytes(const Converter& converter, std::string_view bytes, Value& out, ValueContext& context) {
  const DataType& to = converter.to();
  const std::size_t limit = static_cast<std::size_t>(to.length) * to.unitBytes();
  if (bytes.size() > limit) bytes = cutToLimit(converter, bytes, limit, context);
  const std::size_t size = to.isFixedLength() ? limit : bytes.size() - bytes.size() % to.unitBytes();
  char* const target = out.makeString(size, to.encoding());
  const std::size_t copied = bytes.copy(target, size);
  if (copied < size) fillPadding(target + copied, size - copied, to.encoding());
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

void printValue(const Converter& converter, const Value& in, Value& out, ValueContext& context) {
  const Value text = stringFromUtf8(castText(in, converter.from(), context.formats), converter.to().ccsid);
  storeBytes(converter, text.bytes(), out, context);
}

/// Digits and the minus are the same in every EBCDIC code page.
void printIntegerInEbcdic(const Converter& converter, const Value& in, Value& out, ValueContext& context) {
  constexpr int zero = 0xF0;
  constexpr char minus = 0x60;
  std::array<char, 20> text{};
  char* const end = text.data() + text.size();
  char* first = end;
  std::int64_t rest = in.asInteger();
  do {
    *--first = static_cast<char>(zero + std::abs(rest % 10));
    rest /= 10;
  } while (rest != 0);
  if (in.asInteger() < 0) *--first = minus;
  storeBytes(converter, {first, end}, out, context);
}

}  // namespace

bool sharesCharacterSet(const DataType& a, const DataType& b) {
  if (a.encoding() != b.encoding()) return false;
  return a.encoding() != Encoding::Ebcdic || a.ccsid == b.ccsid || a.isBitData() || b.isBitData();
}

Converter::Function stringConverter(const DataType& from, const DataType& to) {
  if (from.isInteger() && to.encoding() == Encoding::Ebcdic) return printIntegerInEbcdic;
  if (!from.isString()) return printValue;
  if (!sharesCharacterSet(from, to)) return recodeString;
  const bool alwaysFits =
      to.isFixedLength() ? from.isFixedLength() && from.length == to.length : from.length <= to.length;
  return alwaysFits ? nullptr : resizeString;
}

}  // namespace plumbline::engine
