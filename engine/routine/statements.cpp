// Queries, changes and DDL.
#include "base/overloaded.hpp"
#include "ddl/ddl.hpp"
#include "routine/builder.hpp"
#include "routine/cursor.hpp"
#include "routine/runner.hpp"

namespace plumbline::engine {
namespace {

/// A client's query, or VALUES in a trigger, which is run only for the functions that it calls.
class QueryStatement final : public CompiledStatement {
 public:
  QueryStatement(const Site& site, const ast::SelectStatement& select)
      : CompiledStatement(site), select_(select) {}

  void prepare() override { query(); }
  const PreparedQuery* prepareQuery(PreparedQuery::Use use) override {
    use_ = use;
    return &query();
  }

  Flow run(Invocation& call) override {
    return attempt(call, [&] {
      const PreparedQuery& prepared = query();
      OpenRows rows{prepared, prepared.fetch(call.execution, call.activation, call.rowsExpected)};
      if (!program.isBody()) call.outcome.resultSets.push_back(std::move(rows));
    });
  }

 private:
  const PreparedQuery& query() {
    return query_.get(program, [&] { return PreparedQuery(select_, use_, site.context()); });
  }

  const ast::SelectStatement& select_;
  PreparedQuery::Use use_ = program.isBody() ? PreparedQuery::Use::Internal : PreparedQuery::Use::Client;
  Late<PreparedQuery> query_;
};

const ast::TargetRows* targetRowsOf(const ast::Change& change) {
  if (const auto* update = std::get_if<ast::Update>(&change)) return &update->target;
  const auto* erase = std::get_if<ast::Delete>(&change);
  return erase ? &erase->target : nullptr;
}

class ChangeStatement final : public CompiledStatement {
 public:
  /// The scope of a positioned change has a current row. A client's finds its cursor only when it runs.
  ChangeStatement(const Site& site, const ast::Change& change, const DeclaredCursor* cursor)
      : CompiledStatement(site), change_(change), cursor_(cursor) {
    // TRUNCATE IMMEDIATE cannot be undone.
    const auto isolationOf =
        Overloaded{[](const ast::Truncate& truncate) {
                     return truncate.immediate ? ast::Isolation::NoCommit : ast::Isolation::Unspecified;
                   },
                   [](const ast::Refresh&) { return ast::Isolation::Unspecified; },
                   [](const auto& other) { return other.isolation.level; }};
    mode_ = levelOf(std::visit(isolationOf, change));
  }

  void prepare() override { bound(); }

  Flow run(Invocation& call) override {
    return attempt(call, [&] {
      const bool truncates = std::holds_alternative<ast::Truncate>(change_);
      if (truncates && program.isBody() && call.execution.seams.strikes(Quirk::TruncateInBody)) {
        Condition error = makeCondition(conditions::unexpectedToken);
        error.message = "near \"TRUNCATE\": syntax error";
        throw SqlError(std::move(error));
      }
      require(call, Access::Modify);
      const Bound& change = bound();
      if (site.scope->currentRow) {
        const Cursor& cursor =
            cursor_ ? call[*cursor_] : program.runner.clientCursors.named(targetRowsOf(change_)->cursor);
        const auto* update = std::get_if<ast::Update>(&change_);
        const RowId row = cursor.currentRow(
            change.target, update ? update->assignments : std::span<const ast::Assignment>());
        call[*site.scope->currentRow] = Value::integer(row);
      }
      const Transaction::Mode mode(call.execution.transaction, Transaction::Chooser::Statement, mode_);
      const std::int64_t rows = change.prepared.run(call.execution, call.activation);
      call.execution.transaction.endChange();
      call.diagnostics.counts.rows = rows;
      if (!program.isBody() && !truncates) call.outcome.count = rows;
      if (rows == 0 && !std::holds_alternative<ast::Refresh>(change_))
        call.execution.warnings.add(conditions::noRow);
    });
  }

 private:
  struct Bound {
    PreparedChange prepared;
    /// Only for a positioned change.
    TableOrView target;
  };

