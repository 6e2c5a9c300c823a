// The layouts of the values that GENERATE_UNIQUE and GENERATE_UUID make.
#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

#include "functions/internal_form.hpp"

namespace plumbline::engine::functions {

/// Microseconds since 1970, then a serial number; both big-endian.
inline constexpr int uniqueClockBytes = 7;
inline constexpr int uniqueSerialBytes = 6;
inline constexpr int uniqueValueBytes = uniqueClockBytes + uniqueSerialBytes;

inline constexpr int uuidBytes = 16;
inline constexpr std::string_view uuidPicture = "XXXXXXXX-XXXX-XXXX-XXXX-XXXXXXXXXXXX";

inline std::string uuidText(std::string_view bytes, bool inLowerCase) {
  const UInt128 number = fromBigEndian(bytes);
  std::string text = inLowerCase ? fmt::format("{:032x}", number) : fmt::format("{:032X}", number);
  for (std::size_t i = 0; i < uuidPicture.size(); ++i) {
    if (uuidPicture[i] == '-') text.insert(i, 1, '-');
  }
  return text;
}

}  // namespace plumbline::engine::functions
