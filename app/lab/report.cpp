#include "lab/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "lab/coat.h"
#include "lab/crush.h"

namespace crumple::app {
namespace {

/// To a tenth of a millimetre, where it is a length.
double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
Json list_of(WorldPoint v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }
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
  for (const authoring::MeshGroup& part : vehicle.parts) report["parts"][part.name] = "latched";
  for (const authoring::MeshGroup& glass : vehicle.glass) report["glass"][glass.name] = "intact";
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

Json events_of(const Lab& lab) {
  std::vector<Json> events;
  for (const DentEvent& dent : lab.dents()) {
    events.push_back(
        {{"time", rounded(dent.time)},
         {"type", "dent"},
         {"source", lab.name_of(dent.dented.rigid_body)},
         {"other", dent.other.rigid_body ? Json(lab.name_of(dent.other.rigid_body)) : Json()},
         {"point", list_of(dent.point)},
         {"normal", list_of(dent.normal)},
         {"delta_v", rounded(dent.delta_v)},
         {"energy", std::round(dent.energy)},
         {"depth", rounded(dent.depth)}});
  }
  for (const auto& [time, sensor, event] : lab.sensor_events()) {
    events.push_back({{"time", rounded(time)},
                      {"type", "sensor"},
                      {"source", lab.name_of(event.body.rigid_body)},
                      {"sensor", sensor},
                      {"threshold", rounded(event.threshold)},
                      {"reading", rounded(event.reading)}});
  }
  for (const auto& [surface, event] : lab.wheel_events()) {
    events.push_back({{"time", rounded(event.time)},
                      {"type", "wheel_surface"},
                      {"source", lab.name_of(event.body.rigid_body)},
                      {"wheel", event.wheel.index},
                      {"grounded", event.wheel.grounded},
                      {"surface", surface}});
  }
  std::ranges::stable_sort(events, {},
                           [](const Json& event) { return event["time"].get<double>(); });
  return events;
}

Json groups_of(std::span<const authoring::MeshGroup> groups) {
  Json list = Json::array();
  for (const authoring::MeshGroup& group : groups)
    list.push_back({{"name", group.name}, {"nodes", group.nodes}});
  return list;
}

}  // namespace

Json lab_report(const Lab& lab) {
  Json bodies = Json::object();
  for (const Car& car : lab.cars()) bodies[car.name] = car_report(lab, car);
  return {{"physics", lab.engine()},
          {"state_hash", hex(lab.world().state_hash())},
          {"bodies", bodies},
          {"events", events_of(lab)}};
}

Json fit_report(const authoring::Vehicle& vehicle) {
  Json wheels = Json::array();
  for (const authoring::Wheel& wheel : vehicle.wheels) {
    wheels.push_back({{"name", wheel.name},
                      {"centre", list_of(wheel.centre)},
                      {"radius", rounded(wheel.radius)},
                      {"width", rounded(wheel.width)},
                      {"nodes", wheel.nodes}});
  }
  return {{"size", list_of(vehicle.size)},
          {"forward", name_of(vehicle.forward)},
          {"up", name_of(vehicle.up)},
          {"scale", std::stod(fmt::format("{}", vehicle.scale))},
          {"triangles", vehicle.source_triangles},
          {"fitted_triangles", vehicle.model.triangle_count()},
          {"mass", rounded(vehicle.mass)},
          {"collision_shapes", vehicle.definition.description().collision.size()},
          {"wheels", wheels},
          {"parts", groups_of(vehicle.parts)},
          {"glass", groups_of(vehicle.glass)},
          {"warnings", vehicle.model.warnings}};
}

Json bake_report(const authoring::Prop& prop) {
  const auto exact = [](float value) { return std::stod(fmt::format("{:.6g}", value)); };
  Json pieces = Json::array();
  for (const authoring::Piece& piece : prop.pieces) {
    pieces.push_back({{"volume", exact(piece.volume)},
                      {"mass", exact(piece.mass)},
                      {"centre_of_mass", list_of(piece.centre_of_mass)},
                      {"hull_corners", piece.hull.size()}});
  }
  return {{"size", list_of(prop.model.bounds().size())},
          {"volume", exact(prop.volume)},
          {"mass", exact(prop.mass)},
          {"pieces", pieces},
          {"warnings", prop.model.warnings}};
}

std::string json_text(const Json& json) {
  const std::string text = json.dump(2, ' ', false, Json::error_handler_t::replace);
  std::string joined;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool opens_list = text.compare(at, 2, "[\n") == 0;
    const std::size_t end = opens_list ? text.find_first_not_of("0123456789-+.e, \n", at + 1) : at;
    if (!opens_list || text[end] != ']') {
      joined += text[at];
      continue;
    }
    for (; at < end; ++at) {
      if (text[at] != ' ' && text[at] != '\n') joined += text[at];
      if (text[at] == ',') joined += ' ';
    }
    joined += ']';
  }
  return joined + "\n";
}

}  // namespace crumple::app
