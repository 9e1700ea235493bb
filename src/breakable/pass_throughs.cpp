// Which vehicles pass through which trunks and units, for now.

#include "base/poses.h"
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
  const Vec3 tiny(1e-6F);
  const Vec3 pace = 1.0F / glm::mix(tiny, to - from, glm::greaterThan(glm::abs(to - from), tiny));
  const Vec3 enters = glm::min((box.min - from) * pace, (box.max - from) * pace);
  const Vec3 leaves = glm::max((box.min - from) * pace, (box.max - from) * pace);
  return std::max({0.0F, enters.x, enters.y, enters.z}) <=
         std::min({1.0F, leaves.x, leaves.y, leaves.z});
}

/// Whether any of the trunk, with the foot that its falling shape lacks, may be in the hitter's box
/// by the end of the step.
bool may_meet(const Scenery::State& scenery, const Hitter& hitter, const Trunk& trunk) {
  const float speed =
      glm::length(hitter.state.linear_velocity) + glm::length(trunk.spin) * trunk.species.height;
  const Pose& pose = hitter.state.pose;
  return crosses(hitter.bounds.grown(trunk.species.radius + speed * scenery.world.step),
                 pose.to_body(trunk.pose.position),
                 pose.to_body(trunk.pose.to_world(upwards * trunk.species.height)));
}

/// On its joint a falling trunk is as hard to shift as a standing one, but no longer breaks. So the
/// trunk snaps off before a vehicle meets it. If it may not snap yet, a vehicle that is driving
/// passes through it.
void prepare_for_vehicle(Scenery::State& scenery, Trunk& trunk, const Hitter& hitter) {
  const RigidBodyId vehicle = hitter.party.rigid_body;
  // Most vehicles are far away, and the other tests are slow.
  const float reach = trunk.species.height + 2.0F * glm::length(hitter.bounds.size()) +
                      glm::length(hitter.state.linear_velocity) * scenery.world.step;
  if (glm::distance(hitter.state.centre_of_mass, trunk.pose.position) > reach + 1.0F ||
      !is_near_site(scenery, hitter, trunk.site, trunk.pose) ||
      scenery.is_let_through(trunk.site, vehicle))
    return;
  // Another peer's vehicle is shown late, and may be the one that felled it.
  if (can_snap_off(scenery, trunk) && !(hitter.is_remote && is_driving(hitter))) {
    if (may_meet(scenery, hitter, trunk)) snap_off(scenery, trunk);
  } else if (is_driving(hitter)) {
    scenery.let_through(trunk.site, vehicle);
  }
}

bool is_clear_of_site(const Scenery::State& scenery, const PassThrough& through) {
  const Hitter* hitter = scenery.find_hitter(through.vehicle);
  const std::optional<RigidBodyState> body = scenery.world.physics.state(through.site->body);
  if (hitter == nullptr || !body || !is_near_site(scenery, *hitter, *through.site, body->pose))
    return true;
  const auto active = scenery.trunks.find(through.site->id);
  if (active != scenery.trunks.end() && !is_rooted(scenery, active->second))
    return !is_driving(*hitter) && !may_meet(scenery, *hitter, active->second);
  // What stands again is solid as soon as it can be. What has settled may be under a wheel.
  return scenery.is_upright(*through.site) &&
         !scenery.world.physics.overlap(through.vehicle, through.site->body);
}

}  // namespace

void Scenery::State::let_through(const Site& site, RigidBodyId vehicle) {
  if (!is_let_through(site, vehicle)) pass_throughs.push_back({&site, vehicle});
}

void Scenery::State::update_pass_throughs() {
  std::erase_if(pass_throughs,
                [&](const PassThrough& through) { return is_clear_of_site(*this, through); });
  for (auto& [id, trunk] : trunks) {
    if (!trunk.is_moving || is_rooted(*this, trunk)) continue;
    for (const Hitter& hitter : hitters) {
      if (trunk.joint) prepare_for_vehicle(*this, trunk, hitter);
    }
  }
}

}  // namespace crumple
