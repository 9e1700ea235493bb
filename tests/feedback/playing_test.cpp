#include <set>

#include "feedback/feedback_test.h"
#include "support/allocations.h"

namespace crumple::testing {
namespace {

using Playing = FeedbackTest;

TEST_F(Playing, ATagTakesItsOwnRowElseItsNearestAncestorsInAnyCase) {
  use({plain_row("Impact"), plain_row("Impact.Prop"), plain_row("Impact.Prop.Break.Wood"),
       plain_row("Game.Bell")});
  const auto row_of = [&](const std::string& tag) {
    const FeedbackEvents events = play({tag});
    return events.effects.empty() ? "nothing" : events.effects[0].row;
  };
  EXPECT_EQ(row_of("impact.PROP.break.wood"), "Impact.Prop.Break.Wood");
  EXPECT_EQ(row_of("Impact.Prop.Break.Metal"), "Impact.Prop");
  EXPECT_EQ(row_of("Impact.Propeller"), "Impact");
  EXPECT_EQ(row_of("Game.Bell.Small"), "Game.Bell");
  EXPECT_EQ(row_of("Game"), "nothing");
  EXPECT_EQ(row_of(""), "nothing");
  EXPECT_EQ(heard.sounds.at(1).impact.tag, "Impact.Prop.Break.Metal");
  EXPECT_THAT(log, ::testing::IsEmpty());
}

TEST_F(Playing, AnImpactIsUpwardsAndFullUnlessItSaysOtherwise) {
  const FeedbackEvents events = play({tags::hit, {1, 2, 3}});
  ASSERT_EQ(events.effects.size(), 1U);
  EXPECT_EQ(events.effects[0].impact.point, WorldPoint(1, 2, 3));
  EXPECT_EQ(events.effects[0].impact.normal, Vec3(0, 1, 0));
  EXPECT_EQ(events.effects[0].impact.intensity, 1.0F);
  EXPECT_TRUE(events.relays.empty());
  EXPECT_TRUE(step().effects.empty());
}

TEST_F(Playing, VolumeFollowsIntensityWhichIsClampedAndMustBeANumber) {
  for (const float intensity : {0.0F, 0.5F, 7.0F}) play({.tag = tags::hit, .intensity = intensity});
  ASSERT_EQ(heard.sounds.size(), 3U);
  EXPECT_FLOAT_EQ(heard.sounds[0].volume, 0.4F);
  EXPECT_FLOAT_EQ(heard.sounds[1].volume, 0.7F);
  EXPECT_FLOAT_EQ(heard.sounds[2].volume, 1.0F);
  EXPECT_EQ(heard.effects[1].impact.intensity, 0.5F);
  EXPECT_THAT(refusal(feedback->play({.tag = tags::hit, .intensity = NAN})),
              HasSubstr("intensity nan"));
  EXPECT_TRUE(step().effects.empty());
}

TEST_F(Playing, SoundsAndPitchesAreRandomButFollowTheSeed) {
  const auto takes = [&](std::uint32_t seed) {
    restart({.seed = seed});
    std::vector<std::pair<std::string, float>> all;
    all.reserve(100);
    for (int i = 0; i < 100; ++i) {
      const SoundEvent sound = play({tags::hit}).sounds[0];
      all.emplace_back(sound.name, sound.pitch);
      wait(8);
    }
    return all;
  };
  const auto first = takes(1);
  std::set<std::string> names;
  std::set<float> pitches;
  for (std::size_t i = 1; i < first.size(); ++i) {
    EXPECT_NE(first[i].first, first[i - 1].first);
    names.insert(first[i].first);
    pitches.insert(first[i].second);
  }
  EXPECT_EQ(names.size(), 4U);
  EXPECT_NEAR(*pitches.begin(), 0.925F, 0.005F);
  EXPECT_NEAR(*pitches.rbegin(), 1.075F, 0.005F);
  EXPECT_EQ(takes(1), first);
  EXPECT_NE(takes(2), first);
}

TEST_F(Playing, ASurfaceOverridesOnlyWhatItSets) {
  ImpactRow row = plain_row();
  row.attenuation = {2, 0.5F};
  row.overrides = {{{"mud", "bog"}, {{{"squelch"}}}}, {{"ice"}, {}, ""}};
  use({row});
  for (const char* surface : {"BOG", "ice", "tin"})
    play({.tag = "Impact", .surface = material_named(surface)});
  ASSERT_EQ(heard.sounds.size(), 3U);
  EXPECT_EQ(heard.sounds[0].name, "squelch");
  EXPECT_EQ(heard.sounds[1].name, "bang");
  EXPECT_EQ(heard.sounds[2].name, "bang");
  ASSERT_EQ(heard.effects.size(), 2U);
  EXPECT_EQ(heard.effects[0].name, "puff");
  EXPECT_EQ(heard.effects[1].impact.surface, material_named("tin"));
  EXPECT_FLOAT_EQ(heard.sounds[0].attenuation.gain_at(1), 1.0F);
  EXPECT_FLOAT_EQ(heard.sounds[0].attenuation.gain_at(6), 0.5F);
}

TEST_F(Playing, WeakerThanTheRowsLeastPlaysNothingAndStartsNoCooldown) {
  ImpactRow row = plain_row();
  row.min_intensity = 0.3F;
  use({row});
  play({.tag = "Impact", .intensity = 0.29F, .source = {7}});
  EXPECT_EQ(heard.sounds.size() + heard.effects.size(), 0U);
  EXPECT_EQ(play({.tag = "Impact", .intensity = 0.3F, .source = {7}}).sounds.size(), 1U);
}

TEST_F(Playing, ACooldownHoldsOneSourceOnOneRow) {
  for (int frame = 0; frame < 13; ++frame) play({.tag = tags::hit, .source = {7}});
  ASSERT_EQ(heard.effects.size(), 3U);
  EXPECT_NEAR(heard.effects[1].time, 0.1, 1e-6);
  EXPECT_EQ(play({.tag = tags::hit, .source = {8}}).effects.size(), 1U);
  EXPECT_EQ(play({.tag = tags::hit, .source = {7, ImpactSource::Family::scenery}}).effects.size(),
            1U);
  EXPECT_EQ(play({.tag = tags::glass_break, .source = {7}}).effects.size(), 1U);
  EXPECT_EQ(play({tags::hit}).effects.size() + play({tags::hit}).effects.size(), 2U);
}

TEST_F(Playing, AGrazeDoesNotSwallowTheCrashThatFollowsIt) {
  play({.tag = tags::hit, .intensity = 0.1F, .source = {7}});
  EXPECT_EQ(play({.tag = tags::hit, .intensity = 0.5F, .source = {7}}).sounds.size(), 0U);
  EXPECT_EQ(play({.tag = tags::hit, .intensity = 0.9F, .source = {7}}).sounds.size(), 1U);
  EXPECT_EQ(play({.tag = tags::hit, .source = {7}}).sounds.size(), 0U);

  ImpactRow strict = plain_row();
  strict.cooldown_break = 1;
  use({strict});
  play({.tag = tags::hit, .intensity = 0, .source = {8}});
  EXPECT_EQ(play({.tag = tags::hit, .source = {8}}).sounds.size(), 0U);
}

TEST_F(Playing, AHitBeyondFullIntensityIsLouderUpToALimit) {
  feedback->observe({crate});
  const auto volume_at = [&](float speed) {
    wait(60);
    return step({blow(speed)}).sounds.front().volume;
  };
  EXPECT_FLOAT_EQ(volume_at(6), 1.0F);
  EXPECT_FLOAT_EQ(volume_at(24), 2.0F);
  EXPECT_FLOAT_EQ(volume_at(100), 2.5F);
  change([](FeedbackSettings& settings) { settings.judge.overdrive = 0; });
  EXPECT_FLOAT_EQ(volume_at(24), 1.0F);
}

TEST_F(Playing, OfOneSourcesImpactsInAFrameTheStrongestPlays) {
  must(feedback->play({.tag = tags::hit, .intensity = 0.1F, .source = {7}}));
  play({.tag = tags::hit, .intensity = 0.9F, .source = {7}});
  ASSERT_EQ(heard.sounds.size(), 1U);
  EXPECT_EQ(heard.sounds[0].impact.intensity, 0.9F);
}

TEST_F(Playing, WithAllVoicesBusyTheEffectPlaysWithoutSound) {
  for (int frame = 0; frame < 6; ++frame) play({tags::hit});
  wait(60);
  EXPECT_EQ(heard.sounds.size(), 4U);
  EXPECT_EQ(heard.effects.size(), 6U);
  for (int frame = 0; frame < 4; ++frame) play({tags::hit});
  EXPECT_EQ(play({tags::glass_break}).sounds.size(), 1U);
}

TEST_F(Playing, ASoundHoldsItsVoiceForItsLengthWithinTheLimits) {
  const auto held = [&](float length, float pitch) {
    restart();
    use({{.tag = "Impact",
          .sounds = {{"bang", length}},
          .pitch = {pitch, pitch},
          .max_voices = 1}});
    for (int frame = 0; frame < 200; ++frame) play({"Impact"});
    return heard.sounds.at(1).time;
  };
  EXPECT_NEAR(held(0.01F, 1), 0.25, 1e-4);
  EXPECT_NEAR(held(1, 1), 1.0, 1e-4);
  EXPECT_NEAR(held(1, 2), 0.5, 1e-4);
  EXPECT_NEAR(held(20, 1), 3.0, 1e-4);
}

TEST_F(Playing, SoundsAndEffectsEachHaveADistanceFromTheViewPoint) {
  play({tags::hit, {5000, 0, 0}});
  EXPECT_EQ(heard.sounds.size(), 1U);
  heard = {};
  feedback->set_view_point(WorldPoint(1e6, 0, 0));
  for (const double distance : {59.9, 60.1, 79.9, 80.1}) play({tags::hit, {1e6, 0, distance}});
  EXPECT_EQ(heard.sounds.size(), 1U);
  EXPECT_EQ(heard.effects.size(), 3U);
}

class FortyImpacts : public FeedbackTest {
 protected:
  FortyImpacts() {
    ImpactRow row = plain_row();
    row.max_voices = 64;
    use({row});
    for (std::uint64_t i = 0; i < 40; ++i) {
      must(feedback->play(
          {.tag = "Impact", .intensity = static_cast<float>(i * 7 % 40) / 40, .source = {i + 1}}));
    }
  }
};

TEST_F(FortyImpacts, StartTwoSoundsAFrameStrongestFirstAndAllEffectsAtOnce) {
  EXPECT_EQ(step().effects.size(), 40U);
  wait(60);
  EXPECT_EQ(heard.effects.size(), 40U);
  ASSERT_EQ(heard.sounds.size(), 20U);
  for (std::size_t i = 0; i < 20; ++i) {
    const std::size_t frame = i / 2;
    EXPECT_EQ(heard.sounds[i].impact.intensity, static_cast<float>(39 - i) / 40);
    EXPECT_NEAR(heard.sounds[i].time, static_cast<double>(frame) / 60, 1e-6);
  }
}

TEST_F(FortyImpacts, AllStartAtOnceWithNoCap) {
  change([](auto& settings) { settings.impact.max_sounds_per_frame = 0; });
  EXPECT_EQ(step().sounds.size(), 40U);
}

TEST_F(FortyImpacts, LetALaterStrongerOneGoFirst) {
  step();
  EXPECT_EQ(play({"Impact.Late"}).sounds[0].impact.tag, "Impact.Late");
}

TEST_F(FortyImpacts, WaitOnThroughAChangeOfSet) {
  const SoundEvent before = step().sounds[0];
  use({{"Impact", {{"a name too long to lie inside its string"}}}});
  EXPECT_EQ(step().sounds[0].name, "a name too long to lie inside its string");
  EXPECT_EQ(before.name, "bang");
  use({});
  EXPECT_TRUE(step().sounds.empty());
}

TEST_F(Playing, BreakablesCanBeLeftToTheGame) {
  const Impact broken{.tag = tags::prop_break, .is_breakable = true};
  EXPECT_EQ(play(broken).sounds.size(), 1U);
  change([](auto& settings) { settings.impact.map_breakables = false; });
  EXPECT_TRUE(play(broken).effects.empty());
  EXPECT_EQ(play({tags::prop_break}).sounds.size(), 1U);
}

TEST_F(Playing, ASlamFollowsTheSpeedOfTheEdgeAndItsStop) {
  const auto slam = [&](Slam::Stop stop, float speed) {
    must(feedback->play(Slam{stop, speed}));
    return !step().sounds.empty();
  };
  EXPECT_FALSE(slam(Slam::Stop::closed, 0.39F));
  ASSERT_TRUE(slam(Slam::Stop::closed, -2.7F));
  ASSERT_TRUE(slam(Slam::Stop::open, 5));
  EXPECT_EQ(heard.sounds[0].row, "Impact.Part.Slam");
  EXPECT_FLOAT_EQ(heard.sounds[0].impact.intensity, 0.5F);
  EXPECT_EQ(heard.sounds[1].row, "Impact.Part.Slam.Open");
  EXPECT_EQ(heard.sounds[1].impact.intensity, 1.0F);
  change([](auto& settings) { settings.slam.open_tag.clear(); });
  EXPECT_FALSE(slam(Slam::Stop::open, 5));
  EXPECT_TRUE(slam(Slam::Stop::closed, 0.4F));
}

TEST_F(Playing, AllocatesNothingAndGrowsNoLargerHoweverManySourcesComeAndGo) {
  CountingMemory memory;
  restart({.memory = &memory});
  feedback->observe(Observation::of_vehicle(crate));
  std::uint64_t source = 100;
  std::size_t effects = 0;
  const auto run = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      const Contact contact = blow(frame % 20 == 0 ? 5.0F : 0.0F, backwards, wall, {4, 0, 0});
      feedback->judge({&contact, frame % 20 < 5 ? 1U : 0U}, frame_time);
      for (const std::string_view tag : tags::built_in)
        must(feedback->play({.tag = tag, .source = {++source}}));
      feedback->update(frame_time);
      effects += feedback->events().effects.size();
    }
  };
  run(200);
  const std::size_t bytes = memory.bytes;
  const std::optional<std::size_t> allocations = allocations_so_far();
  run(600);
  EXPECT_EQ(allocations_so_far(), allocations);
  EXPECT_EQ(memory.bytes, bytes);
  EXPECT_GT(bytes, 0U);
  EXPECT_GT(effects, 12000U);
  feedback.reset();
  EXPECT_EQ(memory.bytes, 0U);
}

}  // namespace
}  // namespace crumple::testing
