#include <map>

#include "crumple/impacts.h"
#include "crumple/sounds.h"
#include "sound/measures.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

SoundClip shipped_clip(const std::string& name) { return must(content::load_sound(name)); }

std::vector<std::string> loop_names() {
  std::vector<std::string> names{"scrape_metal", std::string(content::engine_sound)};
  std::ranges::transform(SurfaceTable::shipped().rows, std::back_inserter(names), &Surface::sound);
  return names;
}

TEST(ShippedSounds, EachImpactStartsAtOnceDiesAwayAndHasTheLengthInTheSet) {
  std::map<std::string, float> lengths;
  for (const ImpactRow& row : ImpactSet::shipped().rows) {
    if (row.tag == tags::scrape) continue;
    for (const ImpactSound& sound : row.sounds) lengths[sound.name] = sound.length;
    for (const SurfaceOverride& each : row.overrides) {
      for (const ImpactSound& sound : each.sounds.value_or(row.sounds))
        lengths[sound.name] = sound.length;
    }
  }
  EXPECT_EQ(lengths.size() + loop_names().size(), content::sound_names().size());
  for (const auto& [name, length] : lengths) {
    const SoundClip clip = shipped_clip(name);
    EXPECT_NEAR(clip.length(), length, 1e-3) << name;
    EXPECT_LE(loudest_onset_of(clip), 0.021) << name;
    EXPECT_LT(peak_of(clip.samples), 0.96F) << name;
    EXPECT_GT(peak_of(clip.samples), 0.15F) << name;
    EXPECT_LT(peak_of(part_of(clip, length - 0.005, length)), 1e-3F) << name;
  }
}

TEST(ShippedSounds, AreTheSameEveryTimeAndDifferByVariantAndSeed) {
  const std::vector<float> first = shipped_clip("slam_1").samples;
  EXPECT_TRUE(shipped_clip("slam_1").samples == first);
  for (SoundClip other : {shipped_clip("slam_2"), must(content::shipped_sound("slam_1", 5))}) {
    std::ranges::transform(other.samples, first, other.samples.begin(), std::minus());
    EXPECT_GT(rms_of(other.samples), 0.5 * rms_of(first));
  }
  EXPECT_THAT(refusal(content::load_sound("slam_5")), HasSubstr("there is no sound \"slam_5\""));
}

TEST(ShippedSounds, GlassIsBrightAThudIsDullAndMetalRingsOnWhereWoodDoesNot) {
  const auto ring = [](const SoundClip& clip) {
    return rms_of(part_of(clip, 0.4, 0.5)) / rms_of(part_of(clip, 0, 0.1));
  };
  for (const char* variant : {"_1", "_2", "_3", "_4"}) {
    const auto take = [&](const char* kind) { return shipped_clip(std::string(kind) + variant); };
    const SoundClip wood = take("wood_crack");
    EXPECT_GT(brightness_of(take("glass_shatter")), 2 * brightness_of(wood)) << variant;
    EXPECT_GT(brightness_of(wood), 4 * brightness_of(take("thud"))) << variant;
    EXPECT_GT(ring(take("metal_clang")), 2 * ring(wood)) << variant;
  }
}

TEST(ShippedSounds, TheSurfacesRunFromDullMudToHissingWater) {
  double duller = 0;
  for (const char* name : {"roll_mud", "roll_asphalt", "roll_snow", "roll_gravel", "roll_water"}) {
    const double brightness = brightness_of(shipped_clip(name));
    EXPECT_GT(brightness, 1.15 * duller) << name;
    duller = brightness;
  }
}

TEST(ShippedSounds, ALoopHasNoClickOrDipAtItsSeam) {
  for (const std::string& name : loop_names()) {
    SoundClip clip = shipped_clip(name);
    const double whole = rms_of(clip.samples);
    std::ranges::rotate(clip.samples, clip.samples.end() - 4800);
    EXPECT_GT(rms_of(part_of(clip, 0.08, 0.12)), 0.3 * whole) << name;
    // A click is a sharper bend than those around it.
    std::vector<float> bends(9598);
    for (std::size_t i = 0; i < bends.size(); ++i)
      bends[i] = clip.samples[i] - 2 * clip.samples[i + 1] + clip.samples[i + 2];
    EXPECT_LT(peak_of(std::span(bends).subspan(4798, 2)), 3 * rms_of(bends)) << name;
  }
}

}  // namespace
}  // namespace crumple::testing
