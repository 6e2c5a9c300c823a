// The step that loads a CSV file into a table.
#pragma once

#include <string>

#include "cases/csv_reader.hpp"
#include "support/toml_table.hpp"

namespace plumbline::harness {

struct Load {
  /// As the case names it, so that messages are the same wherever the suite is.
  std::string fileName;
  /// As in SQL: `SALES.ORDERS`, `"Order lines"`.
  std::string table;
  /// The start of `table` up to its last name, such as `SALES.`; empty if it is unqualified.
  std::string qualifier;
  CsvFile csv;
};

/// Reads a step's `load`, `into` and `delimiter`, and the file.
Load readLoad(const TomlTable& step);

}  // namespace plumbline::harness
