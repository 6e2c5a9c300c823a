#include "routine/dynamic.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "routine/builder.hpp"
#include "routine/destination.hpp"

namespace plumbline::engine {
namespace {

void setMarker(DynamicStatement& statement, Invocation& call, std::size_t index, const Value& value,
               const DataType& type, Marks marks) {
  const ParameterMarker& marker = statement.markers()[index];
  const bool isCut = !marker.isWholeValue && marker.type.isString() && type.isString();
  statement.assign(call, index, value, type, isCut ? Conversion::Retrieval : Conversion::Storage);
  statement.variable(index).ownMarks = marks;
}

/// Pairs the items of a descriptor, if there is one, with all the markers but those of the mode `leftOut`.
void forEachMarkerItem(const DynamicStatement& statement, ParameterMode leftOut,
                       std::optional<NamedDescriptor>& descriptor, Invocation& sender,
                       FunctionRef<void(std::size_t, DescriptorItem&)> visit) {
  const std::span<const ParameterMarker> markers = statement.markers();
  const std::span<DescriptorItem> items =
      descriptor ? descriptor->find(sender).inUse() : std::span<DescriptorItem>();
  if (std::ssize(items) != std::ssize(markers) - std::ranges::count(markers, leftOut, &ParameterMarker::mode))
    fail(conditions::markerCount);
  auto item = items.begin();
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (markers[i].mode != leftOut) visit(i, *item++);
  }
}

/// Does work on the text of a dynamic statement, which an error then shows.
template <class Work>
void withText(const std::string& text, const Work& work) {
  try {
    work();
  } catch (SqlError& error) {
    addToChain(error.condition, {.sql = text});
    throw;
  }
}

void setMarkers(DynamicStatement& statement, Invocation& call, Invocation& sender, MarkerValues& arguments,
                const Site& site) {
  statement.bind();
  const std::span<const ParameterMarker> markers = statement.markers();
  if (markers.empty()) return;
  if (arguments.input || arguments.output) {
    // A statement does not run unless its results have somewhere to go.
    forEachMarkerItem(statement, ParameterMode::In, arguments.output, sender,
                      [](std::size_t, DescriptorItem& item) { item.checkedType(); });
    return forEachMarkerItem(statement, ParameterMode::Out, arguments.input, sender,
                             [&](std::size_t i, DescriptorItem& item) {
                               setMarker(statement, call, i, item.input(), item.type, item.marks);
                             });
  }
  if (arguments.values.size() != markers.size()) fail(conditions::markerCount);
  const std::vector<PreparedValue>& values = arguments.bind(site);
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (markers[i].mode == ParameterMode::Out) continue;
    const Value value = values[i].evaluate(sender);
    setMarker(statement, call, i, value, values[i].type(), values[i].marks());
  }
}

void executePrepared(DynamicStatement& statement, Invocation& sender, MarkerValues& arguments,
                     const Site& site) {
  Invocation call(statement.program(), sender.execution, &sender);
  setMarkers(statement, call, sender, arguments, site);
  Outcome& outcome = call.run();
  outcome.passTo(sender.execution);
  sender.diagnostics.counts = outcome.diagnostics.counts;
  for (OpenRows& rows : outcome.resultSets) sender.outcome.resultSets.push_back(std::move(rows));
  // What a compound's calls returned was the compound's to read.
  if (!statement.program().isBody()) {
    for (auto& [locator, offer] : call.offered) sender.offer(std::move(offer));
  }
  if (arguments.output && !statement.markers().empty()) {
    return forEachMarkerItem(statement, ParameterMode::In, arguments.output, sender,
                             [&](std::size_t i, DescriptorItem& item) {
                               const Variable& marker = statement.variable(i);
                               item.receive(call[marker], marker.type, marker.ownMarks, sender.execution);
                             });
  }
  for (std::size_t i = 0; i < statement.markers().size(); ++i) {
    if (statement.markers()[i].mode == ParameterMode::In) continue;
    const Variable& marker = statement.variable(i);
    const std::optional<Destination> target = Destination::ofArgument(arguments.values[i], site);
    if (!target) fail(conditions::unusableVariable, "marker {} needs a variable", i + 1);
    target->convertAndStore(sender, call[marker], marker.type, marker.ownMarks);
  }
}

/// A statement that works on text of which the caller knows nothing, so that offsets into it are dropped.
class SendingStatement : public CompiledStatement {
 public:
  using CompiledStatement::CompiledStatement;

