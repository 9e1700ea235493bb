// The scenario's format, as the first release read it.

#include "files/version_1.h"
#include "scenario/reading.h"

namespace crumple::testing::version_1 {
namespace {

using namespace app;

/// m, and degrees: poses are taken apart again to be compared.
constexpr double pose_tolerance = 1e-3;

Json placing_of(const Pose& pose) {
  const Vec3 forward = pose.rotation * Vec3(0, 0, 1);
  const Vec3 left = pose.rotation * Vec3(1, 0, 0);
  const Vec3 up = pose.rotation * Vec3(0, 1, 0);
  return {{"at", json_of(pose.position)},
          {"heading", glm::degrees(std::atan2(forward.x, forward.z))},
          {"pitch", glm::degrees(std::asin(forward.y))},
          {"roll", glm::degrees(std::atan2(left.y, up.y))}};
}

std::string owner_name(const Scenario& scenario, std::optional<std::size_t> owner) {
  return owner ? scenario.peers.at(*owner).name : "server";
}

std::string face_name(const std::optional<ContactFace>& face) {
  if (!face) return "point";
  const ContactFace::Edge& edge = face->edges[2];
  if (edge.distance == ContactFace::endless) return "wall";
  if (edge.distance == 0.0F && edge.slope == 1.0F) return "corner";
  return edge.distance == 0.127F / 2 ? "pole" : "another";
}

/// An action's keys, as a file writes them.
struct ActionKeys {
  const Scenario& scenario;

