// A registry entry: all that there is to know about one built-in function.
#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "base/error.hpp"
#include "functions/call_site.hpp"

namespace plumbline::engine::functions {

using ScalarBinder = ScalarBinding (*)(CallSite&);
using AggregateBinder = AggregateBinding (*)(CallSite&);

/// The function needs more than its arguments' values, so the statement's binder makes it.
struct PartOfLanguage {};

/// Db2 for i has the function and this engine does not.
struct Missing {
  bool isAggregate = false;
};

struct Entry {
  /// The name and then its synonyms, separated by blanks.
  std::string_view names;
  /// As the reference shows them. They also fix how many arguments a call takes: one for each word
  /// in lower case, optional in brackets or beside `*`, and any number more after `...`.
  std::string_view parameters;
  std::string_view summary;
  std::variant<Missing, PartOfLanguage, ScalarBinder, AggregateBinder> binder;
};

struct Family {
  /// Empty for operators, which the reference does not list.
  std::string_view name;
  std::span<const Entry> entries;
};

// Each is defined in the file of that name.
extern const Family aggregateBasic, aggregateOrdered, aggregateStatistics;
extern const Family castDatetime, castFormat, castNumbers, castStrings;
extern const Family datetimeArithmetic, datetimeParts;
extern const Family general, hashes;
extern const Family numericBasic, numericBits, numericDecFloat, numericMath;
extern const Family stringBuilding, stringBytes, stringMapping, stringRegexp, stringSearch, stringSlices;
// Defined beside the functions that they share their work with.
extern const Family likeOperator, negationOperator, regexpOperator;
// Defined in descriptions.cpp.
extern const Family arrays, json, olap, platform, xml;

}  // namespace plumbline::engine::functions
