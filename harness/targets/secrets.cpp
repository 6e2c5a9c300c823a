#include "targets/secrets.hpp"

#include <algorithm>
#include <cstdlib>

#include <re2/re2.h>
#include <unistd.h>

#include "support/text.hpp"

namespace plumbline::harness {

void Secrets::add(std::string secret) {
  if (secret.empty()) return;
  secrets_.push_back(std::move(secret));
  std::ranges::stable_sort(secrets_, std::greater(), &std::string::size);
}

void Secrets::addFoundIn(const std::string& text) {
  const auto forEachMatch = [&](const RE2& pattern, const auto& use) {
    re2::StringPiece rest(text);
    for (std::string found; RE2::FindAndConsume(&rest, pattern, &found);) use(found);
  };
  // Where a password ends depends on whether a shell, a URL or ODBC reads it: take each reading.
  const std::string key = R"((?i)(?:(?:PWD|PASSWORD|PASSWD|SECRET|TOKEN)\s*=\s*|--PASSWORD\s+))";
  for (const char* value : {R"(\{((?:[^}]|\}\})*)\})", "'([^']*)'", R"re("([^"]*)")re", R"(([^;{'"][^;]*);)",
                            R"(([^;\s{'"][^;\s'"]*))", R"(([^;&\s{'"][^;&\s'"]*))"}) {
    forEachMatch(RE2(key + value), [&](const std::string& found) { add(found); });
  }
  forEachMatch(RE2(R"(://[^/:@\s]+:([^@\s]+)@)"), [&](const std::string& found) { add(found); });
  forEachMatch(RE2(R"((?i)\$\{?(\w*(?:PASS|\wPWD|SECRET|TOKEN|KEY)\w*))"), [&](const std::string& name) {
    if (const char* value = std::getenv(name.c_str())) add(value);
  });
}

void Secrets::addFromEnvironment() {
  static const RE2 secret(R"((?is)\w*(?:PASSWORD|PASSWD|_PWD|_SECRET|_TOKEN)=(.{4,}))");
  std::string value;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (RE2::FullMatch(*entry, secret, &value)) add(value);
  }
}

std::string Secrets::masked(std::string text) const {
  for (const std::string& secret : secrets_) text = replaceAll(std::move(text), secret, "***");
  return text;
}

}  // namespace plumbline::harness
