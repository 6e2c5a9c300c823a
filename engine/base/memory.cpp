#include "base/memory.hpp"

#include <memory>
#include <new>
#include <utility>

#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/error.hpp"

namespace plumbline::engine {
namespace {

// A sanitizer sees the bounds and the lifetime only of what its own allocator gave.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define PLUMBLINE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define PLUMBLINE_SANITIZED
#endif
#endif

#ifdef PLUMBLINE_SANITIZED
constexpr bool recycles = false;
#else
constexpr bool recycles = true;
#endif

bool liesInHugePages(std::size_t bytes) { return recycles && bytes >= hugePageBytes; }

/// Null if no spare block of this size is kept.
void** spareBlockFor(MemoryAccount* account, std::size_t bytes) {
  constexpr std::size_t step = 2048;
  const bool isKept = recycles && bytes % step == 0 && account && bytes / step < account->spareBlocks.size();
  return isKept ? &account->spareBlocks[bytes / step] : nullptr;
}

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

void unmapSpares(MemoryAccount& account) {
  while (account.spares > 0) munmap(account.sparePages[--account.spares], hugePageBytes);
}

/// Spare pages and the holes in malloc's heap cannot serve each other's requests, so they go back to the
/// system before they could take the process past the limit. That is slow, and waits until they are many.
void giveBackIfNeeded(MemoryAccount& account, std::size_t bytes) {
  if (account.freed < std::max(account.limit / 16, hugePageBytes) ||
      std::cmp_less_equal(account.heldWith(bytes + account.freed), account.limit))
    return;
  unmapSpares(account);
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  account.freed = 0;
}

}  // namespace

MemoryAccount::~MemoryAccount() {
  unmapSpares(*this);
  for (void* block : spareBlocks) ::operator delete(block);
}

void* allocateCounted(std::size_t bytes) {
  MemoryAccount* const account = currentAccount;
  void* block = nullptr;
  if (void** spare = spareBlockFor(account, bytes); spare && *spare) {
    block = std::exchange(*spare, nullptr);
  } else if (!liesInHugePages(bytes)) {
    block = ::operator new(bytes);
  } else if (bytes == hugePageBytes && account && account->spares > 0) {
    block = account->sparePages[--account->spares];
    account->freed -= std::min(account->freed, bytes);
  } else {
    block = mapHugePages(inWholeHugePages(bytes));
  }
  countAllocated(bytes);
  return block;
}

void freeCounted(void* block, std::size_t bytes) noexcept {
  MemoryAccount* const account = currentAccount;
  countFreed(bytes);
  if (void** spare = spareBlockFor(account, bytes); spare && !*spare) {
    *spare = block;
  } else if (!liesInHugePages(bytes)) {
    ::operator delete(block);
  } else if (bytes == hugePageBytes && account && account->spares < account->sparePages.size()) {
    account->sparePages[account->spares++] = block;
  } else {
    munmap(block, inWholeHugePages(bytes));
    if (account) account->freed -= bytes;
  }
}

void requireMemory(std::size_t bytes) {
  if (!currentAccount) return;
  if (std::cmp_greater(currentAccount->heldWith(bytes), currentAccount->limit)) failForMemory();
  giveBackIfNeeded(*currentAccount, bytes);
}

void failForMemory() {
  fail(conditions::outOfMemory, "the database may hold {:g} MB",
       static_cast<double>(currentAccount->limit) / (1 << 20));
}

bool mayCache(std::size_t bytes) {
  constexpr std::size_t trifle = 4096;
  constexpr int refusalsTolerated = 100;
  if (bytes <= trifle || hasRoomToStore(bytes)) return true;
  if (++currentAccount->refusedCaches > refusalsTolerated) failForMemory();
  return false;
}

}  // namespace plumbline::engine
