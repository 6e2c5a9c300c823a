// Rows and a CALL's outputs, in the forms that a reply carries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/indicators.hpp"
#include "formats/layout.hpp"
#include "formats/locators.hpp"
#include "plumbline/statement.hpp"
#include "stream/bytes.hpp"

namespace plumbline::server {

/// Gathers one reply's rows. Its buffers are kept from reply to reply.
class RowEncoder {
 public:
  explicit RowEncoder(Locators& locators) : locators_(locators) {}

  /// With `mayVary`, strings go without their padding. Each locator that is made joins `made`.
  void start(const Layout& layout, bool mayVary, std::vector<std::uint32_t>& made);
  /// Adds the rows in turn, but none once it has `mostBytes`.
  void add(const RowBlock& block, std::size_t mostBytes = SIZE_MAX);
  void write(Writer& out) const;
  /// Straight after `start`, in place of the two above: the form for a CALL that has an array among its
  /// markers, which holds only the outputs.
  void writeWithArrays(Writer& out, const RowBlock& outputs, std::span<const FieldInfo> markers);

  std::size_t rows() const { return rows_; }
  std::size_t bytes() const { return fields_ * indicatorBytes + values_.size() + offsets_.size(); }
  bool varies() const { return varies_; }

 private:
  void indicate(Indicator indicator);
  void writeIndicators(Writer& out) const;
  void addValue(const Field& value, const WireField& field);
  void addElement(const Field& value, const WireField& field);
  /// False if the value cannot be given in the field's form.
  bool addBytes(const Field& value, const WireField& field);

  Locators& locators_;
  const Layout* layout_ = nullptr;
  std::vector<std::uint32_t>* made_ = nullptr;
  bool varies_ = false;
  std::size_t rows_ = 0;
  std::size_t fields_ = 0;
  /// Up to the last that is not Indicator::Value, which is all zeros.
  std::string indicators_;
  std::string values_;
  /// Where each row starts, if they vary.
  std::string offsets_;
  std::string scratch_;
};

}  // namespace plumbline::server
