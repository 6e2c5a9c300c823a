// Integers past 128 bits, for the decimal and DECFLOAT code alone.
#pragma once

#include <gmpxx.h>

#include "types/context.hpp"

namespace plumbline::engine {

inline mpz_class bigFromMagnitude(UInt128 magnitude, bool negative = false) {
  mpz_class number;
  mpz_import(number.get_mpz_t(), 1, -1, sizeof magnitude, 0, 0, &magnitude);
  if (negative) number = -number;
  return number;
}

/// The number has at most 128 bits.
inline UInt128 magnitudeOf(const mpz_class& number) {
  UInt128 magnitude = 0;
  mpz_export(&magnitude, nullptr, -1, sizeof magnitude, 0, 0, number.get_mpz_t());
  return magnitude;
}

inline mpz_class bigPowerOfTen(int exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

mpz_class bigCoefficient(const Value& number);
Value decimalFromBig(const mpz_class& coefficient, int scale);

/// `number / divisor`, rounded to a whole number. The divisor is positive.
template <class Integer>
Integer roundedQuotient(const Integer& number, const Integer& divisor, Rounding rounding) {
  Integer quotient = number / divisor;
  if (rounding == Rounding::Down) return quotient;
  const bool negative = number < 0;
  Integer behind = number - quotient * divisor;
  if (behind == 0) return quotient;
  if (negative) behind = -behind;
  const Integer ahead = divisor - behind;
  bool away = true;
  switch (rounding) {
    case Rounding::HalfEven: away = behind > ahead || (behind == ahead && quotient % 2 != 0); break;
    case Rounding::HalfUp: away = behind >= ahead; break;
    case Rounding::HalfDown: away = behind > ahead; break;
    case Rounding::Ceiling: away = !negative; break;
    case Rounding::Floor: away = negative; break;
    default: break;
  }
  if (away) quotient += negative ? -1 : 1;
  return quotient;
}

}  // namespace plumbline::engine
