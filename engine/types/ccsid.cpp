#include "types/ccsid.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include <iconv.h>

#include "base/error.hpp"

namespace plumbline::engine {
namespace {

constexpr auto singleByteCcsids = std::to_array<Ccsid>(
    {37,   256,  273,  277,  278,  280,  284,  285,  297,  420,  423,  424,  500,  870,  871,  875,
     880,  905,  918,  1025, 1026, 1047, 1097, 1112, 1122, 1123, 1130, 1132, 1137, 1140, 1141, 1142,
     1143, 1144, 1145, 1146, 1147, 1148, 1149, 1153, 1154, 1155, 1156, 1157, 1158, 1160, 1164});

constexpr char32_t replacementCharacter = 0xFFFD;
constexpr unsigned char ebcdicSubstitute = 0x3F;
constexpr char32_t asciiSubstitute = 0x1A;

struct CodePage {
  std::array<char32_t, 256> characters{};
  /// The bytes of the first 256 characters of Unicode.
  std::array<unsigned char, 256> latinBytes{};

  unsigned char byteOf(char32_t character) const {
    if (character < latinBytes.size()) return latinBytes[character];
    const auto* found = std::ranges::find(characters, character);
    return found == characters.end() ? ebcdicSubstitute : found - characters.begin();
  }
};

CodePage loadCodePage(Ccsid ccsid) {
  iconv_t converter = iconv_open("WCHAR_T", fmt::format("IBM{:03}", ccsid).c_str());
  if (std::bit_cast<std::intptr_t>(converter) == -1) {
    fail(conditions::ccsidsNotConvertible, "the system's iconv has no table for CCSID {}", ccsid);
  }
  CodePage page;
  page.characters.fill(replacementCharacter);
  page.latinBytes.fill(ebcdicSubstitute);
  for (std::size_t code = 0; code < page.characters.size(); ++code) {
    auto byte = static_cast<char>(code);
    char32_t& character = page.characters[code];
    char* in = &byte;
    char* out = reinterpret_cast<char*>(&character);
    std::size_t inLeft = 1;
    std::size_t outLeft = sizeof character;
    iconv(converter, &in, &inLeft, &out, &outLeft);  // an unassigned byte keeps the replacement character
    if (character < page.latinBytes.size()) page.latinBytes[character] = static_cast<unsigned char>(code);
  }
  iconv_close(converter);
  return page;
}

/// Each page is loaded on first use and never changes.
const CodePage& codePage(Ccsid ccsid) {
  if (ccsid == jobCcsid || ccsid == bitDataCcsid) {
    static const CodePage jobPage = loadCodePage(jobCcsid);
    return jobPage;
  }
  static std::array<std::once_flag, singleByteCcsids.size()> loaded;
  static std::array<CodePage, singleByteCcsids.size()> pages;
  const std::size_t index = std::ranges::find(singleByteCcsids, ccsid) - singleByteCcsids.begin();
  std::call_once(loaded.at(index), [&] { pages[index] = loadCodePage(ccsid); });
  return pages[index];
}

char32_t byteAt(std::string_view bytes, std::size_t at) { return static_cast<unsigned char>(bytes[at]); }

char32_t unitAt(std::string_view bytes, std::size_t at) {
  return byteAt(bytes, at) << 8 | byteAt(bytes, at + 1);
}

/// Reads and writes the characters of one CCSID.
class Codec {
 public:
  explicit Codec(Ccsid ccsid)
      : encoding_(encodingOf(ccsid)), page_(encoding_ == Encoding::Ebcdic ? &codePage(ccsid) : nullptr) {}

  /// Removes the first character.
  char32_t take(std::string_view& bytes) const {
    const std::string_view first = bytes.substr(0, page_ ? 1 : characterBytes(bytes, encoding_));
    bytes.remove_prefix(first.size());
    if (page_) return page_->characters[byteAt(first, 0)];
    return encoding_ == Encoding::Utf8 ? decodeUtf8(first) : decodeUtf16(first);
  }

