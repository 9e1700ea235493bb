// What a blow between two owners throws a car into, when the blow is real and when it is not.

#include "lab/crush.h"
#include "net/duel.h"
#include "scenario/reading.h"

namespace crumple::testing {
namespace {

class KnockOns : public ::testing::TestWithParam<std::string> {
 protected:
  enum class Behind { wall, own_car, players_car, crate };

  /// Car `a` heads for the flank of `b`, which is parked before something. Unless it is to hit, it
  /// is reset at the last moment, and its copies run on.
  static app::Scenario ram(Behind behind, float latency, bool hits, bool is_servers) {
    // A real one ends before the cars tumble into each other again, which no two runs do alike.
    app::Scenario scenario = duel(hits ? 1.7F : 3.5F, {latency});
    start(scenario, 0, {}, 0, 25);
    start(scenario, 1, {0, 0, 29}, 90, 0);
    if (is_servers) scenario.vehicles[1].owner.reset();
    if (!hits) scenario.actions = {{1.0F, 0, app::Launch{.at = WorldPoint(30, 0, 0)}}};
    if (behind == Behind::wall) {
      scenario.obstacles = {{"wall", {.size = {12, 3, 1}, .pose = {{0, 1.5, 31}}}}};
    } else if (behind == Behind::crate) {
      scenario.scenery =
          app::parse_scenario("prop = [{name = 'crate', definition = 'crate', at = [0, 0, 31]}]",
                              {"crate.toml"})
              .scenery;
    } else {
      scenario.vehicles.push_back(scenario.vehicles[1]);
      scenario.vehicles[2].name = "c";
      start(scenario, 2, {0, 0, 31.5}, 90, 0);
    }
    if (behind == Behind::players_car) {
      scenario.peers.push_back({"r"});
      scenario.vehicles[2].owner = 2;
    }
    return scenario;
  }

