#include "formats/row_encoder.hpp"

#include <algorithm>
#include <exception>

#include "stream/text.hpp"

namespace plumbline::server {
namespace {

/// Rows that vary come after two numbers: where their offsets lie, and how many there are.
constexpr std::size_t varyingHeadBytes = 8;
constexpr char packedPlus = 0x0F;

/// A driver decodes an OUT value before it looks at the indicator, so a null decimal must be a valid zero.
char fillerOf(const WireField& field) {
  if (field.wireType == WireType::Numeric) return static_cast<char>(ebcdicZero);
  return field.encoding == Encoding::Datetime ? ebcdicBlank : '\0';
}

}  // namespace

void RowEncoder::start(const Layout& layout, bool mayVary, std::vector<std::uint32_t>& made) {
  layout_ = &layout;
  made_ = &made;
  varies_ = mayVary && std::ranges::any_of(layout.fields, &WireField::shrinksInResults);
  rows_ = fields_ = 0;
  for (std::string* buffer : {&indicators_, &values_, &offsets_, &scratch_}) recycle(*buffer);
}

void RowEncoder::add(const RowBlock& block, std::size_t mostBytes) {
  const std::vector<WireField>& fields = layout_->fields;
  for (std::size_t row = 0; row < block.size() && bytes() < mostBytes; ++row, ++rows_) {
    if (varies_) Writer(offsets_).u32(varyingHeadBytes + values_.size());
    for (std::size_t column = 0; column < fields.size(); ++column)
      addValue(block.at(row, column), fields[column]);
  }
}

void RowEncoder::write(Writer& out) const {
  out.u32(1).u32(rows_).u16(layout_->fields.size()).u16(indicatorBytes).u32(0).u32(layout_->rowBytes);
  writeIndicators(out);
  if (varies_) out.u32(varyingHeadBytes + values_.size()).u32(rows_);
  out.bytes(values_).bytes(offsets_);
}

void RowEncoder::writeWithArrays(Writer& out, const RowBlock& outputs, std::span<const FieldInfo> markers) {
  const auto isOutput = [](const FieldInfo& marker) { return marker.direction != Direction::In; };
  out.u32(0).u16(std::ranges::count_if(markers, isOutput));
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (!isOutput(markers[i])) continue;
    const WireField& field = layout_->fields[i];
    const Field value = outputs.at(0, i);
    const int nullableType = static_cast<int>(field.wireType) + 1;
    if (markers[i].maxCardinality == 0) {
      out.u16(scalarTag).u16(nullableType).u32(field.bytes);
      addValue(value, field);
    } else if (value.isNull()) {
      out.u16(arrayTag).u16(Indicator::Null);
    } else {
      out.u16(arrayTag).u16(nullableType).u32(field.bytes).u32(value.cardinality());
      for (std::size_t at = 0; at < value.cardinality(); ++at) addElement(value.element(at), field);
    }
  }
  writeIndicators(out);
  out.bytes(values_);
}

void RowEncoder::writeIndicators(Writer& out) const {
  out.bytes(indicators_).fill(fields_ * indicatorBytes - indicators_.size());
}

void RowEncoder::indicate(Indicator indicator) {
  if (indicator != Indicator::Value) {
    indicators_.resize(fields_ * indicatorBytes);
    Writer(indicators_).u16(indicator);
  }
  ++fields_;
}

void RowEncoder::addValue(const Field& value, const WireField& field) {
  const std::size_t start = values_.size();
  Indicator indicator = Indicator::Null;
  if (!value.isNull()) indicator = addBytes(value, field) ? Indicator::Value : Indicator::MappingError;
  indicate(indicator);
  if (!varies_ || !field.shrinksInResults()) {
    if (values_.size() != start + field.bytes) values_.resize(start + field.bytes, fillerOf(field));
    if (indicator != Indicator::Value && field.wireType == WireType::Decimal) values_.back() = packedPlus;
  } else if (indicator != Indicator::Value) {
    Writer(values_).u16(0);
  }
}

/// An array's dates are in ISO form, whatever the job's format is.
void RowEncoder::addElement(const Field& value, const WireField& field) {
  if (field.wireType != WireType::Date || value.isNull()) return addValue(value, field);
  indicate(Indicator::Value);
  Writer(values_).padded(encode(value.text().value_or("")), field.bytes);
}

bool RowEncoder::addBytes(const Field& value, const WireField& field) {
  Writer out(values_);
  const auto bytesOf = [&]() -> std::string_view {
    if (field.type.kind < SqlType::Xml) return value.string();
    scratch_.clear();
    // A driver takes off what looks like a declaration, and without this one would take an instruction.
    if (field.type.kind == SqlType::Xml) scratch_ = R"(<?xml version="1.0" encoding="UTF-8"?>)";
    value.appendBytes(scratch_);
    return scratch_;
  };
  switch (field.encoding) {
    case Encoding::Integer: {
      const std::int64_t number = value.integer();
      field.bytes == 4 ? out.u32(number) : field.bytes == 8 ? out.u64(number) : out.u16(number);
      return true;
    }
    case Encoding::Counted: {
      const std::string_view bytes = bytesOf();
      if (bytes.size() > field.bytes - field.lengthBytes) return false;
      const std::size_t units = field.unitBytes == 1 ? bytes.size() : bytes.size() / 2;
      (field.lengthBytes == 2 ? out.u16(units) : out.u32(units)).bytes(bytes);
      return true;
    }
    case Encoding::Locator: {
      const std::uint32_t locator =
          field.locator != 0 ? field.locator : made_->emplace_back(locators_.add(field, false));
      locators_.write(locator, 0, bytesOf());
      out.u32(locator);
      return true;
    }
    case Encoding::Datetime:
      // A format with two-digit years cannot show every date.
      try {
        value.appendBytes(values_);
        return true;
      } catch (const std::exception&) {
        return false;
      }
    default: value.appendBytes(values_); return true;
  }
}

}  // namespace plumbline::server
