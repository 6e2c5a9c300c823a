// Prepared queries: their rows streamed, or listed for a cursor or a client.
#include <functional>

#include "bind/arrays.hpp"
#include "bind/provenance.hpp"
#include "bind/queries.hpp"
#include "catalog/system_views.hpp"
#include "exec/atomically.hpp"
#include "exec/compiler.hpp"
#include "exec/constraints.hpp"
#include "exec/cursor_locks.hpp"
#include "exec/prepared.hpp"
#include "exec/trial.hpp"
#include "plan/early_stop.hpp"
#include "plan/explain.hpp"
#include "plan/planner.hpp"
#include "storage/hash_chains.hpp"
#include "storage/rows_as_opened.hpp"
#include "types/text.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

std::size_t leadingEqual(std::span<const Value> key, std::span<const Value> other) {
  std::size_t count = 0;
  while (count < key.size() && sameKey(key.subspan(count, 1), other.subspan(count, 1))) ++count;
  return count;
}

/// `sharedKeys` says, for each run of ties, how many leading sort keys it shares with the run before it.
std::vector<std::size_t> certainTies(const std::vector<std::size_t>& ties,
                                     const std::vector<std::size_t>& sharedKeys,
                                     const std::vector<Provenance>& keys) {
  const auto marked = std::ranges::find_if(keys, &Provenance::read);
  const auto certainKeys = static_cast<std::size_t>(marked - keys.begin());
  std::vector<std::size_t> merged;
  for (std::size_t run = 0; marked != keys.end() && run < ties.size(); ++run) {
    if (run == 0 || sharedKeys[run] < certainKeys) merged.push_back(0);
    merged.back() += ties[run];
  }
  return merged;
}

bool isCutShort(const Relation& relation) {
  return relation.as<Limit>() || (!relation.inputs.empty() && isCutShort(relation.inputs.front()));
}

Marks publicMarks(Marks marks) { return marks & ~restsOnChoice; }

}  // namespace

Column markedColumn(std::string name, const DataType& type, Marks marks) {
  return {std::move(name), type.spelling(), publicMarks(marks), (marks & restsOnChoice) != 0};
}

/// What it takes to list more rows as they would have been listed at first.
struct FetchedRows::Rest {
  Rest(std::shared_ptr<TableData> table, const Activation& activation, RowId listed)
      : rows(std::move(table)),
        variables(activation.variables.begin(), activation.variables.end()),
        listed(listed) {}

  RowsAsOpened rows;
  std::vector<Value> variables;
  RowId listed;
};

struct PreparedQuery::Compiled {
  /// Adds the rows from number `first` up to `end`, and says whether there are no more.
  bool list(Frame& frame, RowId first, RowId end, RowBuffer& listed) const {
    RowId number = 0;
    return rows->run(frame, [&] {
      keepLock(frame);
      if (number >= first) frame.save(fetched, listed.append());
      return ++number < end;
    });
  }

  void listWithTies(Frame& frame, FetchedRows& listed) const {
    const Scratch keys(2 * order.size());
    std::span<Value> key = keys.values().first(order.size());
    std::span<Value> previous = keys.values().last(order.size());
    std::vector<std::size_t> sharedKeys;
    rows->forEachRow(frame, [&] {
      keepLock(frame);
      frame.save(fetched, listed.rows.append());
      frame.save(order, key);
      if (const std::size_t shared = leadingEqual(key, previous);
          listed.ties.empty() || shared < key.size()) {
        listed.ties.push_back(0);
        if (!key.empty()) sharedKeys.push_back(shared);
      }
      ++listed.ties.back();
      std::swap(key, previous);
    });
    listed.membershipMarks = rowProvenance.membership.read();
    listed.countMarks = rowProvenance.count.read();
    listed.certainTies = certainTies(listed.ties, sharedKeys, keyProvenance);
  }

  /// Whether reading the rest of the rows now would take no lock, wait for none, and raise nothing.
  bool mayStopEarly(Frame& frame) const {
    if (!stoppedTable) return false;
    const RowLocking& locking = hasSubject ? frame.locks->subject : frame.locks->reads;
    if (locking.mode && !locking.isDeferred && (locking.keeper || stoppedTable->locks.hasSeveralOwners()))
      return false;
    return goesQuietly(frame.execution.warnings, [&] {
      for (const EvaluatorPtr& guard : guards) guard->value(frame);
    });
  }

