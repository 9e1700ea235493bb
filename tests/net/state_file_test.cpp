// States and scenario saves, loaded after their level has changed.

#include "net/state_file.h"

#include <utility>

#include "breakable/yard.h"
#include "failure.h"
#include "json.h"
#include "scenario/reading.h"
#include "support/files.h"
#include "support/vehicles.h"

namespace crumple::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;

class ChangedLevel : public ::testing::TestWithParam<std::string> {
 protected:
  static std::shared_ptr<authoring::Vehicle> model(const std::string& name,
                                                   const Profile& profile = {}) {
    auto vehicle = std::make_shared<authoring::Vehicle>(box_car(profile));
    vehicle->settings.model = name;
    return vehicle;
  }
  /// The cars stand in a row, 10 m apart.
  app::Scenario level_of(const std::vector<std::string>& cars) const {
    app::Scenario level;
    for (const std::string& name : cars)
      level.vehicles.push_back(
          {name, vehicle, {{10.0 * static_cast<double>(level.vehicles.size()), 0, 0}}});
    return level;
  }
  static app::Scenario with_crate(app::Scenario level) {
    level.scenery =
        app::parse_scenario("prop = [{name = 'crate', definition = 'crate', at = [0, 0, 30]}]",
                            {"crate.toml"})
            .scenery;
    return level;
  }

  /// As `crumple serve` does, up to its first save. It returns the refusal, if there is one.
  std::string start(app::Scenario level, const std::string& name = "yard.toml") {
    state.reset();
    stage = std::make_unique<app::Stage>(std::move(level), GetParam());
    try {
      state = std::make_unique<app::StateFile>(*stage, name, file);
      state->load();
    } catch (const app::BadInput& refused) {
      state.reset();
      return refused.what();
    }
    must(state->save());
    return "";
  }
  /// Dents a car, saves, and returns the file's bytes.
  std::string wreck(const std::string& name, float speed = 12) {
    must(stage->lab().world().hit(car(name).id, wall_hit(speed)));
    wrecked = body(name).hash();
    must(state->save());
    return contents_of(file);
  }
  /// Writes the running world as the first release did, which named only the cars' places.
  std::string write_as_first_release() {
    app::Json cars = app::Json::object();
    for (const app::Car& each : stage->lab().cars()) {
      cars[each.name] = {
          {"centre", app::list_of(stage->lab().state(each.rigid_body).centre_of_mass)},
          {"rotation", {0, 0, 0, 1}}};
    }
    const std::string own = app::json_text({{"format", 1}, {"cars", cars}});
    return write(must(stage->lab().world().save(Bytes(own.begin(), own.end()))));
  }
  std::string write(const Bytes& saved) const {
    return contents_of(scratch.write("world.save", {saved.begin(), saved.end()}));
  }

  const app::Car& car(const std::string& name) const {
    return *std::ranges::find(stage->lab().cars(), name, &app::Car::name);
  }
  const Body& body(const std::string& name) const { return stage->lab().body(car(name)); }
  WorldPoint place(const std::string& name) const {
    return stage->lab().state(car(name).rigid_body).pose.position;
  }
  std::vector<std::string> kept() const {
    std::vector<std::string> all;
    while (fs::exists(file + ".kept-" + std::to_string(all.size() + 1)))
      all.push_back(contents_of(file + ".kept-" + std::to_string(all.size() + 1)));
    return all;
  }

  Scratch scratch;
  std::string file = scratch / "world.save";
  std::shared_ptr<authoring::Vehicle> vehicle = model("box.glb");
  std::unique_ptr<app::Stage> stage;
  std::unique_ptr<app::StateFile> state;
  std::uint64_t wrecked = 0;
};
ON_EVERY_ENGINE(ChangedLevel);

TEST_P(ChangedLevel, DamageAndPlacesFollowTheNamesOfCars) {
  for (const bool is_old : {false, true}) {
    fs::remove(file);
    start(level_of({"a", "b", "spare"}));
    wreck("b");
    if (is_old) write_as_first_release();
    ASSERT_EQ(start(level_of({"new", "other", "B", "a"})), "");
    EXPECT_EQ(body("B").hash(), wrecked);
    EXPECT_NEAR(place("B").x, 10, 1e-3);
    for (const char* name : {"new", "other", "a"}) EXPECT_FALSE(body(name).is_dented()) << name;
    EXPECT_EQ(kept().size(), is_old ? 2U : 1U);
  }
}

