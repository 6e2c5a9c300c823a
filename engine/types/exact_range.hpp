// Whether a number lies in the range of an exact type.
#pragma once

#include <utility>

#include "types/data_type.hpp"
#include "types/decimal.hpp"

namespace plumbline::engine {

/// The number has the type's scale.
inline bool fitsType(const Value& number, const DataType& type) {
  if (!number.isSmall()) return type.isDecimal() && fitsPrecision(number, type.length);
  const std::int64_t coefficient = number.asInteger();
  switch (type.kind) {
    case TypeKind::SmallInt: return std::in_range<std::int16_t>(coefficient);
    case TypeKind::Integer: return std::in_range<std::int32_t>(coefficient);
    case TypeKind::BigInt: return true;
    default:
      return type.length > maxSmallPower ||
             (coefficient < smallPowerOfTen(type.length) && coefficient > -smallPowerOfTen(type.length));
  }
}

}  // namespace plumbline::engine
