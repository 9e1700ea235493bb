// Settings that a body has in place of the world's, and the kinds whose hits are no impact.

#include "breakable/yard.h"
#include "crumple/authoring/settings_text.h"
#include "crumple/cooked.h"
#include "feedback/feedback_test.h"
#include "support/files.h"
#include "support/stages.h"

namespace crumple::testing {
namespace {

/// With no member unset, and none at the world's default.
const BodySettings every_own_setting{
    false, "Impact.Hit", 1, 9, 0.25F, 0.3F, 4, 2, 0.75F, 3, "Impact.Boom", "", KindMask{6}, 0.5F};

class OwnLimits : public FeedbackTest {
 protected:
  OwnLimits() {
    // With no cooldown, all that holds a hit back is the judge.
    ImpactRow row = plain_row();
    row.cooldown = 0;
    use({row});
    feedback->observe({.body = crate, .relay = true});
  }
  void give(const BodySettings& settings) { must(feedback->set_body_settings(crate, settings)); }
};

TEST_F(OwnLimits, WhatIsUnsetFollowsTheWorldAsThatChanges) {
  give({.min_impulse_per_kg = 2});
  EXPECT_FALSE(hit(1.9F));
  wait(10);
  ASSERT_TRUE(hit(4));
  EXPECT_FLOAT_EQ(heard.effects.back().impact.intensity, 0.5F);
  change([](auto& settings) { settings.judge = {0.1F, 10}; });
  wait(10);
  ASSERT_TRUE(hit(4));
  EXPECT_FLOAT_EQ(heard.effects.back().impact.intensity, 0.25F);
  give({.full_impulse_per_kg = 1, .overdrive = 0.25F, .contact_gap = 0});
  wait(1);
  ASSERT_TRUE(hit(16));
  EXPECT_FLOAT_EQ(heard.effects.back().impact.gain, 2);
}

TEST_F(OwnLimits, GapSpikeAndRelayIntervalAreTheBodys) {
  give({.contact_gap = 1, .contact_spike_ratio = 50, .min_relay_interval = 3});
  EXPECT_TRUE(hit(1));
  EXPECT_FALSE(hit(10));
  wait(20);
  EXPECT_FALSE(hit(10));
  wait(70);
  EXPECT_TRUE(hit(1));
  EXPECT_EQ(heard.relays.size(), 1U);
}

TEST_F(OwnLimits, TheyOutlastAnotherObservationButNotForgetting) {
  give({.min_impulse_per_kg = 2});
  feedback->observe({.body = crate, .name = "renamed"});
  EXPECT_FALSE(hit(1));
  feedback->forget(crate);
  EXPECT_THAT(refusal(feedback->set_body_settings(crate, {})), HasSubstr("is not observed"));
  feedback->observe({crate});
  wait(10);
  EXPECT_TRUE(hit(1));
}

TEST_F(OwnLimits, APartAndItsSlamsTakeTheirVehicles) {
  constexpr RigidBodyId van{3};
  physics.bodies[van] = {};
  feedback->observe(Observation::of_vehicle(van));
  feedback->observe({.body = crate, .vehicle = van});
  must(feedback->set_body_settings(van, {.impact_tag = "Impact.Van",
                                         .min_impulse_per_kg = 2,
                                         .slam_min_speed = 1,
                                         .slam_full_speed = 3,
                                         .slam_closed_tag = "Impact.Boom",
                                         .slam_open_tag = ""}));
  EXPECT_FALSE(hit(1));
  EXPECT_TRUE(hit(3));
  for (const Slam& slam : {Slam{.speed = 0.9F, .vehicle = van}, Slam{.speed = 2, .vehicle = van},
                           Slam{.stop = Slam::Stop::open, .speed = 2, .vehicle = van}})
    must(feedback->play(slam));
  step();
  ASSERT_EQ(heard.effects.size(), 2U);
  EXPECT_EQ(heard.effects[0].impact.tag, tags::hit);
  EXPECT_EQ(heard.effects[1].impact.tag, "Impact.Boom");
  EXPECT_FLOAT_EQ(heard.effects[1].impact.intensity, 0.5F);
}

TEST_F(OwnLimits, ABadValueIsNamedAndChangesNothing) {
  give({.min_impulse_per_kg = 2});
  EXPECT_THAT(refusal(feedback->set_body_settings(crate, {.contact_gap = -1})),
              HasSubstr("judge.contact_gap is -1; allowed: 0 to 10 s"));
  EXPECT_FALSE(hit(1));
  BodyDescription description = box_definition().description();
  description.settings.slam_open_tag = "no..tag";
  EXPECT_THAT(refusal(BodyDefinition::create(description)), HasSubstr("slam.open_tag is"));
}

TEST(OwnSettings, EveryOneComesBackFromAVehicleFileAndACookedFile) {
  const Scratch scratch;
  authoring::Vehicle vehicle = box_car();
  BodyDescription description = vehicle.definition.description();
  description.settings = every_own_setting;
  for (const Setting& row : settings_of(description.settings))
    EXPECT_NE(authoring::toml_value(row), "") << row.key;
  vehicle.definition = must(BodyDefinition::create(description));
  vehicle.settings.model = "sedan";
  const std::string text = authoring::vehicle_file_text(vehicle, scratch / "car.toml");
  EXPECT_TRUE(must(authoring::parse_vehicle_file(text, "car.toml")).body_settings ==
              every_own_setting);

  const CookedVehicle cooked{"car", description,
                             std::vector<CookedWheel>(description.wheels.size())};
  EXPECT_TRUE(must(read_cooked(must(write_cooked({{cooked}})))).vehicles[0].description.settings ==
              every_own_setting);
}

TEST(OwnSettings, AVehicleFileNamesTheLineOfOneThatIsWrong) {
  const auto problem = [](const std::string& line) {
    return refusal(authoring::parse_vehicle_file("model = 'sedan'\n[settings]\n" + line, "a.toml"));
  };
  EXPECT_THAT(problem("judge.contact_gap = 11"), HasSubstr("a.toml:3: settings.judge.contact_gap"));
  EXPECT_THAT(problem("debris.max_live = 1"), HasSubstr("no such setting"));
  EXPECT_THAT(problem("slam.open_tag = 'no tag'"), HasSubstr("slam.open_tag is \"no tag\""));
}

TEST(OwnSettings, AScenariosVehicleHasItsFilesUnderItsOwnAndNoneOfTheWorlds) {
  const Scratch scratch;
  scratch.write("car.toml",
                "model = 'trailer'\n[settings]\njudge.contact_gap = 1\nslam.min_speed = 2");
  const app::Scenario scenario = app::read_scenario({scratch.write("both.toml", R"(
    set = {judge.contact_gap = 3, judge.overdrive = 0}
    [[vehicle]]
    model = "car.toml"
    set = {slam.min_speed = "36 km/h", wheels.ground_mask = "vehicle"}
    [[vehicle]]
    model = "trailer")")});
  const auto own = [&](std::size_t index) {
    return scenario.vehicles.at(index).vehicle->definition.description().settings;
  };
  EXPECT_TRUE(own(0) == (BodySettings{.contact_gap = 1,
                                      .slam_min_speed = 10,
                                      .ground_mask = KindMask::of(BodyKind::vehicle)}));
  EXPECT_TRUE(own(1) == BodySettings{});
  EXPECT_EQ(scenario.settings.feedback.judge.contact_gap, 3);
}

class WhoIsHeard : public InYard {
 protected:
  static BodyDefinition with_own(const BodyDefinition& definition, const BodySettings& settings) {
    BodyDescription description = definition.description();
    description.settings = settings;
    return must(BodyDefinition::create(description));
  }
  std::ptrdiff_t played(std::string_view tag) const {
    return std::ranges::count(lab->sounds(), tag,
                              [](const auto& sound) { return sound.event.impact.tag; });
  }
  static WorldSettings ignoring(KindMask kinds) {
    return {.feedback = {.impact = {.ignored_kinds = kinds}}};
  }
};
ON_EVERY_ENGINE(WhoIsHeard);

TEST_P(WhoIsHeard, PartsAreSilentWithTheirVehicle) {
  for (const bool of_world : {false, true}) {
    for (const std::optional<bool> own : {std::optional<bool>(), std::optional(!of_world)}) {
      authoring::Vehicle changed = sedan();
      changed.definition = with_own(changed.definition, {.impact_feedback = own});
      start(changed, {.feedback = {.vehicle = {.impact_feedback = of_world}}});
      const std::vector<PartDescription>& parts = changed.definition.description().parts;
      const auto index_of = [&](const char* name) {
        return static_cast<std::size_t>(std::ranges::find(parts, name, &PartDescription::name) -
                                        parts.begin());
      };
      must(world().detach(car.id, index_of("mirror_right")));
      must(world().open(car.id, index_of("door_front_left")));
      run_for(1.5);
      must(world().close(car.id, index_of("door_front_left")));
      run_for(1.5);
      const bool is_on = own.value_or(of_world);
      EXPECT_EQ(played(tags::part_hit) > 0, is_on);
      EXPECT_EQ(played(tags::part_slam) > 0, is_on);
      EXPECT_EQ(lab->sounds().empty(), !is_on);
    }
  }
}

TEST_P(WhoIsHeard, ANewDefinitionBringsItsSettings) {
  start();
  add_wall();
  must(world().redefine(car.id, with_own(vehicle->definition, {.impact_tag = "Impact.Hit"})));
  drive(5);
  EXPECT_EQ(played(tags::hit), 1);
  EXPECT_EQ(played(tags::vehicle_crash), 0);
}

TEST_P(WhoIsHeard, WheelRaysHaveTheirBodysMarginAndMask) {
  BodyDescription description = box_definition().description();
  description.wheels = {{{0, 0, 0}, 0.3F}};
  const BodyDefinition plain = must(BodyDefinition::create(description));
  double x = 10;
  const auto is_grounded = [&](const BodySettings& settings) {
    // The tyre is about 0.7 m above the ground.
    const RigidBodyId block = lab->add_obstacle("block", {.pose = {{x += 10, 1, 0}}});
    const BodyId id =
        must(world().add_body({.rigid_body = block, .definition = with_own(plain, settings)}));
    run_for(0.01);
    return world().wheels(id).front().grounded;
  };
  EXPECT_FALSE(is_grounded({}));
  EXPECT_TRUE(is_grounded({.probe_margin = 1}));
  EXPECT_FALSE(is_grounded({.ground_mask = KindMask::of(BodyKind::vehicle), .probe_margin = 1}));
}

TEST_P(WhoIsHeard, AnIgnoredKindPushesATreeInSilence) {
  for (const BodyKind ignored : {BodyKind::character, BodyKind::vehicle}) {
    begin(ignoring(KindMask::of(ignored)));
    place(shipped_species("oak"), {0, 0, 0.5});
    launch(2);
    run_for(1);
    EXPECT_GT(count(Happening::tree_hit), 0U);
    EXPECT_EQ(played(tags::tree_hit) > 0, ignored != BodyKind::vehicle);
  }
}

TEST_P(WhoIsHeard, DebrisAndTrunksLandOnIgnoredGroundInSilence) {
  for (const bool is_ignored : {false, true}) {
    begin(ignoring(is_ignored ? KindMask::of(BodyKind::world) : KindMask{}));
    must(scenery().shatter(place(thin_fence({}, 1)), {0, 3, 3}));
    must(scenery().shatter(place(shipped_species("birch"), {20, 0, 0}), {0, 0, 5}));
    run_for(5);
    EXPECT_EQ(played(tags::prop_break), 1);
    EXPECT_EQ(count(Happening::tree_landed), 1U);
    EXPECT_EQ(played(tags::prop_debris) > 0, !is_ignored);
    EXPECT_EQ(played(tags::tree_land) > 0, !is_ignored);
  }
}

}  // namespace
}  // namespace crumple::testing
