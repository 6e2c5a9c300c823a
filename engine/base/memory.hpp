// Counts the memory that a database holds, so that a runaway statement fails before the process does.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

namespace plumbline::engine {

/// In bytes.
struct MemoryAccount {
  /// Not counted, so that a statement can be compiled under any limit.
  static constexpr std::ptrdiff_t freeTreeBytes = 16 << 20;

  MemoryAccount() = default;
  MemoryAccount(const MemoryAccount&) = delete;
  MemoryAccount& operator=(const MemoryAccount&) = delete;
  ~MemoryAccount();

  std::ptrdiff_t heldWith(std::size_t bytes) const {
    return used + std::max<std::ptrdiff_t>(trees - freeTreeBytes, 0) + static_cast<std::ptrdiff_t>(bytes);
  }

  std::size_t limit = 0;
  /// Rows, long values, indexes, undo logs and working buffers.
  std::ptrdiff_t used = 0;
  /// Statements and definitions; see Weight.
  std::ptrdiff_t trees = 0;
  /// Freed since memory was last given back to the system. The process may still hold all of it.
  std::size_t freed = 0;
  /// Freed huge pages, kept because the system would have to clear new ones.
  std::array<void*, 128> sparePages{};
  std::size_t spares = 0;
  /// One freed block of each small multiple of 2 KB. Nearly every statement takes such a block for its rows,
  /// and malloc is quick only with smaller ones.
  std::array<void*, 16> spareBlocks{};
  /// In this statement; see mayCache.
  int refusedCaches = 0;
};

/// The account of the database that this thread is working in, or null. A value is too small to
/// know its database, so the session says here whose it is.
inline constinit thread_local MemoryAccount* currentAccount = nullptr;

inline void countAllocated(std::size_t bytes) {
  if (currentAccount) currentAccount->used += static_cast<std::ptrdiff_t>(bytes);
}

inline void countFreed(std::size_t bytes) {
  if (!currentAccount) return;
  currentAccount->used -= static_cast<std::ptrdiff_t>(bytes);
  currentAccount->freed += bytes;
}

/// Fails if `bytes` more would pass the limit. Call it where nothing is half done.
void requireMemory(std::size_t bytes);
[[noreturn]] void failForMemory();

/// The same for a large block. Small ones are left to the check that a statement makes every few rows.
inline void requireMemoryIfLarge(std::size_t bytes) {
  constexpr std::size_t large = 64 << 10;
  if (bytes >= large) requireMemory(bytes);
}

/// What outlasts a statement may fill seven eighths of the limit. The rest is kept for reading and
/// deleting, so that a full database can be emptied.
inline bool hasRoomToStore(std::size_t bytes) {
  const MemoryAccount* const account = currentAccount;
  return !account || std::cmp_less_equal(account->heldWith(bytes), account->limit - account->limit / 8);
}

inline void requireRoomToStore() {
  if (!hasRoomToStore(0)) failForMemory();
}

/// Whether an index may grow by so much. Doing without is slow, so a statement that is refused again and
/// again fails.
bool mayCache(std::size_t bytes);

inline constexpr std::size_t hugePageBytes = 2 << 20;

/// Never refuses. Blocks of `hugePageBytes` or more lie in huge pages, which spares most page faults and
/// TLB misses.
void* allocateCounted(std::size_t bytes);
void freeCounted(void* block, std::size_t bytes) noexcept;

/// The same, for containers. With `refuses`, a large block that would pass the limit is refused.
template <class T, bool refuses = true>
struct Counted {
  using value_type = T;
  template <class Other>
  struct rebind {
    using other = Counted<Other, refuses>;
  };

  Counted() = default;
  template <class Other>
  explicit(false) Counted(const Counted<Other, refuses>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer
  T* allocate(std::size_t count) {
    if (refuses) requireMemoryIfLarge(count * sizeof(T));
    return static_cast<T*>(allocateCounted(count * sizeof(T)));
  }
  void deallocate(T* items, std::size_t count) { freeCounted(static_cast<void*>(items), count * sizeof(T)); }
  // NOLINTEND(bugprone-sizeof-expression)
  bool operator==(const Counted&) const = default;
};

template <class T>
using CountedVector = std::vector<T, Counted<T>>;

/// For what grows in the middle of a change, a commit or a rollback, none of which may stop half way.
template <class T>
using NeverRefused = Counted<T, false>;

}  // namespace plumbline::engine
