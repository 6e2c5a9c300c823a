// The periods that ROUND_TIMESTAMP and TRUNC_TIMESTAMP go to.
#pragma once

#include <string_view>

#include "types/value.hpp"

namespace plumbline::engine::functions {

/// Where the period around a moment starts, where rounding turns upward, and where the next one starts:
/// each in seconds from the start of day 0.
struct Period {
  std::int64_t start;
  std::int64_t turningPoint;
  std::int64_t end;
};

using PeriodAround = Period (*)(Timestamp);

/// By a format element such as `YYYY` or `HH`, in any letter case. Fails with -20447 for another.
PeriodAround periodNamed(std::string_view element);

/// Fails with -183 if the result is outside the years 1 to 9999.
Timestamp toPeriodStart(Timestamp moment, PeriodAround around, bool rounds);

}  // namespace plumbline::engine::functions
