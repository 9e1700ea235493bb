#include "crumple/debug_draw.h"
#include "feedback/feedback_test.h"

namespace crumple::testing {
namespace {

class Judging : public FeedbackTest {
 protected:
  static constexpr RigidBodyId cone{3};
  static constexpr Vec3 up{0, 1, 0};

  Judging() {
    physics.bodies[cone] = {.inverse_mass = 2.0F, .kind = BodyKind::first_custom};
    // With no cooldown, all that holds a hit back is the judge.
    ImpactRow row = plain_row();
    row.cooldown = 0;
    use({row, *ImpactSet::shipped().find(tags::scrape)});
    feedback->observe({.body = crate, .name = "crate"});
  }
  FeedbackEvents slide(float speed, int frames = 1, RigidBodyId over = wall) {
    for (; frames > 0; --frames) step({blow(0, up, over, {speed, 0, 0})});
    return feedback->events();
  }
};

TEST_F(Judging, IntensityRunsFromTheLeastImpulseToTheFull) {
  physics.material = material_named("mud");
  for (const float speed : {0.49F, 0.5F, 3.25F, 6.0F, 30.0F}) {
    hit(speed);
    wait(10);
  }
  ASSERT_EQ(heard.effects.size(), 4U);
  const Impact& middling = heard.effects[1].impact;
  EXPECT_EQ(heard.effects[0].impact.intensity, 0.0F);
  EXPECT_FLOAT_EQ(middling.intensity, 0.5F);
  EXPECT_EQ(heard.effects[2].impact.intensity, 1.0F);
  EXPECT_EQ(heard.effects[3].impact.intensity, 1.0F);
  EXPECT_EQ(middling.tag, "Impact.Hit");
  EXPECT_EQ(middling.point, WorldPoint(0, 0, 1));
  EXPECT_EQ(middling.normal, backwards);
  EXPECT_EQ(middling.surface, material_named("mud"));
  EXPECT_EQ(middling.source, ImpactSource::of(crate));
}

TEST_F(Judging, WhatSupportsTheWeightIsNoPartOfAHit) {
  change([](auto& settings) { settings.impact.log_hits = true; });
  EXPECT_TRUE(step({blow(0.45F, up)}).effects.empty());
  EXPECT_THAT(log.at(0), HasSubstr("impulse 0.61 m/s, support 0.16 m/s, normal up 1,"));
}

TEST_F(Judging, WithinAContactOnlyASpikePlays) {
  EXPECT_TRUE(hit(1));
  for (int frame = 0; frame < 60; ++frame) EXPECT_FALSE(hit(1));
  EXPECT_FALSE(hit(1.8F));
  EXPECT_TRUE(hit(3.6F));
  for (int frame = 0; frame < 60; ++frame) hit(0);
  EXPECT_TRUE(hit(1));
}

TEST_F(Judging, AGapStartsANewContact) {
  EXPECT_TRUE(hit(2));
  wait(5);
  EXPECT_FALSE(hit(2));
  wait(6);
  EXPECT_TRUE(hit(2));
  change([](auto& settings) { settings.judge.contact_gap = 0; });
  EXPECT_FALSE(hit(2));
  wait(1);
  EXPECT_TRUE(hit(2));
}

TEST_F(Judging, ABlowSpreadOverTwoStepsPlaysOnceAndInFull) {
  EXPECT_FALSE(hit(0.45F));
  EXPECT_TRUE(hit(0.7F));
  wait(10);
  const Contact slowed = blow(3.25F);
  physics.bodies[crate].linear_velocity = {0, 0, 2.5F};
  step({slowed});
  EXPECT_FALSE(hit(2.5F));
  EXPECT_FLOAT_EQ(heard.effects.at(1).impact.intensity, 0.5F);
}

TEST_F(Judging, ManyPointsOfOneFaceAreOneHit) {
  const Contact contact = blow(3.25F);
  step({contact, contact, contact, contact});
  ASSERT_EQ(heard.effects.size(), 1U);
  EXPECT_FLOAT_EQ(heard.effects[0].impact.intensity, 0.5F);
}

TEST_F(Judging, AnIgnoredKindIsSilentAndDoesNotHideAWallBehindIt) {
  change(
      [](auto& settings) { settings.impact.ignored_kinds = KindMask::of(BodyKind::first_custom); });
  EXPECT_TRUE(step({blow(5, backwards, cone)}).effects.empty());
  EXPECT_EQ(step({blow(5, backwards, cone), blow(5)}).effects.size(), 1U);
  wait(10);
  change([](auto& settings) { settings.impact.ignored_kinds = KindMask::of(BodyKind::world); });
  EXPECT_TRUE(step({blow(5, backwards, cone), blow(5)}).effects.empty());
  wait(10);
  EXPECT_EQ(step({blow(5, backwards, cone)}).effects.size(), 1U);
}

TEST_F(Judging, ABodyThatTheEngineCannotMoveIsGivenAMass) {
  feedback->observe({.body = wall, .mass = 100});
  feedback->forget(crate);
  physics.bodies[crate].inverse_mass = 1.0F / 100;
  ASSERT_TRUE(hit(6.5F));
  EXPECT_EQ(heard.effects[0].impact.source, ImpactSource::of(wall));
  EXPECT_FLOAT_EQ(heard.effects[0].impact.intensity, 0.5F);
}

TEST_F(Judging, RelaysKeepTheirIntervalUnlessAHitIsMuchStronger) {
  EXPECT_TRUE(hit(1));
  EXPECT_TRUE(heard.relays.empty());
  feedback->observe({.body = crate, .relay = true});
  std::vector<std::size_t> relayed;
  relayed.reserve(6);
  for (const float speed : {1.0F, 1.9F, 1.0F, 1.0F, 2.0F, 2.0F}) {
    wait(9);
    EXPECT_TRUE(hit(speed));
    relayed.push_back(feedback->events().relays.size());
  }
  EXPECT_THAT(relayed, ::testing::ElementsAre(1, 0, 0, 1, 1, 0));
}

TEST_F(Judging, ADedicatedServerRelaysAndPlaysNothing) {
  restart({.is_dedicated_server = true});
  feedback->observe(Observation::of_vehicle(crate));
  hit(5);
  slide(5, 3);
  play({tags::hit});
  EXPECT_EQ(heard.sounds.size() + heard.effects.size() + heard.scrapes.size(), 0U);
  ASSERT_EQ(heard.relays.size(), 1U);
  EXPECT_EQ(heard.relays[0].tag, "Impact.Vehicle.Crash");
}

TEST_F(Judging, AVehicleFollowsItsSettingsAndAClearedTagIsSilent) {
  feedback->observe(Observation::of_vehicle(crate));
  change([](auto& settings) { settings.vehicle.impact_tag = "Impact.Truck"; });
  ASSERT_TRUE(hit(1));
  EXPECT_EQ(heard.effects[0].impact.tag, "Impact.Truck");
  change([](auto& settings) { settings.vehicle.impact_feedback = false; });
  EXPECT_FALSE(hit(3));
  EXPECT_TRUE(slide(5, 3).scrapes.empty());
  feedback->observe({.body = crate, .tag = "", .relay = true});
  EXPECT_FALSE(hit(9));
  EXPECT_EQ(heard.relays.size(), 1U);
  EXPECT_THAT(log, ::testing::IsEmpty());
}

TEST_F(Judging, ObservingWhatHasNoPhysicsBodyWarns) {
  EXPECT_FALSE(feedback->observe({.body = {99}, .name = "ghost"}));
  EXPECT_THAT(log, ::testing::ElementsAre("cannot observe ghost: it has no physics body"));
  EXPECT_FALSE(must(Feedback::create({})).observe({crate}));
}

TEST_F(Judging, ItPassesOverBodiesThatAreNotObservedOrAreGoneAndNumbersThatAreNot) {
  Contact broken = blow(5);
  broken.approach.z = NAN;
  EXPECT_TRUE(step({broken, blow(5, backwards, {99})}).effects.empty());
  EXPECT_TRUE(feedback->forget(crate));
  EXPECT_FALSE(hit(5));
  feedback->observe({cone});
  physics.bodies.erase(cone);
  step();
  EXPECT_FALSE(feedback->forget(cone));
}

TEST_F(Judging, ItEndsOnlyTheWatchesThatItBegan) {
  must(physics.watch(wall, BodyKind::world));
  EXPECT_TRUE(feedback->observe({wall}));
  EXPECT_TRUE(feedback->observe({cone}));
  feedback->forget(cone);
  EXPECT_TRUE(feedback->observe({.body = cone, .is_watched = true}));
  EXPECT_THAT(physics.watched, ::testing::ElementsAre(crate, wall));
  feedback.reset();
  EXPECT_THAT(physics.watched, ::testing::ElementsAre(wall));
}

TEST_F(Judging, TheLogGivesEachHitALineAndFiveSecondsOfDrawing) {
  hit(3);
  wait(10);
  EXPECT_EQ(log.size() + feedback->recent_hits().size(), 0U);
  change([](auto& settings) { settings.impact.log_hits = true; });
  for (const float speed : {3.25F, 3.0F, 0.2F, 0.0F, 0.0F}) hit(speed);
  ASSERT_EQ(log.size(), 3U);
  EXPECT_EQ(log[0],
            "hit: crate (40 kg) by body 2 (fixed): impulse 3.25 m/s, support 0 m/s, normal up 0, "
            "intensity 0.5, at (0, 0, 1): played");
  EXPECT_THAT(log[1], ::testing::EndsWith("steady contact"));
  EXPECT_THAT(log[2], ::testing::EndsWith("too weak"));

  wait(290);
  DebugDrawing drawing;
  feedback->draw_debug(drawing);
  ASSERT_EQ(drawing.markers.size(), 3U);
  const auto red_and_green = [&](std::size_t i) {
    return std::pair(drawing.markers[i].colour[0] > 127, drawing.markers[i].colour[1] > 127);
  };
  EXPECT_EQ(red_and_green(0), std::pair(false, true));
  EXPECT_EQ(red_and_green(1), std::pair(true, true));
  EXPECT_EQ(red_and_green(2), std::pair(true, false));
  EXPECT_EQ(drawing.lines.at(0).from, WorldPoint(0, 0, 1));
  EXPECT_LT(drawing.lines.at(0).to.z, 0.9);
  wait(10);
  EXPECT_TRUE(feedback->recent_hits().empty());
}

TEST_F(Judging, SlidingMetalLoopsThroughASkipAndStopsWhenItSlows) {
  using Phase = ScrapeEvent::Phase;
  EXPECT_TRUE(slide(8, 3).scrapes.empty());
  feedback->observe({.body = crate, .scrapes = true});
  EXPECT_TRUE(slide(8, 2).scrapes.empty());
  EXPECT_TRUE(slide(0.9F).scrapes.empty());
  ASSERT_EQ(slide(8).scrapes.size(), 2U);
  const ScrapeEvent sound = heard.scrapes[0];
  EXPECT_EQ(sound.phase, Phase::start);
  EXPECT_EQ(sound.name, "scrape_metal");
  EXPECT_FLOAT_EQ(sound.impact.intensity, 0.5F);
  EXPECT_EQ(sound.velocity, Vec3(8, 0, 0));
  EXPECT_EQ(heard.scrapes[1].name, "sparks");
  wait(5);
  slide(0.6F, 20);
  ASSERT_EQ(heard.scrapes.size(), 52U);
  EXPECT_EQ(heard.scrapes[50].phase, Phase::update);
  EXPECT_EQ(heard.scrapes[50].loop, sound.loop);
  EXPECT_LT(heard.scrapes[50].volume, sound.volume);
  slide(0.4F, 20);
  EXPECT_EQ(std::ranges::count(heard.scrapes, Phase::stop, &ScrapeEvent::phase), 2);
  EXPECT_GT(heard.scrapes.back().fade, 0.0F);
  EXPECT_TRUE(feedback->events().scrapes.empty());
}

TEST_F(Judging, AScrapeChangesWithTheSurfaceAndEndsWithItsBody) {
  feedback->observe({.body = crate, .scrapes = true});
  const std::uint64_t first = slide(8, 3).scrapes[0].loop;
  physics.material = material_named("snow");
  const FeedbackEvents changed = slide(8);
  ASSERT_EQ(changed.scrapes.size(), 4U);
  EXPECT_EQ(changed.scrapes[0].phase, ScrapeEvent::Phase::stop);
  EXPECT_NE(changed.scrapes[2].loop, first);
  EXPECT_EQ(changed.scrapes[3].name, "snow");
  feedback->forget(crate);
  EXPECT_EQ(std::ranges::count(step().scrapes, ScrapeEvent::Phase::stop, &ScrapeEvent::phase), 2);
}

TEST_F(Judging, AScrapeKeepsToVoicesAndDistancesAndNeedsSomethingHeavy) {
  feedback->observe({.body = crate, .scrapes = true});
  EXPECT_TRUE(slide(8, 3, cone).scrapes.empty());
  feedback->set_view_point(WorldPoint(0, 0, 70));
  ASSERT_EQ(slide(8, 3).scrapes.size(), 1U);
  EXPECT_EQ(heard.scrapes[0].kind, ScrapeEvent::Kind::effect);
  feedback->set_view_point({});
  change([](auto& settings) { settings.impact.set.rows[1].max_voices = 0; });
  EXPECT_EQ(slide(8).scrapes.size(), 1U);
}

}  // namespace
}  // namespace crumple::testing
