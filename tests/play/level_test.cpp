#include "play/level.h"

#include "crumple/settings.h"
#include "lab/report.h"
#include "play/screen.h"
#include "render/context.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

class LiveLevel : public ::testing::Test {
 protected:
  /// File times are coarse, so each save is dated later than the last.
  std::string save(const std::string& name, const std::string& text) {
    std::string path = scratch.write(name, text);
    fs::last_write_time(path, fs::file_time_type::clock::now() + std::chrono::seconds(++saves));
    return path;
  }
  const Body& player() const { return level.stage().lab().body(level.stage().lab().cars()[0]); }
  const Profile& profile() const { return player().definition().profile(); }
  WorldPoint place() const {
    return level.stage().lab().state(level.stage().lab().cars()[0].rigid_body).pose.position;
  }
  void tune(float Profile::* setting, float value) {
    Profile tuned = profile();
    tuned.*setting = value;
    must(level.tune(0, tuned));
  }

  Scratch scratch;
  int saves = 0;
  std::string car = save("car.toml", "model = 'sedan'\n[profile]\nbuckle = 0.2 # mine\n");
  std::string roads = save("roads.toml", "[[surface]]\nname = 'asphalt'");
  app::Level level{
      {save("level.toml", "set.wheels.surfaces = 'roads.toml'\n[[vehicle]]\nspeed = 10"),
       {},
       car,
       true},
      app::engine_names().front()};
};

TEST_F(LiveLevel, AChangedFileTakesEffectAndTheCarKeepsItsPlaceDamageAndTuning) {
  for (int step = 0; step < 60; ++step) level.stage().step();
  must(level.stage().perform(0, wall_hit(9, {0, 0.6F, 2.2F})));
  must(level.stage().perform(0, app::Fill{DirtChannel::mud, 0.5F}));
  tune(&Profile::drag, 0.9F);
  const std::uint64_t hash = player().hash();
  EXPECT_FALSE(level.reload_if_changed());

  save("car.toml", "model = 'sedan'\nmass = 900\n[profile]\nbuckle = 0.8");
  EXPECT_TRUE(level.reload_if_changed());
  EXPECT_EQ(profile().buckle, 0.8F);
  EXPECT_EQ(profile().drag, 0.9F);
  EXPECT_EQ(level.stage().lab().cars()[0].vehicle->mass, 900.0F);
  EXPECT_EQ(player().hash(), hash);
  EXPECT_NEAR(player().mean_dirt().mud, 0.5F, 0.001F);
  EXPECT_NEAR(place().z, 10.0, 0.2);
}

TEST_F(LiveLevel, AReloadRepeatsNoActionThatIsPast) {
  const std::string text = R"(
    vehicle = [{}]
    action = [{do = "hit", at = [0, 0.6, 2.2], direction = [0, 0, -1], speed = 4}, {do = "cruise", speed = 5},
              {time = 1.5, do = "fill", channel = "snow"}])";
  const auto reload_and_play = [&] {
    save("level.toml", text);
    EXPECT_TRUE(level.reload_if_changed());
    for (int step = 0; step < 60; ++step) level.stage().step();
  };
  reload_and_play();
  const std::uint64_t hash = player().hash();
  EXPECT_TRUE(player().is_dented());
  reload_and_play();
  EXPECT_EQ(player().hash(), hash);
  EXPECT_GT(player().mean_dirt().snow, 0.9F);
  EXPECT_NEAR(level.stage().lab().speed(level.stage().lab().cars()[0]), 5.0F, 0.3F);
}

TEST_F(LiveLevel, TheReportNamesASensorThatHasBeenTunedAway) {
  Profile tuned = profile();
  tuned.sensors = {{"nose", {{-1, 0, 1.8F}, {1, 1, 2.3F}}, 0.05F}};
  must(level.tune(0, tuned));
  must(level.stage().perform(0, wall_hit(9, {0, 0.6F, 2.2F})));
  level.stage().step();
  tuned.sensors.clear();
  must(level.tune(0, tuned));
  EXPECT_THAT(app::lab_report(level.stage().lab())["events"].dump(),
              HasSubstr("\"sensor\":\"nose\""));
}

