// Weeks, names and other calendar facts that the datetime functions and formats share.
#pragma once

#include <array>
#include <string_view>

#include "types/datetime.hpp"

namespace plumbline::engine::functions {

inline constexpr std::array<std::string_view, 12> monthNames{"January",   "February", "March",    "April",
                                                             "May",       "June",     "July",     "August",
                                                             "September", "October",  "November", "December"};
inline constexpr std::array<std::string_view, 7> dayNames{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                          "Friday", "Saturday", "Sunday"};
/// The letters in the short form of either name.
inline constexpr std::size_t abbreviationLength = 3;
/// Text of up to this length can be a time but not a timestamp.
inline constexpr int longestTimeText = 8;

constexpr std::int32_t julianDay(std::int32_t day) { return day + 1721425; }
/// 1 on Sunday, 7 on Saturday.
constexpr int weekday(std::int32_t day) { return day % 7 + 1; }

inline std::int32_t firstDayOfYear(int year) { return dayNumber({year, 1, 1}); }
inline int dayOfYear(std::int32_t day) { return day - firstDayOfYear(civilDate(day).year) + 1; }
inline int quarterOf(std::int32_t day) { return (civilDate(day).month + 2) / 3; }
inline std::int32_t lastDayOfMonth(std::int32_t day) {
  const CivilDate date = civilDate(day);
  return day - date.day + daysInMonth(date.year, date.month);
}

/// An ISO week belongs to the year of its Thursday.
constexpr std::int32_t thursdayOf(std::int32_t day) { return day - isoWeekday(day) + 4; }
inline int isoYear(std::int32_t day) { return civilDate(thursdayOf(day)).year; }
inline int isoWeek(std::int32_t day) { return (dayOfYear(thursdayOf(day)) + 6) / 7; }

}  // namespace plumbline::engine::functions
