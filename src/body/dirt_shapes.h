#pragma once

#include <algorithm>
#include <span>

#include "body/grid.h"

namespace crumple {

/// What a body's sprays do to one channel, a row of nodes along X at a time.
class SprayField {
 public:
  SprayField(const Grid& grid, const Profile& profile, std::span<const Spray> sprays,
             DirtChannel channel);

  bool deposits() const { return deposits_; }
  bool removes() const { return removes_; }

  /// `point` is any of the row's.
  void move_to_row(Vec3 point);
  /// The share of what is still clean that gets covered.
  float deposit(std::size_t x) const { return std::min(row_[x] / (1.0F + 0.5F * row_[x]), 1.0F); }
  float removal() const { return removal_; }

 private:
  const Grid& grid_;
  const DirtShape& shape_;
  float multiplier_;
  std::span<const Spray> sprays_;
  DirtChannel channel_;
  bool deposits_ = false;
  bool removes_ = false;
  std::array<float, 64> row_{};
  float removal_ = 0.0F;
};

}  // namespace crumple