  Json operator()(const Controls& to) const {
    return {{"do", "drive"},
            {"throttle", to.throttle},
            {"steer", to.steer},
            {"brake", to.brake},
            {"handbrake", to.handbrake}};
  }
  Json operator()(const Cruise& to) const { return {{"do", "cruise"}, {"speed", to.speed}}; }
  Json operator()(const Patrol& to) const {
    return {{"do", "patrol"}, {"route", points_of(to.route)}, {"speed", to.speed}};
  }
  Json operator()(const Launch& to) const {
    return {{"do", "launch"},
            {"at", or_null(to.at, [](WorldPoint at) { return json_of(at); })},
            {"heading", or_null(to.heading, [](float angle) { return glm::degrees(angle); })},
            {"pitch", glm::degrees(to.pitch)},
            {"roll", glm::degrees(to.roll)},
            {"speed", to.speed}};
  }
  Json operator()(const Tow& to) const {
    return {{"do", "tow"}, {"velocity", json_of(to.velocity)}, {"duration", to.seconds}};
  }
  Json operator()(const Hit& to) const {
    return {{"do", "hit"},
            {"at", json_of(to.point)},
            {"direction", json_of(to.direction)},
            {"speed", to.speed},
            {"face", face_name(to.face)}};
  }
  Json operator()(const SceneryHit& to) const {
    return merged((*this)(to.hit), {{"target", to.group}});
  }
  Json operator()(const CrushPlane& to) const {
    return {{"do", "crush"}, {"at", json_of(to.point)}, {"direction", json_of(to.direction)}};
  }
  Json operator()(const Scrape& to) const {
    return {{"do", "scrape"},         {"at", json_of(to.point)},    {"velocity", json_of(to.slide)},
            {"duration", to.seconds}, {"reach", json_of(to.reach)}, {"travel", json_of(to.travel)}};
  }
  static Json in_sphere(const char* name, const auto& to) {
    return {{"do", name}, {"amount", to.share}, {"at", json_of(to.centre)}, {"radius", to.radius}};
  }
  Json operator()(const Repair& to) const { return in_sphere("repair", to); }
  Json operator()(const Wash& to) const { return in_sphere("wash", to); }
  Json operator()(const Fill& to) const {
    return {{"do", "fill"},
            {"channel", dirt_channel_names.at(static_cast<std::size_t>(to.channel))},
            {"amount", to.amount}};
  }
  Json operator()(const Open& to) const { return {{"do", "open"}, {"part", to.part}}; }
  Json operator()(const Close& to) const { return {{"do", "close"}, {"part", to.part}}; }
  Json operator()(const Detach& to) const { return {{"do", "detach"}, {"part", to.part}}; }
  Json operator()(const Respawn& to) const { return {{"do", "respawn"}, {"target", to.group}}; }
  Json operator()(const StreamOut& to) const {
    return {{"do", "stream_out"}, {"target", to.group}};
  }
  Json operator()(const StreamIn& to) const { return {{"do", "stream_in"}, {"target", to.group}}; }
  Json operator()(const Shatter& to) const {
    return {{"do", "shatter"}, {"target", to.group}, {"velocity", json_of(to.velocity)}};
  }
  Json operator()(const ClearDebris& /*to*/) const { return {{"do", "clear_debris"}}; }
  Json operator()(const Blast& to) const {
    return {{"do", "blast"}, {"at", json_of(to.at)}, {"radius", to.radius}, {"speed", to.speed}};
  }
  Json operator()(const PlayImpact& to) const {
    return {{"do", "play_impact"},
            {"tag", to.tag},
            {"at", json_of(to.at)},
            {"intensity", to.intensity},
            {"surface", to.surface}};
  }
  static Json on_save(const char* name, const OnSave& to) {
    const Json keys{{"do", name}, {"file", as_written(to.file)}};
    return to.is_of_world ? merged(keys, {{"target", "the world"}}) : keys;
  }
  Json operator()(const Save& to) const { return on_save("save", to); }
  Json operator()(const Load& to) const { return on_save("load", to); }
  Json operator()(const HandOver& to) const {
    return {{"do", "hand_over"}, {"owner", owner_name(scenario, to.owner)}};
  }
  /// An action of a later version.
  Json operator()(const auto& /*to*/) const { return Json::object(); }
};

/// The settings that fitting has used.
Json set_of(const authoring::Vehicle& vehicle) {
  return merged(tables_of(vehicle.definition.profile()),
                merged(tables_of(vehicle.settings.every_hinge.values),
                       tables_of(vehicle.settings.every_glazing.values)));
}

Json vehicle_of(const ScenarioVehicle& each, const Scenario& scenario) {
  const authoring::Vehicle& vehicle = *each.vehicle;
  const auto name_at = [&](std::size_t index) { return scenario.vehicles.at(index).name; };
  return merged(placing_of(each.pose),
                {{"name", each.name},
                 {"model", as_written(each.file.empty() ? vehicle.settings.model : each.file)},
                 {"speed", each.speed},
                 {"mass", vehicle.mass},
                 {"length", vehicle.size.z},
                 {"forward", name_of(vehicle.forward)},
                 {"up", name_of(vehicle.up)},
                 {"colour", or_null(each.colour, colour_text)},
                 {"hitched_to", or_null(each.hitched_to, name_at)},
                 {"owner", owner_name(scenario, each.owner)},
                 {"set", set_of(vehicle)}});
}

Json obstacle_of(const ScenarioObstacle& each) {
  using enum Obstacle::Shape;
  const std::map<Obstacle::Shape, std::string> shapes{
      {box, "box"}, {pole, "pole"}, {ramp, "ramp"}, {rail, "rail"}};
  const Obstacle& solid = each.obstacle;
  const WorldPoint base = solid.pose.to_world({0, -0.5F * solid.size.y, 0});
  return merged(placing_of({base, solid.pose.rotation}), {{"name", each.name},
                                                          {"shape", shapes.at(solid.shape)},
                                                          {"size", json_of(solid.size)},
                                                          {"mass", solid.mass},
                                                          {"surface", solid.surface}});
}

/// Its placing and spacing are those of a row.
Json group_of(const SceneryGroup& group) {
  const std::vector<Pose>& poses = group.poses;
  const WorldPoint first = poses.at(0).position;
  const WorldPoint last = poses.back().position;
  const auto gaps = static_cast<double>(std::max<std::size_t>(poses.size() - 1, 1));
  return merged(
      placing_of({0.5 * (first + last), poses[0].rotation}),
      {{"name", group.name},
       {group.model->prop() != nullptr ? "definition" : "species", as_written(group.model->name)},
       {"count", poses.size()},
       {"spacing", poses[0].to_body(last).x / gaps}});
}

/// All but its `[set]`. A seat is the vehicle that it gives.
Json keys_of(const Scenario& scenario) {
  const LinkSettings& link = scenario.link;
  Json keys{{"duration", scenario.duration},
            {"until_still", or_null(scenario.until_still)},
            {"step_rate", scenario.step_rate},
            {"seed", scenario.seed},
            {"view", or_null(scenario.view, [](WorldPoint at) { return json_of(at); })},
            {"link", {{"latency", link.latency}, {"jitter", link.jitter}, {"loss", link.loss}}},
            {"obstacle", list_of(scenario.obstacles, obstacle_of)}};
  for (const ScenarioPeer& peer : scenario.peers)
    keys["peer"].push_back(
        {{"name", peer.name}, {"joins", peer.joins}, {"leaves", or_null(peer.leaves)}});
  for (const GroundPatch& patch : scenario.ground) {
    keys["ground"].push_back(merged(placing_of(patch.pose),
                                    {{"surface", patch.surface}, {"size", json_of(patch.size)}}));
  }
  for (const ScenarioVehicle& each : scenario.vehicles) {
    const bool is_copy = each.is_seat && &each != scenario.vehicles.data();
    keys[is_copy ? "seat" : "vehicle"].push_back(vehicle_of(each, scenario));
  }
  for (const MachinePlace& place : scenario.machines) {
    keys[place.kind == MachinePlace::Kind::crusher ? "crusher" : "car_wash"].push_back(
        merged(placing_of(place.pose), {{"name", place.name}, {"size", json_of(place.size)}}));
  }
  for (const SceneryGroup& group : scenario.scenery)
    keys[group.model->prop() != nullptr ? "prop" : "tree"].push_back(group_of(group));
  for (const TimedAction& action : scenario.actions) {
    keys["action"].push_back(
        merged({{"time", action.time}, {"target", scenario.vehicles.at(action.target).name}},
               std::visit(ActionKeys{scenario}, action.what)));
  }
  return keys;
}

Scenario stored() { return read_scenario({.source = path_of("scenario.toml"), .has_seats = true}); }

Json places_of(const SceneryGroup& group) {
  return list_of(group.poses, [](const Pose& pose) { return json_of(pose.position); });
}

TEST(Version1, AScenarioGivesEveryValue) {
  const Scenario scenario = stored();
  Json said = said_in("scenario.toml");
  said.erase("set");

  said.erase("effects");
  EXPECT_EQ(must(scenario.effects), read_effects(path_of("effects.toml")));

  said["prop"][1].erase("at");
  said["prop"][1].erase("path");
  expect_holds(places_of(scenario.scenery.at(1)),
               {{11, 0, 20}, {13, 0, 20}, {14, 0, 21}, {14, 0, 23}, {14, 0, 25}}, 0.01);

  // A save says which trees are down, and not where they stood.
  said["tree"][1].erase("at");
  said["tree"][1].erase("size");
  expect_holds(places_of(scenario.scenery.at(3)),
               {{33.452, 0, 55.964}, {47.397, 0, 55.966}, {33.425, 0, 61.16}}, pose_tolerance);

  expect_holds(keys_of(scenario), said, pose_tolerance);
}

TEST(Version1, AScenariosSettingsReachTheWorldAndEveryDefinition) {
  const Scenario scenario = stored();
  const WorldSettings& world = scenario.settings;
  EXPECT_EQ(world.wheels.surfaces, must(authoring::read_surface_table(path_of("surfaces.toml"))));

  Json set = tables_of(world);
  set["wheels"]["surfaces"] = as_written(world.wheels.surfaces.file);
  set["impact"]["set"] = as_written(world.feedback.impact.set.file);
  for (const Json& more :
       {set_of(*scenario.vehicles.at(0).vehicle), tables_of(world.feedback.impact.set.rows.at(0)),
        tables_of(std::get<authoring::Prop>(scenario.scenery.at(0).model->thing).profile),
        tables_of(std::get<authoring::Tree>(scenario.scenery.at(2).model->thing).species)})
    set.update(more);
  expect_holds(set, said_in("scenario.toml").at("set"));
}

TEST(Version1, SettingsKeepTheirShorterForms) {
  const Scenario scenario = parse_scenario(R"([set]
    profile.mud_shape.fan = 2
    profile.rigid_tags = "body"
    wheels.surfaces = [{name = "ice", deposit = {wet = 0.1}}]
    wheels.ground_mask = "vehicle"
    impact.set = "shipped"
    row.pitch = 2
    [vehicle]
    model = "trailer")",
                                           {"short.toml"});
  Json set = merged(tables_of(scenario.settings), set_of(*scenario.vehicles.at(0).vehicle));
  set.update(tables_of(scenario.settings.feedback.impact.set.rows.at(0)));
  expect_holds(set, said_by(R"(profile.mud_shape = {fan = 2, arches = 0.45}
    profile.rigid_tags = ["body"]
    wheels.surfaces = [{name = "ice", deposit = {wet = 0.1}}, {name = "default"}]
    wheels.ground_mask = "vehicle"
    row.pitch = [2, 2])"));
}

TEST(Version1, WhatAScenarioLeavesOutKeepsItsDefault) {
  const Scenario bare = parse_scenario(R"(vehicle = [{}]
    peer = [{name = "ann"}]
    obstacle = [{size = [1, 2, 3]}, {size = [1, 2, 3]}]
    crusher = [{}]
    car_wash = [{}]
    prop = [{definition = "window"}, {definition = "window", count = 2}]
    tree = [{species = "lamp_post"}, {species = "lamp_post", count = 2}]
    action = [{do = "drive"}, {do = "launch"}, {do = "repair"}, {do = "wash"},
              {do = "fill", channel = "mud"}, {do = "shatter"}, {do = "save", file = "world.save"},
              {do = "hit", at = [0, 0.6, 2.2], direction = [0, 0, -1], speed = 5},
              {do = "play_impact", tag = "Impact", at = [0, 0, 0]}])",
                                       {Scratch() / "bare.toml"});
  // Scenery's ids come from these names.
  expect_holds(keys_of(bare), said_by(R"(duration = 5
    step_rate = 60
    seed = 1
    link = {latency = 0, jitter = 0, loss = 0}
    vehicle = [{name = "car", model = "sedan", at = [0, 0, 0], heading = 0, speed = 0, owner = "server"}]
    peer = [{joins = 0}]
    obstacle = [{name = "box", shape = "box", mass = 0, surface = "asphalt"}, {name = "box2"}]
    crusher = [{name = "crusher", size = [3.6, 3, 6.5]}]
    car_wash = [{name = "car_wash", size = [3.6, 3, 6.5]}]
    prop = [{name = "prop", count = 1}, {name = "prop2", spacing = 1.6}]
    tree = [{name = "tree", count = 1}, {name = "tree2", spacing = 8}]
    action = [{time = 0, target = "car", throttle = 0, steer = 0, brake = 0, handbrake = 0},
              {pitch = 0, roll = 0, speed = 0}, {amount = 1, radius = 0}, {amount = 1, radius = 0},
              {amount = 1}, {target = "", velocity = [0, 0, 0]}, {target = "the world"},
              {face = "point"}, {intensity = 1, surface = ""}])"),
               pose_tolerance);
}

}  // namespace
}  // namespace crumple::testing::version_1
