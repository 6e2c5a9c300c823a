// Text into and out of the engine: UTF-8, result cells and constants.
#pragma once

#include <string>
#include <string_view>

#include "types/context.hpp"
#include "types/data_type.hpp"

namespace plumbline::engine {

/// Bit data gets the bytes of the job's CCSID.
Value stringFromUtf8(std::string_view text, Ccsid ccsid = jobCcsid);

/// A string's characters (bit data and binary strings are read as the job's CCSID); any other value
/// that is not null as `cellText` shows it.
std::string toUtf8(const Value& value, const DataType& type);

/// A value that is not null, as a result shows it: its literal without quotes, binary as hex digits.
std::string cellText(const Value& value, const DataType& type);

/// What CAST to a varying string makes of a value that is neither null nor a string, in ASCII.
std::string castText(const Value& value, const DataType& type, const Formats& formats);
/// The longest text that `castText` gives for the type: the length of CHAR(x).
int castTextLength(const DataType& type);

/// Two upper-case hex digits for each byte.
std::string hexDigits(std::string_view bytes);

/// Without trailing padding.
std::string_view trimPadding(std::string_view bytes, Encoding encoding);
/// Fills `size` bytes with padding.
void fillPadding(char* bytes, std::size_t size, Encoding encoding);

struct TypedValue {
  Value value;
  DataType type;
};

/// A numeric constant, with or without a sign; also INF, INFINITY, NAN and SNAN. Fails with -103 or -405.
TypedValue numberLiteral(std::string_view text);
/// VARCHAR in the job's CCSID, or in UTF-8 when that lacks a character. Fails with -102 if too long.
TypedValue stringLiteral(std::string_view utf8);
/// X'..': VARCHAR in the job's CCSID.
TypedValue hexLiteral(std::string_view bytes);
/// BX'..': VARBINARY.
TypedValue binaryLiteral(std::string_view bytes);
/// G'..' and N'..': VARGRAPHIC.
TypedValue graphicLiteral(std::string_view utf8);
/// UX'..' and GX'..': VARGRAPHIC from UTF-16 bytes.
TypedValue graphicHexLiteral(std::string_view bytes);

}  // namespace plumbline::engine
