#include "crumple/collision_blocks.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

TEST(Blocks, AFlatDentNeedsFewAndANotchIsCutUntilItFits) {
  const auto count_after = [](const Hit& hit) {
    Body body(box_definition({.buckle = 0}));
    must(body.hit(hit));
    CollisionBlocks blocks(body.definition());
    blocks.finish(body);
    EXPECT_LE(blocks.error(), 0.05F);
    return blocks.blocks().size();
  };
  EXPECT_EQ(count_after(wall_hit(15)), 1);
  EXPECT_THAT(count_after(pole_hit(15)), ::testing::AllOf(::testing::Ge(2), ::testing::Le(6)));
}

TEST(Blocks, UndamagedShapesAreNotRebuiltAndRoundOnesMoveByTheirPoints) {
  const CollisionShape rear = CollisionShape::box({car_box.min, {0.9F, 1.4F, 0}});
  Body body(must(BodyDefinition::create(
      {.collision = {rear, CollisionShape::sphere(nose - Vec3(0, 0, 0.1F), 0.1F),
                     CollisionShape::capsule({0.5F, 0.6F, 0}, {0.5F, 0.6F, 2.1F}, 0.1F)}})));
  must(body.hit(wall_hit(15)));
  CollisionBlocks blocks(body.definition());
  blocks.finish(body);
  ASSERT_EQ(blocks.blocks().size(), 3);
  EXPECT_TRUE(std::ranges::equal(blocks.blocks()[0].points, rear.points));
  const Vec3 centre = nose - Vec3(0, 0, 0.1F);
  EXPECT_EQ(blocks.blocks()[1].points[0], centre + body.displacement_at(centre));
  EXPECT_EQ(blocks.blocks()[2].points[0].z, 0.0F);
  EXPECT_LT(blocks.blocks()[2].points[1].z, 2.08F);
}

TEST(Blocks, NeverExceedTheLimitHoweverBadTheWreck) {
  Body body(box_definition());
  CollisionBlocks blocks(body.definition(), {.max_blocks = 6});
  for (unsigned round = 0; round < 10; ++round) {
    batter(body, 3, round);
    blocks.finish(body);
    EXPECT_LE(blocks.blocks().size(), 6);
    for (const Block& block : blocks.blocks())
      EXPECT_FALSE(hull_corners(block.points, 0.001F, 64).empty());
  }
  EXPECT_EQ(blocks.blocks().size(), 6);
}

}  // namespace
}  // namespace crumple::testing
