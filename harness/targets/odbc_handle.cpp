#include "targets/odbc_handle.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cases/literal.hpp"
#include "support/text.hpp"
#include "targets/target.hpp"

namespace plumbline::harness {
namespace {

/// Db2's own, which ODBC does not define.
constexpr SQLSMALLINT db2Blob = -98;
constexpr SQLSMALLINT db2Clob = -99;
constexpr SQLSMALLINT db2Decfloat = -360;

std::string odbcTypeName(SQLSMALLINT type, SQLULEN size, SQLSMALLINT scale) {
  switch (type) {
    case SQL_TINYINT:
    case SQL_SMALLINT: return "SMALLINT";
    case SQL_INTEGER: return "INTEGER";
    case SQL_BIGINT: return "BIGINT";
    case SQL_DECIMAL: return fmt::format("DECIMAL({},{})", size, scale);
    case SQL_NUMERIC: return fmt::format("NUMERIC({},{})", size, scale);
    case SQL_REAL: return "REAL";
    case SQL_FLOAT:
    case SQL_DOUBLE: return "DOUBLE";
    case db2Decfloat: return fmt::format("DECFLOAT({})", size);
    case SQL_BIT: return "BOOLEAN";
    case SQL_CHAR:
    case SQL_WCHAR: return fmt::format("CHAR({})", size);
    case SQL_LONGVARCHAR:
    case db2Clob: return fmt::format("CLOB({})", size);
    case SQL_BINARY: return fmt::format("BINARY({})", size);
    case SQL_VARBINARY: return fmt::format("VARBINARY({})", size);
    case SQL_LONGVARBINARY:
    case db2Blob: return fmt::format("BLOB({})", size);
    case SQL_TYPE_DATE: return "DATE";
    case SQL_TYPE_TIME: return "TIME";
    case SQL_TYPE_TIMESTAMP: return fmt::format("TIMESTAMP({})", scale);
    default: return fmt::format("VARCHAR({})", size);
  }
}

Cell fetchCell(const OdbcHandle& statement, SQLUSMALLINT column, bool binary) {
  std::string bytes;
  std::array<char, 8192> block;
  const SQLLEN room = block.size() - (binary ? 0 : 1);
  SQLLEN length = 0;
  while (statement.check(SQLGetData(statement.get(), column, binary ? SQL_C_BINARY : SQL_C_CHAR, block.data(),
                                    block.size(), &length))) {
    if (length == SQL_NULL_DATA) return std::nullopt;
    const bool more = length == SQL_NO_TOTAL || length > room;
    bytes.append(block.data(), more ? room : length);
    if (!more) break;
  }
  if (!binary) return bytes;
  return fmt::format("{:02X}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ""));
}

}  // namespace

OdbcHandle::OdbcHandle(SQLSMALLINT type, const OdbcHandle* parent) : type_(type) {
  if (!SQL_SUCCEEDED(SQLAllocHandle(type, parent != nullptr ? parent->get() : SQL_NULL_HANDLE, &handle_))) {
    throw EngineFault("the ODBC driver gives no handle");
  }
  if (type == SQL_HANDLE_ENV)
    SQLSetEnvAttr(handle_, SQL_ATTR_ODBC_VERSION, reinterpret_cast<SQLPOINTER>(SQL_OV_ODBC3), 0);
}

OdbcHandle::~OdbcHandle() {
  if (type_ == SQL_HANDLE_DBC) {
    SQLEndTran(SQL_HANDLE_DBC, handle_, SQL_ROLLBACK);
    SQLDisconnect(handle_);
  }
  SQLFreeHandle(type_, handle_);
}

bool OdbcHandle::check(SQLRETURN code) const {
  if (SQL_SUCCEEDED(code) || code == SQL_NO_DATA) return code != SQL_NO_DATA;
  std::array<char, 6> state{"HY000"};
  std::array<char, 2048> message{};
  SQLINTEGER native = 0;
  SQLSMALLINT length = 0;
  SQLGetDiagRec(type_, handle_, 1, odbcText(state.data()), &native, odbcText(message.data()),
                message.size() - 1, &length);
  throw OdbcFailure{
      {.sqlcode = native == 0 ? -1 : -std::abs(native), .sqlstate = state.data(), .message = message.data()}};
}

ResultSet fetchResult(const OdbcHandle& statement) {
  SQLSMALLINT width = 0;
  statement.check(SQLNumResultCols(statement.get(), &width));
  ResultSet set;
  std::vector<bool> binary;
  for (SQLSMALLINT column = 1; column <= width; ++column) {
    std::array<char, 512> name{};
    SQLSMALLINT type = 0;
    SQLULEN size = 0;
    SQLSMALLINT scale = 0;
    SQLSMALLINT unused = 0;
    statement.check(SQLDescribeCol(statement.get(), column, odbcText(name.data()), name.size() - 1, &unused,
                                   &type, &size, &scale, &unused));
    set.columns.push_back({name.data(), odbcTypeName(type, size, scale)});
    binary.push_back(kindOfType(set.columns.back().type) == ValueKind::Binary);
  }
  while (width > 0 && statement.check(SQLFetch(statement.get()))) {
    Row& row = set.rows.emplace_back();
    for (SQLSMALLINT column = 1; column <= width; ++column)
      row.push_back(fetchCell(statement, column, binary[column - 1]));
  }
  return set;
}

}  // namespace plumbline::harness
