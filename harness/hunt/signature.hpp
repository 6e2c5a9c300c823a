// Tells whether two divergences are likely to be one bug, by the SQL that their reduced scripts still need.
#pragma once

#include <set>
#include <span>
#include <string>

#include "reduce/specimen.hpp"

namespace plumbline::harness {

/// What some generated statements are made of. Names and constants are left out.
struct Wording {
  /// Operators, functions and the clauses that most statements do without.
  std::set<std::string> features;
  /// Those and every other keyword.
  std::set<std::string> words;
};

Wording wordingOf(std::span<const std::string> statements);

class Signature {
 public:
  explicit Signature(const Specimen& reduced);

  /// Whether unreduced statements with this symptom have all that this bug needs.
  bool foundIn(const Symptom& symptom, const Wording& wording) const;
  /// Whether another reduced script is this bug again, with nothing or something more around it.
  bool covers(const Signature& other) const;

  const Symptom& symptom() const { return symptom_; }
  const std::set<std::string>& features() const { return wording_.features; }

 private:
  Symptom symptom_;
  Wording wording_;
};

}  // namespace plumbline::harness
