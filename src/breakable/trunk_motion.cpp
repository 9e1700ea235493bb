// A trunk's sway, fall and rest, and how it is drawn.

#include <numbers>
#include <utility>

#include "base/poses.h"
#include "breakable/changes.h"
#include "breakable/trunks.h"

namespace crumple {
namespace {

constexpr float gravity = 9.81F;
/// Radians, or s, of falling after which the last fibres let go.
constexpr float snapping_bend = 1.1F;
constexpr float longest_hold = 2.5F;
/// s of stillness after which a trunk settles, and of falling after which it settles anyway.
constexpr float settling_time = 0.4F;
constexpr float longest_fall = 15.0F;
/// s by which a falling crown trails its trunk.
constexpr float crown_lag = 0.06F;

float spring_share(const Species& species, const Trunk& trunk, SceneryState state) {
  if (trunk.is_knocked) return 0.0F;
  if (state == SceneryState::standing) return 1.0F;
  return trunk.fallen_for < species.fade_time ? 1.0F - trunk.fallen_for / species.fade_time : 0.0F;
}

void spring(const Scenery::State& scenery, Trunk& trunk, SceneryState state) {
  const Site& site = *trunk.site;
  const Species& species = scenery.kind_of(site).species;
  const float seconds = scenery.world.step;
  const float share = spring_share(species, trunk, state);
  const float pace = std::min(2.0F * std::numbers::pi_v<float> * species.frequency, 1.0F / seconds);
  const Vec3 turn = turn_of(trunk.pose.rotation * glm::conjugate(site.pose.rotation));
  const Vec3 toppling =
      glm::cross(upwards, trunk.pose.rotation * upwards) * (1.5F * gravity / species.height);
  const float damping = 2.0F * (trunk.is_recovering ? 1.0F : species.damping) * pace;
  trunk.spin += glm::mix(toppling, -turn * (pace * pace), share) * seconds;
  trunk.spin /= 1.0F + glm::mix(species.drag, damping, share) * seconds;
  scenery.world.physics.set_velocity(site.body, Vec3(0.0F), trunk.spin);
}

void snap(const Scenery::State& scenery, Trunk& trunk) {
  const SceneryKind& kind = scenery.kind_of(*trunk.site);
  const Species& species = kind.species;
  scenery.world.physics.destroy_joint(std::exchange(trunk.joint, {}));
  BodySetup setup = resting_setup(kind, trunk.pose, {});
  setup.motion = BodySetup::Motion::dynamic;
  setup.shape = kind.free_shape;
  setup.linear_velocity =
      glm::cross(trunk.spin, trunk.pose.rotation * (kind.bounds.centre() - kind.pivot()));
  setup.angular_velocity = trunk.spin;
  setup.mass = species.mass;
  // The crown resists rolling as much as it does tipping.
  setup.inertia = Vec3(0.25F * kind.inertia());
  setup.friction = 1.0F;
  setup.drag = species.drag + 0.5F;
  scenery.world.physics.set_up(trunk.site->body, setup);
}

/// Each of these may drop the trunk.
void follow_standing(Scenery::State& scenery, Trunk& trunk, Vec3 bend) {
  const Site& site = *trunk.site;
  const SceneryKind& kind = scenery.kind_of(site);
  const float yield = kind.species.yield_angle.radians;
  if (glm::length(bend) < 0.002F && glm::length(trunk.spin) < 0.01F && !trunk.is_knocked)
    trunk.is_moving = false;
  if (glm::length(bend) < 0.5F * yield && glm::length(trunk.spin) < yield)
    trunk.is_recovering = false;
  if (glm::length(bend) <= yield || trunk.is_recovering) return;

  if (trunk.pusher.body) scenery.let_through(site, trunk.pusher.rigid_body);
  const float speed = std::max(2.0F * glm::length(trunk.spin), 0.5F);
  const Vec3 way = site.pose.rotation * glm::cross(glm::normalize(bend), upwards);
  decide(scenery, site, SceneryState::yielded,
         {site.pose.to_world(kind.pivot()), way * speed, speed, 0.0F, trunk.pusher});
}

void follow_pole(Scenery::State& scenery, Trunk& trunk, Vec3 bend) {
  const Site& site = *trunk.site;
  const SceneryKind& kind = scenery.kind_of(site);
  const float stop = kind.species.stop_angle.radians;
  if (glm::length(bend) < stop && trunk.still_for < settling_time &&
      trunk.fallen_for < longest_fall)
    return;
  trunk.pose = turned_about(site.pose, kind.pivot(), at_most(bend, stop));
  if (scenery.world.is_authority()) return decide_settled(scenery, site, Pose(trunk.pose));
  trunk.spin = Vec3(0.0F);
  scenery.world.physics.set_pose(site.body, trunk.pose);
}

void follow_falling(Scenery::State& scenery, Trunk& trunk, Vec3 bend) {
  const Site& site = *trunk.site;
  const SceneryKind& kind = scenery.kind_of(site);
  if (trunk.joint) {
    const bool is_confirmed = !scenery.change_of(site.id)->predicted;
    const bool is_spent =
        glm::length(bend) > snapping_bend || trunk.has_landed || trunk.fallen_for > longest_hold;
    if (is_confirmed && is_spent && trunk.fallen_for >= kind.species.fade_time)
      snap(scenery, trunk);
  } else if (scenery.world.is_authority() && !trunk.is_propped &&
             (trunk.still_for > settling_time || trunk.fallen_for > longest_fall)) {
    decide_settled(scenery, site, Pose(trunk.pose));
  }
}

void follow(Scenery::State& scenery, Trunk& trunk) {
  const Site& site = *trunk.site;
  const std::optional<RigidBodyState> body = scenery.world.physics.state(site.body);
  if (!body) return;
  trunk.pose = body->pose;
  trunk.spin = body->angular_velocity;
  const Vec3 bend = bend_of(site, trunk.pose);
  if (scenery.state_of(site.id) == SceneryState::standing)
    return follow_standing(scenery, trunk, bend);

  const bool is_still =
      glm::length(body->linear_velocity) < 0.1F && glm::length(trunk.spin) < 0.06F;
  // One that has bounced back upright is only balancing.
  trunk.still_for =
      is_still && glm::length(bend) > 0.07F ? trunk.still_for + scenery.world.step : 0.0F;
  trunk.fallen_for += scenery.world.step;
  // One that is asleep reports no contact, and is still where it lay.
  if (trunk.is_propped && trunk.spin == Vec3(0.0F)) trunk.touched_at = scenery.world.time;
  if (trunk.is_propped && scenery.world.time > trunk.touched_at + 0.2) {
    trunk.is_propped = false;
    trunk.fallen_for = std::min(trunk.fallen_for, longest_hold);
    trunk.still_for = 0.0F;
  }
  (scenery.kind_of(site).species.mode == TreeMode::bend ? follow_pole : follow_falling)(
      scenery, trunk, bend);
}

}  // namespace

Vec3 bend_of(const Site& site, const Pose& pose) {
  const Vec3 along = site.pose.direction_to_body(pose.rotation * upwards);
  const Vec3 axis = glm::cross(upwards, along);
  return unit_or(axis, {1, 0, 0}) * std::atan2(glm::length(axis), along.y);
}

void spring_trunks(Scenery::State& scenery) {
  if (scenery.world.step == 0.0F) return;
  for (auto& [id, trunk] : scenery.trunks) {
    if (trunk.is_moving && trunk.joint) spring(scenery, trunk, scenery.state_of(id));
  }
}

void follow_trunks(Scenery::State& scenery) {
  for (auto next = scenery.trunks.begin(); next != scenery.trunks.end();) {
    Trunk& trunk = (next++)->second;
    const Site& site = *trunk.site;
    const bool is_due =
        scenery.world.time > trunk.armed_until && !trunk.is_knocked && !trunk.is_recovering;
    if (is_due && scenery.state_of(site.id) == SceneryState::standing) {
      drop_trunk(scenery, site);
      scenery.world.physics.set_up(site.body, resting_setup(scenery.kind_of(site), site.pose, {}));
    } else if (trunk.is_moving) {
      follow(scenery, trunk);
    }
  }
}

SceneryLook look_of(const SceneryKind& kind, const Site& site, const Pose& pose, const Trunk* trunk,
                    SceneryState state) {
  const Species& species = kind.species;
  const Vec3 bend = bend_of(site, pose);
  const auto way_of = [](Vec3 turn) { return glm::cross(turn, upwards); };
  if (species.mode == TreeMode::bend)
    return {site.pose, way_of(bend), kind.pivot().y, species.bend_length};

  // An arc that turns by twice the bend ends where the straight trunk does.
  Vec3 curve(0.0F);
  if (trunk != nullptr) {
    const float share =
        state == SceneryState::standing ? 1.0F : std::max(1.0F - trunk->fallen_for / 0.25F, 0.0F);
    const Vec3 lag = across(pose.direction_to_body(trunk->spin), upwards) * crown_lag;
    curve =
        at_most(bend, species.yield_angle.radians) * share - at_most(lag, 0.2F) * (1.0F - share);
  }
  return {turned_about(pose, kind.pivot(), -curve), way_of(2.0F * curve), kind.pivot().y,
          species.height};
}

}  // namespace crumple
