#include "breakable/pass_throughs.h"

#include "base/poses.h"
#include "breakable/strength.h"
#include "breakable/trunks.h"

namespace crumple {
namespace {

/// m/s.
constexpr float walking_pace = 1.0F;

bool is_driving(const Hitter& hitter) {
  return glm::length(across(hitter.state.linear_velocity, upwards)) > walking_pace;
}

bool is_near_site(const Scenery::State& scenery, const Hitter& hitter, const Site& site,
                  const Pose& pose) {
  const Vec3 centre = pose.to_body(hitter.state.pose.to_world(hitter.bounds.centre()));
  const float travel = glm::length(hitter.state.linear_velocity) * scenery.world.step;
  return distance_to(scenery.kind_of(site).bounds, centre) <=
         0.5F * glm::length(hitter.bounds.size()) + travel + 0.3F;
}

bool crosses(const Box& box, Vec3 from, Vec3 to) {
  float enters = 0.0F;
  float leaves = 1.0F;
  for (int axis = 0; axis < 3; ++axis) {
    const float along = to[axis] - from[axis];
    const float pace = 1.0F / (std::abs(along) > 1e-6F ? along : 1e-6F);
    const float low = (box.min[axis] - from[axis]) * pace;
    const float high = (box.max[axis] - from[axis]) * pace;
    enters = std::max(enters, std::min(low, high));
    leaves = std::min(leaves, std::max(low, high));
  }
  return enters <= leaves;
}

/// Whether any of the trunk, with the foot that its falling shape lacks, may be in the hitter's box
/// by the end of the step.
bool may_meet(const Scenery::State& scenery, const Hitter& hitter, const Trunk& trunk) {
  const Species& species = scenery.kind_of(*trunk.site).species;
  const float speed =
      glm::length(hitter.state.linear_velocity) + glm::length(trunk.spin) * species.height;
  const Pose& pose = hitter.state.pose;
  return crosses(hitter.bounds.grown(species.radius + speed * scenery.world.step),
                 pose.to_body(trunk.pose.position),
                 pose.to_body(trunk.pose.to_world(upwards * species.height)));
}

/// On its joint a falling trunk is as hard to shift as a standing one, but no longer breaks. So the
/// trunk snaps off before a vehicle meets it. If it may not snap yet, a vehicle that is driving
/// passes through it.
void prepare_for_vehicle(Scenery::State& scenery, Trunk& trunk, const Hitter& hitter) {
  const Site& site = *trunk.site;
  const RigidBodyId vehicle = hitter.party.rigid_body;
  // Most vehicles are far away, and the other tests are slow.
  const float reach = scenery.kind_of(site).species.height +
                      2.0F * glm::length(hitter.bounds.size()) +
                      glm::length(hitter.state.linear_velocity) * scenery.world.step;
  if (glm::distance(hitter.state.centre_of_mass, trunk.pose.position) > reach + 1.0F ||
      !is_near_site(scenery, hitter, site, trunk.pose) || scenery.is_let_through(site, vehicle))
    return;
  // Another peer's vehicle is shown late, and may be the one that felled it.
  if (can_snap_off(scenery, trunk) && !(hitter.is_remote && is_driving(hitter))) {
    if (may_meet(scenery, hitter, trunk)) snap_off(scenery, trunk);
  } else if (is_driving(hitter)) {
    scenery.let_through(site, vehicle);
  }
}

bool is_clear_of_site(const Scenery::State& scenery, const Scenery::State::PassThrough& through) {
  const Hitter* hitter = scenery.find_hitter(through.vehicle);
  const std::optional<RigidBodyState> body = scenery.world.physics.state(through.site->body);
  if (hitter == nullptr || !body || !is_near_site(scenery, *hitter, *through.site, body->pose))
    return true;
  const auto active = scenery.trunks.find(through.site->id);
  if (active != scenery.trunks.end() && !is_rooted(scenery, active->second))
    return !is_driving(*hitter) && !may_meet(scenery, *hitter, active->second);
  // What stands again is solid as soon as it can be. What has settled may be under a wheel.
  return is_upright(scenery.state_of(through.site->id)) &&
         !scenery.world.physics.overlap(through.vehicle, through.site->body);
}

}  // namespace

void update_pass_throughs(Scenery::State& scenery) {
  std::erase_if(scenery.pass_throughs, [&](const Scenery::State::PassThrough& through) {
    return is_clear_of_site(scenery, through);
  });
  for (auto& [id, trunk] : scenery.trunks) {
    if (!trunk.is_moving || is_rooted(scenery, trunk)) continue;
    for (const Hitter& hitter : scenery.hitters) {
      if (trunk.joint) prepare_for_vehicle(scenery, trunk, hitter);
    }
  }
}

}  // namespace crumple
