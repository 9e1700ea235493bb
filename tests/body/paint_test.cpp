#include "support/bodies.h"

namespace crumple::testing {
namespace {

constexpr Vec3 left_door{0.9F, 0.7F, 0.15F};
constexpr Vec3 right_door{-0.9F, 0.7F, 0.15F};

Scrape slide_on_door(float metres, Vec3 way = {0, 0, 1}) {
  return {left_door, way * 10.0F, metres / 10.0F};
}
Profile uncapped() { return {.max_wear = 1.0F, .max_scratch = 1.0F}; }

TEST(Paint, WearAndScratchesGrowWithTheDistanceSlid) {
  Body body(box_definition(uncapped()));
  must(body.scrape(slide_on_door(2)));
  EXPECT_NEAR(body.max_paint().wear, 0.05F * 2, 0.001F);
  EXPECT_NEAR(body.max_paint().scratch, 0.05F * 2, 0.001F);
  EXPECT_GT(body.paint_at(left_door).scratch, 0.085F);
  EXPECT_EQ(body.paint_at(right_door).wear, 0.0F);
  EXPECT_EQ(body.paint_at(left_door + Vec3(0, 0, 0.8F)).wear, 0.0F);
  EXPECT_FALSE(body.is_dented());
}

TEST(Paint, OnePassAddsAboutTheRateTimesTwiceTheRadius) {
  Profile profile = uncapped();
  profile.scrape_radius = 0.6F;
  Body body(box_definition(profile));
  must(body.scrape({left_door, {0, 0, 10}, 0.4F, Vec3(0.0F), {0, 0, 4}}));
  for (const float z : {-1.0F, 0.0F, 0.37F, 1.2F}) {
    EXPECT_NEAR(body.paint_at({0.9F, 0.7F, z}).scratch, 0.05F * 2 * 0.6F, 0.012F) << z;
  }
}

TEST(Paint, ScratchesRunAlongTheSlideWhicheverWayItGoes) {
  const Vec3 way = glm::normalize(Vec3(0, 1, 2));
  Body body(box_definition());
  must(body.scrape(slide_on_door(0.2F, way)));
  must(body.scrape(slide_on_door(0.2F, -way)));
  EXPECT_GT(std::abs(glm::dot(body.paint_at(left_door).direction, way)), 0.999F);
}

TEST(Paint, StopsAtItsCapsAndThenMakesNoMoreCommands) {
  Body body(box_definition());
  must(body.hit(wall_hit(12, left_door, {-1, 0, 0})));
  const Scrape scrape{left_door + body.displacement_at(left_door), {0, 0, 10}, 6.0F};
  int commands = 0;
  for (int pass = 0; pass < 100; ++pass) commands += must(body.scrape(scrape)) ? 1 : 0;
  EXPECT_LT(commands, 30);
  EXPECT_THAT(body.max_paint().wear, ::testing::AllOf(::testing::Gt(0.199F), ::testing::Le(0.2F)));
  EXPECT_THAT(body.max_paint().scratch,
              ::testing::AllOf(::testing::Gt(0.0329F), ::testing::Le(0.033F)));
}

TEST(Paint, AmountsTooSmallForOneStepStillAddUp) {
  Profile faint = uncapped();
  faint.scrape_wear = faint.scratch_rate = 0.005F;
  Body body(box_definition(faint));
  for (int step = 0; step < 10000; ++step) must(body.scrape(slide_on_door(0.0004F)));
  EXPECT_NEAR(body.max_paint().wear, 0.02F, 0.0005F);
  EXPECT_NEAR(body.max_paint().scratch, 0.02F, 0.0005F);
}

TEST(Paint, IsLeftAloneBySlowSlidesAndOnBodiesThatCannotBeDamaged) {
  Body slow(box_definition());
  EXPECT_FALSE(must(slow.scrape({left_door, {0, 0, 1.4F}, 10.0F})));
  Body trailer(box_definition({.dents = false}));
  EXPECT_FALSE(must(trailer.scrape(slide_on_door(5))));
  Body invulnerable(box_definition());
  must(invulnerable.set_damage_scale(0));
  EXPECT_FALSE(must(invulnerable.scrape(slide_on_door(5))));
}

TEST(Paint, AScratchRateOfZeroWearsWithoutLines) {
  Body body(box_definition({.scratch_rate = 0.0F}));
  must(body.scrape(slide_on_door(2)));
  EXPECT_GT(body.max_paint().wear, 0.09F);
  EXPECT_EQ(body.max_paint().scratch, 0.0F);
}

TEST(Paint, ATinyRadiusIsWidenedSoThatItMeetsANode) {
  Body body(box_definition({.scrape_radius = 0.001F}));
  must(body.scrape(slide_on_door(0.5F)));
  EXPECT_GT(body.paint_at(left_door).scratch, 0.015F);
}

TEST(Paint, DentsWearItPastTheAbrasionStart) {
  Body body(box_definition());
  must(body.hit(wall_hit(1.0F)));
  EXPECT_EQ(body.max_paint().wear, 0.0F);
  must(body.hit(wall_hit(12)));
  EXPECT_NEAR(body.max_paint().wear, 0.2F * (body.max_displacement() - 0.03F), 1e-5F);
  EXPECT_EQ(body.max_paint().scratch, 0.0F);
}

TEST(Paint, IsInTheHashAndRepairTakesItOff) {
  Body body(box_definition(uncapped()));
  const std::uint64_t untouched = body.hash();
  must(body.scrape(slide_on_door(2)));
  must(body.scrape({right_door, {0, 0, 10}, 0.2F}));
  EXPECT_NE(body.hash(), untouched);
  must(body.repair({0.5F}));
  EXPECT_NEAR(body.max_paint().wear, 0.05F, 0.001F);
  must(body.repair({1.0F, left_door, 0.4F}));
  EXPECT_EQ(body.paint_at(left_door).wear, 0.0F);
  EXPECT_GT(body.paint_at(right_door).wear, 0.04F);
  must(body.repair());
  EXPECT_EQ(body.hash(), untouched);
}

TEST(Paint, CommandsReproduceItAmongDentsThatAreStillOpen) {
  Body author(box_definition(uncapped()));
  const DentAction dent = must(author.decide(wall_hit(3)));
  const Command opening = author.stamp(dent, 0, false);
  must(author.apply(opening));
  std::vector<Command> sent;
  Dice dice(3);
  for (int index = 0; index < 200; ++index) {
    const Scrape scrape{dice.in({{0.9F, 0.3F, -2}, {0.9F, 1.3F, 1}}),
                        dice.in({Vec3(2), Vec3(9)}),
                        0.01F,
                        Vec3(0.1F),
                        {0, 0, 0.5F}};
    sent.push_back(must(must(index == 100 ? author.repair({0.3F}) : author.scrape(scrape))));
  }
  sent.push_back(author.stamp(author.with_speed(dent, 6), opening.episode));
  EXPECT_TRUE(must(author.apply(sent.back())));

  Body replica(author.definition());
  for (const Command& command : sent) EXPECT_TRUE(must(replica.apply(command)));
  for (const Command& command : sent) EXPECT_FALSE(must(replica.apply(command)));
  EXPECT_EQ(replica.hash(), author.hash());
}

TEST(Paint, BadScrapesAreRefused) {
  Body body(box_definition());
  EXPECT_THAT(refusal(body.scrape({left_door, {0, 0, NAN}, 1})), HasSubstr("the scrape's slide"));
  EXPECT_THAT(refusal(body.scrape({left_door, {0, 0, 5}, -1})), HasSubstr("the scrape's time"));
  EXPECT_THAT(refusal(body.scrape({{9, 0, 0}, {0, 0, 5}, 1})), HasSubstr("outside the lattice"));
  const ScrapeAction sound{.centre = {900, 700, 0}, .direction = {0, 0, 1}, .distance = 100};
  EXPECT_THAT(refusal(body.apply(body.stamp(sound, 0, false))), HasSubstr("marked last"));
}

}  // namespace
}  // namespace crumple::testing
