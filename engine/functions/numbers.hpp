// Checks and small conversions that numeric results share.
#pragma once

#include "functions/call_site.hpp"
#include "types/data_type.hpp"
#include "types/decfloat.hpp"

namespace plumbline::engine::functions {

/// The exact number; fails with -802 if the type cannot hold it.
Value inRange(Value number, const DataType& type);
/// Fails with -802 for an infinity or a NaN.
Value finite(double number);

/// Takes two numbers as DECFLOAT(34) if either is a DECFLOAT, else as DOUBLE, and returns that type.
DataType takeInexactPair(CallSite& call);

/// A DECFLOAT type's digits with the session's rounding mode.
inline DecFloatFormat formatOf(const DataType& type, const ValueContext& context) {
  return {type.length, context.formats.rounding};
}

constexpr DecFloat wholeDecFloat(Int128 number) {
  return {static_cast<UInt128>(number < 0 ? -number : number), 0, number < 0};
}

/// At least 1.
int digitCount(UInt128 number);

}  // namespace plumbline::engine::functions
