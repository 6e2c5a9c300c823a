// What the cast functions share: each is a CAST whose target type its arguments describe.
#pragma once

#include "functions/call_site.hpp"
#include "types/conversion.hpp"

namespace plumbline::engine::functions {

/// The cast from `source`, which stands for the first argument; fails with -171 if there is none.
inline Converter castOf(const CallSite& call, const DataType& source, const DataType& target) {
  const std::optional<Converter> converter = Converter::find(source, target, Conversion::Cast);
  if (!converter)
    call.reject(0, fmt::format("is {}, which cannot become {}", source.describe(), target.spelling()));
  return *converter;
}

inline Value applied(const Converter& converter, const Value& value, ValueContext& context) {
  Value result;
  converter(value, result, context);
  return result;
}

/// Casts the first argument.
inline ScalarBinding bindCast(CallSite& call, const DataType& target) {
  return call.returns(target, [cast = castOf(call, call.parameters()[0], target)](
                                  Values v, ValueContext& context) { return applied(cast, v[0], context); });
}

}  // namespace plumbline::engine::functions
