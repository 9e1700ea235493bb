// Breaks the flimsy units that are pushed on steadily.
//
// The port reports no solved impulse, so a push is measured. For a step the engine lets the body
// into the unit, and the body is then held back here: the impulse that this takes is the push.
// What exceeds the unit's holding force adds up, and at the momentum of a breaking blow the unit
// breaks. A push with no excess is measured seldom, and the engine solves it in between.

#include "breakable/changes.h"
#include "breakable/strength.h"
#include "contact/loss.h"
#include "contact/patch.h"

namespace crumple {
namespace {

/// m of gap within which a body touches, and m/s beyond which it scrapes past and does not push.
constexpr float widest_pushing_gap = 0.005F;
constexpr float scraping_speed = 2.0F;
/// s of measuring at a stretch.
constexpr double longest_measuring = 0.1;
/// s between two measurings of a push with no excess. The longer lets a parked body fall asleep.
constexpr double shortest_pause = 0.05;
constexpr double longest_pause = 0.6;
/// s for which a push outlasts its contact, which an engine may be slow to find again.
constexpr double lost_contact_time = 0.25;
/// m. A body that is further than this from where it touched has left, or been moved.
constexpr float furthest_slip = 0.1F;
/// m/s² under which a push is too slight to hold back, since that would wake the body.
constexpr float slightest_push = 0.05F;
/// m/s. A break keeps the direction of the push as a velocity.
constexpr float least_break_speed = 0.5F;

bool can_push(const Scenery::State& scenery, RigidBodyId body, const RigidBodyState& state) {
  // Another peer's vehicle is steered towards its reports, which is no force. Its owner judges it.
  const Hitter* hitter = scenery.find_hitter(body);
  return state.inverse_mass > 0.0F && (hitter == nullptr || !hitter->is_remote) &&
         state.kind != BodyKind::debris && state.kind != BodyKind::part &&
         state.kind != BodyKind::tree;
}

void measure_push(Scenery::State& scenery, SteadyPush& push) {
  Physics& physics = scenery.world.physics;
  const Site& site = *push.site;
  std::optional<RigidBodyState> state = physics.state(push.body);
  if (!state || state->inverse_mass == 0.0F || !scenery.is_upright(site)) return;
  const WorldPoint point = state->pose.to_world(push.body_point);
  const Vec3 velocity = state->velocity_at(point);
  Strike strike{push.point, velocity, std::max(glm::dot(velocity, push.way), 0.0F),
                mass_along(*state, 0.0F, point, push.way), scenery.party_of(push.body, *state)};
  const float impulse = strike.mass * strike.closing;
  const Strength strength(scenery, site);
  const float breaking_momentum = std::sqrt(2.0F * strength.breaking_blow / state->inverse_mass);
  push.excess = std::max(push.excess + impulse - strength.holding_force * scenery.world.step, 0.0F);

  // Something may have rammed the body in this very step.
  bool has_broken = strike_site(scenery, site, strike);
  if (!has_broken && push.excess >= breaking_momentum) {
    strike.velocity = push.way * std::max(strike.closing, least_break_speed);
    decide(scenery, site, SceneryState::broken, strike);
    has_broken = true;
  }
  if (has_broken) {
    take_energy(*state, 0.0F, point, push.way, strength.break_energy);
  } else if (strike.closing > slightest_push * scenery.world.step) {
    apply_impulse(*state, point, -push.way * impulse);
    const float sunk = std::max(glm::dot(Vec3(point - push.point), push.way), 0.0F);
    physics.set_pose(push.body,
                     {state->pose.position - WorldPoint(push.way * sunk), state->pose.rotation});
  } else {
    return;
  }
  physics.set_velocity(push.body, state->linear_velocity, state->angular_velocity);
}

void note_push(Scenery::State& scenery, std::span<const Contact> pair) {
  const Site* site = scenery.sites.find(pair.front().a.body);
  const bool is_first = site == nullptr;
  if (is_first) site = scenery.sites.find(pair.front().b.body);
  const RigidBodyId body = is_first ? pair.front().a.body : pair.front().b.body;
  if (site == nullptr || scenery.kind_of(*site).is_tree || scenery.debris.has(body)) return;

  Vec3 point(0.0F);
  Vec3 way(0.0F);
  float count = 0.0F;
  float closing = 0.0F;
  for (const Contact& contact : pair) {
    if (contact.depth < -widest_pushing_gap ||
        glm::length(across(contact.approach, contact.normal)) > scraping_speed)
      continue;
    point += (is_first ? contact.a : contact.b).local_point;
    way += is_first ? contact.normal : -contact.normal;
    closing = std::max(closing, glm::dot(contact.approach, contact.normal));
    ++count;
  }
  // A body that is held from both sides pushes neither way.
  if (!(glm::length(way) > 0.5F * count)) return;
  const std::optional<RigidBodyState> state = scenery.world.physics.state(body);
  if (!state || !can_push(scenery, body, *state) ||
      !Strength(scenery, *site).is_flimsy(1.0F / state->inverse_mass))
    return;

  const double now = scenery.world.time;
  const auto known = std::ranges::find_if(scenery.pushes, [&](const SteadyPush& push) {
    return push.site == site && push.body == body;
  });
  SteadyPush& push = known != scenery.pushes.end()
                         ? *known
                         : scenery.pushes.emplace_back(SteadyPush{site, body, now});
  push.touched_at = now;
  push.body_point = point / count;
  push.point = state->pose.to_world(push.body_point);
  push.way = glm::normalize(way);
  push.is_fresh = true;
  // It may be the start of a shunt, which is over before the next measuring is due.
  if (closing > 2.0F * resting_speed) push.due_at = now;
}

}  // namespace

void Scenery::State::choose_pushes_to_measure(bool is_resimulating) {
  const double now = world.time;
  const bool can_measure = !is_resimulating && world.step > 0.0F;
  // All of a body's pushes are measured together, or a unit that stayed solid would carry the load.
  for (const SteadyPush& due : pushes) {
    if (!can_measure || !due.is_fresh || now < due.due_at) continue;
    for (SteadyPush& push : pushes) {
      if (push.body == due.body) push.measured_until = now + longest_measuring;
    }
  }
  for (SteadyPush& push : pushes) {
    push.is_measured = false;
    if (!can_measure || now >= push.measured_until) continue;
    const std::optional<RigidBodyState> state = world.physics.state(push.body);
    if (!state || state->inverse_mass == 0.0F) continue;
    const WorldPoint point = state->pose.to_world(push.body_point);
    push.is_measured = glm::distance(point, push.point) < furthest_slip;
    if (push.is_measured) push.point = point;
  }
}

void Scenery::State::follow_pushes(std::span<const Contact> contacts) {
  if (world.step == 0.0F) return;
  const double now = world.time;
  for (SteadyPush& push : pushes) {
    push.is_fresh = false;
    if (!push.is_measured) continue;
    measure_push(*this, push);
    push.touched_at = now;
  }
  for (SteadyPush& push : pushes) {
    if (!push.is_measured) continue;
    const bool is_straining = std::ranges::any_of(pushes, [&](const SteadyPush& each) {
      return each.body == push.body && each.excess > 0.0F;
    });
    if (is_straining) continue;
    push.measured_until = now;
    push.due_at = now + std::clamp(now - push.began, shortest_pause, longest_pause);
  }
  for_each_pair(contacts, [&](std::span<const Contact> pair) { note_push(*this, pair); });
  std::erase_if(pushes, [&](const SteadyPush& push) {
    return now > push.touched_at + lost_contact_time || !is_upright(*push.site);
  });
}

}  // namespace crumple
