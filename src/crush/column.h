#pragma once
/// A thin column of metal along the push, through one body or through two that face each other.

#include <algorithm>
#include <array>

#include "crumple/geometry.h"

namespace crumple {

/// One body's part of a column. Forces are in N for each m of width.
struct ColumnSpring {
  Vec3 point{0.0F};      ///< Its end, on the collision that the crash met, in the body's space.
  Vec3 rest{0.0F};       ///< The same on the undented body.
  float earlier = 0.0F;  ///< m that other crashes have crushed it.
  float room = 0.0F;     ///< m further that it can be pushed.
  float shared = 0.0F;   ///< m that it and the far side of its body have between them.
  float lasting = 0.0F;  ///< m of this crash that will not spring back.
  float most_lasting = 0.0F;
  float zoned_at = 0.0F;   ///< `lasting`, when its zone was last looked up.
  float strength = 0.0F;   ///< At which it yields while `lasting` is 0.
  float hardening = 1.0F;  ///< Added by each m of `lasting`.
  float give = 0.0F;       ///< m that it springs for each unit of force. 0 for a rigid body.

  bool can_yield() const { return lasting < most_lasting; }
  float yield() const { return strength + hardening * lasting; }
};

struct Column {
  /// Force falls this many times as fast as it rose when the metal is let go, until it is down to
  /// the bounce. That loses most of the spring's energy at any speed.
  static constexpr float release = 16.0F;

  std::array<ColumnSpring, 2> springs{};
  float width = 0.0F;    ///< m: its share of its strip.
  float cover = 0.0F;    ///< The share of it that the other body is in front of.
  float setback = 0.0F;  ///< m that the other's surface lies behind the plane of its face.
  float lead = 0.0F;     ///< m that it began past that surface, beside the other body.
  float seat = 0.0F;     ///< `setback` and `lead`, when it last bore a force.
  float overlap = 0.0F;  ///< m that the two surfaces have passed each other. Negative for a gap.
  float force = 0.0F;
  float swept = 0.0F;       ///< The most that `cover` times `overlap` has been.
  bool is_on_flat = false;  ///< It has been in front of the face itself, and not only beside it.

  float lasting() const { return springs[0].lasting + springs[1].lasting; }
  float give() const { return springs[0].give + springs[1].give; }
  /// m that one body's metal is pushed in now.
  float depth(std::size_t side) const {
    const float sprung = cover > 0.0F ? std::max(overlap - lasting(), 0.0F) : 0.0F;
    return springs[side].lasting + sprung * springs[side].give / give();
  }

  /// Moves it to a new overlap, and sets `force`. True if it yielded.
  bool squeeze(float next, float bounce);
  /// Crushes it by `amount` m with no force.
  void cut(float amount);
  /// Keeps all that it can of its overlap, as when the body is stopped dead against it.
  void pack();
};

}  // namespace crumple
