// The two engines that run inside the benchmark's process, each on a new database in memory.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/database.hpp"
#include "plumbline/statement.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace plumbline::bench {

using Rows = std::vector<Row>;

class Engine {
 public:
  Engine() = default;
  virtual ~Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  virtual std::string_view name() const = 0;
  /// The rows that the script's statements return, in order. Throws WrongAnswer if one fails.
  virtual Rows run(std::string_view script) = 0;
};

class Reference final : public Engine {
 public:
  /// A statement with one parameter.
  class Prepared {
   public:
    Prepared(Reference& engine, std::string_view sql) : statement_(engine.session_.prepare(sql)) {}
    /// The first value of the first row, or 0 if there is none.
    std::int64_t run(std::int64_t parameter);

   private:
    PreparedStatement statement_;
  };

  explicit Reference(CommitMode commit = CommitMode::Auto) : session_(database_, {.commit = commit}) {}

  std::string_view name() const override { return "Plumbline"; }
  Rows run(std::string_view script) override;

 private:
  Database database_;
  Session session_;
};

class Sqlite final : public Engine {
 public:
  /// A statement with one parameter at most.
  class Prepared {
   public:
    Prepared(Sqlite& engine, std::string_view sql);
    /// The first value of the first row, or 0 if there is none.
    std::int64_t run(std::int64_t parameter);

   private:
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
  };

  Sqlite();
  std::string_view name() const override { return "SQLite"; }
  Rows run(std::string_view script) override;

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

/// A line for each row with `|` between its cells, as the peers' own programs print them.
std::string asLines(const Rows& rows);

/// A file of this source tree, by its path from the top.
std::string sourceFile(std::string_view path);

}  // namespace plumbline::bench
