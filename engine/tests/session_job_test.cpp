// What belongs to one session's job, and what the next session finds of it.
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>

#include "catch.hpp"
#include "plumbline/database.hpp"

using namespace plumbline;

namespace {

/// The first cell of the answer, or the SQLCODE if there is none.
std::string answerTo(Session& session, const std::string& sql) {
  const Result result = session.execute(sql);
  if (result.out) return result.out->rows.at(0).at(0).value();
  return result.results.empty() ? std::to_string(result.status.sqlcode)
                                : result.results[0].rows.at(0).at(0).value();
}

void prepareJob(Session& session, std::initializer_list<std::string> statements) {
  for (const std::string& sql : statements) {
    const Result result = session.execute(sql);
    if (result.failed()) FAIL(sql << ": " << result.status.message);
  }
}

}  // namespace

TEST_CASE("statements and procedures follow a changed library list, and views do not") {
  Database database;
  Session session(database, {.naming = Naming::System, .job = {.libraryList = {"LIVE"}}});
  prepareJob(session, {"CREATE SCHEMA LIVE", "CREATE SCHEMA TEST", "CREATE TABLE LIVE/T (N INT)",
                       "CREATE TABLE TEST/T (N INT)", "INSERT INTO LIVE/T VALUES 1",
                       "INSERT INTO TEST/T VALUES 2", "CREATE VIEW LIVE/V AS SELECT N FROM T",
                       "CREATE PROCEDURE LIVE/P (OUT R INT) SET R = (SELECT N FROM T)"});
  CHECK(answerTo(session, "CALL P(?)") == "1");
  session.setLibraryList({"TEST", "LIVE"});
  CHECK(answerTo(session, "SELECT N FROM T") == "2");
  CHECK(answerTo(session, "CALL P(?)") == "2");
  CHECK(answerTo(session, "SELECT N FROM V") == "1");
  CHECK_THROWS_AS(session.setLibraryList({"LIVE", "LIVE"}), std::invalid_argument);
  session.setLibraryList({});
  CHECK(answerTo(session, "CALL P(?)") == "-204");
}

TEST_CASE("a routine keeps the formats of the job that created it") {
  Database database;
  {
    Session creator(database, {.job = {.dateFormat = DateFormat::Dmy, .decimalPoint = ','}});
    prepareJob(creator,
               {"CREATE FUNCTION F () RETURNS VARCHAR(20) RETURN CHAR(DATE('2026-03-07')) || ' ' || 1,5"});
  }
  Session caller(database);
  CHECK(answerTo(caller, "VALUES F() || ' ' || 1.5") == "07/03/26 1,5 1.5");
}

TEST_CASE("PREVIOUS VALUE ends with its session, and the sequence goes on") {
  Database database;
  {
    Session first(database);
    prepareJob(first, {"CREATE SEQUENCE S", "VALUES NEXT VALUE FOR S"});
    CHECK(answerTo(first, "VALUES PREVIOUS VALUE FOR S") == "1");
  }
  Session second(database);
  CHECK(answerTo(second, "VALUES PREVIOUS VALUE FOR S") == "-845");
  CHECK(answerTo(second, "VALUES NEXT VALUE FOR S") == "2");
}

TEST_CASE("a job that cannot be is refused, and leaves the database free") {
  Database database;
  CHECK_THROWS_AS(Session(database, {.job = {.dateSeparator = 'x'}}), std::invalid_argument);
  Session session(database);
  CHECK(answerTo(session, "VALUES 1") == "1");
}

TEST_CASE("an index in one job's QTEMP binds every job, until the job ends or the table no longer suits it") {
  const std::string key = GENERATE("KG", "KG * 2");
  const std::string ending =
      GENERATE("", "ALTER TABLE BIN DROP COLUMN KG ADD COLUMN LB INTEGER", "DROP TABLE BIN");
  CAPTURE(key, ending);
  plumbline::Database database;
  plumbline::Session other(database);
  std::optional<plumbline::Session> owner(std::in_place, database);
  const std::string create = "CREATE TABLE BIN (N INTEGER, KG INTEGER)";
  const std::string insertTwice = "INSERT INTO BIN VALUES (1, 10), (2, 10)";
  REQUIRE_FALSE(other.execute(create).failed());
  REQUIRE_FALSE(owner->execute("CREATE UNIQUE INDEX QTEMP.BY_KG ON BIN (" + key + ")").failed());
  plumbline::PreparedStatement insert = other.prepare(insertTwice);
  CHECK(insert.execute().status.sqlstate == "23505");
  CHECK(other.execute("DROP INDEX QTEMP.BY_KG").status.sqlstate == "42704");

  if (ending.empty()) {
    owner.reset();
  } else {
    REQUIRE_FALSE(other.execute(ending).failed());
    if (ending == "DROP TABLE BIN") REQUIRE_FALSE(other.execute(create).failed());
    CHECK(owner->execute(insertTwice).status.sqlstate == "00000");
  }
  CHECK(insert.execute().status.sqlstate == "00000");
}
