#include "support/bodies.h"

namespace crumple::testing {
namespace {

TEST(Dent, DepthFollowsTheFormula) {
  for (const Profile& profile : {Profile{}, deep_profile()}) {
    for (int speed = 2; speed <= 20; ++speed) {
      for (const auto hit : {wall_hit, pole_hit}) {
        Body body(box_definition(profile));
        must(body.hit(hit(speed, nose, backwards)));
        EXPECT_NEAR(depth_at(body, nose), formula_depth(profile, speed), 0.015F) << speed << " m/s";
        EXPECT_LT(glm::length(body.displacement_at({0, 0.6F, car_box.min.z})), 0.02F);
      }
    }
  }
}

TEST(Dent, DepthFollowsTheFormulaWhereverInACellAndHoweverObliquelyTheBlowLands) {
  const BodyDefinition definition = box_definition(deep_profile());
  Dice dice(1);
  for (int trial = 0; trial < 2000; ++trial) {
    Body body(definition);
    const Vec3 point = dice.in({{-0.9F, 0.2F, 2.1F}, {0.9F, 1.4F, 2.25F}});
    const Vec3 push = glm::normalize(dice.in({{-0.2F, -0.2F, -1}, {0.2F, 0.2F, -1}}));
    const float speed = dice.between(0.6F, trial % 4 < 2 ? 4.0F : 20.0F);
    must(body.hit((trial % 2 == 0 ? wall_hit : pole_hit)(speed, point, push)));
    ASSERT_NEAR(glm::dot(body.displacement_at(point), push), formula_depth(deep_profile(), speed),
                0.015F)
        << trial;
  }
}

TEST(Dent, NothingDentsUnderTheLeastSpeed) {
  Body body(box_definition());
  EXPECT_FALSE(must(body.hit(wall_hit(0.49F))));
  EXPECT_FALSE(body.is_dented());
  EXPECT_TRUE(must(body.hit(wall_hit(0.7F))));
  EXPECT_TRUE(body.is_dented());
}

TEST(Dent, LaterHitsGoDeeperUntilTheLimit) {
  Body body(box_definition());
  for (const float expected : {0.2F, 0.4F}) {
    must(body.hit(wall_hit(15, nose + body.displacement_at(nose))));
    EXPECT_NEAR(depth_at(body, nose), expected, 0.015F);
  }
  for (int hit = 0; hit < 5; ++hit) must(body.hit(wall_hit(15, nose + body.displacement_at(nose))));
  EXPECT_GT(depth_at(body, nose), 0.5F);
  EXPECT_LE(body.max_displacement(), 0.6F);
}

TEST(Dent, AWallLeavesAFlatFace) {
  Body body(box_definition(deep_profile()));
  must(body.hit(wall_hit(15)));
  for (const Vertex& vertex : box_vertices(12)) {
    if (vertex.normal.z > 0) EXPECT_NEAR(depth_at(body, vertex.position), 0.435F, 0.015F);
  }
}

TEST(Dent, AnAngledWallPushesInWhatStuckOutFurthest) {
  Body body(box_definition());
  const Vec3 push = glm::normalize(Vec3(-0.3F, 0, -1));
  const Vec3 corner{0.9F, 0.6F, 2.25F};
  must(body.hit(wall_hit(15, corner, push)));
  EXPECT_NEAR(depth_at(body, corner, push), 0.2F, 0.015F);
  EXPECT_LT(depth_at(body, {-0.9F, 0.6F, 2.25F}, push), 0.04F);
}

TEST(Dent, AGrazeWhoseFaceCutsThroughTheBodyStaysAGraze) {
  Body body(box_definition());
  must(body.hit(wall_hit(0.6F, {0.9F, 1.2F, 2.25F}, {0.2F, 0, -1})));
  EXPECT_GT(body.max_displacement(), 0.002F);
  EXPECT_LT(body.max_displacement(), 0.01F);
}

TEST(Dent, APoleLeavesANotchOfFullDepthWhereverItStrikes) {
  for (int step = -6; step <= 6; ++step) {
    const Vec3 point = nose + Vec3(0.04F * static_cast<float>(step), 0, 0);
    Body body(box_definition(deep_profile()));
    must(body.hit(pole_hit(15, point)));
    EXPECT_NEAR(depth_at(body, point), 0.435F, 0.015F);
    EXPECT_LT(depth_at(body, point + Vec3(step < 0 ? 0.85F : -0.85F, 0, 0)), 0.02F);
  }
}

TEST(Dent, AWedgeLeavesSlopingSides) {
  Body body(box_definition(deep_profile()));
  must(body.hit({nose, backwards, 15, {}, ContactFace::wedge(0.5F)}));
  EXPECT_NEAR(depth_at(body, nose), 0.435F, 0.015F);
  EXPECT_NEAR(depth_at(body, nose + Vec3(0.6F, 0, 0)), 0.2F, 0.06F);
}

TEST(Dent, APressBucklesOutwardsButNeverIntoTheRoad) {
  const auto highest_and_lowest = [](float buckle) {
    Body body(box_definition({.buckle = buckle}));
    must(body.hit(wall_hit(15)));
    Box moves;
    for (const Vertex& vertex : box_vertices(30)) moves.add(body.displacement_at(vertex.position));
    return std::pair(moves.max.y, moves.min.y);
  };
  EXPECT_EQ(highest_and_lowest(0), std::pair(0.0F, 0.0F));
  EXPECT_GT(highest_and_lowest(0.5F).first, 0.04F);
  EXPECT_LT(highest_and_lowest(2).first, (0.3F + 15 * 0.015F) / 3);
  EXPECT_GE(highest_and_lowest(2).second, -0.005F);
}

TEST(Dent, StiffnessDividesTheDepth) {
  for (const float stiffness : {0.5F, 2.0F}) {
    Body body(box_definition({.stiffness_zones = {{{{-1, 0, 1}, {1, 2, 2.25F}}, stiffness}}}));
    must(body.hit(wall_hit(15)));
    EXPECT_NEAR(depth_at(body, nose), 0.2F / stiffness, 0.015F);
  }
}

TEST(Dent, AStiffCabinKeepsItsShapeBehindASoftNose) {
  const auto cabin_travel = [](std::vector<StiffnessZone> zones) {
    Profile profile = deep_profile();
    profile.stiffness_zones = std::move(zones);
    Body body(box_definition(profile));
    must(body.hit(wall_hit(20)));
    return depth_at(body, {0, 0.8F, 1.1F});
  };
  EXPECT_LT(cabin_travel({{{{-1, 0, -1}, {1, 2, 1.45F}}, 10.0F}}), 0.2F * cabin_travel({}));
}

TEST(Dent, ABlowThatWouldReachARigidZoneCrushesWhatLiesBeforeIt) {
  Profile profile = deep_profile();
  profile.stiffness_zones = {{{{-1, 0, -3}, {1, 2, 1.75F}}, 1000.0F}};
  Body body(box_definition(profile));
  must(body.hit(wall_hit(30)));
  EXPECT_GT(depth_at(body, nose), 0.25F);
  EXPECT_LT(depth_at(body, {0, 0.8F, 1.0F}), 0.02F);
}

TEST(PointHit, IsABowlThatNoiseOnlyMakesShallower) {
  Body smooth(box_definition({.noise = 0}));
  Body noisy(box_definition());
  for (Body* body : {&smooth, &noisy}) must(body->hit({nose, backwards, 6}));
  EXPECT_NEAR(depth_at(smooth, nose), 0.165F, 0.015F);
  EXPECT_EQ(depth_at(smooth, nose + Vec3(0.9F, 0, 0)), 0.0F);
  EXPECT_LT(depth_at(noisy, nose), depth_at(smooth, nose));
  EXPECT_GT(depth_at(noisy, nose), 0.7F * depth_at(smooth, nose));
}

TEST(PointHit, DragsInFullWhenSlidingAsFastAsItStrikes) {
  for (const auto& [slide, drag] : {std::pair{3.0F, 0.15F}, {6.0F, 0.3F}, {60.0F, 0.3F}}) {
    Body body(box_definition());
    must(body.hit({nose, backwards, 6, {slide, 0, 0}}));
    EXPECT_NEAR(body.displacement_at(nose).x / -body.displacement_at(nose).z, drag, 0.02F);
  }
}

TEST(Crush, FlattensWhatLiesPastThePlaneWhateverItsStiffness) {
  Body body(box_definition({.stiffness_zones = {{car_box, 50.0F}}}));
  must(body.crush({{0, 1.0F, 0}, {0, -1, 0}}));
  for (const Vertex& vertex : box_vertices(10)) {
    const float height = vertex.position.y + body.displacement_at(vertex.position).y;
    if (vertex.normal.y > 0) EXPECT_NEAR(height, 1.0F, 0.015F);
    if (vertex.normal.y < 0) EXPECT_EQ(height, vertex.position.y);
  }
  must(body.crush({{0, -5, 0}, {0, -1, 0}}));
  EXPECT_LE(body.max_displacement(), 0.6F);
}

TEST(Dent, TheDamageScaleMultipliesDepthAndZeroIsInvulnerable) {
  Body body(box_definition());
  must(body.set_damage_scale(0));
  EXPECT_FALSE(must(body.hit(wall_hit(20))));
  EXPECT_FALSE(must(body.crush({{0, 1, 0}, {0, -1, 0}})));
  must(body.set_damage_scale(0.5F));
  must(body.hit(wall_hit(20)));
  EXPECT_NEAR(depth_at(body, nose), 0.1F, 0.005F);
  EXPECT_FALSE(must(Body(box_definition({.dents = false})).hit(wall_hit(20))));
}

TEST(Dent, BadInputIsRefusedAndChangesNothing) {
  Body body(box_definition());
  EXPECT_THAT(refusal(body.hit(wall_hit(NAN))), HasSubstr("the hit's speed is nan"));
  EXPECT_THAT(refusal(body.hit(wall_hit(5, {0, INFINITY, 0}))), HasSubstr("the hit's point"));
  EXPECT_THAT(refusal(body.hit(wall_hit(5, nose, Vec3(0)))), HasSubstr("the hit's direction"));
  EXPECT_THAT(refusal(body.hit(wall_hit(5, {0, 0, 9}))), HasSubstr("outside the lattice"));
  EXPECT_THAT(refusal(body.repair({.share = 2})), HasSubstr("the repair's share"));
  EXPECT_THAT(refusal(body.set_damage_scale(-1)), HasSubstr("damage scale"));
  EXPECT_EQ(body.revision(), 0);
}

TEST(Definition, TheLatticeExceedsTheCollisionUnlessBoundsAreGiven) {
  EXPECT_EQ(box_definition().lattice_bounds(), car_box.grown(0.1F));
  EXPECT_EQ(box_definition().node_counts(), glm::ivec3(8, 8, 16));
  EXPECT_EQ(box_definition({.bounds = car_box.grown(1)}).lattice_bounds(), car_box.grown(1));
  EXPECT_THAT(refusal(BodyDefinition::create({})),
              HasSubstr("needs collision shapes or profile.bounds"));
}

}  // namespace
}  // namespace crumple::testing
