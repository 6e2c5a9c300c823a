// GRANT and REVOKE, which only check that their objects exist.
#include "ddl/statements.hpp"

namespace plumbline::engine {

void define(const ast::Authorize& authorize, Definer& definer) {
  for (const ast::ObjectRef& object : authorize.objects) {
    const bool isView = std::holds_alternative<Definition<View>>(definer.require(object, true));
    if (isView && authorize.needsTable)
      fail(conditions::privilegeUnfit, "INDEX on view {}", object.name.text());
  }
}

}  // namespace plumbline::engine
