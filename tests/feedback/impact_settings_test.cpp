#include <set>

#include "crumple/feedback.h"
#include "crumple/settings.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

template <typename T>
T value_of_row(const std::vector<Setting>& rows, std::string_view key) {
  const auto row = std::ranges::find(rows, key, &Setting::key);
  if (row == rows.end()) throw std::runtime_error("there is no " + std::string(key));
  return *std::get<T*>(row->value);
}

TEST(FeedbackSettings, HaveTheSpecifiedDefaults) {
  FeedbackSettings settings;
  ImpactRow row;
  std::vector<Setting> rows = settings_of(settings);
  std::ranges::copy(settings_of(row), std::back_inserter(rows));
  const std::pair<std::string_view, float> numbers[] = {{"row.min_intensity", 0},
                                                        {"row.cooldown", 0.1F},
                                                        {"impact.max_audible_distance", 60},
                                                        {"impact.max_effect_distance", 80},
                                                        {"impact.min_voice_time", 0.25F},
                                                        {"impact.max_voice_time", 3},
                                                        {"impact.sound_queue_time", 0.15F},
                                                        {"judge.min_impulse_per_kg", 0.5F},
                                                        {"judge.full_impulse_per_kg", 6},
                                                        {"judge.contact_gap", 0.1F},
                                                        {"judge.contact_spike_ratio", 2},
                                                        {"judge.min_relay_interval", 0.5F},
                                                        {"slam.min_speed", 0.4F},
                                                        {"slam.full_speed", 5}};
  for (const auto& [key, value] : numbers) EXPECT_EQ(value_of_row<float>(rows, key), value) << key;
  EXPECT_EQ(value_of_row<int>(rows, "row.max_voices"), 4);
  EXPECT_EQ(value_of_row<int>(rows, "impact.max_sounds_per_frame"), 2);
  EXPECT_EQ(value_of_row<KindMask>(rows, "impact.ignored_kinds").bits, 0U);
  EXPECT_TRUE(value_of_row<bool>(rows, "impact.map_breakables"));
  EXPECT_FALSE(value_of_row<bool>(rows, "impact.log_hits"));
  EXPECT_TRUE(value_of_row<bool>(rows, "vehicle.impact_feedback"));
  EXPECT_EQ(value_of_row<std::string>(rows, "vehicle.impact_tag"), "Impact.Vehicle.Crash");
  EXPECT_EQ(value_of_row<std::string>(rows, "slam.closed_tag"), "Impact.Part.Slam");
  EXPECT_EQ(value_of_row<std::string>(rows, "slam.open_tag"), "Impact.Part.Slam.Open");
  EXPECT_EQ(row.volume, (std::array{0.4F, 1.0F}));
  EXPECT_EQ(row.pitch, (std::array{0.92F, 1.08F}));
  EXPECT_TRUE(settings.impact.set == ImpactSet::shipped());
}

TEST(FeedbackSettings, TheShippedSetHasARowOfItsOwnForEachOfTheNineteenTags) {
  const ImpactSet set = ImpactSet::shipped();
  EXPECT_EQ(std::set(tags::built_in.begin(), tags::built_in.end()).size(), 19U);
  for (const std::string_view tag : tags::built_in) {
    const ImpactRow* row = set.find(tag);
    ASSERT_NE(row, nullptr) << tag;
    EXPECT_EQ(row->tag, tag);
    EXPECT_GE(row->sounds.size(), 3U) << tag;
    EXPECT_TRUE(tag == "Impact" || tag.starts_with("Impact.")) << tag;
  }
}

TEST(FeedbackSettings, ARefusalNamesTheKeyAndChangesNothing) {
  Feedback feedback = must(Feedback::create({}));
  const auto refused = [&](const std::function<void(FeedbackSettings&, ImpactRow&)>& edit) {
    FeedbackSettings settings;
    settings.slam.min_speed = 3;
    edit(settings, settings.impact.set.rows[1]);
    EXPECT_FALSE(Feedback::create({settings}).ok());
    return refusal(feedback.set_settings(settings));
  };
  EXPECT_THAT(refused([](auto& all, auto&) { all.judge.contact_gap = NAN; }),
              HasSubstr("judge.contact_gap is nan"));
  EXPECT_THAT(refused([](auto& all, auto&) { all.slam.open_tag = "A..B"; }),
              HasSubstr("slam.open_tag is \"A..B\""));
  EXPECT_THAT(refused([](auto&, auto& row) { row.cooldown = -1; }),
              HasSubstr("\"Impact.Hit\": row.cooldown is -1"));
  EXPECT_THAT(refused([](auto&, auto& row) { row.pitch[0] = 0; }),
              HasSubstr("row.pitch is [0, 1.08]"));
  EXPECT_THAT(refused([](auto&, auto& row) { row.tag = "IMPACT"; }), HasSubstr("\"IMPACT\" twice"));
  EXPECT_THAT(refused([](auto&, auto& row) { row.overrides.push_back({{"MUD"}}); }),
              HasSubstr("surface \"MUD\""));
  EXPECT_EQ(feedback.settings().slam.min_speed, 0.4F);
}

}  // namespace
}  // namespace crumple::testing
