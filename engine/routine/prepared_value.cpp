#include "routine/prepared_value.hpp"

#include "types/text.hpp"

namespace plumbline::engine {

PreparedValue::PreparedValue(const ast::Expr& value, const BindContext& context)
    : row_({&value, 1}, context) {
  if (row_.types().size() != 1) fail(conditions::subqueryTooWide);
}

std::string PreparedValue::text(Program& program) const {
  const Value value = evaluate(program);
  return value.isNull() ? std::string() : toUtf8(value, type());
}

}  // namespace plumbline::engine
