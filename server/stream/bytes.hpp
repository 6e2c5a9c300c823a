// Big-endian integers and length-prefixed parts, in and out of byte strings.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace plumbline::server {

/// The peer sent what no driver would. It costs the peer its connection.
struct ProtocolFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr char ebcdicBlank = '\x40';
/// The protocol's flags and digits are EBCDIC characters.
inline constexpr std::uint8_t ebcdicZero = 0xF0;
inline constexpr std::uint8_t ebcdicOne = 0xF1;
inline constexpr std::uint8_t ebcdicYes = 0xE8;

/// Takes bytes from the front. To pass the end is a ProtocolFault.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw ProtocolFault("a request is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  template <std::integral Number>
  Number number() {
    std::uint64_t bits = 0;
    for (const char byte : take(sizeof(Number))) bits = bits << 8 | static_cast<unsigned char>(byte);
    return static_cast<Number>(bits);
  }
  std::uint8_t u8() { return number<std::uint8_t>(); }
  std::uint16_t u16() { return number<std::uint16_t>(); }
  std::uint32_t u32() { return number<std::uint32_t>(); }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

/// Appends to a string. Each number is cut to the width that its method names.
class Writer {
 public:
  explicit Writer(std::string& out) : out_(out) {}

  Writer& u8(auto number) { return put<1>(static_cast<std::uint64_t>(number)); }
  Writer& u16(auto number) { return put<2>(static_cast<std::uint64_t>(number)); }
  Writer& u32(auto number) { return put<4>(static_cast<std::uint64_t>(number)); }
  Writer& u64(auto number) { return put<8>(static_cast<std::uint64_t>(number)); }
  Writer& bytes(std::string_view bytes) {
    out_ += bytes;
    return *this;
  }
  Writer& fill(std::size_t count, char byte = 0) {
    out_.append(count, byte);
    return *this;
  }
  /// Cuts or pads EBCDIC text to `width`.
  Writer& padded(std::string_view text, std::size_t width) {
    text = text.substr(0, width);
    return bytes(text).fill(width - text.size(), ebcdicBlank);
  }
  /// A part is its length, its code point, and whatever `content` appends.
  Writer& part(std::uint16_t code, std::invocable auto content) {
    const std::size_t start = size();
    u32(0).u16(code);
    content();
    return closeLength(start);
  }
  Writer& part(std::uint16_t code, std::string_view content = {}) {
    return part(code, [&] { bytes(content); });
  }
  /// Sets the four bytes at `start` to the length of all that has been written from there.
  Writer& closeLength(std::size_t start) {
    const std::size_t length = size() - start;
    for (std::size_t i = 0; i < 4; ++i) out_[start + i] = static_cast<char>(length >> (24 - 8 * i));
    return *this;
  }
  std::size_t size() const { return out_.size(); }

 private:
  template <std::size_t Width>
  Writer& put(std::uint64_t bits) {
    std::array<char, Width> digits{};
    for (std::size_t i = 0; i < Width; ++i) digits[i] = static_cast<char>(bits >> (8 * (Width - 1 - i)));
    return bytes({digits.data(), Width});
  }

  std::string& out_;
};

/// Empties a buffer for its next use, and gives back the memory that one large request took.
template <class Buffer>
void recycle(Buffer& buffer) {
  constexpr std::size_t mostKeptBytes = std::size_t{4} << 20;
  if (buffer.capacity() * sizeof(buffer[0]) > mostKeptBytes) Buffer().swap(buffer);
  buffer.clear();
}

}  // namespace plumbline::server
