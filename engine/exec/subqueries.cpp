// Subqueries in expressions. Each runs again only when the outer values that it reads have changed.
#include <optional>

#include "exec/correlation.hpp"
#include "exec/members.hpp"
#include "exec/nodes.hpp"
#include "exec/trial.hpp"
#include "storage/keyed_rows.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

struct CompiledSubquery {
  CompiledSubquery(Compiler& compiler, const Subquery& node)
      : node(node),
        rows(compiler.compile(*node.relation)),
        correlation(outerSlots(node), !isVolatile(*node.relation)),
        state(compiler.newState()) {}

  /// A result column may itself be an outer column.
  static Slots outerSlots(const Subquery& node) {
    Slots outer = freeSlots(*node.relation);
    const Slots own = rowSlots(*node.relation);
    for (const Slot slot : node.columns) {
      if (!std::ranges::binary_search(own, slot)) outer.push_back(slot);
    }
    return outer;
  }

  const Subquery& node;
  OperatorPtr rows;
  Correlation correlation;
  std::size_t state;
};

class Existence final : public Predicate {
 public:
  explicit Existence(CompiledSubquery query) : query_(std::move(query)) {}

  Truth test(Frame& frame) const override {
    auto& answer = frame.state<Answer>(query_.state);
    query_.correlation.refresh(frame, answer,
                               [&] { answer.exists = !query_.rows->run(frame, [] { return false; }); });
    return truthOf(answer.exists);
  }

 private:
  struct Answer : Memo {
    bool exists = false;
  };

  CompiledSubquery query_;
};

class SingleRow final : public Evaluator {
 public:
  explicit SingleRow(CompiledSubquery query) : query_(std::move(query)) {}

  const Value& compute(Frame& frame, Value& /*scratch*/) const override {
    const Subquery& node = query_.node;
    query_.correlation.refresh(frame, frame.state<Memo>(query_.state), [&] {
      bool found = false;
      query_.rows->forEachRow(frame, [&] {
        if (std::exchange(found, true)) fail(conditions::severalRows, "a subquery");
        for (std::size_t i = 0; i < node.into.size(); ++i) frame[node.into[i]] = frame[node.columns[i]];
      });
      if (!found) frame.setNull(node.into);
    });
    return frame[node.into.front()];
  }

 private:
  CompiledSubquery query_;
};

/// Whether two rows could be equal if their nulls were known.
bool mightEqual(std::span<const Value> left, std::span<const Value> right) {
  for (std::size_t i = 0; i < left.size(); ++i) {
    if (!left[i].isNull() && !right[i].isNull() && compare(left[i], right[i]) != 0) return false;
  }
  return true;
}

bool anyMightEqual(const KeyedRows& rows, std::span<const Value> subject) {
  for (RowId id = 0; id < rows.size(); ++id) {
    if (mightEqual(subject, rows[id])) return true;
  }
  return false;
}

/// IN, or `= ANY`.
class EqualsAny final : public Predicate, public SubqueryMembers {
 public:
  EqualsAny(Evaluators subject, CompiledSubquery query)
      : subject_(std::move(subject)), query_(std::move(query)) {}

  Truth test(Frame& frame) const override {
    Members& members = refreshed(frame);
    for (Condition& warning : members.heldWarnings) frame.execution.warnings.add(std::move(warning));
    members.heldWarnings.clear();
    Scratch scratch(subject_.size());
    const std::span<Value> row = scratch.values();
    evaluateAll(subject_, frame, row);
    const bool partial = anyNull(row);
    if (!partial && members.complete.contains(row)) return Truth::True;
    const bool unknown =
        anyMightEqual(members.withNulls, row) || (partial && anyMightEqual(members.complete, row));
    return unknown ? Truth::Unknown : Truth::False;
  }

  const KeyedRows* members(Frame& frame) const override {
    const Members& members = refreshed(frame);
    return members.heldWarnings.empty() ? &members.complete : nullptr;
  }

 private:
  struct Members : Memo {
    KeyedRows complete{0};
    KeyedRows withNulls{0};
    std::vector<Condition> heldWarnings;
  };

  Members& refreshed(Frame& frame) const {
    auto& members = frame.state<Members>(query_.state);
    query_.correlation.refresh(frame, members, [&] {
      const std::size_t warningsBefore = frame.execution.warnings.list().size();
      const Scratch scratch(subject_.size());
      const std::span<Value> row = scratch.values();
      members.complete = KeyedRows(row.size());
      members.withNulls = KeyedRows(row.size());
      query_.rows->forEachRow(frame, [&] {
        frame.save(query_.node.columns, row);
        (anyNull(row) ? members.withNulls : members.complete).findOrAdd(row);
      });
      members.heldWarnings = takeLaterWarnings(frame.execution.warnings, warningsBefore);
    });
    return members;
  }

  Evaluators subject_;
  CompiledSubquery query_;
};

/// Any other comparison holds for some row exactly if it holds for the least or the greatest.
class ComparesToAny final : public Predicate {
 public:
  ComparesToAny(EvaluatorPtr subject, CompiledSubquery query)
      : subject_(std::move(subject)), query_(std::move(query)) {}

  Truth test(Frame& frame) const override {
    auto& range = frame.state<Range>(query_.state);
    query_.correlation.refresh(frame, range, [&] {
      range.least = range.greatest = Value();
      range.hasNull = false;
      query_.rows->forEachRow(frame, [&] { range.add(frame[query_.node.columns.front()]); });
    });
    const Value subject = subject_->value(frame);
    if (!range.least.isNull()) {
      if (subject.isNull()) return Truth::Unknown;
      const CompareOp op = query_.node.op;
      if (satisfies(op, compare(subject, range.least)) || satisfies(op, compare(subject, range.greatest))) {
        return Truth::True;
      }
    }
    return range.hasNull ? Truth::Unknown : Truth::False;
  }

 private:
  struct Range : Memo {
    void add(const Value& value) {
      if (value.isNull()) {
        hasNull = true;
        return;
      }
      if (least.isNull() || compare(value, least) < 0) least = value;
      if (greatest.isNull() || compare(value, greatest) > 0) greatest = value;
    }

    Value least;
    Value greatest;
    bool hasNull = false;
  };

  EvaluatorPtr subject_;
  CompiledSubquery query_;
};

}  // namespace

EvaluatorPtr compileNode(Compiler& compiler, const Expr& expr, const Subquery& node) {
  CompiledSubquery query(compiler, node);
  if (node.kind == Subquery::Kind::Exists) return std::make_unique<Existence>(std::move(query));
  if (node.kind == Subquery::Kind::SingleRow) return std::make_unique<SingleRow>(std::move(query));
  if (node.op != CompareOp::Equal)
    return std::make_unique<ComparesToAny>(compiler.compile(expr.operands[0]), std::move(query));
  auto predicate = std::make_unique<EqualsAny>(compiler.compile(expr.operands), std::move(query));
  compiler.members[node.columns.front()] = predicate.get();
  return predicate;
}

}  // namespace plumbline::engine::exec
