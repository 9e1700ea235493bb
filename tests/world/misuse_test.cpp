// What a game does by mistake must not crash the library, or spoil what it holds.

#include <limits>

#include "support/dice.h"
#include "world/engine_test.h"

namespace crumple::testing {
namespace {

class Misuse : public OnEngine {
 protected:
  /// Unlike the lab's own, it does not mind a car that has gone.
  void step_world(int steps, float told = 1.0F / 60) const {
    for (int step = 0; step < steps; ++step) {
      world().before_step(told);
      lab->arena().step(1.0F / 60);
      world().after_step();
      world().update_atlas();
    }
  }
  std::size_t door() const {
    const auto& parts = body().definition().description().parts;
    const auto found = std::ranges::find_if(
        parts, [](const PartDescription& part) { return part.name.starts_with("door"); });
    return static_cast<std::size_t>(found - parts.begin());
  }
  void expect_sound(const Car& checked) const {
    const Body& state = lab->body(checked);
    EXPECT_GT(state.min_cell_volume(), 0.0F);
    EXPECT_LE(state.max_displacement(), state.definition().profile().max_displacement + 1e-3F);
    const Dirt dirt = state.mean_dirt();
    EXPECT_TRUE(std::isfinite(dirt.dust + dirt.mud + dirt.snow + dirt.wet));
    const std::uint64_t hash = state.hash();
    must(world().load(checked.id, must(world().save(checked.id))));
    EXPECT_EQ(state.hash(), hash);
  }
  /// A fresh car still crashes as one should.
  void expect_a_usual_crash() const {
    const Pose start{{200, 0, 0}};
    const Car fresh = lab->add_car("fresh", sedan(), start);
    lab->add_obstacle("far wall", {.size = {8, 3, 2}, .pose = {{200, 1.5, 4}}});
    lab->arena().launch(fresh.rigid_body, start, {0, 0, 15.6F});
    step_world(60);
    EXPECT_NEAR(lab->body(fresh).max_displacement(), 0.6F, 0.15F);
    EXPECT_FALSE(world().collision(fresh.id).pending);
  }
};

INSTANTIATE_TEST_SUITE_P(Engines, Misuse, ::testing::ValuesIn(app::engine_names()),
                         [](const auto& engine) { return engine.param; });

TEST_P(Misuse, EachNumberThatIsNotFiniteIsRefusedAndChangesNothing) {
  start(sedan());
  Scenery& scenery = world().scenery();
  const SceneryTypeId birch = must(scenery.define(Species{}));
  must(scenery.add(std::array{Placement{1, birch, {{20, 0, 0}}}}));
  must(world().hit(car.id, wall_hit(8)));
  run_for(0.5);
  const std::uint64_t hash = world().state_hash();
  constexpr float endless = std::numeric_limits<float>::infinity();
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), endless, -endless}) {
    SCOPED_TRACE(bad);
    const Vec3 wild(0, bad, 0);
    const Vec3 nose(0, 0.6F, 2);
    const std::array wheel{WheelContact{.point = wild}};
    const std::array outcomes{world().hit(car.id, {wild, backwards, 9}),
                              world().hit(car.id, {nose, wild, 9}),
                              world().hit(car.id, {nose, backwards, bad}),
                              world().hit(car.id, {nose, backwards, 9, wild}),
                              world().hit(car.id, {nose, backwards, 9, {}, ContactFace::pole(bad)}),
                              world().crush(car.id, {wild, backwards}),
                              world().crush(car.id, {nose, wild}),
                              world().scrape(car.id, {wild, {5, 0, 0}, 1}),
                              world().scrape(car.id, {nose, wild, 1}),
                              world().scrape(car.id, {nose, {5, 0, 0}, bad}),
                              world().repair(car.id, {.share = bad}),
                              world().repair(car.id, {.centre = wild, .radius = 1}),
                              world().radial_hit(wild, 5, 20),
                              world().radial_hit({0, 1, 3}, bad, 20),
                              world().radial_hit({0, 1, 3}, 5, bad),
                              world().set_damage_scale(car.id, bad),
                              world().set_pane(car.id, 0, {GlassState::cracked, wild}),
                              world().fill(car.id, DirtChannel::mud, bad),
                              world().wash(car.id, {.share = bad}),
                              world().set_wheel_contacts(car.id, wheel),
                              world().set_wheel_centres(car.id, std::array{wild, wild, wild, wild}),
                              world().set_true_motion(car.id, TrueMotion{.linear_velocity = wild}),
                              world().feedback().play(Impact{.tag = tags::part_hit, .point = wild}),
                              scenery.hit(1, wild, {9, 0, 0}, 1500),
                              scenery.hit(1, {20, 1, 0}, wild, 1500),
                              scenery.hit(1, {20, 1, 0}, {9, 0, 0}, bad),
                              scenery.shatter(1, wild),
                              scenery.add(std::array{Placement{2, birch, {wild}}})};
    for (std::size_t call = 0; call < outcomes.size(); ++call) EXPECT_FALSE(outcomes[call]) << call;
    world().set_view_point(wild);
    std::vector<SceneryStatus> found;
    scenery.find_near(wild, 5, found);
    EXPECT_TRUE(found.empty());
    scenery.find_near({}, bad, found);
    step_world(2);
    EXPECT_EQ(world().state_hash(), hash);
  }
  expect_a_usual_crash();
}

