// Formats such as 'S9,990.00', for writing numbers and for reading them.
#pragma once

#include <string>
#include <string_view>

#include "base/conditions.hpp"
#include "types/value.hpp"

namespace plumbline::engine::functions {

class NumberFormat {
 public:
  /// Writing and reading report a bad format with different codes.
  NumberFormat(std::string_view format, const ConditionKind& ifInvalid);

  /// Rounds to the format's places. A number that does not fit is all `#`.
  std::string write(const DecFloat& number) const;
  DecFloat read(std::string_view text) const;

 private:
  enum class Sign : std::uint8_t { MinusOrBlank, Leading, TrailingMinus, TrailingSign, Brackets };

  std::string withSign(const std::string& digits, bool negative) const;
  bool takeSign(std::string& text) const;

  Sign sign_ = Sign::MinusOrBlank;
  bool hasCurrency_ = false;
  /// The places before the point: `0`, `9` and `,`.
  std::string whole_;
  bool hasPoint_ = false;
  int places_ = 0;
};

}  // namespace plumbline::engine::functions
