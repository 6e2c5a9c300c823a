// Splits a timestamp format into its elements, and writes or reads each.
#include "functions/timestamp_format.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "base/ascii.hpp"
#include "functions/datetime_fields.hpp"
#include "types/decimal.hpp"

namespace plumbline::engine::functions {
namespace {

using Field = TimestampFormat::Field;
using Element = TimestampFormat::Element;

constexpr std::string_view formatSeparators = "-./,';: ";

struct KnownElement {
  std::string_view word;
  Field field;
  int width;
};

/// A word comes before those that it starts with.
constexpr KnownElement knownElements[] = {
    {"A.M.", Field::Meridian, 0},     {"P.M.", Field::Meridian, 0},  {"AM", Field::Meridian, 0},
    {"PM", Field::Meridian, 0},       {"CC", Field::Century, 2},     {"DAY", Field::DayName, 0},
    {"DY", Field::DayName, 3},        {"DDD", Field::DayOfYear, 3},  {"DD", Field::Day, 2},
    {"D", Field::Weekday, 1},         {"FF10", Field::Fraction, 10}, {"FF11", Field::Fraction, 11},
    {"FF12", Field::Fraction, 12},    {"FF1", Field::Fraction, 1},   {"FF2", Field::Fraction, 2},
    {"FF3", Field::Fraction, 3},      {"FF4", Field::Fraction, 4},   {"FF5", Field::Fraction, 5},
    {"FF6", Field::Fraction, 6},      {"FF7", Field::Fraction, 7},   {"FF8", Field::Fraction, 8},
    {"FF9", Field::Fraction, 9},      {"FF", Field::Fraction, 6},    {"HH24", Field::Hour24, 2},
    {"HH12", Field::Hour12, 2},       {"HH", Field::Hour12, 2},      {"ID", Field::IsoWeekday, 1},
    {"IW", Field::IsoWeek, 2},        {"IYYY", Field::IsoYear, 4},   {"IYY", Field::IsoYear, 3},
    {"IY", Field::IsoYear, 2},        {"I", Field::IsoYear, 1},      {"J", Field::JulianDay, 7},
    {"MI", Field::Minute, 2},         {"MM", Field::Month, 2},       {"MONTH", Field::MonthName, 0},
    {"MON", Field::MonthName, 3},     {"MS", Field::Fraction, 3},    {"NNNNNN", Field::Fraction, 6},
    {"Q", Field::Quarter, 1},         {"RRRR", Field::NearYear, 4},  {"RR", Field::NearYear, 2},
    {"SSSSS", Field::SecondOfDay, 5}, {"SS", Field::Second, 2},      {"US", Field::Fraction, 6},
    {"WW", Field::WeekOfYear, 2},     {"W", Field::WeekOfMonth, 1},  {"YYYY", Field::Year, 4},
    {"YYY", Field::Year, 3},          {"YY", Field::Year, 2},        {"Y", Field::Year, 1}};

/// The components that reading a field sets, as bits; none if the field can only be written.
unsigned componentsOf(Field field) {
  enum : unsigned {
    year = 1,
    month = 2,
    day = 4,
    hour = 8,
    minute = 16,
    second = 32,
    fraction = 64,
    half = 128,
    name = 256
  };
  switch (field) {
    case Field::Year:
    case Field::NearYear: return year;
    case Field::Month:
    case Field::MonthName: return month;
    case Field::Day: return day;
    case Field::DayOfYear: return month | day;
    case Field::JulianDay: return year | month | day;
    case Field::Weekday:
    case Field::DayName: return name;
    case Field::Hour24: return hour | half;
    case Field::Hour12: return hour;
    case Field::Meridian: return half;
    case Field::Minute: return minute;
    case Field::Second: return second;
    case Field::SecondOfDay: return hour | half | minute | second;
    case Field::Fraction: return fraction;
    default: return 0;
  }
}

std::int64_t numberToWrite(const Element& element, Timestamp moment) {
  const CivilDate date = civilDate(moment.day);
  const ClockTime time = clockTime(secondOfDay(moment));
  switch (element.field) {
    case Field::Century: return (date.year + 99) / 100;
    case Field::IsoYear: return isoYear(moment.day);
    case Field::Quarter: return quarterOf(moment.day);
    case Field::Month: return date.month;
    case Field::WeekOfYear: return (dayOfYear(moment.day) + 6) / 7;
    case Field::WeekOfMonth: return (date.day + 6) / 7;
    case Field::IsoWeek: return isoWeek(moment.day);
    case Field::DayOfYear: return dayOfYear(moment.day);
    case Field::Day: return date.day;
    case Field::Weekday: return weekday(moment.day);
    case Field::IsoWeekday: return isoWeekday(moment.day);
    case Field::JulianDay: return julianDay(moment.day);
    case Field::Hour24: return time.hour;
    case Field::Hour12: return time.hour > 12 ? time.hour - 12 : time.hour;  // Db2 for i shows hour 0 as 00
    case Field::Minute: return time.minute;
    case Field::Second: return time.second;
    case Field::SecondOfDay: return secondOfDay(moment);
    case Field::Fraction: return moment.picoseconds / smallPowerOfTen(12 - element.width);
    default: return date.year;
  }
}

std::string nameToWrite(std::string_view name, const Element& element) {
  std::string text(element.width > 0 ? name.substr(0, element.width) : name);
  const auto isUpper = [&](std::size_t i) { return element.spelling[i] == asciiUpper(element.spelling[i]); };
  if (!isUpper(0)) text[0] = static_cast<char>(text[0] - 'A' + 'a');
  return isUpper(0) && isUpper(1) ? asciiUpper(text) : text;
}

/// The values of the fields in a text, collected one element at a time.
class TimestampReader {
 public:
  explicit TimestampReader(std::string_view text) : text_(text), upper_(asciiUpper(text)), rest_(upper_) {}

