#include <fmt/core.h>

#include "files/samples.h"

namespace crumple::testing {
namespace {

const std::string outside_text = "it lies outside the model's folder";

std::string one_pixel() { return authoring::encode_png({1, 1, {1, 2, 3, 4}}).bytes; }

/// Ways for a model in `car` to name `car-private/NAME`, which is written.
Words ways_out(const Scratch& scratch, const std::string& name, const std::string& bytes) {
  const std::string file = scratch.write("car-private/" + name, bytes);
  fs::create_directories(scratch / "car/inner");
  fs::create_symlink(file, scratch / ("car/link-" + name));
  std::error_code is_there;
  fs::create_directory_symlink(scratch / "car-private", scratch / "car/door", is_there);
  return {file,
          "../car-private/" + name,
          "..\\CAR-PRIVATE\\" + name,
          "inner/../../car-private/" + name,
          "link-" + name,
          "door/" + name,
          "door/../car-private/" + name};
}

TEST(ModelFolder, GltfReadsNothingOutsideUnlessItIsAllowed) {
  const Scratch scratch;
  const std::vector<fs::path> allowed{scratch / "car-private"};
  Words buffers = ways_out(scratch, "a.bin", Sample().buffer);
  buffers.emplace_back("%2e%2E%2fcar-private%5Ca.bin");
  for (const std::string& uri : buffers) {
    Sample sample;
    sample.json["buffers"][0]["uri"] = uri;
    const std::string file = sample.write(scratch);
    EXPECT_THAT(refusal(authoring::read_model(file)), HasSubstr(outside_text)) << uri;
    EXPECT_EQ(must(authoring::read_model(file, allowed)).triangle_count(), 4) << uri;
  }
  for (const std::string& uri : ways_out(scratch, "a.png", one_pixel())) {
    Sample sample;
    sample.with("/textures", R"([{"source": 0}])").json["images"][0]["uri"] = uri;
    const std::string file = sample.write(scratch);
    const authoring::Model model = must(authoring::read_model(file));
    EXPECT_TRUE(model.images.empty()) << uri;
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr(outside_text)));
    EXPECT_EQ(must(authoring::read_model(file, allowed)).images.size(), 1) << uri;
  }
  EXPECT_THAT(refusal(authoring::read_model(
                  Sample().with("/buffers/0/uri", R"("link-a.bin%00/../car.bin")").write(scratch))),
              HasSubstr("there is no such file"));
}

TEST(ModelFolder, NorDoObjAndItsLibrary) {
  const Scratch scratch;
  const std::vector<fs::path> allowed{scratch / "car-private"};
  const auto red_of = [](const authoring::Model& model) {
    return model.materials.at(model.meshes.at(0).material).colour.r;
  };
  for (const std::string& path : ways_out(scratch, "a.mtl", "newmtl Paint\nKd 0.25 0 0\n")) {
    const std::string file =
        scratch.write("car/car.obj", fmt::format("mtllib {}\n{}", path, tetrahedron_obj));
    const authoring::Model model = must(authoring::read_model(file));
    EXPECT_NE(red_of(model), 0.25F) << path;
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr(outside_text)));
    EXPECT_EQ(red_of(must(authoring::read_model(file, allowed))), 0.25F) << path;
  }
  const std::string file = scratch.write("car/car.obj", "mtllib car.mtl\n" + tetrahedron_obj);
  for (const std::string& path : ways_out(scratch, "a.png", one_pixel())) {
    scratch.write("car/car.mtl", fmt::format("newmtl Paint\nmap_Kd {}\n", path));
    EXPECT_TRUE(must(authoring::read_model(file)).images.empty()) << path;
    EXPECT_EQ(must(authoring::read_model(file, allowed)).images.size(), 1) << path;
  }
}

TEST(ModelFolder, AnFbxTextureIsFoundByItsNameInAnAllowedFolder) {
  SKIP_WITHOUT_SHARED_MODELS();
  const Scratch scratch;
  const std::string file =
      scratch.write("source/car.fbx", contents_of(shared_model("kaykit-sedan/fbx/car_sedan.fbx")));
  scratch.write("textures/citybits_texture.png", one_pixel());
  EXPECT_THAT(must(authoring::read_model(file)).warnings,
              ::testing::Contains(HasSubstr("--allow-folder")));
  EXPECT_EQ(
      must(authoring::read_model(file, std::array{fs::path(scratch / "textures")})).images.size(),
      1);
}

TEST(ModelFolder, LinksAndDotsThatStayInsideAreFollowed) {
  const Scratch scratch;
  Sample().with("/buffers/0/uri", R"("../car/link.bin")").write(scratch);
  fs::create_symlink("car.bin", scratch / "car/link.bin");
  fs::create_directory_symlink(scratch / "car", scratch / "shortcut");
  EXPECT_EQ(must(authoring::read_model(scratch / "shortcut/car.gltf")).triangle_count(), 4);
}

TEST(ModelFolder, EveryCommandTakesTheFlag) {
  const Scratch scratch;
  scratch.write("buffers/a.bin", Sample().buffer);
  const std::string model = Sample().with("/buffers/0/uri", R"("../buffers/a.bin")").write(scratch);
  const std::string prop = scratch.write("prop.toml", "prop.model = 'car/car.gltf'\n[bake]");
  const std::string tree = scratch.write("tree.toml", "tree.model = 'car/car.gltf'");
  const std::string scenario =
      scratch.write("run.toml",
                    "duration = 0\nvehicle = [{model = 'car/car.gltf'}]\nprop = [{definition = "
                    "'prop.toml', at = [9, 0, 0]}]");
  const std::string table = scratch.write("tests.csv",
                                          "nhtsa_test,config,vehicle,mass_kg,length_m,speed_ms,"
                                          "crush_mean_m\n1,front_rigid,a,900,4,5,0.1");
  const std::string out = "--out=" + scratch / "out";
  for (Words words : std::vector<Words>{{"fit", model},
                                        {"check", model, prop, tree, scenario},
                                        {"crash", model, "--no-media", out},
                                        {"run", scenario, "--no-media", out},
                                        {"bake", prop, "--no-media", out},
                                        {"validate", table, "--model", model, out},
                                        {"cook", model, prop, tree, out + "/game.cooked"}}) {
    const Outcome refused = run_crumple(words);
    EXPECT_EQ(refused.status, 2) << words[0];
    EXPECT_THAT(refused.errors, HasSubstr("--allow-folder"));
    words.insert(words.end(), {"--allow-folder", scratch / "buffers"});
    const Outcome allowed = run_crumple(words);
    EXPECT_EQ(allowed.status, 0) << allowed.errors;
  }
}

}  // namespace
}  // namespace crumple::testing
