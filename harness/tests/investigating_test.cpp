// reduce, hunt and exposure.
#include <set>

#include <catch.hpp>
#include <fmt/format.h>

#include "hunt/rehearsal.hpp"
#include "plumbline/script.hpp"
#include "support/json.hpp"
#include "tests/sandbox.hpp"

namespace plumbline::harness::testing {
namespace {

std::string servingWith(std::string_view quirks) {
  return fmt::format("--engine 'cmd:plumbline serve --quirks {}'", quirks);
}

/// An engine whose requests a sed script rewrites.
std::string rewritingWith(std::string_view script, std::string_view arguments = "") {
  return fmt::format(R"(--engine "cmd:$SOURCE/harness/tests/fixtures/rewriting_engine.sh '{}' {}")", script,
                     arguments);
}

constexpr std::string_view dwetlDay =
    R"("$SOURCE"/cases/dwetl/app/schema.sql "$SOURCE"/cases/dwetl/app/natural.sql )"
    R"("$SOURCE"/cases/dwetl/feeds/volume.sql day.sql)";

constexpr std::string_view ledgerScript = R"(CREATE TABLE STAGE (ID INTEGER);
CREATE TABLE LEDGER (ID INTEGER);
CREATE TABLE TRAIL (ID INTEGER);
CREATE TRIGGER ON_POST AFTER INSERT ON LEDGER REFERENCING NEW AS N FOR EACH ROW INSERT INTO TRAIL VALUES (N.ID);
CREATE PROCEDURE POST (IN P_RESET INTEGER)
BEGIN
  MERGE INTO LEDGER L USING STAGE S ON L.ID = S.ID WHEN NOT MATCHED THEN INSERT VALUES (S.ID);
  IF P_RESET = 1 THEN
    TRUNCATE TABLE STAGE;
  END IF;
END;
INSERT INTO STAGE VALUES (1), (2);
CALL POST(0);
)";

}  // namespace

TEST_CASE("reduce shrinks a day of DWETL/i to a few valid statements that still show the quirk") {
  const auto [quirk, needed] = GENERATE(table<std::string, std::string>({{"DW-01", "TRUNCATE"},
                                                                         {"DW-02", "CREATE VARIABLE"},
                                                                         {"DW-03", "NEXT VALUE"},
                                                                         {"DW-04", "JOIN"},
                                                                         {"DW-05", "CREATE TRIGGER"}}));
  const Sandbox box;
  box.write("day.sql",
            "CALL DW.SP_STAGE_RESET();\nCALL FEED.LAND_VOLUME(1, 30, 20, 150);\n"
            "CALL DW.SP_RUN_ETL(1, '2026-01-01', 'V1');\n");
  const Ran ran =
      box.run(fmt::format("plumbline reduce {} {} --out small.sql", dwetlDay, servingWith(quirk)));
  CAPTURE(quirk, ran.out, ran.err);
  REQUIRE(ran.code == 1);
  CHECK(box.read("small.sql") == ran.out);
  CHECK(contains(ran.out, needed));
  CHECK(splitScript(ran.out).size() <= 8);
  CHECK(ran.out.size() <= 1200);
  CHECK(box.run("plumbline sql small.sql").code == 0);
  CHECK(contains(box.run("plumbline exposure small.sql").out, fmt::format("Exposed to {}.", quirk)));
}

TEST_CASE("reduce says when there is no divergence, and writes nothing") {
  const Sandbox box;
  box.write("app.sql", ledgerScript);
  const Ran ran = box.run("plumbline reduce app.sql --out small.sql --finding X-1 " + servingWith("DW-03"));
  CHECK(ran.code == 0);
  CHECK(ran.out.starts_with("No divergence"));
  CHECK_FALSE(box.has("small.sql"));
  CHECK_FALSE(box.has("cases"));
}

TEST_CASE("reduce keeps a spelling that the symptom rests on") {
  const Sandbox box;
  box.write("app.sql",
            "create table t (a int, b varchar(9));\ninsert into t values (1, 'x'), (2, 'y');\n"
            "select a, upper(b), a + 1 from t where a != 1 and b is not null order by a;\n");
  const Ran ran = box.run("plumbline reduce app.sql " + rewritingWith("s/!=/=/"));
  CAPTURE(ran.out);
  CHECK(ran.out.starts_with("CREATE TABLE T (A INTEGER);"));
  CHECK(contains(ran.out, "from t where a != "));
  CHECK_FALSE(contains(ran.out, "upper"));
}