  void take(const Element& element) {
    skipSeparators();
    // A time that the text leaves out is zero.
    if (element.field == Field::Separator || (rest_.empty() && element.field >= Field::Hour24)) return;
    switch (element.field) {
      case Field::MonthName: value(Field::Month) = takeName(monthNames, element.width) + 1; return;
      case Field::DayName: takeName(dayNames, element.width); return;
      case Field::Meridian: value(Field::Meridian) = takeName(meridians, 0) % 2; return;
      default: takeNumber(element);
    }
  }

  Timestamp finish(ValueContext& context) {
    skipSeparators();
    if (!rest_.empty()) mismatch();
    return {dayRead(context), secondsRead() * picosPerSecond + value(Field::Fraction).value_or(0)};
  }

 private:
  static constexpr std::array<std::string_view, 4> meridians{"AM", "PM", "A.M.", "P.M."};

  [[noreturn]] void mismatch() const { fail(conditions::textMissesFormat, "'{}'", text_); }
  [[noreturn]] void noSuchMoment() const { fail(conditions::badDatetimeValue, "'{}'", text_); }
  std::optional<std::int64_t>& value(Field field) { return values_[static_cast<std::size_t>(field)]; }
  int valueOr(Field field, int absent) { return static_cast<int>(value(field).value_or(absent)); }
  void skipSeparators() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(formatSeparators), rest_.size()));
  }

  int takeName(std::span<const std::string_view> names, int width) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      const std::string name = asciiUpper(width > 0 ? names[i].substr(0, width) : names[i]);
      if (!rest_.starts_with(name)) continue;
      rest_.remove_prefix(name.size());
      return static_cast<int>(i);
    }
    mismatch();
  }

  void takeNumber(const Element& element) {
    std::int64_t number = 0;
    int digits = 0;
    for (; digits < element.width && !rest_.empty() && isDigit(rest_.front());
         ++digits, rest_.remove_prefix(1)) {
      number = number * 10 + (rest_.front() - '0');
    }
    if (digits == 0) mismatch();
    if (element.field == Field::Year) yearDigits_ = element.width;
    if (element.field == Field::NearYear) yearDigits_ = digits > 2 ? 4 : 2;
    value(element.field) = element.field == Field::Fraction ? number * smallPowerOfTen(12 - digits) : number;
  }

  int yearRead(ValueContext& context) {
    const int given = valueOr(Field::Year, valueOr(Field::NearYear, 0));
    if (yearDigits_ == 4) return given;
    const int current = civilDate(context.now().asTimestamp().day).year;
    const auto span = static_cast<int>(smallPowerOfTen(yearDigits_));
    const int shift = value(Field::NearYear) ? (current % 100 >= 50) - (given >= 50) : 0;
    return (current / span + shift) * span + given;
  }

  std::int32_t dayRead(ValueContext& context) {
    if (value(Field::JulianDay)) {
      const std::int32_t day = valueOr(Field::JulianDay, 0) - julianDay(0);
      if (day < 1 || day > lastDay) noSuchMoment();
      return day;
    }
    CivilDate date{yearRead(context), valueOr(Field::Month, 1), valueOr(Field::Day, 1)};
    if (!value(Field::Month) && !value(Field::DayOfYear))
      date.month = civilDate(context.now().asTimestamp().day).month;
    if (!isValid(date)) noSuchMoment();
    const int daysMore = valueOr(Field::DayOfYear, 1) - 1;
    if (daysMore < 0 || dayNumber(date) + daysMore > dayNumber({date.year, 12, 31})) noSuchMoment();
    return dayNumber(date) + daysMore;
  }

  std::int32_t secondsRead() {
    ClockTime time{valueOr(Field::Hour24, 0), valueOr(Field::Minute, 0), valueOr(Field::Second, 0)};
    if (value(Field::Hour12)) time.hour = valueOr(Field::Hour12, 0) % 12 + 12 * valueOr(Field::Meridian, 0);
    if (value(Field::SecondOfDay)) time = clockTime(valueOr(Field::SecondOfDay, 0));
    if (!isValid(time) || value(Field::Hour12) > 12 || (time.hour == 24 && value(Field::Fraction) > 0))
      noSuchMoment();
    return secondsOf(time);
  }

  std::string_view text_;
  std::string upper_;
  std::string_view rest_;
  std::array<std::optional<std::int64_t>, static_cast<std::size_t>(Field::Fraction) + 1> values_;
  /// How many of the year's last digits the text gave.
  int yearDigits_ = 0;
};

}  // namespace