  const Bound& bound() {
    return bound_.get(program, [&] {
      Bound made{PreparedChange(change_, site.context()), {}};
      if (site.scope->currentRow) {
        const ast::Name& table = targetRowsOf(change_)->table;
        made.target = program.session.catalog.findTableOrView({table.schema, table.name}, program.names());
      }
      return made;
    });
  }

  const ast::Change& change_;
  const DeclaredCursor* cursor_;
  std::optional<IsolationLevel> mode_;
  Late<Bound> bound_;
};

class DefinitionStatement final : public CompiledStatement {
 public:
  using CompiledStatement::CompiledStatement;

  /// Makes what later statements may read. Whether a name is free depends on the run, so it replaces.
  void review() override {
    ast::Statement statement = *site.statement;
    auto& definition = std::get<ast::Definition>(statement.node);
    // A reader of the catalog asks what the body uses, and must lock nothing that other jobs see.
    const auto* created = std::get_if<ast::CreateTable>(&definition);
    if (site.context().usage != nullptr && !(created && created->temporary)) return;
    const auto shapesRows = Overloaded{[](ast::CreateTable& table) {
                                         if (table.query) table.query->withData = false;
                                         return table.orReplace = true;
                                       },
                                       [](ast::CreateView& view) { return view.orReplace = true; },
                                       [](ast::CreateAlias& alias) { return alias.orReplace = true; },
                                       [](ast::AlterTable&) { return true; }, [](auto&) { return false; }};
    try {
      if (std::visit(shapesRows, definition)) define(statement, program.review()->execution);
    } catch (const SqlError& error) {
      if (error.is(conditions::undefinedObject) || error.is(conditions::undefinedColumn)) throw;
    }
  }

  Flow run(Invocation& call) override {
    return attempt(call, [&] {
      require(call, Access::Modify);
      define(*site.statement, call.execution);
    });
  }

 private:
  void define(const ast::Statement& statement, Execution& execution) {
    Runner& runner = program.runner;
    // What a definition has found would not hold after a pause, so one that must wait starts again.
    execution.transaction.locker.withoutPausing([&] {
      const NameContext& names = program.names();
      Transaction::Atomic atomic(execution.transaction, conditions::barredInAtomic);
      runDefinition(
          statement, execution, names, [&](const Routine& routine) { runner.check(routine); },
          [&](const Trigger& trigger) { return runner.check(trigger); });
      atomic.keep();
    });
  }
};

class UnsupportedStatement final : public CompiledStatement {
 public:
  UnsupportedStatement(const Site& site, const std::string& feature)
      : CompiledStatement(site), feature_(feature) {}

  void review() override { fail(conditions::notImplemented, "{}", feature_); }

  Flow run(Invocation& call) override {
    return attempt(call, [&] { fail(conditions::notImplemented, "{}", feature_); });
  }

 private:
  const std::string& feature_;
};

}  // namespace

StatementPtr build(const ast::SelectStatement& query, const Builder& builder) {
  const Program& program = builder.site.program;
  const bool isTriggerValues =
      program.kind() == Program::Kind::Trigger && std::holds_alternative<ast::Values>(query.query.body);
  if (program.isBody() && !isTriggerValues) fail(conditions::intoMissing);
  return std::make_unique<QueryStatement>(builder.site, query);
}

StatementPtr build(const ast::Change& change, const Builder& builder) {
  Site site = builder.site;
  const ast::TargetRows* target = targetRowsOf(change);
  if (!target || target->cursor.empty()) return std::make_unique<ChangeStatement>(site, change, nullptr);

  Declarations& scope = site.program.openScope(site.scope);
  scope.currentRow = &site.program.declare({}, DataType::bigint());
  site.scope = &scope;
  if (site.program.kind() == Program::Kind::Client)
    return std::make_unique<ChangeStatement>(site, change, nullptr);
  DeclaredCursor& cursor = builder.cursor(target->cursor);
  cursor.noteChange();
  return std::make_unique<ChangeStatement>(site, change, &cursor);
}

StatementPtr build(const ast::Definition& /*definition*/, const Builder& builder) {
  return std::make_unique<DefinitionStatement>(builder.site);
}

StatementPtr build(const ast::Unsupported& unsupported, const Builder& builder) {
  return std::make_unique<UnsupportedStatement>(builder.site, unsupported.feature);
}

}  // namespace plumbline::engine
