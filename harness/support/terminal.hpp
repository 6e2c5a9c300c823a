// Colour and progress, both only on a terminal.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace plumbline::harness {

enum class Tint : std::uint8_t { Bold = 1, Faint = 2, Red = 31, Green = 32, Yellow = 33 };

class Painter {
 public:
  /// Paints nothing.
  Painter() = default;
  /// Paints if the stream is a terminal and NO_COLOR is not set.
  explicit Painter(std::FILE* stream);

  std::string operator()(Tint tint, std::string_view text) const;

 private:
  bool enabled_ = false;
};

/// One line on standard error that shows how far a long job is.
class Progress {
 public:
  Progress() = default;
  ~Progress() { clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void show(std::size_t done, std::size_t total, std::string_view noun);
  /// Call before printing anything else.
  void clear();

 private:
  std::chrono::steady_clock::time_point lastDrawn_ = std::chrono::steady_clock::now();
  bool drawn_ = false;
};

}  // namespace plumbline::harness
