// What a database keeps between sessions.
#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "catalog/catalog.hpp"
#include "plumbline/database.hpp"

namespace plumbline {
namespace engine {

/// The general-purpose library, which every system has.
inline constexpr std::string_view generalLibrary = "QGPL";

struct DatabaseState {
  explicit DatabaseState(DatabaseOptions options);

  LocalTime readClock();
  std::uint64_t randomBits();

  DatabaseOptions options;
  MemoryAccount memory;
  Catalog catalog;
  bool inSession = false;

 private:
  std::int64_t clockReadings_ = 0;
  std::uint64_t randomState_ = options.seed;
};

}  // namespace engine

struct Database::State : engine::DatabaseState {
  using DatabaseState::DatabaseState;
};

}  // namespace plumbline
