// Printing statements, names and the statements that control a session.
#include "print/printer.hpp"

#include "base/ascii.hpp"
#include "parse/lexer.hpp"
#include "print/sql_printer.hpp"

namespace plumbline::engine {

std::string printSql(const ast::Statement& statement) {
  ast::SqlPrinter printer;
  printer.put(statement);
  return printer.take();
}

std::string printSql(const ast::Expr& expr) {
  ast::SqlPrinter printer;
  printer.put(expr);
  return printer.take();
}

namespace ast {
namespace {

/// The keywords that could be misread where a name stands. All others are left bare, for the reader's sake.
constexpr std::string_view misleadingNames =
    " ALL AND ANY AS BEGIN CASE CAST CCSID CHECK COLUMN CONCAT CONDITION CONNECT_BY_ROOT CONSTRAINT "
    "CURRENT CURRENT_DATE CURRENT_PATH CURRENT_SCHEMA CURRENT_SERVER CURRENT_TIME CURRENT_TIMESTAMP "
    "CURRENT_TIMEZONE CURRENT_USER CURSOR DEFAULT DISTINCT END EXISTS FALSE FOR FROM IMMEDIATE IN INF "
    "INFINITY INOUT INTO LIKE LOCALDATE LOCALTIME LOCALTIMESTAMP NAN NOCYCLE NOT NULL OR OUT PATH PRIOR "
    "ROW SCHEMA SELECT SESSION_USER SET SNAN SOME SYSTEM_USER TABLE THEN TRUE TRY_CAST UNIQUE UNKNOWN "
    "USER VALUES WHEN WHERE WITH ";

}  // namespace

bool isOrdinaryName(std::string_view name) {
  const Token token = Lexer(name).next();
  return token.kind == TokenKind::Word && token.text == name && asciiUpper(name) == name;
}

void SqlPrinter::write(const std::string& name) {
  const bool bare = isOrdinaryName(name) && misleadingNames.find(" " + name + " ") == std::string_view::npos;
  bare ? append(name) : quoted(name, '"');
}

void SqlPrinter::quoted(std::string_view text, char quote) {
  std::string written(1, quote);
  for (const char c : text) written.append(c == quote ? 2 : 1, c);
  append(written + quote);
}

void SqlPrinter::write(const Commit& node) { put(node.hold ? "COMMIT HOLD" : "COMMIT"); }

void SqlPrinter::write(const Rollback& node) {
  put(node.hold ? "ROLLBACK HOLD" : "ROLLBACK");
  flag(node.toSavepoint, " TO SAVEPOINT");
  option(" ", node.savepoint);
}

void SqlPrinter::write(const Savepoint& node) {
  put("SAVEPOINT ", node.name, node.unique ? " UNIQUE" : "", " ON ROLLBACK RETAIN CURSORS");
}

void SqlPrinter::write(const ReleaseSavepoint& node) { put("RELEASE SAVEPOINT ", node.name); }

void SqlPrinter::write(const SetTransaction& node) {
  put("SET TRANSACTION ");
  option("ISOLATION LEVEL ", spell(spellings::isolationLevels, node.isolation), ", ");
  put(node.readOnly ? "READ ONLY" : "READ WRITE");
}

void SqlPrinter::write(const LockTable& node) {
  put("LOCK TABLE ", node.table, node.exclusive ? " IN EXCLUSIVE MODE" : " IN SHARE MODE",
      node.allowRead ? " ALLOW READ" : "");
}

void SqlPrinter::write(const SetRegister& node) { put("SET ", nameOf(node.id), " = ", node.values); }
void SqlPrinter::write(const SetOptions& node) { put("SET OPTION ", node.options); }

void SqlPrinter::write(const Statement& node) {
  option("", node.label, ": ");
  group([&] { put(node.node); });
}

}  // namespace ast
}  // namespace plumbline::engine
