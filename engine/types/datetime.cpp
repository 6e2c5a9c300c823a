#include "types/datetime.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>

#include "types/decimal.hpp"

namespace plumbline::engine {
namespace {

constexpr int lastYear = 9999;

std::int32_t checkedDay(Int128 day) {
  if (day < 1 || day > lastDay) fail(conditions::datetimeOutOfRange);
  return static_cast<std::int32_t>(day);
}

/// yyyymmdd from `earlier` to `later`. A borrowed month is as long as the earlier date's month.
std::int64_t dateDuration(CivilDate later, CivilDate earlier) {
  int days = later.day - earlier.day;
  int months = (later.year - earlier.year) * 12 + later.month - earlier.month;
  if (days < 0) {
    days += daysInMonth(earlier.year, earlier.month);
    --months;
  }
  return months / 12 * 10000 + months % 12 * 100 + days;
}

std::int64_t timeDuration(std::int32_t seconds) {
  const ClockTime time = clockTime(seconds);
  return time.hour * 10000 + time.minute * 100 + time.second;
}

}  // namespace

int daysInMonth(int year, int month) {
  return static_cast<int>(static_cast<unsigned>((std::chrono::year(year) / month / std::chrono::last).day()));
}

bool isValid(CivilDate date) {
  return date.year >= 1 && date.year <= lastYear && date.month >= 1 && date.month <= 12 && date.day >= 1 &&
         date.day <= daysInMonth(date.year, date.month);
}

bool isValid(ClockTime time) {
  return std::min({time.hour, time.minute, time.second}) >= 0 && time.hour <= 24 && time.minute < 60 &&
         time.second < 60 && secondsOf(time) <= secondsPerDay;
}

std::int32_t dayNumber(CivilDate date) {
  const std::chrono::sys_days day = std::chrono::year(date.year) / date.month / date.day;
  return static_cast<std::int32_t>(day.time_since_epoch().count()) + unixEpochDay;
}

CivilDate civilDate(std::int32_t day) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day - unixEpochDay))};
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day()))};
}

Timestamp momentOf(const Value& datetime) {
  if (datetime.kind() == Value::Kind::Date) return {datetime.asDate(), 0};
  if (datetime.kind() == Value::Kind::Time) return {1, datetime.asTime() * picosPerSecond};
  return datetime.asTimestamp();
}

Timestamp timestampFromUnixMicroseconds(std::int64_t microseconds) {
  return addPicoseconds({unixEpochDay, 0}, static_cast<Int128>(microseconds) * picosPerMicrosecond);
}

Timestamp cutFraction(Timestamp moment, int scale) {
  return {moment.day, moment.picoseconds - moment.picoseconds % smallPowerOfTen(12 - scale)};
}

std::int32_t addDays(std::int32_t day, std::int64_t days) {
  return checkedDay(static_cast<Int128>(day) + days);
}

std::int32_t addMonths(std::int32_t day, std::int64_t months, Warnings& warnings) {
  const CivilDate from = civilDate(day);
  const Int128 total = static_cast<Int128>(months) + from.year * 12 + from.month - 1;
  if (total < 12 || total >= (lastYear + 1) * 12) fail(conditions::datetimeOutOfRange);
  const int year = static_cast<int>(total) / 12;
  const int month = static_cast<int>(total) % 12 + 1;
  const int longest = daysInMonth(year, month);
  if (from.day > longest) warnings.add(conditions::dayClamped);
  return dayNumber({year, month, std::min(from.day, longest)});
}

Timestamp addPicoseconds(Timestamp moment, Int128 picoseconds) {
  const Int128 total = static_cast<Int128>(moment.day) * picosPerDay + moment.picoseconds + picoseconds;
  return {checkedDay(total / picosPerDay), static_cast<std::int64_t>(total % picosPerDay)};
}

Value dateDifference(std::int32_t a, std::int32_t b) {
  return Value::integer(a < b ? -dateDuration(civilDate(b), civilDate(a))
                              : dateDuration(civilDate(a), civilDate(b)));
}

Value timeDifference(std::int32_t a, std::int32_t b) { return Value::integer(timeDuration(a - b)); }

Value timestampDifference(Timestamp a, Timestamp b, int scale) {
  if (std::tie(a.day, a.picoseconds) < std::tie(b.day, b.picoseconds)) {
    return negateDecimal(timestampDifference(b, a, scale));
  }
  CivilDate earlier = civilDate(b.day);
  std::int64_t picoseconds = a.picoseconds - b.picoseconds;
  if (picoseconds < 0) {
    picoseconds += picosPerDay;
    ++earlier.day;  // even past the end of its month
  }
  const Int128 whole = dateDuration(civilDate(a.day), earlier) * 1'000'000 +
                       timeDuration(static_cast<std::int32_t>(picoseconds / picosPerSecond));
  return rescale(Value::wideDecimal(whole * picosPerSecond + picoseconds % picosPerSecond, 12), scale);
}

}  // namespace plumbline::engine