TEST_P(ChangedLevel, AnotherLevelOrModelIsRefusedByNameAndTheStateStays) {
  start(level_of({"a", "b"}));
  const std::string saved = wreck("a");
  EXPECT_THAT(start(with_crate(level_of({"a", "b"})), "docks.toml"),
              HasSubstr(R"(it is of the level "yard", and this is "docks")"));
  EXPECT_THAT(start(level_of({"x", "y"})), HasSubstr("with the cars a, b, and this one has x, y"));
  vehicle = model("van.glb");
  vehicle->source_triangles += 100;
  EXPECT_THAT(start(level_of({"a", "b"})), AllOf(HasSubstr("for a, b it has the model box.glb"),
                                                 HasSubstr("here that is van.glb")));
  vehicle->settings.model = "box.glb";
  vehicle->size.z *= 2;
  EXPECT_THAT(start(level_of({"a", "b"})), HasSubstr("9.00 m long"));
  EXPECT_EQ(contents_of(file), saved);
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / ""), {}), 1);
}

TEST_P(ChangedLevel, AnotherLevelWithTheSameFileNameIsRefusedButAnEditIsNot) {
  const auto with_walls = [&](int count, float length, double z) {
    app::Scenario level = level_of({"a"});
    for (int index = 0; index < count; ++index) {
      level.obstacles.push_back({"wall" + std::to_string(index),
                                 {.size = {length, 2, 1}, .pose = {{9.0 * index, 1, z}}}});
    }
    return level;
  };
  start(with_walls(4, 8, 20));
  const std::string saved = wreck("a");
  EXPECT_THAT(start(with_walls(5, 3, -30), "elsewhere/yard.toml"),
              HasSubstr(R"(another level that is also called "yard": that has 4 things)"));
  EXPECT_THAT(start(with_crate(level_of({"a"}))), HasSubstr("they share 0"));
  EXPECT_EQ(contents_of(file), saved);
  EXPECT_THAT(kept(), ElementsAre());

  // Moved, resized, much extended, and cut down.
  for (const app::Scenario& edit : {with_walls(4, 8, 25), with_walls(4, 6, 20),
                                    with_crate(with_walls(30, 8, 20)), with_walls(1, 8, 20)}) {
    scratch.write("world.save", saved);
    ASSERT_EQ(start(edit), "");
    EXPECT_EQ(body("a").hash(), wrecked);
  }
}

TEST_P(ChangedLevel, ARenamedLevelAndARenamedOrEditedModelLoadWithNothingToKeep) {
  start(level_of({"a"}));
  wreck("a");
  vehicle = model("renamed.glb");
  EXPECT_EQ(start(level_of({"a"}), "renamed.toml"), "");
  vehicle->source_triangles += 100;
  EXPECT_EQ(start(level_of({"a"}), "elsewhere/Renamed.toml"), "");
  EXPECT_EQ(body("a").hash(), wrecked);
  EXPECT_THAT(kept(), ElementsAre());
}

TEST_P(ChangedLevel, EachLossKeepsItsOriginalAndNoKeptFileIsReplaced) {
  start(with_crate(level_of({"a", "b"})));
  must(stage->perform(0, app::Shatter{}));
  wreck("b");
  const std::string first = wreck("a");
  vehicle = model("box.glb", {.max_displacement = 0.05F});
  ASSERT_EQ(start(with_crate(level_of({"a", "b"}))), "");
  EXPECT_NEAR(body("a").max_displacement(), 0.05F, 0.002F);
  const std::string second = contents_of(file);
  ASSERT_EQ(start(with_crate(level_of({"a"}))), "");
  const std::string third = contents_of(file);
  ASSERT_EQ(start(level_of({"a"})), "");
  ASSERT_EQ(start(level_of({"a"})), "");
  EXPECT_THAT(kept(), ElementsAre(first, second, third));

  scratch.write("world.save", first);
  start(level_of({"a"}));
  EXPECT_EQ(kept().size(), 3U) << "those bytes are kept already";
  scratch.write("world.save", first);
  vehicle = model("box.glb");
  start(level_of({"a", "b"}));
  EXPECT_EQ(body("a").hash(), wrecked);
}

TEST_P(ChangedLevel, AStateOfTheFirstReleaseIsToldFromAnotherLevelsAndModels) {
  start(with_crate(level_of({"a", "b"})));
  must(stage->perform(0, app::Shatter{}));
  wreck("a");
  const std::string saved = write_as_first_release();
  EXPECT_THAT(start(with_crate(level_of({"x", "y"}))), HasSubstr("with the cars a, b"));
  EXPECT_THAT(start(level_of({"a", "b", "c"})),
              HasSubstr("1 props or trees that this level lacks"));
  const auto usual = std::exchange(vehicle, std::make_shared<authoring::Vehicle>(*vehicle));
  vehicle->size.y = 2.5F;
  vehicle->definition = box_definition({.bounds = Box{{-1, 0, -2}, {1, 2.5F, 2}}});
  EXPECT_THAT(start(with_crate(level_of({"a", "b"}))), HasSubstr("a model whose lattice is"));
  EXPECT_EQ(contents_of(file), saved);

  vehicle = usual;
  EXPECT_EQ(start(with_crate(level_of({"b", "a"}))), "");
  EXPECT_EQ(body("a").hash(), wrecked);
  EXPECT_THAT(kept(), ElementsAre(saved));
}

