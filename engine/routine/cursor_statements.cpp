// OPEN, FETCH, CLOSE, SET RESULT SETS and the FOR loop.
#include <algorithm>

#include "routine/builder.hpp"
#include "routine/cursor.hpp"
#include "routine/destination.hpp"
#include "routine/dynamic.hpp"
#include "routine/prepared_value.hpp"

namespace plumbline::engine {
namespace {

class OpenStatement final : public CompiledStatement {
 public:
  OpenStatement(const Site& site, DeclaredCursor& cursor, const ast::Open& open)
      : CompiledStatement(site),
        cursor_(cursor),
        arguments_(open.arguments, NamedDescriptor::ifWritten(open.usingDescriptor, site)) {}

  void prepare() override {
    if (cursor_.declaration.select) cursor_.query();
  }
  /// The compound that declares the cursor reviews its query.
  void review() override { arguments_.bind(site); }

  Flow run(Invocation& call) override {
    return attempt(call, [&] {
      require(call, Access::Read);
      if (cursor_.declaration.select) return call[cursor_].open();
      const auto prepared = call.prepared.find(cursor_.declaration.prepared);
      if (prepared == call.prepared.end()) fail(conditions::cursorNotPrepared, "{}", cursor_.name());
      openPrepared(*prepared->second, call, call[cursor_], arguments_, site);
    });
  }

 private:
  DeclaredCursor& cursor_;
  MarkerValues arguments_;
};

class FetchStatement final : public CompiledStatement {
 public:
  FetchStatement(const Site& site, DeclaredCursor& cursor, const ast::Fetch& fetch)
      : CompiledStatement(site),
        cursor_(cursor),
        fetch_(fetch),
        descriptor_(NamedDescriptor::ifWritten(fetch.intoDescriptor, site)) {}

  void review() override {
    for (const ast::ColumnRef& target : fetch_.targets) static_cast<void>(Destination(target, site));
    if (fetch_.distance) static_cast<void>(PreparedValue(*fetch_.distance, site.context()));
  }

  Flow run(Invocation& call) override {
    return attempt(call, [&] {
      using enum ast::Fetch::Position;
      const auto row = call[cursor_].fetch(fetch_.position, fetch_.distance ? distance(call) : 0);
      if (row && descriptor_) {
        fillDescriptor(call, *row);
        call.diagnostics.counts.rows = 1;
      } else if (row) {
        receiver(call[cursor_]).receive(call, *row, [&](std::size_t column) {
          return call[cursor_].marks(column);
        });
        call.diagnostics.counts.rows = 1;
      } else if (fetch_.position != Before && fetch_.position != After) {
        call.execution.warnings.add(conditions::noRow);
      }
    });
  }

 private:
  std::int64_t distance(Invocation& call) {
    const Value rows = distance_
                           .get(program,
                                [&] {
                                  return PreparedValue(*fetch_.distance, DataType::integer(),
                                                       Conversion::Storage, site.context());
                                })
                           .evaluate(call);
    if (rows.isNull()) fail(conditions::badInputValue, "FETCH RELATIVE needs a number");
    return rows.asInteger();
  }

  void fillDescriptor(Invocation& call, std::span<const Value> row) {
    const Cursor& cursor = call[cursor_];
    const std::vector<QueryColumn>& columns = cursor.query().columns();
    const std::span<DescriptorItem> items = descriptor_->find(call).inUse();
    for (std::size_t i = 0; i < std::min(items.size(), columns.size()); ++i)
      items[i].receive(row[i], columns[i].type, cursor.marks(i), call.execution);
    if (items.size() > columns.size()) call.execution.warnings.add(conditions::moreTargetsThanColumns);
    if (items.size() < columns.size()) call.execution.warnings.add(conditions::moreColumnsThanTargets);
  }

  /// Each opening may bring another query.
  const Receiver& receiver(const Cursor& cursor) {
    if (!receiver_ || receiver_->query() != cursor.query() || fittedAt_ != program.stamp()) {
      receiver_.emplace(fetch_.targets, cursor.query(), site);
      fittedAt_ = program.stamp();
    }
    return *receiver_;
  }

  DeclaredCursor& cursor_;
  const ast::Fetch& fetch_;
  std::optional<NamedDescriptor> descriptor_;
  Late<PreparedValue> distance_;
  std::optional<Receiver> receiver_;
  std::uint64_t fittedAt_ = 0;
};

class CloseStatement final : public CompiledStatement {
 public:
  CloseStatement(const Site& site, DeclaredCursor& cursor) : CompiledStatement(site), cursor_(cursor) {}

  Flow run(Invocation& call) override {
    return attempt(call, [&] {
      call[cursor_].requireOpen();
      call[cursor_].close();
    });
  }

 private:
  DeclaredCursor& cursor_;
};

class SetResultSetsStatement final : public CompiledStatement {
 public:
  SetResultSetsStatement(const Site& site, std::vector<DeclaredCursor*> cursors, bool toClient)
      : CompiledStatement(site), cursors_(std::move(cursors)), toClient_(toClient) {}

