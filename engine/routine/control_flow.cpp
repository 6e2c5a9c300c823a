// IF, CASE, LOOP, WHILE, REPEAT and the jumps.
#include <algorithm>

#include "routine/builder.hpp"
#include "routine/destination.hpp"
#include "routine/prepared_value.hpp"

namespace plumbline::engine {
namespace {

/// A search condition that is bound when it is first tested.
class LateTest {
 public:
  explicit LateTest(ast::Expr condition) : condition_(std::move(condition)) {}

  const PreparedCondition& prepared(const Site& site) {
    return prepared_.get(site.program, [&] { return PreparedCondition(condition_, site.context()); });
  }
  bool holds(const Site& site) {
    return prepared(site).test(site.program.environment, site.program.activation).value_or(false);
  }

 private:
  ast::Expr condition_;
  Late<PreparedCondition> prepared_;
};

/// Runs the body of the first test that holds.
class ChoiceStep final : public Step {
 public:
  /// The tests read `operand`, where there is one, as the first marker of the site's scope.
  ChoiceStep(const Site& site, const ast::Expr* operand, bool needsBranch)
      : Step(site), operand_(operand), needsBranch_(needsBranch) {}

  void add(ast::Expr test, Steps body) { branches_.push_back({LateTest(std::move(test)), std::move(body)}); }
  void addOtherwise(Steps body) { otherwise_ = std::move(body); }

  void prepare() override {
    if (operand_) operand();
    for (Branch& branch : branches_) branch.test.prepared(site);
  }

  Flow run() override {
    const Steps* chosen = nullptr;
    const Flow flow = attempt([&] { chosen = &choose(); });
    return flow == Flow::Next ? chosen->run() : flow;
  }

 private:
  struct Branch {
    LateTest test;
    Steps body;
  };

  const PreparedValue& operand() {
    return preparedOperand_.get(program, [&] {
      PreparedValue prepared(*operand_, site.context());
      site.scope->markers[0]->type = prepared.type();
      return prepared;
    });
  }

  const Steps& choose() {
    if (operand_) program.values[site.scope->markers[0]->index] = operand().evaluate(program);
    for (Branch& branch : branches_) {
      if (branch.test.holds(site)) return branch.body;
    }
    if (needsBranch_) fail(conditions::noCaseBranch);
    return otherwise_;
  }

  const ast::Expr* operand_;
  bool needsBranch_;
  Late<PreparedValue> preparedOperand_;
  std::vector<Branch> branches_;
  Steps otherwise_;
};

class LoopStep final : public Step {
 public:
  LoopStep(const ast::Loop& loop, const Builder& builder)
      : Step(builder.site), kind_(loop.kind), body_(builder.steps(loop.body)) {
    if (loop.condition) test_.emplace(*loop.condition);
    if (builder.label) body_.landings.push_back({builder.label->again, body_.list.size()});
  }

  void prepare() override {
    if (test_) test_->prepared(site);
  }

  Flow run() override {
    Flow flow = kind_ == ast::Loop::Kind::While ? Flow::Next : body_.run();
    while (flow == Flow::Next) {
      bool again = true;
      if (test_) {
        flow = attempt([&] {
          environment.poll();
          again = test_->holds(site) == (kind_ == ast::Loop::Kind::While);
        });
      } else {
        flow = attemptAside([&] { environment.poll(); });
      }
      if (flow != Flow::Next || !again) break;
      flow = body_.run();
    }
    return flow;
  }

 private:
  ast::Loop::Kind kind_;
  std::optional<LateTest> test_;
  Steps body_;
};

class JumpStep final : public Step {
 public:
  JumpStep(const Site& site, Flow jump) : Step(site), jump_(jump) {}

  Flow run() override {
    const Flow flow = attemptAside([&] { environment.poll(); });
    return flow == Flow::Next ? jump_ : flow;
  }

 private:
  Flow jump_;
};

}  // namespace

StepPtr buildStep(const ast::If& choice, const Builder& builder) {
  auto step = std::make_unique<ChoiceStep>(builder.site, nullptr, false);
  for (const ast::Branch& branch : choice.branches) step->add(branch.when, builder.steps(branch.body));
  step->addOtherwise(builder.steps(choice.otherwise));
  return step;
}

StepPtr buildStep(const ast::CaseStatement& choice, const Builder& builder) {
  Site site = builder.site;
  const ast::Expr* operand = choice.operand ? &*choice.operand : nullptr;
  if (operand) {
    Declarations& scope = site.program.openScope(site.scope);
    scope.markers.push_back(&site.program.declare({}, {}));
    site.scope = &scope;
  }
  auto step = std::make_unique<ChoiceStep>(site, operand, choice.otherwise.empty());
  for (const ast::Branch& branch : choice.branches) {
    ast::Expr test = branch.when;
    if (operand) {
      test.node =
          ast::Comparison{ast::CompareOp::Equal, ast::Expr(ast::Marker{0}, operand->offset), branch.when};
    }
    step->add(std::move(test), builder.steps(branch.body));
  }
  step->addOtherwise(builder.steps(choice.otherwise));
  return step;
}

StepPtr buildRoot(const ast::Statement& statement, const ast::Expr* when, const Builder& builder) {
  auto step = std::make_unique<ChoiceStep>(builder.site, nullptr, false);
  Steps body = builder.steps({&statement, 1});
  if (when) {
    step->add(*when, std::move(body));
  } else {
    step->addOtherwise(std::move(body));
  }
  builder.prepareIfEarly(*step);
  return step;
}

StepPtr buildStep(const ast::Loop& loop, const Builder& builder) {
  return std::make_unique<LoopStep>(loop, builder);
}

StepPtr buildStep(const ast::Jump& jump, const Builder& builder) {
  using enum ast::Jump::Kind;
  const std::vector<const Label*>& labels = jump.kind == Goto ? builder.reachable : builder.enclosing;
  const auto found = std::ranges::find(labels.rbegin(), labels.rend(), jump.label, &Label::name);
  if (found == labels.rend()) fail(conditions::undefinedLabel, "{}", jump.label);
  const Label& label = **found;
  if (jump.kind == Iterate && label.again == Flow::Next) {
    fail(conditions::undefinedLabel, "{} is not a loop", jump.label);
  }
  return std::make_unique<JumpStep>(
      builder.site, jump.kind == Goto ? label.start : (jump.kind == Leave ? label.end : label.again));
}

}  // namespace plumbline::engine
