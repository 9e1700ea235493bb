#include "breakable/hits.h"

#include "base/poses.h"
#include "breakable/changes.h"
#include "breakable/trunks.h"
#include "contact/loss.h"

namespace crumple {
namespace {

/// m beyond a step's travel. Engines make contacts from 2 cm away.
constexpr float look_beyond = 0.04F;
/// s after cracking in which a pane is still taking the same blow.
constexpr double one_blow = 0.3;
/// The share of its break energy that cracks a pane, or breaks one that is cracked.
constexpr float cracking_share = 0.1F;

bool is_weakened(const Scenery::State& scenery, const Site& site) {
  const Change* change = scenery.change_of(site.id);
  return change != nullptr && change->current().state == SceneryState::cracked &&
         scenery.world.time > change->changed_at + one_blow;
}

/// J that it takes as it stands, so ask before striking it.
float break_energy(const Scenery::State& scenery, const Site& site) {
  const SceneryKind& kind = scenery.kind_of(site);
  if (kind.is_tree) return kind.species.break_energy;
  return (is_weakened(scenery, site) ? cracking_share : 1.0F) * kind.prop.profile.break_energy;
}

bool is_upright(SceneryState state) {
  return state == SceneryState::standing || state == SceneryState::cracked;
}

bool gives_way(const Scenery::State& scenery, const Site& site, const Strike& strike) {
  const SceneryKind& kind = scenery.kind_of(site);
  if (!is_upright(scenery.state_of(site.id)) || strike.closing <= 0.0F) return false;
  if (!(strike.energy() >= break_energy(scenery, site))) return false;
  if (kind.is_tree) return !kind.fault;
  const PropProfile& profile = kind.prop.profile;
  return strike.closing >= (is_weakened(scenery, site)
                                ? std::min(profile.crack_speed, profile.break_speed)
                                : profile.break_speed);
}

float mass_along(const RigidBodyState& state, float fallback, WorldPoint point, Vec3 direction) {
  return state.inverse_mass > 0.0F ? 1.0F / mobility(state, point, direction) : fallback;
}

/// Slows the body at `point` by what `energy` is worth, but not past rest. Returns its own Δv.
float take_energy(RigidBodyState& state, float fallback_mass, WorldPoint point, Vec3 way,
                  float energy) {
  const float mass = mass_along(state, fallback_mass, point, way);
  const float speed = std::max(glm::dot(state.velocity_at(point), way), 0.0F);
  const float impulse =
      mass * (speed - std::sqrt(std::max(speed * speed - 2.0F * energy / mass, 0.0F)));
  apply_impulse(state, point, -way * impulse);
  return impulse * (state.inverse_mass > 0.0F ? state.inverse_mass : 1.0F / fallback_mass);
}

/// A sweep gives any one point of two faces that meet, and a blow at a corner would spin a car that
/// hit squarely. This is the point of the site's face that is most in line with `centre`.
WorldPoint middle_of_contact(const Scenery::State& scenery, const Site& site, const SweepHit& hit,
                             WorldPoint centre) {
  const Box& bounds = scenery.kind_of(site).bounds;
  const Vec3 in_line =
      site.pose.to_body(hit.point + WorldPoint(across(Vec3(centre - hit.point), hit.normal)));
  return site.pose.to_world(glm::clamp(in_line, bounds.min, bounds.max));
}

/// Keeps the passes from `first` on that the hitter still has the strength for, as each slows it.
void keep_strong(Scenery::State& scenery, std::size_t first, const Hitter& hitter, Vec3 travel) {
  const std::span found = std::span(scenery.passes).subspan(first);
  std::ranges::sort(found, {}, [](const Scenery::State::Pass& pass) {
    return std::pair(pass.hit.fraction, pass.site->id);
  });
  RigidBodyState state = hitter.state;
  std::size_t kept = first;
  for (Scenery::State::Pass& pass : found) {
    const WorldPoint travelled(travel * pass.hit.fraction);
    const WorldPoint met =
        middle_of_contact(scenery, *pass.site, pass.hit, state.centre_of_mass + travelled);
    const WorldPoint point = met - travelled;
    const Vec3 velocity = state.velocity_at(point);
    pass.strike = {met, velocity, glm::dot(velocity, pass.hit.normal),
                   mass_along(state, hitter.mass, point, pass.hit.normal), hitter.party};
    if (!gives_way(scenery, *pass.site, pass.strike)) continue;
    take_energy(state, hitter.mass, point, glm::normalize(velocity),
                break_energy(scenery, *pass.site));
    pass.body_point = state.pose.to_body(point);
    pass.touched = state.pose.to_body(pass.hit.point - travelled);
    scenery.passes[kept++] = pass;
  }
  scenery.passes.erase(scenery.passes.begin() + static_cast<std::ptrdiff_t>(kept),
                       scenery.passes.end());
}

void finish_pass(Scenery::State& scenery, const Scenery::State::Pass& pass) {
  Physics& physics = scenery.world.physics;
  const Site& site = *pass.site;
  const RigidBodyId body = pass.hitter.party.rigid_body;
  const Pose& from = pass.hitter.state.pose;
  std::optional<RigidBodyState> state = physics.state(body);
  if (!state || !is_upright(scenery.state_of(site.id))) return;
  ++scenery.world.counters.sweeps;
  if (!physics.sweep(body, from, Vec3(state->pose.position - from.position), site.body) &&
      !physics.overlap(body, site.body))
    return;
  const float energy = break_energy(scenery, site);
  if (!strike_site(scenery, site, pass.strike)) return;

  const SceneryKind& kind = scenery.kind_of(site);
  Hit hit{pass.touched, from.direction_to_body(-pass.hit.normal),
          take_energy(*state, pass.hitter.mass, state->pose.to_world(pass.body_point),
                      glm::normalize(pass.strike.velocity), energy)};
  physics.set_velocity(body, state->linear_velocity, state->angular_velocity);
  if (kind.is_tree) {
    scenery.let_through(site, body);
    // The metal takes a quarter of the energy before the trunk gives, however little speed that is.
    hit.speed = std::max(hit.speed, std::sqrt(0.5F * energy / pass.hitter.mass));
    hit.face = ContactFace::pole(kind.species.radius,
                                 from.direction_to_body(site.pose.rotation * upwards));
  }
  scenery.blows.push_back({body, scenery.party_of(site), energy, hit});
}

/// Whether something else took the hitter's speed in this step too.
bool is_also_stopped(const Scenery::State& scenery, std::span<const Contact> contacts,
                     RigidBodyId hitter, Vec3 way) {
  return std::ranges::any_of(contacts, [&](const Contact& contact) {
    if (contact.a.body != hitter && contact.b.body != hitter) return false;
    const bool is_first = contact.a.body == hitter;
    const RigidBodyId other = is_first ? contact.b.body : contact.a.body;
    return scenery.sites.find(other) == nullptr && !scenery.debris.has(other) &&
           glm::dot(is_first ? contact.normal : -contact.normal, way) > 0.5F &&
           blow_of(contact, scenery.world.step) > 1.0F;
  });
}

/// J that a body has paid for all that it has broken in this step.
float spent_by(const Scenery::State& scenery, RigidBodyId hitter) {
  float energy = 0.0F;
  for (const Recoil& blow : scenery.blows) energy += blow.hitter == hitter ? blow.energy : 0.0F;
  for (const auto& broken : scenery.broken_now)
    energy += broken.hitter == hitter ? broken.energy : 0.0F;
  return energy;
}

void weigh_contact(Scenery::State& scenery, const Contact& contact, bool from_a,
                   std::span<const Contact> contacts) {
  const Contact::Side& other = from_a ? contact.b : contact.a;
  const Site* site = scenery.sites.find(from_a ? contact.a.body : contact.b.body);
  if (site == nullptr || scenery.debris.has(other.body)) return;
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
  const float spent = spent_by(scenery, other.body);
  if (spent > 0.0F)
    strike.closing =
        std::sqrt(std::max(closing * closing - 2.0F * spent * state->inverse_mass, 0.0F));
  if (kind.is_tree) return touch_trunk(scenery, *site, strike);
  const float energy = break_energy(scenery, *site);
  if (!strike_site(scenery, *site, strike)) return;

  // The engine has stopped the hitter as a wall would, so it gets back all but the breaks' energy.
  scenery.broken_now.push_back({site->body, other.body, energy});
  if (state->inverse_mass == 0.0F || is_also_stopped(scenery, contacts, other.body, way)) return;
  const float lost = std::max(glm::dot(other.velocity - state->linear_velocity, way), 0.0F);
  state->linear_velocity += way * lost;
  for (const Hitter& hitter : scenery.hitters) {
    if (hitter.party.rigid_body == other.body)
      state->angular_velocity = hitter.state.angular_velocity;
  }
  take_energy(*state, 0.0F, state->centre_of_mass, way, spent + energy);
  scenery.world.physics.set_velocity(other.body, state->linear_velocity, state->angular_velocity);
}

}  // namespace

bool strike_site(Scenery::State& scenery, const Site& site, const Strike& strike) {
  const SceneryKind& kind = scenery.kind_of(site);
  const bool is_strong = gives_way(scenery, site, strike);
  if (kind.is_tree) {
    strike_trunk(scenery, site, strike);
  } else if (is_strong) {
    decide(scenery, site, SceneryState::broken, strike);
  } else if (kind.prop.profile.glass && strike.closing >= kind.prop.profile.crack_speed &&
             strike.energy() >= cracking_share * kind.prop.profile.break_energy &&
             scenery.state_of(site.id) == SceneryState::standing) {
    decide(scenery, site, SceneryState::cracked, strike);
  }
  return is_strong;
}

void look_ahead(Scenery::State& scenery, const Hitter& hitter) {
  const float seconds = scenery.world.step;
  const Pose& pose = hitter.state.pose;
  const float speed = glm::length(hitter.state.linear_velocity);
  const Vec3 travel =
      unit_or(hitter.state.linear_velocity, Vec3(0.0F)) * (1.05F * speed * seconds + look_beyond);
  const Vec3 ahead = pose.direction_to_body(travel);
  const Box swept{hitter.bounds.min + glm::min(ahead, 0.0F),
                  hitter.bounds.max + glm::max(ahead, 0.0F)};
  const float arming =
      scenery.furthest_arming ? arming_radius(*scenery.furthest_arming, speed, seconds) : 0.0F;
  const float reach = 0.5F * glm::length(hitter.bounds.size()) +
                      std::max(arming, glm::length(travel) + scenery.widest_reach);

  const std::size_t first = scenery.passes.size();
  scenery.sites.for_each_near(pose.to_world(hitter.bounds.centre()), reach, [&](const Site& site) {
    const SceneryKind& kind = scenery.kind_of(site);
    const Pose relative = relative_to(pose, site.pose);
    if (kind.is_tree && !kind.has_logged_fault &&
        distance_to(hitter.bounds, Vec3(relative.position)) <=
            arming_radius(kind.species, speed, seconds)) {
      static_cast<void>(arm_trunk(scenery, site));
    }
    const Box box = box_at(kind.bounds, relative).grown(kind.is_tree ? 0.3F : 0.0F);
    if (speed < 0.1F || Box{glm::max(box.min, swept.min), glm::min(box.max, swept.max)}.empty())
      return;
    if (!is_upright(scenery.state_of(site.id)) ||
        std::ranges::count(scenery.ghosts, Scenery::State::Ghost{&site, hitter.party.rigid_body}) !=
            0)
      return;
    ++scenery.world.counters.sweeps;
    if (const auto hit =
            scenery.world.physics.sweep(hitter.party.rigid_body, pose, travel, site.body))
      scenery.passes.push_back({&site, hitter, *hit});
  });
  keep_strong(scenery, first, hitter, travel);
}

void finish_passes(Scenery::State& scenery) {
  for (const Scenery::State::Pass& pass : scenery.passes) finish_pass(scenery, pass);
  scenery.passes.clear();
}

void weigh_contacts(Scenery::State& scenery, std::span<const Contact> contacts) {
  for (const Contact& contact : contacts) {
    weigh_contact(scenery, contact, true, contacts);
    weigh_contact(scenery, contact, false, contacts);
  }
}

}  // namespace crumple
