#include "world/seams.h"

#include "contact/probe.h"
#include "contact/seam.h"
#include "crush/anvil.h"
#include "world/rewinder.h"

namespace crumple {
namespace {

/// m/s under which a snag is not worth any rays.
constexpr float least_snag = 0.2F;
/// m that a body which is not folding may have sunk into what it slides along.
constexpr float resting_sink = 0.08F;
/// m/s at which a body is lifted out of the surface, so that it clears the next seam.
constexpr float lifting_speed = 1.0F;
constexpr int solver_rounds = 4;

/// The contact with `body` as its side `a`.
Contact seen_from(RigidBodyId body, const Contact& contact) {
  if (contact.a.body == body) return contact;
  return {contact.b,     contact.a,         -contact.normal,
          contact.depth, -contact.approach, contact.friction};
}

std::optional<RigidBodyState> level_state(World::State& world, RigidBodyId body) {
  if (world.find(body) != nullptr || world.part_owners.find(body) != nullptr) return std::nullopt;
  const std::optional<RigidBodyState> state = world.physics.state(body);
  return state && level_kinds.has(state->kind) && is_at_a_standstill(*state) ? state : std::nullopt;
}

/// The member that is the body, or that the body hangs on.
Member* vehicle_with(World::State& world, RigidBodyId body) {
  const PartOwner* owner = world.part_owners.find(body);
  if (owner == nullptr) return world.find(body);
  return owner->member->body.part(owner->part) == PartState::swinging ? owner->member : nullptr;
}

/// The surface over a contact, whose side `a` is the member or one of its parts.
std::optional<RayHit> hidden_by(const World::State& world, const Member& member,
                                const Contact& contact) {
  const RigidBodyState& from = member.stepped_from;
  const bool is_folding = !world.crushes->of(member.rigid_body).empty();
  const float sunk = is_folding ? member.body.definition().profile().max_displacement
                                : 0.3F * glm::length(from.linear_velocity) * world.step;
  return surface_over(world.physics, {member.rigid_body, from.centre_of_mass, contact.b.point,
                                      -contact.normal, from.linear_velocity, resting_sink + sunk});
}

/// The member as the step began, with the velocity that it would have had if it had met nothing.
RigidBodyState unhindered(const World::State& world, const Member& member) {
  RigidBodyState state = member.stepped_from;
  state.linear_velocity += member.acceleration * world.step;
  return state;
}

/// Whether the engine has acted on a contact of the member's, or of one of its parts.
bool has_slowed(const World::State& world, const Member& member, const Contact& contact) {
  const std::optional<RigidBodyState> own = world.physics.state(member.rigid_body);
  if (!own || was_put_elsewhere(member, *own, contact.a.velocity, world.step)) return false;
  const Vec3 now = world.physics.state(contact.a.body).value_or(*own).linear_velocity;
  return glm::dot(contact.a.velocity - now, contact.normal) > resting_speed;
}

void resolve(RigidBodyState& own, RigidBodyState& other, const Contact& contact, float seconds) {
  const WorldPoint point = contact.a.point;
  const auto approach = [&] { return own.velocity_at(point) - other.velocity_at(point); };
  const auto pair_mobility = [&](Vec3 way) {
    return mobility(own, point, way) + mobility(other, point, way);
  };
  const auto part_by = [&](Vec3 impulse) {
    apply_impulse(own, point, -impulse);
    apply_impulse(other, point, impulse);
  };
  const float excess =
      glm::dot(approach(), contact.normal) + std::min(contact.depth, 0.0F) / seconds;
  if (excess <= 0.0F) return;
  const float impulse = excess / pair_mobility(contact.normal);
  part_by(contact.normal * impulse);
  const Vec3 slip = across(approach(), contact.normal);
  const Vec3 way = unit_or(slip, any_across(contact.normal));
  const float grip = std::min(contact.friction * impulse, glm::length(slip) / pair_mobility(way));
  if (grip > 0.0F) part_by(way * grip);
}

}  // namespace

Seams::Caught* Seams::caught_as(RigidBodyId body) {
  const auto found = std::ranges::find_if(
      caught_, [&](const Caught& each) { return each.member->rigid_body == body; });
  return found == caught_.end() ? nullptr : &*found;
}

Seams::Caught* Seams::stopped_as(RigidBodyId body) {
  Caught* caught = caught_as(body);
  return caught != nullptr && caught->was_stopped ? caught : nullptr;
}

void Seams::find_caught(World::State& world, std::span<const Contact> pair) {
  const auto is_closing = [](const Contact& contact) {
    return glm::dot(contact.approach, contact.normal) > least_snag;
  };
  if (std::ranges::none_of(pair, is_closing)) return;
  for (const auto& [own, other] : {std::pair(pair.front().a.body, pair.front().b.body),
                                   std::pair(pair.front().b.body, pair.front().a.body)}) {
    Member* member = vehicle_with(world, own);
    if (member == nullptr || member->stepped_from.inverse_mass == 0.0F ||
        !level_state(world, other))
      continue;
    Vec3 tried(0.0F);
    for (const Contact& each : pair) {
      auto caught = std::ranges::find(caught_, member, &Caught::member);
      if (caught != caught_.end() && caught->was_stopped) break;
      if (!is_closing(each) || std::exchange(tried, each.normal) == each.normal) continue;
      const Contact contact = seen_from(own, each);
      const std::optional<RayHit> surface = hidden_by(world, *member, contact);
      if (!surface) continue;
      if (caught == caught_.end()) caught = caught_.insert(caught, {member});
      caught->was_stopped =
          glm::dot(contact.approach, contact.normal + surface->normal) > least_snag &&
          has_slowed(world, *member, contact);
    }
  }
}

void Seams::catch_towed(World::State& world, std::span<const Contact> contacts) {
  const std::size_t snagged = caught_.size();
  world.for_each_member([&](Member& member) {
    const auto is_struck = [&](const Contact& contact) {
      return (contact.a.body == member.rigid_body || contact.b.body == member.rigid_body) &&
             blow_of(contact, world.step) > least_jolt;
    };
    const auto tows_it = [&](const Caught& other) {
      return other.was_stopped && may_tow(*other.member, member);
    };
    if (caught_as(member.rigid_body) == nullptr && member.stepped_from.inverse_mass > 0.0F &&
        std::ranges::any_of(std::span(caught_).first(snagged), tows_it) &&
        was_jolted(world, member) && std::ranges::none_of(contacts, is_struck)) {
      caught_.push_back({&member, true});
    }
  });
}

/// In the engine's step they ran into a body that had stopped dead.
void Seams::catch_neighbours(World::State& world, std::span<const Contact> contacts) {
  const auto was_stopped = [&](RigidBodyId body) { return stopped_as(body) != nullptr; };
  for (bool spreads = true; std::exchange(spreads, false);) {
    for_each_pair(contacts, [&](std::span<const Contact> pair) {
      const Contact& first = pair.front();
      if (was_stopped(first.a.body) == was_stopped(first.b.body)) return;
      const Contact::Side& side = was_stopped(first.a.body) ? first.b : first.a;
      Member* member = world.find(side.body);
      const std::optional<RigidBodyState> now = world.physics.state(side.body);
      if (member == nullptr || !now || member->stepped_from.inverse_mass == 0.0F ||
          was_put_elsewhere(*member, *now, side.velocity, world.step))
        return;
      Caught* known = caught_as(side.body);
      (known != nullptr ? *known : caught_.emplace_back(Caught{member})).was_stopped = true;
      spreads = true;
    });
  }
}

void Seams::find_supports(World::State& world, Caught& caught, std::span<const Contact> pair) {
  const Member& member = *caught.member;
  const RigidBodyState& free = caught.state;
  const Pose stopped = world.physics.state(member.rigid_body).value_or(free).pose;
  for (const Contact& each : pair) {
    Contact contact = seen_from(member.rigid_body, each);
    const Vec3 touched = touched_point(world.physics, contact.a, stopped);
    const std::optional<RayHit> surface = hidden_by(world, member, contact);
    if (surface) {
      contact.normal = -surface->normal;
      contact.b = {surface->body, surface->point};
    }
    const std::optional<RigidBodyState> level = level_state(world, contact.b.body);
    if (!level ||
        (surface &&
         take_into_crush(world, member, seen_from(member.rigid_body, each).b.body, *surface))) {
      continue;
    }
    contact.a = {member.rigid_body,
                 free.pose.to_world(touched),
                 touched,
                 free.pose.direction_to_body(-contact.normal),
                 free.linear_velocity,
                 free.angular_velocity};
    contact.b.local_point = level->pose.to_body(contact.b.point);
    contact.b.local_push = level->pose.direction_to_body(contact.normal);
    contact.depth = glm::dot(Vec3(contact.a.point - contact.b.point), contact.normal);
    contact.approach = free.velocity_at(contact.a.point);
    contacts_.push_back(contact);
    if (caught.was_stopped)
      supports_.push_back({.contact = contact, .own = &caught, .is_seam = surface.has_value()});
  }
}

/// Once the engine had stopped one of the pair, the other met it far harder than it truly does.
void Seams::find_pushes(World::State& world, std::span<const Contact> pair) {
  std::array<Caught*, 2> sides{};
  for (const std::size_t side : {0U, 1U}) {
    const RigidBodyId body = side == 0 ? pair.front().a.body : pair.front().b.body;
    const Member* vehicle = vehicle_with(world, body);
    sides[side] = vehicle != nullptr ? stopped_as(vehicle->rigid_body) : nullptr;
    if (sides[side] != nullptr && body != vehicle->rigid_body) return;
  }
  if (sides[0] == nullptr) std::swap(sides[0], sides[1]);
  if (sides[0] == nullptr) {
    contacts_.insert(contacts_.end(), pair.begin(), pair.end());
    return;
  }

  const auto restate = [](Contact::Side& side, const RigidBodyState& state) {
    side.point = state.pose.to_world(side.local_point);
    side.velocity = state.linear_velocity;
    side.spin = state.angular_velocity;
  };
  const Contact first = seen_from(sides[0]->member->rigid_body, pair.front());
  std::optional<RigidBodyState> other = world.physics.state(first.b.body);
  if (!other) return;
  other->linear_velocity = first.b.velocity;
  other->angular_velocity = first.b.spin;
  if (sides[1] != nullptr) other = sides[1]->state;
  for (const Contact& each : pair) {
    Contact contact = seen_from(first.a.body, each);
    restate(contact.a, sides[0]->state);
    if (sides[1] != nullptr) restate(contact.b, *other);
    contact.depth = glm::dot(Vec3(contact.a.point - contact.b.point), contact.normal);
    contact.approach =
        sides[0]->state.velocity_at(contact.a.point) - other->velocity_at(contact.a.point);
    contacts_.push_back(contact);
    if (!is_loose_thing(other->kind)) supports_.push_back({contact, sides[0], sides[1], *other});
  }
}

void Seams::retake_step(World::State& world) {
  for (int round = 0; round < solver_rounds; ++round) {
    for (Support& each : supports_) {
      resolve(each.own->state, each.other != nullptr ? each.other->state : each.standing,
              each.contact, world.step);
    }
  }
  for (const Caught& caught : caught_) {
    if (!caught.was_stopped) continue;
    Mover mover{.body = caught.member->rigid_body, .state = caught.state};
    mover.advance(world.step);
    const auto count = static_cast<float>(std::ranges::count(supports_, &caught, &Support::own));
    // One that another vehicle presses on would only fall back, and each fall would be a blow.
    const bool is_pressed = std::ranges::any_of(supports_, [&](const Support& each) {
      return each.other != nullptr && (each.own == &caught || each.other == &caught);
    });
    for (const Support& support : supports_) {
      if (support.own != &caught || !support.is_seam || is_pressed) continue;
      const Contact& contact = support.contact;
      const Vec3 beyond(mover.state.pose.to_world(contact.a.local_point) - contact.b.point);
      mover.shift(-contact.normal * std::clamp(glm::dot(beyond, contact.normal), 0.0F,
                                               lifting_speed * world.step / count));
    }
    write_motion(world, mover);
    caught.member->is_step_retaken = true;
  }
}

std::span<const Contact> Seams::smooth(World::State& world, std::span<const Contact> contacts) {
  if (world.step == 0.0F || world.step > Crushes::longest_step) return contacts;
  caught_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) { find_caught(world, pair); });
  if (caught_.empty()) return contacts;
  catch_towed(world, contacts);
  catch_neighbours(world, contacts);
  for (Caught& caught : caught_) caught.state = unhindered(world, *caught.member);

  contacts_.clear();
  supports_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    const RigidBodyId a = pair.front().a.body;
    const RigidBodyId b = pair.front().b.body;
    for (const auto& [own, other] : {std::pair(a, b), {b, a}}) {
      const Member* vehicle = vehicle_with(world, own);
      Caught* caught = vehicle != nullptr ? caught_as(vehicle->rigid_body) : nullptr;
      if (caught == nullptr || !level_state(world, other)) continue;
      // Those of its parts with the level are dropped.
      if (own == vehicle->rigid_body) find_supports(world, *caught, pair);
      return;
    }
    find_pushes(world, pair);
  });
  retake_step(world);
  return contacts_;
}

}  // namespace crumple
