// Functions that build a string out of others.
#include <string>

#include "base/memory.hpp"
#include "functions/characters.hpp"
#include "functions/entry.hpp"
#include "types/code_pages.hpp"
#include "types/conversion.hpp"

namespace plumbline::engine::functions {
namespace {

/// The length of a result whose size is not known until it runs.
int unknownLength(const DataType& source) {
  if (source.isLob()) return (1 << 20) / source.unitBytes();
  return 4000 / source.unitBytes();
}

/// Takes an argument that cannot be negative, and returns it if it is a constant.
std::optional<std::int64_t> takeCount(CallSite& call, std::size_t i) {
  const std::optional<std::int64_t> count = call.integer(i);
  if (count && (*count < 0 || *count > maxLength(TypeKind::Clob))) call.reject(i, "is out of range");
  return count;
}

std::int64_t countArgument(const Value& count) {
  if (count.asInteger() < 0) fail(conditions::badSubstring, "{} is negative", count.asInteger());
  return std::min<std::int64_t>(count.asInteger(), std::int64_t{maxLength(TypeKind::Clob)} + 1);
}

std::string repeated(std::string_view bytes, std::int64_t times, const DataType& result) {
  checkFits(Int128{times} * bytes.size(), result);
  const std::size_t size = bytes.size() * times;
  requireMemory(2 * size);  // here, and in the value
  std::string all(bytes.substr(0, size));
  all.reserve(size);
  while (all.size() < size) all.append(all, 0, size - all.size());
  return all;
}

/// A shift-in and a shift-out that meet are dropped, and blanks make up a fixed length.
Value joinedMixed(Values v, const DataType& result) {
  const std::string_view left = v[0].bytes();
  const std::string_view right = v[1].bytes();
  if (!left.ends_with(shiftIn) || !right.starts_with(shiftOut)) return joined({left, right}, result);
  return joined({left.substr(0, left.size() - 1), right.substr(1), result.isFixedLength() ? "\x40\x40" : ""},
                result);
}

ScalarBinding bindConcat(CallSite& call) {
  const DataType common = call.commonString(0, 1);
  const DataType& left = call.parameters()[0];
  const DataType& right = call.parameters()[1];
  const std::int64_t length = std::int64_t{left.length} + right.length;
  const bool staysFixed = left.isFixedLength() && right.isFixedLength() && length <= maxLength(left.kind);
  const DataType result = staysFixed ? left.fixedString(length) : varyingLike(common, length);
  if (result.isMixed()) return call.returns(result, [result](Values v) { return joinedMixed(v, result); });
  return call.returns(result, [result](Values v) {
    checkFits(v[0].bytes().size() + v[1].bytes().size(), result);
    return v[0].followedBy(v[1]);
  });
}

/// Where INSERT and OVERLAY have their arguments.
struct SpliceArguments {
  std::size_t inserted;
  std::size_t start;
  std::size_t length;
};

ScalarBinding bindSplice(CallSite& call, SpliceArguments at) {
  const DataType common = call.commonString(0, at.inserted);
  const std::int64_t sourceLength = call.parameters()[0].length;
  const std::optional<std::int64_t> start = call.integer(at.start);
  const std::optional<std::int64_t> length = call.has(at.length) ? takeCount(call, at.length) : 1;
  if (start && (*start < 1 || *start > sourceLength + 1)) call.reject(at.start, "is outside the string");
  const bool isKnown = start && length && common.ccsid != utf8Ccsid;
  const std::int64_t removed = isKnown ? std::min(sourceLength - *start + 1, *length) : 0;
  const DataType result = varyingLike(common, sourceLength - removed + call.parameters()[at.inserted].length);
  return call.returns(result, [at, result](Values v) {
    const Characters source(v[0]);
    const std::int64_t position = v[at.start].asInteger();
    if (position < 1 || position > source.count() + 1) {
      fail(conditions::badSubstring, "position {} is outside the string", position);
    }
    const std::int64_t count = at.length < v.size() ? countArgument(v[at.length]) : 1;
    return joined({source.before(position - 1), v[at.inserted].bytes(), source.from(position - 1 + count)},
                  result);
  });
}

ScalarBinding bindPad(CallSite& call, bool onLeft) {
  constexpr int roomForPadding = 100;
  const DataType source = call.string(0);
  const std::optional<std::int64_t> length = takeCount(call, 1);
  if (call.has(2)) call.stringLike(2, source);
  const DataType result = varyingLike(source, length ? unitsFor(source, std::max<std::int64_t>(*length, 1))
                                                     : std::int64_t{source.length} + roomForPadding);
  if (length > result.length) call.reject(1, "is longer than a string can be");
  // A graphic string is counted in units, so that a surrogate pair is two.
  const Encoding counted = source.isGraphic() ? Encoding::Binary : source.encoding();
  const std::int64_t unit = source.unitBytes();
  return call.returns(result, [=, blank = typeDefault(source.fixedString(1))](Values v) {
    const Characters string(v[0].bytes(), counted);
    const std::int64_t wanted = countArgument(v[1]) * unit;
    const std::int64_t missing = wanted - string.count();
    const std::string_view padBytes = (v.size() > 2 ? v[2] : blank).bytes();
    if (missing <= 0 || padBytes.empty()) return joined({string.before(wanted)}, result);
    const Characters pad(padBytes, counted);
    const std::string whole = repeated(padBytes, missing / pad.count(), result);
    const std::string_view part = pad.before(missing % pad.count());
    return onLeft ? joined({whole, part, v[0].bytes()}, result) : joined({v[0].bytes(), whole, part}, result);
  });
}

ScalarBinding bindRepeat(CallSite& call) {
  const DataType source = call.string(0);
  call.requireType(1);
  const std::optional<std::int64_t> times = takeCount(call, 1);
  const DataType result = varyingLike(source, times ? *times * source.length : unknownLength(source));
  return call.returns(result, [result](Values v) {
    const std::int64_t count = countArgument(v[1]);
    if (Int128{count} * v[0].bytes().size() > result.storageBytes()) {
      fail(conditions::stringOverflow, "it does not fit {}", result.spelling());
    }
    return Value::string(repeated(v[0].bytes(), count, result), result.encoding());
  });
}

ScalarBinding bindSpace(CallSite& call) {
  const std::optional<std::int64_t> count = takeCount(call, 0);
  if (count == 0 || count > maxLength(TypeKind::VarChar))
    call.reject(0, "is not a length that a string can have");
  const DataType result = DataType::varchar(
      static_cast<int>(count.value_or(unknownLength(DataType::varchar(1)))), jobCcsids.ofResults());
  return call.returns(result, [result](Values v) {
    const std::int64_t size = countArgument(v[0]);
    checkFits(size, result);
    return padded(size, {}, 0, result.encoding());
  });
}

ScalarBinding bindReplace(CallSite& call) {
  const DataType common = call.commonString(0, 1);
  const std::int64_t source = call.parameters()[0].length;
  const DataType& search = call.parameters()[1];
  const std::int64_t replacement = call.has(2) ? call.stringLike(2, common).length : 0;
  const bool knowsSearchLength =
      search.isFixedLength() || (call.argument(1).constant && search == call.type(1));
  const std::int64_t shortest = knowsSearchLength ? std::max(search.length, 1) : 1;
  const DataType result =
      varyingLike(common, std::max(source, source / shortest * replacement + source % shortest));
  return call.returns(result, [result](Values v) {
    const std::string_view bytes = v[0].bytes();
    const std::string_view sought = v[1].bytes();
    if (sought.empty()) return v[0];
    const Characters characters(v[0]);
    std::string head;
    std::size_t done = 0;
    for (std::size_t at = characters.find(sought); at != bytes.npos; at = characters.find(sought, done)) {
      head += bytes.substr(done, at - done);
      if (v.size() > 2) head += v[2].bytes();
      checkFits(head.size(), result);
      requireMemory(2 * head.size());
      done = at + sought.size();
    }
    return joined({head, bytes.substr(done)}, result);
  });
}

constexpr Entry buildingEntries[] = {
    {"CONCAT ||", "(string, string)", {2, 2}, "The two strings joined, trailing blanks kept.", bindConcat},
    {"INSERT",
     "(string, start, length, inserted)",
     {4, 4},
     "The string with some characters replaced by another string.",
     ByCharacter{[](CallSite& call) { return bindSplice(call, {.inserted = 3, .start = 1, .length = 2}); }}},
    {"LPAD",
     "(string, length [, pad])",
     {2, 3},
     "The string padded on the left, or cut on the right, to a length.",
     [](CallSite& call) { return bindPad(call, true); }},
    {"OVERLAY",
     "(string, inserted, start [, length])",
     {3, 4},
     "As INSERT; with no length it replaces one character. Also written with PLACING, FROM and FOR.",
     ByCharacter{[](CallSite& call) { return bindSplice(call, {.inserted = 1, .start = 2, .length = 3}); }}},
    {"REPEAT", "(string, times)", {2, 2}, "The string several times over.", bindRepeat},
    {"REPLACE",
     "(string, search [, replacement])",
     {2, 3},
     "The string with every occurrence replaced, or removed.",
     ByCharacter{bindReplace}},
    {"RPAD",
     "(string, length [, pad])",
     {2, 3},
     "The string padded or cut on the right to a length.",
     [](CallSite& call) { return bindPad(call, false); }},
    {"SPACE", "(length)", {1, 1}, "That many blanks.", bindSpace},
};

}  // namespace

constinit const Family stringBuilding{"string", buildingEntries};

}  // namespace plumbline::engine::functions
