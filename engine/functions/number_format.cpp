// Lays a number's digits, sign and currency symbol out by a format, and takes them apart again.
#include "functions/number_format.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "types/decfloat.hpp"
#include "types/decimal.hpp"

namespace plumbline::engine::functions {
namespace {

bool dropPrefix(std::string& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.erase(0, prefix.size());
  return true;
}

bool dropSuffix(std::string& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.resize(text.size() - suffix.size());
  return true;
}

std::size_t digitPlaces(std::string_view picture) {
  return picture.size() - std::count(picture.begin(), picture.end(), ',');
}

}  // namespace

NumberFormat::NumberFormat(std::string_view format, const ConditionKind& ifInvalid) {
  std::string rest = asciiUpper(trimBlanks(format));
  if (dropPrefix(rest, "S")) {
    sign_ = Sign::Leading;
  } else if (dropSuffix(rest, "MI")) {
    sign_ = Sign::TrailingMinus;
  } else if (dropSuffix(rest, "S")) {
    sign_ = Sign::TrailingSign;
  } else if (dropSuffix(rest, "PR")) {
    sign_ = Sign::Brackets;
  }
  hasCurrency_ = dropPrefix(rest, "$") || dropPrefix(rest, "L");
  std::replace(rest.begin(), rest.end(), 'G', ',');
  std::replace(rest.begin(), rest.end(), 'D', '.');
  whole_ = rest.substr(0, rest.find('.'));
  hasPoint_ = whole_.size() < rest.size();
  const std::string fraction = rest.substr(whole_.size() + hasPoint_);
  places_ = static_cast<int>(fraction.size());
  const bool isWellFormed = whole_.find_first_not_of("09,") == rest.npos &&
                            fraction.find_first_not_of("09") == rest.npos && !whole_.starts_with(',') &&
                            !whole_.ends_with(',');
  if (!isWellFormed || whole_.size() + places_ == 0 || places_ > 2 * 63) fail(ifInvalid, "'{}'", format);
}

std::string NumberFormat::withSign(const std::string& digits, bool negative) const {
  const std::string currency = hasCurrency_ ? "$" : "";
  switch (sign_) {
    case Sign::Leading: return (negative ? '-' : '+') + currency + digits;
    case Sign::TrailingMinus: return currency + digits + (negative ? '-' : ' ');
    case Sign::TrailingSign: return currency + digits + (negative ? '-' : '+');
    case Sign::Brackets: return (negative ? '<' : ' ') + currency + digits + (negative ? '>' : ' ');
    case Sign::MinusOrBlank: break;
  }
  return currency + (negative ? '-' : ' ') + digits;
}

std::string NumberFormat::write(const DecFloat& number) const {
  const std::size_t width = withSign("", false).size() + whole_.size() + hasPoint_ + places_;
  const std::optional<Value> rounded = decFloatToDecimal(number, places_, Rounding::HalfUp);
  const std::string digits =
      rounded ? fmt::format("{:0>{}}", coefficientDigits(*rounded), std::max(places_, 1)) : "";
  std::string_view whole =
      std::string_view(digits).substr(0, digits.size() - std::min<std::size_t>(places_, digits.size()));
  if (!rounded || whole.size() > digitPlaces(whole_)) return fmt::format("{:#>{}}", "", width);

  std::string text = (hasPoint_ ? "." : "") + digits.substr(whole.size());
  // From the right, while digits are left or a 0 in the format asks for zeros.
  for (std::size_t i = whole_.size(); i > 0 && (!whole.empty() || i > whole_.find('0')); --i) {
    const bool isDigitPlace = whole_[i - 1] != ',';
    text.insert(0, 1, !isDigitPlace ? ',' : whole.empty() ? '0' : whole.back());
    if (isDigitPlace && !whole.empty()) whole.remove_suffix(1);
  }
  return fmt::format("{:>{}}", withSign(text, decimalSign(*rounded) < 0), width);
}

bool NumberFormat::takeSign(std::string& text) const {
  if (sign_ == Sign::Brackets) return text.ends_with('>') && dropPrefix(text, "<") && dropSuffix(text, ">");
  const auto drop = sign_ == Sign::TrailingMinus || sign_ == Sign::TrailingSign ? dropSuffix : dropPrefix;
  return !drop(text, "+") && drop(text, "-");
}

DecFloat NumberFormat::read(std::string_view text) const {
  std::string rest(trimBlanks(text));
  const bool currencyFirst = hasCurrency_ && dropPrefix(rest, "$");
  const bool negative = takeSign(rest);
  const bool lacksCurrency = hasCurrency_ && !currencyFirst && !dropPrefix(rest, "$");
  rest = std::string(trimBlanks(rest));

  const std::string whole = rest.substr(0, rest.find('.'));
  const std::size_t fractionLength = rest.size() - whole.size();
  const bool fits = digitPlaces(whole) <= digitPlaces(whole_) &&
                    fractionLength <= static_cast<std::size_t>(places_) + hasPoint_ &&
                    (digitPlaces(whole_) < whole_.size() || digitPlaces(rest) == rest.size());
  std::erase(rest, ',');
  std::optional<DecFloat> number =
      rest.find_first_not_of("0123456789.") == rest.npos ? parseDecFloat(rest) : std::nullopt;
  if (!number || !fits || lacksCurrency) fail(conditions::textMissesNumberFormat, "'{}'", text);
  number->negative = negative;
  return *number;
}

}  // namespace plumbline::engine::functions
