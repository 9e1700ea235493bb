#include <nlohmann/json.hpp>

#include "crumple/authoring/export.h"
#include "support/files.h"
#include "support/vehicles.h"

namespace crumple::testing {
namespace {

using authoring::Model;
using authoring::read_model;
using Json = nlohmann::json;

/// The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), whose corners also serve as three translations.
Json triangle() {
  return Json::parse(R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
}

Result<Model> read_changed(std::initializer_list<std::pair<const char*, const char*>> changes) {
  Json json = triangle();
  for (const auto& [pointer, value] : changes)
    json[Json::json_pointer(pointer)] = Json::parse(value);
  return read_model(Scratch().write("model.gltf", json.dump()));
}

TEST(Import, ConformanceFilesReadToTheirFigures) {
  SKIP_WITHOUT_SHARED_MODELS();
  const auto around = [](Vec3 half) { return Box{-half, half}; };
  const Box square{{0, 0, 0}, {1, 1, 0}};
  const std::map<std::string, std::pair<std::size_t, Box>> figures{
      {"interleaved", {12, around(Vec3(0.5F))}},
      {"draco", {12, around(Vec3(0.5F))}},
      {"base64", {12, around(Vec3(0.5F))}},
      {"quantized", {12, around(Vec3(1))}},
      {"spaces", {12, around(Vec3(1))}},
      {"sparse", {12, {{0, 0, 0}, {6, 4, 0}}}},
      {"no-indices", {1, square}},
      {"unicode", {2, square}},
      {"multiple-scenes", {2, square}},
      {"primitive-modes", {16, {}}},
      {"negative-scale", {7724, around({5.162F, 4.454F, 0.5F})}},
      {"orientation", {524, around(Vec3(5.331F))}},
      {"rigged", {188, around({1, 4.575F, 1})}}};
  std::size_t read = 0;
  for (const auto& entry : fs::recursive_directory_iterator(shared_model("conformance"))) {
    if (!entry.path().extension().string().starts_with(".gl")) continue;
    SCOPED_TRACE(entry.path());
    const auto& [triangles, box] = figures.at(entry.path().parent_path().filename());
    const Model model = must(read_model(entry.path()));
    EXPECT_EQ(model.triangle_count(), triangles);
    EXPECT_THAT(model.warnings, ::testing::IsEmpty());
    if (!box.empty())
      EXPECT_LT(
          glm::distance(model.bounds().min, box.min) + glm::distance(model.bounds().max, box.max),
          0.003F);
    EXPECT_EQ(must(authoring::fit(model)).source_triangles, triangles);
    ++read;
  }
  EXPECT_EQ(read, figures.size());
}

TEST(Import, AMirroredNodeStillFacesOutwards) {
  EXPECT_EQ(must(read_changed({})).meshes[0].normals[0], Vec3(0, 0, 1));
  EXPECT_EQ(must(read_changed({{"/nodes/0/scale", "[-1, 1, 1]"}})).meshes[0].normals[0],
            Vec3(0, 0, 1));
}

TEST(Import, AppliesInstancesAndDefaultMorphWeights) {
  const Model instanced =
      must(read_changed({{"/nodes/0/extensions",
                          R"({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})"}}));
  EXPECT_EQ(instanced.triangle_count(), 3);
  EXPECT_EQ(instanced.bounds().max, Vec3(2, 2, 0));
  const Model morphed =
      must(read_changed({{"/meshes/0/primitives/0/targets", R"([{"POSITION": 0}])"},
                         {"/meshes/0/weights", "[0.5]"}}));
  EXPECT_EQ(morphed.bounds().max, Vec3(1.5F, 1.5F, 0));
}

TEST(Import, AMissingTextureIsAWarningAndWebpIsRead) {
  const Model model = must(read_changed(
      {{"/images",
        R"([{"uri": "lost.png"}, {"uri": "data:image/webp;base64,UklGRhwAAABXRUJQVlA4TA8AAAAvAAAAAAcQ/Y/+ByKi/wEA"}])"},
       {"/textures", R"([{"source": 0}, {"extensions": {"EXT_texture_webp": {"source": 1}}}])"},
       {"/materials", R"([{"normalTexture": {"index": 0}, "emissiveTexture": {"index": 1}}])"}}));
  EXPECT_THAT(model.warnings,
              ::testing::ElementsAre(HasSubstr("texture \"lost.png\" is left out")));
  EXPECT_EQ(model.materials[0].normal_map.texture, -1);
  EXPECT_THAT(model.materials[0].gltf, ::testing::Not(HasSubstr("normalTexture")));
  EXPECT_THAT(must(authoring::decode(model.images.at(0))).rgba,
              ::testing::ElementsAre(255, 0, 0, 255));
}

TEST(Import, DamagedFilesAreRefusedWithTheCause) {
  const std::vector<std::array<const char*, 3>> cases{
      {"/accessors/0/count", "4", "does not fit its buffer view"},
      {"/accessors/0/count", "4000000000", "allowed: up to"},
      {"/accessors/0/byteOffset", "-4", "\"byteOffset\" is -4"},
      {"/accessors/0/type", "\"VEC2\"", "POSITION has 2 components"},
      {"/bufferViews/0/byteLength", "999", "is truncated"},
      {"/buffers/0/uri", "\"lost.bin\"", "lost.bin: there is no such file"},
      {"/nodes/0/mesh", "5", "item 5 of \"meshes\""},
      {"/nodes/0/children", "[0]", "is its own"},
      {"/nodes", R"([{"mesh": 0, "children": [1]}, {"children": [0]}])", "form a loop"},
      {"/nodes/0/scale", "[1e30, 1, 1]", "not a finite number"},
      {"/nodes/0/name", "7", "not valid glTF: (/nodes/0/name) type must be string, but is number"},
      {"/asset/copyright", "null", "(/asset/copyright) type must be string, but is null"},
      {"/nodes/0/scale", "[1, null, 1]", "(/nodes/0/scale/1) type must be number"},
      {"/meshes/0/primitives/0/material", "9", "uses material 9"},
      {"/meshes/0/primitives/0/mode", "1", "no triangles"},
      {"/asset/version", "\"1.0\"", "allowed: glTF 2"}};
  for (const auto& [pointer, value, message] : cases)
    EXPECT_THAT(refusal(read_changed({{pointer, value}})), HasSubstr(message));
  EXPECT_THAT(
      refusal(read_model(Scratch().write("deep.gltf", "{\"a\":" + std::string(100000, '[')))),
      HasSubstr("nested too deeply"));
}

TEST(Import, EveryTruncationIsRefusedAndNoChangedByteDoesHarm) {
  const authoring::Vehicle vehicle =
      must(authoring::fit({{box_mesh("box", car_box)}}, {.tessellate = false}));
  const std::string whole = authoring::glb_bytes(vehicle, vehicle.model.meshes);
  const Scratch scratch;
  ASSERT_EQ(must(read_model(scratch.write("box.glb", whole))).triangle_count(), 12);
  Dice dice(1);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    ASSERT_FALSE(read_model(scratch.write("box.glb", whole.substr(0, at)))) << at;
    std::string changed = whole;
    changed[at] = static_cast<char>(dice.below(2) == 0 ? '0' + dice.below(10) : dice.below(256));
    if (const Result<Model> model = read_model(scratch.write("box.glb", changed)))
      ASSERT_TRUE(is_finite(model->bounds().size())) << at;
  }
}

TEST(Import, TakesItsOwnPathAsItIsGiven) {
  const Scratch scratch;
  const std::string file = scratch.write("Cars/Ünï code.GLTF", "\xef\xbb\xbf" + triangle().dump());
  EXPECT_EQ(must(read_model(file)).triangle_count(), 1);
  EXPECT_THAT(refusal(read_model(scratch / "Cars\\Ünï code.GLTF")), HasSubstr("no such file"));
}

TEST(Import, ReadsObjWithItsGroupsAndMaterials) {
  const Scratch scratch;
  scratch.write("car.mtl", "newmtl Tint\nKd 0.1 0.2 0.3\nd 0.5\n");
  const Model model = must(read_model(scratch.write(
      "car.obj",
      "mtllib car.mtl\no Pane\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl Tint\nf 1 2 3 4\n")));
  ASSERT_EQ(model.triangle_count(), 2);
  EXPECT_EQ(model.meshes[0].name(), "Pane");
  EXPECT_EQ(model.materials[model.meshes[0].material].colour, glm::vec4(0.1F, 0.2F, 0.3F, 0.5F));
}

}  // namespace
}  // namespace crumple::testing
