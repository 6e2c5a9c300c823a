// `plumbline init`
#include <array>

#include <fmt/format.h>

#include "cli/options.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace plumbline::harness {
namespace {

constexpr std::string_view starterSchema = R"sql(-- Runs before each case, on a fresh database.
CREATE TABLE STOCK (
  ITEM VARCHAR(10) NOT NULL PRIMARY KEY,
  QTY  INTEGER     NOT NULL CHECK (QTY >= 0)
);

CREATE PROCEDURE WITHDRAW (IN P_ITEM VARCHAR(10), IN P_QTY INTEGER, OUT P_LEFT INTEGER)
BEGIN
  UPDATE STOCK SET QTY = QTY - P_QTY WHERE ITEM = P_ITEM;
  SELECT QTY INTO P_LEFT FROM STOCK WHERE ITEM = P_ITEM;
END;
)sql";

constexpr std::string_view starterCase = R"toml(title = "Stock levels"
setup = ["schema.sql"]

[[case]]
id = "no-overdraft"
title = "A withdrawal cannot take the stock below zero"
step = [
  { sql = "INSERT INTO STOCK VALUES ('BOLT', 5)", count = 1 },
  { sql = "CALL WITHDRAW('BOLT', 2, ?)", out = "3" },
  { sql = "CALL WITHDRAW('BOLT', 4, ?)", sqlstate = "23513" },
  { sql = "SELECT ITEM, QTY FROM STOCK", rows = ["'BOLT', 3"] },
]
)toml";

class InitCommand final : public Command {
 public:
  Options options() override {
    return {textOption("DIR", "DIR", folder_, "Where to make the cases folder (default: here)")};
  }

  int run() override {
    const std::string cases = folder_.empty() ? "cases" : folder_ + "/cases";
    const std::array files{std::pair(cases + "/schema.sql", starterSchema),
                           std::pair(cases + "/stock.toml", starterCase)};
    for (const auto& [path, text] : files) {
      if (isFile(path)) throw UsageError(path + " is there already; nothing was written");
    }
    for (const auto& [path, text] : files) {
      writeText(path, text);
      fmt::print("wrote {}\n", path);
    }
    fmt::print("\nBeside cases, `plumbline run` runs them and `plumbline bless` writes their goldens.\n");
    return exitOk;
  }

 private:
  std::string folder_;
};

}  // namespace

CommandInfo initCommand() {
  return {"init", "Start a suite of your own, with one case", std::make_unique<InitCommand>()};
}

}  // namespace plumbline::harness
