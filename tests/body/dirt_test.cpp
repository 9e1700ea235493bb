#include <hwy/targets.h>

#include "support/allocations.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

using enum DirtChannel;

std::vector<Spray> four_sprays(Dirt deposit, Dirt removal = {}, bool reversing = false) {
  std::vector<Spray> sprays;
  for (const Vec3 contact :
       {Vec3(0.8F, 0, 1.4F), {-0.8F, 0, 1.4F}, {0.8F, 0, -1.3F}, {-0.8F, 0, -1.3F}}) {
    sprays.push_back({contact, 0.33F, reversing, deposit, removal});
  }
  return sprays;
}

Body soiled(const std::vector<Spray>& sprays, const Profile& profile = {}) {
  Body body(box_definition(profile));
  must(body.soil(sprays));
  return body;
}

constexpr Vec3 roof_top{0, 1.4F, 0};
constexpr Vec3 behind_front_wheel{0.9F, 0.3F, 0.8F};
constexpr Vec3 before_front_wheel{0.9F, 0.3F, 2.15F};

TEST(Dirt, EachChannelHasItsOwnShape) {
  const Body body = soiled(four_sprays({0.3F, 0.3F, 0.3F, 0.3F}));
  const auto at = [&](Vec3 point) { return body.dirt_at(point); };
  EXPECT_GT(at(behind_front_wheel).mud, 3 * at(before_front_wheel).mud);
  EXPECT_GT(at(behind_front_wheel).mud, 10 * at({0.9F, 1.0F, 0.8F}).mud);
  EXPECT_GT(at({0, 1.0F, -2.25F}).dust, 3 * at({0, 1.0F, 2.25F}).dust);
  EXPECT_GT(at({0, 1.0F, -2.25F}).dust, 2 * at({0, 1.0F, -2.25F}).mud);
  EXPECT_GT(at({0.9F, 0.7F, 1.4F}).snow, 3 * at({0.9F, 0.7F, 0.2F}).snow);
  EXPECT_GT(at({0.9F, 0.22F, 0}).snow, 3 * at({0.9F, 0.7F, 0}).snow);
  EXPECT_GT(at({0.9F, 0.5F, 0}).wet, 0.2F);
  EXPECT_EQ(at(roof_top), (Dirt{.dust = at(roof_top).dust}));
  EXPECT_GT(at(roof_top).dust, 0.0F);
}

TEST(Dirt, IsThrownForwardsInReverseAndStaysOnItsWheelsSide) {
  std::vector<Spray> sprays = four_sprays({.mud = 0.3F}, {}, true);
  sprays[1].deposit = sprays[3].deposit = {};
  const Body body = soiled(sprays);
  EXPECT_GT(body.dirt_at(before_front_wheel).mud, 3 * body.dirt_at({0.9F, 0.3F, -2.1F}).mud);
  EXPECT_GT(body.dirt_at({0.9F, 0.3F, -0.7F}).mud, 0.2F);
  EXPECT_EQ(body.dirt_at({-0.9F, 0.3F, -0.7F}).mud, 0.0F);
}

TEST(Dirt, ManySmallSpraysAddUpToOneLargeOne) {
  const Body once = soiled(four_sprays({.dust = 0.02F}));
  Body often(box_definition());
  for (int step = 0; step < 2000; ++step) must(often.soil(four_sprays({.dust = 0.00001F})));
  EXPECT_NEAR(often.mean_dirt().dust / once.mean_dirt().dust, 1.0F, 0.02F);
  EXPECT_NEAR(often.dirt_at(roof_top).dust / once.dirt_at(roof_top).dust, 1.0F, 0.1F);
}

TEST(Dirt, TheMultiplierScalesDepositsAndAtZeroThereIsNoGrid) {
  const std::vector<Spray> sprays = four_sprays({.mud = 0.01F});
  EXPECT_NEAR(
      soiled(sprays, {.dirt_multiplier = 3}).mean_dirt().mud / soiled(sprays).mean_dirt().mud, 3.0F,
      0.1F);

  for (const float multiplier : {0.0F, 1.0F}) {
    CountingMemory memory;
    Body body(box_definition({.dirt_multiplier = multiplier}), {.memory = &memory});
    const std::size_t untouched = memory.bytes;
    must(body.soil(sprays));
    must(body.fill(snow, 1));
    must(body.wash({.share = 0.1F, .wet = 1}));
    EXPECT_EQ(memory.bytes > untouched, multiplier > 0);
    EXPECT_EQ(body.mean_dirt() != Dirt{}, multiplier > 0);
  }
}

TEST(Dirt, FillsWashesAndDriesAlsoOnABodyThatDoesNotDent) {
  Body body(box_definition({.dents = false}));
  const std::uint64_t hash = body.hash();
  must(body.fill(mud, 0.8F));
  EXPECT_NEAR(body.mean_dirt().mud, 0.8F, 1e-4F);
  must(body.wash({.share = 0.5F}));
  EXPECT_NEAR(body.dirt_at(roof_top).mud, 0.4F, 1e-4F);

  must(body.wash({1.0F, nose, 0.5F, 0.6F}));
  EXPECT_EQ(body.dirt_at(nose).mud, 0.0F);
  EXPECT_NEAR(body.dirt_at(nose).wet, 0.6F, 1e-4F);
  EXPECT_NEAR(body.dirt_at(roof_top).mud, 0.4F, 1e-4F);
  must(body.dry(0.25F));
  EXPECT_NEAR(body.dirt_at(nose).wet, 0.35F, 1e-4F);

  must(body.repair());
  EXPECT_GT(body.mean_dirt().mud, 0.2F);
  EXPECT_EQ(body.hash(), hash);
  must(body.wash());
  EXPECT_EQ(body.mean_dirt(), Dirt{});
}

TEST(Dirt, SettlesAlikeAtEverySimdWidthAndResolution) {
  const std::vector<Spray> sprays = four_sprays({0.3F, 0.2F, 0.1F, 0.4F});
  const Body usual = soiled(sprays);
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left & -left);
    EXPECT_EQ(soiled(sprays).mean_dirt(), usual.mean_dirt()) << hwy::TargetName(left & -left);
  }
  hwy::SetSupportedTargetsForTest(0);
  for (const std::array resolution : {std::array{20, 12, 12}, {64, 64, 64}}) {
    EXPECT_NEAR(soiled(sprays, {.resolution = resolution}).dirt_at(behind_front_wheel).mud,
                usual.dirt_at(behind_front_wheel).mud, 0.03F);
  }
}

TEST(Dirt, RemovalReachesTheRoofLast) {
  Body body(box_definition());
  must(body.fill(mud, 1));
  must(body.soil(four_sprays({}, {.mud = 0.5F})));
  EXPECT_LT(body.dirt_at(behind_front_wheel).mud, body.dirt_at(roof_top).mud - 0.1F);
  must(body.soil(four_sprays({}, {.mud = 2.5F})));
  EXPECT_EQ(body.mean_dirt().mud, 0.0F);
}

TEST(Dirt, BadAmountsAreRefusedAndChangeNothing) {
  Body body(box_definition());
  EXPECT_THAT(refusal(body.fill(mud, 1.5F)), HasSubstr("is 1.5; allowed: 0 to 1"));
  EXPECT_THAT(refusal(body.wash({.radius = NAN})), HasSubstr("the wash's radius"));
  EXPECT_THAT(refusal(body.soil(four_sprays({.mud = 1, .wet = INFINITY}))), HasSubstr("deposit"));
  EXPECT_EQ(body.dirt_revision(), 0U);
}

}  // namespace
}  // namespace crumple::testing