  Flow run(Invocation& call) final {
    return attempt(call, [&] {
      try {
        perform(call);
      } catch (SqlError& error) {
        error.condition.offset.reset();
        throw;
      }
    });
  }

 protected:
  virtual void perform(Invocation& call) = 0;

  std::string textOf(Invocation& call, const ast::Expr& text) {
    return text_.get(program, [&] { return PreparedValue(text, site.context()); }).text(call);
  }

 private:
  Late<PreparedValue> text_;
};

class PrepareStatement final : public SendingStatement {
 public:
  PrepareStatement(const Site& site, const ast::Prepare& prepare)
      : SendingStatement(site),
        prepare_(prepare),
        descriptor_(NamedDescriptor::ifWritten(prepare.usingDescriptor, site)) {}

  void review() override { static_cast<void>(PreparedValue(prepare_.text, site.context())); }

 private:
  void perform(Invocation& call) override {
    call.prepared.erase(prepare_.name);
    const std::string text = textOf(call, prepare_.text);
    withText(text, [&] {
      auto statement = std::make_unique<DynamicStatement>(text, call, site);
      statement->bind();
      if (descriptor_) describeOutput(*statement, descriptor_->find(call), call.execution.warnings);
      statement->text = text;
      call.prepared.emplace(prepare_.name, std::move(statement));
    });
  }

  const ast::Prepare& prepare_;
  std::optional<NamedDescriptor> descriptor_;
};

class ExecuteStatement final : public SendingStatement {
 public:
  ExecuteStatement(const Site& site, const ast::Execute& execute)
      : SendingStatement(site),
        name_(execute.name),
        arguments_(execute.arguments, NamedDescriptor::ifWritten(execute.usingDescriptor, site),
                   NamedDescriptor::ifWritten(execute.intoDescriptor, site)) {}

  void review() override { arguments_.bind(site); }

 private:
  void perform(Invocation& call) override {
    const auto found = call.prepared.find(name_);
    if (found == call.prepared.end() || found->second->select()) fail(conditions::notPrepared, "{}", name_);
    withText(found->second->text, [&] { executePrepared(*found->second, call, arguments_, site); });
  }

  const std::string& name_;
  MarkerValues arguments_;
};

class ExecuteImmediateStatement final : public SendingStatement {
 public:
  ExecuteImmediateStatement(const Site& site, const ast::ExecuteImmediate& execute)
      : SendingStatement(site), execute_(execute) {}

  void review() override { static_cast<void>(PreparedValue(execute_.text, site.context())); }

 private:
  void perform(Invocation& call) override {
    const std::string text = textOf(call, execute_.text);
    withText(text, [&] {
      DynamicStatement statement(text, call, site);
      if (statement.select()) fail(conditions::barredHere, "a query needs a cursor");
      MarkerValues none({});
      executePrepared(statement, call, none, site);
    });
  }

  const ast::ExecuteImmediate& execute_;
};

}  // namespace

const std::vector<PreparedValue>& MarkerValues::bind(const Site& site) {
  return prepared.get(site.program, [&] {
    std::vector<PreparedValue> bound;
    for (const ast::Expr& value : values) bound.emplace_back(value, site.context());
    return bound;
  });
}

void openPrepared(DynamicStatement& statement, Invocation& sender, Cursor& cursor, MarkerValues& arguments,
                  const Site& site) {
  if (!statement.select()) fail(conditions::notAQuery, "{}", cursor.name());
  cursor.requireClosed();
  withText(statement.text, [&] {
    statement.useQueryAs(cursor.declared.useOf(*statement.select()));
    Invocation call(statement.program(), sender.execution, &sender);
    setMarkers(statement, call, sender, arguments, site);
    call.rowsExpected = cursor.declared.expectRows();
    Outcome& outcome = call.run();
    outcome.passTo(sender.execution);
    cursor.open(*statement.select(), std::move(outcome.resultSets.front()));
  });
}

StatementPtr build(const ast::Prepare& prepare, const Builder& builder) {
  return std::make_unique<PrepareStatement>(builder.site, prepare);
}

StatementPtr build(const ast::Execute& execute, const Builder& builder) {
  return std::make_unique<ExecuteStatement>(builder.site, execute);
}

StatementPtr build(const ast::ExecuteImmediate& execute, const Builder& builder) {
  return std::make_unique<ExecuteImmediateStatement>(builder.site, execute);
}

}  // namespace plumbline::engine
