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

void resolve(RigidBodyState& state, const Contact& contact, float seconds) {
  const WorldPoint point = contact.a.point;
  const float excess =
      glm::dot(state.velocity_at(point), contact.normal) + std::min(contact.depth, 0.0F) / seconds;
  if (excess <= 0.0F) return;
  const float impulse = excess / mobility(state, point, contact.normal);
  apply_impulse(state, point, -contact.normal * impulse);
  const Vec3 slip = across(state.velocity_at(point), contact.normal);
  const Vec3 way = unit_or(slip, any_across(contact.normal));
  const float grip =
      std::min(contact.friction * impulse, glm::length(slip) / mobility(state, point, way));
  if (grip > 0.0F) apply_impulse(state, point, -way * grip);
}

}  // namespace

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

void Seams::find_supports(World::State& world, const Member& member, const RigidBodyState& free,
                          std::span<const Contact> pair) {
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
    supports_.push_back({contact, surface.has_value()});
  }
}

void Seams::retake_step(World::State& world, Member& member, RigidBodyState state) {
  for (int round = 0; round < solver_rounds; ++round) {
    for (const Support& support : supports_) resolve(state, support.contact, world.step);
  }
  Mover mover{.body = member.rigid_body, .state = state};
  mover.advance(world.step);
  for (const auto& [contact, is_seam] : supports_) {
    const Vec3 beyond(mover.state.pose.to_world(contact.a.local_point) - contact.b.point);
    const float room = lifting_speed * world.step / static_cast<float>(supports_.size());
    if (is_seam)
      mover.shift(-contact.normal * std::clamp(glm::dot(beyond, contact.normal), 0.0F, room));
  }
  write_motion(world, mover);
  member.is_step_retaken = true;
}

std::span<const Contact> Seams::smooth(World::State& world, std::span<const Contact> contacts) {
  if (world.step == 0.0F || world.step > Crushes::longest_step) return contacts;
  caught_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) { find_caught(world, pair); });
  if (caught_.empty()) return contacts;

  // What they tow was stopped with them.
  const std::size_t snagged = caught_.size();
  world.for_each_member([&](Member& member) {
    const auto is_struck = [&](const Contact& contact) {
      return (contact.a.body == member.rigid_body || contact.b.body == member.rigid_body) &&
             blow_of(contact, world.step) > least_jolt;
    };
    const auto tows_it = [&](const Caught& other) {
      return other.was_stopped && may_tow(*other.member, member);
    };
    if (std::ranges::count(caught_, &member, &Caught::member) == 0 &&
        member.stepped_from.inverse_mass > 0.0F &&
        std::ranges::any_of(std::span(caught_).first(snagged), tows_it) &&
        was_jolted(world, member) && std::ranges::none_of(contacts, is_struck)) {
      caught_.push_back({&member, true});
    }
  });

  // The caught member that a pair has against the level, itself or by a part.
  const auto caught_in = [&](std::span<const Contact> pair) -> const Member* {
    const RigidBodyId a = pair.front().a.body;
    const RigidBodyId b = pair.front().b.body;
    for (const auto [member, was_stopped] : caught_) {
      if ((vehicle_with(world, a) == member && level_state(world, b)) ||
          (vehicle_with(world, b) == member && level_state(world, a)))
        return member;
    }
    return nullptr;
  };
  contacts_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    if (caught_in(pair) == nullptr) contacts_.insert(contacts_.end(), pair.begin(), pair.end());
  });
  for (const Caught& caught : caught_) {
    Member* member = caught.member;
    const RigidBodyState free = unhindered(world, *member);
    supports_.clear();
    for_each_pair(contacts, [&](std::span<const Contact> pair) {
      const bool is_its_own =
          pair.front().a.body == member->rigid_body || pair.front().b.body == member->rigid_body;
      if (is_its_own && caught_in(pair) == member) find_supports(world, *member, free, pair);
    });
    for (const Support& support : supports_) contacts_.push_back(support.contact);
    if (caught.was_stopped) retake_step(world, *member, free);
  }
  return contacts_;
}

}  // namespace crumple