TEST_P(Misuse, AStepOfAnyLengthInTheMiddleOfACrashLeavesTheWorldSound) {
  for (const float told : {0.0F, -1.0F, 1e-30F, 2e-6F, 0.2F, 5.0F, 1e30F, std::nanf(""),
                           std::numeric_limits<float>::infinity()}) {
    SCOPED_TRACE(told);
    start(sedan());
    add_wall();
    lab->arena().add_patch({"mud", {}, {30, 30}});
    const SceneryTypeId birch = must(world().scenery().define(Species{}));
    must(world().scenery().add(std::array{Placement{1, birch, {{3, 0, 0}}}}));
    must(world().open(car.id, door()));
    lab->arena().launch(car.rigid_body, {}, {0, 0, 15});
    step_world(5);
    ASSERT_FALSE(world().events().crush_samples.empty());
    step_world(2, told);
    step_world(90);
    EXPECT_LT(glm::length(lab->state(car.rigid_body).pose.position), 150.0);
    EXPECT_FALSE(world().collision(car.id).pending);
    expect_sound(car);
    expect_a_usual_crash();
  }
}

TEST_P(Misuse, HalfAStepOrAStepTwiceOverDoesNoHarm) {
  start(sedan());
  add_wall();
  lab->arena().launch(car.rigid_body, {}, {0, 0, 15});
  Dice dice(1);
  for (int call = 0; call < 200; ++call) {
    switch (dice.below(4)) {
      case 0: world().before_step(1.0F / 60); break;
      case 1: world().after_step(); break;
      default: step_world(1);
    }
  }
  EXPECT_TRUE(body().is_dented());
  expect_sound(car);
  expect_a_usual_crash();
}

