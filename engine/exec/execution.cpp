#include "exec/execution.hpp"

#include "exec/prepared.hpp"

namespace plumbline::engine {

Value Execution::now() {
  if (clockScopes_ == 0) return readClock();
  if (now_.isNull()) now_ = readClock();
  return now_;
}

const Value& Execution::global(const GlobalVariable& variable) {
  const auto [entry, first] = globals_.try_emplace({variable.createdAt, variable.name});
  if (!first || !variable.defaultValue) return entry->second;
  try {
    const PreparedRow initial({variable.defaultValue.tree.get(), 1}, {&variable.type, 1}, Conversion::Storage,
                              {&catalog, &variable.names});
    Value value;
    initial.evaluate(*this, {}, {&value, 1});
    *variable.marks |= initial.marks(0);
    return entry->second = std::move(value);
  } catch (const SqlError&) {
    globals_.erase(entry);
    throw;
  }
}

void Execution::setGlobal(const GlobalVariable& variable, Value value) {
  globals_[{variable.createdAt, variable.name}] = std::move(value);
}

}  // namespace plumbline::engine
