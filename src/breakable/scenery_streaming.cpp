// Placing scenery, and taking it away.

#include <utility>

#include "base/message.h"
#include "base/poses.h"
#include "breakable/changes.h"
#include "breakable/trunks.h"

namespace crumple {
namespace {

/// m from the origin, and units in one run.
constexpr double furthest_site = 1e9;
constexpr double longest_run = 1e6;

bool is_placeable(WorldPoint point) {
  return std::abs(point.x) + std::abs(point.y) + std::abs(point.z) <= furthest_site;
}

Result<void> check_placement(Scenery::State& scenery, const Placement& placement) {
  if (placement.id == 0) return error_of("a placement has the id 0; allowed: any other number");
  const auto refuse = [&](const auto&... words) {
    return error_of("placement ", placement.id, ": ", words...);
  };
  if (scenery.sites.find(placement.id) != nullptr) return refuse("its id is in use");
  const SceneryKind* kind = scenery.find(placement.type);
  if (kind == nullptr)
    return refuse("there is no scenery type ", placement.type.value, " in this world");
  if (!is_placeable(placement.pose.position))
    return refuse("it is at ", Vec3(placement.pose.position), "; allowed: within ", furthest_site,
                  " m of the origin");
  if (!(std::abs(glm::length(placement.pose.rotation) - 1.0F) < 0.01F))
    return refuse("its rotation has the length ", glm::length(placement.pose.rotation),
                  "; allowed: 1");
  if (!suits(*kind, scenery.state_of(placement.id)))
    return refuse("its id has the state of a ", kind->is_tree ? "unit" : "tree",
                  "; respawn it first");
  return {};
}

/// Where the line from `from` to `to` leaves a sphere that holds `from`.
WorldPoint exit_from(WorldPoint centre, double radius, WorldPoint from, WorldPoint to) {
  const WorldPoint way = glm::normalize(to - from);
  const double along = glm::dot(centre - from, way);
  const double squared = glm::dot(centre - from, centre - from) - along * along;
  return from + way * (along + std::sqrt(std::max(radius * radius - squared, 0.0)));
}

Pose pose_between(WorldPoint from, WorldPoint to) {
  const Vec3 way(glm::normalize(to - from));
  return {0.5 * (from + to),
          glm::angleAxis(std::atan2(-way.z, way.x), upwards) *
              glm::angleAxis(std::asin(std::clamp(way.y, -1.0F, 1.0F)), Vec3(0, 0, 1))};
}

}  // namespace

Result<void> Scenery::add(std::span<const Placement> batch) {
  State& scenery = *state_;
  Memory memory = scenery.world.options.memory;
  std::pmr::vector<std::uint64_t> ids(memory);
  std::pmr::vector<BodySetup> setups(memory);
  ids.reserve(batch.size());
  setups.reserve(batch.size());
  for (const Placement& placement : batch) {
    if (auto checked = check_placement(scenery, placement); !checked) return checked;
    const SceneryKind& kind = *scenery.find(placement.type);
    const Change* change = scenery.change_of(placement.id);
    ids.push_back(placement.id);
    setups.push_back(
        resting_setup(kind, placement.pose, change == nullptr ? SceneryCommand{} : change->shared));
  }
  std::ranges::sort(ids);
  if (const auto twice = std::ranges::adjacent_find(ids); twice != ids.end())
    return error_of("the batch has the id ", *twice, " twice");
  std::pmr::vector<RigidBodyId> bodies(batch.size(), memory);
  if (auto made = scenery.world.create_bodies(setups, bodies); !made) return made;

  for (std::size_t index = 0; index < batch.size(); ++index) {
    const auto& [id, type, pose, user_data] = batch[index];
    const auto kind = static_cast<std::uint32_t>(type.value - 1);
    scenery.sites.add(
        {id, user_data, bodies[index], {pose.position, glm::normalize(pose.rotation)}, kind});
    const Change* change = scenery.change_of(id);
    if (change == nullptr) continue;
    const auto [x, y, z] = change->shared.velocity;
    const Site& site = *scenery.sites.find(id);
    if (change->shared.state == SceneryState::yielded)
      start_fall(scenery, site, pose.rotation * Vec3(x, y, z), false);
    scenery.update_rule(site);
    schedule_timer(scenery, id);
  }
  return {};
}

std::size_t Scenery::remove(std::span<const std::uint64_t> ids) {
  State& scenery = *state_;
  std::pmr::vector<RigidBodyId> bodies(scenery.world.options.memory);
  bodies.reserve(ids.size());
  for (const std::uint64_t id : ids) {
    const Site* site = scenery.sites.find(id);
    if (site == nullptr) continue;
    drop_trunk(scenery, *site);
    if (const auto change = scenery.changes.find(id); change != scenery.changes.end()) {
      change->second.predicted.reset();
      scenery.debris.release(id);
    }
    const auto is_at_site = [&](const auto& entry) { return entry.site == site; };
    std::erase_if(scenery.expected_breaks, is_at_site);
    std::erase_if(scenery.pass_throughs, is_at_site);
    std::erase_if(scenery.pushes, is_at_site);
    bodies.push_back(site->body);
    scenery.sites.remove(*site);
  }
  scenery.world.destroy_bodies(bodies);
  return bodies.size();
}

std::size_t Scenery::size() const { return state_->sites.size(); }

Result<std::vector<Pose>> run_along(std::span<const WorldPoint> path, float length) {
  if (!(length >= 0.01F && length <= 1000.0F))
    return error_of("a unit is ", length, " long; allowed: 0.01 to 1000 m");
  if (path.size() < 2 || !std::ranges::all_of(path, is_placeable))
    return error_of("the path has ", path.size(), " points; allowed: 2 or more, within ",
                    furthest_site, " m of the origin");
  double total = 0.0;
  for (std::size_t next = 1; next < path.size(); ++next)
    total += glm::distance(path[next - 1], path[next]);
  if (total > longest_run * length)
    return error_of("the path is ", total, " m long; allowed: up to ", longest_run, " units");

  std::vector<Pose> poses;
  WorldPoint post = path.front();
  for (std::size_t next = 1; next < path.size(); ++next) {
    // A last unit is kept if at least half of it lies on the path.
    const double needed = next + 1 == path.size() ? 0.5 * length : double{length};
    for (WorldPoint from = path[next - 1];
         from != path[next] && glm::distance(post, path[next]) >= needed; from = post) {
      const bool overshoots = glm::distance(post, path[next]) <= length;
      const WorldPoint end = exit_from(post, length, from, path[next]);
      poses.push_back(pose_between(std::exchange(post, end), end));
      if (overshoots) break;
    }
  }
  return poses;
}

}  // namespace crumple
