#pragma once

#include <memory_resource>
#include <optional>

namespace crumple::testing {

/// The calls that this thread has made to the C library's allocator, which `new`, Jolt and Bullet
/// all use. Nothing where they cannot be counted, as under a sanitizer.
std::optional<std::size_t> allocations_so_far();

class CountingMemory final : public std::pmr::memory_resource {
 public:
  std::size_t bytes = 0;  ///< In use.

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    bytes += size;
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    bytes -= size;
    std::pmr::new_delete_resource()->deallocate(block, size, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

}  // namespace crumple::testing
