// The types in which two others meet: as a result, and in a comparison.
#pragma once

#include <optional>
#include <utility>

#include "types/data_type.hpp"

namespace plumbline::engine {

/// INTEGER for SMALLINT and DOUBLE for REAL, as in arithmetic; any other type as it is.
DataType promoted(const DataType& type);

/// The result type of UNION, CASE or COALESCE over the two; none when they are not compatible.
std::optional<DataType> commonType(const DataType& a, const DataType& b, const DecimalRules& rules = {});

/// What each side must be converted to (with Conversion::Implicit) for `compare` and `hash` to work.
/// A side keeps its type where it can. None when the two cannot be compared.
std::optional<std::pair<DataType, DataType>> comparisonTypes(const DataType& a, const DataType& b);

}  // namespace plumbline::engine
