// The settings and units of the first release. A file that leaves a key out relies on its default.

#include "files/version_1.h"
#include "loading/loading.h"

namespace crumple::testing::version_1 {
namespace {

/// Every row at its default, and those of a dirt shape.
struct Defaults {
  Defaults() {
    for (const Setting& row : settings_of(shape)) rows.push_back(row);
  }

  Profile profile;
  WorldSettings world;
  app::Overrides others;
  DirtShape shape;
  std::vector<Setting> rows = app::all_settings(profile, world, others);
};

TEST(Version1, EverySettingKeepsItsDefaultItsUnitAndAtLeastItsRange) {
  const Defaults today;
  const Json values = Json::parse(authoring::settings_json(today.rows));
  const Json settings = frozen("settings.json");
  ASSERT_EQ(settings.size(), 183U);
  for (const auto& [key, was] : settings.items()) {
    SCOPED_TRACE(key);
    const auto row = std::ranges::find(today.rows, key, &Setting::key);
    if (row == today.rows.end()) {
      ADD_FAILURE() << "the setting is gone";
      continue;
    }
    expect_holds(values.at(key), was.at("default"), 0);
    EXPECT_EQ(symbol_of(row->unit), was.at("unit").get<std::string>());
    EXPECT_LE(row->min, was.at("min").get<double>());
    EXPECT_GE(row->max, was.at("max").get<double>());
  }
}

TEST(Version1, EveryNumberIsAcceptedAtBothEndsOfItsRange) {
  const Defaults today;
  const Json settings = frozen("settings.json");
  for (const auto& [key, was] : settings.items()) {
    if (!was.at("default").is_number()) continue;
    for (const char* end : {"min", "max"}) {
      const std::string assignment = fmt::format("{}={}", key, was.at(end).dump());
      EXPECT_EQ(refusal(authoring::assign(today.rows, assignment)), "no error");
    }
  }
}

TEST(Version1, EveryUnitKeepsItsSpellingAndItsSize) {
  using enum Unit;
  const std::map<Unit, std::map<std::string, double>> sizes{
      {metres,
       {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"km", 1000}, {"in", 0.0254}, {"ft", 0.3048}}},
      {metres_per_second,
       {{"m/s", 1}, {"km/h", 1 / 3.6}, {"kph", 1 / 3.6}, {"kmh", 1 / 3.6}, {"mph", 0.44704}}},
      {seconds, {{"s", 1}, {"ms", 0.001}, {"min", 60}}},
      {kilograms, {{"kg", 1}, {"t", 1000}, {"g", 0.001}, {"lb", 0.45359237}, {"lbs", 0.45359237}}},
      {degrees, {{"deg", 1}, {"degrees", 1}, {"°", 1}, {"rad", 57.29577951}}},
      {hertz, {{"Hz", 1}}},
      {degrees_per_second, {{"deg/s", 1}, {"°/s", 1}, {"rad/s", 57.29577951}}},
      {joules, {{"J", 1}, {"kJ", 1e3}, {"MJ", 1e6}}},
      {newtons, {{"N", 1}, {"kN", 1e3}}},
      {newton_metres, {{"Nm", 1}}}};
  for (const auto& [unit, symbols] : sizes) {
    for (const auto& [symbol, size] : symbols)
      EXPECT_NEAR(must(authoring::parse_quantity("2,5 " + symbol, unit)), 2.5 * size, 1e-6)
          << symbol;
  }
}

}  // namespace
}  // namespace crumple::testing::version_1
