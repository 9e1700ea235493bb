// Profiler zones, and what is counted when a budget puts work off.

#include <mutex>
#include <set>
#include <thread>

#include "world/engine_test.h"

namespace crumple::testing {
namespace {

class Budgets : public OnEngine {
 protected:
  /// Abreast, each about to meet one long wall.
  std::vector<Car> launch_row(int count, float speed) const {
    std::vector<Car> cars{car};
    for (int index = 1; index < count; ++index)
      cars.push_back(lab->add_car("car", *vehicle, {{5.0 * index, 0, 0}}));
    for (const Car& each : cars)
      lab->arena().launch(each.rigid_body, lab->state(each.rigid_body).pose, {0, 0, speed});
    return cars;
  }
  void add_long_wall() const {
    lab->add_obstacle("wall", {.size = {100, 3, 2}, .pose = {{30, 1.5, 4}}});
  }
};

INSTANTIATE_TEST_SUITE_P(Engines, Budgets, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& engine) { return engine.param; });

TEST_P(Budgets, ZonesNestAndCoverEachPartOfTheStep) {
  struct Seen {
    std::mutex mutex;
    std::set<std::string> paths;
    std::map<std::thread::id, std::vector<const char*>> open;
  } seen;
  const auto begin = [](void* user, const char* zone) {
    auto& all = *static_cast<Seen*>(user);
    const std::scoped_lock lock(all.mutex);
    std::vector<const char*>& open = all.open[std::this_thread::get_id()];
    all.paths.insert(open.empty() ? zone : std::string(open.back()) + " " + zone);
    open.push_back(zone);
  };
  const auto end = [](void* user, const char* zone) {
    auto& all = *static_cast<Seen*>(user);
    const std::scoped_lock lock(all.mutex);
    std::vector<const char*>& open = all.open[std::this_thread::get_id()];
    ASSERT_FALSE(open.empty());
    EXPECT_EQ(open.back(), zone);
    open.pop_back();
  };
  start();
  add_wall();
  world().set_profiler({begin, end, &seen});
  drive(10);
  world().update_atlas();
  for (const auto& [thread, open] : seen.open) EXPECT_TRUE(open.empty());
  for (const std::string part :
       {"dents", "paint", "collision", "wheels", "dirt", "parts", "scenery", "debris", "feedback"})
    EXPECT_TRUE(seen.paths.contains("crumple.after_step crumple." + part)) << part;
  EXPECT_TRUE(seen.paths.contains("crumple.before_step crumple.scenery"));
  EXPECT_TRUE(seen.paths.contains("crumple.atlas"));
  EXPECT_TRUE(seen.paths.contains("crumple.contact"));

  seen.paths.clear();
  world().set_profiler({});
  drive(10);
  EXPECT_TRUE(seen.paths.empty());
}

TEST_P(Budgets, ACrowdCrushesAsOneCarDoesAndItsCollisionFollowsWithinAQuarterOfASecond) {
  start(sedan());
  add_long_wall();
  drive(15);
  const float alone = body().max_displacement();
  EXPECT_EQ(world().counters().folds_deferred, 0U);

  start(sedan(), {.collision = {.rebuilds_per_step = 12}});
  add_long_wall();
  const std::vector<Car> cars = launch_row(12, 15);
  while (lab->dents().size() < cars.size() && lab->time() < 1) lab->step(1.0F / 60);
  run_for(0.24);
  for (const Car& each : cars) {
    EXPECT_NEAR(lab->body(each).max_displacement(), alone, 0.05F * alone);
    EXPECT_FALSE(world().collision(each.id).pending);
  }
  EXPECT_GT(world().counters().folds_deferred, 0U);
  EXPECT_GT(world().counters().collision_waits, 0U);
  EXPECT_GT(world().feedback().counters().sounds_delayed, 0U);
  EXPECT_GT(world().feedback().counters().sounds_dropped, 0U);
}

TEST_P(Budgets, ABlowPastTheBudgetOfPressesStillDents) {
  start(box_car(), {.dents = {.presses_per_step = 1}});
  add_long_wall();
  const std::vector<Car> cars = launch_row(3, 12);
  run_for(0.5);
  EXPECT_GE(world().counters().presses_over_budget, 2U);
  for (const Car& each : cars) EXPECT_GT(lab->body(each).max_displacement(), 0.1F);
}

TEST_P(Budgets, DirtThatWaitsForItsTurnIsNotLost) {
  const auto mud_with = [&](int budget) {
    start(box_car(), {.dirt = {.updates_per_step = budget}});
    lab->arena().add_patch({"mud", {}, {200, 20}});
    const std::vector<Car> cars = launch_row(12, 14);
    std::uint64_t most = 0;
    while (lab->time() < 1.5) {
      const std::uint64_t before = world().counters().dirt_updates;
      lab->step(1.0F / 60);
      most = std::max(most, world().counters().dirt_updates - before);
    }
    EXPECT_LE(most, static_cast<std::uint64_t>(budget));
    EXPECT_EQ(world().counters().dirt_deferred > 0, budget == 1);
    return lab->body(cars.back()).mean_dirt().mud;
  };
  const float prompt = mud_with(4);
  EXPECT_GT(prompt, 0.005F);
  EXPECT_NEAR(mud_with(1), prompt, 0.03F * prompt);
}

}  // namespace
}  // namespace crumple::testing
