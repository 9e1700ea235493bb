#include <cmath>

#include "crumple/authoring/prop.h"
#include "files/samples.h"

namespace crumple::testing {
namespace {

TEST(ExportedModels, UnsoundTrianglesAreLeftOutWithAWarningForEachKind) {
  const authoring::Model model =
      must(Sample({{0, 0, 0},
                   {2, 0, 0},
                   {0, 1, 0},
                   {0, 0, 4},
                   {NAN, 0, 0},
                   {2, -0.0F, 0},
                   {0, INFINITY, 0},
                   {90, 0, 0}},
                  {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 0, 1, 4, 6, 1, 2, 7, 7, 0, 1, 5, 2, 2, 5, 0})
               .read());
  EXPECT_EQ(model.triangle_count(), 4);
  EXPECT_EQ(model.bounds().max, Vec3(2, 1, 4));
  EXPECT_THAT(model.warnings,
              ElementsAre("left out 2 triangles with a corner that is not a finite number; the "
                          "first is in \"Body\"",
                          HasSubstr("left out 2 triangles with two corners in one place"),
                          HasSubstr("left out 1 triangle lying exactly on another")));
  EXPECT_EQ(must(authoring::fit(model)).source_triangles, 9);
  EXPECT_NEAR(must(authoring::bake(model, {.bake = authoring::BakeSettings{}})).volume, 8.0 / 6,
              1e-4);
}

TEST(ExportedModels, TheBackOfASheetAndASliverStay) {
  const authoring::Model model = must(
      Sample({{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {1, 0, 0}}, {0, 1, 2, 2, 1, 0, 0, 3, 1}).read());
  EXPECT_EQ(model.triangle_count(), 3);
  EXPECT_THAT(model.warnings, IsEmpty());
}

TEST(ExportedModels, AVertexThatNoTriangleUsesIsNotKept) {
  const authoring::Model model =
      must(Sample({{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {NAN, 9, 9}}, {0, 1, 2})
               .with("/meshes/0/primitives/0/attributes/NORMAL", "0")
               .read());
  EXPECT_THAT(model.meshes.at(0).positions, ElementsAre(Vec3(0), Vec3(2, 0, 0), Vec3(0, 1, 0)));
}

TEST(ExportedModels, ANodeThatIsHiddenByAScaleOfZeroTakesNoRoom) {
  const authoring::Model model = must(
      Sample()
          .with("/nodes/1",
                R"({"mesh": 0, "name": "Spare", "scale": [0, 0, 0], "translation": [50, 0, 0]})")
          .with("/scenes/0/nodes", "[0, 1]")
          .read());
  EXPECT_EQ(model.bounds().max, Vec3(2, 1, 4));
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("the first is in \"Spare\"")));
}

TEST(ExportedModels, AFlatModelWithNoMaterialsFits) {
  const authoring::Vehicle vehicle =
      must(authoring::fit(must(Sample().with("/nodes/0/scale", "[1, 0, 1]").read())));
  EXPECT_EQ(vehicle.size, Vec3(2, 0, 4));
  EXPECT_EQ(vehicle.model.materials.at(vehicle.model.meshes.at(0).material).name, "default");
}

TEST(ExportedModels, OddScenesGiveTheirMeshOnce) {
  for (const char* scenes : {"[]", R"([{"nodes": [0, 0]}])"})
    EXPECT_EQ(must(Sample().with("/scenes", scenes).read()).triangle_count(), 4) << scenes;
}

TEST(ExportedModels, ATextureThatPointsNowhereIsAWarning) {
  for (const char* images : {"[]", "[{}]", R"([{"bufferView": 9}])"}) {
    EXPECT_THAT(
        must(Sample().with("/images", images).with("/textures", R"([{"source": 0}])").read())
            .warnings,
        ElementsAre(HasSubstr("texture \"image 0\" is left out")));
  }
}

TEST(ExportedModels, WhatCannotBeMendedGivesOneMessage) {
  const std::vector<std::array<const char*, 3>> cases{
      {"/nodes/0/scale", "[0, 0, 0]", "no triangles but those with two corners in one place"},
      {"/scenes/0/nodes", "[]", "it has no triangles"},
      {"/scenes/0/nodes", "[-1]", "\"nodes\" is -1"},
      {"/nodes", R"([{"children": [1]}, {"children": [0]}])", "form a loop"},
      {"/accessors/0/count", "3", "mesh \"Body\" uses vertex 3, but has 3"},
      {"/accessors/0/count", "3.5", "allowed: a whole number"},
      {"/meshes/0/primitives/0/indices", "7", "item 7 of \"accessors\", which has 2"},
      {"/buffers/0", "{}", "buffer 0 has no uri"}};
  for (const auto& [pointer, value, message] : cases)
    EXPECT_THAT(refusal(Sample().with(pointer, value).read()), HasSubstr(message));
}

TEST(ExportedModels, ABufferThatGitLeftAsAPointerIsNotTakenForVertices) {
  Sample sample;
  sample.buffer = "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a');
  EXPECT_THAT(refusal(sample.read()), HasSubstr("car.bin: it is a Git LFS pointer"));
}

TEST(ExportedModels, ObjIsMendedLikewise) {
  const Scratch scratch;
  const authoring::Model model = must(authoring::read_model(scratch.write(
      "car.obj",
      "mtllib lost.mtl\n" + tetrahedron_obj + "v nan 0 0\nf 1 2 5\nf 1 1 2\nf 3 4 2\n")));
  EXPECT_EQ(model.triangle_count(), 4);
  EXPECT_EQ(model.dropped_triangles, 3);
  EXPECT_THAT(model.warnings.at(0), HasSubstr("lost.mtl: there is no such file"));
  EXPECT_THAT(
      refusal(authoring::read_model(scratch.write("car.obj", tetrahedron_obj + "f 1 2 9\n"))),
      HasSubstr("out of range"));
}

TEST(ExportedModels, ObjAndItsLibraryReadAsWindowsSavesThem) {
  const Scratch scratch;
  scratch.write("Looks/Red Paint.MTL",
                "\xef\xbb\xbfnewmtl Paint\r\n# \xa9 Me\r\nKd 0.5 0.25 0\r\n");
  for (const char* library : {"looks\\red paint.mtl", ".\\Looks\\Red Paint.MTL"}) {
    const authoring::Model model = must(authoring::read_model(scratch.write(
        "100%20.OBJ", std::string("\xef\xbb\xbfmtllib ") + library + "\r\n" + tetrahedron_obj)));
    EXPECT_EQ(model.materials.at(model.meshes.at(0).material).colour, glm::vec4(0.5, 0.25, 0, 1));
    EXPECT_THAT(model.warnings, IsEmpty());
  }
}

TEST(ExportedModels, TextThatIsNotUtf8IsNamedAsSuch) {
  const Scratch scratch;
  const auto read = [&](const char* name, const std::string& bytes) {
    return authoring::read_model(scratch.write(name, bytes));
  };
  EXPECT_THAT(refusal(read("a.obj", as_utf16(tetrahedron_obj))), HasSubstr("save it as UTF-8"));
  EXPECT_THAT(refusal(read("a.obj", "o T\xfcr" + tetrahedron_obj.substr(6))),
              HasSubstr("is not UTF-8"));
  EXPECT_THAT(refusal(read("a.gltf", as_utf16(Sample().json.dump()))),
              HasSubstr("save it as UTF-8"));
  scratch.write("a.mtl", as_utf16("newmtl Paint\n"));
  EXPECT_THAT(must(read("a.obj", "mtllib a.mtl\n" + tetrahedron_obj)).warnings,
              ElementsAre(HasSubstr("a.mtl: line 1 is not UTF-8")));
}

}  // namespace
}  // namespace crumple::testing