  /// For each row that the query returns.
  void keepLock(Frame& frame) const {
    if (hasSubject && frame.locks->keepsReturned) keepSubjectLock(frame);
  }
  [[gnu::noinline]] void keepSubjectLock(Frame& frame) const {
    const RowLocking& locking = frame.locks->subject;
    if (!locking.mode || locking.isDeferred) return;
    Hold& hold = frame.execution.transaction.workLocks().on(tree.baseTable->data->locks);
    hold.lockRow(static_cast<RowId>(frame[tree.baseRowId].asInteger()), *locking.mode);
  }

  /// The opening statement's locks go to the cursor, which keeps only some of those on rows.
  std::shared_ptr<CursorLocks> passLocks(Frame& frame, const RowBuffer& opened) const {
    StatementLocks& opening = *frame.locks;
    auto locks = std::make_shared<CursorLocks>(opening, layout.locks.clauses.keepsReadLocks());
    if (opening.subject.isDeferred) {
      locks->deferTo(*tree.baseTable->data, opening, frame.activation);
    } else if (opening.subject.mode == LockMode::RowUpdate && fetched.size() > columns.size()) {
      Hold& hold = locks->scope.on(tree.baseTable->data->locks);
      for (RowId row = 0; row < opened.size(); ++row)
        hold.lockRow(static_cast<RowId>(opened[row].back().asInteger()), LockMode::RowUpdate);
    }
    return locks;
  }

  /// A query FOR UPDATE opens its table as a change does.
  void checkJournal(const Execution& execution) const {
    if (layout.locks.subject != LockPlan::Subject::ReturnedForUpdate) return;
    if (!tree.baseTable->journal.empty() || isSystemSchema(tree.baseTable->name.schema)) return;
    const std::optional<IsolationLevel> level = levelOf(layout.locks.clauses.level);
    if (level ? level != IsolationLevel::None : needsJournals(execution)) {
      fail(conditions::journalNeeded, "{} is read for update under commitment control",
           tree.baseTable->name.text());
    }
  }

  /// The base table's scan is the subject of the lock plan.
  bool hasSubject = false;
  bool locksAtFetch = false;
  /// Its rows may reach a client.
  bool notesTies = false;
  /// The one table of a query that may stop early, and what must be tried first. See planEarlyStop.
  std::shared_ptr<TableData> stoppedTable;
  std::vector<Expr> guardTrees;
  Evaluators guards;
  Query tree;
  OperatorPtr rows;
  FrameLayout layout;
  std::vector<QueryColumn> columns;
  std::vector<Definition<Table>> tables;
  Slots fetched;
  Slots order;
  std::vector<Provenance> columnProvenance;
  std::vector<Provenance> keyProvenance;
  Tracer::Rows rowProvenance;
  /// The membership and the keys together.
  Provenance orderProvenance;
};

PreparedQuery::PreparedQuery(const ast::SelectStatement& select, Use use, const BindContext& context)
    : PreparedQuery(select.query, use, context, select.isolation,
                    select.access == ast::SelectStatement::Access::Update) {
  checkForUpdate(select, compiled_->tree);
}

