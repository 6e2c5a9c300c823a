// The tables of a generated program, and their first rows.
#include <algorithm>

#include <fmt/format.h>

#include "hunt/author.hpp"

namespace plumbline::harness {
namespace {

std::string columnDefinition(Author& author, const Field& column) {
  Grammar& grammar = author.grammar;
  const SortInfo& info = infoOf(column.sort);
  std::string text = column.name + ' ' + grammar.fill(info.type);
  if (column.notNull) text += " NOT NULL";
  if (column.notNull || author.dice.oneIn(6)) text += " DEFAULT " + grammar.fill(info.value);
  if (column.sort == Sort::Int && author.dice.oneIn(4))
    text += grammar.fill(" CHECK ({0} {<= 100|< 101|BETWEEN -100 AND 100})", {}, {column.name});
  return text;
}

Lines rowOfValues(Author& author, const Table& table, std::size_t key) {
  Lines row{std::to_string(key)};
  for (const Field& column : std::span(table.columns).subspan(1)) {
    row.push_back(!column.notNull && author.dice.oneIn(6) ? "NULL"
                                                          : author.grammar.fill(infoOf(column.sort).value));
  }
  return row;
}

}  // namespace

void addTable(Author& author) {
  Dice& dice = author.dice;
  Table table{author.newName("T"), {{author.newName("K"), Sort::Int, true}}};
  Lines definitions{table.key() + " INTEGER NOT NULL PRIMARY KEY"};
  for (const Sort sort : {Sort::Int, Sort::Dec, Sort::Text, dice.pick(std::array{Sort::Text, Sort::Date}),
                          dice.pick(sortTable()).sort}) {
    Field& column = table.columns.emplace_back(author.newField(sort));
    column.notNull = dice.oneIn(6);
    definitions.push_back(columnDefinition(author, column));
  }
  author.prepare(fmt::format("CREATE TABLE {} ({})", table.name, joined(definitions)));

  // Some keys are missing, so that joins have rows with no partner, and the rest come in no order.
  constexpr std::size_t highestKey = 7;
  Lines rows;
  for (std::size_t key = 1; key <= highestKey; ++key) {
    if (dice.oneIn(4)) continue;
    const auto place = static_cast<std::ptrdiff_t>(dice.below(rows.size() + 1));
    rows.insert(rows.begin() + place, '(' + joined(rowOfValues(author, table, key)) + ')');
  }
  if (!rows.empty() && !dice.oneIn(30))
    author.prepare(fmt::format("INSERT INTO {} VALUES {}", table.name, joined(rows)));
  author.tables.push_back(std::move(table));
}

std::string refusedInsert(Author& author, const Table& table) {
  constexpr std::size_t unusedKey = 50;
  Lines row = rowOfValues(author, table, unusedKey);
  // The first four columns of every table are a key, an int, a dec and a text.
  constexpr auto unfit =
      std::to_array<std::string_view>({"NULL", "3000000000", "123456.7", "'far too long'"});
  const std::size_t column = author.dice.below(unfit.size());
  row[column] = unfit[column];
  return fmt::format("INSERT INTO {} VALUES ({})", table.name, joined(row));
}

}  // namespace plumbline::harness
