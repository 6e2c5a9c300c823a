// Where SET, INTO and OUT arguments put their values.
#pragma once

#include <span>
#include <vector>

#include "exec/prepared.hpp"
#include "routine/step.hpp"

namespace plumbline::engine {

/// A variable of the program, or a global variable.
class Destination {
 public:
  Destination(const ast::ColumnRef& name, const Site& site);
  /// A variable or a parameter marker that is written as an argument; none for another expression.
  static std::optional<Destination> ofArgument(const ast::Expr& argument, const Site& site);

  const DataType& type() const { return variable_ ? variable_->type : global_->type; }
  Conversion conversion() const;
  /// What DEFAULT stands for.
  PreparedRow defaultValue() const;

  /// `value` has the target's type already.
  void store(Value&& value, Marks marks) const {
    if (!variable_ || (value.isNull() && variable_->notNull)) [[unlikely]] {
      return storeRarely(std::move(value), marks);
    }
    program_->values[variable_->index] = std::move(value);
    if (marks != 0) variable_->marks() |= marks;
  }
  void convertAndStore(const Value& value, const DataType& from, Marks marks) const;

 private:
  void storeRarely(Value&& value, Marks marks) const;

  Program* program_;
  Variable* variable_ = nullptr;
  Definition<GlobalVariable> global_;
};

/// The targets of SELECT INTO or FETCH, fitted to one query's columns.
class Receiver {
 public:
  Receiver(std::span<const ast::ColumnRef> names, PreparedQuery query, const Site& site);

  const PreparedQuery& query() const { return query_; }
  void receive(std::span<const Value> row) const;

 private:
  Environment* environment_;
  PreparedQuery query_;
  std::vector<Destination> targets_;
  /// One for each target that has a column.
  std::vector<Converter> converters_;
};

/// Fails with -408 if there is none.
Converter assignmentConverter(const DataType& from, const DataType& to, Conversion conversion);

/// One value, for which a row of several is refused.
class PreparedValue {
 public:
  /// In its own type.
  PreparedValue(const ast::Expr& value, const BindContext& context);
  PreparedValue(const ast::Expr& value, const DataType& type, Conversion conversion,
                const BindContext& context)
      : row_({&value, 1}, {&type, 1}, conversion, context) {}

  const DataType& type() const { return row_.types().front(); }
  Marks marks() const { return row_.marks(0); }

  Value evaluate(Program& program) const {
    Value value;
    row_.evaluate(program.environment, program.activation, {&value, 1});
    return value;
  }
  /// In UTF-8; empty for a null.
  std::string text(Program& program) const;

 private:
  PreparedRow row_;
};

}  // namespace plumbline::engine
