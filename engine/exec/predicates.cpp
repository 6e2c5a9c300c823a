// Comparisons and three-valued logic.
#include <algorithm>

#include "exec/nodes.hpp"
#include "storage/keyed_rows.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

class Comparison final : public Predicate {
 public:
  Comparison(CompareOp op, Evaluators sides)
      : op_(op), left_(std::move(sides[0])), right_(std::move(sides[1])) {}

  Truth test(Frame& frame) const override {
    Value leftScratch;
    Value rightScratch;
    const Value& left = left_->evaluate(frame, leftScratch);
    const Value& right = right_->evaluate(frame, rightScratch);
    if (left.isNull() || right.isNull()) return Truth::Unknown;
    return truthOf(satisfies(op_, compare(left, right)));
  }

 private:
  CompareOp op_;
  EvaluatorPtr left_;
  EvaluatorPtr right_;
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

class SameTest final : public Predicate {
 public:
  explicit SameTest(Evaluators sides) : sides_(std::move(sides)) {}

  Truth test(Frame& frame) const override {
    const Value left = sides_[0]->value(frame);
    return truthOf(notDistinct(left, sides_[1]->value(frame)));
  }

 private:
  Evaluators sides_;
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
  return std::make_unique<Comparison>(node.op, compiler.compile(expr.operands));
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
  return std::make_unique<SameTest>(std::move(operands));
}

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const InSet& /*node*/) {
  return std::make_unique<Membership>(compiler.compile(expr.operands[0]),
                                      std::span(expr.operands).subspan(1));
}

}  // namespace plumbline::engine::exec
