// A trunk's sway, fall and rest.

#include <numbers>
#include <utility>

#include "base/poses.h"
#include "breakable/changes.h"
#include "breakable/trunks.h"

namespace crumple {
namespace {

/// Radians, or s, of falling after which the last fibres let go.
constexpr float snapping_bend = 1.1F;
constexpr float longest_hold = 2.5F;
/// s of stillness after which a trunk settles, and of falling after which it settles anyway.
constexpr float settling_time = 0.4F;
constexpr float longest_fall = 15.0F;
/// s that a pole lies still before it settles, in which other peers show it folding.
constexpr float pole_settling_time = 1.0F;
/// Radians a second. A pole that was shoved over buckles at least this fast, so that it yields
/// while the vehicle is still near enough for the authority to believe it.
constexpr float least_folding_spin = 1.5F;

float spring_share(const Trunk& trunk, SceneryState state) {
  if (trunk.is_knocked) return 0.0F;
  if (state == SceneryState::standing) return 1.0F;
  const float fade_time = trunk.species.fade_time;
  return trunk.fallen_for < fade_time ? 1.0F - trunk.fallen_for / fade_time : 0.0F;
}

bool is_at_stop(const Trunk& trunk) {
  return trunk.species.mode == TreeMode::bend &&
         glm::length(bend_of(trunk.site, trunk.pose)) >= trunk.species.stop_angle.radians - 1e-3F;
}

/// The share of its turn in this step that a pole can make before it is in a wall. Engines do not
/// sweep a turn, and the tip can cross a thin wall in one step.
float unblocked_share(const Scenery::State& scenery, const Trunk& trunk) {
  const float length = trunk.species.height - trunk.kind.pivot().y;
  const Vec3 turn = trunk.spin * scenery.world.step;
  const auto is_blocked = [&](float share) {
    const Vec3 along = rotation_by(turn * share) * (trunk.pose.rotation * upwards);
    const WorldPoint above_foot =
        trunk.pose.to_world(trunk.kind.pivot()) + WorldPoint(along * (foot_share * length));
    const Ray ray{above_foot, along, (1.0F - foot_share) * length, KindMask::of(BodyKind::world)};
    return scenery.world.physics.cast_world_ray(ray).has_value();
  };
  if (glm::length(turn) * length < trunk.species.radius || !is_blocked(1.0F) || is_blocked(0.0F))
    return 1.0F;
  float share = 0.0F;
  for (const float more : {0.5F, 0.25F, 0.125F, 0.0625F})
    share += is_blocked(share + more) ? 0.0F : more;
  return share;
}

void apply_spring(const Scenery::State& scenery, Trunk& trunk, SceneryState state) {
  const Species& species = trunk.species;
  const float seconds = scenery.world.step;
  const float share = spring_share(trunk, state);
  const float pace = std::min(2.0F * std::numbers::pi_v<float> * species.frequency, 1.0F / seconds);
  const Vec3 turn = turn_of(trunk.pose.rotation * glm::conjugate(trunk.site.pose.rotation));
  const Vec3 toppling =
      glm::cross(upwards, trunk.pose.rotation * upwards) * (1.5F * earths_gravity / species.height);
  const float damping = 2.0F * (trunk.is_recovering ? 1.0F : species.damping) * pace;
  trunk.spin += glm::mix(toppling, -turn * (pace * pace), share) * seconds;
  trunk.spin /= 1.0F + glm::mix(species.drag, damping, share) * seconds;
  if (species.mode == TreeMode::bend && share < 1.0F) trunk.spin *= unblocked_share(scenery, trunk);
  if (state != SceneryState::standing && is_at_stop(trunk)) trunk.spin = Vec3(0.0F);
  scenery.world.physics.set_velocity(trunk.site.body, Vec3(0.0F), trunk.spin);
}

/// Debris is local and for show, so the trunk goes on as if no piece had touched it.
void undo_debris(const Scenery::State& scenery, const Trunk& trunk) {
  const Vec3 spin = trunk.is_moving ? trunk.spin : Vec3(0.0F);
  const Vec3 turn = trunk.pose.direction_to_body(spin * scenery.world.step);
  scenery.world.physics.set_pose(trunk.site.body,
                                 turned_about(trunk.pose, trunk.kind.pivot(), turn));
  scenery.world.physics.set_velocity(trunk.site.body, Vec3(0.0F), spin);
}

void yield_to_bend(Scenery::State& scenery, const Trunk& trunk, Vec3 bend) {
  const float speed = std::max(2.0F * glm::length(trunk.spin), 0.5F);
  const Vec3 way = trunk.site.pose.rotation * glm::cross(glm::normalize(bend), upwards);
  const WorldPoint foot = trunk.site.pose.to_world(trunk.kind.pivot());
  decide(scenery, trunk.site, SceneryState::yielded,
         {foot, way * speed, speed, 0.0F, trunk.pusher});
}

/// Each `follow_` function may call `drop_trunk`, which ends the life of `trunk`.
void follow_standing(Scenery::State& scenery, Trunk& trunk, Vec3 bend) {
  const float yield = trunk.species.yield_angle.radians;
  if (glm::length(bend) < 0.002F && glm::length(trunk.spin) < 0.01F && !trunk.is_knocked)
    trunk.is_moving = false;
  if (glm::length(bend) < 0.5F * yield && glm::length(trunk.spin) < yield)
    trunk.is_recovering = false;
  if (glm::length(bend) <= yield || trunk.is_recovering) return;

  if (trunk.pusher.body) scenery.let_through(trunk.site, trunk.pusher.rigid_body);
  if (trunk.species.mode == TreeMode::fell) return yield_to_bend(scenery, trunk, bend);
  const float least_spin = std::min(least_folding_spin, trunk.species.max_spin.radians);
  if (glm::length(trunk.spin) < least_spin)
    trunk.spin = trunk.site.pose.rotation * glm::normalize(bend) * least_spin;
  start_fall(scenery, trunk.site, Vec3(0.0F), true);
  trunk.is_folding = trunk.is_knocked = true;
}

/// A pole yields at its stop, or where something holds it short of that.
void follow_pole(Scenery::State& scenery, Trunk& trunk, Vec3 bend) {
  const float stop = trunk.species.stop_angle.radians;
  const bool is_stopped = is_at_stop(trunk);
  if (!is_stopped && trunk.still_for < settling_time && trunk.fallen_for < longest_fall) return;
  if (is_stopped)
    trunk.pose = turned_about(trunk.site.pose, trunk.kind.pivot(), at_most(bend, stop));
  if (trunk.is_folding) {
    yield_to_bend(scenery, trunk, bend);
  } else if (scenery.world.is_authority() &&
             (trunk.still_for >= pole_settling_time || trunk.fallen_for >= longest_fall)) {
    return decide_settled(scenery, trunk.site, Pose(trunk.pose));
  }
  if (is_stopped) scenery.world.physics.set_pose(trunk.site.body, trunk.pose);
}

void follow_falling(Scenery::State& scenery, Trunk& trunk, Vec3 bend) {
  if (trunk.joint) {
    const bool is_spent =
        glm::length(bend) > snapping_bend || trunk.has_landed || trunk.fallen_for > longest_hold;
    if (is_spent && can_snap_off(scenery, trunk)) snap_off(scenery, trunk);
    return;
  }
  // Its branches would leap up through a vehicle that is still over them.
  const bool is_at_rest = trunk.still_for > settling_time && trunk.overrun == 0.0F;
  if (scenery.world.is_authority() && !trunk.is_propped &&
      (is_at_rest || trunk.fallen_for > longest_fall))
    decide_settled(scenery, trunk.site, Pose(trunk.pose));
}

void follow_trunk(Scenery::State& scenery, Trunk& trunk) {
  const std::optional<RigidBodyState> body = scenery.world.physics.state(trunk.site.body);
  if (!body) return;
  trunk.pose = body->pose;
  trunk.spin = body->angular_velocity;
  const Vec3 bend = bend_of(trunk.site, trunk.pose);
  note_overrun(scenery, trunk);
  if (scenery.state_of(trunk.site.id) == SceneryState::standing && !trunk.is_folding)
    return follow_standing(scenery, trunk, bend);

  const bool is_still =
      glm::length(body->linear_velocity) < 0.1F && glm::length(trunk.spin) < 0.06F;
  // One that has bounced back upright is only balancing.
  const bool is_down = glm::length(bend) > 0.07F || is_at_stop(trunk);
  trunk.still_for = is_still && is_down ? trunk.still_for + scenery.world.step : 0.0F;
  trunk.fallen_for += scenery.world.step;
  // One that is asleep reports no contact, and is still where it lay.
  if (trunk.is_propped && trunk.spin == Vec3(0.0F)) trunk.touched_at = scenery.world.time;
  if (trunk.is_propped && scenery.world.time > trunk.touched_at + 0.2) {
    trunk.is_propped = false;
    trunk.fallen_for = std::min(trunk.fallen_for, longest_hold);
    trunk.still_for = 0.0F;
  }
  (trunk.species.mode == TreeMode::bend ? follow_pole : follow_falling)(scenery, trunk, bend);
}

}  // namespace

Vec3 bend_of(const Site& site, const Pose& pose) {
  const Vec3 along = site.pose.direction_to_body(pose.rotation * upwards);
  const Vec3 axis = glm::cross(upwards, along);
  return unit_or(axis, {1, 0, 0}) * std::atan2(glm::length(axis), along.y);
}

bool can_snap_off(const Scenery::State& scenery, const Trunk& trunk) {
  const Change* change = scenery.change_of(trunk.site.id);
  return trunk.species.mode == TreeMode::fell && change != nullptr && !change->predicted &&
         change->shared.state == SceneryState::yielded &&
         trunk.fallen_for >= trunk.species.fade_time;
}

void snap_off(const Scenery::State& scenery, Trunk& trunk) {
  assert(trunk.joint && can_snap_off(scenery, trunk));
  scenery.world.physics.destroy_joint(std::exchange(trunk.joint, {}));
  BodySetup setup = resting_setup(trunk.kind, trunk.pose, {});
  setup.motion = BodySetup::Motion::dynamic;
  setup.shape = trunk.kind.free_shape;
  setup.linear_velocity = glm::cross(
      trunk.spin, trunk.pose.rotation * (trunk.kind.bounds.centre() - trunk.kind.pivot()));
  setup.angular_velocity = trunk.spin;
  setup.mass = trunk.species.mass;
  // The crown resists rolling as much as it does tipping.
  setup.inertia = Vec3(0.25F * trunk.kind.inertia());
  setup.friction = 1.0F;
  setup.drag = trunk.species.drag + 0.5F;
  scenery.world.physics.set_up(trunk.site.body, setup);
}

void spring_trunks(Scenery::State& scenery) {
  if (scenery.world.step == 0.0F) return;
  for (auto& [id, trunk] : scenery.trunks) {
    if (trunk.is_moving && trunk.joint) apply_spring(scenery, trunk, scenery.state_of(id));
  }
}

void follow_trunks(Scenery::State& scenery) {
  for (auto next = scenery.trunks.begin(); next != scenery.trunks.end();) {
    Trunk& trunk = (next++)->second;
    const Site& site = trunk.site;
    const bool is_standing = is_rooted(scenery, trunk);
    if (std::exchange(trunk.touch, Trunk::Touch::none) == Trunk::Touch::debris_only && is_standing)
      undo_debris(scenery, trunk);
    if (is_standing && scenery.world.time > trunk.armed_until) {
      drop_trunk(scenery, site);
      scenery.world.physics.set_up(site.body, resting_setup(scenery.kind_of(site), site.pose, {}));
    } else if (trunk.is_moving) {
      follow_trunk(scenery, trunk);
    } else {
      continue;
    }
    scenery.update_rule(site);
  }
}

}  // namespace crumple
