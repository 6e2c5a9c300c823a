// Generated views, sequences, identity columns and foreign keys, each with statements that use it.
#include "hunt/author.hpp"

namespace plumbline::harness {

void addView(Author& author) {
  Grammar& grammar = author.grammar;
  const Table& table = author.dice.pick(author.tables);
  const Table view{author.newName("V"), table.columns};
  author.prepare(grammar.fill("CREATE VIEW {0} AS SELECT * FROM {1} WHERE {test}", {table.columns},
                              {view.name, table.name}));
  author.ask(grammar.fill("SELECT {1}, {shown} FROM {0} WHERE {test}", author.scopeOf(view),
                          {view.name, view.key()}));
  const Field& column = view.columns[author.dice.between(1, view.columns.size() - 1)];
  static constexpr auto changes =
      std::to_array<std::string_view>({"UPDATE {0} SET {1} = {2}", "DELETE FROM {0} WHERE {test}"});
  author.change(grammar.fillOne(changes, {view.columns},
                                {view.name, column.name, grammar.valueFor(column, {view.columns})}),
                {contentsOf(table.name)});
  author.watched.push_back(contentsOf(view.name));
}

/// A drawn value has nothing beside it in its row, so it cannot matter which row draws first.
void addSequence(Author& author) {
  Grammar& grammar = author.grammar;
  const Table& source = author.dice.pick(author.tables);
  const Lines names{author.newName("SQ"), author.newName("T"), author.newName("I"), source.name};
  author.prepare(grammar.fill(
      "CREATE SEQUENCE {0}{| START WITH 10| START WITH 5 INCREMENT BY 3| START WITH -1 INCREMENT BY -2}", {},
      names));
  author.prepare(grammar.fill("CREATE TABLE {1} ({2} INTEGER)", {}, names));
  static constexpr auto draws = std::to_array<std::string_view>({
      "INSERT INTO {1} VALUES (NEXT VALUE FOR {0})",
      "INSERT INTO {1} VALUES (NEXT VALUE FOR {0}), (NEXT VALUE FOR {0})",
      "INSERT INTO {1} SELECT NEXT VALUE FOR {0} FROM {3} WHERE {test}",
      "UPDATE {1} SET {2} = NEXT VALUE FOR {0}",
      "SELECT NEXT VALUE FOR {0} FROM {3}",
      "VALUES (NEXT VALUE FOR {0}, NEXT VALUE FOR {0})",
      "ALTER SEQUENCE {0} RESTART",
  });
  for (std::size_t count = author.dice.between(2, 3); count > 0; --count) {
    author.change(grammar.fillOne(draws, {source.columns}, names), {contentsOf(names[1])});
  }
  author.change(grammar.fill("VALUES NEXT VALUE FOR {0}", {}, names),
                {grammar.fill("VALUES PREVIOUS VALUE FOR {0}", {}, names)});
}

void addIdentity(Author& author) {
  Grammar& grammar = author.grammar;
  const Lines names{author.newName("T"), author.newName("K"), author.newName("I")};
  author.prepare(
      grammar.fill("CREATE TABLE {0} ({1} INTEGER GENERATED {ALWAYS|BY DEFAULT} AS IDENTITY{| (START WITH 10 "
                   "INCREMENT BY 5)}, {2} INTEGER)",
                   {}, names));
  static constexpr auto changes = std::to_array<std::string_view>({
      "INSERT INTO {0} ({2}) VALUES ({int:constant})",
      "INSERT INTO {0} VALUES (DEFAULT, {int:constant})",
      "INSERT INTO {0} VALUES (2, {int:constant})",
      "TRUNCATE TABLE {0} {RESTART|CONTINUE} IDENTITY",
  });
  for (std::size_t count = author.dice.between(2, 4); count > 0; --count)
    author.change(grammar.fillOne(changes, {}, names), {contentsOf(names[0])});
}

/// Tables of its own: on the others, a change could then fail in two ways, and either error would be right.
void addForeignKey(Author& author) {
  Grammar& grammar = author.grammar;
  const Lines names{author.newName("T"), author.newName("K"), author.newName("T"), author.newName("I")};
  author.prepare(grammar.fill("CREATE TABLE {0} ({1} INTEGER NOT NULL PRIMARY KEY)", {}, names));
  author.prepare(
      grammar.fill("CREATE TABLE {2} ({3} INTEGER CHECK ({3} <> 4) REFERENCES {0} ({1}) ON DELETE "
                   "{CASCADE|SET NULL|RESTRICT|NO ACTION})",
                   {}, names));
  author.prepare(grammar.fill("INSERT INTO {0} VALUES (1), (2), (3), (4)", {}, names));
  author.prepare(grammar.fill("INSERT INTO {2} VALUES (1), ({1|2|3}), ({2|NULL})", {}, names));
  static constexpr auto changes = std::to_array<std::string_view>({
      "DELETE FROM {0} WHERE {1} {=|<=} {1|2|3}",
      "INSERT INTO {2} VALUES ({3|4|9|NULL})",
      "UPDATE {0} SET {1} = 8 WHERE {1} = {1|2|3}",
  });
  author.change(grammar.fillOne(changes, {}, names), {contentsOf(names[0]), contentsOf(names[2])});
}

}  // namespace plumbline::harness
