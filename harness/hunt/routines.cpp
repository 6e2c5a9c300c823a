// Generated SQL PL: triggers, procedures, functions and compound statements.
#include <fmt/format.h>

#include "hunt/author.hpp"

namespace plumbline::harness {
namespace {

/// A table for bodies to write to. It has no key and nothing reads it, so the order of its rows is of no
/// account.
std::string addLog(Author& author) {
  const Lines names{author.newName("T"), author.newName("I"), author.newName("N"), author.newName("S")};
  author.prepare(
      author.grammar.fill("CREATE TABLE {0} ({1} INTEGER, {2} DECIMAL(7, 3), {3} VARCHAR(6))", {}, names));
  author.watched.push_back(contentsOf(names[0]));
  return names[0];
}

std::string logEntry(Author& author, const std::string& log, const Scope& scope) {
  return author.grammar.fill("INSERT INTO {0} VALUES ({int:stored}, {dec:stored}, {text:stored})", scope,
                             {log});
}

std::string declared(Author& author, const Field& field) {
  return field.name + ' ' + author.grammar.fill(infoOf(field.sort).type);
}

/// Writes the statements of one body.
class BodyAuthor {
 public:
  /// `given` may be read and assigned.
  BodyAuthor(Author& author, Fields given)
      : author_(author), grammar_(author.grammar), variables_(std::move(given)), log_(addLog(author)) {
    if (!author.dice.oneIn(3)) return;
    const Field& global =
        variables_.emplace_back(author.newField(author.dice.oneIn(2) ? Sort::Int : Sort::Text));
    author.prepare(grammar_.fill("CREATE VARIABLE {0} DEFAULT {any:constant}", {}, {declared(author, global)},
                                 global.sort));
    author.watched.push_back("VALUES " + global.name);
    if (author.dice.oneIn(2))
      author.change(grammar_.fill("SET {0} = {1}", {}, {global.name, grammar_.valueFor(global, {})}), {});
  }

  std::string compound() {
    std::string text = grammar_.fill("BEGIN{||| ATOMIC} ");
    Fields locals;
    for (const Sort sort : {Sort::Int, Sort::Dec, Sort::Text}) {
      const Field& local = locals.emplace_back(author_.newField(sort));
      text += grammar_.fill("DECLARE {0} DEFAULT {any:constant}; ", {}, {declared(author_, local)}, sort);
    }
    counter_ = locals.front().name;
    variables_.insert(variables_.end(), locals.begin(), locals.end());
    for (std::size_t count = author_.dice.between(2, 4); count > 0; --count) text += statement(2) + "; ";
    return text + fmt::format("INSERT INTO {} VALUES ({}); END", log_, namesOf(locals));
  }

 private:
  std::string statement(int depth) {
    if (depth > 0 && author_.dice.oneIn(2)) return control(depth - 1);
    const Table& table = author_.dice.pick(author_.tables);
    switch (author_.dice.below(6)) {
      case 0: return logEntry(author_, log_, {variables_});
      case 1:
      case 2: return someChange(author_, table, variables_);
      default: return assignment(table);
    }
  }

  std::string assignment(const Table& table) {
    const Field& target = author_.dice.pick(variables_);
    if (author_.dice.oneIn(2))
      return grammar_.fill("SET {0} = {1}", {},
                           {target.name, grammar_.valueFor(target, {variables_, author_.tables})});
    static constexpr auto patterns = std::to_array<std::string_view>({
        "SELECT {3} INTO {0} FROM {1} WHERE {2} = {1|2|3|4}",
        "SET {0} = (SELECT {3} FROM {1} WHERE {2} = {1|2|3|4})",
        "SELECT COUNT(*) INTO {4} FROM {1} WHERE {test}",
        "DELETE FROM {1} WHERE {test}; GET DIAGNOSTICS {4} = ROW_COUNT",
    });
    const Scope scope = Scope{table.columns}.with(variables_);
    return grammar_.fillOne(
        patterns, scope, {target.name, table.name, table.key(), grammar_.valueFor(target, scope), counter_});
  }

  std::string control(int depth) {
    // {0} and {1} are statements; {2} is a new variable, {3} a label and {4} a cursor. A loop counts in
    // one digit, so that an engine which counts or compares wrongly overflows rather than hangs.
    static constexpr auto patterns = std::to_array<std::string_view>({
        "IF {test} THEN {0}; END IF",
        "IF {test} THEN {0}; ELSE {1}; END IF",
        "IF {test} THEN {0}; ELSEIF {test} THEN {1}; END IF",
        "CASE WHEN {test} THEN {0}; ELSE {1}; END CASE",
        "BEGIN DECLARE {2} DECIMAL(1) DEFAULT 1; WHILE {2} {<|<=} 5 DO {0}; SET {2} = {2} + 2; END WHILE; "
        "END",
        "BEGIN DECLARE {2} DECIMAL(1) DEFAULT 1; REPEAT {0}; SET {2} = {2} + 2; "
        "UNTIL {2} {>|>=} 5 END REPEAT; END",
        "BEGIN DECLARE {2} DECIMAL(1) DEFAULT 1; {3}: LOOP SET {2} = {2} + 2; "
        "IF {2} > 7 THEN LEAVE {3}; END IF; IF {2} = 5 THEN ITERATE {3}; END IF; {0}; END LOOP {3}; END",
        "FOR {3} AS {4} CURSOR FOR SELECT {6} AS {2} FROM {5} ORDER BY 1{| DESC} DO SET {7} = MOD({7} * 3 + "
        "{2}, 100); END FOR",
        "BEGIN DECLARE {4} CURSOR FOR SELECT {6} FROM {5} ORDER BY 1{| DESC}; OPEN {4}; FETCH {4} INTO {7}; "
        "FETCH {4} INTO {7}; CLOSE {4}; END",
        "BEGIN DECLARE {CONTINUE|EXIT} HANDLER FOR {SQLEXCEPTION|SQLSTATE '75001'|SQLSTATE '23505'} SET {7} "
        "= 77; {0}; "
        "IF {test} THEN SIGNAL SQLSTATE '75001'; END IF; {1}; END",
    });
    const Table& table = author_.dice.pick(author_.tables);
    return grammar_.fillOne(patterns, {variables_},
                            {statement(depth), statement(depth), author_.newName("I"), author_.newName("L"),
                             author_.newName("C"), table.name, table.key(), counter_});
  }

