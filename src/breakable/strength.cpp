#include "breakable/strength.h"

#include <numbers>

#include "contact/loss.h"

namespace crumple {
namespace {

/// s after cracking in which a pane is still taking the same blow.
constexpr double same_blow_time = 0.3;
/// The share of its break energy that cracks a pane, or breaks one that is cracked.
constexpr float cracking_share = 0.1F;
/// m. A force breaks a thing if it would do the work of the breaking blow in this distance.
constexpr float breaking_travel = 1.0F;
/// m above its pivot at which a vehicle pushes a trunk.
constexpr float bumper_height = 0.5F;

/// J that friction would take from a hitter that glanced off. At speed, it is most of the loss.
float rubbing_energy(const Strike& strike) {
  const float speed = glm::length(strike.velocity);
  const float slip = std::sqrt(std::max(speed * speed - strike.closing * strike.closing, 0.0F));
  const float slowing = std::min(scenery_friction * strike.closing, slip);
  return strike.mass * slowing * (slip - 0.5F * slowing);
}

}  // namespace

Strength::Strength(const Scenery::State& scenery, const Site& site) {
  const SceneryKind& kind = scenery.kind_of(site);
  const PropProfile& profile = kind.prop.profile;
  const Change* change = scenery.change_of(site.id);
  const bool is_weakened = change != nullptr && change->current().state == SceneryState::cracked &&
                           scenery.world.time > change->changed_at + same_blow_time;
  is_tree = kind.is_tree;
  can_break = scenery.is_upright(site) && !kind.fault;
  break_energy = is_tree ? kind.species.break_energy
                         : (is_weakened ? cracking_share : 1.0F) * profile.break_energy;
  if (!is_tree)
    break_speed =
        is_weakened ? std::min(profile.crack_speed, profile.break_speed) : profile.break_speed;
  const Strike slowest{.closing = break_speed, .mass = typical_car_mass};
  breaking_blow = std::max(break_energy, slowest.energy());
  holding_force = breaking_blow / breaking_travel;
  if (!is_tree) return;
  const float pace = 2.0F * std::numbers::pi_v<float> * kind.species.frequency;
  const float yield_torque = kind.inertia() * pace * pace * kind.species.yield_angle.radians;
  holding_force = std::max(holding_force, yield_torque / bumper_height);
}

bool Strength::gives_way(const Strike& strike) const {
  if (!can_break || strike.closing <= 0.0F) return false;
  // Otherwise a unit could take far more from a glancing hitter by standing than by breaking.
  const float energy = strike.energy() + (is_tree ? 0.0F : rubbing_energy(strike));
  return energy >= (strike.closing >= break_speed ? break_energy : breaking_blow);
}

bool cracks(const Scenery::State& scenery, const Site& site, const Strike& strike) {
  const PropProfile& profile = scenery.kind_of(site).prop.profile;
  return profile.glass && strike.closing >= profile.crack_speed &&
         strike.energy() >= cracking_share * profile.break_energy &&
         scenery.state_of(site.id) == SceneryState::standing;
}

float mass_along(const RigidBodyState& state, float fallback, WorldPoint point, Vec3 direction) {
  return state.inverse_mass > 0.0F ? 1.0F / mobility(state, point, direction) : fallback;
}

float take_energy(RigidBodyState& state, float fallback_mass, WorldPoint point, Vec3 way,
                  float energy) {
  const float mass = mass_along(state, fallback_mass, point, way);
  const float speed = std::max(glm::dot(state.velocity_at(point), way), 0.0F);
  const float impulse =
      mass * (speed - std::sqrt(std::max(speed * speed - 2.0F * energy / mass, 0.0F)));
  apply_impulse(state, point, -way * impulse);
  return impulse * (state.inverse_mass > 0.0F ? state.inverse_mass : 1.0F / fallback_mass);
}

}  // namespace crumple