TEST_F(LiveLevel, ABadFileKeepsTheOldValuesAndShowsItsErrorUntilItIsMended) {
  for (const auto& [name, bad, error] :
       {std::tuple{"car.toml", "model = 'sedan'\nprofile.buckle = 7", "car.toml:2: profile.buckle"},
        {"roads.toml", "[[surface]]\nnme = 'a'", "roads.toml:2: surface"},
        {"level.toml", "[[vehicle]\n", "level.toml:1: it is not valid TOML"}}) {
    const std::string good = contents_of(scratch / name);
    save(name, bad);
    EXPECT_TRUE(level.reload_if_changed());
    EXPECT_THAT(level.problem(), HasSubstr(error));
    EXPECT_EQ(std::ranges::count(level.problem(), '\n'), 0) << level.problem();
    EXPECT_EQ(profile().buckle, 0.2F);
    EXPECT_EQ(level.stage().lab().world().settings().wheels.surfaces.rows.size(), 1U);
    EXPECT_FALSE(level.reload_if_changed());
    save(name, good);
    EXPECT_TRUE(level.reload_if_changed());
    EXPECT_EQ(level.problem(), "");
  }
}

TEST_F(LiveLevel, ZonesAreSavedBackToTheVehicleFile) {
  Profile tuned = profile();
  tuned.stiffness_zones.push_back({{{0, 0, 0}, {1, 1, 1}}, 7.0F});
  must(level.tune(0, tuned));
  EXPECT_THAT(level.unsaved_keys(0), ::testing::ElementsAre("profile.stiffness_zones"));
  must(level.save(0, car));
  EXPECT_TRUE(level.reload_if_changed());
  EXPECT_THAT(level.unsaved_keys(0), ::testing::IsEmpty());
  EXPECT_THAT(contents_of(car), HasSubstr("buckle = 0.2 # mine"));
  authoring::VehicleSettings saved = must(authoring::read_vehicle_file(car));
  // That was fitted and not tuned, so the file still leaves it to the fit.
  EXPECT_FALSE(saved.has_max_displacement());
  saved.profile.max_displacement = tuned.max_displacement;
  EXPECT_EQ(saved.profile, tuned);
}

TEST_F(LiveLevel, SavingElsewhereMakesAWholeFileAndReplacesNobodyElses) {
  tune(&Profile::noise, 0.1F);
  EXPECT_THAT(refusal(level.save(0, roads)), HasSubstr("is not this car's file"));
  EXPECT_THAT(refusal(level.save(0, scratch / "car.glb")), HasSubstr(".toml"));
  must(level.save(0, scratch.write("empty.toml", "")));
  must(level.save(0, scratch / "copy.toml"));
  scratch.write("copy.toml", "# by hand\n" + contents_of(scratch / "copy.toml"));
  tune(&Profile::drag, 0.2F);
  must(level.save(0, scratch / "copy.toml"));
  EXPECT_THAT(contents_of(scratch / "copy.toml"), HasSubstr("# by hand"));
  EXPECT_EQ(must(authoring::read_vehicle_file(scratch / "copy.toml")).profile, profile());
}

TEST_F(LiveLevel, ABadValueChangesNothingAndARestartKeepsTheGoodOnes) {
  tune(&Profile::noise, 0.1F);
  Profile tuned = profile();
  tuned.resolution = {64, 8, 8};
  EXPECT_THAT(refusal(level.tune(0, tuned)), HasSubstr("atlas.slot_width"));
  must(level.stage().perform(0, wall_hit(9, {0, 0.6F, 2.2F})));
  level.stage().step();
  level.restart();
  EXPECT_FALSE(player().is_dented());
  EXPECT_EQ(profile().noise, 0.1F);
  EXPECT_EQ(profile().resolution[0], 16);
}

