#include "crumple/collision_blocks.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

TEST(Repair, After500HitsMeshCollisionAndHashAreThoseOfAnUntouchedBody) {
  Body body(box_definition());
  const std::vector<Vertex> rest = box_vertices(20);
  std::vector<Vertex> drawn = rest;
  const MeshDeformer deformer = deformer_for(body.definition(), rest);
  DentField field;
  CollisionBlocks blocks(body.definition());
  const auto catch_up = [&] {
    const std::uint32_t since = field.revision();
    field.update(body);
    deformer.deform_changed(field, since, streams_of(drawn));
    blocks.finish(body);
  };
  batter(body, 500, 3);
  catch_up();
  ASSERT_NE(drawn, rest);
  ASSERT_FALSE(blocks.blocks().empty());

  must(body.repair());
  catch_up();
  EXPECT_EQ(drawn, rest);
  EXPECT_TRUE(blocks.blocks().empty());
  EXPECT_EQ(body.hash(), Body(body.definition()).hash());
}

TEST(Repair, ByAShareOrWithinASphere) {
  const Vec3 tail{0, 0.6F, -2.25F};
  Body body(box_definition());
  must(body.hit(wall_hit(15)));
  must(body.hit(wall_hit(15, tail, -backwards)));
  must(body.repair({.share = 0.5F}));
  EXPECT_NEAR(depth_at(body, nose), 0.1F, 0.005F);
  must(body.repair({.centre = nose, .radius = 0.3F}));
  EXPECT_EQ(depth_at(body, nose), 0.0F);
  EXPECT_NEAR(depth_at(body, tail, -backwards), 0.1F, 0.005F);
}

TEST(Attachments, FollowTheMeshWithinACentimetreAndTurnWithIt) {
  Body body(box_definition(deep_profile()));
  const Vec3 push = glm::normalize(Vec3(-0.4F, 0, -1));
  must(body.hit(wall_hit(10.5F, {0.9F, 0.6F, 2.25F}, push)));
  const std::vector<Vertex> rest = box_vertices(15);
  const std::vector<Vertex> dented = deformed(body, rest);
  for (std::size_t i = 0; i < rest.size(); ++i) {
    EXPECT_LT(glm::distance(rest[i].position + body.damage_at(rest[i].position).displacement,
                            dented[i].position),
              0.001F);
  }
  // A lamp on the pressed face now looks the way that the wall faced.
  const PointDamage lamp = body.damage_at({0.65F, 0.7F, 2.25F});
  EXPECT_GT(glm::dot(lamp.rotation * Vec3(0, 0, 1), -push), std::cos(glm::radians(8.0F)));
  EXPECT_NEAR(lamp.damage, glm::length(body.displacement_at({0.65F, 0.7F, 2.25F})) / 1.2F, 1e-4F);
}

TEST(Sensors, ReadTheDeepestDentInTheirBox) {
  Body body(box_definition({.sensors = {{"nose", {{-0.2F, 0.4F, 2.0F}, {0.2F, 0.8F, 2.25F}}, 0.4F},
                                        {"tail", {{-0.2F, 0.4F, -2.25F}, {0.2F, 0.8F, -2.0F}}}}}));
  EXPECT_EQ(body.sensor(0), 0.0F);
  must(body.hit(wall_hit(15)));
  EXPECT_NEAR(body.sensor(0), 0.5F, 0.03F);
  EXPECT_EQ(body.sensor(1), 0.0F);
}

TEST(WheelMounts, FollowTheLatticeWithALimitedTilt) {
  Body body(box_definition(deep_profile()));
  must(body.hit(pole_hit(20, {0.8F, 0.6F, 2.25F})));
  const WheelMount mount = body.wheel_mount(0);
  EXPECT_LT(glm::distance(mount.offset, body.displacement_at({0.8F, 0.35F, 1.6F})), 1e-4F);
  EXPECT_LT(mount.offset.z, -0.1F);
  EXPECT_LT(mount.tilt.w, 1.0F);
  EXPECT_GE(mount.tilt.w, std::cos(0.101F));
}

TEST(RadialHit, DentsTheNearSideLessWithDistance) {
  const auto depth_from = [](float distance) {
    Body body(box_definition({.noise = 0}));
    must(body.hit(RadialHit{nose + Vec3(0, 0, distance), 4.0F, 6.0F}));
    return depth_at(body, nose);
  };
  EXPECT_NEAR(depth_from(1), 0.12F, 0.02F);
  EXPECT_NEAR(depth_from(3), 0.03F, 0.01F);
  EXPECT_EQ(depth_from(4.1F), 0.0F);
}

}  // namespace
}  // namespace crumple::testing
