#pragma once
/// A thin column of metal along the push, through one body or through two that face each other.

#include <algorithm>
#include <array>

#include "crumple/geometry.h"

namespace crumple {

/// One body's part of a column. Forces are in N for each m of width.
struct ColumnSpring {
  Vec3 point{0.0F};      ///< The spring's end on the collision shape, in the body's space.
  Vec3 rest{0.0F};       ///< The same point on the undented body.
  float earlier = 0.0F;  ///< m that earlier crashes have crushed the metal.
  float room = 0.0F;     ///< m further that the metal can be pushed.
  float shared = 0.0F;   ///< m of room that this side and the far side of the body share.
  float lasting = 0.0F;  ///< m of this crash that will not spring back.
  float most_lasting = 0.0F;
  float zoned_at = 0.0F;   ///< `lasting`, when the stiffness zone was last looked up.
  float strength = 0.0F;   ///< The force at which the metal yields while `lasting` is 0.
  float hardening = 1.0F;  ///< The force added by each m of `lasting`.
  float give = 0.0F;       ///< m of elastic travel for each unit of force. 0 for a rigid body.

  bool can_yield() const { return lasting < most_lasting; }
  float yield() const { return strength + hardening * lasting; }
};

struct Column {
  /// Force falls this many times as fast as it rose when the metal is let go, until the force is
  /// down to the bounce. This loses most of the spring's energy at any speed.
  static constexpr float release = 16.0F;

  std::array<ColumnSpring, 2> springs{};
  float width = 0.0F;    ///< m: the column's share of its strip.
  float cover = 0.0F;    ///< The share of the column that the other body is in front of.
  float setback = 0.0F;  ///< m that the other's surface lies behind the plane of its face.
  float lead = 0.0F;     ///< m that the column began past that surface, beside the other body.
  float seat = 0.0F;     ///< `setback` and `lead`, when the column last bore a force.
  float overlap = 0.0F;  ///< m that the two surfaces have passed each other. Negative for a gap.
  float force = 0.0F;
  float swept = 0.0F;       ///< The most that `cover` times `overlap` has been.
  bool is_on_flat = false;  ///< The column has been in front of the face, and not only beside it.

  float lasting() const { return springs[0].lasting + springs[1].lasting; }
  float give() const { return springs[0].give + springs[1].give; }
  /// m that one body's metal is pushed in now.
  float depth(std::size_t side) const {
    const float sprung = cover > 0.0F ? std::max(overlap - lasting(), 0.0F) : 0.0F;
    return springs[side].lasting + sprung * springs[side].give / give();
  }

  /// Moves the column to a new overlap, and sets `force`. Returns true if the metal yielded.
  bool squeeze(float next, float bounce);
  /// Crushes the column by `amount` m with no force.
  void cut(float amount);
  /// Turns all the overlap that it can into lasting crush, as when the body is stopped dead.
  void pack();
};

}  // namespace crumple
