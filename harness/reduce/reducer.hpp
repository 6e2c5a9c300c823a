// Shrinks a specimen for as long as it keeps its symptom and stays valid Db2.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>

#include "reduce/specimen.hpp"

namespace plumbline::harness {

/// Its methods throw Interrupted at Ctrl-C; `smallest` is good even then.
class Reducer {
 public:
  using Clock = std::chrono::steady_clock;

  /// After `patience`, nothing more is tried.
  Reducer(Target& engine, Specimen specimen, std::optional<Clock::duration> patience = {});

  /// Only the quick part: whole statements.
  void dropStatements();
  /// Until neither a statement nor a part of one can go.
  void reduce();

  const Specimen& smallest() const { return smallest_; }
  /// How many scripts the engine has run.
  std::size_t trials() const { return trials_; }

 private:
  bool cutInsideStatements();
  /// Keeps the script if it is valid and has the symptom.
  bool attempt(const Lines& script);
  bool outOfTime() const { return deadline_ && Clock::now() > *deadline_; }

  Target& engine_;
  Specimen smallest_;
  /// The errors that the reference gives in `smallest_`. A cut may add none.
  std::multiset<std::string> errors_;
  /// For the reference, which a cut can send into an endless loop.
  std::chrono::milliseconds referenceLimit_;
  std::optional<Clock::time_point> deadline_;
  std::unordered_set<std::string> tried_;
  std::size_t trials_ = 0;
};

}  // namespace plumbline::harness
