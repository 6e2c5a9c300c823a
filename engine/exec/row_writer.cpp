#include "exec/row_writer.hpp"

#include <algorithm>

#include "access/table_access.hpp"
#include "exec/system_time.hpp"

namespace plumbline::engine {

/// One statement's changes to one table.
class RowWriter::Run {
 public:
  Run(const RowWriter& writer, Execution& execution, const Hooks& hooks)
      : writer_(writer),
        job_(writer.job_),
        execution_(execution),
        hooks_(hooks),
        oldRows_(writer.width_),
        newRows_(writer.width_) {
    if (!job_.table) return;
    if (job_.table.get() == execution.session.finalTable && hooks.inserted == nullptr)
      fail(conditions::finalTableChanged, "{}", job_.table->name.text());
    writer.constraints_->checkJournals(execution);
    table_.emplace(execution.transaction, *job_.table->data);
  }

  void insert(std::span<Value> given) {
    const std::span<Value> row = given.first(writer_.width_);
    prepare({}, row);
    if (writer_.identity_) identity_ = row[*writer_.identity_];
    if (hooks_.inserted != nullptr) hooks_.inserted->append(given);
    ++written_;
    if (job_.view) return;
    writer_.constraints_->beforeInsert(execution_, row);
    const RowId id = table_->insert(row);
    writer_.constraints_->afterInsert(id, pending_);
    const std::span<const Value> stored = table_->row(id);
    if (!writer_.afterEachRow_.empty()) newRow_.assign(stored.begin(), stored.end());
    finishRow({}, stored);
  }

  void update(std::span<Value> given) {
    if (!locate(given)) return;
    newRow_ = oldRow_;
    for (std::size_t i = 0; i < job_.columns.size(); ++i)
      newRow_[job_.columns[i]] = std::move(given[writer_.locatorWidth() + i]);
    prepare(oldRow_, newRow_);
    ++written_;
    if (job_.view) return;
    const auto id = static_cast<RowId>(given[0].asInteger());
    const auto stored = table_->find(id);
    if (!stored) return;  // A procedure that a BEFORE trigger called has deleted it.
    writer_.constraints_->beforeUpdate(execution_, id, *stored, newRow_);
    if (job_.table->hasVersioning()) keepHistory(execution_, *job_.table, *stored, ChangeKind::Update);
    table_->update(id, newRow_);
    writer_.constraints_->afterUpdate(id, oldRow_, *stored, pending_);
    if (!writer_.afterEachRow_.empty() || writer_.keepsNewRows_) std::ranges::copy(*stored, newRow_.begin());
    finishRow(oldRow_, newRow_);
  }

  void erase(std::span<Value> given) {
    // A cascade from an earlier row may have taken this one, which still counts.
    ++written_;
    if (!locate(given)) return;
    fire(writer_.before_, oldRow_, {});
    if (job_.view) return;
    writer_.constraints_->erase(execution_, static_cast<RowId>(given[0].asInteger()), pending_);
    finishRow(oldRow_, {});
  }

  std::int64_t finish() {
    if (writer_.constraints_) writer_.constraints_->finish(execution_, pending_);
    if (!identity_.isNull()) {
      const DataType type = job_.table->columns[*writer_.identity_].type.source();
      ++execution_.identitiesGiven;
      execution_.identityValue =
          convert(identity_, type, DataType::decimal(31, 0), Conversion::Cast, execution_);
    }
    for (const Definition<Trigger>& trigger : writer_.afterAllRows_) {
      TriggerFiring firing{job_.kind, {}, {}, &oldRows_, &newRows_};
      if (!trigger->forEachRow) execution_.routines().fireTrigger(execution_, *trigger, firing);
      for (RowId id = 0; trigger->forEachRow && id < finished_; ++id) {
        if (writer_.keepsOldRows_) firing.oldRow = oldRows_[id];
        if (writer_.keepsNewRows_) firing.newRow = newRows_[id];
        execution_.routines().fireTrigger(execution_, *trigger, firing);
      }
    }
    return written_;
  }

 private:
  /// Reads the row to be changed; false if a trigger or a cascade has deleted it meanwhile.
  bool locate(std::span<const Value> given) {
    std::span<const Value> row = given.first(writer_.locatorWidth());
    if (job_.table) {
      const auto stored = table_->find(given[0].asInteger());
      if (!stored) return false;
      row = *stored;
    }
    oldRow_.assign(row.begin(), row.end());
    return true;
  }

