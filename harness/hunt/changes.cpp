// Generated changes of rows.
#include "hunt/author.hpp"

namespace plumbline::harness {
namespace {

struct Insertion {
  std::string columns;
  std::string values;
};

/// The key, and some of the other columns.
Insertion insertionInto(Author& author, const Table& table, const std::string& key, const Scope& scope) {
  Insertion insertion{table.key(), key};
  for (const Field& column : std::span(table.columns).subspan(1)) {
    if (author.dice.oneIn(2)) continue;
    insertion.columns += ", " + column.name;
    insertion.values += ", " + author.grammar.valueFor(column, scope);
  }
  return insertion;
}

/// One column or two neighbours.
std::string assignmentsTo(Author& author, const Table& table, const Scope& scope) {
  const std::size_t first = author.dice.between(1, table.columns.size() - 1);
  const std::size_t count = first + 1 < table.columns.size() && author.dice.oneIn(3) ? 2 : 1;
  Lines assignments;
  for (const Field& column : std::span(table.columns).subspan(first, count)) {
    assignments.push_back(column.name + " = " +
                          (author.dice.oneIn(12) ? "DEFAULT" : author.grammar.valueFor(column, scope)));
  }
  return joined(assignments);
}

std::string insertValues(Author& author, const Table& table, const Fields& variables) {
  const Insertion row = insertionInto(author, table, std::to_string(author.dice.between(5, 19)), {variables});
  return author.grammar.fill("INSERT INTO {0} ({1}) VALUES ({2})", {}, {table.name, row.columns, row.values});
}

std::string insertQuery(Author& author, const Table& table, const Fields& variables) {
  const Table& source = author.dice.pick(author.tables);
  const Scope scope = author.scopeOf(source).with(variables);
  const Insertion row = insertionInto(author, table, source.key() + " + 20", scope);
  return author.grammar.fill("INSERT INTO {0} ({1}) SELECT {2} FROM {3} WHERE {4} < 20 AND {test}", scope,
                             {table.name, row.columns, row.values, source.name, source.key()});
}

std::string updateRows(Author& author, const Table& table, const Fields& variables) {
  const Scope scope = author.scopeOf(table).with(variables);
  const std::string_view pattern =
      author.dice.oneIn(4) ? "UPDATE {0} SET {1}" : "UPDATE {0} SET {1} WHERE {test}";
  return author.grammar.fill(pattern, scope, {table.name, assignmentsTo(author, table, scope)});
}

std::string emptyTable(Author& author, const Table& table, const Fields&) {
  return author.grammar.fill("{DELETE FROM|TRUNCATE|TRUNCATE TABLE} {0}", {}, {table.name});
}

std::string deleteRows(Author& author, const Table& table, const Fields& variables) {
  return author.grammar.fill("DELETE FROM {0} WHERE {test}", author.scopeOf(table).with(variables),
                             {table.name});
}

/// Each source has a key at most once, so no row is taken twice.
std::string mergeRows(Author& author, const Table& table, const Fields& variables) {
  Grammar& grammar = author.grammar;
  const Table& source = author.otherThan(table);
  const Scope unmatched = Scope{source.columns}.with(variables);
  const Scope matched = unmatched.with(table.columns);
  static constexpr auto sources = std::to_array<std::string_view>({
      "{0}",
      "{0}",
      "(SELECT * FROM {0} WHERE {test}) AS {1}",
      "(SELECT {2} FROM {0} {JOIN|LEFT JOIN} {3} ON {4} = {5} + 1) AS {1}",
  });
  static constexpr auto branches =
      std::to_array<std::string_view>({"{0} {2}", "{0} {2}", "{0}", "{2}", "{1}", "{1} {0} {2}"});
  const Insertion row = insertionInto(author, table, source.key(), unmatched);
  const Lines parts{
      grammar.fill("WHEN MATCHED{0} THEN UPDATE SET {1}", {},
                   {author.dice.oneIn(3) ? grammar.fill(" AND {test}", matched) : "",
                    assignmentsTo(author, table, matched)}),
      grammar.fill("WHEN MATCHED AND {test} THEN DELETE", matched),
      grammar.fill("WHEN NOT MATCHED THEN INSERT ({0}) VALUES ({1})", {}, {row.columns, row.values})};
  return grammar.fill("MERGE INTO {0} USING {1} ON {2} = {3} {4}", {},
                      {table.name,
                       grammar.fillOne(sources, unmatched,
                                       {source.name, author.newName("U"), namesOf(source.columns), table.name,
                                        source.key(), table.key()}),
                       table.key(), source.key(), grammar.fillOne(branches, {}, parts)});
}

}  // namespace

std::string someChange(Author& author, const Table& table, const Fields& variables) {
  constexpr std::array kinds{insertValues, insertQuery, updateRows, updateRows,
                             deleteRows,   emptyTable,  mergeRows,  mergeRows};
  return author.dice.pick(kinds)(author, table, variables);
}

}  // namespace plumbline::harness
