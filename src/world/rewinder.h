#pragma once

#include "world/crushes.h"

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
  Rewinder(World::State& world, std::span<const Contact> contacts)
      : world_(world),
        crushes_(*world.crushes),
        contacts_(contacts),
        rewound_(world.options.memory) {}

  /// What that member hits is taken to fall with it.
  void fall_with(const Member& member) { fall_ = std::min(member.acceleration.y, 0.0F); }
  /// The body as it was before the engine's step. Nothing changes until it is kept.
  std::optional<Mover> mover_of(const Contact::Side& side, bool is_held);
  /// Only a contact tells how a body that is no member was moving. If nothing else has pushed it or
  /// `first`, the pair's momentum after the engine's step tells it more exactly.
  void refine(Mover& second, const Mover& first, const RigidBodyState& first_now,
              const RigidBodyState& second_now) const;
  void keep(const Mover& mover);
  /// Rewinds all that the discarded steps have pushed or pulled.
  void spread(std::span<const Patch> patches);

 private:
  bool rewind_if_pushed(const Patch& patch);
  void rewind_if_hitched(const Member& member, std::span<const Patch> patches);
  Contact::Side earliest_contact(const Contact::Side& side) const;

  World::State& world_;
  Crushes& crushes_;
  std::span<const Contact> contacts_;
  std::pmr::vector<const Mover*> rewound_;  ///< In this step.
  float fall_ = 0.0F;                       ///< m/s².
};

void move_back(RigidBodyState& state, float seconds);
/// Whether the game has moved the member since `before_step`. It had `velocity` in the step.
bool was_put_elsewhere(const Member& member, const RigidBodyState& now, Vec3 velocity,
                       float seconds);
/// Whether the engine's step changed its speed faster than brakes can.
bool was_jolted(const World::State& world, const Member& member);
/// The port does not list the game's joints, so any two members that are close may be hitched.
bool may_tow(const Member& first, const Member& second);

}  // namespace crumple
