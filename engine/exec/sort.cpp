// ORDER BY.
#include "exec/nodes.hpp"
#include "exec/ordering.hpp"
#include "storage/hash_chains.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

class SortedRows final : public Operator {
 public:
  SortedRows(Compiler& compiler, const Relation& relation, const Sort& node)
      : input_(compiler.compile(relation.inputs[0])),
        ordering_(compiler, node.keys),
        kept_(compiler.slotsReadAbove(relation)),
        presorted_(node.presorted) {
    if (presorted_ > 0) arrival_ = compiler.arrivalOf(relation.baseScan());
  }

  bool run(Frame& frame, Consumer consume) const override {
    RowBuffer rows(ordering_.width() + kept_.size());
    const bool finished = input_->run(frame, [&] {
      const bool arrivesInOrder = presorted_ > 0 && !frame[arrival_].isNull();
      if (arrivesInOrder) return isWhollyPresorted_ ? consume() : addToRun(frame, rows, consume);
      store(frame, rows.append());
      return true;
    });
    return finished && (rows.empty() || replay(frame, rows, consume));
  }

 private:
  [[gnu::noinline]] void store(Frame& frame, std::span<Value> row) const {
    frame.save(kept_, ordering_.storeKeys(frame, row));
  }

  bool replay(Frame& frame, const RowBuffer& rows, Consumer consume) const {
    for (const Value* row : ordering_.sort(rows)) {
      frame.load(kept_, {row + ordering_.width(), kept_.size()});
      if (!consume()) return false;
    }
    return true;
  }

  /// Only the rows that are tied on the presorted keys wait to be sorted.
  [[gnu::noinline]] bool addToRun(Frame& frame, RowBuffer& tied, Consumer consume) const {
    const Scratch scratch(tied.width());
    const std::span<Value> row = scratch.values();
    store(frame, row);
    if (!tied.empty() && !sameKey(row.first(presorted_), tied[0])) {
      if (!replay(frame, tied, consume)) return false;
      tied.shrink(0);
      // A join below still counts on its outer row being in the slots.
      frame.load(kept_, row.subspan(ordering_.width()));
    }
    tied.appendMoved(row);
    return true;
  }

  OperatorPtr input_;
  Ordering ordering_;
  Slots kept_;
  std::size_t presorted_;
  bool isWhollyPresorted_ = presorted_ == ordering_.width();
  Slot arrival_ = 0;
};

}  // namespace

OperatorPtr compileNode(Compiler& compiler, const Relation& relation, const Sort& node) {
  return std::make_unique<SortedRows>(compiler, relation, node);
}

}  // namespace plumbline::engine::exec
