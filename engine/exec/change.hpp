// Runs INSERT, UPDATE, DELETE and MERGE: first every row is chosen and its values are computed, and
// only then is anything written, so a statement never reads its own changes.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <absl/container/inlined_vector.h>

#include "bind/provenance.hpp"
#include "exec/compiler.hpp"
#include "exec/row_writer.hpp"
#include "storage/row_id_set.hpp"

namespace plumbline::engine {

class CompiledChange {
 public:
  CompiledChange(Compiler& compiler, const bound::Change& change);

  /// Returns the number of rows changed. `inserted` gets a copy of each inserted row.
  std::int64_t run(Frame& frame, RowBuffer* inserted = nullptr) const;

 private:
  struct CompiledAction {
    EvaluatorPtr condition;
    CompiledRow row;
    /// Null for SIGNAL.
    std::unique_ptr<const RowWriter> writer;
    /// What each value rests on.
    std::vector<bound::Provenance> provenance;
  };

  /// The rows that an action has taken, in the form that its writer wants.
  struct Taken {
    explicit Taken(std::size_t width) : rows(width) {}

    RowBuffer rows;
    RowIdList ids;
  };
  struct Batch {
    absl::InlinedVector<Taken, 2> taken;
    RowIdSet merged;
  };

  void traceProvenance(std::size_t slots);
  Batch newBatch() const;
  void take(Frame& frame, Batch& batch) const;
  std::int64_t write(Frame& frame, Batch& batch, RowBuffer* inserted) const;
  std::int64_t runRowByRow(Frame& frame) const;

  const bound::Change& change_;
  OperatorPtr source_;
  /// What the number of source rows rests on.
  bound::Provenance sourceCount_;
  /// NOT ATOMIC: `source_` is then the source alone, whose rows are kept in `sourceSlots_`.
  OperatorPtr matches_;
  bound::Slots sourceSlots_;
  OperatorPtr viewCheck_;
  std::vector<CompiledAction> actions_;
};

}  // namespace plumbline::engine
