// Reads a stored table: by a scan, a key or a search, and under the locks that the statement takes.
#include <algorithm>

#include "access/locked_read.hpp"
#include "exec/column_loader.hpp"
#include "exec/computed_search.hpp"
#include "exec/index_search.hpp"
#include "exec/nodes.hpp"
#include "storage/rows_as_opened.hpp"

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
    const bool isEmpty = rows.count() == 0 && !data_.locks.hasSeveralOwners() && !frame.rowsAsOpened;
    if (index_ != nullptr && isEmpty) return true;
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
    if (frame.rowsAsOpened) return readAsOpened(frame, rows, key, visit);
    if (onlyRow_ || (isSubject_ && frame.locks->onlyRow != noRow)) return readOneRow(frame, rows, key, visit);
    return readCurrent(frame, rows, key, maySearch, visit);
  }

  template <class Visit>
  [[gnu::always_inline]] bool readCurrent(Frame& frame, const TableAccess& rows, std::span<const Value> key,
                                          bool maySearch, const Visit& visit) const {
    if (computed_) return computed_->run(frame, rows, visit);
    const auto plainRead = [&](const auto& each) {
      return index_ != nullptr ? rows.search(*index_, key, each) : rows.scan(each);
    };
    return search_ && maySearch ? search_->run(frame, rows, key, plainRead, visit) : plainRead(visit);
  }

  /// The candidates are those that the indexes give now, and all that have changed since.
  [[gnu::noinline]] bool readAsOpened(Frame& frame, const TableAccess& rows, std::span<const Value> key,
                                      RowVisitor visit) const {
    CountedVector<RowId> ids = frame.rowsAsOpened->changedIds();
    readCurrent(frame, rows, key, true, RowVisitor([&](RowId id, std::span<const Value> /*row*/) {
                  ids.push_back(id);
                  return true;
                }));
    if (search_) search_->forgetOrder(frame);
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return std::ranges::all_of(ids, [&](RowId id) {
      const auto row = rows.find(id, *frame.rowsAsOpened);
      return !row || !hasKey(*row, keyColumns_, key) || visit(id, *row);
    });
  }

  [[gnu::noinline]] bool readOneRow(Frame& frame, const TableAccess& rows, std::span<const Value> key,
                                    RowVisitor visit) const {
    if (const RowId id = frame.locks->onlyRow; isSubject_ && id != noRow) {
      const auto row = rows.find(id);
      return !row || !hasKey(*row, keyColumns_, key) || visit(id, *row);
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
