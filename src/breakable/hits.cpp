// A vehicle that is strong enough to break something never meets it in the engine. A sweep before
// the step finds what it may reach, the two pass through each other, and a sweep of its real path
// afterwards breaks what it did reach and takes the energy. So neither speed nor step length
// matters, and the engine still finds the wall behind.

#include "base/poses.h"
#include "breakable/changes.h"
#include "breakable/strength.h"
#include "breakable/trunks.h"
#include "contact/patch.h"

namespace crumple {
namespace {

/// m beyond a step's travel. Engines make contacts from 2 cm away.
constexpr float look_beyond = 0.04F;
/// m from a unit within which a shunt may drive a vehicle into it in one step.
constexpr float shunt_reach = 0.3F;
/// m/s from which a contact takes enough of a body's speed to count.
constexpr float least_stopping_blow = 1.0F;

/// A sweep gives any one point of two faces that meet, and a blow at a corner would spin a car that
/// hit squarely. This is the point of the site's face that is most in line with `centre`.
WorldPoint middle_of_contact(const Scenery::State& scenery, const Site& site, const SweepHit& hit,
                             WorldPoint centre) {
  const Box& bounds = scenery.kind_of(site).bounds;
  const Vec3 in_line =
      site.pose.to_body(hit.point + WorldPoint(across(Vec3(centre - hit.point), hit.normal)));
  return site.pose.to_world(glm::clamp(in_line, bounds.min, bounds.max));
}

/// Each break slows the hitter. Of the expected breaks from `first` on, this keeps those that the
/// hitter still has the energy for.
void keep_affordable_breaks(Scenery::State& scenery, std::size_t first, const Hitter& hitter,
                            Vec3 travel) {
  const std::span found = std::span(scenery.expected_breaks).subspan(first);
  std::ranges::sort(found, {}, [](const ExpectedBreak& expected) {
    return std::pair(expected.hit.fraction, expected.site->id);
  });
  RigidBodyState state = hitter.state;
  std::size_t kept = first;
  for (ExpectedBreak& expected : found) {
    const WorldPoint travelled(travel * expected.hit.fraction);
    const WorldPoint met =
        middle_of_contact(scenery, *expected.site, expected.hit, state.centre_of_mass + travelled);
    const WorldPoint point = met - travelled;
    const Vec3 velocity = state.velocity_at(point);
    expected.strike = {met, velocity, glm::dot(velocity, expected.hit.normal),
                       mass_along(state, hitter.mass, point, expected.hit.normal), hitter.party};
    const Strength strength(scenery, *expected.site);
    if (!strength.gives_way(expected.strike)) continue;
    expected.delta_v =
        take_energy(state, hitter.mass, point, glm::normalize(velocity), strength.break_energy);
    expected.body_point = state.pose.to_body(point);
    expected.touched = state.pose.to_body(expected.hit.point - travelled);
    scenery.expected_breaks[kept++] = expected;
  }
  scenery.expected_breaks.resize(kept);
}

Vec3 travel_at(Vec3 velocity, float seconds) {
  return unit_or(velocity, Vec3(0.0F)) * (1.05F * glm::length(velocity) * seconds + look_beyond);
}

bool boxes_overlap(const Box& one, const Box& other) {
  return !Box{glm::max(one.min, other.min), glm::min(one.max, other.max)}.empty();
}

/// Arms trees and adds expected breaks. Returns whether the hitter is next to a standing unit.
bool sweep_ahead(Scenery::State& scenery, const Hitter& hitter) {
  const float seconds = scenery.world.step;
  const Pose& pose = hitter.state.pose;
  const float speed = glm::length(hitter.state.linear_velocity);
  const Vec3 travel = travel_at(hitter.state.linear_velocity, seconds);
  const Vec3 ahead = pose.direction_to_body(travel);
  const Box swept{hitter.bounds.min + glm::min(ahead, 0.0F),
                  hitter.bounds.max + glm::max(ahead, 0.0F)};
  const float arming =
      scenery.furthest_arming ? arming_radius(*scenery.furthest_arming, speed, seconds) : 0.0F;
  const float reach = 0.5F * glm::length(hitter.bounds.size()) +
                      std::max(arming, glm::length(travel) + scenery.widest_reach);

  const std::size_t first = scenery.expected_breaks.size();
  bool is_next_to_unit = false;
  scenery.sites.for_each_near(pose.to_world(hitter.bounds.centre()), reach, [&](const Site& site) {
    const SceneryKind& kind = scenery.kind_of(site);
    const Pose relative = relative_to(pose, site.pose);
    if (kind.is_tree && !kind.has_logged_fault &&
        distance_to(hitter.bounds, Vec3(relative.position)) <=
            arming_radius(kind.species, speed, seconds)) {
      static_cast<void>(arm_trunk(scenery, site));
    }
    const Box box = box_at(kind.bounds, relative).grown(kind.is_tree ? 0.3F : 0.0F);
    if (!boxes_overlap(box, swept.grown(shunt_reach)) || !scenery.is_upright(site) ||
        scenery.is_let_through(site, hitter.party.rigid_body))
      return;
    is_next_to_unit = is_next_to_unit || !kind.is_tree;
    if (speed < 0.1F || !boxes_overlap(box, swept)) return;
    ++scenery.world.counters.sweeps;
    if (const auto hit =
            scenery.world.physics.sweep(hitter.party.rigid_body, pose, travel, site.body))
      scenery.expected_breaks.push_back({&site, hitter, *hit});
  });
  keep_affordable_breaks(scenery, first, hitter, travel);
  return is_next_to_unit;
}

/// The hitter as it will move once another has run into it, if one does in this step.
std::optional<Hitter> after_shunt(Scenery::State& scenery, const Hitter& hitter) {
  if (hitter.state.inverse_mass == 0.0F) return std::nullopt;
  for (const Hitter& other : scenery.hitters) {
    const Vec3 approach = other.state.linear_velocity - hitter.state.linear_velocity;
    const Vec3 travel = travel_at(approach, scenery.world.step);
    const float reach =
        glm::length(hitter.bounds.size()) + glm::length(other.bounds.size()) + glm::length(travel);
    if (glm::distance(hitter.state.centre_of_mass, other.state.centre_of_mass) > reach ||
        glm::length(approach) <= least_stopping_blow)
      continue;
    const Box others = box_at(other.bounds, relative_to(hitter.state.pose, other.state.pose));
    if (!boxes_overlap(others.grown(glm::length(travel)), hitter.bounds)) continue;
    ++scenery.world.counters.sweeps;
    const std::optional<SweepHit> hit = scenery.world.physics.sweep(
        other.party.rigid_body, other.state.pose, travel, hitter.party.rigid_body);
    const float closing = hit ? glm::dot(approach, hit->normal) : 0.0F;
    if (!hit || closing <= least_stopping_blow) continue;
    Hitter pushed = hitter;
    pushed.state.linear_velocity +=
        hit->normal * (closing * other.mass / (other.mass + hitter.mass));
    pushed.is_shunted = true;
    return pushed;
  }
  return std::nullopt;
}

/// Breaks the expected site if the hitter did reach it.
void confirm_break(Scenery::State& scenery, const ExpectedBreak& expected) {
  Physics& physics = scenery.world.physics;
  const Site& site = *expected.site;
  const RigidBodyId body = expected.hitter.party.rigid_body;
  const Pose& from = expected.hitter.state.pose;
  std::optional<RigidBodyState> state = physics.state(body);
  if (!state || !scenery.is_upright(site)) return;
  ++scenery.world.counters.sweeps;
  if (!physics.sweep(body, from, Vec3(state->pose.position - from.position), site.body) &&
      !physics.overlap(body, site.body))
    return;
  const Strength strength(scenery, site);
  const float energy = strength.break_energy;
  Strike strike = expected.strike;
  if (expected.hitter.is_shunted) {
    strike.velocity = state->velocity_at(state->pose.to_world(expected.body_point));
    strike.closing = glm::dot(strike.velocity, expected.hit.normal);
  }
  if (!strike_site(scenery, site, strike)) return;

  const SceneryKind& kind = scenery.kind_of(site);
  take_energy(*state, expected.hitter.mass, state->pose.to_world(expected.body_point),
              glm::normalize(strike.velocity), energy);
  physics.set_velocity(body, state->linear_velocity, state->angular_velocity);
  Hit hit{expected.touched, from.direction_to_body(-expected.hit.normal), expected.delta_v};
  if (kind.is_tree) {
    scenery.let_through(site, body);
    // The metal takes a quarter of the energy before the trunk gives, however little speed that is.
    hit.speed = std::max(hit.speed, std::sqrt(0.5F * energy / expected.hitter.mass));
    hit.face = ContactFace::pole(kind.species.radius,
                                 from.direction_to_body(site.pose.rotation * upwards));
  }
  scenery.blows.push_back({body, scenery.party_of(site), energy});
  if (!strength.is_flimsy(expected.hitter.mass)) scenery.blows.back().hit = hit;
}

/// Strikes a site that the engine found a contact with: in a weak hit, or by a body for which no
/// break was predicted.
void strike_by_contact(Scenery::State& scenery, const Site* site, const Contact& contact,
                       bool from_a) {
  const Contact::Side& other = from_a ? contact.b : contact.a;
  if (site == nullptr) return;
  if (scenery.debris.has(other.body)) return note_debris_touch(scenery, *site);
  const SceneryKind& kind = scenery.kind_of(*site);
  const float closing = blow_of(contact, scenery.world.step);
  if (!kind.is_tree && closing < 0.1F) return;
  std::optional<RigidBodyState> state = scenery.world.physics.state(other.body);
  if (!state) return;

  const Vec3 way = from_a ? -contact.normal : contact.normal;
  const WorldPoint point = state->pose.to_world(other.local_point);
  Strike strike{other.point, from_a ? -contact.approach : contact.approach, closing,
                mass_along(*state, 0.0F, point, way), scenery.party_of(other.body, *state)};
  // The engine has not seen the hitter slow for what it went through on the way.
  const float spent = scenery.spent_by(other.body);
  const float speed = glm::length(strike.velocity);
  if (spent > 0.0F && speed > 0.0F) {
    const float kept =
        std::sqrt(std::max(speed * speed - 2.0F * spent * state->inverse_mass, 0.0F)) / speed;
    strike.velocity *= kept;
    strike.closing *= kept;
  }
  if (kind.is_tree) return touch_trunk(scenery, *site, strike);
  const float energy = Strength(scenery, *site).break_energy;
  if (strike_site(scenery, *site, strike))
    scenery.contact_breaks.push_back({site->body, other.body, energy, way});
}

/// The engine has stopped the hitter as a wall would, and has turned it, and rubbed speed off it.
/// So it gets back the motion that it had, less the energy of its breaks. What a blow against
/// something else did in the same step must stay.
void give_back_motion(Scenery::State& scenery, const ContactBreak& broken,
                      std::span<const Contact> contacts) {
  std::optional<RigidBodyState> state = scenery.world.physics.state(broken.hitter);
  if (!state || state->inverse_mass == 0.0F) return;
  const Contact::Side* first = nullptr;
  bool has_other_blow = false;
  for (const Contact& contact : contacts) {
    const bool is_a = contact.a.body == broken.hitter;
    if (!is_a && contact.b.body != broken.hitter) continue;
    if (first == nullptr) first = is_a ? &contact.a : &contact.b;
    const RigidBodyId other = is_a ? contact.b.body : contact.a.body;
    const Site* site = scenery.sites.find(other);
    // A unit that still stands stops the hitter again, at the speed that it has left.
    if ((site != nullptr && !scenery.kind_of(*site).is_tree) || scenery.debris.has(other) ||
        blow_of(contact, scenery.world.step) <= least_stopping_blow)
      continue;
    if (glm::dot(is_a ? contact.normal : -contact.normal, broken.way) > 0.5F) return;
    has_other_blow = true;
  }
  if (first == nullptr) return;

  const Hitter* hitter = scenery.find_hitter(broken.hitter);
  const Vec3 before = hitter != nullptr ? hitter->state.linear_velocity : first->velocity;
  const Vec3 way = has_other_blow ? broken.way : unit_or(before, broken.way);
  if (has_other_blow) {
    state->linear_velocity += way * std::max(glm::dot(before - state->linear_velocity, way), 0.0F);
  } else {
    state->linear_velocity = before;
    state->angular_velocity = hitter != nullptr ? hitter->state.angular_velocity : first->spin;
  }
  take_energy(*state, 0.0F, state->centre_of_mass, way, scenery.spent_by(broken.hitter));
  scenery.world.physics.set_velocity(broken.hitter, state->linear_velocity,
                                     state->angular_velocity);
}

}  // namespace

void Scenery::State::before_step(bool is_resimulating) {
  expected_breaks.clear();
  if (!is_resimulating) update_pass_throughs();
  choose_pushes_to_measure(is_resimulating);
  for (const Hitter& hitter : hitters) {
    const std::size_t first = expected_breaks.size();
    if (!sweep_ahead(*this, hitter) || expected_breaks.size() > first) continue;
    // Otherwise a fence would be a wall behind a car that is rammed.
    if (const std::optional<Hitter> pushed = after_shunt(*this, hitter))
      sweep_ahead(*this, *pushed);
  }
}

void Scenery::State::take_hits(std::span<const Contact> contacts) {
  blows.clear();
  contact_breaks.clear();
  if (sites.size() == 0) return;
  for (const ExpectedBreak& expected : expected_breaks) confirm_break(*this, expected);
  expected_breaks.clear();
  for_each_pair(contacts, [&](std::span<const Contact> pair) {
    const Site* a = sites.find(pair.front().a.body);
    const Site* b = sites.find(pair.front().b.body);
    if (a == nullptr && b == nullptr) return;
    for (const Contact& contact : pair) {
      strike_by_contact(*this, a, contact, true);
      strike_by_contact(*this, b, contact, false);
    }
  });
  for (const ContactBreak& broken : contact_breaks) {
    const auto first = std::ranges::find(contact_breaks, broken.hitter, &ContactBreak::hitter);
    if (&*first == &broken) give_back_motion(*this, broken, contacts);
  }
  follow_pushes(contacts);
}

}  // namespace crumple
