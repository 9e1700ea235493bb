#include <set>

#include "support/stages.h"

namespace crumple::testing {
namespace {

class WorldFeedback : public OnStage {
 protected:
  std::size_t count(std::string_view tag) const {
    return static_cast<std::size_t>(std::ranges::count(
        lab().sounds(), tag, [](const auto& sound) { return sound.event.impact.tag; }));
  }

  /// A box car that hits a wall at 10 m/s.
  static void crash(app::Lab& lab) {
    static const authoring::Vehicle vehicle = box_car();
    lab.add_obstacle("wall", {.size = {8, 3, 2}, .pose = {{0, 1.5, 4}}});
    lab.arena().launch(lab.add_car("car", vehicle).rigid_body, {}, {0, 0, 10});
  }
};

TEST_P(WorldFeedback, TheShippedScenarioPlaysEveryRow) {
  run(shipped("impacts"));
  std::set<std::string_view> rows;
  for (const auto& sound : lab().sounds()) {
    rows.insert(sound.event.row);
    EXPECT_EQ(sound.source.empty(), sound.event.row == tags::impact) << sound.event.row;
  }
  for (const std::string_view tag : tags::built_in) EXPECT_TRUE(rows.contains(tag)) << tag;
}

TEST_P(WorldFeedback, WhatGivesWayAndItsDebrisAreNoCrash) {
  run(shipped("fence"));
  EXPECT_GT(count(tags::prop_break_wood), 0U);
  EXPECT_GT(count(tags::prop_debris_wood), 0U);
  EXPECT_EQ(count(tags::vehicle_crash), 0U);
}

TEST_P(WorldFeedback, WithoutTheMappingBreaksAreSilent) {
  app::Scenario scenario = shipped("fence");
  scenario.settings.feedback.impact.map_breakables = false;
  run(scenario);
  EXPECT_EQ(lab().sounds().size() + lab().effects().size(), 0U);
}

TEST_P(WorldFeedback, WrecksAndDebrisFallSilent) {
  for (const char* name : {"fence", "trees", "door", "impacts"}) {
    app::Scenario scenario = shipped(name);
    scenario.duration = 12;
    begin(scenario);
    run_until(9);
    while (!stage->is_over()) {
      stage->step();
      const FeedbackEvents events = lab().world().events().feedback;
      ASSERT_EQ(events.scrapes.size(), 0U) << name;
      ASSERT_EQ(events.sounds.size(), 0U) << name << ": " << events.sounds.front().row;
    }
  }
}

TEST_P(WorldFeedback, ADedicatedServerRelaysAndPlaysNothing) {
  for (const NetworkRole role : {NetworkRole::authority, NetworkRole::dedicated_server}) {
    app::Lab own(GetParam(), {}, 1, role);
    crash(own);
    std::size_t relays = 0;
    for (int step = 0; step < 30; ++step) {
      own.step(1.0F / 60);
      relays += own.world().events().feedback.relays.size();
    }
    EXPECT_EQ(relays, 1U);
    EXPECT_EQ(own.sounds().size(), role == NetworkRole::authority ? 1U : 0U);
  }
}

TEST_P(WorldFeedback, TheViewPointAndTheSettingsAreTheWorlds) {
  app::Lab own(GetParam());
  WorldSettings settings;
  settings.feedback.impact.max_effect_distance = 200;
  settings.feedback.impact.log_hits = true;
  must(own.world().set_settings(settings));
  own.world().set_view_point(WorldPoint(100, 0, 0));
  crash(own);
  for (int step = 0; step < 30; ++step) own.step(1.0F / 60);
  EXPECT_EQ(own.sounds().size(), 0U);
  EXPECT_EQ(own.effects().size(), 1U);
  for (const BodyId id : {BodyId{}, own.cars().front().id}) {
    DebugDrawing drawing;
    own.world().draw_debug({}, drawing, id);
    EXPECT_EQ(drawing.markers.size(), own.world().feedback().recent_hits().size());
    EXPECT_FALSE(drawing.markers.empty());
  }

  settings.feedback.slam.open_tag = "no..tag";
  EXPECT_FALSE(own.world().set_settings(settings).ok());
}

TEST_P(WorldFeedback, TheStepsOfOneFrameShareItsCap) {
  for (const bool has_frames : {false, true}) {
    app::Lab own(GetParam());
    for (const std::string_view tag : tags::built_in)
      must(own.world().feedback().play(Impact{tag}));
    for (int step = 0; step < 8; ++step) {
      if (has_frames && step % 4 == 0) own.world().end_frame();
      own.step(1.0F / 240);
    }
    EXPECT_EQ(own.sounds().size(), has_frames ? 4U : 16U);
  }
}

TEST_P(WorldFeedback, AnObservedBodyCanJoinTheWorld) {
  app::Lab own(GetParam());
  const RigidBodyId barrel = own.add_obstacle("barrel", {.pose = {{0, 1, 0}}, .mass = 30});
  const BodyId id = must(own.world().add_body({.rigid_body = barrel}));
  EXPECT_TRUE(own.world().feedback().is_observed(barrel));
  own.world().remove_body(id);
  EXPECT_FALSE(own.world().feedback().is_observed(barrel));
}

INSTANTIATE_TEST_SUITE_P(Feedback, WorldFeedback, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace crumple::testing
