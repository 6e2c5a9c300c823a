// The typed tree's relations. The binder builds them as written; the planner rearranges the same nodes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bind/expr.hpp"

namespace plumbline::engine::bound {

struct Change;
struct CommonTable;

/// One row that sets no slot.
struct OneRow {};

/// Stands for RRN among the positions of a table's columns.
inline constexpr std::size_t rowNumberColumn = -1;

/// What a condition requires of one column, in values that do not depend on the column's row.
struct KeyTest {
  enum class Kind { In, NotDistinct, InSubquery, Greater, GreaterOrEqual, Less, LessOrEqual, Like };
  Kind kind;
  std::size_t column;
  /// In: any number. Like: the pattern, and perhaps the escape. InSubquery: none. Otherwise one.
  std::vector<Expr> values;
  /// InSubquery: the subquery, by its first column, and which of its columns holds the values.
  Slot subquery = 0;
  std::size_t position = 0;
};

/// Parts of one ordered index: a test for equality on each leading column, and bounds on the next.
struct SearchRange {
  ColumnList columns;
  std::vector<KeyTest> points;
  std::vector<KeyTest> bounds;
};

/// Placed by the planner: ranges that hold every row that the Filter above can accept. That still tests
/// each row, so the scan is free to read more, and does when the index would not pay or a value fails.
struct Search {
  enum class Order {
    Stored,
    Any,
    /// By the one index that all the ranges share; rows of equal key as they are stored.
    Ascending,
    Descending,
    /// For MIN and MAX of that index's last column: only the first row that is accepted among its nulls, and
    /// from each end that is wanted.
    Extremes,
  };
  std::vector<SearchRange> ranges;
  /// Values that could fail or warn on behalf of the rows that are passed over.
  std::vector<Expr> guards;
  Order order = Order::Stored;
  bool wantsLeast = false;
  bool wantsGreatest = false;
};

/// Placed by the planner, where no search would be narrow: the Filter above accepts only rows whose `stored`
/// values equal the `probe`. The first come of the row alone, and cannot fail.
struct ComputedKey {
  std::vector<Expr> stored;
  std::vector<Expr> probe;
  /// As a Search's.
  std::vector<Expr> guards;
};

struct Scan {
  Definition<Table> table;
  Slots columns;
  Slot rowId;
  /// The columns of the table's keys, then of its indexes.
  std::vector<ColumnList> declaredIndexes;
  /// Set by the planner: only rows whose `keyColumns` equal `key` are read, through an index.
  ColumnList keyColumns;
  std::vector<Expr> key;
  /// WHERE CURRENT OF: the id of the one row to read.
  std::optional<Expr> onlyRow;
  /// Narrows the rows further. Its indexes start with `keyColumns`.
  std::optional<Search> search;
  /// Only for a scan with neither a key nor a search.
  std::optional<Box<ComputedKey>> computedKey;
};

/// A catalog view, whose rows are listed when it runs.
struct CatalogScan {
  Definition<Table> view;
  Slots columns;
  Slot rowId;
  /// Set by the planner: rows whose `nameColumns` differ from `names` need not be listed.
  ColumnList nameColumns;
  std::vector<Expr> names;
};

struct TransitionScan {
  bool isNew;
  TableData* origin;
  Slots columns;
};

struct CommonScan {
  std::shared_ptr<CommonTable> table;
  Slots columns;

