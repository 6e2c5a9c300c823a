#include "tests/sandbox.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/wait.h>

#include "support/files.hpp"
#include "targets/process.hpp"

namespace plumbline::harness::testing {

Sandbox::Sandbox() : folder_(std::filesystem::temp_directory_path() / "plumbline-test-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Sandbox::path(std::string_view name) const { return fmt::format("{}/{}", folder_, name); }

std::string Sandbox::write(std::string_view name, std::string_view text) const {
  writeText(path(name), text);
  return path(name);
}

std::string Sandbox::read(std::string_view name) const { return readText(path(name)); }

bool Sandbox::has(std::string_view name) const { return std::filesystem::exists(path(name)); }

Ran Sandbox::run(const std::string& command) const {
  const std::string script = fmt::format(
      "cd {} && export PATH={}:\"$PATH\" SOURCE={} && ({}\n) </dev/null >.out 2>.err", shellQuoted(folder_),
      shellQuoted(besideFile(PLUMBLINE_PROGRAM, ".")), shellQuoted(PLUMBLINE_SOURCE_DIR), command);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

}  // namespace plumbline::harness::testing
