// Db2's regular expressions, which are ICU's, run on RE2. All text here is UTF-8.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/conditions.hpp"
#include "base/function_ref.hpp"

namespace re2 {
class RE2;
}

namespace plumbline::engine::functions {

class Regex {
 public:
  /// The whole match and then each group; a group that took no part has no data.
  using Match = std::vector<std::string_view>;

  /// Fails with -20558 for a bad pattern or flag, and with 0A000 for what RE2 cannot do.
  /// `isLatin1` promises that the text has no other characters, which makes \w far cheaper.
  Regex(std::string_view pattern, std::string_view flags, bool isLatin1);

  int groupCount() const;

  /// Visits the matches from a byte offset on, until `visit` returns false.
  void forEachMatch(std::string_view text, std::size_t offset, FunctionRef<bool(const Match&)> visit) const;

  /// Appends the replacement, in which $n and \n stand for a group.
  static void expand(std::string_view replacement, const Match& match, std::string& out);

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace plumbline::engine::functions
