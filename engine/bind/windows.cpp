// OLAP calls. Those with the same partitioning and order share one window.
#include <algorithm>
#include <array>

#include "base/scoped_change.hpp"
#include "bind/expressions.hpp"
#include "bind/markers.hpp"
#include "bind/sort_sequence.hpp"

namespace plumbline::engine {

using namespace bound;

namespace {

struct OlapFunction {
  std::string_view name;
  WindowCall::Kind kind;
  std::size_t fewestArguments = 0;
  std::size_t mostArguments = 0;
  bool needsOrder = true;
};

constexpr std::array olapFunctions{
    OlapFunction{"ROW_NUMBER", WindowCall::Kind::RowNumber, 0, 0, false},
    OlapFunction{"ROWNUMBER", WindowCall::Kind::RowNumber, 0, 0, false},
    OlapFunction{"RANK", WindowCall::Kind::Rank},
    OlapFunction{"DENSE_RANK", WindowCall::Kind::DenseRank},
    OlapFunction{"DENSERANK", WindowCall::Kind::DenseRank},
    OlapFunction{"PERCENT_RANK", WindowCall::Kind::PercentRank},
    OlapFunction{"CUME_DIST", WindowCall::Kind::CumulativeDistribution},
    OlapFunction{"NTILE", WindowCall::Kind::Ntile, 1, 1},
    OlapFunction{"LAG", WindowCall::Kind::Lag, 1, 4},
    OlapFunction{"LEAD", WindowCall::Kind::Lead, 1, 4},
    OlapFunction{"FIRST_VALUE", WindowCall::Kind::NthValue, 1, 2, false},
    OlapFunction{"LAST_VALUE", WindowCall::Kind::NthValue, 1, 2, false},
    OlapFunction{"NTH_VALUE", WindowCall::Kind::NthValue, 2, 2, false},
};

Expr asCount(Expr argument) {
  if (argument.type.isDatetime())
    fail(conditions::badArgument, "a count cannot be {}", argument.type.describe());
  return converted(std::move(argument), DataType::bigint());
}

/// Gives each kind its full argument list, and returns the result's type.
DataType completeArguments(WindowCall& call) {
  std::vector<Expr>& arguments = call.call.arguments;
  switch (call.kind) {
    case WindowCall::Kind::PercentRank:
    case WindowCall::Kind::CumulativeDistribution: return DataType::decfloat();
    case WindowCall::Kind::Ntile: arguments[0] = asCount(std::move(arguments[0])); return DataType::bigint();
    case WindowCall::Kind::Lag:
    case WindowCall::Kind::Lead:
    case WindowCall::Kind::NthValue: break;
    default: return DataType::bigint();
  }
  const DataType type = arguments[0].type;
  if (arguments.size() < 2) arguments.push_back(integerConstant(1));
  if (!arguments[1].as<Constant>() && !arguments[1].as<VariableRef>() && !arguments[1].as<GlobalRef>())
    fail(conditions::badArgument, "the row number of {} must be a constant or a variable", call.call.name);
  arguments[1] = asCount(std::move(arguments[1]));
  if (call.kind == WindowCall::Kind::NthValue) return type;
  if (arguments.size() < 3) arguments.push_back(nullOf(type));
  refuseMarkers(std::span(arguments).subspan(2), "the default of " + call.call.name);
  arguments[2] = assigned(std::move(arguments[2]), type, Conversion::Storage, "the default");
  return type;
}

DataType bindOlapFunction(Binder& binder, Scope& scope, const ast::Call& call, const OlapFunction& function,
                          WindowCall& result) {
  std::span<const ast::Expr> arguments = call.arguments;
  if (arguments.size() < function.fewestArguments || arguments.size() > function.mostArguments)
    fail(conditions::argumentCount, "{}", function.name);
  result.ignoreNulls = call.ignoreNulls;
  if (arguments.size() == function.mostArguments && function.fewestArguments < function.mostArguments) {
    const auto* treatment = arguments.back().as<ast::Literal>();
    if (treatment == nullptr || (treatment->text != "IGNORE NULLS" && treatment->text != "RESPECT NULLS")) {
      fail(conditions::badArgument, "'IGNORE NULLS' or 'RESPECT NULLS' is expected");
    }
    result.ignoreNulls = treatment->text == "IGNORE NULLS";
    arguments = arguments.first(arguments.size() - 1);
  }
  const ast::Window& over = **call.over;
  if (function.needsOrder && over.orderBy.empty())
    fail(conditions::unexpectedToken, "{} needs ORDER BY in its window", function.name);
  if (over.frame && function.kind != WindowCall::Kind::NthValue)
    fail(conditions::badWindow, "{} takes no frame", function.name);
  result.kind = function.kind;
  result.fromLast = call.fromLast || function.name == "LAST_VALUE";
  result.call = {std::string(function.name), nullptr, bindExprs(binder, scope, arguments)};
  result.call.result =
      binder.newSlot(function.fewestArguments > 0 || function.kind == WindowCall::Kind::PercentRank);
  return completeArguments(result);
}

FrameBound bindFrameBound(Binder& binder, Scope& scope, const ast::FrameBound& written, bool byRows,
                          const std::vector<SortKey>& order) {
  FrameBound result{written.kind};
  if (!written.offset) return result;
  const ast::Expr& offset = **written.offset;
  if (byRows) {
    result.offset = asCount(bindExpr(binder, scope, offset));
    return result;
  }
  if (order.size() != 1 || !(order[0].value.type.isNumber() || order[0].value.type.isDatetime())) {
    fail(conditions::badWindow, "RANGE with an offset needs one numeric or datetime sort key");
  }
  const Expr& key = order[0].value;
  const auto op = (result.kind == FrameBound::Kind::Following) != order[0].descending
                      ? ArithmeticOp::Add
                      : ArithmeticOp::Subtract;
  Expr edge = calculated(op, key.type.isInteger() ? converted(key, DataType::decimal(31, 0)) : Expr(key),
                         bindExpr(binder, scope, offset), binder.context().decimals);
  result.offset =
      key.type.isExact() && edge.type.isExact() ? std::move(edge) : converted(std::move(edge), key.type);
  return result;
}

bool sameWindow(const Window& a, const Window& b) {
  return std::ranges::equal(a.partition, b.partition, same) &&
         std::ranges::equal(a.order, b.order, [](const SortKey& x, const SortKey& y) {
           return x.descending == y.descending && x.nullsFirst == y.nullsFirst && same(x.value, y.value);
         });
}

Expr bindRatioToReport(Binder& binder, Scope& scope, const ast::Call& call) {
  if (call.arguments.size() != 1) fail(conditions::argumentCount, "RATIO_TO_REPORT");
  ast::Call sum = call;
  sum.name.name = "SUM";
  sum.arguments[0] = ast::Expr(ast::Cast{call.arguments[0], DataType::decfloat()}, call.arguments[0].offset);
  Expr total = bindWindowCall(binder, scope, sum);
  return calculated(ArithmeticOp::Divide, bindExpr(binder, scope, sum.arguments[0]), std::move(total),
                    binder.context().decimals);
}

}  // namespace

Expr bindWindowCall(Binder& binder, Scope& scope, const ast::Call& call) {
  if (scope.insideAggregate) fail(conditions::nestedAggregate, "{}", call.name.name);
  if (!scope.allowed.windows) fail(conditions::misplacedAggregate, "{}", call.name.name);
  if (call.name.name == "RATIO_TO_REPORT") return bindRatioToReport(binder, scope, call);
  const ScopedChange noWindows(scope.allowed.windows, false);
  const ScopedChange noDraws(binder.draws, {});
  const ast::Window& over = **call.over;
  Window window{bindExprs(binder, scope, over.partitionBy), bindSortKeys(binder, scope, over.orderBy)};
  weighEach(binder, window.partition);
  weighEach(binder, window.order);

  WindowCall result{WindowCall::Kind::Aggregate};
  DataType type;
  if (const auto function = std::ranges::find(olapFunctions, call.name.name, &OlapFunction::name);
      function != olapFunctions.end()) {
    type = bindOlapFunction(binder, scope, call, *function, result);
  } else {
    result.call = bindAggregateCall(binder, scope, call);
    type = result.call.binding->result;
  }
  if (over.frame) {
    if (over.frame->start.kind > over.frame->end.kind)
      fail(conditions::badWindow, "the frame ends before it starts");
    result.byRows = !over.frame->range;
    result.start = bindFrameBound(binder, scope, over.frame->start, result.byRows, window.order);
    result.end = bindFrameBound(binder, scope, over.frame->end, result.byRows, window.order);
  }
  const auto shared =
      std::ranges::find_if(scope.windows, [&](const Window& other) { return sameWindow(window, other); });
  Window& home = shared != scope.windows.end() ? *shared : scope.windows.emplace_back(std::move(window));
  return column(home.calls.emplace_back(std::move(result)).call.result, type);
}

}  // namespace plumbline::engine
