#include "crashes/rewinder.h"

namespace crumple {
namespace {

/// m between two hitched bodies, and the m/s² beyond which a change of speed is a jolt.
constexpr float longest_drawbar = 1.5F;
constexpr float hardest_braking = 20.0F;

}  // namespace

bool was_put_elsewhere(const WorldView& world, const WorldBody& body, const RigidBodyState& now,
                       Vec3 velocity) {
  const float furthest =
      (glm::length(velocity) + glm::length(now.linear_velocity)) * world.seconds() + 1.0F;
  return glm::distance(world.start_of(body).centre_of_mass, now.centre_of_mass) > furthest;
}

bool was_jolted(const WorldView& world, const WorldBody& body) {
  const Vec3 now = world.frame.state_of(body.rigid_body).linear_velocity;
  return glm::distance(world.start_of(body).linear_velocity, now) >=
         least_jolt + hardest_braking * world.seconds();
}

bool may_tow(const WorldView& world, const WorldBody& first, const WorldBody& second) {
  const float reach = 0.5F * (first.diagonal() + second.diagonal()) + longest_drawbar;
  return &first != &second && glm::distance(world.start_of(first).centre_of_mass,
                                            world.start_of(second).centre_of_mass) < reach;
}

std::optional<SolverBody> Rewinder::rewound(const Contact::Side& side, bool is_held) const {
  const std::optional<RigidBodyState> now = world_.read_motion(side.body);
  if (!now) return std::nullopt;
  const SolverBody* known = world_.crashes.find_body(side.body);
  if (known != nullptr && (known->is_rewound || known->kind != SolverBody::Kind::engine))
    return *known;

  SolverBody moved{side.body, SolverBody::Kind::engine, *now, *now};
  if (is_held) {
    moved.kind = SolverBody::Kind::held;
    moved.state = {now->pose, now->centre_of_mass};
    return moved;
  }
  // The discarded step also held gravity and the tyres' grip, so the last step's are used.
  Vec3 acceleration(0.0F, fall_, 0.0F);
  if (const WorldBody* body = world_.bodies.find(side.body)) {
    acceleration = world_.frame.start(*body).acceleration;
    moved.from = world_.start_of(*body);
    if (moved.from.inverse_mass == 0.0F) moved.kind = SolverBody::Kind::ghost;
    if (was_put_elsewhere(world_, *body, *now, side.velocity)) return std::nullopt;
  } else if (known != nullptr) {
    moved.from = known->from;
  } else if (now->inverse_mass > 0.0F) {
    const Contact::Side first = earliest_contact(side);
    move_by(moved.from, first.point - now->pose.to_world(first.local_point));
    moved.from.linear_velocity = first.velocity;
    moved.from.angular_velocity = first.spin;
  } else {
    move_by(moved.from, -WorldPoint(now->linear_velocity * world_.seconds()));
  }
  moved.state.pose = moved.from.pose;
  moved.state.centre_of_mass = moved.from.centre_of_mass;
  moved.is_rewound = moved.kind == SolverBody::Kind::engine && now->inverse_mass > 0.0F;
  if (moved.is_rewound) {
    moved.state.linear_velocity = moved.from.linear_velocity + acceleration * world_.seconds();
    moved.state.angular_velocity = moved.from.angular_velocity;
  }
  return moved;
}

/// With an engine's own sub-steps, a body has felt some of the blow by its later contacts.
Contact::Side Rewinder::earliest_contact(const Contact::Side& side) const {
  for (const Contact& contact : world_.frame.contacts()) {
    if (contact.a.body == side.body) return contact.a;
    if (contact.b.body == side.body) return contact.b;
  }
  return side;
}

void Rewinder::refine(SolverBody& second, const SolverBody& first, const RigidBodyState& first_now,
                      const RigidBodyState& second_now) const {
  if (!first.is_rewound || !second.is_rewound || world_.bodies.find(second.id) != nullptr) return;
  const Vec3 taken =
      (first.state.linear_velocity - first_now.linear_velocity) / first_now.inverse_mass;
  const Vec3 exact = second_now.linear_velocity - taken * second_now.inverse_mass;
  if (glm::distance(exact, second.state.linear_velocity) <
      least_jolt + hardest_braking * world_.seconds())
    second.state.linear_velocity = exact;
}

SolverBody& Rewinder::keep(const SolverBody& moved) {
  const SolverBody* known = world_.crashes.find_body(moved.id);
  const bool is_new = moved.is_rewound && (known == nullptr || !known->is_rewound);
  SolverBody& kept = world_.crashes.keep(moved);
  if (is_new) kept_.push_back(&kept);
  return kept;
}

/// What the engine's discarded step pushed on must give that momentum back too.
bool Rewinder::rewind_if_pushed(const Patch& patch) {
  const SolverBody* own = world_.crashes.find_body(patch.own.body);
  const SolverBody* other = world_.crashes.find_body(patch.other.body);
  const bool is_own_rewound = own != nullptr && own->is_rewound;
  if (is_own_rewound == (other != nullptr && other->is_rewound) ||
      world_.crashes.is_folding_against(patch))
    return false;
  const float inverse_mass = (is_own_rewound ? own : other)->state.inverse_mass;
  const Contact::Side& side = is_own_rewound ? patch.other : patch.own;
  if (world_.bodies.find_part(side.body) != nullptr) return false;
  const std::optional<SolverBody> pushed = rewound(side, false);
  if (!pushed || !pushed->is_rewound || inverse_mass == 0.0F) return false;
  if (is_loose_thing(pushed->state.kind) || pushed->state.kind == BodyKind::tree ||
      pushed->state.inverse_mass * lightest_share > inverse_mass)
    return false;
  keep(*pushed);
  return true;
}

/// A body close by that the step has jolted, with nothing driving into it, is hitched to a body
/// that was rewound.
void Rewinder::rewind_if_hitched(const WorldBody& body) {
  const auto is_towing = [&](const SolverBody* moved) {
    const WorldBody* other = world_.bodies.find(moved->id);
    return other != nullptr && may_tow(world_, *other, body);
  };
  const auto is_struck = [&](const Patch& patch) {
    return patch.own.body == body.rigid_body && patch.closing_speed() > least_jolt;
  };
  if (!was_jolted(world_, body) || std::ranges::none_of(kept_, is_towing) ||
      std::ranges::any_of(world_.frame.patches(), is_struck))
    return;
  const Vec3 before = world_.start_of(body).linear_velocity;
  const auto moved = rewound({.body = body.rigid_body, .velocity = before}, false);
  if (moved && moved->is_rewound) keep(*moved);
}

void Rewinder::spread() {
  if (kept_.empty()) return;
  world_.bodies.for_each([&](const WorldBody& body) { rewind_if_hitched(body); });
  for (bool spreads = true; spreads;) {
    spreads = false;
    for (const Patch& patch : world_.frame.patches()) spreads = rewind_if_pushed(patch) || spreads;
  }
}

}  // namespace crumple