  Flow run(Invocation& call) override {
    return attempt(call, [&] {
      std::vector<Cursor*> chosen;
      for (const DeclaredCursor* declared : cursors_) {
        Cursor& cursor = *chosen.emplace_back(&call[*declared]);
        cursor.requireOpen();
        if (toClient_) cursor.returnToClient(true);
      }
      call.chosenResults = std::move(chosen);
    });
  }

 private:
  std::vector<DeclaredCursor*> cursors_;
  bool toClient_;
};

ast::CursorDeclaration cursorOf(const ast::For& loop) {
  ast::CursorDeclaration declaration;
  declaration.name = loop.cursor;
  declaration.hold = loop.hold;
  declaration.select = loop.select;
  // Nothing can change rows through a cursor that has no name.
  if (loop.cursor.empty()) declaration.select->access = ast::SelectStatement::Access::ReadOnly;
  return declaration;
}

class ForStatement final : public CompiledStatement {
 public:
  ForStatement(const ast::For& loop, Builder builder)
      : CompiledStatement(builder.site),
        cursor_(program.declare(*site.scope, cursorOf(loop))),
        scope_(program.openScope(site.scope, loop.name)),
        point_(builder.pointAt(site.statement->offset)) {
    scope_.cursors.push_back(&cursor_);
    // The body needs the loop's variables.
    builder.prepareIfEarly(*this);
    if (!builder.review([&] { prepare(); })) builder.lacksLoopVariables = true;
    builder.site.scope = &scope_;
    builder.inFor = true;
    // Of the jumps, only LEAVE can get out of a FOR loop.
    builder.reachable.clear();
    builder.outsideFor = builder.enclosing.size() - (builder.label ? 1 : 0);
    body_ = builder.statements(loop.body);
    if (builder.label) body_.landings.push_back({builder.label->again, body_.list.size()});
  }

  void prepare() override { declareColumns(cursor_.query().columns()); }
  /// It was reviewed before its body.
  void review() override {}

  Flow run(Invocation& call) override {
    Flow flow = attempt(call, [&] {
      require(call, Access::Read);
      prepare();
      call.addVariables();
      call[cursor_].open();
      for (std::size_t i = 0; i < scope_.variables().size(); ++i) {
        scope_.variables()[i]->ownMarks = call[cursor_].marks(i);
      }
    });
    while (flow == Flow::Next) {
      bool found = false;
      flow = attempt(call, [&] { found = advance(call); });
      if (flow != Flow::Next || !found) break;
      flow = body_.run(call);
    }
    call[cursor_].close();
    return flow;
  }

 private:
  void declareColumns(const std::vector<QueryColumn>& columns) {
    const auto same = [](const QueryColumn& column, const Variable* variable) {
      return column.name == variable->name && column.type == variable->type;
    };
    if (std::ranges::equal(columns, scope_.variables(), same)) return;
    scope_.forgetVariables();
    for (const QueryColumn& column : columns) scope_.add(program.declare(column.name, column.type));
    program.retype();
  }

  bool advance(Invocation& call) {
    call.execution.poll();
    const auto row = call[cursor_].fetch(ast::Fetch::Position::Next);
    if (point_) point_->ways[row ? CountedPoint::Into : CountedPoint::Past].count();
    if (!row) return false;
    for (std::size_t i = 0; i < scope_.variables().size(); ++i) call[*scope_.variables()[i]] = (*row)[i];
    return true;
  }

  DeclaredCursor& cursor_;
  Declarations& scope_;
  CountedPoint* point_;
  StatementList body_;
};

}  // namespace

StatementPtr build(const ast::For& loop, const Builder& builder) {
  return std::make_unique<ForStatement>(loop, builder);
}

StatementPtr build(const ast::Open& open, const Builder& builder) {
  DeclaredCursor& cursor = builder.cursor(open.cursor);
  if (cursor.declaration.select && (!open.arguments.empty() || open.usingDescriptor)) {
    fail(conditions::notImplemented, "OPEN ... USING for a cursor whose query is not prepared");
  }
  return std::make_unique<OpenStatement>(builder.site, cursor, open);
}

StatementPtr build(const ast::Fetch& fetch, const Builder& builder) {
  DeclaredCursor& cursor = builder.cursor(fetch.cursor);
  for (const ast::ColumnRef& target : fetch.targets) builder.checkTarget(target);
  return std::make_unique<FetchStatement>(builder.site, cursor, fetch);
}

StatementPtr build(const ast::Close& close, const Builder& builder) {
  return std::make_unique<CloseStatement>(builder.site, builder.cursor(close.cursor));
}

StatementPtr build(const ast::SetResultSets& set, const Builder& builder) {
  std::vector<DeclaredCursor*> cursors;
  for (const std::string& name : set.cursors) cursors.emplace_back(&builder.cursor(name))->choose();
  return std::make_unique<SetResultSetsStatement>(builder.site, std::move(cursors), set.toClient);
}

}  // namespace plumbline::engine
