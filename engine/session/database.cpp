#include "plumbline/database.hpp"

#include <utility>

#include "session/database_state.hpp"

namespace plumbline {
namespace engine {

DatabaseState::DatabaseState(DatabaseOptions options) : options(std::move(options)) {
  catalog.owner = this->options.user;
  UndoLog neverUndone;
  for (const std::string_view name : {std::string_view(this->options.user), generalLibrary}) {
    Schema schema;
    schema.systemName = name;
    schema.name = {schema.systemName, schema.systemName};
    catalog.put(std::move(schema), neverUndone);
  }
}

LocalTime DatabaseState::readClock() {
  using namespace std::chrono;
  if (options.clock) return options.clock();
  return local_days(2026y / January / 1) + 12h + milliseconds(clockReadings_++);
}

/// SplitMix64: unlike the standard engines, it costs nothing to seed.
std::uint64_t DatabaseState::randomBits() {
  std::uint64_t bits = randomState_ += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

}  // namespace engine

Database::Database(DatabaseOptions options) : state_(std::make_unique<State>(std::move(options))) {}

Database::~Database() = default;

std::string_view version() { return PLUMBLINE_VERSION; }

}  // namespace plumbline