TEST_CASE("a drafted finding passes on the reference, fails on the engine and is reported") {
  const Sandbox box;
  box.write("app.sql", ledgerScript);
  box.write("golden/db2i/.keep", "");
  const std::string reduce = "plumbline reduce app.sql --finding MY-01 " + servingWith("DW-05");
  REQUIRE(box.run(reduce).code == 1);
  CHECK(box.has("golden/db2i/findings/MY-01.out"));
  CHECK(box.run("plumbline run").code == 0);
  CHECK(box.run("plumbline run " + servingWith("DW-05")).code == 1);
  CHECK(box.run("plumbline report").code == 0);
  CHECK(contains(box.read("reports/findings/MY-01.md"), "silent wrong result"));
  CHECK(contains(box.run("plumbline repro DW-05").out, "Workaround"));

  const Ran again = box.run(reduce);
  CHECK(again.code == 2);
  CHECK(contains(again.err, "exists already"));
}

TEST_CASE("generated programs repeat, and meet no error that depends on the order of evaluation") {
  // Keys, nulls, sizes of stored values, foreign keys, identity columns and SIGNAL.
  const std::set<std::string> intended{"22001", "22003", "23001", "23502", "23503",
                                       "23504", "23505", "23513", "428C9", "75001"};
  Lines unintended;
  for (std::uint64_t number = 1; number <= 100; ++number) {
    const Rehearsal rehearsal = rehearse(7, number);
    for (std::size_t i = 0; i < rehearsal.program.size(); ++i) {
      const Move& move = rehearsal.program[i];
      const Reply& reply = rehearsal.replies[i].front();
      if (reply.failed() && !(move.changesState && intended.contains(reply.status.sqlstate)))
        unintended.push_back(reply.status.sqlstate + ' ' + move.sql);
    }
  }
  CAPTURE(unintended);
  CHECK(unintended.empty());
  CHECK(generateProgram(7, 1).at(0).sql == generateProgram(7, 1).at(0).sql);
  CHECK(generateProgram(7, 1).at(0).sql != generateProgram(8, 1).at(0).sql);
}

TEST_CASE("hunt finds nothing in a clean engine") {
  const Sandbox box;
  const Ran ran = box.run("plumbline hunt --count 40 --engine 'cmd:plumbline serve'");
  CHECK(ran.code == 0);
  CHECK(contains(ran.out, "nothing new found"));
  CHECK_FALSE(box.has("hunted"));
}

TEST_CASE("hunt writes one case for a planted fault, and sets a declared quirk aside") {
  const Sandbox box;
  const std::string engine = rewritingWith("s/ABS[(]/(/g", "--quirks DW-04");
  const Ran ran = box.run("plumbline hunt --count 60 --quirks DW-04 --out found " + engine);
  CAPTURE(ran.out, ran.err);
  CHECK(ran.code == 1);
  CHECK(contains(ran.out, "wrong result: ABS()"));
  CHECK(contains(ran.out, "explained by DW-04"));
  CHECK(contains(ran.out, "1 divergence written"));
  CHECK(box.run("plumbline run found").code == 0);
  CHECK(box.run("plumbline run found " + engine).code == 1);
}

TEST_CASE("exposure names silent damage with its place, and seams that were never reached") {
  const Sandbox box;
  box.write("app.sql", ledgerScript);
  const Ran ran = box.run("plumbline exposure app.sql --json e.json");
  CHECK(ran.code == 1);
  CHECK(contains(ran.out, "DW-05  SILENT"));
  CHECK(contains(ran.out, "app.sql:7, in POST: MERGE INTO LEDGER"));
  CHECK(contains(ran.out, "the final rows of TRAIL"));
  CHECK(contains(ran.out, "Replace the MERGE"));
  const Json json = Json::parse(box.read("e.json"));
  CHECK(json["quirks"] == Json::array({"DW-05"}));
  REQUIRE(json["unreached"].size() == 1);
  CHECK(json["unreached"][0]["quirk"] == "DW-01");
  CHECK(json["unreached"][0]["line"] == 9);

  box.write("reset.sql", "CALL POST(1);\n");
  CHECK(contains(box.run("plumbline exposure app.sql reset.sql").out, "DW-01  loud"));
  CHECK(box.run("plumbline exposure app.sql --quirks DW-01,DW-03").code == 0);
}

}  // namespace plumbline::harness::testing