TEST_F(LiveLevel, ARestartClearsTheParticlesFromTheScreen) {
  const app::HeadlessContext context;
  app::Screen screen(app::Quality::low);
  // With no window there are no pixels to read.
  const auto triangles_drawn = [&] {
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    screen.draw(level, {.eye = {0, 10, 30}, .target = {0, 1, 0}}, 1.0F, {}, {160, 90});
    glEndQuery(GL_PRIMITIVES_GENERATED);
    GLuint count = 0;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    glDeleteQueries(1, &query);
    return count;
  };
  triangles_drawn();  // The first frame also warms up.
  const GLuint calm = triangles_drawn();

  const Impact crash{.tag = tags::vehicle_crash, .point = {0, 2, 0}};
  must(level.stage().lab().world().feedback().play(crash));
  level.stage().step();
  screen.add_step(level);
  ASSERT_GT(triangles_drawn(), calm + 100);
  level.restart();
  EXPECT_EQ(triangles_drawn(), calm);
}

TEST_F(LiveLevel, EveryNumberAndSwitchCanGoToEitherEndOnAMovingWreck) {
  const auto try_each_end = [&](auto settings, const auto& apply) {
    const auto usual = settings;
    for (const Setting& row : settings_of(settings)) {
      for (const double end : {row.min, row.max}) {
        if (bool* const* is_on = std::get_if<bool*>(&row.value)) **is_on = !**is_on;
        if (int* const* whole = std::get_if<int*>(&row.value)) **whole = static_cast<int>(end);
        if (float* const* number = std::get_if<float*>(&row.value))
          **number = static_cast<float>(end);
        // Only an atlas may be too small for the lattice.
        EXPECT_TRUE(apply(settings) || row.key.starts_with("atlas.")) << row.key << " = " << end;
        must(level.stage().perform(0, wall_hit(5, {0, 0.6F, 2.0F})));
        must(level.stage().perform(0, Scrape{{0.8F, 0.6F, 0}, {0, 0, 5}, 0.1F}));
        must(level.stage().perform(0, app::Fill{DirtChannel::wet, 0.5F}));
        for (int step = 0; step < 7; ++step) level.stage().step();
        const Atlas& atlas = level.stage().lab().world().update_atlas();
        EXPECT_TRUE(
            atlas.constants(level.stage().lab().cars()[0].id.value).has(SlotConstants::worn))
            << row.key;
        EXPECT_GE(player().min_cell_volume(), 0.029F) << row.key;
        EXPECT_LE(player().max_paint().scratch, profile().max_scratch) << row.key;
      }
      settings = usual;
    }
    must(apply(usual));
  };
  try_each_end(profile(), [&](const Profile& tuned) { return level.tune(0, tuned); });
  World& world = level.stage().lab().world();
  try_each_end(world.settings(),
               [&](const WorldSettings& tuned) { return world.set_settings(tuned); });
}

TEST_F(LiveLevel, AnUpturnedCarIsStoodOnItsWheels) {
  must(level.stage().perform(0, app::Launch{WorldPoint(5, 1.5, 5), 1.0F, 0, 3.14F}));
  for (int step = 0; step < 60; ++step) level.stage().step();
  level.right_player();
  for (int step = 0; step < 60; ++step) level.stage().step();
  EXPECT_LT(glm::distance(place(), WorldPoint(5, 0, 5)), 0.6);
  for (const WheelContact& wheel :
       level.stage().lab().world().wheels(level.stage().lab().cars()[0].id))
    EXPECT_TRUE(wheel.grounded);
}

TEST(Screen, KeepsTheEffectsOfStepsBetweenARestartAndTheNextFrame) {
  const Scratch scratch;
  app::Level level({scratch.write("level.toml", R"(vehicle = [{model = "trailer"}]
action = [{do = "play_impact", tag = "Impact.Glass.Break", at = [0, 1, 9]}])")},
                   app::engine_names().front());
  const app::HeadlessContext context;
  app::Screen screen(app::Quality::low);
  EXPECT_EQ(screen.particles_of(level).particles().born(), 0U);
  level.restart();
  for (int step = 0; step < 3; ++step) {
    level.stage().step();
    screen.add_step(level);
  }
  EXPECT_GT(screen.particles_of(level).particles().born(), 0U);
}

}  // namespace
}  // namespace crumple::testing
