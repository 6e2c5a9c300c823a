// An expression of SQL PL that must give a single value.
#pragma once

#include <string>

#include "exec/prepared.hpp"
#include "routine/program.hpp"

namespace plumbline::engine {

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