PreparedQuery::PreparedQuery(const ast::Query& query, Use use, const BindContext& context,
                             const ast::IsolationClauses& clauses, bool forUpdate) {
  const auto compiled = std::make_shared<Compiled>();
  Binder binder(context);
  if (use == Use::Into) allowArrayAggregates(binder, query);
  forUpdate = forUpdate || use > Use::Cursor;
  Query& tree = compiled->tree =
      bindQuery(binder, nullptr, query, {.outermost = true, .forUpdate = forUpdate});
  if (use == Use::Client) requireTypes(tree);
  compiled->notesTies = use == Use::Client || use == Use::ResultSetForUpdate;
  if (context.optimise) optimise(tree.relation);
  const bool isOfCursor = use >= Use::ReadOnlyCursor && !compiled->notesTies;
  if (auto guards = context.optimise && isOfCursor ? plan::planEarlyStop(tree.relation) : std::nullopt) {
    compiled->stoppedTable = tree.relation.baseScan().table->data;
    compiled->guardTrees = std::move(*guards);
  }

  compiled->fetched = tree.slots();
  if (use >= Use::Cursor && tree.baseTable) compiled->fetched.push_back(tree.baseRowId);
  for (const SortKey& key : tree.order) compiled->order.push_back(key.value.as<ColumnRef>()->slot);
  Compiler compiler(context, binder.slots());
  compiler.countReads(tree.relation);
  for (const Slot slot : compiled->fetched) compiler.countRead(slot);
  for (const Slot slot : compiled->order) compiler.countRead(slot);
  if (use == Use::Client) {
    for (const Slot slot : compiled->fetched) compiler.tolerateMappingErrors(slot);
  }
  compiler.lockPlan().clauses = clauses;
  if (tree.baseTable && (forUpdate || use == Use::Cursor || isCutShort(tree.relation))) {
    compiled->hasSubject = true;
    compiled->locksAtFetch =
        (use == Use::Cursor || use == Use::CursorForUpdate) && !isCutShort(tree.relation);
    compiler.countRead(compiler.subjectRowId.emplace(tree.baseRowId));
    compiler.lockPlan().use(*tree.baseTable->data, forUpdate);
    if (forUpdate) compiler.lockPlan().subject = LockPlan::Subject::ReturnedForUpdate;
  }
  compiled->rows = compiler.compile(tree.relation);
  compiled->guards = compiler.compile(compiled->guardTrees);
  compiled->layout = compiler.layout();

  Tracer tracer(binder.slots());
  compiled->rowProvenance = tracer.trace(tree.relation);
  compiled->keyProvenance.reserve(compiled->order.size());
  compiled->columns.reserve(tree.columns.size());
  compiled->columnProvenance.reserve(tree.columns.size());
  for (const Slot slot : compiled->order) compiled->keyProvenance.push_back(tracer[slot].asChoice());
  compiled->orderProvenance = compiled->rowProvenance.membership;
  for (const Provenance& key : compiled->keyProvenance) compiled->orderProvenance.add(key);
  for (const OutputColumn& output : tree.columns) {
    compiled->columns.push_back({output.name, output.type, binder.isNullable(output.slot), output.origin});
    compiled->columnProvenance.push_back(tracer[output.slot]);
  }
  compiled->tables = std::move(binder.storedTables);
  compiled_ = compiled;
}

const std::vector<QueryColumn>& PreparedQuery::columns() const { return compiled_->columns; }

std::string PreparedQuery::shownName(std::size_t column) const {
  const std::string& name = columns()[column].name;
  return name.empty() ? fmt::format("{:05}", column + 1) : name;
}

const Table* PreparedQuery::tableOf(const TableColumn& origin) const {
  for (const Definition<Table>& table : compiled_->tables) {
    const TableColumn* first = table->columns.data();
    if (!std::less()(&origin, first) && std::less()(&origin, first + table->columns.size()))
      return table.get();
  }
  return nullptr;
}

const Table* PreparedQuery::baseTable() const { return compiled_->tree.baseTable.get(); }

Marks PreparedQuery::columnMarks(std::size_t column) const {
  return compiled_->columnProvenance[column].read();
}

Marks PreparedQuery::rowMarks() const { return compiled_->orderProvenance.read(); }

Marks PreparedQuery::countMarks() const { return compiled_->rowProvenance.count.read(); }

bool PreparedQuery::run(Execution& execution, const Activation& activation,
                        FunctionRef<bool(std::span<const Value>)> consume) const {
  compiled_->checkJournal(execution);
  Frame frame(execution, activation, compiled_->layout);
  Scratch row(compiled_->fetched.size());
  return compiled_->rows->run(frame, [&] {
    compiled_->keepLock(frame);
    frame.save(compiled_->fetched, row.values());
    return consume(row.values());
  });
}

