// What each value rests on (the clock, chance, row order), traced through a typed tree.
#pragma once

#include <vector>

#include "bind/relation.hpp"

namespace plumbline::engine::bound {

/// Some marks are known from the text. Others are read from cells when asked for, because a stored
/// column or an operator gains them while running.
class Provenance {
 public:
  void add(Marks marks) { known_ |= marks; }
  void add(const Marks* cell);
  void add(const Provenance& other);

  Marks read() const {
    Marks marks = known_;
    for (const Marks* cell : cells_) marks |= *cell;
    return marks;
  }

 private:
  Marks known_ = 0;
  std::vector<const Marks*> cells_;
};

class Tracer {
 public:
  explicit Tracer(std::size_t slots) : slots_(slots) {}

  /// Returns what the choice of rows rests on, and notes what each slot does.
  Provenance trace(const Relation& relation);
  Provenance trace(const Expr& expr);
  void trace(const std::vector<Assignment>& assignments);

  const Provenance& operator[](Slot slot) const { return slots_[slot]; }

 private:
  void addTo(const Slots& slots, const Provenance& provenance);
  void flow(const Slots& from, const Slots& to);
  void traceColumns(const Slots& slots, TableData* table);
  void traceCall(const AggregateCall& call, const Provenance& rows);
  void traceNode(const Relation& relation, Provenance& rows);

  std::vector<Provenance> slots_;
  std::vector<std::pair<const CommonTable*, Provenance>> commonTables_;
};

}  // namespace plumbline::engine::bound
