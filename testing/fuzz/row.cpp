// A row of literals is refused with a cause, or written as one line that reads back the same.
#include <stdexcept>
#include <string>

#include "cases/literal.hpp"
#include "fuzz.hpp"

using namespace plumbline::harness;

void fuzz(std::string_view input) {
  LiteralRow row;
  try {
    row = parseRow(input);
  } catch (const std::invalid_argument&) {
    return;
  }
  const std::string line = formatRow(row);
  require(line.find_first_of("\r\n") == std::string::npos, "a row is one line", line);
  require(parseRow(line) == row, "a row reads back the same", line);
}
