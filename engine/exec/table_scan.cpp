// Reads a stored table: by a scan, a key or a search, and under the locks that the statement takes.
#include "access/locked_read.hpp"
#include "exec/column_loader.hpp"
#include "exec/computed_search.hpp"
#include "exec/index_search.hpp"
#include "exec/nodes.hpp"

namespace plumbline::engine::exec {

using namespace bound;

namespace {

/// It tests the conditions itself, since they decide which rows are locked.
class TableRows final : public Operator {
 public:
  TableRows(Compiler& compiler, const Scan& node, Evaluators conditions)
      : data_(*node.table->data),
        keyColumns_(node.keyColumns),
        isSubject_(compiler.subjectRowId == node.rowId),
        loader_(compiler, node.columns),
        rowId_(compiler.isRead(node.rowId) ? std::optional(node.rowId) : std::nullopt),
        conditions_(std::move(conditions)),
        index_(node.key.empty() ? nullptr : &data_.hashIndex(node.keyColumns)),
        key_(compiler.compile(node.key)),
        onlyRow_(compiler.compile(node.onlyRow)) {
    if (node.search) search_.emplace(compiler, node);
    if (node.computedKey) computed_ = std::make_unique<ComputedSearch>(compiler, node);
    compiler.lockPlan().use(data_, false);
  }

  bool run(Frame& frame, Consumer consume) const override {
    const TableAccess rows(frame.execution.transaction, data_);
    if (index_ != nullptr && rows.count() == 0 && !data_.locks.hasSeveralOwners()) return true;
    if (key_.size() > 1) return runForWideKey(frame, rows, consume);
    Value key;
    if (!key_.empty()) key_.front()->evaluateInto(frame, key);
    return (!key_.empty() && key.isNull()) || runFor(frame, rows, {&key, key_.size()}, consume);
  }

 private:
  [[gnu::noinline]] bool runForWideKey(Frame& frame, const TableAccess& rows, Consumer consume) const {
    const Scratch key(key_.size());
    evaluateAll(key_, frame, key.values());
    return anyNull(key.values()) || runFor(frame, rows, key.values(), consume);
  }

  [[gnu::always_inline]] bool runFor(Frame& frame, const TableAccess& rows, std::span<const Value> key,
                                     Consumer consume) const {
    const RowLocking& locking = isSubject_ ? frame.locks->subject : frame.locks->reads;
    if (locking.mode) return runLocked(frame, rows, key, locking, consume);
    return read(frame, rows, key, true,
                [&](RowId id, std::span<const Value> row) { return !selects(frame, id, row) || consume(); });
  }

  [[gnu::always_inline]] bool selects(Frame& frame, RowId id, std::span<const Value> row) const {
    loader_.load(frame, row);
    if (rowId_) frame[*rowId_] = Value::integer(id);
    return allHold(conditions_, frame);
  }

  [[gnu::noinline]] bool runLocked(Frame& frame, const TableAccess& rows, std::span<const Value> key,
                                   const RowLocking& locking, Consumer consume) const {
    // A committed row cannot be put into the order of an index.
    const bool maySearch = locking.resolution != ast::Resolution::UseCurrentlyCommitted;
    const auto takes = [&](RowId id, std::span<const Value> row) { return selects(frame, id, row); };
    const LockedRead::Scan scan{keyColumns_, key, onlyRow_ != nullptr, takes, consume};
    return LockedRead(rows, locking, scan).run([&](RowVisitor visit) {
      return read(frame, rows, key, maySearch, visit);
    });
  }

  template <class Visit>
  [[gnu::always_inline]] bool read(Frame& frame, const TableAccess& rows, std::span<const Value> key,
                                   bool maySearch, const Visit& visit) const {
    if (onlyRow_ || frame.rowsAsOpened || (isSubject_ && frame.locks->onlyRow != noRow)) [[unlikely]] {
      return readForCursor(frame, rows, key, visit);
    }
    if (computed_) return computed_->run(frame, rows, visit);
    const auto plainRead = [&](const auto& each) {
      return index_ != nullptr ? rows.search(*index_, key, each) : rows.scan(each);
    };
    return search_ && maySearch ? search_->run(frame, rows, key, plainRead, visit) : plainRead(visit);
  }

  [[gnu::noinline]] bool readForCursor(Frame& frame, const TableAccess& rows, std::span<const Value> key,
                                       RowVisitor visit) const {
    const auto ifKeyed = [&](RowId id, std::span<const Value> row) {
      return !hasKey(row, keyColumns_, key) || visit(id, row);
    };
    if (frame.rowsAsOpened) return rows.scan(*frame.rowsAsOpened, ifKeyed);
    if (const RowId id = frame.locks->onlyRow; isSubject_ && id != noRow) {
      const auto row = rows.find(id);
      return !row || ifKeyed(id, *row);
    }
    const Value id = onlyRow_->value(frame);
    const auto row = id.isNull() ? std::nullopt : rows.find(id.asInteger());
    if (!row) fail(conditions::cursorNotOnRow);
    return visit(id.asInteger(), *row);
  }

  TableData& data_;
  ColumnList keyColumns_;
  bool isSubject_;
  ColumnLoader loader_;
  std::optional<Slot> rowId_;
  Evaluators conditions_;
  HashIndex* index_;
  Evaluators key_;
  EvaluatorPtr onlyRow_;
  std::optional<IndexSearch> search_;
  std::unique_ptr<ComputedSearch> computed_;
};

}  // namespace

OperatorPtr compileScan(Compiler& compiler, const Scan& node, Evaluators conditions) {
  return std::make_unique<TableRows>(compiler, node, std::move(conditions));
}

OperatorPtr compileNode(Compiler& compiler, const Relation& /*relation*/, const Scan& node) {
  return compileScan(compiler, node, {});
}

}  // namespace plumbline::engine::exec
