#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "crumple/memory.h"

namespace crumple {

/// Memory for channels of dirt that is set aside, so that a body gets dirty without allocating.
class DirtReserve {
 public:
  explicit DirtReserve(Memory memory) : spares_(memory) {}
  DirtReserve(const DirtReserve&) = delete;
  DirtReserve& operator=(const DirtReserve&) = delete;
  ~DirtReserve() {
    for (const Channel spare : spares_) allocator().deallocate(spare.data(), spare.size());
  }

  std::size_t count() const { return spares_.size(); }
  void add(std::size_t nodes) { spares_.emplace_back(allocator().allocate(nodes), nodes); }

  /// Hands over an uninitialised channel of that size, or returns null if there is none.
  std::uint16_t* take(std::size_t nodes) {
    const auto spare = std::ranges::find(spares_, nodes, &Channel::size);
    if (spare == spares_.end()) return nullptr;
    std::iter_swap(spare, spares_.end() - 1);
    std::uint16_t* taken = spares_.back().data();
    spares_.pop_back();
    return taken;
  }

  /// Takes back a channel from the same memory resource, or frees it if keeping it would allocate.
  void put_back(std::uint16_t* amounts, std::size_t nodes) {
    if (spares_.size() == spares_.capacity()) return allocator().deallocate(amounts, nodes);
    spares_.emplace_back(amounts, nodes);
  }

 private:
  using Channel = std::span<std::uint16_t>;
  std::pmr::polymorphic_allocator<std::uint16_t> allocator() const {
    return spares_.get_allocator();
  }

  std::pmr::vector<Channel> spares_;
};

}  // namespace crumple
