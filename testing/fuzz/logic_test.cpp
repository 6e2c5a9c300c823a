// A sqllogictest file is refused with its name, or gives steps that each have SQL and their own line.
#include "cases/logic_test_reader.hpp"
#include "fuzz.hpp"
#include "support/errors.hpp"

using namespace plumbline::harness;

void fuzz(std::string_view input) {
  try {
    const CaseFile file = parseLogicTest(input, "a.slt");
    int line = 0;
    for (const Step& step : file.cases.at(0).steps) {
      require(!step.sql.empty(), "a step has SQL");
      require(step.line > line, "steps are in order");
      line = step.line;
    }
  } catch (const UsageError& error) {
    require(std::string_view(error.what()).starts_with("a.slt:"), "a refusal names the file", error.what());
  }
}
