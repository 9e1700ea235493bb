#include <hwy/targets.h>

#include <map>

#include "support/bodies.h"

namespace crumple::testing {
namespace {

TEST(Mesh, CoincidingVerticesStillCoincideAcrossMeshesAfter100Hits) {
  Body body(box_definition());
  batter(body, 100, 4);
  std::vector<Vertex> first = box_vertices(17);
  // Another order and count, so that each vertex lies in another lane.
  std::vector<Vertex> second(first.rbegin(), first.rend() - 100);
  std::map<std::array<float, 3>, Vec3> places;
  std::size_t twins = 0;
  for (const std::vector<Vertex>& rest : {first, second}) {
    const std::vector<Vertex> dented = deformed(body, rest);
    for (std::size_t i = 0; i < rest.size(); ++i) {
      const Vec3 p = rest[i].position;
      const auto [entry, is_new] = places.try_emplace({p.x, p.y, p.z}, dented[i].position);
      twins += is_new ? 0 : 1;
      ASSERT_EQ(entry->second, dented[i].position);
    }
  }
  EXPECT_GT(twins, second.size());
}

TEST(Mesh, NormalsStayAuthoredWhereUntouchedTwinsMatchAndHardEdgesStayHard) {
  Body body(box_definition());
  must(body.hit(pole_hit(6)));
  const Vec3 odd = glm::normalize(Vec3(0.3F, 0.5F, -0.2F));
  const Vec3 edge{0.1F, 1.4F, 2.25F};
  const std::vector<Vertex> dented = deformed(body, {{{0, 1, -2}, odd},
                                                     {edge, {0, 0, 1}},
                                                     {edge, {0, 1, 0}},
                                                     {edge, {0, 0, 1}},
                                                     {{0.35F, 0.6F, 2.25F}, {0, 0, 1}}});
  EXPECT_EQ(dented[0], (Vertex{{0, 1, -2}, odd}));
  EXPECT_EQ(dented[1], dented[3]);
  EXPECT_LT(glm::dot(dented[1].normal, dented[2].normal), 0.7F);
  EXPECT_LT(dented[4].normal.x, -0.15F);  // The notch's side faces its middle.
}

TEST(Mesh, ShadingHasNoStepFromCellToCell) {
  Body body(box_definition({.crease_depth = 0}));
  must(body.hit(pole_hit(15)));
  std::vector<Vertex> row;
  for (int i = -450; i <= 450; ++i)
    row.push_back({nose + Vec3(0.002F * static_cast<float>(i), 0, 0), {0, 0, 1}});
  row = deformed(body, row);
  for (std::size_t i = 1; i < row.size(); ++i)
    ASSERT_LT(glm::distance(row[i].normal, row[i - 1].normal), 0.02F);
}

TEST(Mesh, FoldedNormalsAreSquareToTheFoldedSurface) {
  Body body(box_definition());
  must(body.hit(wall_hit(15)));
  Dice dice(2);
  float total = 0;
  for (int i = 0; i < 200; ++i) {
    const Vec3 p = dice.in({{-0.8F, 1.4F, 1.5F}, {0.8F, 1.4F, 1.9F}});
    const Vec3 up{0, 1, 0};
    const auto near =
        deformed(body, {{p, up}, {p + Vec3(0, 0, 0.002F), up}, {p + Vec3(0.002F, 0, 0), up}});
    total +=
        glm::dot(near[0].normal, glm::normalize(glm::cross(near[1].position - near[0].position,
                                                           near[2].position - near[0].position)));
  }
  EXPECT_GT(total / 200, 0.97F);
}

TEST(Mesh, OnlyVerticesInChangedCellsAreWritten) {
  Body body(box_definition());
  std::vector<Vertex> drawn = box_vertices(30);
  const MeshDeformer deformer = deformer_for(body.definition(), drawn);
  DentField field;
  for (const Hit& hit : {wall_hit(10), pole_hit(5, {0, 0.6F, -2.25F}, -backwards)}) {
    const std::uint32_t since = field.revision();
    must(body.hit(hit));
    EXPECT_TRUE(field.update(body));
    EXPECT_LT(deformer.deform_changed(field, since, streams_of(drawn)), drawn.size() / 2);
    EXPECT_EQ(drawn, deformed(body, box_vertices(30)));
  }
  EXPECT_FALSE(field.update(body));
  EXPECT_EQ(deformer.deform_changed(field, field.revision(), streams_of(drawn)), 0);
}

/// As a deformer of `definition` draws them from the field of `body`, whatever that is of.
void expect_drawn_as_by_its_own(const BodyDefinition& definition, const Body& body) {
  const std::vector<Vertex> rest = box_vertices(23);
  const std::vector<Vertex> expected = deformed(body, rest);
  ASSERT_NE(expected, rest);
  DentField field;
  field.update(body);
  const MeshDeformer deformer = deformer_for(definition, rest);
  std::vector<Vertex> whole(rest.size());
  deformer.deform(field, streams_of(whole));
  EXPECT_EQ(whole, expected);
  std::vector<Vertex> changed = rest;
  EXPECT_LE(deformer.deform_changed(field, 0, streams_of(changed)), rest.size());
  EXPECT_EQ(changed, expected);
}

TEST(Mesh, ADeformerOfTheWholeBodyDrawsALostPartsField) {
  const Box door{{0.8F, 0.3F, -0.2F}, {0.9F, 1.3F, 0.9F}};
  Body body(must(BodyDefinition::create(
      {.collision = {CollisionShape::box(car_box)},
       .parts = {{"door", {.pivot = door.max, .latch = door.min}, {CollisionShape::box(door)}}}})));
  must(body.hit(pole_hit(9, {0.9F, 0.7F, 0.3F}, {-1, 0, 0})));
  must(body.set_part(0, PartState::off));
  ASSERT_NE(body.lost_part(0)->definition().node_counts(), body.definition().node_counts());
  expect_drawn_as_by_its_own(body.definition(), *body.lost_part(0));
  expect_drawn_as_by_its_own(body.lost_part(0)->definition(), body);
}

TEST(Mesh, ADeformerDrawsTheFieldOfAnyOtherLattice) {
  for (const Profile& profile :
       {Profile{.resolution = {4, 4, 4}}, Profile{.resolution = {32, 16, 12}},
        Profile{.resolution = {8, 16, 8}}, Profile{.margin = 0.4F}}) {
    Body body(box_definition(profile));
    batter(body, 6, 3);
    expect_drawn_as_by_its_own(box_definition(), body);
  }
}

TEST(Mesh, AFieldFollowsABodyToAnotherLatticeOfAsManyNodes) {
  Body body(box_definition({.resolution = {16, 8, 4}}));
  must(body.hit(wall_hit(10)));
  std::vector<Vertex> drawn = box_vertices(20);
  const MeshDeformer deformer = deformer_for(body.definition(), drawn);
  DentField field;
  for (int round = 0; round < 2; ++round) {
    const std::uint32_t since = field.revision();
    EXPECT_TRUE(field.update(body));
    deformer.deform_changed(field, since, streams_of(drawn));
    EXPECT_EQ(drawn, deformed(body, box_vertices(20)));
    body.redefine(box_definition({.resolution = {4, 8, 16}}));
  }
}

TEST(Mesh, OtherMembersOfAVertexAreLeftAloneAndTangentsStaySquare) {
  struct Full {
    Vec3 position;
    float u;
    Vec3 normal;
    Vec3 tangent;
    float sign;
  };
  Body body(box_definition());
  batter(body, 10, 5);
  std::vector<Full> mesh;
  for (const Vertex& vertex : box_vertices(9))
    mesh.push_back({vertex.position, 7, vertex.normal, any_across(vertex.normal), -1});
  constexpr std::size_t stride = sizeof(Full);
  DentField field;
  field.update(body);
  must(MeshDeformer::create(
           body.definition(),
           {&mesh[0].position.x, stride, &mesh[0].normal.x, stride, &mesh[0].tangent.x, stride},
           mesh.size()))
      .deform(field,
              {&mesh[0].position.x, stride, &mesh[0].normal.x, stride, &mesh[0].tangent.x, stride});
  const std::vector<Vertex> plain = deformed(body, box_vertices(9));
  for (std::size_t i = 0; i < mesh.size(); ++i) {
    ASSERT_EQ((Vertex{mesh[i].position, mesh[i].normal}), plain[i]);
    ASSERT_EQ(std::pair(mesh[i].u, mesh[i].sign), std::pair(7.0F, -1.0F));
    ASSERT_NEAR(glm::dot(mesh[i].normal, mesh[i].tangent), 0, 1e-3F);
    ASSERT_NEAR(glm::length(mesh[i].tangent), 1, 1e-3F);
  }
}

TEST(Mesh, EverySimdTargetAgrees) {
  Body body(box_definition());
  batter(body, 10, 6);
  const std::vector<Vertex> expected = deformed(body, box_vertices(25));
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left & -left);
    const std::vector<Vertex> found = deformed(body, box_vertices(25));
    for (std::size_t i = 0; i < found.size(); ++i) {
      ASSERT_LT(glm::distance(found[i].position, expected[i].position), 1e-5F);
      ASSERT_LT(glm::distance(found[i].normal, expected[i].normal), 2e-3F);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Mesh, CullingBoundsHoldASmallMeshThatADentCarriesAway) {
  Body body(box_definition());
  must(body.hit(wall_hit(15)));
  const Box lamp{nose - 0.05F, nose};
  for (const Vec3 corner : CollisionShape::box(lamp).points) {
    EXPECT_TRUE(body.culling_bounds(lamp).contains(corner + body.damage_at(corner).displacement));
  }
}

}  // namespace
}  // namespace crumple::testing
