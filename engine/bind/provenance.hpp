// What each value rests on (the clock, chance, row order), traced through a typed tree.
#pragma once

#include <vector>

#include <absl/container/inlined_vector.h>

#include "bind/relation.hpp"

namespace plumbline::engine::bound {

/// A mark of our own, which comes only with others and never reaches a result: they decided between
/// values, and so perhaps between a value and null.
inline constexpr Marks restsOnChoice = 0x80;

/// Some marks are known from the text. Others are read from cells when asked for, because a stored
/// column or an operator gains them while running.
class Provenance {
 public:
  void add(Marks marks) { known_ |= marks; }
  void add(const Marks* cell);
  void add(const Provenance& other);
  void clear() {
    known_ = 0;
    sources_.clear();
  }

  /// For what this decides: which rows there are, or which value is taken.
  Provenance asChoice() const;
  void makeChoice();
  /// For a test of equality alone. Whichever rows drew them, equal keys stay equal and others differ.
  void makeKey();

  [[gnu::always_inline]] Marks read() const {
    Marks marks = known_;
    for (const Source& source : sources_) {
      if (*source.cell != 0) marks |= source.heed(*source.cell);
    }
    return marks;
  }

 private:
  struct Source {
    const Marks* cell;
    bool isKey = false;
    bool isChoice = false;

    Marks heed(Marks marks) const {
      if (marks == 0 || (isKey && marks == restsOnDrawOrder)) return 0;
      return isChoice ? marks | restsOnChoice : marks;
    }
    bool operator==(const Source&) const = default;
  };

  void add(const Source& source);

  Marks known_ = 0;
  absl::InlinedVector<Source, 4> sources_;
};

class Tracer {
 public:
  explicit Tracer(std::size_t slots) : slots_(slots) {}

  struct Rows {
    Provenance membership;
    /// FETCH FIRST may leave open which rows come, but not how many.
    Provenance count;
  };

  /// Returns what the rows rest on, and notes what each slot does.
  Rows trace(const Relation& relation);
  Provenance trace(const Expr& expr);
  void trace(const std::vector<Assignment>& assignments);

  const Provenance& operator[](Slot slot) const { return slots_[slot]; }

 private:
  void traceInto(const Expr& expr, Provenance& result);
  /// Leaves out what the expression's own node does to its operands' marks.
  void traceParts(const Expr& expr, Provenance& result);
  void addTo(const Slots& slots, const Provenance& provenance);
  void flow(const Slots& from, const Slots& to);
  void chooseByEquality(const Slots& slots, Provenance& rows) const;
  void traceColumns(const Slots& slots, TableData* table);
  void traceCall(const AggregateCall& call, const Provenance& rows);
  void traceNode(const Relation& relation, Provenance& rows);
  void traceLimit(const Relation& relation, const Limit& node, Rows& rows);

  std::vector<Provenance> slots_;
  std::vector<std::pair<const CommonTable*, Provenance>> commonTables_;
};

}  // namespace plumbline::engine::bound
