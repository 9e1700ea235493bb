// Arming trunks, and hitting them. trunk_motion.cpp moves them.

#include "breakable/trunks.h"

#include <utility>

#include "base/message.h"
#include "base/poses.h"
#include "breakable/changes.h"

namespace crumple {
namespace {

/// kg.
constexpr float rooted_mass = 1e5F;
/// m. A trunk that is knocked over turns as if the car carried it along at this height.
constexpr float knocking_height = 2.0F;
/// m/s, and s since the last touch, from which a touch is a hit.
constexpr float least_hit = 0.5F;
constexpr double hit_gap = 0.3;

/// Sets the trunk's body up with `shape`, where the trunk is, and joins its foot to the world.
Result<JointId> root_trunk(Physics& physics, const Trunk& trunk, ShapeId shape) {
  BodySetup setup = resting_setup(trunk.kind, trunk.pose, {});
  setup.motion = BodySetup::Motion::dynamic;
  setup.shape = shape;
  setup.angular_velocity = trunk.spin;
  setup.mass = std::max(rooted_mass, trunk.species.mass);
  setup.inertia = Vec3(trunk.kind.inertia());
  setup.drag = 0.0F;
  physics.set_up(trunk.site.body, setup);
  return physics.create_joint({.body = trunk.site.body, .pivot = trunk.kind.pivot()});
}

/// Gives a trunk that has its joint another shape, where it is.
void reshape(Physics& physics, Trunk& trunk, ShapeId shape) {
  physics.destroy_joint(trunk.joint);
  const Result<JointId> joint = root_trunk(physics, trunk, shape);
  trunk.joint = joint ? joint.value() : JointId{};
}

void set_spin(Scenery::State& scenery, Trunk& trunk, Vec3 spin) {
  trunk.spin = spin;
  trunk.is_moving = true;
  scenery.world.physics.set_velocity(trunk.site.body, Vec3(0.0F), spin);
}

/// The unit axis, in world space, about which a push turns the trunk.
Vec3 tipping_axis(const Site& site, Vec3 push) {
  return unit_or(glm::cross(site.pose.rotation * upwards, push),
                 site.pose.rotation * Vec3(1, 0, 0));
}

void knock_over(Scenery::State& scenery, Trunk& trunk, Vec3 velocity) {
  const float rate = std::min(std::max(glm::length(velocity) / knocking_height, 0.6F),
                              trunk.species.max_spin.radians);
  trunk.is_knocked = true;
  trunk.is_recovering = false;
  scenery.update_rule(trunk.site);
  set_spin(scenery, trunk, tipping_axis(trunk.site, velocity) * rate);
}

void note_touch(Scenery::State& scenery, Trunk& trunk, const Strike& strike) {
  const double now = scenery.world.time;
  if (strike.closing >= least_hit && now > trunk.touched_at + hit_gap)
    raise_event(scenery, trunk.site, SceneryEvent::Kind::tree_hit, strike, trunk.kind.hit_tag);
  if (strike.closing >= least_hit || now <= trunk.touched_at + hit_gap) trunk.touched_at = now;
  trunk.pusher = strike.hitter;
  trunk.touch = Trunk::Touch::solid;
  trunk.is_moving = true;
}

}  // namespace

Trunk* find_trunk(Scenery::State& scenery, const Site& site) {
  const auto found = scenery.trunks.find(site.id);
  return found == scenery.trunks.end() ? nullptr : &found->second;
}

Result<Trunk*> arm_trunk(Scenery::State& scenery, const Site& site) {
  assert(scenery.kind_of(site).is_tree);
  SceneryKind& kind = scenery.kinds[site.kind];
  Surroundings& world = scenery.world;
  Trunk* trunk = find_trunk(scenery, site);
  if (trunk == nullptr && kind.fault) {
    const Error refusal = error_of(
        "tree ", site.id, " and all of its species cannot be armed: ", kind.fault->message);
    if (!std::exchange(kind.has_logged_fault, true)) world.log(refusal);
    return refusal;
  }
  if (trunk == nullptr) {
    if (scenery.state_of(site.id) == SceneryState::settled) return trunk;
    Trunk armed{.site = site, .kind = kind, .pose = site.pose};
    const Result<JointId> joint = root_trunk(world.physics, armed, kind.shape);
    if (!joint) {
      world.physics.set_up(site.body, resting_setup(kind, site.pose, {}));
      return joint.error();
    }
    armed.joint = joint.value();
    trunk = &scenery.trunks.emplace(site.id, armed).first->second;
    scenery.update_rule(site);
  }
  trunk->armed_until = world.time + kind.species.disarm_delay;
  trunk->is_disarming = false;
  return trunk;
}

void drop_trunk(Scenery::State& scenery, const Site& site) {
  const Trunk* trunk = find_trunk(scenery, site);
  if (trunk == nullptr) return;
  scenery.world.physics.destroy_joint(trunk->joint);
  scenery.trunks.erase(site.id);
}

void strike_trunk(Scenery::State& scenery, const Site& site, const Strike& strike) {
  const Result<Trunk*> armed = arm_trunk(scenery, site);
  if (!armed || scenery.state_of(site.id) != SceneryState::standing) return;
  Trunk& trunk = *armed.value();
  if (trunk.is_folding) return;
  note_touch(scenery, trunk, strike);
  if (strike.energy() >= trunk.species.break_energy)
    return knock_over(scenery, trunk, strike.velocity);

  const Vec3 lever(strike.point - site.pose.to_world(trunk.kind.pivot()));
  const float inertia = trunk.kind.inertia() + strike.mass * glm::dot(lever, lever);
  set_spin(scenery, trunk,
           trunk.spin + glm::cross(lever, strike.velocity) * (strike.mass / inertia));
}

void touch_trunk(Scenery::State& scenery, const Site& site, const Strike& strike) {
  const bool is_standing = scenery.state_of(site.id) == SceneryState::standing;
  if (is_standing && strike.closing >= least_hit) static_cast<void>(arm_trunk(scenery, site));
  Trunk* trunk = find_trunk(scenery, site);
  if (trunk == nullptr || (is_standing && trunk->is_folding)) return;
  if (is_standing) return note_touch(scenery, *trunk, strike);
  if (strike.mass > 0.0F || strike.hitter.kind == BodyKind::prop) {
    trunk->is_propped = true;
    trunk->touched_at = scenery.world.time;
  }
  const bool is_at_foot =
      glm::distance(strike.point, site.pose.position) < 0.2F * trunk->species.height;
  if (is_at_foot || trunk->species.mode != TreeMode::fell) return;
  if (!std::exchange(trunk->has_landed, true) && !trunk->is_quiet)
    raise_event(scenery, site, SceneryEvent::Kind::tree_landed, strike, trunk->kind.land_tag);
}

void note_debris_touch(Scenery::State& scenery, const Site& site) {
  Trunk* trunk = find_trunk(scenery, site);
  if (trunk != nullptr) trunk->touch = std::max(trunk->touch, Trunk::Touch::debris_only);
}

bool is_rooted(const Scenery::State& scenery, const Trunk& trunk) {
  return !trunk.is_knocked && !trunk.is_recovering &&
         scenery.state_of(trunk.site.id) == SceneryState::standing;
}

void start_fall(Scenery::State& scenery, const Site& site, Vec3 velocity, bool is_live) {
  const Result<Trunk*> armed = arm_trunk(scenery, site);
  if (!armed || armed.value() == nullptr) return;
  Trunk& trunk = *armed.value();
  trunk.is_quiet = !is_live;
  trunk.is_recovering = trunk.has_landed = false;
  trunk.still_for = 0.0F;
  if (std::exchange(trunk.is_folding, false) && is_live) return;
  trunk.fallen_for = 0.0F;
  if (!is_live) {
    const float tilt =
        trunk.species.mode == TreeMode::bend ? trunk.species.stop_angle.radians : 1.2F;
    trunk.pose = turned_about(site.pose, trunk.kind.pivot(),
                              site.pose.direction_to_body(tipping_axis(site, velocity)) * tilt);
    trunk.fallen_for = trunk.species.fade_time;
    knock_over(scenery, trunk, unit_or(velocity, Vec3(0.0F)));
  } else if (glm::length(bend_of(site, trunk.pose)) < trunk.species.yield_angle.radians) {
    knock_over(scenery, trunk, velocity);
  }
  reshape(scenery.world.physics, trunk, trunk.kind.falling_shape);
}

void undo_fall(Scenery::State& scenery, const Site& site) {
  Trunk* trunk = find_trunk(scenery, site);
  if (trunk == nullptr) return;
  trunk->is_knocked = false;
  trunk->is_recovering = true;
  reshape(scenery.world.physics, *trunk, trunk->kind.shape);
}

}  // namespace crumple
