#include "support/allocations.h"

#include <cerrno>
#include <cstdlib>

#if defined(__has_feature)
#define CRUMPLE_IS_SANITIZED __has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define CRUMPLE_IS_SANITIZED 1
#else
#define CRUMPLE_IS_SANITIZED 0
#endif

#if defined(__GLIBC__) && !CRUMPLE_IS_SANITIZED

namespace {
thread_local std::size_t allocation_count = 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
  ++allocation_count;
  return __libc_malloc(size);
}
void* realloc(void* block, std::size_t size) noexcept {
  ++allocation_count;
  return __libc_realloc(block, size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  ++allocation_count;
  return __libc_memalign(alignment, size);
}
int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  *block = aligned_alloc(alignment, size);
  return *block == nullptr ? ENOMEM : 0;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

std::optional<std::size_t> crumple::testing::allocations_so_far() { return allocation_count; }

#else

std::optional<std::size_t> crumple::testing::allocations_so_far() { return std::nullopt; }

#endif
