#include "types/number_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/ascii.hpp"
#include "types/big_integer.hpp"
#include "types/decimal.hpp"

namespace plumbline::engine {
namespace {

/// Exponents stop here: far outside every type, yet cheap to compute with.
constexpr int exponentCeiling = 99'999;

/// Removes a leading sign; true if it was a minus.
bool takeSign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view takeDigits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
  text.remove_prefix(digits.size());
  return digits;
}

template <class Float>
NumberText scientificDigits(Float number, int digits) {
  std::array<char, 96> buffer{};
  char* const first = buffer.data();
  char* const last = first + buffer.size();
  const auto written = digits == 0
                           ? std::to_chars(first, last, number, std::chars_format::scientific)
                           : std::to_chars(first, last, number, std::chars_format::scientific, digits - 1);
  return scanNumber({first, written.ptr}).value();
}

/// With at least `wholeDigits` digits before the point.
std::string fixedPointText(const Value& number, std::size_t wholeDigits, char point) {
  std::string text = coefficientDigits(number);
  if (const std::size_t scale = number.scale(); scale > 0) {
    if (text.size() < scale + wholeDigits) text.insert(0, scale + wholeDigits - text.size(), '0');
    text.insert(text.size() - scale, 1, point);
  }
  if (decimalSign(number) < 0) text.insert(0, 1, '-');
  return text;
}

}  // namespace

std::optional<NumberText> scanNumber(std::string_view text) {
  text = trimBlanks(text);
  NumberText number;
  number.negative = takeSign(text);
  number.digits = takeDigits(text);
  number.hasPoint = text.starts_with('.') || text.starts_with(',');
  if (number.hasPoint) {
    text.remove_prefix(1);
    const std::string_view fraction = takeDigits(text);
    number.digits += fraction;
    number.exponent = -static_cast<int>(fraction.size());
  }
  number.hasExponent = text.starts_with('E') || text.starts_with('e');
  if (number.hasExponent) {
    text.remove_prefix(1);
    const bool negative = takeSign(text);
    const std::string_view digits = takeDigits(text);
    if (digits.empty()) return std::nullopt;
    int exponent = 0;
    for (const char digit : digits) exponent = std::min(exponent * 10 + (digit - '0'), exponentCeiling);
    number.exponent += negative ? -exponent : exponent;
  }
  if (number.digits.empty() || !text.empty()) return std::nullopt;
  return number;
}

double nearestDouble(const NumberText& number) {
  const std::string text = fmt::format("{}e{}", number.digits, number.exponent);
  double magnitude = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), magnitude).ec != std::errc()) {
    const auto significant = static_cast<int>(number.digits.size() - number.digits.find_first_not_of('0'));
    magnitude = significant + number.exponent > 0 ? HUGE_VAL : 0;
  }
  return number.negative ? -magnitude : magnitude;
}

NumberText digitsOf(double number, int digits) { return scientificDigits(number, digits); }

NumberText exactDigitsOf(double number) {
  int power = 0;
  constexpr int bits = std::numeric_limits<double>::digits;
  mpz_class magnitude(std::ldexp(std::frexp(std::abs(number), &power), bits));
  power -= bits;
  if (power >= 0) return {number < 0, mpz_class(magnitude << power).get_str()};
  // Each halving is a multiplication by five and a shift of the point.
  magnitude = magnitude * bigPowerOfTen(-power) >> -power;
  return {std::signbit(number), magnitude.get_str(), power};
}

std::string decimalText(const Value& number) { return fixedPointText(number, 1, '.'); }

std::string decimalCastText(const Value& number, char point) { return fixedPointText(number, 0, point); }

std::string floatCastText(double number, bool single, char point) {
  constexpr int doubleDigits = 17;
  const NumberText text =
      single ? scientificDigits(static_cast<float>(number), 0) : digitsOf(number, doubleDigits);
  const int exponent = text.exponent + static_cast<int>(text.digits.size()) - 1;
  std::string mantissa =
      text.digits.substr(0, std::max<std::size_t>(text.digits.find_last_not_of('0') + 1, 1));
  if (mantissa.size() > 1) mantissa.insert(1, 1, point);
  return fmt::format("{}{}E{}", text.negative ? "-" : "", mantissa, exponent);
}

}  // namespace plumbline::engine
