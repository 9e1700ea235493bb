#include "crumple/atlas.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

Body marked_all_over() {
  Body body(box_definition());
  batter(body, 12, 4);
  must(body.scrape({Vec3(0.9F, 0.7F, 0) + body.displacement_at({0.9F, 0.7F, 0}),
                    {0, 2, 10},
                    0.04F,
                    {0, 0.2F, 1}}));
  must(body.fill(DirtChannel::snow, 0.5F));
  must(body.wash({1, nose, 0.5F}));
  return body;
}

TEST(Redefine, OnTheSameLatticeKeepsEveryBit) {
  Body body = marked_all_over();
  const std::uint64_t hash = body.hash();
  const Dirt dirt = body.mean_dirt();
  for (int round = 0; round < 50; ++round)
    body.redefine(box_definition({.buckle = 0.02F * static_cast<float>(round)}));
  EXPECT_EQ(body.hash(), hash);
  EXPECT_EQ(body.mean_dirt(), dirt);
}

TEST(Redefine, ResamplesOntoAnotherLatticeWithinItsLimits) {
  const Body before = marked_all_over();
  Body body = marked_all_over();
  body.redefine(box_definition({.resolution = {32, 16, 12}}));
  for (const Vec3 point : {nose, Vec3(0.9F, 0.7F, 0)}) {
    EXPECT_LT(glm::distance(body.displacement_at(point), before.displacement_at(point)), 0.04F);
    EXPECT_NEAR(body.paint_at(point).scratch, before.paint_at(point).scratch, 0.003F);
    EXPECT_NEAR(body.dirt_at(point).snow, before.dirt_at(point).snow, 0.02F);
  }
  body.redefine(box_definition({.resolution = {8, 4, 4},
                                .max_displacement = 0.05F,
                                .max_scratch = 0.001F,
                                .dirt_multiplier = 0}));
  EXPECT_TRUE(body.is_dented());
  EXPECT_LE(body.max_displacement(), 0.05F);
  EXPECT_GE(body.min_cell_volume(), 0.029F);
  EXPECT_LE(body.max_paint().scratch, 0.001F);
  EXPECT_EQ(body.mean_dirt(), Dirt{});
}

TEST(Redefine, MakesEarlierCommandsStaleAndTheAtlasFollows) {
  Body body(box_definition());
  const Command old = must(must(body.hit(wall_hit(8))));
  Atlas atlas = must(Atlas::create());
  must(atlas.update(1, body));
  body.redefine(box_definition({.resolution = {24, 8, 8}}));
  EXPECT_FALSE(must(body.apply(old)));
  atlas.begin_frame();
  must(atlas.update(1, body));
  EXPECT_EQ(atlas.constants(1).node_counts, Vec3(8, 8, 24));
  ASSERT_EQ(atlas.uploads().size(), 1U);
  EXPECT_EQ(atlas.uploads()[0].width, 24 * 8);
}

}  // namespace
}  // namespace crumple::testing
