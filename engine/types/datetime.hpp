// The calendar, and arithmetic on dates, times and timestamps. Day 1 is Monday 0001-01-01.
#pragma once

#include <cstdint>

#include "base/error.hpp"
#include "types/value.hpp"

namespace plumbline::engine {

/// 9999-12-31.
inline constexpr std::int32_t lastDay = 3652059;
/// 1970-01-01.
inline constexpr std::int32_t unixEpochDay = 719163;
inline constexpr std::int32_t secondsPerDay = 86400;
inline constexpr std::int64_t picosPerMicrosecond = 1'000'000;
inline constexpr std::int64_t picosPerSecond = 1'000'000'000'000;
inline constexpr std::int64_t picosPerDay = secondsPerDay * picosPerSecond;

struct CivilDate {
  int year = 1;
  int month = 1;
  int day = 1;
};

struct ClockTime {
  int hour = 0;
  int minute = 0;
  int second = 0;
};

int daysInMonth(int year, int month);
bool isValid(CivilDate date);
/// 24.00.00 is.
bool isValid(ClockTime time);

std::int32_t dayNumber(CivilDate date);
CivilDate civilDate(std::int32_t day);
/// 1 on Monday, 7 on Sunday.
constexpr int isoWeekday(std::int32_t day) { return (day + 6) % 7 + 1; }

constexpr std::int32_t secondsOf(ClockTime time) { return time.hour * 3600 + time.minute * 60 + time.second; }
constexpr ClockTime clockTime(std::int32_t seconds) {
  return {seconds / 3600, seconds / 60 % 60, seconds % 60};
}

constexpr std::int32_t secondOfDay(Timestamp moment) {
  return static_cast<std::int32_t>(moment.picoseconds / picosPerSecond);
}

/// A date as its midnight, a time as that time on day 1, or a timestamp.
Timestamp momentOf(const Value& datetime);
Timestamp timestampFromUnixMicroseconds(std::int64_t microseconds);
/// With `scale` digits of the seconds' fraction left.
Timestamp cutFraction(Timestamp moment, int scale);

// These fail with -183 when the result is outside the years 1 to 9999.
std::int32_t addDays(std::int32_t day, std::int64_t days);
/// A day that the new month lacks becomes its last, with a warning.
std::int32_t addMonths(std::int32_t day, std::int64_t months, Warnings& warnings);
Timestamp addPicoseconds(Timestamp moment, Int128 picoseconds);

/// `a - b` as the decimal durations yyyymmdd, hhmmss and yyyymmddhhmmss.f (with `scale` digits of f).
Value dateDifference(std::int32_t a, std::int32_t b);
Value timeDifference(std::int32_t a, std::int32_t b);
Value timestampDifference(Timestamp a, Timestamp b, int scale);

}  // namespace plumbline::engine
