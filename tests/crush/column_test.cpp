#include "crush/column.h"

#include <gtest/gtest.h>

namespace crumple::testing {
namespace {

constexpr float bounce = 0.07F;

/// It yields at `strength` N/m, hardens by 1e6 for each m, and springs 1 mm for each 1e4.
ColumnSpring spring_of(float strength, float room = 1.0F) {
  return {
      .room = room, .most_lasting = room, .strength = strength, .hardening = 1e6F, .give = 1e-7F};
}

/// Moves it in steps of 0.1 mm, and returns the J for each m of width that this takes.
float press_to(Column& column, float overlap) {
  const float from = column.overlap;
  const int steps = static_cast<int>(std::abs(overlap - from) * 1e4F);
  float work = 0.0F;
  for (int step = 1; step <= steps; ++step) {
    const float travel = (overlap - from) / static_cast<float>(steps);
    column.squeeze(from + travel * static_cast<float>(step), bounce);
    work += column.force * travel;
  }
  return work;
}

TEST(Column, UnderItsStrengthItOnlySprings) {
  Column column{.springs = {spring_of(1e5F)}, .cover = 1};
  EXPECT_FALSE(column.squeeze(0.005F, bounce));
  EXPECT_FLOAT_EQ(column.force, 5e4F);
  EXPECT_EQ(column.lasting(), 0.0F);
}

TEST(Column, BeyondItsStrengthTheForceGrowsWithTheLastingCrush) {
  Column column{.springs = {spring_of(1e5F)}, .cover = 1};
  press_to(column, 0.45F);
  // 0.45 m = lasting + give × (strength + hardening × lasting).
  EXPECT_NEAR(column.lasting(), 0.4F, 1e-3F);
  EXPECT_NEAR(column.force, 5e5F, 1e3F);
  EXPECT_NEAR(column.depth(0), 0.45F, 1e-4F);
}

TEST(Column, OneLongSqueezeEndsWhereManyShortOnesDo) {
  Column slow{.springs = {spring_of(1e5F), spring_of(2e5F)}, .cover = 1};
  Column fast = slow;
  press_to(slow, 0.6F);
  fast.squeeze(0.6F, bounce);
  for (const std::size_t side : {0U, 1U})
    EXPECT_NEAR(fast.springs[side].lasting, slow.springs[side].lasting, 1e-3F);
}

TEST(Column, TwoBodiesBearOneForceSoTheWeakerFoldsFirstAndFurther) {
  Column column{.springs = {spring_of(3e5F), spring_of(1e5F)}, .cover = 1};
  press_to(column, 0.15F);
  EXPECT_EQ(column.springs[0].lasting, 0.0F);
  EXPECT_GT(column.springs[1].lasting, 0.1F);
  press_to(column, 0.6F);
  EXPECT_NEAR(column.springs[1].lasting - column.springs[0].lasting, 0.2F, 1e-3F);
  EXPECT_NEAR(column.springs[0].yield(), column.force, 1e3F);
}

TEST(Column, LettingGoKeepsTheCrushAndGivesBackLittleOfTheEnergy) {
  Column column{.springs = {spring_of(1e5F)}, .cover = 1};
  const float taken = press_to(column, 0.45F);
  const float returned = -press_to(column, 0.0F);
  EXPECT_EQ(column.force, 0.0F);
  EXPECT_NEAR(column.lasting(), 0.4F, 1e-3F);
  EXPECT_GT(returned, 0.005F * taken);
  EXPECT_LT(returned, 0.02F * taken);
}

TEST(Column, MetalWithNoRoomLeftYieldsNoFurther) {
  Column column{.springs = {spring_of(1e5F, 0.2F)}, .cover = 1};
  press_to(column, 0.4F);
  EXPECT_EQ(column.lasting(), 0.2F);
  EXPECT_FALSE(column.squeeze(0.5F, bounce));
}

}  // namespace
}  // namespace crumple::testing
