#pragma once

#include <span>

#include "body/grid.h"

namespace crumple {

/// Every node's dirt. It holds no memory until the body first gets dirty.
class DirtGrid {
 public:
  /// Channel after channel, each in the order of `Grid::texel_of`, from 0 to 65535.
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
  float at(Vec3 point, DirtChannel channel) const;
  float mean(DirtChannel channel) const;

  /// `drying` comes off the wet channel everywhere.
  void soil(std::span<const Spray> sprays, float drying);
  void fill(DirtChannel channel, float amount);
  void wash(const Wash& wash);
  void copy_from(const DirtGrid& other);

 private:
  friend struct Imaging;

  /// A channel that is about to be changed.
  std::uint16_t* open(DirtChannel channel);
  /// It varies from change to change, so that amounts under one unit still add up.
  float next_rounding(DirtChannel channel);
  /// Sets each node of a channel to `next(node, amount)`.
  template <typename Next>
  void change(DirtChannel channel, float rounding, const Next& next);

  const Grid* grid_;
  const Profile* profile_;
  Amounts amounts_;
  std::array<bool, 4> has_{};
  std::array<std::uint16_t, 4> phases_{};  ///< Of each channel's rounding.
  std::uint64_t revision_ = 0;
};

}  // namespace crumple
