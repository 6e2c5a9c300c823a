#include "exec/change.hpp"

#include <exception>

namespace plumbline::engine {

using namespace bound;

namespace {

[[noreturn]] void raiseMergeSignal(Frame& frame, const CompiledRow& row) {
  std::array<Value, 2> parts;
  row.evaluate(frame, parts);
  const std::string_view state = parts[0].isNull() ? "" : parts[0].bytes();
  checkSqlstate(state);
  Condition condition = makeCondition(conditions::signalled);
  condition.sqlstate = state;
  if (!parts[1].isNull() && !parts[1].bytes().empty()) condition.message = parts[1].bytes();
  throw SqlError(std::move(condition));
}

}  // namespace

CompiledChange::CompiledChange(Compiler& compiler, const Change& change) : change_(change) {
  if (change.atomicity == Change::Atomicity::Atomic) {
    source_ = compiler.compile(change.source);
  } else {
    source_ = compiler.compile(change.source.inputs[0]);
    sourceSlots_ = compiler.slotsReadAbove(change.source.inputs[0]);
    matches_ = compiler.compile(change.source.inputs[1]);
  }
  if (change.viewCheck) viewCheck_ = compiler.compile(**change.viewCheck);
  for (const Action& action : change.actions) {
    const RowWriter::Job job{change.table,   change.view,      action.kind.value_or(ChangeKind::Insert),
                             action.columns, action.generated, change.firesTriggers};
    actions_.push_back({compiler.compile(action.condition), compiler.compile(action.row),
                        action.kind ? std::make_unique<const RowWriter>(job, compiler.context) : nullptr});
    if (action.kind) actions_.back().writer->planLocks(compiler.lockPlan());
  }
  if (change.table) traceProvenance(compiler.layout().slots);
}

void CompiledChange::traceProvenance(std::size_t slots) {
  Tracer tracer(slots);
  const Tracer::Rows chosen = tracer.trace(change_.source);
  sourceCount_ = chosen.count.asChoice();
  for (std::size_t a = 0; a < actions_.size(); ++a) {
    const Action& action = change_.actions[a];
    tracer.trace(action.row.prelude);
    for (std::size_t i = 0; i < action.columns.size(); ++i)
      actions_[a].provenance.emplace_back(tracer.trace(action.row.values[i])).add(chosen.membership);
  }
}

std::int64_t CompiledChange::run(Frame& frame, RowBuffer* inserted) const {
  // The ids of the chosen rows must hold until they are written.
  const TableData::Pin pin = change_.table ? change_.table->data->pin() : nullptr;
  if (matches_) return runRowByRow(frame);
  Batch batch = newBatch();
  try {
    source_->forEachRow(frame, [&] { take(frame, batch); });
  } catch (const SqlError& error) {
    // With no commitment control Db2 has written the rows before the one that failed.
    if (frame.execution.options.commit == CommitMode::None && !error.is(conditions::cancelled))
      write(frame, batch, inserted);
    throw;
  }
  return write(frame, batch, inserted);
}

CompiledChange::Batch CompiledChange::newBatch() const {
  Batch batch;
  batch.taken.reserve(actions_.size());
  for (const CompiledAction& action : actions_)
    batch.taken.emplace_back((action.writer ? action.writer->locatorWidth() : 0) + action.row.values.size());
  return batch;
}

void CompiledChange::take(Frame& frame, Batch& batch) const {
  std::size_t a = 0;
  while (a < actions_.size() && actions_[a].condition && !actions_[a].condition->holds(frame)) ++a;
  if (a == actions_.size()) return;
  const CompiledAction& action = actions_[a];
  if (!action.writer) raiseMergeSignal(frame, action.row);
  const std::size_t locator = action.writer->locatorWidth();
  if (change_.isMerge && change_.table && locator > 0) {
    const auto id = static_cast<RowId>(frame[change_.targetRowId].asInteger());
    if (batch.merged.contains(id)) fail(conditions::rowMergedTwice, "in {}", change_.table->name.text());
    batch.merged.insert(id);
  }
  if (action.writer->takesIds()) return batch.taken[a].ids.add(frame[change_.targetRowId].asInteger());
  RowBuffer& rows = batch.taken[a].rows;
  const std::span<Value> row = rows.append();
  if (locator > 0 && change_.table) row[0] = frame[change_.targetRowId];
  if (locator > 0 && change_.view) frame.save(change_.targetRow, row);
  try {
    action.row.evaluate(frame, row.subspan(locator));
  } catch (const SqlError& error) {
    rows.shrink(rows.size() - 1);
    // IBM documents an overflow inside an UPDATE's expression as a failed assignment.
    if (locator > 0 && error.is(conditions::arithmeticOverflow) && error.condition.routine.empty())
      fail(conditions::numberTooBig, "{}", error.what());
    throw;
  }
}

std::int64_t CompiledChange::write(Frame& frame, Batch& batch, RowBuffer* inserted) const {
  const auto checkView = [&](std::span<const Value> row) {
    frame.load(change_.targetRow, row);
    if (viewCheck_->run(frame, [] { return false; })) fail(conditions::checkOptionBroken);
  };
  RowWriter::Hooks hooks{{}, inserted};
  if (viewCheck_) hooks.checkView = checkView;
  std::int64_t changed = 0;
  for (std::size_t a = 0; a < actions_.size(); ++a) {
    const CompiledAction& action = actions_[a];
    if (!action.writer) continue;
    if (change_.table && change_.actions[a].kind == ChangeKind::Insert)
      change_.table->data->rowMarks() |= sourceCount_.read();
    for (std::size_t i = 0; i < action.provenance.size() && !batch.taken[a].rows.empty(); ++i) {
      change_.table->data->marks(change_.actions[a].columns[i]) |= action.provenance[i].read();
    }
    changed += action.writer->takesIds() ? action.writer->erase(frame.execution, batch.taken[a].ids)
                                         : action.writer->write(frame.execution, batch.taken[a].rows, hooks);
  }
  return changed;
}

std::int64_t CompiledChange::runRowByRow(Frame& frame) const {
  RowBuffer sourceRows(sourceSlots_.size());
  source_->forEachRow(frame, [&] { frame.save(sourceSlots_, sourceRows.append()); });
  std::int64_t changed = 0;
  std::exception_ptr firstError;
  for (RowId id = 0; id < sourceRows.size(); ++id) {
    Transaction::Attempt attempt(frame.execution.transaction);
    try {
      frame.load(sourceSlots_, sourceRows[id]);
      Batch batch = newBatch();
      bool matched = false;
      matches_->forEachRow(frame, [&] {
        matched = true;
        take(frame, batch);
      });
      if (!matched) {
        frame[change_.targetRowId] = Value();
        take(frame, batch);
      }
      changed += write(frame, batch, nullptr);
    } catch (const SqlError& error) {
      attempt.undo();
      if (change_.atomicity == Change::Atomicity::StopOnError || error.is(conditions::cancelled)) throw;
      if (!firstError) firstError = std::current_exception();
    }
  }
  if (firstError) std::rethrow_exception(firstError);
  return changed;
}

}  // namespace plumbline::engine
