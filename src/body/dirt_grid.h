#pragma once

#include <algorithm>
#include <span>

#include "body/grid.h"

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

/// Every node's dirt. A channel holds no memory until it first gets dirty.
class DirtGrid {
 public:
  DirtGrid(const Grid& grid, const Profile& profile, Memory memory)
      : grid_(&grid), profile_(&profile), allocator_(memory) {}
  DirtGrid(const DirtGrid&) = delete;
  DirtGrid& operator=(const DirtGrid&) = delete;
  ~DirtGrid();

  bool can_get_dirty() const { return profile_->dirt_multiplier > 0.0F; }
  /// The number of nodes in one channel.
  std::size_t size() const { return grid_->node_count; }
  /// Takes the channels that `sprays` need from a reserve of the same memory resource, if it can.
  void borrow(std::span<const Spray> sprays, DirtReserve& reserve);
  /// Gives up the channels that are clean.
  void give_back(DirtReserve& reserve);

  bool has(DirtChannel channel) const { return has_[static_cast<std::size_t>(channel)]; }
  bool is_dirty() const { return has_ != std::array<bool, 4>{}; }
  std::uint64_t revision() const { return revision_; }
  /// From 0 to 65535, in the order of `Grid::texel_of`. Empty if the channel is clean.
  std::span<const std::uint16_t> amounts(DirtChannel channel) const;
  float at(Vec3 point, DirtChannel channel) const;
  float mean(DirtChannel channel) const;

  /// `drying` comes off the wet channel everywhere.
  void soil(std::span<const Spray> sprays, float drying);
  void fill(DirtChannel channel, float amount);
  void wash(const Wash& wash);
  void copy_from(const DirtGrid& other);

 private:
  friend struct BodySerializer;

  /// Returns a channel's amounts for writing, and allocates them if need be.
  std::uint16_t* open(DirtChannel channel);
  /// An offset from 0 to 1 to round by. It varies from change to change, so that amounts under one
  /// unit still add up.
  float next_rounding(DirtChannel channel);
  /// Sets each node of a channel to `next(node, amount)`.
  template <typename Next>
  void change(DirtChannel channel, float rounding, const Next& next);

  const Grid* grid_;
  const Profile* profile_;
  std::pmr::polymorphic_allocator<std::uint16_t> allocator_;
  std::array<std::uint16_t*, 4>
      amounts_{};  ///< Owned, or null. Vectors would add 100 bytes to every body.
  std::array<bool, 4> has_{};
  std::array<std::uint16_t, 4> phases_{};  ///< Of each channel's rounding.
  std::uint64_t revision_ = 0;
};

}  // namespace crumple
