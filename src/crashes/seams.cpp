// Finds the bodies that an engine has caught on a seam. seam_retake.cpp takes their step again.

#include "crashes/seams.h"

#include "contact/seam.h"
#include "crashes/rewinder.h"
#include "crush/impact_face.h"

namespace crumple {
namespace {

/// m/s under which a snag is not worth any rays.
constexpr float least_snag = 0.2F;
/// m that a body which is not folding may have sunk into what it slides along.
constexpr float resting_sink = 0.08F;

/// Whether the engine has acted on a contact of the body's, or of one of its parts.
bool has_slowed(const WorldView& world, const WorldBody& vehicle, const Contact& contact) {
  const std::optional<RigidBodyState> own = world.physics.state(vehicle.rigid_body);
  if (!own || was_put_elsewhere(world, vehicle, *own, contact.a.velocity)) return false;
  const Vec3 now = world.physics.state(contact.a.body).value_or(*own).linear_velocity;
  return glm::dot(contact.a.velocity - now, contact.normal) > resting_speed;
}

}  // namespace

Contact Seams::seen_from(RigidBodyId body, const Contact& contact) {
  if (contact.a.body == body) return contact;
  return {contact.b,     contact.a,         -contact.normal,
          contact.depth, -contact.approach, contact.friction};
}

std::optional<RigidBodyState> Seams::level_state(RigidBodyId body) const {
  if (world_.bodies.find(body) != nullptr || world_.bodies.find_part(body) != nullptr)
    return std::nullopt;
  const std::optional<RigidBodyState> state = world_.physics.state(body);
  return state && level_kinds.has(state->kind) && is_at_a_standstill(*state) ? state : std::nullopt;
}

const WorldBody* Seams::vehicle_with(RigidBodyId body) const {
  const PartOwner* owner = world_.bodies.find_part(body);
  if (owner == nullptr) return world_.bodies.find(body);
  return owner->body->damage.part(owner->part) == PartState::swinging ? owner->body : nullptr;
}

std::optional<RayHit> Seams::hidden_by(const WorldBody& vehicle, const Contact& contact) const {
  const RigidBodyState& from = world_.start_of(vehicle);
  const bool is_folding = !world_.crashes.of(vehicle.rigid_body).empty();
  const float sunk = is_folding ? vehicle.profile().max_displacement
                                : 0.3F * glm::length(from.linear_velocity) * world_.seconds();
  return surface_over(world_.physics, {vehicle.rigid_body, from.centre_of_mass, contact.b.point,
                                       -contact.normal, from.linear_velocity, resting_sink + sunk});
}

Seams::Caught* Seams::caught_as(const WorldBody* vehicle) {
  const auto found = std::ranges::find(caught_, vehicle, &Caught::vehicle);
  return found == caught_.end() ? nullptr : &*found;
}

Seams::Caught* Seams::stopped_as(const WorldBody* vehicle) {
  Caught* caught = caught_as(vehicle);
  return caught != nullptr && caught->was_stopped ? caught : nullptr;
}

void Seams::find_caught(std::span<const Contact> pair) {
  const auto is_closing = [](const Contact& contact) {
    return glm::dot(contact.approach, contact.normal) > least_snag;
  };
  if (std::ranges::none_of(pair, is_closing)) return;
  for (const auto& [own, other] : {std::pair(pair.front().a.body, pair.front().b.body),
                                   std::pair(pair.front().b.body, pair.front().a.body)}) {
    const WorldBody* vehicle = vehicle_with(own);
    if (vehicle == nullptr || world_.start_of(*vehicle).inverse_mass == 0.0F || !level_state(other))
      continue;
    Caught* caught = caught_as(vehicle);
    Vec3 tried(0.0F);
    for (const Contact& each : pair) {
      if (caught != nullptr && caught->was_stopped) break;
      if (!is_closing(each) || std::exchange(tried, each.normal) == each.normal) continue;
      const Contact contact = seen_from(own, each);
      const std::optional<RayHit> surface = hidden_by(*vehicle, contact);
      if (!surface) continue;
      if (caught == nullptr) caught = &caught_.emplace_back(Caught{vehicle});
      caught->was_stopped =
          glm::dot(contact.approach, contact.normal + surface->normal) > least_snag &&
          has_slowed(world_, *vehicle, contact);
    }
  }
}

void Seams::catch_towed(std::span<const Contact> contacts) {
  const std::size_t snagged = caught_.size();
  world_.bodies.for_each([&](const WorldBody& vehicle) {
    const auto is_struck = [&](const Contact& contact) {
      return (contact.a.body == vehicle.rigid_body || contact.b.body == vehicle.rigid_body) &&
             blow_of(contact, world_.seconds()) > least_jolt;
    };
    const auto tows_it = [&](const Caught& other) {
      return other.was_stopped && may_tow(world_, *other.vehicle, vehicle);
    };
    if (caught_as(&vehicle) == nullptr && world_.start_of(vehicle).inverse_mass > 0.0F &&
        std::ranges::any_of(std::span(caught_).first(snagged), tows_it) &&
        was_jolted(world_, vehicle) && std::ranges::none_of(contacts, is_struck)) {
      caught_.push_back({&vehicle, true});
    }
  });
}

/// Catches the bodies that, in the engine's step, ran into a body that had stopped dead.
void Seams::catch_neighbours(std::span<const Contact> contacts) {
  for (bool spreads = true; std::exchange(spreads, false);) {
    for_each_pair(contacts, [&](std::span<const Contact> pair) {
      const Contact& first = pair.front();
      const bool is_a_stopped = stopped_as(world_.bodies.find(first.a.body)) != nullptr;
      if (is_a_stopped == (stopped_as(world_.bodies.find(first.b.body)) != nullptr)) return;
      const Contact::Side& side = is_a_stopped ? first.b : first.a;
      const WorldBody* vehicle = world_.bodies.find(side.body);
      const std::optional<RigidBodyState> now = world_.physics.state(side.body);
      if (vehicle == nullptr || !now || world_.start_of(*vehicle).inverse_mass == 0.0F ||
          was_put_elsewhere(world_, *vehicle, *now, side.velocity))
        return;
      Caught* known = caught_as(vehicle);
      (known != nullptr ? *known : caught_.emplace_back(Caught{vehicle})).was_stopped = true;
      spreads = true;
    });
  }
}

void Seams::smooth() {
  const std::span<const Contact> contacts = frame_.contacts();
  if (world_.seconds() == 0.0F || world_.seconds() > longest_crash_step) return;
  caught_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) { find_caught(pair); });
  if (caught_.empty()) return;
  catch_towed(contacts);
  catch_neighbours(contacts);
  restate_contacts(contacts);
  retake_step();
  frame_.replace_contacts(contacts_);
}

}  // namespace crumple
