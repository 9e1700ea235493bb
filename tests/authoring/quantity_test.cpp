#include <nlohmann/json.hpp>

#include "crumple/authoring/settings_text.h"
#include "support/bodies.h"

namespace crumple::testing {
namespace {

using authoring::assign;
using authoring::parse_quantity;

TEST(Quantity, ReadsUnitsWithOrWithoutASpaceAndADecimalComma) {
  for (const char* text :
       {"56 km/h", "56km/h", " 56 KPH ", "56,0 km/h", "+5.6e1kmh", "15.555556", "56\u00a0km/h"}) {
    EXPECT_NEAR(must(parse_quantity(text, Unit::metres_per_second)), 15.555556, 1e-5) << text;
  }
  EXPECT_DOUBLE_EQ(must(parse_quantity("35 mph", Unit::metres_per_second)), 15.6464);
  EXPECT_DOUBLE_EQ(must(parse_quantity("1,5 t", Unit::kilograms)), 1500);
  EXPECT_DOUBLE_EQ(must(parse_quantity("0,254 m", Unit::metres)), 0.254);
  EXPECT_DOUBLE_EQ(must(parse_quantity("-20 cm", Unit::metres)), -0.2);
  EXPECT_DOUBLE_EQ(must(parse_quantity("100 ms", Unit::seconds)), 0.1);
}

TEST(Quantity, RefusesWhatItCannotBeSureOf) {
  EXPECT_THAT(refusal(parse_quantity("1,500 kg", Unit::kilograms)), HasSubstr("ambiguous"));
  EXPECT_THAT(refusal(parse_quantity("5 kg", Unit::metres)),
              HasSubstr("has the unit \"kg\"; allowed: a number, bare or in m, cm"));
  for (const char* text : {"", "fast", "nan", "inf", "1e999", "1.2.3", "1 500", "5 m m"}) {
    EXPECT_FALSE(parse_quantity(text, Unit::metres)) << text;
  }
}

TEST(Assignment, TakesTomlOrABareWord) {
  Profile profile;
  const std::vector<Setting> rows = settings_of(profile);
  for (const char* text :
       {"profile.max_dent_per_hit=35 cm", "Profile.Dents = false", "profile.crush_model=speed",
        "profile.resolution=[20,8,4]", "profile.rigid_tags=glass",
        "profile.stiffness_zones=[{min=[0,0,0],max=['50 cm',1,1],stiffness=2}]"}) {
    must(assign(rows, text));
  }
  EXPECT_EQ(profile, (Profile{.resolution = {20, 8, 4},
                              .rigid_tags = {"glass"},
                              .dents = false,
                              .max_dent_per_hit = 0.35F,
                              .stiffness_zones = {{{{0, 0, 0}, {0.5F, 1, 1}}, 2}}}));
}

TEST(Assignment, AnErrorNamesTheKeyAndLeavesTheValue) {
  Profile profile;
  const std::vector<Setting> rows = settings_of(profile);
  EXPECT_EQ(refusal(assign(rows, "profile.buckle=3")),
            "profile.buckle: the value is 3; allowed: 0 to 2");
  EXPECT_THAT(refusal(assign(rows, "profile.bukle=1")),
              HasSubstr("did you mean \"profile.buckle\"?"));
  EXPECT_THAT(refusal(assign(rows, "noise=0")), HasSubstr("did you mean \"profile.noise\"?"));
  EXPECT_THAT(refusal(assign(rows, "profile.dents=7")),
              HasSubstr("found 7; allowed: true or false"));
  EXPECT_THAT(refusal(assign(rows, "profile.margin=nan")), HasSubstr("not a finite number"));
  EXPECT_THAT(refusal(assign(rows, "profile.resolution=[16,8,4.5]")), HasSubstr("a whole number"));
  EXPECT_THAT(refusal(assign(rows, "profile.buckle")), HasSubstr("KEY=VALUE"));
  EXPECT_EQ(profile, Profile{});
}

TEST(Assignment, EveryValueReadsBackFromItsTomlAndIsValidJson) {
  Profile written{.margin = 0.123456789F,
                  .bounds = car_box,
                  .deform_tags = {"a \"b\"\\\n", "é"},
                  .stiffness_zones = {{car_box, 0.3F, true}},
                  .sensors = {{"engine", car_box, 0.2F, {0.1F, 1}}}};
  Profile read;
  for (const Setting& row : settings_of(written)) {
    must(assign(settings_of(read), std::string(row.key) + "=" + authoring::toml_value(row)));
  }
  EXPECT_EQ(read, written);
  EXPECT_EQ(nlohmann::json::parse(
                authoring::settings_json(settings_of(written)))["profile.sensors"][0]["name"],
            "engine");
}

}  // namespace
}  // namespace crumple::testing