  Author& author_;
  Grammar& grammar_;
  Fields variables_;
  /// One of them that is an int.
  std::string counter_;
  std::string log_;
};

Lines allContents(const Author& author) {
  Lines queries;
  for (const Table& table : author.tables) queries.push_back(contentsOf(table.name));
  return queries;
}

/// Its body reads only the rows that fired it, so it cannot matter when, or in what order, it runs for them.
std::string someTrigger(Author& author, const Table& table, const std::string& log) {
  Grammar& grammar = author.grammar;
  const std::string event = grammar.fill("{INSERT|UPDATE|UPDATE|DELETE}");
  const std::string image = event == "DELETE" || (event == "UPDATE" && author.dice.oneIn(3)) ? "OLD" : "NEW";
  const std::string row = author.newName("R");
  const Scope scope = Scope().with(table.columns, row);
  const Field& column = table.columns[author.dice.between(1, table.columns.size() - 1)];
  static constexpr auto patterns = std::to_array<std::string_view>({
      "AFTER {0} ON {1} REFERENCING {2} AS {3} FOR EACH ROW {4}",
      "AFTER {0} ON {1} REFERENCING {2} AS {3} FOR EACH ROW WHEN ({test}) BEGIN ATOMIC {4}; END",
      "AFTER {0} ON {1} REFERENCING {2} TABLE AS {3} FOR EACH STATEMENT "
      "INSERT INTO {5} SELECT COUNT(*), MAX({dec:leaf}), 'set' FROM {3}",
      "BEFORE {0} ON {1} REFERENCING NEW AS {3} FOR EACH ROW SET {3}.{6} = {7}",
  });
  const Patterns possible = Patterns(patterns).first(image == "NEW" ? patterns.size() : patterns.size() - 1);
  return grammar.fill(
      "CREATE TRIGGER {0} {1}", {},
      {author.newName("G"), grammar.fillOne(possible, scope,
                                            {event, table.name, image, row, logEntry(author, log, scope), log,
                                             column.name, grammar.valueFor(column, scope)})});
}

}  // namespace

void addTriggers(Author& author) {
  const std::string log = addLog(author);
  const Table& table = author.dice.pick(author.tables);
  for (std::size_t count = author.dice.between(1, 3); count > 0; --count)
    author.prepare(someTrigger(author, table, log));
  for (std::size_t count = 2; count > 0; --count)
    author.change(someChange(author, table), {contentsOf(table.name)});
}

void addProcedure(Author& author) {
  const Fields parameters{author.newField(author.dice.pick(sortTable()).sort),
                          author.newField(author.dice.pick(sortTable()).sort)};
  const std::string name = author.newName("P");
  const std::string body = BodyAuthor(author, parameters).compound();
  author.prepare(
      author.grammar.fill("CREATE PROCEDURE {0} (IN {1}, OUT {2}) LANGUAGE SQL {3}", {},
                          {name, declared(author, parameters[0]), declared(author, parameters[1]), body}));
  for (std::size_t count = author.dice.between(1, 2); count > 0; --count) {
    author.change(author.grammar.fill("CALL {0}({any:constant}, ?)", {}, {name}, parameters[0].sort),
                  allContents(author));
  }
}

void addCompound(Author& author) { author.change(BodyAuthor(author, {}).compound(), allContents(author)); }

void addFunction(Author& author) {
  Grammar& grammar = author.grammar;
  const Table& table = author.dice.pick(author.tables);
  const Field parameter = author.newField(author.dice.oneIn(2) ? Sort::Int : Sort::Dec);
  const Field result = author.newField(author.dice.pick(table.columns).sort);
  const Scope scope{{parameter}, author.tables};
  static constexpr auto bodies = std::to_array<std::string_view>(
      {"RETURN {0}", "BEGIN IF {test} THEN RETURN {0}; END IF; RETURN {1}; END"});
  const std::string name = author.newName("F");
  author.prepare(
      grammar.fill("CREATE FUNCTION {0} ({1} {2}) RETURNS {3} LANGUAGE SQL READS SQL DATA {4}", {},
                   {name, parameter.name, parameter.sort == Sort::Int ? "INTEGER" : "DECIMAL(7, 3)",
                    grammar.fill(infoOf(result.sort).type),
                    grammar.fillOne(bodies, {{parameter}},
                                    {grammar.valueFor(result, scope), grammar.valueFor(result, scope)})}));
  author.ask(grammar.fill("SELECT {0}, {1}({any:leaf}) FROM {2}", {table.columns},
                          {table.key(), name, table.name}, parameter.sort));
}

}  // namespace plumbline::harness
