#include <nlohmann/json.hpp>

#include "crumple/authoring/impact_set.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/cooked.h"
#include "loading/loading.h"
#include "net/fingerprint.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

class CookCommand : public ::testing::Test {
 protected:
  Outcome run_cook(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"cook", "--out", out});
    return run_crumple(arguments);
  }

  Cooked cook(const std::vector<std::string>& arguments) const {
    const Outcome outcome = run_cook(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    const std::string text = contents_of(out);
    return must(read_cooked(Bytes(text.begin(), text.end())));
  }

  /// An impact set beside its sound, which is 8 samples of silence.
  std::string write_bells(const std::string& folder) const {
    using namespace std::string_literals;
    scratch.write(folder + "/sounds/ding.wav",
                  "RIFF\x34\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0\2\0\x10\0"
                  "data\x10\0\0\0"s +
                      std::string(16, '\0'));
    return scratch.write(folder + "/bells.toml",
                         "[[row]]\ntag = 'Impact'\nsounds = ['sounds/ding.wav', 'dong']");
  }

  Scratch scratch;
  std::string out = scratch / "game.cooked";
};

void expect_same_mesh(const CookedMesh& found, const authoring::Mesh& source) {
  EXPECT_TRUE(
      std::tie(found.path, found.material, found.positions, found.normals, found.indices) ==
      std::tie(source.path, source.material, source.positions, source.normals, source.indices));
  EXPECT_EQ(found.attributes.size(), source.attributes.size());
}

void expect_same_vehicle(const CookedVehicle& found, const std::string& model) {
  WorldSettings unused;
  const authoring::Vehicle source = app::load_vehicle({.model = model}, unused);
  const BodyDefinition definition = must(BodyDefinition::create(found.description));
  EXPECT_EQ(fingerprint_of(definition), fingerprint_of(source.definition));
  Body cooked(definition);
  Body uncooked(source.definition);
  EXPECT_EQ(batter(cooked, 10, 1).size(), batter(uncooked, 10, 1).size());
  EXPECT_TRUE(cooked.is_dented());
  EXPECT_EQ(cooked.hash(), uncooked.hash());
  EXPECT_TRUE(found.description.collision == source.definition.description().collision);
  EXPECT_EQ(found.mass, source.mass);
  EXPECT_EQ(found.centre_of_mass, source.centre_of_mass);
  EXPECT_EQ(found.wheels.at(3).width, source.wheels.at(3).width);
  EXPECT_EQ(found.model.images.size(), source.model.images.size());

  using enum CookedMesh::Role;
  const std::map<CookedMesh::Role, std::string_view> names{
      {body, "body"}, {wheel, "wheel"}, {part, "part"}, {glass, "glass"}};
  ASSERT_EQ(found.model.meshes.size(), source.model.meshes.size());
  for (std::size_t index = 0; index < source.roles.size(); ++index) {
    const CookedMesh& mesh = found.model.meshes[index];
    const authoring::MeshRole& role = source.roles[index];
    expect_same_mesh(mesh, source.model.meshes[index]);
    EXPECT_EQ(std::tuple(names.at(mesh.role), mesh.index, mesh.part, mesh.is_inside, mesh.deforms),
              std::tuple(name_of(role.role), role.index, role.part, role.is_inside,
                         source.deforms(index)));
  }
}

TEST_F(CookCommand, TheCookedSedanDentsAsTheUncookedOneDoes) {
  expect_same_vehicle(cook({"sedan"}).vehicles.at(0), "sedan");
}

TEST_F(CookCommand, SoDoesSomeoneElsesCar) {
  SKIP_WITHOUT_SHARED_MODELS();
  const std::string model = shared_model("kaykit-sedan/car_sedan.gltf");
  expect_same_vehicle(cook({model}).vehicles.at(0), model);
}

TEST_F(CookCommand, PropsKeepTheirPiecesAndSpeciesTheirLeaves) {
  const Cooked cooked = cook({"picket_fence", "Birch"});
  const CookedProp& fence = cooked.props.at(0);
  const authoring::Prop baked = app::load_prop("picket_fence");
  EXPECT_EQ(fingerprint_of(fence.description), fingerprint_of(baked.description()));
  ASSERT_EQ(fence.description.pieces.size(), baked.pieces.size());
  std::size_t next = baked.model.meshes.size();
  for (std::size_t piece = 0; piece < baked.pieces.size(); ++piece) {
    for (const authoring::Mesh& source : baked.pieces[piece].meshes) {
      const CookedMesh& mesh = fence.model.meshes.at(next++);
      expect_same_mesh(mesh, source);
      EXPECT_EQ(std::pair(mesh.role, mesh.index), std::pair(CookedMesh::Role::piece, piece));
    }
  }

  const CookedSpecies& birch = cooked.species.at(0);
  const app::SceneryModel tree = app::load_tree("birch");
  EXPECT_TRUE(birch.species == std::get<authoring::Tree>(tree.thing).species);
  EXPECT_FALSE(birch.coarse.meshes.empty());
  const auto leaves =
      std::ranges::find(birch.model.materials, CookedMaterial::Alpha::mask, &CookedMaterial::alpha);
  ASSERT_NE(leaves, birch.model.materials.end());
  const Bytes& image = birch.model.images.at(must(leaves->colour_map.image)).bytes;
  EXPECT_GT(must(authoring::decode({"", {image.begin(), image.end()}})).width, 16);
}

