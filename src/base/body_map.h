#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "crumple/ids.h"
#include "crumple/memory.h"

namespace crumple {

/// Small values by rigid body, in one array. A step looks up both bodies of each contact several
/// times, and in a crowd the nodes of a standard map have all left the cache by then.
/// A pointer to a value lasts until the next `set` or `erase`.
template <typename Value>
class BodyMap {
 public:
  explicit BodyMap(Memory memory) : slots_(memory) {}

  bool empty() const { return count_ == 0; }

  /// Null if there is none.
  const Value* find(RigidBodyId body) const {
    if (empty()) return nullptr;
    const Slot& slot = slots_[place_of(body)];
    return slot.body ? &slot.value : nullptr;
  }
  Value* find(RigidBodyId body) { return const_cast<Value*>(std::as_const(*this).find(body)); }

  /// `body` is not null.
  void set(RigidBodyId body, const Value& value) {
    if (2 * (count_ + 1) > slots_.size()) grow();
    Slot& slot = slots_[place_of(body)];
    if (!slot.body) ++count_;
    slot = {body, value};
  }

  /// Keeps its memory.
  void clear() {
    if (std::exchange(count_, 0) != 0) std::ranges::fill(slots_, Slot{});
  }

  void erase(RigidBodyId body) {
    if (find(body) == nullptr) return;
    --count_;
    // Those that were pushed past it must still be found, so they are placed again.
    std::size_t place = place_of(body);
    slots_[place] = {};
    for (place = next(place); slots_[place].body; place = next(place)) {
      const Slot moved = std::exchange(slots_[place], {});
      slots_[place_of(moved.body)] = moved;
    }
  }

 private:
  struct Slot {
    RigidBodyId body{};
    Value value{};
  };

  std::size_t next(std::size_t place) const { return (place + 1) & (slots_.size() - 1); }

  /// Where it is, or else the free slot that it would take.
  std::size_t place_of(RigidBodyId body) const {
    const std::uint64_t spread = (body.value ^ body.value >> 32U) * 0x9e3779b97f4a7c15ULL;
    // The top bits spread a run of ids most evenly.
    auto place = static_cast<std::size_t>((spread >> 32U) * slots_.size() >> 32U);
    while (slots_[place].body && slots_[place].body != body) place = next(place);
    return place;
  }

  void grow() {
    std::pmr::vector<Slot> old(std::max<std::size_t>(2 * slots_.size(), 16),
                               slots_.get_allocator());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.body) slots_[place_of(slot.body)] = slot;
    }
  }

  std::pmr::vector<Slot> slots_;  ///< A power of two, of which at most half are in use.
  std::size_t count_ = 0;
};

}  // namespace crumple
