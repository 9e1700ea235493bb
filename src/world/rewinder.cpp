#include "world/rewinder.h"

#include "body/lattice.h"

namespace crumple {
namespace {

/// m between two hitched bodies, and the m/s² beyond which a change of speed is a jolt.
constexpr float longest_drawbar = 1.5F;
constexpr float hardest_braking = 20.0F;

}  // namespace

void move_back(RigidBodyState& state, float seconds) {
  const WorldPoint travel(state.linear_velocity * seconds);
  state.pose.position -= travel;
  state.centre_of_mass -= travel;
}

bool was_put_elsewhere(const Member& member, const RigidBodyState& now, Vec3 velocity,
                       float seconds) {
  const float furthest =
      (glm::length(velocity) + glm::length(now.linear_velocity)) * seconds + 1.0F;
  return glm::distance(member.stepped_from.centre_of_mass, now.centre_of_mass) > furthest;
}

bool was_jolted(const World::State& world, const Member& member) {
  const Vec3 now =
      world.physics.state(member.rigid_body).value_or(RigidBodyState{}).linear_velocity;
  return glm::distance(member.stepped_from.linear_velocity, now) >=
         least_jolt + hardest_braking * world.step;
}

bool may_tow(const Member& first, const Member& second) {
  const auto size_of = [](const Member& each) {
    return glm::length(Inside::lattice(each.body).grid().bounds.size());
  };
  return &first != &second &&
         glm::distance(first.stepped_from.centre_of_mass, second.stepped_from.centre_of_mass) <
             0.5F * (size_of(first) + size_of(second)) + longest_drawbar;
}

std::optional<Mover> Rewinder::mover_of(const Contact::Side& side, bool is_held) {
  const std::optional<RigidBodyState> now = read_motion(world_, side.body);
  if (!now) return std::nullopt;
  const Mover* known = crushes_.find_mover(side.body);
  if (known != nullptr && (known->is_rewound || known->kind != Mover::Kind::engine)) return *known;

  Mover mover{side.body, Mover::Kind::engine, *now, *now};
  if (is_held) {
    mover.kind = Mover::Kind::held;
    mover.state = {now->pose, now->centre_of_mass};
    return mover;
  }
  // The discarded step also held gravity and the tyres' grip, for which the last one's stand in.
  Vec3 acceleration(0.0F, fall_, 0.0F);
  if (const Member* member = world_.find(side.body)) {
    acceleration = member->acceleration;
    mover.from = member->stepped_from;
    if (mover.from.inverse_mass == 0.0F) mover.kind = Mover::Kind::ghost;
    if (was_put_elsewhere(*member, *now, side.velocity, world_.step)) return std::nullopt;
  } else if (known != nullptr) {
    mover.from = known->from;
  } else if (now->inverse_mass > 0.0F) {
    const Contact::Side first = earliest_contact(side);
    const WorldPoint shift = first.point - now->pose.to_world(first.local_point);
    mover.from.pose.position += shift;
    mover.from.centre_of_mass += shift;
    mover.from.linear_velocity = first.velocity;
    mover.from.angular_velocity = first.spin;
  } else {
    move_back(mover.from, world_.step);
  }
  mover.state.pose = mover.from.pose;
  mover.state.centre_of_mass = mover.from.centre_of_mass;
  mover.is_rewound = mover.kind == Mover::Kind::engine && now->inverse_mass > 0.0F;
  if (mover.is_rewound) {
    mover.state.linear_velocity = mover.from.linear_velocity + acceleration * world_.step;
    mover.state.angular_velocity = mover.from.angular_velocity;
  }
  return mover;
}

/// With an engine's own sub-steps, a body has felt some of the blow by its later contacts.
Contact::Side Rewinder::earliest_contact(const Contact::Side& side) const {
  for (const Contact& contact : contacts_) {
    if (contact.a.body == side.body) return contact.a;
    if (contact.b.body == side.body) return contact.b;
  }
  return side;
}

void Rewinder::refine(Mover& second, const Mover& first, const RigidBodyState& first_now,
                      const RigidBodyState& second_now) const {
  if (!first.is_rewound || !second.is_rewound || world_.find(second.body) != nullptr) return;
  const Vec3 taken =
      (first.state.linear_velocity - first_now.linear_velocity) / first_now.inverse_mass;
  const Vec3 exact = second_now.linear_velocity - taken * second_now.inverse_mass;
  if (glm::distance(exact, second.state.linear_velocity) <
      least_jolt + hardest_braking * world_.step)
    second.state.linear_velocity = exact;
}

void Rewinder::keep(const Mover& mover) {
  const Mover* known = crushes_.find_mover(mover.body);
  const bool is_new = mover.is_rewound && (known == nullptr || !known->is_rewound);
  const Mover& kept = crushes_.keep(mover);
  if (is_new) rewound_.push_back(&kept);
}

/// What the engine's discarded step pushed on must give that momentum back too.
bool Rewinder::rewind_if_pushed(const Patch& patch) {
  const Mover* own = crushes_.find_mover(patch.own.body);
  const Mover* other = crushes_.find_mover(patch.other.body);
  const bool is_own_rewound = own != nullptr && own->is_rewound;
  if (is_own_rewound == (other != nullptr && other->is_rewound) ||
      is_folding_against(crushes_, patch))
    return false;
  const float inverse_mass = (is_own_rewound ? own : other)->state.inverse_mass;
  const Contact::Side& side = is_own_rewound ? patch.other : patch.own;
  if (world_.part_owners.find(side.body) != nullptr) return false;
  const std::optional<Mover> pushed = mover_of(side, false);
  if (!pushed || !pushed->is_rewound || inverse_mass == 0.0F) return false;
  const BodyKind kind = pushed->state.kind;
  if (is_loose_thing(kind) || kind == BodyKind::tree ||
      pushed->state.inverse_mass * lightest_share > inverse_mass) {
    return false;
  }
  keep(*pushed);
  return true;
}

/// A member close by that the step has jolted, with nothing driving into it, is hitched to a body
/// that was rewound.
void Rewinder::rewind_if_hitched(const Member& member, std::span<const Patch> patches) {
  const auto is_towing = [&](const Mover* mover) {
    const Member* other = world_.find(mover->body);
    return other != nullptr && may_tow(*other, member);
  };
  const auto is_struck = [&](const Patch& patch) {
    return patch.own.body == member.rigid_body && patch.closing_speed() > least_jolt;
  };
  const Vec3 before = member.stepped_from.linear_velocity;
  if (!was_jolted(world_, member)) return;
  if (std::ranges::none_of(rewound_, is_towing) || std::ranges::any_of(patches, is_struck)) return;
  const std::optional<Mover> mover =
      mover_of({.body = member.rigid_body, .velocity = before}, false);
  if (mover && mover->is_rewound) keep(*mover);
}

void Rewinder::spread(std::span<const Patch> patches) {
  if (rewound_.empty()) return;
  world_.for_each_member([&](const Member& member) { rewind_if_hitched(member, patches); });
  for (bool spreads = true; spreads;) {
    spreads = false;
    for (const Patch& patch : patches) spreads = rewind_if_pushed(patch) || spreads;
  }
}

}  // namespace crumple