TEST_F(CookCommand, TablesAreCookedAndTheBytesDoNotDependOnTheirFolder) {
  const std::string ice = scratch.write("ice.toml", "[[surface]]\nname = 'ice'\neffect = 'frost'");
  const Cooked cooked = cook({"trailer", "crate", "oak", ice, write_bells("here")});
  EXPECT_TRUE(cooked.surface_tables.at(0).table.rows ==
              must(authoring::read_surface_table(ice)).rows);
  const std::vector<ImpactSound> sounds{{"sounds/ding.wav", 0.001F}, {"dong"}};
  EXPECT_TRUE(cooked.impact_sets.at(0).set.rows.at(0).sounds == sounds);
  const std::string first = contents_of(out);
  cook({"trailer", "crate", "oak", ice, write_bells("far/away")});
  EXPECT_TRUE(contents_of(out) == first);
}

TEST_F(CookCommand, SettingsNamesAndModelsFollowTheFlags) {
  const Cooked cooked = cook({"van=trailer", "crate", "oak", write_bells("."), "--no-models",
                              "--set", "profile.buckle=1", "--set", "prop.break_speed=36km/h",
                              "--set", "tree.mass=1t", "--set", "row.max_voices=9"});
  EXPECT_EQ(cooked.vehicles.at(0).name, "van");
  EXPECT_EQ(cooked.vehicles[0].description.profile.buckle, 1);
  EXPECT_FLOAT_EQ(cooked.props.at(0).description.profile.break_speed, 10);
  EXPECT_EQ(cooked.species.at(0).species.mass, 1000);
  EXPECT_EQ(cooked.impact_sets.at(0).set.rows.at(0).max_voices, 9);
  EXPECT_LT(fs::file_size(out), 30000U);

  const auto report = nlohmann::json::parse(run_cook({"crate", "box=crate", "--json"}).out);
  EXPECT_EQ(report["props"], nlohmann::json::array({"crate", "box"}));
  EXPECT_EQ(report["bytes"], fs::file_size(out));
}

TEST_F(CookCommand, EveryProblemIsListedAndTheEarlierFileStays) {
  cook({"crate"});
  const std::string earlier = contents_of(out);
  const Outcome outcome = run_cook({"brich", "crate", "Crate=window", scratch / "gone.glb", "=oak",
                                    out, scratch.write("level.toml", "duration = 1"),
                                    scratch.write("elm.toml", "[tree]\nmodel = 'oak'\nmass = -1")});
  EXPECT_EQ(outcome.status, 2);
  for (const char* problem :
       {"did you mean \"birch\"", "crate is called \"Crate\" too", "gone.glb: there is no such",
        "the name is empty", "cooked already", "reads as a scenario", "tree.mass"})
    EXPECT_THAT(outcome.errors, HasSubstr(problem));
  EXPECT_THAT(run_cook({"crate", "--set", "debris.max_live=1"}).errors, HasSubstr("not cooked"));
  EXPECT_TRUE(contents_of(out) == earlier);

  EXPECT_EQ(run_crumple({"cook", "crate", "--out", scratch / "level.toml"}).status, 2);
  EXPECT_EQ(contents_of(scratch / "level.toml"), "duration = 1");
}

TEST_F(CookCommand, CheckKnowsACookedFileByAnyName) {
  cook({"crate", "window", "lamp_post"});
  const std::string bytes = contents_of(out);
  EXPECT_THAT(
      run_crumple({"check", scratch.write("data.bin", bytes)}).out,
      HasSubstr("a cooked file of version 1 with props: crate, window; species: lamp_post"));
  const Outcome cut = run_crumple({"check", scratch.write("data.bin", bytes.substr(0, 100))});
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.errors, HasSubstr("data.bin: the cooked file is damaged or cut short"));
}

}  // namespace
}  // namespace crumple::testing
