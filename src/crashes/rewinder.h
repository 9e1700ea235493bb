#pragma once

#include "crashes/crash_view.h"

namespace crumple {

/// What has less than this share of a body's mass is thrown aside before the body folds.
inline constexpr float lightest_share = 0.1F;

/// m/s. A smaller change of speed in one step is no jolt.
inline constexpr float least_jolt = 0.5F;

inline bool is_loose_thing(BodyKind kind) {
  return kind == BodyKind::part || kind == BodyKind::debris || kind == BodyKind::character;
}

/// Takes back the engine's step, in which it stopped dead the bodies that are to fold instead.
class Rewinder {
 public:
  explicit Rewinder(const CrashView& world) : world_(world) {}

  void begin_step() {
    kept_.clear();
    fall_ = 0.0F;
  }
  /// What this body hits is taken to fall with it.
  void fall_with(const WorldBody& body) {
    fall_ = std::min(world_.frame.start(body).acceleration.y, 0.0F);
  }
  /// The body as it was before the engine's step. Nothing changes until it is kept.
  std::optional<SolverBody> rewound(const Contact::Side& side, bool is_held) const;
  /// Only a contact tells how one of the game's own bodies was moving. If nothing else has pushed
  /// either body, the pair's momentum after the engine's step gives that motion more exactly.
  void refine(SolverBody& second, const SolverBody& first, const RigidBodyState& first_now,
              const RigidBodyState& second_now) const;
  SolverBody& keep(const SolverBody& moved);
  /// Rewinds all that the discarded steps have pushed or pulled.
  void spread();

 private:
  bool rewind_if_pushed(const Patch& patch);
  void rewind_if_hitched(const WorldBody& body);
  Contact::Side earliest_contact(const Contact::Side& side) const;

  const CrashView& world_;
  std::pmr::vector<const SolverBody*> kept_{world_.memory()};  ///< Those rewound in this step.
  float fall_ = 0.0F;                                          ///< m/s².
};

/// Whether the game has moved the body since `before_step`. The body had `velocity` in the step.
bool was_put_elsewhere(const WorldView& world, const WorldBody& body, const RigidBodyState& now,
                       Vec3 velocity);
/// Whether the engine's step changed the body's speed faster than brakes can.
bool was_jolted(const WorldView& world, const WorldBody& body);
/// The port does not list the game's joints, so any two bodies that are close may be hitched.
bool may_tow(const WorldView& world, const WorldBody& first, const WorldBody& second);

}  // namespace crumple
