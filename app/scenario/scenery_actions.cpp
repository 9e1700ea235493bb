#include "scenario/scenery_actions.h"

namespace crumple::app {
namespace {

/// Those of the order's group that pass a test.
template <typename Test>
std::vector<Placement> placements_for(const Lab& lab, const OnScenery& order,
                                      const Test& is_wanted) {
  std::vector<Placement> found;
  for (const PlacedScenery& group : lab.scenery()) {
    if (!order.group.empty() && group.name != order.group) continue;
    std::ranges::copy_if(group.placements, std::back_inserter(found), is_wanted, &Placement::id);
  }
  return found;
}

std::vector<Placement> streamed_in(const Lab& lab, const OnScenery& order) {
  return placements_for(
      lab, order, [&](std::uint64_t id) { return lab.world().scenery().status(id).has_value(); });
}

}  // namespace

Result<void> perform_on_scenery(Lab& lab, const Respawn& respawn) {
  Scenery& scenery = lab.world().scenery();
  const auto is_down = [&](std::uint64_t id) {
    return scenery.state(id) != SceneryState::standing;
  };
  for (const Placement& each : placements_for(lab, respawn, is_down)) {
    if (auto done = scenery.respawn(each.id); !done) return done;
  }
  return {};
}

Result<void> perform_on_scenery(Lab& lab, const Shatter& shatter) {
  for (const Placement& each : streamed_in(lab, shatter)) {
    if (auto done = lab.world().scenery().shatter(each.id, shatter.velocity); !done) return done;
  }
  return {};
}

Result<void> perform_on_scenery(Lab& lab, const StreamOut& order) {
  std::vector<std::uint64_t> ids;
  std::ranges::transform(streamed_in(lab, order), std::back_inserter(ids), &Placement::id);
  lab.world().scenery().remove(ids);
  return {};
}

Result<void> perform_on_scenery(Lab& lab, const StreamIn& order) {
  Scenery& scenery = lab.world().scenery();
  return scenery.add(
      placements_for(lab, order, [&](std::uint64_t id) { return !scenery.status(id); }));
}

Result<void> perform_on_scenery(Lab& lab, const SceneryHit& knock) {
  const std::vector<Placement> all = streamed_in(lab, knock);
  if (all.empty()) return {};
  const Placement& middle = all[all.size() / 2];
  return lab.world().scenery().hit(
      middle.id, middle.pose.to_world(knock.hit.point),
      middle.pose.rotation * glm::normalize(knock.hit.direction) * knock.hit.speed,
      scenery_hit_mass);
}

Result<void> perform_on_scenery(Lab& lab, const ClearDebris& /*order*/) {
  lab.world().clear_debris();
  return {};
}

Result<void> perform_on_scenery(Lab& lab, const Blast& blast) {
  return lab.world().radial_hit(blast.at, blast.radius, blast.speed);
}

Result<void> perform_on_scenery(Lab& lab, const PlayImpact& order) {
  return lab.world().feedback().play(Impact{.tag = order.tag,
                                            .point = order.at,
                                            .intensity = order.intensity,
                                            .surface = material_named(order.surface)});
}

}  // namespace crumple::app
