// ORDER BY.
#include "exec/nodes.hpp"
#include "exec/ordering.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

class SortedRows final : public Operator {
 public:
  SortedRows(Compiler& compiler, const Relation& relation, const Sort& node)
      : input_(compiler.compile(relation.inputs[0])),
        ordering_(compiler, node.keys),
        kept_(compiler.slotsReadAbove(relation)) {}

  bool run(Frame& frame, Consumer consume) const override {
    RowBuffer rows(ordering_.width() + kept_.size());
    input_->forEachRow(frame, [&] { frame.save(kept_, ordering_.storeKeys(frame, rows.append())); });
    for (const Value* row : ordering_.sort(rows)) {
      frame.load(kept_, {row + ordering_.width(), kept_.size()});
      if (!consume()) return false;
    }
    return true;
  }

 private:
  OperatorPtr input_;
  Ordering ordering_;
  Slots kept_;
};

}  // namespace

OperatorPtr compileNode(Compiler& compiler, const Relation& relation, const Sort& node) {
  return std::make_unique<SortedRows>(compiler, relation, node);
}

}  // namespace plumbline::engine::exec
