#include "plan/rewrites.hpp"

#include <algorithm>
#include <utility>

#include "bind/typing.hpp"
#include "bind/walk.hpp"
#include "plan/hazards.hpp"
#include "types/code_pages.hpp"

namespace plumbline::engine::plan {

using namespace bound;

namespace {

bool isConcatenation(const Expr& expr) {
  const auto* call = expr.as<BuiltinCall>();
  return call != nullptr && (call->name == "||" || call->name == "CONCAT");
}

bool isImplicitConversion(const Expr& expr) {
  return expr.as<Convert>() && expr.as<Convert>()->converter.mode() == Conversion::Implicit;
}

/// Whether each of its bytes comes back from Unicode as it was.
bool survivesUnicode(Ccsid ccsid) {
  const SingleBytePage* page = singleBytePage(ccsid);
  return page != nullptr && std::ranges::count(page->characters, asciiSubstitute) == 1;
}

}  // namespace

void seekOneMember(Expr& expr, bool isForOneRow) {
  const auto* subquery = expr.as<Subquery>();
  if (subquery == nullptr || subquery->kind != Subquery::Kind::Any || expr.operands.size() != 1) return;
  const Expr& subject = expr.operands.front();
  if (!isForOneRow && !freeSlots(subject).empty()) return;
  const Relation& rows = *subquery->relation;
  const auto isUncopyable = [](const Expr& node) { return node.as<Subquery>() || node.as<Subject>(); };
  if (isVolatile(subject) || anyNode(subject, isUncopyable) || anyNode(rows, isUncopyable) || hasHazard(rows))
    return;
  const Expr member = column(subquery->columns.front(), subject.type);
  // The subject is evaluated even if there are no rows, since it may fail.
  Expr isUnknown = logic(Logic::Or, listOf(logic(Logic::And, listOf(isNull(subject), anyRowOf(rows))),
                                           anyRowOf(rows, listOf(isNull(member)))));
  Expr isMatch(Compare{subquery->op}, DataType::boolean(), {subject, member});
  expr =
      logic(Logic::Or, listOf(anyRowOf(rows, listOf(std::move(isMatch))),
                              logic(Logic::And, listOf(std::move(isUnknown), nullOf(DataType::boolean())))));
}

void convertOnlyTheTail(Expr& expr) {
  const auto* conversion = expr.as<Convert>();
  if (conversion == nullptr || conversion->nullOnError || expr.type.kind != TypeKind::Clob) return;
  Expr& joined = expr.operands.front();
  if (!isConcatenation(joined) || !joined.type.isUnicode()) return;
  Expr* head = &joined;
  while (head->type.isUnicode() && (isConcatenation(*head) || isImplicitConversion(*head)))
    head = &head->operands.front();
  if (head->type.kind != TypeKind::Clob || head->type.ccsid != expr.type.ccsid ||
      !survivesUnicode(expr.type.ccsid))
    return;
  const Conversion mode = conversion->converter.mode();
  DataType roomy = expr.type;
  roomy.length = maxLength(TypeKind::Clob);
  Expr whole = withSubject(*head, [&](const Expr& start) {
    // A null start makes all null, and then nothing is converted.
    *head = {Case{}, start.type,
             listOf(isNull(start), nullOf(start.type), converted(textConstant(""), start.type))};
    return builtinCall("||", listOf(Expr(start), converted(std::move(joined), roomy, mode)), {});
  });
  expr = converted(std::move(whole), expr.type, mode);
}

}  // namespace plumbline::engine::plan
