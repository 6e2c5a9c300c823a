#include "plumbline/quirks.hpp"

#include <stdexcept>

#include "catch.hpp"

using plumbline::Quirks;

TEST_CASE("a quirk list takes ids and profiles in any letter case") {
  CHECK(Quirks::parse("dw-05, DW-03").ids() == std::vector<std::string>{"DW-03", "DW-05"});
  CHECK(Quirks::parse("SteelFrame").ids().size() == 6);
  CHECK(Quirks::parse("db2i").empty());
  CHECK(Quirks::parse("").empty());
  CHECK_THROWS_AS(Quirks::parse("DW-01,DW-99"), std::invalid_argument);
}
