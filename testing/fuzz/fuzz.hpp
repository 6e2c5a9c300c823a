// What the fuzz targets share: each defines `fuzz`, and states what must hold with `require`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include <fmt/core.h>

void fuzz(std::string_view input);

inline void require(bool holds, std::string_view rule, std::string_view detail = {}) {
  if (holds) return;
  fmt::print(stderr, "broken: {}\n{}\n", rule, detail);
  std::abort();
}

// NOLINTNEXTLINE(misc-definitions-in-headers,readability-identifier-naming): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
