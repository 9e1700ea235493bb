#pragma once
/// Engines do not tell what force a contact carries. So now and then a heavy body that leans on a
/// trapped body is let go for a step, and the speed that it gains gives the force. Engines also
/// hold a heavy body off a light one only loosely. So once the metal has stopped the heavy body,
/// that body stays let go, and is put back after each step until its force changes.
///
/// Between two peers, the heavy body's owner gauges the force, and tells the trapped body's owner.

#include "crashes/crash_view.h"

namespace crumple {

/// m/s². Neither its weight nor its wheels drive a body harder.
inline constexpr float hardest_drive = 12.0F;
/// m/s. A vehicle that is faster is carrying its load, and is not being crushed by it.
inline constexpr float parked_speed = 0.5F;

/// A heavy body that leans on a trapped one.
class Pinch {
 public:
  /// Which of the two is another peer's.
  enum class Copy { neither, trapped, heavy };
  /// The two in touch, in one step.
  struct Touch {
    Patch patch;          ///< Its own body is the trapped one.
    RigidBodyId backing;  ///< Null for wheels.
    Copy copy = Copy::neither;
    float least = 0.0F;  ///< N under which leaning does no damage.
  };

  Pinch(const Touch& first, std::uint32_t epoch, double time);

  RigidBodyId trapped() const { return touch_.patch.own.body; }
  RigidBodyId heavy() const { return touch_.patch.other.body; }

  // In the order of a step.
  bool has_parted(const CrashView& world);
  /// The pair, if the engine is to let it pass in this step.
  std::optional<YieldingPair> let_go(const CrashView& world);
  /// After the engine's step: reads the force, and takes back what that has done.
  void read_force(const CrashView& world);
  /// `state` is the heavy body's. True if the metal is now to give way to a greater force.
  bool press(const Touch& touch, const RigidBodyState& state, double time, bool is_folding);

  /// Whether the patch is only the engine's jitter, or a fall into the room that dents have left.
  bool accounts_for(const Patch& patch, double time) const;
  /// Whether the heavy body is squeezing, or is held after a squeeze.
  bool is_let_go() const { return has_crushed_ && (held_at_ || was_folding_); }
  /// The squeeze was ended before the metal had stopped the heavy body.
  void resume() { borne_ = 0.0F; }

  // Of a heavy body that is a copy.
  /// The copy's owner has gauged so many N.
  void hear(const CrashView& world, float force);
  /// The owner has reported a blow, so the copy is not only leaning.
  void forget_force() { told_at_ = never; }
  /// Gives the gauged force to the copy's solver body, in a squeeze.
  void drive(SolverBody& copy) const;

 private:
  static constexpr double never = -1e9;

  bool is_growing() const;
  /// Whether the heavy body is a copy, whose owner has lately said that it is only leaning.
  bool is_vouched_for(double time) const;
  /// Of the trapped body, the heavy body and the backing. Nothing unless they may be held.
  std::optional<std::array<WorldPoint, 3>> centres(const CrashView& world) const;
  void choose_hold(const CrashView& world);
  void tell(const CrashView& world);
  void keep_out(const CrashView& world) const;
  void limit_rebound(const CrashView& world) const;

  Touch touch_;
  std::uint32_t epoch_;  ///< Of the trapped body. After a repair it has borne nothing.
  double seen_;          ///< s on the world's clock, like the next three.
  double next_gauge_;
  double next_check_ = 0.0;
  double told_at_ = never;   ///< When the force was last reported or heard.
  std::uint64_t shape_ = 0;  ///< The revision of the trapped body's collision.
  float borne_ = 0.0F;  ///< N that the metal has given way to already, or its owner been told of.
  float force_ = 0.0F;  ///< N, as last gauged.
  float speed_ = 0.0F;  ///< m/s of the heavy body along the push.
  float fall_ = 0.0F;   ///< m/s that it may have gained in room that dents have made for it.
  WorldPoint touched_from_{0.0};  ///< The heavy body's centre, when last in touch.
  bool has_crushed_ = false;
  bool is_shunted_ = false;   ///< The heavy body is in a crash with a third.
  bool was_folding_ = false;  ///< In the last step.
  /// The heavy body, as it was let go in this step.
  std::optional<RigidBodyState> released_;
  /// `centres`, while the heavy body is held.
  std::optional<std::array<WorldPoint, 3>> held_at_;
  /// The engine lets a heavy copy pass, and its game may steer it on. Its centre stops here.
  std::optional<WorldPoint> stop_;
};

}  // namespace crumple
