// Takes the step of the bodies that were caught on a seam again, against the true surface.

#include "contact/probe.h"
#include "crashes/rewinder.h"
#include "crashes/seams.h"
#include "crush/impact_face.h"

namespace crumple {
namespace {

/// m/s at which a body is lifted out of the surface, so that it clears the next seam.
constexpr float lifting_speed = 1.0F;
constexpr int solver_rounds = 4;

/// If the body is folding against the surface, `piece` counts as part of the surface from now on.
bool take_into_crash(const CrashList& crashes, RigidBodyId body, RigidBodyId piece,
                     const RayHit& surface) {
  for (Crash* crash : crashes.of(body)) {
    const RigidBodyState& second = crash->bodies[1]->state;
    const ImpactFace& impact = crash->solver.impact_face();
    const float height = glm::dot(second.pose.to_body(surface.point) - impact.point, impact.normal);
    if (crash->bodies[0]->id != body || !is_at_a_standstill(second) ||
        !pushes_alike(crash->push(), surface.normal) || height > 0.06F) {
      continue;
    }
    if (!crash->is_against(body, piece)) crash->alike.push_back(piece);
    return true;
  }
  return false;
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

void Seams::find_supports(Caught& caught, std::span<const Contact> pair) {
  const WorldBody& vehicle = *caught.vehicle;
  const RigidBodyState& free = caught.state;
  const Pose stopped = world_.physics.state(vehicle.rigid_body).value_or(free).pose;
  for (const Contact& each : pair) {
    Contact contact = seen_from(vehicle.rigid_body, each);
    const Vec3 touched = touched_point(world_.physics, contact.a, stopped);
    const std::optional<RayHit> surface = hidden_by(vehicle, contact);
    const RigidBodyId piece = contact.b.body;
    if (surface) {
      contact.normal = -surface->normal;
      contact.b = {surface->body, surface->point};
    }
    const std::optional<RigidBodyState> level = level_state(contact.b.body);
    if (!level || (surface && take_into_crash(world_.crashes, vehicle.rigid_body, piece, *surface)))
      continue;
    contact.a = side_of(vehicle.rigid_body, free, free.pose.to_world(touched), -contact.normal);
    contact.a.local_point = touched;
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
void Seams::find_pushes(std::span<const Contact> pair) {
  std::array<Caught*, 2> sides{};
  for (const std::size_t side : {0U, 1U}) {
    const RigidBodyId body = side == 0 ? pair.front().a.body : pair.front().b.body;
    sides[side] = stopped_as(vehicle_with(body));
    if (sides[side] != nullptr && body != sides[side]->vehicle->rigid_body) return;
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
  const Contact first = seen_from(sides[0]->vehicle->rigid_body, pair.front());
  std::optional<RigidBodyState> other = world_.physics.state(first.b.body);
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

void Seams::restate_contacts(std::span<const Contact> contacts) {
  // Each starts as the step began, with the velocity that it would have had if it had met nothing.
  for (Caught& caught : caught_) {
    caught.state = world_.start_of(*caught.vehicle);
    caught.state.linear_velocity += frame_.start(*caught.vehicle).acceleration * world_.seconds();
  }

  contacts_.clear();
  supports_.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    const RigidBodyId a = pair.front().a.body;
    const RigidBodyId b = pair.front().b.body;
    for (const auto& [own, other] : {std::pair(a, b), {b, a}}) {
      Caught* caught = caught_as(vehicle_with(own));
      if (caught == nullptr || !level_state(other)) continue;
      // The contacts of the vehicle's parts with the level are dropped.
      if (own == caught->vehicle->rigid_body) find_supports(*caught, pair);
      return;
    }
    find_pushes(pair);
  });
}

void Seams::retake_step() {
  for (int round = 0; round < solver_rounds; ++round) {
    for (Support& each : supports_) {
      resolve(each.own->state, each.other != nullptr ? each.other->state : each.standing,
              each.contact, world_.seconds());
    }
  }
  for (const Caught& caught : caught_) {
    if (!caught.was_stopped) continue;
    SolverBody moved{.id = caught.vehicle->rigid_body, .state = caught.state};
    moved.advance(world_.seconds());
    const auto count = static_cast<float>(std::ranges::count(supports_, &caught, &Support::own));
    // A body that another vehicle presses on would only fall back, and each fall would be a blow.
    const bool is_pressed = std::ranges::any_of(supports_, [&](const Support& each) {
      return each.other != nullptr && (each.own == &caught || each.other == &caught);
    });
    for (const Support& support : supports_) {
      if (support.own != &caught || !support.is_seam || is_pressed) continue;
      const Contact& contact = support.contact;
      const Vec3 beyond(moved.state.pose.to_world(contact.a.local_point) - contact.b.point);
      moved.shift(-contact.normal * std::clamp(glm::dot(beyond, contact.normal), 0.0F,
                                               lifting_speed * world_.seconds() / count));
    }
    world_.write_motion(moved);
    frame_.mark_retaken(*caught.vehicle);
  }
}

}  // namespace crumple
