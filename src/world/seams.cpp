// Finds the bodies that an engine has caught on a seam. seam_retake.cpp takes their step again.

#include "world/seams.h"

#include "contact/seam.h"
#include "crush/anvil.h"
#include "world/rewinder.h"

namespace crumple {
namespace {

/// m/s under which a snag is not worth any rays.
constexpr float least_snag = 0.2F;
/// m that a body which is not folding may have sunk into what it slides along.
constexpr float resting_sink = 0.08F;

/// Whether the engine has acted on a contact of the member's, or of one of its parts.
bool has_slowed(const World::State& world, const Member& member, const Contact& contact) {
  const std::optional<RigidBodyState> own = world.physics.state(member.rigid_body);
  if (!own || was_put_elsewhere(member, *own, contact.a.velocity, world.step)) return false;
  const Vec3 now = world.physics.state(contact.a.body).value_or(*own).linear_velocity;
  return glm::dot(contact.a.velocity - now, contact.normal) > resting_speed;
}

}  // namespace

Contact Seams::seen_from(RigidBodyId body, const Contact& contact) {
  if (contact.a.body == body) return contact;
  return {contact.b,     contact.a,         -contact.normal,
          contact.depth, -contact.approach, contact.friction};
}

std::optional<RigidBodyState> Seams::level_state(World::State& world, RigidBodyId body) {
  if (world.find(body) != nullptr || world.part_owners.find(body) != nullptr) return std::nullopt;
  const std::optional<RigidBodyState> state = world.physics.state(body);
  return state && level_kinds.has(state->kind) && is_at_a_standstill(*state) ? state : std::nullopt;
}

Member* Seams::vehicle_with(World::State& world, RigidBodyId body) {
  const PartOwner* owner = world.part_owners.find(body);
  if (owner == nullptr) return world.find(body);
  return owner->member->body.part(owner->part) == PartState::swinging ? owner->member : nullptr;
}

std::optional<RayHit> Seams::hidden_by(const World::State& world, const Member& member,
                                       const Contact& contact) {
  const RigidBodyState& from = member.stepped_from;
  const bool is_folding = !world.crushes->of(member.rigid_body).empty();
  const float sunk = is_folding ? member.body.definition().profile().max_displacement
                                : 0.3F * glm::length(from.linear_velocity) * world.step;
  return surface_over(world.physics, {member.rigid_body, from.centre_of_mass, contact.b.point,
                                      -contact.normal, from.linear_velocity, resting_sink + sunk});
}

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

std::span<const Contact> Seams::smooth(World::State& world, std::span<const Contact> contacts) {
  if (world.step == 0.0F || world.step > Crushes::longest_step) return contacts;
  caught_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) { find_caught(world, pair); });
  if (caught_.empty()) return contacts;
  catch_towed(world, contacts);
  catch_neighbours(world, contacts);
  restate_contacts(world, contacts);
  retake_step(world);
  return contacts_;
}

}  // namespace crumple
