#include "crumple/settings.h"

#include "support/bodies.h"

namespace crumple::testing {
namespace {

TEST(Settings, DefaultsAreValid) {
  EXPECT_EQ(refusal(validate(Profile{})), "no error");
  EXPECT_EQ(refusal(validate(WorldSettings{})), "no error");
  EXPECT_EQ(refusal(check_fits({}, {})), "no error");
}

TEST(Settings, EveryNumberAllowsItsLimitsAndRefusesWhatLiesBeyond) {
  Profile profile;
  for (const Setting& row : settings_of(profile)) {
    if (!std::holds_alternative<float*>(row.value)) continue;
    float& value = *std::get<float*>(row.value);
    for (const double allowed : {row.min, row.max}) {
      value = static_cast<float>(allowed);
      EXPECT_EQ(refusal(validate(row)), "no error");
    }
    for (const double refused : {row.min - 0.01, row.max + 0.01, double{NAN}, double{INFINITY}}) {
      value = static_cast<float>(refused);
      EXPECT_THAT(refusal(validate(row)), HasSubstr(std::string(row.key)));
    }
  }
}

TEST(Settings, AnErrorGivesTheKeyTheValueAndTheRange) {
  EXPECT_EQ(refusal(validate(Profile{.buckle = 3})), "profile.buckle is 3; allowed: 0 to 2");
  EXPECT_THAT(refusal(validate(Profile{.resolution = {16, 6, 8}})),
              HasSubstr("has 6; allowed: multiples of 4"));
  EXPECT_THAT(refusal(check_fits({.resolution = {64, 8, 8}}, {})), HasSubstr("atlas.slot_width"));
}

TEST(Profile, TheStiffestZoneHoldsAndMirroredZonesCoverBothSides) {
  const Profile profile{.stiffness_zones = {{{{0.5F, 0, 0}, {1, 1, 1}}, 3.0F, true},
                                            {{{-2, 0, 0}, {2, 1, 2}}, 0.5F}}};
  EXPECT_EQ(stiffness_at(profile, {0.7F, 0.5F, 0.5F}), 3.0F);
  EXPECT_EQ(stiffness_at(profile, {-0.7F, 0.5F, 0.5F}), 3.0F);
  EXPECT_EQ(stiffness_at(profile, {0.0F, 0.5F, 0.5F}), 0.5F);
  EXPECT_EQ(stiffness_at(profile, {0.0F, 0.5F, -1.0F}), 1.0F);
}

TEST(Profile, RigidTagsOverrideDeformTags) {
  const std::vector<std::string> tags{"Door", "chrome"};
  EXPECT_TRUE(deforms({}, tags));
  EXPECT_TRUE(deforms({.deform_tags = {"door"}}, tags));
  EXPECT_FALSE(deforms({.deform_tags = {"bonnet"}}, tags));
  EXPECT_FALSE(deforms({.deform_tags = {"door"}, .rigid_tags = {"chrome"}}, tags));
}

}  // namespace
}  // namespace crumple::testing
