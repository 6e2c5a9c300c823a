// Formats such as 'YYYY-MM-DD HH24:MI', for writing timestamps and for reading them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "types/context.hpp"

namespace plumbline::engine::functions {

class TimestampFormat {
 public:
  enum class Use : std::uint8_t { Writing, Reading };

  enum class Field : std::uint8_t {
    Separator,
    Century,
    Year,
    /// A year whose century is the one that brings it nearest to today.
    NearYear,
    IsoYear,
    Quarter,
    Month,
    MonthName,
    WeekOfYear,
    WeekOfMonth,
    IsoWeek,
    DayOfYear,
    Day,
    Weekday,
    IsoWeekday,
    DayName,
    JulianDay,
    Hour24,
    Hour12,
    Meridian,
    Minute,
    Second,
    SecondOfDay,
    Fraction
  };

  struct Element {
    Field field;
    /// Digits; for a name, the letters of its short form, or 0 for all of it.
    int width;
    /// As written, since names follow its letter case.
    std::string spelling;
  };

  /// Fails with -20447.
  TimestampFormat(std::string_view format, Use use);

  std::string write(Timestamp moment) const;
  /// Fails with -20448 if the text has another shape, and with -181 if it names no real moment.
  Timestamp read(std::string_view text, ValueContext& context) const;

  /// Whether reading takes the year or the month from today's date.
  bool needsToday() const;

 private:
  void checkReadable(std::string_view format) const;

  std::vector<Element> elements_;
};

}  // namespace plumbline::engine::functions
