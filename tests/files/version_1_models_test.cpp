// What stored files name but do not hold, as the first release had it.

#include <set>

#include "files/version_1.h"
#include "loading/loading.h"
#include "scenario/reading.h"
#include "scenario/stage.h"

namespace crumple::testing::version_1 {
namespace {

/// m.
constexpr double size_tolerance = 1e-3;

/// Saves match parts and panes by name, and are held to `max_displacement` as they load.
Json fit_of(const std::string& model) {
  WorldSettings world;
  const authoring::Vehicle vehicle = app::load_vehicle({.model = model}, world);
  return {{"parts", list_of(vehicle.parts, &authoring::MeshGroup::name)},
          {"panes", list_of(vehicle.glass, &authoring::MeshGroup::name)},
          {"wheels", vehicle.wheels.size()},
          {"max_displacement", vehicle.definition.profile().max_displacement},
          {"forward", name_of(vehicle.forward)},
          {"up", name_of(vehicle.up)},
          {"size", json_of(vehicle.size)},
          {"mass", vehicle.mass}};
}

authoring::Model built_in(const std::string& name) {
  if (name == "sedan") return content::sedan_model();
  if (name == "trailer") return content::trailer_model();
  if (std::optional<authoring::Model> prop = content::prop_model(name)) return std::move(*prop);
  return must(content::tree_model(name));
}

Json outline_of(const authoring::Model& model) {
  std::set<std::string> nodes;
  std::set<std::string> materials;
  for (const authoring::Mesh& mesh : model.meshes) {
    nodes.insert(mesh.path.begin(), mesh.path.end());
    materials.insert(model.materials.at(mesh.material).name);
  }
  return {{"nodes", nodes}, {"materials", materials}, {"size", json_of(model.bounds().size())}};
}

/// By the name of each group. Its ids, which count up by one, are text so as to be compared
/// exactly.
Json scenery_of(const std::string& scenario) {
  const app::Stage stage(app::read_scenario({scenario}), app::engine_names().front());
  Json groups;
  for (const app::PlacedScenery& group : stage.lab().scenery()) {
    const std::vector<Placement>& units = group.placements;
    for (std::size_t index = 0; index < units.size(); ++index)
      EXPECT_EQ(units[index].id, units[0].id + index) << group.name;
    groups[group.name] = {{"first_id", std::to_string(units.at(0).id)},
                          {"count", units.size()},
                          {"first_at", json_of(units.front().pose.position)},
                          {"last_at", json_of(units.back().pose.position)}};
  }
  return groups;
}

TEST(Version1, TheBuiltInVehiclesKeepTheirPartsAndPanes) {
  for (const char* name : {"sedan", "trailer"}) {
    SCOPED_TRACE(name);
    expect_holds(fit_of(name), frozen("models.json").at("fitted").at(name), size_tolerance);
  }
}

TEST(Version1, FittingGuessesTheSamePartsAndPanes) {
  expect_holds(fit_of(path_of("car.obj")), frozen("models.json").at("fitted").at("car.obj"),
               size_tolerance);
}

TEST(Version1, TheBuiltInModelsKeepTheirNodesMaterialsAndSizes) {
  const Json models = frozen("models.json").at("built_in");
  ASSERT_EQ(models.size(), 9U);
  for (const auto& [name, was] : models.items()) {
    SCOPED_TRACE(name);
    const Json now = outline_of(built_in(name));
    expect_holds(now.at("size"), was.at("size"), size_tolerance);
    using Names = std::vector<std::string>;
    for (const char* list : {"nodes", "materials"})
      EXPECT_THAT(now.at(list).get<Names>(), ::testing::IsSupersetOf(was.at(list).get<Names>()));
  }
}

TEST(Version1, TheProvingGroundKeepsItsSceneryIds) {
  expect_holds(scenery_of("proving_ground"), frozen("models.json").at("proving_ground"),
               size_tolerance);
}

}  // namespace
}  // namespace crumple::testing::version_1
