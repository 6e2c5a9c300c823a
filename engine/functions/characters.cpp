// Counting and finding characters in UTF-8 and UTF-16, and putting string results together.
#include "functions/characters.hpp"

#include "base/error.hpp"
#include "types/ccsid.hpp"
#include "types/text.hpp"

namespace plumbline::engine::functions {

std::size_t Characters::walkTo(std::int64_t position) const {
  std::size_t offset = 0;
  for (; position > 0 && offset < bytes_.size(); --position) {
    offset += characterBytes(bytes_.substr(offset), encoding_);
  }
  return std::min(offset, bytes_.size());
}

std::int64_t Characters::countUpTo(std::size_t offset) const {
  std::int64_t position = 0;
  for (std::size_t at = 0; at < offset; ++position) at += characterBytes(bytes_.substr(at), encoding_);
  return position;
}

bool Characters::splitsUnit(std::size_t offset) const {
  return encoding_ == Encoding::Utf16 && offset != std::string_view::npos && offset % 2 != 0;
}

std::size_t Characters::find(std::string_view sought, std::size_t offset) const {
  offset = bytes_.find(sought, offset);
  while (splitsUnit(offset)) offset = bytes_.find(sought, offset + 1);
  return offset;
}

std::size_t Characters::rfind(std::string_view sought, std::size_t offset) const {
  offset = bytes_.rfind(sought, offset);
  while (splitsUnit(offset)) offset = bytes_.rfind(sought, offset - 1);
  return offset;
}

DataType varyingLike(const DataType& model, std::int64_t units) {
  DataType type = model.isLob() ? model.source() : model.varyingString(1);
  type.length = static_cast<int>(std::clamp<std::int64_t>(units, 0, maxLength(type.kind)));
  return type;
}

std::int64_t unitsFor(const DataType& type, std::int64_t characters) {
  constexpr int longestUtf8Character = 4;
  characters = std::min<std::int64_t>(characters, maxLength(TypeKind::Clob));
  return type.ccsid == utf8Ccsid ? characters * longestUtf8Character : characters;
}

void checkFits(Int128 bytes, const DataType& type) {
  if (bytes > type.storageBytes()) {
    fail(conditions::resultTooLong, "it does not fit {}", type.spelling());
  }
}

Value joined(std::initializer_list<std::string_view> parts, const DataType& type) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  checkFits(size, type);
  Value result;
  char* next = result.makeString(size, type.encoding());
  for (const std::string_view part : parts) next += part.copy(next, part.size());
  return result;
}

Value padded(std::size_t before, std::string_view bytes, std::size_t after, Encoding encoding) {
  Value result;
  char* start = result.makeString(before + bytes.size() + after, encoding);
  if (before > 0) fillPadding(start, before, encoding);
  bytes.copy(start + before, bytes.size());
  if (after > 0) fillPadding(start + before + bytes.size(), after, encoding);
  return result;
}

}  // namespace plumbline::engine::functions
