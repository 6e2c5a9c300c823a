// A scratch folder in which tests write files and run the program.
#pragma once

#include <string>
#include <string_view>

namespace plumbline::harness::testing {

struct Ran {
  int code = 0;
  std::string out;
  std::string err;
};

class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  std::string path(std::string_view name) const;
  /// Returns its path.
  std::string write(std::string_view name, std::string_view text) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const;

  /// Runs a shell command here. `plumbline` is the program under test, and $SOURCE the checkout.
  Ran run(const std::string& command) const;

 private:
  std::string folder_;
};

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace plumbline::harness::testing
