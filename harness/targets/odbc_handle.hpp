// ODBC's handles and diagnostics, made safe to hold.
#pragma once

#include <string>
#include <string_view>

#include <sql.h>
#include <sqlext.h>

#include "plumbline/result.hpp"

namespace plumbline::harness {

/// A call into the driver failed.
struct OdbcFailure {
  Condition condition;
};

class OdbcHandle {
 public:
  /// `parent` is null for an environment. Throws EngineFault.
  OdbcHandle(SQLSMALLINT type, const OdbcHandle* parent);
  ~OdbcHandle();
  OdbcHandle(const OdbcHandle&) = delete;
  OdbcHandle& operator=(const OdbcHandle&) = delete;

  SQLHANDLE get() const { return handle_; }

  /// Throws OdbcFailure for an error. Returns false for "no data".
  bool check(SQLRETURN code) const;

 private:
  SQLSMALLINT type_;
  SQLHANDLE handle_ = SQL_NULL_HANDLE;
};

/// ODBC takes text that it does not change through pointers that are not const.
inline SQLCHAR* odbcText(const char* text) { return reinterpret_cast<SQLCHAR*>(const_cast<char*>(text)); }

/// The rows of the statement's current result, with its types in Db2's spelling.
ResultSet fetchResult(const OdbcHandle& statement);

}  // namespace plumbline::harness
