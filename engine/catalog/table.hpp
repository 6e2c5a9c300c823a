// Tables and views, with their columns and constraints.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/sql_kinds.hpp"
#include "catalog/generator.hpp"
#include "catalog/object.hpp"
#include "storage/table_data.hpp"
#include "types/data_type.hpp"

namespace plumbline::engine {

namespace dds {
struct File;
}

/// In a table, a view or a select list.
inline constexpr std::size_t maxColumns = 8000;

/// Where a column's value comes from when none is given.
enum class ColumnSource {
  None,         ///< Null, which a NOT NULL column refuses.
  TypeDefault,  ///< WITH DEFAULT alone: blanks, zero, or the current date or time.
  Default,      ///< `expression`, which names no column.
  Identity,
  RowChangeTimestamp,
  /// `expression`, computed from the row after every insert and update.
  Generated,
  /// `I` or `U`, for DATA CHANGE OPERATION.
  ChangeOperation,
  RowId,
  /// The columns of the system period come last.
  RowBegin,
  RowEnd,
  TransactionStart,
};

struct TableColumn {
  std::string name;
  /// Also names the column in SQL.
  std::string systemName;
  DataType type;
  bool nullable = true;
  /// IMPLICITLY HIDDEN: left out of `*` and of an INSERT with no column list.
  bool hidden = false;
  ColumnSource source = ColumnSource::None;
  /// GENERATED ALWAYS.
  bool always = false;
  StoredExpr expression;
  std::shared_ptr<Generator> identity;
  std::string heading;
  std::string text;
  std::string comment;
  /// A view's `*` leaves out columns that are newer than the view.
  CatalogVersion createdAt = 0;
  [[no_unique_address]] Weight<384> weight;
};

std::optional<std::size_t> findColumn(const std::vector<TableColumn>& columns, std::string_view name);
std::optional<std::size_t> findColumn(const std::vector<TableColumn>& columns, ColumnSource source);

struct Constraint {
  QualifiedName name;
  std::string label;
  std::string comment;
};

struct UniqueKey : Constraint {
  ColumnList columns;
  /// A primary key also refuses nulls. Any other key allows any number of rows with one.
  bool primary = false;
};

struct CheckConstraint : Constraint {
  StoredExpr condition;
  /// Those that the condition reads.
  ColumnList columns;
};

struct ForeignKey : Constraint {
  ColumnList columns;
  QualifiedName parent;
  /// Pairs with `columns`.
  ColumnList parentColumns;
  ReferentialAction onDelete = ReferentialAction::NoAction;
  ReferentialAction onUpdate = ReferentialAction::NoAction;
  /// False while ALTER TABLE has left the types at its two ends unequal. It is then not enforced.
  bool established = true;
};

struct Table : Object {
  /// What ROLLBACK does to the rows: only a NOT LOGGED temporary table's changes are not undone.
  enum class Rollback { Undo, DeleteRows, PreserveRows };

  std::vector<TableColumn> columns;
  std::vector<UniqueKey> keys;
  std::vector<CheckConstraint> checks;
  std::vector<ForeignKey> foreignKeys;
  std::shared_ptr<TableData> data;
  /// The schema whose journal records the table's changes; empty if none does.
  std::string journal;
  /// By DECLARE GLOBAL TEMPORARY TABLE.
  bool declared = false;
  bool deleteOnCommit = false;
  Rollback onRollback = Rollback::Undo;

  /// PERIOD SYSTEM_TIME, over its ROW BEGIN and ROW END columns.
  bool hasPeriod = false;
  /// Versioning ties a table and its history table to each other.
  QualifiedName history;
  QualifiedName historyOf;
  bool addsRowOnDelete = false;
  /// The query of a materialized query table.
  std::shared_ptr<const ast::Query> materializes;
  /// Only for a physical file.
  std::shared_ptr<const dds::File> ddsFile;

  bool hasVersioning() const { return !history.name.empty(); }
  bool isHistory() const { return !historyOf.name.empty(); }
};

/// The key over these columns, in any order, or null.
const UniqueKey* findKey(const Table& table, const ColumnList& columns);

struct View : Object {
  /// Only names, types, nullability and texts apply.
  std::vector<TableColumn> columns;
  std::shared_ptr<const ast::Query> query;
  std::string text;
  CheckOption checkOption = CheckOption::None;
  bool updatable = false;
  /// Updatable, with no computed column.
  bool insertable = false;
  /// Only for a logical file.
  std::shared_ptr<const dds::File> ddsFile;
};

struct Alias : Object {
  QualifiedName target;
};

struct IndexDerivation;

/// Only a unique index affects results: tables build the indexes that queries need.
struct IndexDefinition : Object {
  enum class Uniqueness { None, Unique, UniqueWhereNotNull };
  struct Key {
    std::string name;
    bool descending = false;
    /// As written.
    std::string text;
  };

  QualifiedName table;
  /// The keys that are plain columns.
  ColumnList columns;
  Uniqueness uniqueness = Uniqueness::None;
  /// Null when every key is a column and there is no WHERE clause.
  std::shared_ptr<IndexDerivation> derivation;
  /// The rest is only shown in the catalog.
  std::vector<Key> keys;
  std::string condition;
  bool encodedVector = false;
  /// The key of a physical or logical file. It has that file's name, and is no object of its own.
  bool isAccessPath = false;
};

/// An index in QTEMP cannot follow what other jobs do to a permanent table. It lapses when they make the
/// table anew, or move or drop its columns.
bool mayLapse(const IndexDefinition& index);
bool hasLapsed(const IndexDefinition& index, const Table& table);

}  // namespace plumbline::engine
