// What the cast functions share: each is a CAST whose target type its arguments describe.
#pragma once

#include "functions/call_site.hpp"
#include "types/conversion.hpp"

namespace plumbline::engine::functions {

/// The cast from `source`, which stands for the first argument; fails with -171 if there is none.
inline Converter castOf(const CallSite& call, const DataType& source, const DataType& target) {
  const std::optional<Converter> converter =
      source.distinct == nullptr ? Converter::find(source, target, Conversion::Cast) : std::nullopt;
  if (!converter)
    call.reject(0, fmt::format("is {}, which cannot become {}", source.describe(), target.spelling()));
  return *converter;
}

inline Value applied(const Converter& converter, const Value& value, ValueContext& context) {
  Value result;
  converter(value, result, context);
  return result;
}

/// Casts the first argument. A distinct type goes only to its own source type, whatever its attributes.
inline ScalarBinding bindCast(CallSite& call, const DataType& target) {
  const DataType& source = call.type(0);
  if (source.distinct != nullptr && source.kind == target.kind && call.size() == 1) {
    return call.returns(source.source(), [](Values v) { return v[0]; });
  }
  return call.returns(target, [cast = castOf(call, source, target)](Values v, ValueContext& context) {
    return applied(cast, v[0], context);
  });
}

}  // namespace plumbline::engine::functions