TEST_P(ChangedLevel, AStateThatMayBeAnotherLevelsIsKeptOnceAndItsOwnLevelTakesTheCopy) {
  std::vector<std::string> originals;
  for (const bool is_old : {false, true}) {
    fs::remove(file);
    start(level_of({"a", "b"}));
    const std::string saved = wreck("a");
    originals.push_back(is_old ? write_as_first_release() : saved);
    const app::Scenario other = is_old ? level_of({"b", "a"}) : level_of({"c", "a"});
    for (int run = 0; run < 2; ++run) {
      ASSERT_EQ(start(other, is_old ? "docks.toml" : "elsewhere/Yard.toml"), "");
      EXPECT_EQ(kept(), originals);
    }
    scratch.write("world.save", kept().back());
    ASSERT_EQ(start(level_of({"a", "b"})), "");
    EXPECT_EQ(body("a").hash(), wrecked);
    EXPECT_NEAR(place("b").x, 10, 1e-3);
  }
}

TEST_P(ChangedLevel, ANewTrailerStartsBehindWhereItsCarWas) {
  start(level_of({"a"}));
  stage->place(0, {{40, 0, 40}}, Vec3(0.0F));
  must(state->save());
  app::Scenario level = level_of({"a", "trailer"});
  level.vehicles[1].hitched_to = 0;
  start(level);
  EXPECT_LT(glm::distance(place("trailer"), WorldPoint(40, 0, 35.3)), 0.1);
}

TEST_P(ChangedLevel, AScenariosSaveFollowsNamesAndIsKeptBeforeALossyLoadIsSavedOverIt) {
  const auto run_scenario = [&](app::Scenario level,
                                const std::vector<app::ScenarioAction>& actions) {
    level.duration = 0.02F;
    for (const app::ScenarioAction& action : actions) level.actions.push_back({0, 0, action});
    stage = std::make_unique<app::Stage>(std::move(level), GetParam());
    stage->finish();
  };
  const app::Save saving{{file, true}};
  const app::Load loading{{file, true}};
  run_scenario(level_of({"car"}), {wall_hit(12), saving});
  wrecked = body("car").hash();
  const std::string saved = contents_of(file);
  run_scenario(level_of({"new", "car"}), {loading});
  EXPECT_EQ(body("car").hash(), wrecked);
  EXPECT_FALSE(body("new").is_dented());

  run_scenario(level_of({"other"}), {loading});
  EXPECT_FALSE(body("other").is_dented());
  EXPECT_THAT(kept(), ElementsAre());
  run_scenario(level_of({"other"}), {loading, saving});
  EXPECT_THAT(kept(), ElementsAre(saved));

  // The first release's scenarios named no cars, and a game's saves name none.
  for (const Bytes& own : {Bytes{}, Bytes{1, 2, 3}}) {
    run_scenario(level_of({"car"}), {wall_hit(12)});
    write(must(stage->lab().world().save(own)));
    run_scenario(level_of({"first", "second"}), {loading});
    EXPECT_EQ(body("first").hash(), wrecked);
  }
}

TEST(StateLock, AFileIsHeldUnderEveryNameUntilItsHolderEnds) {
  const Scratch scratch;
  const std::string file = scratch.write("real/world.save", "");
  fs::create_symlink("real/world.save", scratch / "soft");
  fs::create_symlink("soft", scratch / "softer");
  fs::create_directory_symlink("real", scratch / "folder");
  fs::create_hard_link(file, scratch / "early");
  const std::vector<std::string> names{"real/world.save",
                                       "real/../real/./world.save",
                                       "soft",
                                       "softer",
                                       "folder/world.save",
                                       "early",
                                       "late"};
  {
    app::StateLock held(file);
    fs::rename(scratch.write("next", "saved"), file);
    held.follow_file();
    fs::create_hard_link(file, scratch / "late");
    for (const std::string& name : names)
      EXPECT_THROW(app::StateLock{scratch / name}, app::RunFailed) << name;
    EXPECT_NO_THROW(app::StateLock{scratch / "real/other.save"});
  }
  for (const std::string& name : names) EXPECT_NO_THROW(app::StateLock{scratch / name}) << name;
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / "real"), {}), 1);

  fs::remove(file);
  const app::StateLock through_link(scratch / "softer");
  EXPECT_THROW(app::StateLock{file}, app::RunFailed) << "it does not exist yet";
}

}  // namespace
}  // namespace crumple::testing
