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

TEST(Soundness, AnUntouchedBodyIsSmallAndMemoryComesFromTheGame) {
  CountingMemory memory;
  {
    Body body(box_definition(), {.memory = &memory});
    EXPECT_LT(memory.bytes, 512);
    must(body.hit(wall_hit(10)));
    EXPECT_GT(memory.bytes, 6000);
    must(body.repair());
    EXPECT_LT(memory.bytes, 1024);
  }
  EXPECT_EQ(memory.bytes, 0);
}

}  // namespace
}  // namespace crumple::testing
