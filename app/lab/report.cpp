#include "lab/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "lab/coat.h"
#include "lab/crush.h"
#include "lab/pulse.h"
#include "lab/report_events.h"
#include "lab/state_names.h"

namespace crumple::app {
namespace {

std::string hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

Json dirt_report(const Dirt& dirt) {
  Json report = Json::object();
  for (std::size_t index = 0; index < dirt_channels.size(); ++index) {
    report[std::string(dirt_channel_names[index])] = rounded(dirt[dirt_channels[index]]);
  }
  return report;
}

Json car_report(const Lab& lab, const Car& car) {
  const authoring::Vehicle& vehicle = *car.vehicle;
  const Body& body = lab.body(car);
  const RigidBodyState state = lab.state(car.rigid_body);
  const CollisionStatus collision = lab.world().collision(car.id);
  const Vec3 forward = state.pose.rotation * Vec3(0, 0, 1);
  const PointPaint paint = body.max_paint();
  const Pulse pulse = hardest_pulse(lab, car);
  Json report{{"size", list_of(vehicle.size)},
              {"mass", rounded(vehicle.mass)},
              {"position", list_of(state.pose.position)},
              {"heading", rounded(glm::degrees(std::atan2(forward.x, forward.z)))},
              {"speed", rounded(lab.speed(car))},
              {"crush", Json::object()},
              {"max_displacement", rounded(body.max_displacement())},
              {"min_cell_volume", rounded(body.min_cell_volume())},
              {"collision_error", rounded(collision.error)},
              {"collision_blocks", collision.blocks.size()},
              {"hash", hex(body.hash())},
              {"pulse",
               {{"time_to_peak_crush", rounded(pulse.time_to_peak_crush)},
                {"peak_crush", rounded(pulse.peak_crush)},
                {"peak_g", rounded(pulse.peak_g)},
                {"restitution", rounded(pulse.restitution)}}},
              {"paint",
               {{"wear", rounded(paint.wear)},
                {"scratch", rounded(paint.scratch)},
                {"direction", list_of(paint.direction)}}},
              {"dirt", dirt_report(body.mean_dirt())},
              {"sides", Json::object()},
              {"parts", Json::object()},
              {"glass", Json::object()},
              {"sensors", Json::object()},
              {"wheels", Json::object()}};
  for (std::size_t side = 0; side < side_names.size(); ++side) {
    const Crush crush = measure_crush(vehicle, body, static_cast<Side>(side));
    report["crush"][std::string(side_names[side])] = {{"mean", rounded(crush.mean)},
                                                      {"max", rounded(crush.max)}};
    const SideCoat coat = measure_coat(body, static_cast<Side>(side));
    report["sides"][std::string(side_names[side])] = {
        {"paint", {{"wear", rounded(coat.wear)}, {"scratch", rounded(coat.scratch)}}},
        {"dirt", dirt_report(coat.dirt)}};
  }
  for (std::size_t index = 0; index < vehicle.parts.size(); ++index)
    report["parts"][vehicle.parts[index].name] = name_of(body.part(index));
  for (std::size_t index = 0; index < vehicle.glass.size(); ++index)
    report["glass"][vehicle.glass[index].name] = name_of(body.pane(index).state);
  const std::vector<Sensor>& sensors = body.definition().profile().sensors;
  for (std::size_t index = 0; index < sensors.size(); ++index)
    report["sensors"][sensors[index].name] = rounded(body.sensor(index));
  for (std::size_t index = 0; index < vehicle.wheels.size(); ++index) {
    const WheelMount mount = body.wheel_mount(index);
    const double tilt = glm::degrees(2.0F * std::acos(std::min(std::abs(mount.tilt.w), 1.0F)));
    report["wheels"][vehicle.wheels[index].name] = {{"offset", list_of(mount.offset)},
                                                    {"tilt", rounded(tilt)}};
  }
  for (const WheelContact& wheel : lab.world().wheels(car.id)) {
    Json& entry = report["wheels"][vehicle.wheels.at(static_cast<std::size_t>(wheel.index)).name];
    entry["grounded"] = wheel.grounded;
    entry["surface"] = lab.world().surface_of(wheel.material).name;
    entry["surface_speed"] = rounded(wheel.surface_speed);
  }
  return report;
}

Json props_report(const Lab& lab, const PlacedScenery& run) {
  const auto count = [&](SceneryState state) {
    return std::ranges::count(run.placements, state, [&](const Placement& unit) {
      return lab.world().scenery().state(unit.id);
    });
  };
  return {{"broken", count(SceneryState::broken)},
          {"cracked", count(SceneryState::cracked)},
          {"count", run.placements.size()}};
}

/// State and angle are those of the tree that has gone furthest.
Json trees_report(const Lab& lab, const PlacedScenery& stand) {
  const Scenery& scenery = lab.world().scenery();
  SceneryStatus furthest;
  std::size_t down = 0;
  const auto rank = [](const SceneryStatus& tree) {
    return std::tuple(tree.state, tree.bend_angle, tree.is_armed);
  };
  for (const Placement& placed : stand.placements) {
    const SceneryStatus tree =
        scenery.status(placed.id).value_or(SceneryStatus{.state = scenery.state(placed.id)});
    down += tree.state == SceneryState::standing ? 0 : 1;
    if (rank(tree) >= rank(furthest)) furthest = tree;
  }
  const bool is_armed = furthest.is_armed && furthest.state == SceneryState::standing;
  return {{"state", is_armed ? "armed" : name_of(furthest.state)},
          {"angle", rounded(glm::degrees(furthest.bend_angle))},
          {"respawns", furthest.respawns},
          {"down", down},
          {"count", stand.placements.size()}};
}

}  // namespace

Json lab_report(const Lab& lab) {
  Json bodies = Json::object();
  for (const Car& car : lab.cars()) bodies[car.name] = car_report(lab, car);
  Json props = Json::object();
  Json trees = Json::object();
  for (const PlacedScenery& group : lab.scenery()) {
    if (group.model->prop() != nullptr) {
      props[group.name] = props_report(lab, group);
    } else {
      trees[group.name] = trees_report(lab, group);
    }
  }
  return {{"physics", lab.engine()},
          {"state_hash", hex(lab.world().state_hash())},
          {"bodies", bodies},
          {"props", props},
          {"trees", trees},
          {"debris", {{"live", lab.world().debris().size()}, {"peak", lab.debris_peak()}}},
          {"events", events_of(lab)}};
}

}  // namespace crumple::app
