// Reads a CSV file with a header line, as spreadsheets save it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/result.hpp"

namespace plumbline::harness {

struct CsvRecord {
  /// Where it starts.
  int line = 0;
  /// One for each name in the header. An empty field is null, unless it is quoted.
  Row fields;
};

struct CsvFile {
  char delimiter = ',';
  int headerLine = 0;
  std::vector<std::string> header;
  std::vector<CsvRecord> records;
};

/// `sales.csv:3: column 2: cause`, for the field at that position from 0.
std::string csvComplaint(std::string_view name, int line, std::optional<std::size_t> field,
                         std::string_view cause);

/// Whether this character can separate fields.
bool isCsvDelimiter(std::string_view text);

/// With no delimiter given, takes that of a `sep=` line, else that of the header. Throws UsageError.
CsvFile readCsv(const std::string& path, std::optional<char> delimiter);

}  // namespace plumbline::harness
