// A client's cursors: blocks, scrolling, holding and changes in place.
#include <cstdint>
#include <limits>

#include "tests/prepared_fixture.hpp"

using namespace plumbline;

TEST_CASE_METHOD(PreparedFixture, "a cursor fetches in blocks, and opens again at each execution") {
  PreparedStatement query = prepare("SELECT NAME FROM PART WHERE ID >= ? ORDER BY ID");
  execute(query, {Parameter::integer(1)});
  ResultCursor& cursor = query.cursors()[0];
  const RowBlock first = cursor.fetch(2);
  CHECK(firstCells(first) == Row{"bolt", "nut"});
  CHECK(!first.isLast);
  CHECK(cursor.fetch(1, FetchFrom::Prior).status.sqlcode == -225);
  const RowBlock second = cursor.fetch(2);
  CHECK(firstCells(second) == Row{"washer"});
  CHECK(second.isLast);
  CHECK(cursor.fetch().status.sqlcode == 100);
  cursor.close();
  CHECK(cursor.fetch().status.sqlcode == -501);

  execute(query, {Parameter::integer(3)});
  CHECK(firstCells(query.cursors()[0].fetch(9)) == Row{"washer"});
  CHECK(execute(query, {Parameter::text("three")}).failed());
  CHECK(query.cursors().empty());
}

TEST_CASE_METHOD(PreparedFixture, "a cursor scrolls") {
  PreparedStatement query = prepare("SELECT ID FROM PART ORDER BY ID");
  query.execute({}, {.scroll = true});
  ResultCursor& cursor = query.cursors()[0];
  CHECK(firstCells(cursor.fetch(1, FetchFrom::Last)) == Row{"3"});
  CHECK(firstCells(cursor.fetch(2, FetchFrom::Relative, -2)) == Row{"1", "2"});
  CHECK(cursor.position() == 2);
  CHECK(firstCells(cursor.fetch(1, FetchFrom::Absolute, -3)) == Row{"1"});
  CHECK(firstCells(cursor.fetch(1, FetchFrom::Absolute, 2)) == Row{"2"});
  CHECK(cursor.fetch(1, FetchFrom::Relative, std::numeric_limits<std::int64_t>::max()).status.sqlcode == 100);
  CHECK(firstCells(cursor.fetch(1, FetchFrom::Prior)) == Row{"3"});
  CHECK(cursor.fetch(1, FetchFrom::Before).status.sqlcode == 0);
  CHECK(cursor.position() == 0);
}

TEST_CASE_METHOD(PreparedFixture, "COMMIT closes a cursor that is not held, and ROLLBACK any") {
  PreparedStatement plain = prepare("SELECT ID FROM PART");
  PreparedStatement held = prepare("SELECT ID FROM PART");
  session.setMode({.autoCommit = false});
  plain.execute();
  held.execute({}, {.hold = true});
  run("COMMIT");
  CHECK(!plain.cursors()[0].isOpen());
  CHECK(held.cursors()[0].fetch().size() == 1);
  run("ROLLBACK");
  CHECK(held.cursors()[0].fetch().status.sqlcode == -501);
}

TEST_CASE_METHOD(PreparedFixture, "other statements change the row that a named cursor is on") {
  PreparedStatement update = prepare("UPDATE PART SET PRICE = ? WHERE CURRENT OF C");
  CHECK(execute(update, {Parameter::integer(7)}).status.sqlcode == -504);
  {
    PreparedStatement query = prepare("SELECT NAME FROM PART WHERE ID > 1");
    query.execute({}, {.name = "C"});
    query.cursors()[0].fetch();
    CHECK(execute(update, {Parameter::integer(7)}).status.sqlcode == -510);
    CHECK(prepare("VALUES 1").execute({}, {.name = "C"}).status.sqlcode == -502);

    query.execute({}, {.name = "C", .update = true});
    ResultCursor& cursor = query.cursors()[0];
    CHECK(cursor.options().update);
    CHECK(execute(update, {Parameter::integer(7)}).status.sqlcode == -508);
    cursor.fetch();
    CHECK(execute(update, {Parameter::integer(7)}).count == 1);
    cursor.fetch();
    run("DELETE FROM PART WHERE CURRENT OF C");
    cursor.close();
    CHECK(execute(update, {Parameter::integer(7)}).status.sqlcode == -507);
  }
  CHECK(execute(update, {Parameter::integer(7)}).status.sqlcode == -504);
  CHECK(column("SELECT PRICE FROM PART ORDER BY ID") == Row{"1.00", "7.00"});
}

TEST_CASE_METHOD(PreparedFixture, "a cursor over groups is read-only, though update was asked for") {
  PreparedStatement query = prepare("SELECT COUNT(*) FROM PART");
  query.execute({}, {.update = true});
  CHECK(!query.cursors()[0].options().update);
}

TEST_CASE_METHOD(PreparedFixture, "peeking shows the next rows and does not move") {
  PreparedStatement query = prepare("SELECT NAME FROM PART");
  query.execute();
  ResultCursor& cursor = query.cursors()[0];
  CHECK(firstCells(cursor.peek(2)) == Row{"bolt", "nut"});
  CHECK(firstCells(cursor.fetch()) == Row{"bolt"});
  CHECK(firstCells(cursor.peek(9)) == Row{"nut", "washer"});
  CHECK(cursor.peek(9).isLast);
  cursor.close();
  CHECK(cursor.peek(9).size() == 0);

  query.execute({}, {.update = true});
  CHECK(query.cursors()[0].peek(9).size() == 0);
}
