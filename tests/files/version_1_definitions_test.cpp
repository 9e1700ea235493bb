// Each text format but the scenario's, as the first release read it.

#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/tree.h"
#include "effects/effect_set.h"
#include "files/version_1.h"

namespace crumple::testing::version_1 {
namespace {

std::string_view axis_text(authoring::Axis axis) { return name_of(axis); }

/// Only the keys that are marked as given, since fitting guesses the rest.
template <typename Settings>
Json given_of(const authoring::Given<Settings>& given) {
  Settings values;
  given.apply_to(values);
  return tables_of(values);
}

Json read_vehicle(const std::string& path) {
  const authoring::VehicleSettings read = must(authoring::read_vehicle_file(path));
  const auto wheel = [](const authoring::Wheel& each) -> Json {
    return {{"name", each.name},
            {"centre", json_of(each.centre)},
            {"radius", each.radius},
            {"width", each.width},
            {"nodes", each.nodes}};
  };
  const auto group = [](const authoring::MeshGroup& each) {
    return merged(merged(given_of(each.hinge), given_of(each.glazing)),
                  {{"name", each.name},
                   {"nodes", each.nodes},
                   {"materials", each.materials},
                   {"on", or_null(each.on)}});
  };
  const auto shape = [](const CollisionShape& each) -> Json {
    return {{"min", json_of(each.bounds().min)},
            {"max", json_of(each.bounds().max)},
            {"points", points_of(each.points)},
            {"radius", each.radius}};
  };
  const auto listed = [](const auto& items, const auto& convert) {
    return items ? list_of(*items, convert) : Json();
  };
  return merged(tables_of(read.profile), {{"model", as_written(read.model)},
                                          {"forward", or_null(read.forward, axis_text)},
                                          {"up", or_null(read.up, axis_text)},
                                          {"length", or_null(read.length)},
                                          {"mass", or_null(read.mass)},
                                          {"tessellate", read.tessellate},
                                          {"wheel", listed(read.wheels, wheel)},
                                          {"part", listed(read.parts, group)},
                                          {"glass", listed(read.glass, group)},
                                          {"collision", listed(read.collision, shape)}});
}

Json stance_of(const authoring::Stance& stance) {
  return {{"model", as_written(stance.model)},
          {"up", name_of(stance.up)},
          {"heading", glm::degrees(stance.heading)}};
}

Json read_prop(const std::string& path) {
  const authoring::PropSettings read = must(authoring::read_prop_file(path));
  const auto bake = [](const authoring::BakeSettings& given) -> Json {
    using enum authoring::Cut;
    const std::map<authoring::Cut, std::string> cuts{
        {parts, "parts"}, {voronoi, "voronoi"}, {whole, "whole"}};
    return {{"cut", cuts.at(given.cut)},
            {"pieces", given.pieces},
            {"grain", json_of(given.grain)},
            {"stretch", given.stretch},
            {"seed", given.seed},
            {"thickness", given.thickness},
            {"inside", colour_text(given.inside)}};
  };
  const Json own = merged(stance_of(read.stance),
                          {{"height", or_null(read.stance.height)}, {"mass", or_null(read.mass)}});
  return merged(tables_of(read.profile), {{"prop", own}, {"bake", or_null(read.bake, bake)}});
}

Json read_species(const std::string& path) {
  const authoring::TreeSettings read = must(authoring::read_tree_file(path));
  return merged(given_of(read.species), {{"tree", stance_of(read.stance)}});
}

Json sounds_of(const std::vector<ImpactSound>& sounds) {
  return list_of(sounds, [](const ImpactSound& sound) -> Json {
    return {{"name", as_written(sound.name)}, {"length", sound.length}};
  });
}

Json row_of(const ImpactRow& row) {
  const auto exception = [](const SurfaceOverride& each) -> Json {
    return {{"surfaces", each.surfaces},
            {"sounds", or_null(each.sounds, sounds_of)},
            {"effect", or_null(each.effect)}};
  };
  return merged(tables_of(row).at("row"), {{"tag", row.tag},
                                           {"sounds", sounds_of(row.sounds)},
                                           {"effect", row.effect},
                                           {"override", list_of(row.overrides, exception)}});
}

Json layer_of(const app::EffectLayer& layer) {
  using enum app::ParticleShape;
  const std::map<app::ParticleShape, std::string> shapes{
      {sliver, "sliver"},   {glint, "glint"},   {leaf, "leaf"},   {flake, "flake"}, {clod, "clod"},
      {droplet, "droplet"}, {streak, "streak"}, {flash, "flash"}, {puff, "puff"}};
  const auto ends = [](app::FloatRange range) { return Json{range.least, range.most}; };
  return {{"shape", shapes.at(layer.shape)},
          {"count", layer.count},
          {"scrape_rate", layer.scrape_rate},
          {"rolling_rate", layer.rolling_rate},
          {"tags", layer.tags},
          {"min_intensity", layer.min_intensity},
          {"offset", json_of(layer.offset)},
          {"radius", json_of(layer.radius)},
          {"speed", ends(layer.speed)},
          {"spread", ends(layer.spread)},
          {"lift", ends(layer.lift)},
          {"outward", ends(layer.outward)},
          {"inherit", ends(layer.inherit)},
          {"gravity", layer.gravity},
          {"drag", layer.drag},
          {"bounce", layer.bounce},
          {"settles", layer.settles},
          {"flutter", layer.flutter},
          {"spin", layer.spin},
          {"life", ends(layer.life)},
          {"size", ends(layer.size)},
          {"growth", layer.growth},
          {"colour", Json::array({colour_text(layer.colour), colour_text(layer.other_colour)})},
          {"opacity", layer.opacity}};
}

/// The file's own `count`, which come before the shipped ones.
Json read_own_effects(const std::string& path, std::size_t count) {
  app::EffectSet set = app::read_effects(path);
  EXPECT_NE(set.find("splinters"), nullptr);
  set.effects.resize(count);
  const auto effect = [](const app::Effect& each) -> Json {
    return {{"name", each.name},
            {"min_rolling_intensity", each.min_rolling_intensity},
            {"layer", list_of(each.layers, layer_of)}};
  };
  return {{"budget", set.budget}, {"effect", list_of(set.effects, effect)}};
}

TEST(Version1, AVehicleFileGivesEveryValue) {
  expect_holds(read_vehicle(path_of("vehicle.toml")), said_in("vehicle.toml"));

  const authoring::VehicleSettings read =
      must(authoring::read_vehicle_file(path_of("vehicle.toml")));
  EXPECT_TRUE(read.has_zones());
  EXPECT_TRUE(read.has_max_displacement());
  using enum CollisionShape::Kind;
  EXPECT_EQ(list_of(must(read.collision), &CollisionShape::kind),
            Json::array({hull, hull, sphere, capsule}));
}

TEST(Version1, APropFileGivesEveryValue) {
  expect_holds(read_prop(path_of("prop.toml")), said_in("prop.toml"));
}

TEST(Version1, ASpeciesFileGivesEveryValue) {
  expect_holds(read_species(path_of("species.toml")), said_in("species.toml"));
}

TEST(Version1, ASurfaceTableGivesEveryValue) {
  WorldSettings world;
  world.wheels.surfaces = must(authoring::read_surface_table(path_of("surfaces.toml")));
  std::string& sound = world.wheels.surfaces.rows.at(1).sound;
  EXPECT_TRUE(fs::exists(sound)) << sound;
  sound = as_written(sound);
  expect_holds(tables_of(world).at("wheels").at("surfaces"),
               said_in("surfaces.toml").at("surface"));
}

TEST(Version1, AnImpactSetGivesEveryValueAndKeepsWhatItExtends) {
  const ImpactSet set = must(authoring::read_impact_set(path_of("impacts.toml")));
  EXPECT_THAT(set.failures, ::testing::IsEmpty());

  Json own = said_in("impacts.toml").at("row").at(0);
  own["sounds"][0] = {{"name", "knock.wav"}, {"length", 0.01}};
  own["sounds"][1] = {{"name", "old_thud"}, {"length", 0}};
  ASSERT_FALSE(set.rows.empty());
  expect_holds(row_of(set.rows.back()), own);

  std::vector<ImpactRow> inherited = ImpactSet::shipped().rows;
  const auto changed = std::ranges::find(inherited, "Impact.Prop.Break.Wood", &ImpactRow::tag);
  ASSERT_NE(changed, inherited.end());
  changed->max_voices = 9;
  inherited.push_back(set.rows.back());
  EXPECT_EQ(list_of(set.rows, row_of), list_of(inherited, row_of));
}

TEST(Version1, AnEffectsFileGivesEveryValue) {
  expect_holds(read_own_effects(path_of("effects.toml"), 2), said_in("effects.toml"));
}

TEST(Version1, WhatAVehicleFileLeavesOutKeepsItsDefault) {
  const Json read = read_vehicle(Scratch().write("bare.toml", R"(model = "sedan"
    profile.stiffness_zones = [{min = [0, 0, 0], max = [1, 1, 1], stiffness = 2}]
    profile.sensors = [{name = "engine", min = [0, 0, 0], max = [1, 1, 1]}])"));
  expect_holds(read, said_by(R"(model = "sedan"
    tessellate = true
    profile.crush_model = "force"
    profile.stiffness_zones = [{mirrored = false}]
    profile.sensors = [{full_depth = 0.3, thresholds = [0.5]}])"));
  for (const char* key : {"forward", "up", "length", "mass", "wheel", "part", "glass", "collision"})
    EXPECT_EQ(read.at(key), nullptr) << key;
}

TEST(Version1, WhatAPropFileLeavesOutKeepsItsDefault) {
  const Scratch scratch;
  const auto read = [&](const std::string& bake) {
    return read_prop(scratch.write("bare.toml", "prop.model = 'crate'\n" + bake));
  };
  expect_holds(read("[bake]"), said_by(R"(prop = {model = "crate", up = "+y", heading = 0}
    bake = {cut = "parts", pieces = 16, grain = [0, 0, 0], stretch = 4, seed = 1, thickness = 0.01})"));
  EXPECT_EQ(read("").at("bake"), nullptr);
  for (const std::string cut : {"parts", "voronoi", "whole"})
    EXPECT_EQ(read(fmt::format("bake.cut = '{}'", cut)).at("bake").at("cut"), cut);
}

TEST(Version1, WhatAnEffectLeavesOutKeepsItsDefault) {
  const std::string bare = R"([[effect]]
    name = "bare"
    layer = [{shape = "puff", count = 1},
             {shape = "puff", scrape_rate = 1, radius = 2, speed = 3, colour = "#102030"}])";
  expect_holds(read_own_effects(Scratch().write("bare.toml", bare), 1), said_by(R"(budget = 8192
    [[effect]]
    min_rolling_intensity = 0.1
    [[effect.layer]]
    scrape_rate = 0
    rolling_rate = 0
    tags = []
    min_intensity = 0
    offset = [0, 0, 0]
    radius = [0, 0, 0]
    speed = [1, 2]
    spread = [0, 60]
    lift = [0, 0]
    outward = [0, 0]
    inherit = [0.2, 0.5]
    gravity = 1
    drag = 0
    bounce = 0
    settles = true
    flutter = 0
    spin = 0
    life = [1, 1]
    size = [0.05, 0.1]
    growth = 1
    colour = ["#bababa", "#bababa"]
    opacity = 1
    [[effect.layer]]
    count = 0
    radius = [2, 2, 2]
    speed = [3, 3]
    colour = ["#102030", "#102030"])"));
}

TEST(Version1, CheckTellsEachKindApartAndWarnsOfNothing) {
  for (const auto& [file, kind] : {std::pair{"vehicle.toml", "a vehicle with 2 wheels, 2 parts"},
                                   {"prop.toml", "a prop of 18 kg"},
                                   {"species.toml", "a pole"},
                                   {"surfaces.toml", "a surface table"},
                                   {"impacts.toml", "an impact set"},
                                   {"effects.toml", "particle effects"},
                                   {"scenario.toml", "a scenario of 12 s"}}) {
    const Outcome checked = run_crumple({"check", path_of(file)});
    EXPECT_EQ(checked.status, 0) << file;
    EXPECT_THAT(checked.out, HasSubstr(kind));
    EXPECT_EQ(checked.errors, "");
  }
}

}  // namespace
}  // namespace crumple::testing::version_1
