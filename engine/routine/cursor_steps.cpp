// OPEN, FETCH, CLOSE, SET RESULT SETS and the FOR loop.
#include <algorithm>

#include "routine/builder.hpp"
#include "routine/cursor.hpp"
#include "routine/destination.hpp"
#include "routine/dynamic.hpp"
#include "routine/prepared_value.hpp"

namespace plumbline::engine {
namespace {

class OpenStep final : public Step {
 public:
  OpenStep(const Site& site, Cursor& cursor, const ast::Open& open)
      : Step(site), cursor_(cursor), arguments_(open.arguments) {}

  void prepare() override {
    if (cursor_.declaration().select) cursor_.declaredQuery();
  }

  Flow run() override {
    return attempt([&] {
      require(Access::Read);
      if (cursor_.declaration().select) return cursor_.open();
      const auto prepared = program.prepared.find(cursor_.declaration().prepared);
      if (prepared == program.prepared.end()) fail(conditions::cursorNotPrepared, "{}", cursor_.name());
      prepared->second->open(cursor_, arguments_, site);
    });
  }

 private:
  Cursor& cursor_;
  MarkerValues arguments_;
};

class FetchStep final : public Step {
 public:
  FetchStep(const Site& site, Cursor& cursor, const ast::Fetch& fetch)
      : Step(site), cursor_(cursor), fetch_(fetch) {}

  Flow run() override {
    return attempt([&] {
      using enum ast::Fetch::Position;
      const auto row = cursor_.fetch(fetch_.position, fetch_.distance ? distance() : 0);
      if (row) {
        receiver().receive(*row, [&](std::size_t column) { return cursor_.marks(column); });
        program.diagnostics.counts.rows = 1;
      } else if (fetch_.position != Before && fetch_.position != After) {
        environment.warnings.add(conditions::noRow);
      }
    });
  }

 private:
  std::int64_t distance() {
    const Value rows = distance_
                           .get(program,
                                [&] {
                                  return PreparedValue(*fetch_.distance, DataType::integer(),
                                                       Conversion::Storage, site.context());
                                })
                           .evaluate(program);
    if (rows.isNull()) fail(conditions::badInputValue, "FETCH RELATIVE needs a number");
    return rows.asInteger();
  }

  /// Each opening may bring another query.
  const Receiver& receiver() {
    if (fittedTo_ != cursor_.openedAt()) {
      receiver_.emplace(fetch_.targets, cursor_.query(), site);
      fittedTo_ = cursor_.openedAt();
    }
    return *receiver_;
  }

  Cursor& cursor_;
  const ast::Fetch& fetch_;
  Late<PreparedValue> distance_;
  std::optional<Receiver> receiver_;
  std::uint64_t fittedTo_ = 0;
};

class CloseStep final : public Step {
 public:
  CloseStep(const Site& site, Cursor& cursor) : Step(site), cursor_(cursor) {}

  Flow run() override {
    return attempt([&] {
      cursor_.requireOpen();
      cursor_.close();
    });
  }

 private:
  Cursor& cursor_;
};

class SetResultSetsStep final : public Step {
 public:
  SetResultSetsStep(const Site& site, std::vector<Cursor*> cursors, bool toClient)
      : Step(site), cursors_(std::move(cursors)), toClient_(toClient) {}

  Flow run() override {
    return attempt([&] {
      for (Cursor* cursor : cursors_) {
        cursor->requireOpen();
        if (toClient_) cursor->returnToClient(true);
      }
      program.chosenResults = cursors_;
    });
  }

 private:
  std::vector<Cursor*> cursors_;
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

class ForStep final : public Step {
 public:
  ForStep(const ast::For& loop, Builder builder)
      : Step(builder.site),
        cursor_(program.cursors.emplace_back(site, cursorOf(loop))),
        scope_(program.openScope(site.scope, loop.name)) {
    scope_.cursors.push_back(&cursor_);
    // The body needs the loop's variables.
    builder.prepareIfEarly(*this);
    builder.site.scope = &scope_;
    builder.inFor = true;
    body_ = builder.steps(loop.body);
    if (builder.label) body_.landings.push_back({builder.label->again, body_.list.size()});
  }

  void prepare() override { declareColumns(cursor_.declaredQuery().columns()); }

  Flow run() override {
    Flow flow = attempt([&] {
      require(Access::Read);
      prepare();
      cursor_.open();
      for (std::size_t i = 0; i < scope_.variables.size(); ++i) {
        scope_.variables[i]->ownMarks = cursor_.marks(i);
      }
    });
    while (flow == Flow::Next) {
      bool found = false;
      flow = attempt([&] { found = advance(); });
      if (flow != Flow::Next || !found) break;
      flow = body_.run();
    }
    cursor_.close();
    return flow;
  }

 private:
  void declareColumns(const std::vector<QueryColumn>& columns) {
    const auto same = [](const QueryColumn& column, const Variable* variable) {
      return column.name == variable->name && column.type == variable->type;
    };
    if (std::ranges::equal(columns, scope_.variables, same)) return;
    scope_.variables.clear();
    for (const QueryColumn& column : columns)
      scope_.variables.push_back(&program.declare(column.name, column.type));
    program.retype();
  }

  bool advance() {
    environment.poll();
    const auto row = cursor_.fetch(ast::Fetch::Position::Next);
    if (!row) return false;
    for (std::size_t i = 0; i < scope_.variables.size(); ++i)
      program.values[scope_.variables[i]->index] = (*row)[i];
    return true;
  }

  Cursor& cursor_;
  Declarations& scope_;
  Steps body_;
};

}  // namespace

StepPtr buildStep(const ast::For& loop, const Builder& builder) {
  return std::make_unique<ForStep>(loop, builder);
}

StepPtr buildStep(const ast::Open& open, const Builder& builder) {
  Cursor& cursor = builder.cursor(open.cursor);
  if (cursor.declaration().select && !open.arguments.empty()) {
    fail(conditions::notImplemented, "OPEN ... USING for a cursor whose query is not prepared");
  }
  return std::make_unique<OpenStep>(builder.site, cursor, open);
}

StepPtr buildStep(const ast::Fetch& fetch, const Builder& builder) {
  Cursor& cursor = builder.cursor(fetch.cursor);
  for (const ast::ColumnRef& target : fetch.targets) builder.checkTarget(target);
  return std::make_unique<FetchStep>(builder.site, cursor, fetch);
}

StepPtr buildStep(const ast::Close& close, const Builder& builder) {
  return std::make_unique<CloseStep>(builder.site, builder.cursor(close.cursor));
}

StepPtr buildStep(const ast::SetResultSets& set, const Builder& builder) {
  std::vector<Cursor*> cursors;
  for (const std::string& name : set.cursors) cursors.emplace_back(&builder.cursor(name))->choose();
  return std::make_unique<SetResultSetsStep>(builder.site, std::move(cursors), set.toClient);
}

}  // namespace plumbline::engine
