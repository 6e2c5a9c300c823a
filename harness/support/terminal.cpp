#include "support/terminal.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

namespace plumbline::harness {
namespace {

bool takesEscapes(std::FILE* stream) {
  const char* terminal = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

Painter::Painter(std::FILE* stream) {
  const char* noColour = std::getenv("NO_COLOR");
  enabled_ = takesEscapes(stream) && (noColour == nullptr || *noColour == '\0');
}

std::string Painter::operator()(Tint tint, std::string_view text) const {
  return enabled_ ? fmt::format("\x1B[{}m{}\x1B[0m", static_cast<int>(tint), text) : std::string(text);
}

void Progress::show(std::size_t done, std::size_t total, std::string_view noun) {
  const auto now = std::chrono::steady_clock::now();
  if (now - lastDrawn_ < std::chrono::milliseconds(200)) return;
  lastDrawn_ = now;
  if (!takesEscapes(stderr)) return;
  fmt::print(stderr, "\r{} of {} {}\x1B[K", done, total, noun);
  drawn_ = true;
}

void Progress::clear() {
  if (drawn_) std::fputs("\r\x1B[K", stderr);
  drawn_ = false;
}

}  // namespace plumbline::harness
