// Exponentials, logarithms and powers of DECFLOAT(34) values.
#pragma once

#include "types/decfloat.hpp"

namespace plumbline::engine::functions {

DecFloat decFloatExp(const DecFloat& x);
DecFloat decFloatLn(const DecFloat& x);
DecFloat decFloatLog10(const DecFloat& x);
DecFloat decFloatPower(const DecFloat& base, const DecFloat& exponent);

}  // namespace plumbline::engine::functions
