#include <numbers>

#include "crumple/authoring/prop.h"
#include "support/vehicles.h"

namespace crumple::testing {
namespace {

using authoring::BakeSettings;
using authoring::Cut;
using authoring::Mesh;
using authoring::Piece;
using authoring::Prop;

constexpr Box post{{-0.1F, 0, -0.1F}, {0.1F, 2, 0.1F}};

Prop baked(std::vector<Mesh> meshes, const BakeSettings& settings) {
  return must(authoring::bake({.meshes = std::move(meshes)}, {.bake = settings}));
}

Mesh inside_out(Mesh mesh) {
  std::ranges::reverse(mesh.indices);
  return mesh;
}

Mesh ring_mesh() {
  constexpr std::uint32_t around = 40;
  constexpr std::uint32_t over = 12;
  Mesh ring{{"ring"}};
  for (std::uint32_t vertex = 0; vertex < around * over; ++vertex) {
    const std::uint32_t i = vertex / over;
    const std::uint32_t j = vertex % over;
    const float u = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / around;
    const float v = 2 * std::numbers::pi_v<float> * static_cast<float>(j) / over;
    ring.positions.emplace_back((1 + 0.3F * std::cos(v)) * std::cos(u),
                                (1 + 0.3F * std::cos(v)) * std::sin(u), 0.3F * std::sin(v));
    const std::uint32_t on = (i + 1) % around * over;
    const std::uint32_t up = (j + 1) % over;
    ring.indices.insert(ring.indices.end(),
                        {vertex, on + j, on + up, vertex, on + up, i * over + up});
  }
  return ring;
}

/// From the triangles that are drawn, which give it only if they close. It is taken about a far
/// point, so that a gap cannot hide.
double drawn_volume(const std::vector<Mesh>& meshes) {
  double volume = 0;
  for (const Mesh& mesh : meshes) {
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
      const auto corner = [&](std::size_t index) {
        return WorldPoint(mesh.positions[mesh.indices[at + index]]) - WorldPoint(7, -9, 11);
      };
      volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
  }
  return volume;
}

Box bounds_of_hull(const Piece& piece) { return CollisionShape::hull(piece.hull).bounds(); }

float total_volume(const Prop& prop) {
  float sum = 0;
  for (const Piece& piece : prop.pieces) sum += piece.volume;
  return sum;
}

TEST(Bake, VoronoiPiecesAreClosedAndAddUpToTheMeshsVolume) {
  const Box room{{-1, 0, -1}, {1, 2, 1}};
  const std::vector<std::vector<Mesh>> solids{
      {box_mesh("post", post)},
      {ring_mesh()},
      {box_mesh("shell", room), inside_out(box_mesh("cavity", room.grown(-0.1F)))}};
  for (const std::vector<Mesh>& solid : solids) {
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
      const Prop prop =
          baked(solid, {Cut::voronoi, 4 * static_cast<int>(seed), {0, seed % 2, 0}, 3, seed});
      ASSERT_EQ(prop.pieces.size(), 4 * seed);
      double sum = 0;
      float mass = 0;
      for (const Piece& piece : prop.pieces) {
        EXPECT_NEAR(drawn_volume(piece.meshes) / piece.volume, 1.0, 0.01);
        EXPECT_TRUE(bounds_of_hull(piece).contains(piece.centre_of_mass));
        sum += drawn_volume(piece.meshes);
        mass += piece.mass;
      }
      EXPECT_NEAR(sum / drawn_volume(solid), 1.0, 0.001) << solid[0].name();
      EXPECT_NEAR(mass / prop.mass, 1.0F, 1e-4F);
    }
  }
}

TEST(Bake, AGrainMakesCellsLongAlongIt) {
  const auto slenderness = [](Vec3 grain) {
    Vec3 size(0.0F);
    for (const Piece& piece :
         baked({box_mesh("board", {{-1, 0, 0}, {1, 2, 0.05F}})}, {Cut::voronoi, 30, grain, 5})
             .pieces) {
      size += bounds_of_hull(piece).size();
    }
    return size.y / size.x;
  };
  EXPECT_NEAR(slenderness(Vec3(0)), 1.0F, 0.25F);
  EXPECT_GT(slenderness({0, 1, 0}), 3.0F);
  EXPECT_LT(slenderness({2, 0, 0}), 0.33F);
}

TEST(Bake, TheSameSeedGivesTheSamePiecesAndAnotherGivesOthers) {
  const auto first_hull = [](std::uint32_t seed) {
    return baked({ring_mesh()}, {.cut = Cut::voronoi, .seed = seed}).pieces[0].hull;
  };
  EXPECT_EQ(first_hull(3), first_hull(3));
  EXPECT_NE(first_hull(3), first_hull(4));
}

TEST(Bake, CutsKeepTextureCoordinatesAndCapsHaveAMaterialOfTheirOwn) {
  Mesh mesh = box_mesh("post", post);
  authoring::Attribute& coordinates =
      mesh.attributes.emplace_back(authoring::Attribute{"TEXCOORD_0", 2, {}});
  for (const Vec3 point : mesh.positions)
    coordinates.values.insert(coordinates.values.end(), {point.x, 3 * point.y});
  const Prop prop = baked({mesh}, {Cut::voronoi, 5});
  for (const Piece& piece : prop.pieces) {
    ASSERT_EQ(piece.meshes.size(), 2U);
    EXPECT_EQ(prop.model.materials[piece.meshes[0].material].name, "inside");
    const Mesh& outside = piece.meshes[1];
    for (std::size_t vertex = 0; vertex < outside.positions.size(); ++vertex) {
      EXPECT_NEAR(outside.attributes.at(0).values[2 * vertex + 1], 3 * outside.positions[vertex].y,
                  1e-4F);
    }
  }
}

TEST(Bake, PartsAreWhatHangsTogetherAndSmallOnesJoinTheirNeighbours) {
  const auto moved = [](Vec3 by) { return Box{post.min + by, post.max + by}; };
  std::vector<Mesh> meshes{box_mesh("a", moved({-1, 0, 0})),
                           box_mesh("nail", {{0.99F, 1, 0.09F}, {1.01F, 1.02F, 0.15F}})};
  merge(meshes[0], box_mesh("b", moved({1, 0, 0})));
  // One post's faces are in two meshes, as for two materials.
  meshes.insert(meshes.end(), 2, box_mesh("c", post));
  meshes[2].indices.resize(18);
  meshes[3].indices.erase(meshes[3].indices.begin(), meshes[3].indices.begin() + 18);

  const Prop prop = baked(meshes, {Cut::parts});
  ASSERT_EQ(prop.pieces.size(), 3U);
  for (const Piece& piece : prop.pieces) {
    EXPECT_NEAR(piece.mass, 500 * 0.08F, 0.1F);
    EXPECT_EQ(bounds_of_hull(piece).size().z > 0.24F, piece.centre_of_mass.x > 0.5F);
  }
  EXPECT_EQ(baked(meshes, {Cut::parts, 2}).pieces.size(), 2U);
  EXPECT_EQ(baked(meshes, {Cut::whole}).pieces.size(), 1U);
  EXPECT_THAT(baked({ring_mesh()}, {Cut::parts}).model.warnings,
              ::testing::ElementsAre(HasSubstr("all one part")));
}

TEST(Bake, OpenInsideOutAndOverlappingMeshesKeepTheirVolume) {
  Mesh bottomless = box_mesh("post", post);
  bottomless.indices.erase(bottomless.indices.begin() + 12, bottomless.indices.begin() + 18);
  Mesh finned = box_mesh("post", post);
  finned.indices.insert(finned.indices.end(), {0, 1, 7});
  const std::vector<std::pair<std::vector<Mesh>, float>> cases{
      {{bottomless}, 0.08F},
      {{inside_out(box_mesh("post", post))}, 0.08F},
      {{finned}, 0.08F},
      {{box_mesh("post", post), box_mesh("bar", {{-1, 0.9F, -0.05F}, {1, 1.1F, 0.05F}})}, 0.12F}};
  for (const auto& [meshes, volume] : cases) {
    const Prop prop = baked(meshes, {Cut::voronoi, 9});
    EXPECT_NEAR(prop.volume, volume, 0.001F);
    EXPECT_NEAR(total_volume(prop), volume, 0.02F * volume);
  }
}

TEST(Bake, ASheetGetsHullsWithThickness) {
  const Mesh card{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                  .indices = {0, 1, 2, 0, 2, 3}};
  const Prop prop = baked({card}, {.cut = Cut::voronoi, .pieces = 6, .thickness = 0.02F});
  EXPECT_NEAR(total_volume(prop), 0.02F, 1e-5F);
  ASSERT_EQ(prop.pieces.size(), 6U);
  for (const Piece& piece : prop.pieces) EXPECT_NEAR(bounds_of_hull(piece).size().z, 0.02F, 1e-4F);
}

TEST(Bake, AnySoupOfTrianglesBakesIntoSoundPieces) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    Mesh soup;
    for (int vertex = 0; vertex < 12; ++vertex)
      soup.positions.push_back(glm::round(dice.in({Vec3(0), Vec3(4)})) / 2.0F);
    for (int corner = 0; corner < 3 * (4 + static_cast<int>(seed)); ++corner)
      soup.indices.push_back(dice.below(12));
    const Prop prop = baked({soup}, {static_cast<Cut>(seed % 4 == 3 ? 1 : seed % 4), 7});
    EXPECT_FALSE(prop.pieces.empty()) << seed;
    for (const Piece& piece : prop.pieces) {
      EXPECT_GT(piece.mass, 0.0F) << seed;
      EXPECT_GE(piece.hull.size(), 4U) << seed;
      EXPECT_TRUE(bounds_of_hull(piece).grown(0.01F).contains(piece.centre_of_mass)) << seed;
    }
  }
}