  /// Lets triggers and generated columns have their say, then checks what one row can show.
  void prepare(std::span<const Value> oldRow, std::span<Value> newRow) {
    fire(writer_.before_, oldRow, newRow);
    if (job_.view) return;
    for (std::size_t i = 0; i < job_.generated.size(); ++i) {
      Value value;
      writer_.generators_[i].evaluate(execution_, {newRow}, {&value, 1});
      newRow[job_.generated[i]] = std::move(value);
      job_.table->data->marks(job_.generated[i]) |= writer_.generators_[i].marks(0);
    }
    if (writer_.stampsRows_) stampRow(execution_, *job_.table, newRow);
    writer_.constraints_->checkRow(execution_, newRow);
    if (hooks_.checkView) (*hooks_.checkView)(newRow);
  }

  [[gnu::always_inline]] void finishRow(std::span<const Value> oldRow, std::span<const Value> newRow) {
    ++finished_;
    if (writer_.keepsOldRows_) oldRows_.append(oldRow);
    if (writer_.keepsNewRows_) newRows_.append(newRow);
    fire(writer_.afterEachRow_, oldRow, newRow.empty() ? std::span<Value>() : newRow_);
  }

  [[gnu::always_inline]] void fire(const Triggers& triggers, std::span<const Value> oldRow,
                                   std::span<Value> newRow) {
    for (const Definition<Trigger>& trigger : triggers)
      execution_.routines().fireTrigger(execution_, *trigger, {job_.kind, oldRow, newRow});
  }

  const RowWriter& writer_;
  const Job& job_;
  Execution& execution_;
  const Hooks& hooks_;
  std::optional<TableAccess> table_;
  std::vector<Value> oldRow_;
  std::vector<Value> newRow_;
  RowBuffer oldRows_;
  RowBuffer newRows_;
  Constraints::Pending pending_;
  Value identity_;
  std::int64_t written_ = 0;
  RowId finished_ = 0;
};

RowWriter::RowWriter(Job job, const BindContext& context)
    : job_(std::move(job)), width_(job_.table ? job_.table->columns.size() : job_.view->columns.size()) {
  if (job_.firesTriggers) chooseTriggers(*context.catalog);
  if (!job_.table) return;
  const Table& table = *job_.table;
  const RowHost row(table);
  BindContext own = context;
  own.names = &table.names;
  own.host = &row;
  own.usage = nullptr;
  for (const std::size_t column : job_.generated) generators_.emplace_back(table, column, own);
  constraints_.emplace(job_.table, job_.kind, own);
  stampsRows_ = std::ranges::any_of(table.columns, isStampedByTransaction);
  const auto identity = std::ranges::find(table.columns, ColumnSource::Identity, &TableColumn::source);
  if (identity != table.columns.end() && job_.kind == ChangeKind::Insert)
    identity_ = identity - table.columns.begin();
}

void RowWriter::chooseTriggers(const Catalog& catalog) {
  const std::vector<TableColumn>& columns = job_.table ? job_.table->columns : job_.view->columns;
  const auto isAssigned = [&](const std::string& name) {
    return std::ranges::count(job_.columns, findColumn(columns, name)) > 0;
  };
  for (Definition<Trigger>& trigger : catalog.triggersOn(job_.table ? job_.table->name : job_.view->name)) {
    if (!trigger->enabled || std::ranges::count(trigger->events, job_.kind) == 0) continue;
    if (job_.kind == ChangeKind::Update && !trigger->updateColumns.empty() &&
        std::ranges::none_of(trigger->updateColumns, isAssigned))
      continue;
    const bool after = trigger->time == Trigger::Time::After;
    if (after && !trigger->rowByRow) {
      keepsOldRows_ |=
          job_.kind != ChangeKind::Insert && !(trigger->oldRow.empty() && trigger->oldTable.empty());
      keepsNewRows_ |=
          job_.kind != ChangeKind::Delete && !(trigger->newRow.empty() && trigger->newTable.empty());
    }
    (!after ? before_ : trigger->rowByRow ? afterEachRow_ : afterAllRows_).push_back(std::move(trigger));
  }
}

std::int64_t RowWriter::write(Execution& execution, RowBuffer& rows, const Hooks& hooks) const {
  Run run(*this, execution, hooks);
  for (RowId id = 0; id < rows.size(); ++id) {
    execution.poll();
    switch (job_.kind) {
      case ChangeKind::Insert: run.insert(rows[id]); break;
      case ChangeKind::Update: run.update(rows[id]); break;
      case ChangeKind::Delete: run.erase(rows[id]); break;
    }
    rows.releaseBefore(id);
  }
  return run.finish();
}

std::int64_t RowWriter::erase(Execution& execution, const RowIdList& ids) const {
  const Hooks none;
  Run run(*this, execution, none);
  ids.forEach([&](RowId id) {
    execution.poll();
    Value locator = Value::integer(id);
    run.erase({&locator, 1});
  });
  return run.finish();
}

}  // namespace plumbline::engine
