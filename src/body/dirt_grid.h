#pragma once

#include <span>

#include "body/grid.h"

namespace crumple {

/// Every node's dirt. It holds no memory until the body first gets dirty.
class DirtGrid {
 public:
  /// Channel after channel, from 0 to 65535.
  using Amounts = std::pmr::vector<std::uint16_t>;

  DirtGrid(const Grid& grid, const Profile& profile, Memory memory)
      : grid_(&grid), profile_(&profile), amounts_(memory) {}

  bool can_get_dirty() const { return profile_->dirt_multiplier > 0.0F; }
  bool allocated() const { return !amounts_.empty(); }
  /// The size of the `Amounts` that it needs.
  std::size_t size() const { return dirt_channels.size() * grid_->node_count; }
  /// Uses `spare`, of the same memory resource, in place of allocating.
  void adopt(Amounts spare);

  bool has(DirtChannel channel) const { return has_[static_cast<std::size_t>(channel)]; }
  bool is_dirty() const { return has_ != std::array<bool, 4>{}; }
  std::uint64_t revision() const { return revision_; }
  /// Empty if the channel is clean.
  std::span<const std::uint16_t> amounts(DirtChannel channel) const;
  Dirt at(Vec3 point) const;
  Dirt mean() const;

  void soil(std::span<const Spray> sprays);
  void fill(DirtChannel channel, float amount);
  void wash(const Wash& wash);
  void dry(float amount);
  void copy_from(const DirtGrid& other);

 private:
  /// Sets each node of a channel to `next(node, amount)`, in order of node.
  template <typename Next>
  void change(DirtChannel channel, const Next& next);

  const Grid* grid_;
  const Profile* profile_;
  Amounts amounts_;
  std::array<bool, 4> has_{};
  std::array<std::uint16_t, 4> phases_{};  ///< Of each channel's rounding.
  std::uint64_t revision_ = 0;
};

}  // namespace crumple