  template <typename Check>
  static void for_each_ram(bool hits, const Check& check) {
    for (const Behind behind :
         {Behind::wall, Behind::own_car, Behind::players_car, Behind::crate}) {
      for (const float latency : {0.08F, 0.15F, 0.3F}) {
        for (const bool is_servers : {false, true}) {
          SCOPED_TRACE(::testing::Message() << "behind it " << static_cast<int>(behind) << ", "
                                            << latency << (is_servers ? " s, the server's" : " s"));
          check(ram(behind, latency, hits, is_servers), behind);
        }
      }
    }
  }
};
ON_EVERY_ENGINE(KnockOns);

TEST_P(KnockOns, WhatACopyInTheWrongPlaceThrowsACarIntoLeavesNoMark) {
  for_each_ram(false, [](const app::Scenario& scenario, Behind /*behind*/) {
    app::Match match(scenario, GetParam());
    match.finish();
    EXPECT_GT(contradictions(match), 0U);
    EXPECT_TRUE(is_unharmed(match));
  });
}

TEST_P(KnockOns, WhatARealBlowThrowsACarIntoDentsItAsInOneWorld) {
  for_each_ram(true, [](const app::Scenario& scenario, Behind behind) {
    if (behind == Behind::crate) return;
    app::Stage alone(scenario, GetParam());
    alone.finish();
    app::Match match(scenario, GetParam());
    match.finish();
    const auto far_side = [](app::Stage& stage) {
      return app::measure_crush(sedan(), body_of(stage, 1), app::Side::right).max;
    };
    ASSERT_GT(far_side(alone), 0.1F);
    EXPECT_NEAR(far_side(match.server()), far_side(alone), 0.06F);
    EXPECT_GE(match.server().lab().dents().size(), behind == Behind::wall ? 3U : 4U);
  });
}

TEST_P(KnockOns, OpenDoorsAndLidsAreTornOffOnlyByARealBlow) {
  for (const bool hits : {false, true}) {
    app::Scenario scenario = ram(Behind::wall, 0.3F, hits, false);
    scenario.obstacles[0].obstacle.pose.position.z = 32;
    for (const char* part : {"door_front_right", "door_rear_right", "door_front_left",
                             "door_rear_left", "bonnet", "boot_lid"})
      scenario.actions.insert(scenario.actions.begin(), {0.05F, 1, app::Open{{part}}});
    app::Match match(scenario, GetParam());
    match.finish();
    int torn = 0;
    for (std::size_t part = 0; part < sedan().parts.size(); ++part)
      torn += body_of(match.server(), 1).part(part) == PartState::off ? 1 : 0;
    EXPECT_EQ(torn > 0, hits) << torn;
  }
}

TEST_P(KnockOns, ACarThatPassesCloseTearsOffAnOpenDoorAndItsCopyDoesNot) {
  for (const bool is_servers : {false, true}) {
    for (const bool hits : {false, true}) {
      app::Scenario scenario = duel(3.0F, {0.2F});
      start(scenario, 0, {-2.35, 0, 0}, 0, 25);
      start(scenario, 1, {0, 0, 29}, 0, 0);
      if (is_servers) scenario.vehicles[1].owner.reset();
      scenario.actions = {{0.05F, 1, app::Open{{"door_front_right"}}}};
      if (!hits) scenario.actions.push_back({1.0F, 0, app::Launch{.at = WorldPoint(30, 0, 0)}});
      app::Match match(scenario, GetParam());
      match.finish();
      EXPECT_EQ(contradictions(match) == 0, hits) << is_servers;
      EXPECT_EQ(body_of(match.server(), 1).part(part_called("door_front_right")),
                hits ? PartState::off : PartState::swinging)
          << is_servers;
    }
  }
}

TEST_P(KnockOns, ARealCrashJustAfterAFalseNudgeStands) {
  for (const std::size_t owner : {1U, 2U}) {
    app::Scenario scenario = duel(3.6F, {0.3F});
    start(scenario, 0, {}, 0, 4);
    start(scenario, 1, {0, 0, 9}, 0, 0);
    scenario.peers.push_back({"r"});
    scenario.vehicles.push_back(scenario.vehicles[1]);
    scenario.vehicles[2].name = "c";
    scenario.vehicles[2].owner = owner;
    start(scenario, 2, {0, 0, 52}, 180, 15);
    scenario.actions = {{0.9F, 0, app::Launch{.at = WorldPoint(30, 0, 0)}}};
    app::Stage alone(scenario, GetParam());
    alone.finish();
    app::Match match(scenario, GetParam());
    match.finish();
    ASSERT_GT(contradictions(match), 0U);
    const float depth = body_of(alone, 2).max_displacement();
    ASSERT_GT(depth, 0.2F);
    EXPECT_NEAR(body_of(match.server(), 2).max_displacement(), depth, 0.3F * depth) << owner;
  }
}

TEST_P(KnockOns, ACrashThatWasComingAnywayStands) {
  for (const float latency : {0.15F, 0.3F}) {
    // The copy clips the tail of a car that is about to hit a wall.
    app::Scenario scenario = duel(3.0F, {latency});
    start(scenario, 0, {}, 0, 25);
    start(scenario, 1, {-14, 0, 29}, 90, 15);
    scenario.obstacles = {{"wall", {.size = {1, 3, 12}, .pose = {{7, 1.5, 30}}}}};
    scenario.actions = {{1.0F, 0, app::Launch{.at = WorldPoint(-30, 0, 0)}}};
    app::Stage alone(scenario, GetParam());
    alone.finish();
    app::Match match(scenario, GetParam());
    match.finish();
    EXPECT_GT(contradictions(match), 0U) << latency;
    const float depth = body_of(alone, 1).max_displacement();
    ASSERT_GT(depth, 0.3F);
    // It has been turned, and so may hit with a corner.
    EXPECT_GT(body_of(match.server(), 1).max_displacement(), 0.9F * depth) << latency;
  }
}

}  // namespace
}  // namespace crumple::testing
