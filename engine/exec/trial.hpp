// Evaluating something ahead of its turn, without its errors and warnings being seen.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace plumbline::engine {

/// Takes back the warnings that came after the first `kept`.
inline std::vector<Condition> takeLaterWarnings(Warnings& warnings, std::size_t kept) {
  if (warnings.list().size() == kept) return {};
  std::vector<Condition> later;
  for (Condition& warning : warnings.take()) {
    if (warnings.list().size() < kept) {
      warnings.add(std::move(warning));
    } else {
      later.push_back(std::move(warning));
    }
  }
  return later;
}

/// Whether `work` neither fails nor warns. What it does raise is dropped, but for an interruption.
template <class Work>
[[gnu::always_inline]] inline bool goesQuietly(Warnings& warnings, const Work& work) {
  const std::size_t before = warnings.list().size();
  try {
    work();
    if (warnings.list().size() == before) return true;
  } catch (const SqlError& error) {
    if (error.is(conditions::cancelled)) throw;
  }
  takeLaterWarnings(warnings, before);
  return false;
}

}  // namespace plumbline::engine
