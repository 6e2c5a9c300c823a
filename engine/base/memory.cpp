#include "base/memory.hpp"

#include <utility>

#include "base/error.hpp"

namespace plumbline::engine {

void requireMemory(std::size_t bytes) {
  const MemoryAccount* account = currentAccount;
  if (account && std::cmp_greater(account->used + static_cast<std::ptrdiff_t>(bytes), account->limit)) {
    fail(conditions::outOfMemory, "the database may hold {:g} MB",
         static_cast<double>(account->limit) / (1 << 20));
  }
}

}  // namespace plumbline::engine
