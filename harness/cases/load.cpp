#include "cases/load.hpp"

#include <re2/re2.h>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace plumbline::harness {

Load readLoad(const TomlTable& step) {
  static const std::string name = R"((?:"(?:[^"]|"")+"|[\pL$#@][\pL\d_$#@]*))";
  static const RE2 tableName("(" + name + "[./])?" + name);
  if (step.has("sql")) step.fail("load", "a step has either 'sql' or 'load'");
  Load load{.fileName = step.requiredText("load"), .table = std::string(trimmed(step.requiredText("into")))};
  if (!RE2::FullMatch(load.table, tableName, &load.qualifier)) {
    step.fail("into", R"('into' must be a table's name as in SQL, such as SALES.ORDERS or "Order lines")");
  }
  std::optional<char> delimiter;
  if (const auto written = step.text("delimiter")) {
    if (!isCsvDelimiter(*written)) {
      step.fail("delimiter", R"('delimiter' must be one punctuation mark other than a quote, or "\t")");
    }
    delimiter = written->front();
  }
  try {
    load.csv = readCsv(besideFile(step.path(), load.fileName), delimiter);
  } catch (const UsageError& error) {
    step.fail("load", error.what());
  }
  return load;
}

}  // namespace plumbline::harness
