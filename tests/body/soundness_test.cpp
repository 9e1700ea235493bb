#include <hwy/targets.h>
#include <rapidcheck.h>

#include "crumple/settings.h"
#include "support/allocations.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

/// Each number is at its default, at either limit, or anywhere between.
Profile any_profile(Dice& dice) {
  Profile profile;
  for (const Setting& row : settings_of(profile)) {
    if (!std::holds_alternative<float*>(row.value) || row.key == "profile.min_delta_v") continue;
    float& value = *std::get<float*>(row.value);
    const auto least = static_cast<float>(row.min);
    const auto most = static_cast<float>(row.max);
    const std::array options{value, value, value,
                             least, most,  std::min(dice.between(least, most), most)};
    value = options[dice.below(options.size())];
  }
  for (int& count : profile.resolution) count = 4 + 4 * dice.below(4);
  for (int zones = dice.below(3); zones > 0; --zones) {
    const Vec3 centre = dice.in(car_box);
    profile.stiffness_zones.push_back(
        {{centre - 0.8F, centre + 0.8F}, dice.below(2) == 0 ? 0.01F : 20.0F});
  }
  return profile;
}

TEST(Soundness, NoCellInvertsAndNoNodePassesTheLimitAtAnyAllowedSettings) {
  EXPECT_TRUE(rc::check([](unsigned seed) {
    Dice dice(seed);
    const Profile profile = any_profile(dice);
    Body body(box_definition(profile));
    for (unsigned round = 0; round < 12; ++round) {
      batter(body, 4, seed + round);
      if (dice.below(4) == 0)
        must(body.crush({dice.in(car_box), dice.in(car_box)-car_box.centre() + 1e-3F}));
      if (dice.below(4) == 0)
        must(body.repair({dice.between(0, 0.9F), dice.in(car_box), dice.between(0, 1)}));
      RC_ASSERT(body.min_cell_volume() > 0.025F);
      RC_ASSERT(body.max_displacement() <= profile.max_displacement * 1.000001F);
    }
  }));
}

TEST(Soundness, ThousandsOfObliqueHitsOnOneBodyInvertNothing) {
  Body body(box_definition(deep_profile()));
  std::size_t landed = 0;
  for (unsigned round = 0; round < 60; ++round) {
    landed += batter(body, 50, round).size();
    ASSERT_GT(body.min_cell_volume(), 0.025F);
    ASSERT_LE(body.max_displacement(), 1.2F);
  }
  EXPECT_GT(landed, 2500);
}

TEST(Soundness, EverySimdTargetGivesThePinnedHash) {
  // Whole numbers only, so that nothing here depends on how this test is compiled.
  const auto wreck = [] {
    Body body(box_definition({.stiffness_zones = {{{{-0.5F, 0, -1}, {0.5F, 1, 1}}, 3.0F}}}));
    Dice dice(7);
    const auto triple = [&](int x, int y, int z) {
      const auto within = [&](int most) {
        return static_cast<std::int16_t>(dice.below(2 * most + 1) - most);
      };
      return PackedVec3{within(x), within(y), within(z)};
    };
    for (std::uint32_t i = 0; i < 60; ++i) {
      DentAction dent{triple(900, 500, 2200),
                      triple(999, 999, 999),
                      2000,
                      static_cast<std::uint16_t>(dice.below(300)),
                      i % 3 != 0,
                      {triple(99, 99, 99), {60000, 60000, 64, 200}, {32768, 32768, 4096, 32768}},
                      triple(2000, 2000, 2000),
                      i};
      dent.anchor[1] += 800;
      must(body.apply(body.stamp(dent)));
    }
    must(body.apply(body.stamp(CrushAction{{0, 1100, 0}, {100, -900, 50}})));
    must(body.apply(body.stamp(RepairAction{2048, {0, 600, 1500}, 500})));
    return body;
  };
  const std::int64_t supported = hwy::SupportedTargets();
  EXPECT_NE(supported & HWY_SCALAR, 0);
  for (std::int64_t left = supported; left != 0; left &= left - 1) {
    const std::int64_t target = left & -left;
    hwy::SetSupportedTargetsForTest(target);
    const Body body = wreck();
    EXPECT_EQ(body.hash(), 0x230f4f525b5cc5eU) << hwy::TargetName(target);
    EXPECT_NEAR(body.displacement_at(nose).y, 0.1652F, 1e-4F) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Soundness, AnUntouchedBodyIsSmallAndMemoryComesFromTheGame) {
  CountingMemory memory;
  {
    Body body(box_definition(), {.memory = &memory});
    EXPECT_LT(memory.bytes, 640);
    must(body.hit(wall_hit(10)));
    EXPECT_GT(memory.bytes, 6000);
    must(body.repair());
    EXPECT_LT(memory.bytes, 1024);
  }
  EXPECT_EQ(memory.bytes, 0);
}

}  // namespace
}  // namespace crumple::testing
