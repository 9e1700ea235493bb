// Wheels from the game's own list, on a body that stands still in a real engine.

#include "crumple/settings.h"
#include "lab/lab.h"
#include "support/vehicles.h"

namespace crumple::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Phase = RollingEvent::Phase;
using Kind = RollingEvent::Kind;

class GivenWheels : public ::testing::Test {
 protected:
  GivenWheels() { start({}); }

  void start(const WorldSettings& settings) {
    world.reset();
    world = std::make_unique<World>(must(World::create(
        arena->physics(),
        {.settings = settings, .log = [this](std::string_view line) { log.emplace_back(line); }})));
    id = must(world->add_body({.rigid_body = box, .definition = box_definition()}));
  }

  static WheelContact on(std::string_view material, float speed = 14, int index = 0) {
    return {.index = index,
            .point = {0.8, 0, 1.3},
            .surface_speed = speed,
            .material = material_named(material)};
  }

  /// Keeps the surface events, and each loop's start and stop as text.
  void roll(const std::vector<WheelContact>& wheels, float seconds = 0.01F) {
    for (long step = std::lround(seconds / 0.01F); step > 0; --step) {
      must(world->set_wheel_contacts(id, wheels));
      world->before_step(0.01F);
      world->after_step();
      for (const WheelSurfaceEvent& event : world->events().wheel_surfaces)
        surfaces.emplace_back(event.surface);
      for (const RollingEvent& event : world->events().rolling) {
        if (event.phase == Phase::start)
          loops.push_back("start " + (names[event.loop] = event.name));
        if (event.phase == Phase::stop) loops.push_back("stop " + names.at(event.loop));
      }
    }
  }

  RollingEvent latest(Kind kind) const {
    return *std::ranges::find(world->events().rolling, kind, &RollingEvent::kind);
  }
  Dirt dirt() const { return world->body(id)->mean_dirt(); }

  std::unique_ptr<app::Arena> arena = app::make_arena(app::engine_names().front());
  RigidBodyId box = arena->add_obstacle({});
  std::unique_ptr<World> world;
  BodyId id;
  std::vector<std::string> log;
  std::vector<std::string> surfaces;
  std::vector<std::string> loops;
  std::map<std::uint64_t, std::string> names;
};

TEST(Surfaces, TheShippedTableHasItsSevenRows) {
  EXPECT_THAT(names_of(SurfaceTable::shipped().rows),
              ElementsAre("asphalt", "dirt", "mud", "snow", "water", "grass", "gravel"));
  EXPECT_EQ(material_named("Mud"), material_named("mud"));
  EXPECT_FALSE(material_named(""));
}

TEST(Surfaces, ATableWithARepeatedMaterialOrABadRateIsRefused) {
  WorldSettings settings;
  settings.wheels.surfaces.rows[0].materials = {"MUD"};
  EXPECT_THAT(refusal(validate(settings)), HasSubstr("the material \"mud\""));
  settings.wheels.surfaces = {.default_row = {.name = "default", .deposit = {.snow = -1}}};
  EXPECT_THAT(refusal(validate(settings)), HasSubstr("a snow rate of default is -1"));
}

TEST_F(GivenWheels, TakeOffLandingAndANewMaterialGiveEventsAndSpeedDoesNot) {
  roll({on("asphalt", 1)});
  roll({on("asphalt", 30)});
  EXPECT_THAT(surfaces, IsEmpty());
  roll({on("mud")});
  EXPECT_EQ(world->events().wheel_surfaces[0].previous, material_named("asphalt"));
  roll({{.index = 0, .grounded = false, .material = material_named("snow")}});
  roll({{.index = 0, .grounded = false, .material = material_named("water")}});
  EXPECT_FALSE(world->wheels(id)[0].material);
  roll({on("lava")});
  EXPECT_THAT(surfaces, ElementsAre("mud", "default", "default"));
  EXPECT_EQ(world->wheels(id)[0].material, material_named("lava"));
}

TEST_F(GivenWheels, AWheelWithNoIndexThrowsDirtAndHasNoEvents) {
  roll({on("asphalt", 14, -1)});
  roll({on("mud", 14, -1)}, 1);
  EXPECT_THAT(surfaces, IsEmpty());
  EXPECT_GT(dirt().mud, 0.005F);
}

TEST_F(GivenWheels, NoDirtComesFromTheAirEvenIfTheDefaultRowHasRates) {
  WorldSettings settings;
  settings.wheels.surfaces.default_row.deposit.dust = 1;
  start(settings);
  roll({{.index = 0,
         .grounded = false,
         .point = {NAN, 0, 0},
         .surface_speed = 20,
         .material = material_named("mud")}},
       1);
  roll({on("mud", 0)}, 1);
  roll({}, 1);
  EXPECT_EQ(dirt(), Dirt{});
  roll({on("lava")}, 1);
  EXPECT_GT(dirt().dust, 0.1F);
}

