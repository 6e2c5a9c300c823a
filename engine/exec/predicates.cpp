// Comparisons and three-valued logic.
#include <algorithm>
#include <array>

#include "exec/nodes.hpp"
#include "storage/keyed_rows.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

template <bool ofLeaves>
class Comparison final : public Predicate {
 public:
  Comparison(Evaluators sides, CompareOp op)
      : sides_(std::move(sides)),
        byOrder_{truthOf(satisfies(op, -1)), truthOf(satisfies(op, 0)), truthOf(satisfies(op, 1))} {}

  Truth test(Frame& frame) const override {
    return sides_.with(frame, [&](const Value& left, const Value& right) __attribute__((always_inline)) {
      if (left.isNull() || right.isNull()) return Truth::Unknown;
      const int order = compare(left, right);
      return byOrder_[order < 0 ? 0 : order == 0 ? 1 : 2];
    });
  }

 private:
  Sides<ofLeaves> sides_;
  /// For less, equal and greater.
  std::array<Truth, 3> byOrder_;
};

/// AND, which False decides, or OR, which True decides.
template <Truth decisive>
class Connective final : public Predicate {
 public:
  explicit Connective(Evaluators terms) : terms_(std::move(terms)) {}

  Truth test(Frame& frame) const override {
    Truth result = truthOf(decisive == Truth::False);
    for (const EvaluatorPtr& term : terms_) {
      const Truth truth = term->test(frame);
      if (truth == decisive) return decisive;
      if (truth == Truth::Unknown) result = Truth::Unknown;
    }
    return result;
  }

 private:
  Evaluators terms_;
};

class Negation final : public Predicate {
 public:
  explicit Negation(EvaluatorPtr operand) : operand_(std::move(operand)) {}

  Truth test(Frame& frame) const override {
    const Truth truth = operand_->test(frame);
    return truth == Truth::Unknown ? truth : truthOf(truth == Truth::False);
  }

 private:
  EvaluatorPtr operand_;
};

class NullTest final : public Predicate {
 public:
  explicit NullTest(EvaluatorPtr operand) : operand_(std::move(operand)) {}

  Truth test(Frame& frame) const override {
    Value scratch;
    return truthOf(operand_->evaluate(frame, scratch).isNull());
  }

 private:
  EvaluatorPtr operand_;
};

template <bool ofLeaves>
class SameTest final : public Predicate {
 public:
  explicit SameTest(Evaluators sides) : sides_(std::move(sides)) {}

  Truth test(Frame& frame) const override {
    return sides_.with(
        frame, [](const Value& left, const Value& right) { return truthOf(notDistinct(left, right)); });
  }

 private:
  Sides<ofLeaves> sides_;
};

class Membership final : public Predicate {
 public:
  Membership(EvaluatorPtr subject, std::span<const Expr> constants) : subject_(std::move(subject)) {
    for (const Expr& member : constants) members_.findOrAdd({&member.as<Constant>()->value, 1});
  }

  Truth test(Frame& frame) const override {
    Value scratch;
    const Value& subject = subject_->evaluate(frame, scratch);
    return subject.isNull() ? Truth::Unknown : truthOf(members_.contains({&subject, 1}));
  }

 private:
  EvaluatorPtr subject_;
  KeyedRows members_{1};
};

}  // namespace

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const Compare& node) {
  return withSides<Comparison>(compiler.compile(expr.operands), node.op);
}

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, Logic node) {
  Evaluators operands = compiler.compile(expr.operands);
  switch (node) {
    case Logic::And: return std::make_unique<Connective<Truth::False>>(std::move(operands));
    case Logic::Or: return std::make_unique<Connective<Truth::True>>(std::move(operands));
    case Logic::Not: return std::make_unique<Negation>(std::move(operands[0]));
    case Logic::IsNull: return std::make_unique<NullTest>(std::move(operands[0]));
    case Logic::NotDistinct: break;
  }
  return withSides<SameTest>(std::move(operands));
}

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const InSet& /*node*/) {
  return std::make_unique<Membership>(compiler.compile(expr.operands[0]),
                                      std::span(expr.operands).subspan(1));
}

}  // namespace plumbline::engine::exec
