#pragma once

#include "world/crushes.h"

namespace crumple {

/// What has less than this share of a body's mass is thrown aside before the body folds.
inline constexpr float lightest_share = 0.1F;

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

}  // namespace crumple
