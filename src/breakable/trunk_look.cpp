// How a trunk is drawn. A rigid trunk cannot fall as fast as the vehicle that fells it drives. So
// the vehicle passes through the trunk's body, and the trunk is drawn bent down under the vehicle.

#include "base/poses.h"
#include "breakable/trunks.h"

namespace crumple {
namespace {

/// s by which a falling crown trails its trunk.
constexpr float crown_lag = 0.06F;
/// m of room under a vehicle, and the height at which its nose meets a trunk.
constexpr float under_a_car = 0.1F;
constexpr float nose_height = 0.6F;
/// The share of its height in which a tree that is run over curves up again.
constexpr float overrun_arc = 0.25F;
/// m/s at which it comes free again behind the vehicle.
constexpr float rising_speed = 8.0F;
/// Likewise for a pole, which is flat once so many m are under the vehicle.
constexpr float pole_rising_speed = 3.0F;
constexpr float flat_pole = 2.0F;

Vec3 way_of(Vec3 turn) { return glm::cross(turn, upwards); }

/// Unit, in the space in which it was placed.
Vec3 falling_axis(const Trunk& trunk) {
  constexpr float soon = 0.05F;
  const Vec3 spin = across(trunk.site.pose.direction_to_body(trunk.spin), upwards);
  return unit_or(bend_of(trunk.site, trunk.pose) + spin * soon, {1, 0, 0});
}

/// m from the foot to the vehicle's nose, which a ray finds from beyond where the top will lie.
float length_under(const Scenery::State& scenery, const Trunk& trunk, RigidBodyId vehicle) {
  const Hitter* hitter = scenery.find_hitter(vehicle);
  const std::optional<RigidBodyState> state =
      hitter != nullptr ? scenery.world.physics.state(vehicle) : std::nullopt;
  if (hitter == nullptr || !state) return 0.0F;
  const Vec3 way = trunk.site.pose.rotation * way_of(falling_axis(trunk));
  const WorldPoint foot =
      trunk.pose.position + WorldPoint(trunk.site.pose.rotation * upwards * nose_height);
  const float reach = trunk.species.height + glm::length(hitter->bounds.size());
  const std::optional<float> gap = scenery.world.physics.cast_ray(
      vehicle, state->pose.to_body(foot + WorldPoint(way * reach)),
      state->pose.direction_to_body(-way), reach + trunk.species.radius);
  return gap ? reach + trunk.species.radius - *gap : 0.0F;
}

}  // namespace

void note_overrun(const Scenery::State& scenery, Trunk& trunk) {
  const bool is_pole = trunk.species.mode == TreeMode::bend;
  const bool was_overrun = trunk.overrun > 0.0F;
  const float risen = (is_pole ? pole_rising_speed : rising_speed) * scenery.world.step;
  trunk.overrun = std::max(trunk.overrun - risen, 0.0F);
  if (is_rooted(scenery, trunk)) return;
  const auto run_over_by = [&](RigidBodyId vehicle) {
    const float covered = length_under(scenery, trunk, vehicle);
    trunk.overrun = std::max(trunk.overrun, is_pole ? std::min(covered, flat_pole) : covered);
  };
  // A fast vehicle leaves the trunk's body behind, and still has the drawn trunk in front of it.
  if (was_overrun) run_over_by(trunk.pusher.rigid_body);
  for (const auto& [passed, vehicle] : scenery.pass_throughs) {
    if (passed == &trunk.site && (!was_overrun || vehicle != trunk.pusher.rigid_body))
      run_over_by(vehicle);
  }
}

SceneryLook look_of(const SceneryKind& kind, const Site& site, const Pose& pose, const Trunk* trunk,
                    SceneryState state) {
  const Species& species = kind.species;
  const Vec3 bend = bend_of(site, pose);
  const float overrun = trunk != nullptr ? trunk->overrun : 0.0F;
  const float tilt = glm::length(bend);
  const float flattened = std::atan2(overrun, under_a_car);
  const Vec3 axis = overrun > 0.0F ? falling_axis(*trunk) : Vec3(0.0F);
  if (species.mode == TreeMode::bend) {
    // Its fold is above the ground, so it must go past level.
    const float pressed = 1.05F * flattened;
    const Vec3 fold = pressed > tilt ? axis * pressed : bend;
    return {site.pose, way_of(fold), kind.pivot().y, species.bend_length};
  }
  const float trodden = overrun > 0.0F ? kind.pivot().y + overrun : 0.0F;
  if (flattened > tilt) {
    // It lies under the vehicle, and curves up before that to the lean that it truly has.
    const Vec3 turn = pose.direction_to_body(site.pose.rotation * axis) * (flattened - tilt);
    return {turned_about(pose, kind.pivot(), turn), way_of(-turn), trodden,
            overrun_arc * species.height, trodden};
  }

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
          species.height, trodden};
}

}  // namespace crumple