  /// False if a substitute had to be written.
  bool put(char32_t character, std::string& out) const {
    if (page_) {
      const unsigned char byte = page_->byteOf(character);
      out += static_cast<char>(byte);
      return byte != ebcdicSubstitute || character == asciiSubstitute;
    }
    encoding_ == Encoding::Utf8 ? putUtf8(character, out) : putUtf16(character, out);
    return true;
  }

 private:
  static bool isSurrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xE000; }

  static char32_t decodeUtf8(std::string_view bytes) {
    if (bytes.size() == 1) return byteAt(bytes, 0) < 0x80 ? byteAt(bytes, 0) : replacementCharacter;
    char32_t character = byteAt(bytes, 0) & 0x7F >> bytes.size();
    for (std::size_t i = 1; i < bytes.size(); ++i) character = character << 6 | (byteAt(bytes, i) & 0x3F);
    constexpr std::array<char32_t, 5> leastBySize{0, 0, 0x80, 0x800, 0x10000};
    const bool valid =
        character >= leastBySize[bytes.size()] && character <= 0x10FFFF && !isSurrogate(character);
    return valid ? character : replacementCharacter;
  }

  static char32_t decodeUtf16(std::string_view bytes) {
    if (bytes.size() == 4) return 0x10000 + ((unitAt(bytes, 0) & 0x3FF) << 10 | (unitAt(bytes, 2) & 0x3FF));
    return bytes.size() == 2 && !isSurrogate(unitAt(bytes, 0)) ? unitAt(bytes, 0) : replacementCharacter;
  }

  static void putUtf8(char32_t character, std::string& out) {
    if (character < 0x80) return out.push_back(static_cast<char>(character));
    int trailing = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    out += static_cast<char>(0xFF80U >> trailing | character >> 6 * trailing);
    while (trailing-- > 0) out += static_cast<char>(0x80 | (character >> 6 * trailing & 0x3F));
  }

  static void putUtf16(char32_t character, std::string& out) {
    if (character >= 0x10000) {
      putUtf16(0xD800 + ((character - 0x10000) >> 10), out);
      character = 0xDC00 + (character & 0x3FF);
    }
    out += static_cast<char>(character >> 8);
    out += static_cast<char>(character);
  }

  Encoding encoding_;
  const CodePage* page_;
};

}  // namespace

bool isSingleByteCcsid(Ccsid ccsid) { return std::ranges::binary_search(singleByteCcsids, ccsid); }

bool transcode(std::string_view bytes, Ccsid from, Ccsid to, std::string& out) {
  if (from == to || from == bitDataCcsid || to == bitDataCcsid) {
    out += bytes;
    return true;
  }
  const Codec reader(from);
  const Codec writer(to);
  out.reserve(out.size() + bytes.size());
  bool complete = true;
  while (!bytes.empty()) complete &= writer.put(reader.take(bytes), out);
  return complete;
}

std::u32string decodeString(std::string_view bytes, Ccsid ccsid) {
  const Codec reader(ccsid);
  std::u32string characters;
  characters.reserve(bytes.size());
  while (!bytes.empty()) characters += reader.take(bytes);
  return characters;
}

std::string encodeString(std::u32string_view characters, Ccsid ccsid) {
  const Codec writer(ccsid);
  std::string bytes;
  for (const char32_t character : characters) writer.put(character, bytes);
  return bytes;
}

std::size_t characterBytes(std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::Utf16) {
    const bool isPair = bytes.size() >= 4 && unitAt(bytes, 0) >> 10 == 0x36 && unitAt(bytes, 2) >> 10 == 0x37;
    return isPair ? 4 : std::min<std::size_t>(2, bytes.size());
  }
  if (encoding != Encoding::Utf8) return 1;
  const std::size_t size = std::countl_one(static_cast<unsigned char>(bytes[0]));
  if (size < 2 || size > 4 || size > bytes.size()) return 1;
  return std::ranges::all_of(bytes.substr(1, size - 1), [](char byte) { return (byte & 0xC0) == 0x80; })
             ? size
             : 1;
}

}  // namespace plumbline::engine