TEST_F(GivenWheels, RatesScaleWithSpeedAgainstTheReference) {
  const auto dust_after = [&](float speed, float reference) {
    start({.dirt = {.reference_speed = reference}});
    roll({on("gravel", speed)}, 0.5F);
    roll({}, 0.2F);
    return dirt().dust;
  };
  EXPECT_NEAR(dust_after(20, 10) / dust_after(10, 10), 2.0F, 0.04F);
  EXPECT_NEAR(dust_after(20, 20) / dust_after(10, 10), 1.0F, 0.01F);
}

TEST_F(GivenWheels, WetDriesInTheDryingTimeAndAWashLeavesNothingPending) {
  start({.dirt = {.drying_time = 4}});
  must(world->fill(id, DirtChannel::wet, 1));
  roll({}, 2);
  EXPECT_NEAR(dirt().wet, 0.5F, 0.03F);
  roll({on("mud")}, 0.05F);
  must(world->wash(id));
  roll({}, 0.5F);
  EXPECT_EQ(dirt(), Dirt{});
}

TEST_F(GivenWheels, LoopsCrossfadeOnceASurfaceHasLastedTheHoldTime) {
  roll({on("asphalt")}, 0.5F);
  roll({on("mud")}, 0.1F);
  roll({on("asphalt")}, 0.5F);
  roll({on("mud")}, 0.14F);
  EXPECT_THAT(loops, ElementsAre("start roll_asphalt"));
  roll({on("mud")}, 0.03F);
  EXPECT_THAT(
      loops, ElementsAre("start roll_asphalt", "start mud", "stop roll_asphalt", "start roll_mud"));
  loops.clear();
  roll({on("mud", 0)});
  EXPECT_THAT(loops, ElementsAre("stop mud", "stop roll_mud"));
}

TEST_F(GivenWheels, IntensityRisesWithSpeedAndSlip) {
  roll({on("mud", 6)});
  EXPECT_FLOAT_EQ(latest(Kind::sound).intensity, 0.2F);
  WheelContact sliding = on("mud", 6);
  sliding.slip = 3;
  roll({sliding});
  EXPECT_EQ(latest(Kind::effect).phase, Phase::update);
  EXPECT_FLOAT_EQ(latest(Kind::effect).intensity, 0.5F);
  EXPECT_EQ(latest(Kind::effect).parameter, "intensity");
}

TEST_F(GivenWheels, AnEmptyFieldIsNotBorrowedFromTheDefaultRow) {
  WorldSettings settings;
  settings.wheels.surfaces = {{{.name = "ice",
                                .materials = {"Glacier"},
                                .effect = "shavings",
                                .intensity_parameter = "rate"}},
                              {.name = "default", .sound = "hum"}};
  start(settings);
  roll({on("glacier")});
  EXPECT_THAT(loops, ElementsAre("start shavings"));
  EXPECT_EQ(latest(Kind::effect).parameter, "rate");
}

TEST_F(GivenWheels, LoopsStopWhenTheirBodyOrTheirTableGoes) {
  roll({on("asphalt")});
  WorldSettings settings;
  settings.wheels.surfaces.rows[0].sound = "another";
  must(world->set_settings(settings));
  EXPECT_EQ(latest(Kind::sound).name, "roll_asphalt");
  roll({on("asphalt")});
  EXPECT_THAT(loops, ElementsAre("start roll_asphalt", "stop roll_asphalt", "start another"));
  world->remove_body(id);
  world->after_step();
  EXPECT_EQ(latest(Kind::sound).phase, Phase::stop);
}

TEST_F(GivenWheels, ATableThatFailedToLoadIsLoggedOnceAndLeavesWheelsSilent) {
  WorldSettings settings;
  settings.wheels.surfaces.failure = "roads.toml: there is no such file";
  start(settings);
  roll({on("mud")}, 0.5F);
  must(world->set_settings(settings));
  EXPECT_THAT(log, ElementsAre(HasSubstr("roads.toml")));
  EXPECT_THAT(loops, IsEmpty());
}

TEST_F(GivenWheels, ASoundThatIsNotALoopIsWarnedAbout) {
  WorldSettings settings;
  settings.wheels.surfaces.rows[2].sound_loops = false;
  start(settings);
  EXPECT_THAT(log, ElementsAre(HasSubstr("\"roll_mud\" of mud is not marked as a loop")));
}

TEST_F(GivenWheels, BadListsAreRefused) {
  EXPECT_THAT(refusal(world->set_wheel_contacts(id, std::array{on("mud"), on("mud")})),
              HasSubstr("two wheels have the index 0"));
  EXPECT_THAT(refusal(world->set_wheel_contacts(id, std::array{on("mud", NAN)})),
              HasSubstr("surface speed of nan"));
  EXPECT_THAT(refusal(world->set_wheel_centres(id, std::array{Vec3(0), Vec3(1)})),
              HasSubstr("there are 2 centres"));
  EXPECT_THAT(refusal(world->set_wheel_contacts({99}, {})), HasSubstr("no body"));
}

}  // namespace
}  // namespace crumple::testing
