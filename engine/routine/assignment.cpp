// SET, VALUES INTO and SELECT INTO.
#include <algorithm>

#include "routine/builder.hpp"
#include "routine/destination.hpp"

namespace plumbline::engine {
namespace {

/// Some targets, and the expressions that together give one value for each.
struct AssignedGroup {
  std::span<const ast::ColumnRef> targets;
  std::span<const ast::Expr> values;
};

/// Reads every source before it writes any target.
class SetStep final : public Step {
 public:
  SetStep(const Site& site, std::vector<AssignedGroup> groups) : Step(site), groups_(std::move(groups)) {}

  void prepare() override { parts(); }

  Flow run() override {
    return attempt([&] {
      std::vector<Part>& bound = parts();
      if (setsOneVariable_) {
        Value value;
        const Marks marks = bound.front().source.evaluateSole(environment, program.activation, value);
        return bound.front().targets.front().store(std::move(value), marks);
      }
      for (Part& part : bound) evaluate(part);
      for (Part& part : bound) {
        for (std::size_t i = 0; i < part.targets.size(); ++i) {
          part.targets[i].store(std::move(part.values[i]), part.source.marks(i));
        }
      }
    });
  }

 private:
  struct Part {
    std::vector<Destination> targets;
    PreparedRow source;
    std::vector<Value> values;
  };

  std::vector<Part>& parts() {
    return parts_.get(program, [&] {
      std::vector<Part> bound;
      bound.reserve(groups_.size());
      for (const AssignedGroup& group : groups_) bound.push_back(bind(group));
      return bound;
    });
  }

  Part bind(const AssignedGroup& group) const {
    std::vector<Destination> targets;
    std::vector<DataType> types;
    for (const ast::ColumnRef& name : group.targets) types.push_back(targets.emplace_back(name, site).type());
    const bool isDefault =
        targets.size() == 1 && group.values.size() == 1 && group.values[0].as<ast::Default>();
    PreparedRow source = isDefault
                             ? targets[0].defaultValue()
                             : PreparedRow(group.values, types, targets[0].conversion(), site.context());
    return {std::move(targets), std::move(source), std::vector<Value>(types.size())};
  }

  void evaluate(Part& part) {
    try {
      part.source.evaluate(environment, program.activation, part.values);
    } catch (const SqlError& error) {
      // A client's SET is run as a query is, where a value that cannot be mapped becomes null.
      const std::optional<Condition> warning = asMappingWarning(error.condition);
      if (!warning || program.kind != Program::Kind::Client) throw;
      std::ranges::fill(part.values, Value());
      environment.warnings.add(*warning);
    }
  }

  std::vector<AssignedGroup> groups_;
  /// The commonest statement in a body, which needs no care about the order of its assignments.
  bool setsOneVariable_ =
      groups_.size() == 1 && groups_[0].targets.size() == 1 && program.kind != Program::Kind::Client;
  Late<std::vector<Part>> parts_;
};

class SelectIntoStep final : public Step {
 public:
  SelectIntoStep(const Site& site, const ast::SelectInto& select) : Step(site), select_(select) {}

  void prepare() override { receiver(); }

  Flow run() override {
    return attempt([&] {
      require(Access::Read);
      const Receiver& into = receiver();
      int rows = 0;
      into.query().run(environment, program.activation, [&](std::span<const Value> row) {
        if (++rows == 1) first_.assign(row.begin(), row.end());
        return rows == 1;
      });
      if (rows == 0) return environment.warnings.add(conditions::noRow);
      into.receive(first_, [&](std::size_t column) {
        return into.query().rowMarks() | into.query().columnMarks(column);
      });
      if (rows > 1) fail(conditions::severalRows);
      program.diagnostics.counts.rows = 1;
    });
  }

 private:
  const Receiver& receiver() {
    return receiver_.get(program, [&] {
      return Receiver(select_.targets, {select_.query, PreparedQuery::Use::Internal, site.context()}, site);
    });
  }

  const ast::SelectInto& select_;
  Late<Receiver> receiver_;
  std::vector<Value> first_;
};

/// Gives each target a group of its own where it can, since each has its own rule of assignment.
void addGroups(const AssignedGroup& group, const Builder& builder, std::vector<AssignedGroup>& groups) {
  if (group.targets.empty()) fail(conditions::unexpectedKeyword, "ROW is not a variable");
  for (const ast::ColumnRef& target : group.targets) builder.checkTarget(target);
  if (group.targets.size() != group.values.size()) return groups.push_back(group);
  for (std::size_t i = 0; i < group.targets.size(); ++i) {
    groups.push_back({group.targets.subspan(i, 1), group.values.subspan(i, 1)});
  }
}

}  // namespace

StepPtr buildStep(const ast::SetVariables& set, const Builder& builder) {
  std::vector<AssignedGroup> groups;
  for (const ast::Assignment& assignment : set.assignments) {
    const auto* row = assignment.value.as<ast::Row>();
    addGroups({assignment.targets, row ? std::span(row->items) : std::span(&assignment.value, 1)}, builder,
              groups);
  }
  return std::make_unique<SetStep>(builder.site, std::move(groups));
}

StepPtr buildStep(const ast::SelectInto& select, const Builder& builder) {
  const auto* values = std::get_if<ast::Values>(&select.query.body);
  if (values && values->rows.size() == 1 && select.query.with.empty() && select.query.paging.empty()) {
    std::vector<AssignedGroup> groups;
    addGroups({select.targets, values->rows.front()}, builder, groups);
    return std::make_unique<SetStep>(builder.site, std::move(groups));
  }
  for (const ast::ColumnRef& target : select.targets) builder.checkTarget(target);
  return std::make_unique<SelectIntoStep>(builder.site, select);
}

}  // namespace plumbline::engine
