#include "scenario/track_reading.h"

#include "crumple/authoring/typed_text.h"

namespace crumple::app {

Key surface_key(std::string& to, const SurfaceTable& table) {
  return {"surface", [&table, &to](Node node) {
            to = authoring::lower_case(authoring::to_text(node));
            if (!table.failure.empty()) return;
            // The shipped ones can always be drawn and driven on, whatever the table has rows
            // for.
            std::set<std::string> known{"default"};
            for (const SurfaceTable& each : {table, SurfaceTable::shipped()}) {
              for (const Surface& row : each.rows) {
                known.insert(row.name);
                known.insert(row.materials.begin(), row.materials.end());
              }
            }
            const std::vector<std::string_view> names(known.begin(), known.end());
            to = authoring::lower_case(names[authoring::to_choice(node, names)]);
          }};
}

void TrackReader::read_ground(Node table) {
  GroundPatch& patch = scenario_.ground.emplace_back();
  float heading = 0.0F;
  problems_.read_table("ground", table,
                       {required(surface_key(patch.surface, scenario_.settings.wheels.surfaces)),
                        place_key("at", patch.pose.position), required(area_key(patch.size)),
                        angle_key("heading", heading)});
  patch.pose = {patch.pose.position * WorldPoint(1, 0, 1), rotation_from(heading)};
}

void TrackReader::read_obstacle(Node table) {
  constexpr std::array<std::string_view, 4> shapes{"box", "pole", "ramp", "rail"};
  ScenarioObstacle& added = scenario_.obstacles.emplace_back();
  Obstacle& obstacle = added.obstacle;
  PlacementKeys placement;
  bool knows_shape = true;
  const auto read_shape = [&](Node node) {
    knows_shape = false;
    obstacle.shape = static_cast<Obstacle::Shape>(authoring::to_choice(node, shapes));
    knows_shape = true;
  };
  const auto read_size = [&](Node node) {
    // A pole's z is not used, so it may be 0.
    const bool is_pole = obstacle.shape == Obstacle::Shape::pole || !knows_shape;
    obstacle.size = authoring::to_vector(node, Unit::metres, is_pole ? 0.0 : 0.02, largest_size);
    if (!is_pole) return;
    obstacle.size.z = obstacle.size.x;
    if (std::min(obstacle.size.x, obstacle.size.y) < 0.02F)
      refuse("found a pole {} m across and {} high; allowed: from 0.02 m", obstacle.size.x,
             obstacle.size.y);
  };
  problems_.read_table(
      "obstacle", table,
      placement.with({names_.key(added.name),
                      {"shape", read_shape},
                      required({"size", read_size}),
                      number_key("mass", obstacle.mass, Unit::kilograms, 0.01, 1e7),
                      surface_key(obstacle.surface, scenario_.settings.wheels.surfaces)}));
  obstacle.pose = {placement.pose().to_world({0, 0.5F * obstacle.size.y, 0}),
                   placement.pose().rotation};
  added.is_labelled = !added.name.empty();
  if (added.name.empty())
    added.name = names_.spare(std::string(shapes[static_cast<std::size_t>(obstacle.shape)]));
}

void TrackReader::read_machine(Node table, MachinePlace::Kind kind, const std::string& stem) {
  MachinePlace& place = scenario_.machines.emplace_back(MachinePlace{kind});
  float heading = 0.0F;
  problems_.read_table(
      stem, table,
      {names_.key(place.name), place_key("at", place.pose.position), angle_key("heading", heading),
       vector_key("size", place.size, Unit::metres, 1, 60)});
  place.pose.rotation = rotation_from(heading);
  if (place.name.empty()) place.name = names_.spare(stem);
}

}  // namespace crumple::app
