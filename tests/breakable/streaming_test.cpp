#include "breakable/yard.h"
#include "support/allocations.h"

namespace crumple::testing {
namespace {

class Streaming : public InYard {};

TEST_P(Streaming, WhatIsStreamedOutLeavesTheEngineAndComesBackAsItWas) {
  const SceneryTypeId fence =
      must(scenery().define(thin_fence({.debris = {.lasts_until_respawn = true}})));
  const SceneryTypeId birch = must(scenery().define(Species{}));
  const std::array batch{Placement{1, fence}, Placement{2, fence, {{5, 0, 0}}},
                         Placement{3, birch, {{10, 0, 0}}}, Placement{4, birch, {{20, 0, 0}}},
                         Placement{5, birch, {{30, 0, 0}}}};
  must(scenery().add(batch));
  for (const std::uint64_t id : {1U, 3U}) must(scenery().shatter(id, {0, 0, 4}));
  run_for(6);
  must(scenery().shatter(4, {0, 0, -4}));
  must(scenery().arm(5));
  run_for(0.1);
  const Pose lying = status(3).look.pose;
  const std::uint64_t hash = world().state_hash();
  const std::size_t events = lab->scenery_events().size();

  EXPECT_EQ(scenery().remove(std::array<std::uint64_t, 7>{1, 2, 3, 4, 5, 5, 9}), 5U);
  EXPECT_FALSE(scenery().status(1));
  EXPECT_EQ(scenery().state(1), SceneryState::broken);
  EXPECT_TRUE(world().debris().empty());
  EXPECT_FALSE(physics().cast_world_ray({{5, 0.5, -1}, {0, 0, 1}, 2}));
  run_for(1);
  EXPECT_EQ(world().state_hash(), hash);

  must(scenery().add(batch));
  EXPECT_FALSE(physics().cast_world_ray({{0, 0.5, -1}, {0, 0, 1}, 2}));
  EXPECT_TRUE(physics().cast_world_ray({{5, 0.5, -1}, {0, 0, 1}, 2}));
  EXPECT_EQ(status(3).look.pose.position, lying.position);
  EXPECT_FALSE(status(5).is_armed);
  run_for(6);
  EXPECT_EQ(status(4).state, SceneryState::settled);
  EXPECT_LT(lab->state(status(4).rigid_body).pose.to_world({0, 5, 0}).z, -4);
  EXPECT_EQ(lab->scenery_events().size(), events);
  EXPECT_TRUE(world().debris().empty());
}

TEST_P(Streaming, ARespawnThatFellDueMeanwhileHappensOnReturn) {
  const Placement unit{1, must(scenery().define(thin_fence({.respawn = {.delay = 1}})))};
  must(scenery().add({&unit, 1}));
  must(scenery().shatter(1));
  scenery().remove({&unit.id, 1});
  run_for(2);
  must(scenery().add({&unit, 1}));
  run_for(0.05);
  EXPECT_EQ(status().state, SceneryState::standing);
}

TEST_P(Streaming, ABatchWithOneBadPlacementAddsNothing) {
  const SceneryTypeId fence = must(scenery().define(thin_fence()));
  place(fence);
  const auto refusal_of = [&](const Placement& bad) {
    return refusal(scenery().add(std::array{Placement{7, fence}, bad}));
  };
  EXPECT_THAT(refusal_of({0, fence}), HasSubstr("id 0"));
  EXPECT_THAT(refusal_of({1, fence}), HasSubstr("in use"));
  EXPECT_THAT(refusal_of({7, fence}), HasSubstr("twice"));
  EXPECT_THAT(refusal_of({8, {9}}), HasSubstr("no scenery type 9"));
  EXPECT_THAT(refusal_of({8, fence, {{0, NAN, 0}}}), HasSubstr("it is at"));
  EXPECT_THAT(refusal_of({8, fence, {{}, {0, 0, 0, 0}}}), HasSubstr("rotation"));
  EXPECT_EQ(scenery().size(), 1U);
}

TEST_P(Streaming, AnyAddsAndRemovalsLeaveExactlyTheRightOnesNearAPoint) {
  const SceneryTypeId fence = must(scenery().define(thin_fence({}, 0)));
  Dice dice(5);
  std::map<std::uint64_t, WorldPoint> expected;
  for (int round = 0; round < 1500; ++round) {
    const std::uint64_t id = 1 + static_cast<std::uint64_t>(dice.below(600)) * 0x100000001;
    const WorldPoint at(dice.in({{-60, 0, -60}, {60, 9, 60}}));
    if (expected.erase(id) == 1) {
      ASSERT_EQ(scenery().remove({&id, 1}), 1U);
    } else {
      must(scenery().add(std::array{Placement{id, fence, {expected[id] = at}}}));
      ASSERT_EQ(scenery().id_of(status(id).rigid_body), id);
    }
    const float radius = dice.between(0, 90);
    std::vector<SceneryStatus> found;
    scenery().find_near(at, radius, found);
    const auto is_near = [&](const auto& each) {
      return glm::length((each.second - at) * WorldPoint(1, 0, 1)) <= radius;
    };
    ASSERT_EQ(std::ssize(found), std::ranges::count_if(expected, is_near));
  }
}

TEST_P(Streaming, AStandingUnitTakesAtMost128BytesAndNoWork) {
  CountingMemory memory;
  const std::unique_ptr<app::Arena> arena = app::make_arena(GetParam());
  World own = must(World::create(arena->physics(), {.memory = &memory}));
  must(own.add_body(
      {.rigid_body = arena->add_car(*vehicle, {{0, 0, -50}}), .definition = vehicle->definition}));
  const std::array kinds{must(own.scenery().define(thin_fence())),
                         must(own.scenery().define(Species{}))};
  const std::size_t before = memory.bytes;
  // One more than a power of two, when the tables have most to spare.
  std::vector<Placement> batch;
  for (std::uint64_t id = 1; id <= 4097; ++id)
    batch.push_back({id, kinds[id % 2], {{4 * (id % 64), 0, 4 * (id / 64)}}});
  must(own.scenery().add(batch));
  for (int step = 0; step < 5; ++step) {
    own.before_step(1.0F / 60);
    arena->step(1.0F / 60);
    own.after_step();
  }
  // The adapters keep a byte or a pointer for each, besides.
  EXPECT_LE(static_cast<double>(memory.bytes - before) / 4097, 128.0 - 16);
  EXPECT_EQ(own.counters().sweeps, 0U);
}

ON_EVERY_ENGINE(Streaming);

}  // namespace
}  // namespace crumple::testing
