// One run of a program: its variables' values, its cursors and its diagnostics.
#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exec/frame.hpp"
#include "routine/cursor.hpp"
#include "routine/descriptor.hpp"
#include "routine/outcome.hpp"
#include "routine/program.hpp"

namespace plumbline::engine {

class DynamicStatement;
struct Handlers;

/// A result set that a called procedure has returned to a body. Its locator is its number.
struct OfferedRows {
  Definition<Routine> procedure;
  OpenRows rows;
};

/// The rest of the query that reads a table function's rows.
struct RowConsumer {
  FunctionRef<bool(std::span<const Value>)> consume;
  bool stopped = false;
  /// Its error is kept aside, because the function's handlers do not apply to it.
  std::exception_ptr failure;

  /// Says whether more rows are wanted.
  bool take(std::span<const Value> row);
};

/// An ATOMIC compound that is running.
struct AtomicBlock {
  const Handlers* handlers;
  Transaction::Atomic* work;
  const AtomicBlock* outer;
};

class Invocation {
  /// A body runs at a level of its own. A single statement runs at its sender's.
  std::optional<Execution> level_;

 public:
  /// `sender` is the body that made a dynamic statement.
  Invocation(Program& program, Execution& caller, Invocation* sender = nullptr);
  ~Invocation();
  Invocation(const Invocation&) = delete;
  Invocation& operator=(const Invocation&) = delete;

  Outcome& run();

  Value& operator[](const Variable& variable) { return values_[variable.index]; }
  /// Makes room for variables that the program has declared while it runs.
  void addVariables();
  Cursor& operator[](const DeclaredCursor& cursor);

  /// Keeps a called procedure's result set for ASSOCIATE LOCATORS.
  void offer(OfferedRows rows) { offered.emplace(++lastLocator_, std::move(rows)); }

  Program& program;
  Execution& execution;
  Activation activation;
  /// Serves all the expressions that need no working memory of their own.
  Frame frame{execution, activation};

  Diagnostics diagnostics;
  /// The diagnostics that activated the running handler, if one is running.
  const Diagnostics* stacked = nullptr;
  /// The innermost.
  const AtomicBlock* atomic = nullptr;

  std::map<std::string, std::unique_ptr<DynamicStatement>> prepared;
  std::map<std::int64_t, OfferedRows> offered;
  /// The LOCAL ones.
  Descriptors descriptors;
  /// SET RESULT SETS.
  std::optional<std::vector<Cursor*>> chosenResults;
  RowConsumer* consumer = nullptr;
  /// Of a prepared query that a cursor opens: how many rows to list at once.
  RowId rowsExpected = noRow;

  Outcome outcome;

 private:
  bool runBody();
  void collectResultSets();

  Invocation* sender_;
  std::vector<Value> values_;
  std::vector<Cursor> cursors_;
  std::int64_t lastLocator_ = 0;
};

}  // namespace plumbline::engine
