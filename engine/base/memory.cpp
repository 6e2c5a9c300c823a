#include "base/memory.hpp"

#include <memory>
#include <new>
#include <utility>

#include <sys/mman.h>

#include "base/error.hpp"

namespace plumbline::engine {
namespace {

std::size_t inWholeHugePages(std::size_t bytes) {
  return (bytes + hugePageBytes - 1) / hugePageBytes * hugePageBytes;
}

/// Maps a page too many and trims both ends, because a huge page must be aligned.
void* mapHugePages(std::size_t bytes) {
  std::size_t room = bytes + hugePageBytes;
  void* const start = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  void* block = start;
  std::align(hugePageBytes, bytes, block, room);
  if (block != start) munmap(start, bytes + hugePageBytes - room);
  munmap(static_cast<char*>(block) + bytes, room - bytes);
#ifdef MADV_HUGEPAGE
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

}  // namespace

MemoryAccount::~MemoryAccount() {
  while (spares > 0) munmap(sparePages[--spares], hugePageBytes);
}

void* allocateCounted(std::size_t bytes) {
  MemoryAccount* const account = currentAccount;
  void* block = nullptr;
  if (bytes < hugePageBytes) {
    block = ::operator new(bytes);
  } else if (bytes == hugePageBytes && account && account->spares > 0) {
    block = account->sparePages[--account->spares];
  } else {
    block = mapHugePages(inWholeHugePages(bytes));
  }
  countAllocated(bytes);
  return block;
}

void freeCounted(void* block, std::size_t bytes) noexcept {
  MemoryAccount* const account = currentAccount;
  countFreed(bytes);
  if (bytes < hugePageBytes) {
    ::operator delete(block);
  } else if (bytes == hugePageBytes && account && account->spares < account->sparePages.size()) {
    account->sparePages[account->spares++] = block;
  } else {
    munmap(block, inWholeHugePages(bytes));
  }
}

void requireMemory(std::size_t bytes) {
  const MemoryAccount* account = currentAccount;
  if (account && std::cmp_greater(account->used + static_cast<std::ptrdiff_t>(bytes), account->limit)) {
    fail(conditions::outOfMemory, "the database may hold {:g} MB",
         static_cast<double>(account->limit) / (1 << 20));
  }
}

}  // namespace plumbline::engine