  /// A copy of the table's relation that fills `columns`.
  Relation inlined() const;
};

/// Has a routine or a built-in.
struct FunctionScan {
  Definition<Routine> routine;
  std::vector<Expr> arguments;
  Slots columns;
  std::shared_ptr<const TableBinding> builtin;
};

/// FINAL TABLE: the rows that an INSERT stored, then its INCLUDE columns.
struct InsertedRows {
  std::shared_ptr<Change> insert;
  Slots columns;
  /// Not NEW TABLE, whose rows a trigger may go on to change.
  bool isFinal = false;
};

struct Values {
  std::vector<RowExprs> rows;
  Slots columns;
};

struct Filter {
  std::vector<Expr> conditions;
  /// The WHERE of a view whose rows a CHECK OPTION holds to it.
  bool checksChanges = false;
};

/// Later assignments may read earlier ones.
struct Compute {
  std::vector<Assignment> assignments;
};

/// For each row of the first input, runs the second, which may read that row's slots.
struct Join {
  enum class Kind {
    Inner,
    Left,
    /// Only the rows with no match, the other side being null.
    Exception,
  };
  Kind kind = Kind::Inner;
  /// The planner's note that only the first rows by this column are wanted, so that its table should go
  /// first.
  std::optional<Slot> sortedBy;
};

/// The planner moves equalities between the inputs from `conditions` to the keys.
struct FullJoin {
  std::vector<Expr> conditions;
  std::vector<Expr> leftKey;
  std::vector<Expr> rightKey;
};

/// Placed by the planner: keeps its input's rows, hashed on `storedKey`, and yields those that equal
/// `probeKey`. Under a Join it makes a hash join; in a subquery, a keyed look-up. A second input, if
/// there is one, computes the rows of just the probed key, and is used until that has cost more than the
/// first.
struct Lookup {
  std::vector<Expr> storedKey;
  std::vector<Expr> probeKey;
};

struct SortKey {
  Expr value;
  bool descending = false;
  bool nullsFirst = false;
};

struct AggregateCall {
  std::string name;
  std::shared_ptr<const AggregateBinding> binding;
  std::vector<Expr> arguments;
  bool distinct = false;
  /// WITHIN GROUP.
  std::vector<SortKey> order;
  Slot result = 0;
  MarkCell marks = std::make_shared<Marks>();
};

struct Aggregate {
  std::vector<Assignment> keys;
  /// For each grouping set, the keys that are in it.
  std::vector<std::vector<bool>> sets;
  /// For each key, the slot of its GROUPING flag.
  Slots groupingFlags;
  std::vector<AggregateCall> calls;
  /// Set by the planner when the base scans can answer every call without reading every row.
  enum class Shortcut { None, RowCount, Extremes };
  Shortcut shortcut = Shortcut::None;
  /// Set by the planner when it leaves groups out: whether a call would have skipped a null in any group.
  std::optional<Expr> skipsNulls;
  /// The planner's note that only the first groups are wanted, and that leaving out the rest hides nothing.
  bool mayStopEarly = false;
  /// The keys that the base scan's search then delivers the rows by. A group is whole once one of them
  /// changes.
  std::vector<std::size_t> presortedKeys;
};

struct FrameBound {
  using Kind = ast::FrameBound::Kind;
  Kind kind;
  /// ROWS: the number of rows. RANGE: the sort key's value at the bound, computed from the current row.
  std::optional<Expr> offset;
};

struct WindowCall {
  enum class Kind {
    RowNumber,
    Rank,
    DenseRank,
    PercentRank,
    CumulativeDistribution,
    Ntile,
    Lag,
    Lead,
    NthValue,
    Aggregate
  };
  Kind kind;
  /// Every kind's arguments and result slot; only Aggregate has a binding.
  AggregateCall call;
  bool ignoreNulls = false;
  bool fromLast = false;
  bool byRows = false;
  FrameBound start{FrameBound::Kind::UnboundedPreceding};
  FrameBound end{FrameBound::Kind::CurrentRow};
};

struct Window {
  std::vector<Expr> partition;
  std::vector<SortKey> order;
  std::vector<WindowCall> calls;
};

struct Sort {
  std::vector<SortKey> keys;
  /// Set by the planner: how many leading keys the base scan's search can deliver the rows by.
  std::size_t presorted = 0;
};

struct Limit {
  std::optional<Expr> offset;
  std::optional<Expr> count;
  /// The input's sort keys, to tell whether the cut falls among tied rows.
  Slots order;
  MarkCell marks = std::make_shared<Marks>();
  /// Cleared by the planner where those keys are unique.
  bool mayTie = true;
};

struct Distinct {
  Slots columns;
};

/// Except and Intersect have two inputs, and yield distinct rows.
struct SetOperation {
  enum class Kind { UnionAll, Except, Intersect };
  Kind kind;
  std::vector<Slots> inputColumns;
  Slots columns;
};

/// A recursive common table expression. Each row, first from the seed and then from the step, is
/// put in `working` for one run of the step.
struct Recursion {
  struct Search {
    bool depthFirst;
    ColumnList columns;
    Slot sequence;
  };
  struct Cycle {
    ColumnList columns;
    Slot found;
  };
  Slots seedColumns;
  Slots stepColumns;
  Slots working;
  Slots columns;
  std::optional<Search> search;
  std::optional<Cycle> cycle;
};

/// CONNECT BY. The first input yields the roots; the second, into the same slots, the children of the
/// row whose `priors` were computed.
struct Hierarchy {
  std::vector<Assignment> priors;
  /// Computed on a root, for all its descendants.
  std::vector<Assignment> roots;
  /// Computed on each row, and appended to the parent's value.
  std::vector<Assignment> paths;
  std::vector<SortKey> siblingOrder;
  bool noCycle = false;
  Slot level;
  Slot isLeaf;
  Slot isCycle;
};

struct Relation {
  using Node = std::variant<OneRow, Scan, CatalogScan, TransitionScan, CommonScan, FunctionScan, InsertedRows,
                            Values, Filter, Compute, Join, FullJoin, Lookup, Aggregate, Window, Sort, Limit,
                            Distinct, SetOperation, Recursion, Hierarchy>;

  Relation();
  explicit Relation(Node node, std::vector<Relation> inputs = {});
  Relation(const Relation& other);
  Relation(Relation&& other) noexcept;
  Relation& operator=(const Relation& other);
  Relation& operator=(Relation&& other) noexcept;
  ~Relation();

  template <class T>
  const T* as() const {
    return std::get_if<T>(&node);
  }
  template <class T>
  T* as() {
    return std::get_if<T>(&node);
  }

  /// The scan that is reached by way of first inputs. There must be one.
  Scan& baseScan();
  const Scan& baseScan() const { return const_cast<Relation&>(*this).baseScan(); }
  /// Puts `parent` on top of this relation.
  void wrap(Node parent);
  /// These two add nothing for an empty list.
  void filter(std::vector<Expr> conditions);
  void compute(std::vector<Assignment> assignments);

  Node node;
  std::vector<Relation> inputs;
};

struct OutputColumn {
  /// Empty for an unnamed column.
  std::string name;
  DataType type;
  Slot slot = 0;
  /// The stored column that this one passes through unchanged, if any.
  const TableColumn* origin = nullptr;
};

/// A common table expression. With one reader it is inlined; with more it is computed once.
struct CommonTable {
  Relation relation;
  std::vector<OutputColumn> columns;
  int readers = 0;
  bool optimised = false;
};

struct Query {
  Relation relation;
  std::vector<OutputColumn> columns;
  /// Column references: the keys that the rows are sorted by.
  std::vector<SortKey> order;
  /// For a query whose rows are rows of one table: the table, and the slot of their ids.
  Definition<Table> baseTable;
  Slot baseRowId = 0;

  Slots slots() const;
};

}  // namespace plumbline::engine::bound
