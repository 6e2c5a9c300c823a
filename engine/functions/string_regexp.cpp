// The REGEXP_ functions and the REGEXP_LIKE predicate.
#include <string>

#include "functions/cached.hpp"
#include "functions/characters.hpp"
#include "functions/entry.hpp"
#include "functions/regex.hpp"
#include "types/text.hpp"

namespace plumbline::engine::functions {
namespace {

/// Where a function has its optional arguments; beyond every call's arguments if it lacks one.
struct RegexpLayout {
  static constexpr std::size_t lacking = 9;
  std::size_t start = lacking;
  std::size_t occurrence = lacking;
  std::size_t flags = lacking;
  std::size_t group = lacking;
};

/// The arguments that the functions share. Matching is done in UTF-8, to which the source is converted.
class RegexpSearch {
 public:
  RegexpSearch(CallSite& call, RegexpLayout at) : at_(at), source_(call.text(0)) {
    for (const std::size_t i : {std::size_t{0}, std::size_t{1}, at.flags}) {
      if (call.has(i)) takeUtf8(call, i);
    }
    for (const std::size_t i : {at.start, at.occurrence, at.group}) call.integer(i);
  }

  static void takeUtf8(CallSite& call, std::size_t i) {
    const DataType given = call.text(i);
    call.take(i, DataType::clob(1, utf8Ccsid).lobString(std::int64_t{given.length} * maxUtf8Growth));
  }

  const DataType& source() const { return source_; }

  void forEachMatch(Values v, FunctionRef<bool(const Regex::Match&)> visit) {
    const Value flags = at_.flags < v.size() ? v[at_.flags] : Value();
    const Regex& regex = cached_.get(v[1], flags, [&] {
      return Regex(v[1].bytes(), flags.isNull() ? "" : flags.bytes(), source_.ccsid == jobCcsid);
    });
    const std::int64_t start = integerOr(v, at_.start, 1);
    const std::int64_t group = integerOr(v, at_.group, 0);
    if (start < 1) fail(conditions::badArgument, "the search cannot start at position {}", start);
    if (group < 0 || group > regex.groupCount()) fail(conditions::badRegularExpressionGroup, "{}", group);
    const Characters text(v[0]);
    if (start == 1 || start <= text.count())
      regex.forEachMatch(v[0].bytes(), text.offsetOf(start - 1), visit);
  }

  /// The wanted group of the wanted occurrence; without data if there is none.
  std::string_view find(Values v) {
    std::int64_t remaining = integerOr(v, at_.occurrence, 1);
    if (remaining < 1) fail(conditions::badArgument, "occurrences count from 1");
    std::string_view found;
    forEachMatch(v, [&](const Regex::Match& match) {
      if (--remaining == 0) found = match[integerOr(v, at_.group, 0)];
      return remaining > 0;
    });
    return found;
  }

 private:
  RegexpLayout at_;
  DataType source_;
  Cached<Regex> cached_;
};

/// The start may be left out before the flags.
RegexpLayout startAndFlags(const CallSite& call) {
  if (call.size() == 3 && call.type(2).isString()) return {.flags = 2};
  return {.start = 2, .flags = 3};
}

ScalarBinding bindRegexpCount(CallSite& call) {
  return call.returns(DataType::integer(),
                      [search = RegexpSearch(call, startAndFlags(call))](Values v) mutable {
                        std::int64_t count = 0;
                        search.forEachMatch(v, [&](const Regex::Match&) { return ++count > 0; });
                        return Value::integer(count);
                      });
}

ScalarBinding bindRegexpInstr(CallSite& call) {
  constexpr std::size_t returnOption = 4;
  call.integer(returnOption);
  RegexpSearch search(call, {.start = 2, .occurrence = 3, .flags = 5, .group = 6});
  return call.returns(DataType::integer(), [search](Values v) mutable {
    const std::int64_t afterMatch = integerOr(v, returnOption, 0);
    if (afterMatch != 0 && afterMatch != 1) fail(conditions::badArgument, "the return option must be 0 or 1");
    const std::string_view found = search.find(v);
    if (found.data() == nullptr) return Value::integer(0);
    return Value::integer(
        Characters(v[0]).positionAt(found.data() - v[0].bytes().data() + afterMatch * found.size()) + 1);
  });
}

ScalarBinding bindRegexpSubstr(CallSite& call) {
  RegexpSearch search(call, {.start = 2, .occurrence = 3, .flags = 4, .group = 5});
  return call.returns(varyingLike(search.source(), search.source().length), [search](Values v) mutable {
    const std::string_view found = search.find(v);
    return found.data() == nullptr ? Value() : stringFromUtf8(found, search.source().ccsid);
  });
}

ScalarBinding bindRegexpReplace(CallSite& call) {
  constexpr RegexpLayout layout{.start = 3, .occurrence = 4, .flags = 5};
  RegexpSearch search(call, layout);
  const std::int64_t sourceLength = search.source().length;
  const std::int64_t replacementLength = call.has(2) ? call.text(2).length : 0;
  if (call.has(2)) RegexpSearch::takeUtf8(call, 2);
  const DataType result = varyingLike(search.source(), sourceLength + (sourceLength + 1) * replacementLength);
  return call.returns(result, [search, result, occurrenceAt = layout.occurrence](Values v) mutable {
    const std::int64_t only = integerOr(v, occurrenceAt, 0);
    if (only < 0) fail(conditions::badArgument, "the occurrence is negative");
    std::string_view rest = v[0].bytes();
    std::string text;
    std::int64_t seen = 0;
    search.forEachMatch(v, [&](const Regex::Match& match) {
      if (++seen < only) return true;
      const std::size_t skipped = match[0].data() - rest.data();
      text += rest.substr(0, skipped);
      rest.remove_prefix(skipped + match[0].size());
      if (v.size() > 2) Regex::expand(v[2].bytes(), match, text);
      checkFits(text.size() / maxUtf8Growth, result);
      return only == 0;
    });
    Value replaced = stringFromUtf8(text.append(rest), result.ccsid);
    checkFits(replaced.bytes().size(), result);
    return replaced;
  });
}

constexpr Entry regexpEntries[] = {
    {"REGEXP_COUNT REGEXP_MATCH_COUNT", "(string, pattern [, start] [, flags])",
     "How many times the pattern matches.", bindRegexpCount},
    {"REGEXP_INSTR", "(string, pattern [, start [, occurrence [, return-option [, flags [, group]]]]])",
     "The position where a match starts, or with option 1 the one after it; 0 if there is none.",
     bindRegexpInstr},
    {"REGEXP_REPLACE", "(string, pattern [, replacement [, start [, occurrence [, flags]]]])",
     "The string with every match, or one, replaced. $1 in the replacement is the first group.",
     bindRegexpReplace},
    {"REGEXP_SUBSTR REGEXP_EXTRACT", "(string, pattern [, start [, occurrence [, flags [, group]]]])",
     "The text of a match or of one of its groups; null if there is none.", bindRegexpSubstr},
};

constexpr Entry regexpPredicateEntries[] = {
    {"REGEXP_LIKE", "(string, pattern [, start] [, flags])", "Whether the pattern matches anywhere.",
     [](CallSite& call) {
       return call.returns(DataType::boolean(),
                           [search = RegexpSearch(call, startAndFlags(call))](Values v) mutable {
                             return Value::boolean(search.find(v).data() != nullptr);
                           });
     }},
};

}  // namespace

constinit const Family stringRegexp{"string", regexpEntries};
constinit const Family regexpOperator{"", regexpPredicateEntries};

}  // namespace plumbline::engine::functions
