// The JSON library, as we use it: keys keep their order. Heavy, so include it from few files.
#pragma once

#include <exception>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace plumbline::harness {

using Json = nlohmann::ordered_json;

/// On one line unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
inline std::string jsonText(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// The JSON library's message, without its catalogue number.
inline std::string_view causeOf(const std::exception& error) {
  const std::string_view text = error.what();
  return text.starts_with("[json.") ? text.substr(text.find("] ") + 2) : text;
}

}  // namespace plumbline::harness