FetchedRows PreparedQuery::fetch(Execution& execution, const Activation& activation, RowId wanted) const {
  compiled_->checkJournal(execution);
  return atomically(execution, [&] {
    Frame frame(execution, activation, compiled_->layout);
    if (compiled_->locksAtFetch) frame.locks->deferSubject();
    FetchedRows fetched{RowBuffer(compiled_->fetched.size())};
    const Locker& locker = execution.transaction.locker;
    const std::uint64_t pauses = locker.pauses();
    if (wanted != noRow && !compiled_->mayStopEarly(frame)) wanted = noRow;
    if (compiled_->notesTies) {
      compiled_->listWithTies(frame, fetched);
    } else if (!compiled_->list(frame, 0, wanted, fetched.rows)) {
      if (locker.pauses() == pauses) {
        fetched.rest = std::make_shared<FetchedRows::Rest>(compiled_->stoppedTable, activation, wanted);
      } else {
        // The table may have changed since the first rows were read, so they would not fit the rest.
        fetched.rows.shrink(0);
        compiled_->list(frame, 0, noRow, fetched.rows);
      }
    }
    if (frame.locks) fetched.locks = compiled_->passLocks(frame, fetched.rows);
    if (compiled_->fetched.size() > columns().size()) fetched.pin = baseTable()->data->pin();
    fetched.rowMarks = rowMarks();
    for (std::size_t i = 0; i < columns().size(); ++i) fetched.columnMarks.push_back(columnMarks(i));
    return fetched;
  });
}

void PreparedQuery::fetchMore(Execution& execution, FetchedRows& fetched) const {
  constexpr RowId growth = 4;
  FetchedRows::Rest& rest = *fetched.rest;
  const Activation activation{rest.variables};
  const RowId before = fetched.rows.size();
  const auto listOnwards = [&](const RowsAsOpened* changed, RowId end) {
    Frame frame(execution, activation, {compiled_->layout.slots, compiled_->layout.states});
    StatementLocks& none = frame.locks.emplace(execution.transaction, LockPlan());
    none.reads = none.subject = {};
    frame.rowsAsOpened = changed;
    fetched.rows.shrink(before);
    return compiled_->list(frame, rest.listed, end, fetched.rows);
  };
  const RowId end = rest.listed < noRow / growth ? growth * rest.listed : noRow;
  bool isComplete = rest.rows.isCurrent() && listOnwards(nullptr, end);
  // Changed rows lie in no index, so all the candidates must be listed and sorted. That is done only once.
  if (!rest.rows.isCurrent()) isComplete = listOnwards(&rest.rows, noRow);
  rest.listed = end;
  if (isComplete) fetched.rest.reset();
}

bool PreparedQuery::readAgain(Execution& execution, const Activation& activation,
                              std::span<Value> row) const {
  Frame frame(execution, activation, compiled_->layout);
  frame.locks->subject = {};
  frame.locks->onlyRow = static_cast<RowId>(row.back().asInteger());
  return !compiled_->rows->run(frame, [&] {
    frame.save(compiled_->fetched, row);
    return false;
  });
}

ResultSet PreparedQuery::present(const FetchedRows& fetched) const {
  ResultSet result{.ties = fetched.ties,
                   .marks = publicMarks(fetched.rowMarks),
                   .membershipMarks = publicMarks(fetched.membershipMarks),
                   .countMarks = publicMarks(fetched.countMarks),
                   .certainTies = fetched.certainTies};
  const std::vector<QueryColumn>& shown = columns();
  result.columns.reserve(shown.size());
  for (std::size_t i = 0; i < shown.size(); ++i) {
    result.columns.push_back(markedColumn(shownName(i), shown[i].type, fetched.columnMarks[i]));
  }
  // The text leaves with the result, so it is never on the account. It must fit twice, because the
  // client makes a copy to show or send.
  constexpr std::size_t allocationOverhead = 16;
  std::size_t bytes = fetched.rows.size() * (sizeof(Row) + allocationOverhead + shown.size() * sizeof(Cell));
  requireMemory(2 * bytes);
  result.rows.reserve(fetched.rows.size());
  for (RowId id = 0; id < fetched.rows.size(); ++id) {
    Row& row = result.rows.emplace_back(shown.size());
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const Value& value = fetched.rows[id][i];
      if (value.isNull()) continue;
      if (value.isSmall() && value.scale() == 0) {
        const fmt::format_int digits(value.asInteger());
        row[i].emplace(digits.data(), digits.size());
      } else {
        row[i] = cellText(value, shown[i].type);
      }
      const std::size_t size = row[i]->size();
      if (size > Value::inlineBytes) requireMemory(2 * (bytes += size + allocationOverhead));
    }
  }
  return result;
}

std::string PreparedQuery::plan() const { return explain(compiled_->tree.relation); }

}  // namespace plumbline::engine