TimestampFormat::TimestampFormat(std::string_view format, Use use) {
  const std::string upper = asciiUpper(format);
  for (std::size_t at = 0; at < format.size(); at += elements_.back().spelling.size()) {
    const std::string_view rest = std::string_view(upper).substr(at);
    const auto* known =
        std::find_if(std::begin(knownElements), std::end(knownElements),
                     [rest](const KnownElement& element) { return rest.starts_with(element.word); });
    if (known != std::end(knownElements)) {
      elements_.push_back({known->field, known->width, std::string(format.substr(at, known->word.size()))});
    } else if (rest.find_first_of(formatSeparators) == 0) {
      elements_.push_back({Field::Separator, 0, std::string(rest.substr(0, 1))});
    } else {
      fail(conditions::badFormat, "'{}' has no element '{}'", format, format.substr(at));
    }
  }
  if (use == Use::Reading) checkReadable(format);
}

void TimestampFormat::checkReadable(std::string_view format) const {
  unsigned seen = 0;
  for (const Element& element : elements_) {
    if (element.field == Field::Separator) continue;
    const unsigned components = componentsOf(element.field);
    if (components == 0) fail(conditions::badFormat, "{} cannot be read", element.spelling);
    if ((seen & components) != 0) fail(conditions::badFormat, "'{}' gives a component twice", format);
    seen |= components;
  }
  if (seen == 0) fail(conditions::badFormat, "'{}' has no element", format);
}

bool TimestampFormat::needsToday() const {
  const auto has = [this](Field field, int width) {
    return std::any_of(elements_.begin(), elements_.end(), [=](const Element& element) {
      return element.field == field && element.width >= width;
    });
  };
  // A year of two digits rests on the century, which no two runs are likely to differ in.
  const bool hasYear = has(Field::Year, 2) || has(Field::NearYear, 2);
  const bool hasMonth = has(Field::Month, 0) || has(Field::MonthName, 0) || has(Field::DayOfYear, 0);
  return !has(Field::JulianDay, 0) && !(hasYear && hasMonth);
}

std::string TimestampFormat::write(Timestamp moment) const {
  std::string text;
  for (const Element& element : elements_) {
    switch (element.field) {
      case Field::Separator: text += element.spelling; break;
      case Field::MonthName: text += nameToWrite(monthNames[civilDate(moment.day).month - 1], element); break;
      case Field::DayName: text += nameToWrite(dayNames[isoWeekday(moment.day) - 1], element); break;
      case Field::Meridian:
        text += secondOfDay(moment) % secondsPerDay < secondsPerDay / 2 ? 'A' : 'P';
        text += asciiUpper(element.spelling).substr(1);
        break;
      default:
        text += fmt::format("{:0{}}", numberToWrite(element, moment) % smallPowerOfTen(element.width),
                            element.width);
    }
  }
  return text;
}

Timestamp TimestampFormat::read(std::string_view text, ValueContext& context) const {
  TimestampReader reader(text);
  for (const Element& element : elements_) reader.take(element);
  return reader.finish(context);
}

}  // namespace plumbline::engine::functions
