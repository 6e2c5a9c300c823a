// The start, middle and end of each century, year, quarter, month, week, day, hour, minute and second.
#include "functions/timestamp_rounding.hpp"

#include "base/ascii.hpp"
#include "functions/datetime_fields.hpp"

namespace plumbline::engine::functions {
namespace {

constexpr std::int64_t startOfDay(std::int32_t day) { return std::int64_t{day} * secondsPerDay; }

std::int64_t secondsSinceDayZero(Timestamp moment) { return startOfDay(moment.day) + secondOfDay(moment); }

/// Months past December run on into later years.
std::int64_t startOfMonth(int year, int month) {
  return startOfDay(dayNumber({year + (month - 1) / 12, (month - 1) % 12 + 1, 1}));
}

/// The period of `months` months from the given one; rounding turns on the 16th or the 1st in its middle.
Period monthsFrom(int year, int month, int months) {
  return {startOfMonth(year, month), startOfMonth(year, month + months / 2) + startOfDay(months % 2 * 15),
          startOfMonth(year, month + months)};
}

Period evenPeriod(std::int64_t start, std::int64_t seconds) {
  return {start, start + seconds / 2, start + seconds};
}

Period weekFrom(std::int32_t day) { return evenPeriod(startOfDay(day), startOfDay(7)); }

template <int seconds>
Period clockPeriod(Timestamp moment) {
  return evenPeriod(secondsSinceDayZero(moment) / seconds * seconds, seconds);
}

std::int64_t startOfIsoYear(int year) { return startOfDay(thursdayOf(dayNumber({year, 1, 4})) - 3); }

struct NamedPeriod {
  /// Each with a blank on either side.
  std::string_view elements;
  PeriodAround around;
};

constexpr NamedPeriod namedPeriods[] = {
    {" CC SCC ",
     [](Timestamp at) { return monthsFrom((civilDate(at.day).year - 1) / 100 * 100 + 1, 1, 1200); }},
    {" YYYY SYYYY YEAR SYEAR YYY YY Y ",
     [](Timestamp at) { return monthsFrom(civilDate(at.day).year, 1, 12); }},
    {" IYYY IYY IY I ",
     [](Timestamp at) {
       const int year = isoYear(at.day);
       return Period{startOfIsoYear(year), startOfMonth(year, 7), startOfIsoYear(year + 1)};
     }},
    {" Q ", [](Timestamp at) { return monthsFrom(civilDate(at.day).year, quarterOf(at.day) * 3 - 2, 3); }},
    {" MONTH MON MM RM ",
     [](Timestamp at) { return monthsFrom(civilDate(at.day).year, civilDate(at.day).month, 1); }},
    {" WW ", [](Timestamp at) { return weekFrom(at.day - (dayOfYear(at.day) - 1) % 7); }},
    {" IW ", [](Timestamp at) { return weekFrom(at.day - isoWeekday(at.day) + 1); }},
    {" W ", [](Timestamp at) { return weekFrom(at.day - (civilDate(at.day).day - 1) % 7); }},
    {" DAY DY D ", [](Timestamp at) { return weekFrom(at.day - weekday(at.day) + 1); }},
    {" DDD DD J ", clockPeriod<secondsPerDay>},
    {" HH HH12 HH24 ", clockPeriod<3600>},
    {" MI ", clockPeriod<60>},
    {" SS ",
     [](Timestamp at) {
       const std::int64_t second = secondsSinceDayZero(at);
       const bool isPastHalf = at.picoseconds % picosPerSecond >= picosPerSecond / 2;
       return Period{second, isPastHalf ? second : second + 1, second + 1};
     }},
};

}  // namespace

PeriodAround periodNamed(std::string_view element) {
  const std::string word = asciiUpper(trimBlanks(element));
  for (const NamedPeriod& period : namedPeriods) {
    if (word.find(' ') == word.npos && period.elements.find(' ' + word + ' ') != word.npos)
      return period.around;
  }
  fail(conditions::badFormat, "'{}' is not a period", element);
}

Timestamp toPeriodStart(Timestamp moment, PeriodAround around, bool rounds) {
  const Period period = around(moment);
  const bool upward = rounds && secondsSinceDayZero(moment) >= period.turningPoint;
  return addPicoseconds({}, Int128{(upward ? period.end : period.start) - startOfDay(1)} * picosPerSecond);
}

}  // namespace plumbline::engine::functions
