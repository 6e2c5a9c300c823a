// Statements about the transaction and the special registers, as steps.
#include "routine/builder.hpp"
#include "routine/destination.hpp"
#include "routine/prepared_value.hpp"

namespace plumbline::engine {
namespace {

class ControlStep final : public Step {
 public:
  ControlStep(const Site& site, const ast::Control& control) : Step(site), control_(control) {}

  Flow run() override {
    return attempt([&] { std::visit([&](const auto& statement) { perform(statement); }, control_); });
  }

 private:
  void perform(const ast::Commit& commit) { transaction_.commit(commit.hold); }

  void perform(const ast::Rollback& rollback) {
    if (rollback.toSavepoint) return transaction_.rollBackTo(rollback.savepoint);
    transaction_.rollBack(rollback.hold);
  }

  void perform(const ast::Savepoint& savepoint) {
    transaction_.setSavepoint(savepoint.name, savepoint.unique);
  }

  void perform(const ast::ReleaseSavepoint& release) { transaction_.release(release.name); }

  void perform(const ast::SetTransaction& set) {
    transaction_.choose(commitModeOf(set.isolation), set.readOnly);
  }

  /// A database has one session, so there is nobody to lock out.
  void perform(const ast::LockTable& lock) {
    const TableOrView found =
        environment.catalog.findTableOrView({lock.table.schema, lock.table.name}, program.names);
    if (std::holds_alternative<std::monostate>(found))
      fail(conditions::undefinedObject, "table {}", lock.table.text());
    if (std::holds_alternative<Definition<View>>(found))
      fail(conditions::tableNeeded, "{}", lock.table.text());
  }

  void perform(const ast::SetRegister& set) {
    std::vector<std::string> values;
    for (const ast::Expr& value : set.values) {
      if (!value.as<ast::Default>()) values.push_back(textOf(value));
    }
    if (program.isBody() && !program.restoreRegisters) program.restoreRegisters = environment.saveRegisters();
    environment.setRegister(set.name, values);
  }

  static void perform(const ast::SetOptions& /*set*/) {
    fail(conditions::barredHere, "SET OPTION belongs in the definition of a routine or trigger");
  }

  std::string textOf(const ast::Expr& value) {
    if (const auto* keyword = value.as<ast::Keyword>()) return keyword->word;
    const auto* name = value.as<ast::ColumnRef>();
    if (name && name->qualifier.name.empty() && !site.scope->findVariable({}, name->name) &&
        !environment.catalog.find<GlobalVariable>({{}, name->name}, program.names.path)) {
      return name->name;
    }
    return PreparedValue(value, site.context()).text(program);
  }

  const ast::Control& control_;
  Transaction& transaction_ = environment.transaction;
};

}  // namespace

StepPtr buildStep(const ast::Control& control, const Builder& builder) {
  return std::make_unique<ControlStep>(builder.site, control);
}

}  // namespace plumbline::engine