TEST(Bake, StandsTheModelOnItsFootAtItsHeight) {
  const std::vector<Mesh> lamp{box_mesh("pole", {{10, 10, 5}, {12, 12, 105}}),
                               box_mesh("arm", {{10, 10, 100}, {40, 12, 104}})};
  const Prop prop = must(
      authoring::bake({.meshes = lamp},
                      {.stance = {.up = authoring::Axis::plus_z, .height = 5.0F}, .mass = 80.0F}));
  EXPECT_LT(glm::distance(prop.model.bounds().min, Vec3(-0.05F, 0, -0.05F)), 1e-4F);
  EXPECT_NEAR(prop.model.bounds().max.y, 5.0F, 1e-4F);
  EXPECT_EQ(prop.mass, 80.0F);
  EXPECT_THAT(prop.pieces, ::testing::IsEmpty());
  EXPECT_THAT(refusal(authoring::bake({.meshes = lamp}, {})),
              HasSubstr("100 m across; allowed: 0.02 to 60 m. Set height"));
}

TEST(Bake, WhatCannotBeBakedIsRefusedWithTheReason) {
  EXPECT_THAT(refusal(authoring::bake({}, {})), HasSubstr("no triangles"));
  const Mesh line{.positions = {{0, 0, 0}, {0, 1, 0}, {0, 2, 0}}, .indices = {0, 1, 2}};
  EXPECT_THAT(refusal(authoring::bake({.meshes = {line}}, {})), HasSubstr("has any area"));
  EXPECT_THAT(
      refusal(authoring::bake({.meshes = {ring_mesh()}}, {.bake = BakeSettings{.pieces = 0}})),
      HasSubstr("pieces is 0"));
}

}  // namespace
}  // namespace crumple::testing