TEST_P(Misuse, AStaleIdIsRefusedAndNeverReachesTheBodyThatTookItsPlace) {
  start(sedan());
  const BodyId stale = car.id;
  const Bytes saved = must(world().save(stale));
  ASSERT_TRUE(world().remove_body(stale));
  car.id = must(world().add_body({car.rigid_body, vehicle->definition}));
  const std::uint64_t hash = world().state_hash();
  for (const BodyId id : {stale, BodyId{}, BodyId{~std::uint64_t{0}}}) {
    const std::array outcomes{world().hit(id, wall_hit(9)),
                              world().crush(id, {{0, 1, 0}, {0, -1, 0}}),
                              world().scrape(id, {{0, 0.6F, 2}, {5, 0, 0}, 1}),
                              world().repair(id),
                              world().open(id, 0),
                              world().close(id, 0),
                              world().detach(id, 0),
                              world().set_pane(id, 0, {GlassState::broken}),
                              world().fill(id, DirtChannel::mud, 1),
                              world().wash(id),
                              world().set_damage_scale(id, 2),
                              world().set_true_motion(id, TrueMotion{}),
                              world().set_wheel_contacts(id, {}),
                              world().set_wheel_centres(id, {}),
                              world().redefine(id, vehicle->definition),
                              world().copy_from(id, body()),
                              world().load(id, saved)};
    for (const Result<void>& outcome : outcomes)
      EXPECT_THAT(refusal(outcome), HasSubstr("no body"));
    EXPECT_FALSE(world().save(id));
    EXPECT_FALSE(world().part(id, 0));
    EXPECT_TRUE(world().wheels(id).empty());
    EXPECT_TRUE(world().collision(id).blocks.empty());
    EXPECT_FALSE(world().remove_body(id));
  }
  for (const Result<void>& outcome :
       {world().open(car.id, 99), world().close(car.id, 99), world().detach(car.id, 99),
        world().set_pane(car.id, 99, {GlassState::broken})})
    EXPECT_THAT(refusal(outcome), HasSubstr("99"));
  EXPECT_EQ(world().state_hash(), hash);
}

TEST_P(Misuse, TheGameMayDestroyACarAtAnyStepOfACrashWhileItsDoorSwings) {
  for (int steps = 0; steps < 24; steps += 3) {
    SCOPED_TRACE(steps);
    start(sedan());
    const Pose facing{{0.3, 0, 5.2}, glm::angleAxis(3.1F, Vec3(0, 1, 0))};
    const Car other = lab->add_car("other", sedan(), facing);
    must(world().open(car.id, door()));
    lab->arena().launch(car.rigid_body, {}, {0, 0, 12});
    lab->arena().launch(other.rigid_body, facing, {0, 0, -12});
    step_world(steps);
    lab->arena().destroy_car(car.rigid_body);
    // It may well be given the same address, or the same slot.
    const Car successor = lab->add_car("successor", sedan(), {{50, 0, 0}});
    EXPECT_NE(successor.rigid_body, car.rigid_body);
    if (steps % 2 == 0) step_world(30);

    must(world().hit(car.id, wall_hit(9)));
    static_cast<void>(world().detach(car.id, 0));
    static_cast<void>(world().open(car.id, door() + 1));
    must(world().radial_hit({0, 1, -3}, 3, 10));
    step_world(2);
    expect_sound(car);
    must(world().repair(car.id));
    EXPECT_TRUE(world().remove_body(car.id));
    step_world(40);
    EXPECT_FALSE(world().collision(other.id).pending);
    expect_sound(other);
    EXPECT_FALSE(lab->body(successor).is_dented());
    EXPECT_EQ(world().wheels(successor.id).size(), 4U);
  }
}

TEST_P(Misuse, AFullAtlasIsCountedAndServesTheBodyOnceThereIsRoom) {
  start(sedan(), {.atlas = {.slots = 1}});
  const Car second = lab->add_car("second", sedan(), {{10, 0, 0}});
  for (const Car& each : {car, second}) {
    must(world().hit(each.id, wall_hit(15)));
    must(world().detach(each.id, door()));
  }
  step_world(5);
  EXPECT_EQ(world().counters().atlas_refusals, 1U);
  EXPECT_EQ(world().update_atlas().constants(second.id.value).contents, 0.0F);
  EXPECT_GT(lab->body(second).max_displacement(), 0.2F);
  must(world().repair(car.id));
  step_world(2);
  EXPECT_NE(world().update_atlas().constants(second.id.value).contents, 0.0F);
}

TEST_P(Misuse, AWorldMayBeGivenItsOwnSettingsButNotNullMemory) {
  start();
  must(world().set_settings(world().settings()));
  EXPECT_TRUE(world().settings().wheels.surfaces == SurfaceTable::shipped());
  EXPECT_THAT(refusal(World::create(physics(), {.memory = nullptr})), HasSubstr("memory is null"));
}

}  // namespace
}  // namespace crumple::testing
