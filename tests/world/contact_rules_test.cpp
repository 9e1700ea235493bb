// The contact rules as data: they are enough for an engine with no callbacks, and cost nothing
// idle.

#include "breakable/yard.h"
#include "support/adapters.h"

namespace crumple::testing {
namespace {

using Omit = LayerAdapter::Omit;

/// A world on `physics`, which stands in front of the arena's own adapter.
struct RuleScene {
  RuleScene(app::Arena& given, Physics& physics) : arena(given), world(physics) {}

  Car add_car(const authoring::Vehicle& vehicle, const Pose& pose, float speed) {
    const RigidBodyId body = arena.add_car(vehicle, pose);
    const BodyId id = must(world.add_body({.rigid_body = body, .definition = vehicle.definition}));
    arena.attach_wheels(body);
    arena.launch(body, pose, {0, 0, speed});
    return cars.emplace_back(Car{"", &vehicle, body, id});
  }
  template <typename Description>
  std::uint64_t place(const Description& description, WorldPoint at) {
    const Placement placement{
        world.scenery().size() + 1, must(world.scenery().define(description)), {at}};
    must(world.scenery().add({&placement, 1}));
    return placement.id;
  }
  SceneryStatus status(std::uint64_t id) const { return must(world.scenery().status(id)); }
  void open_doors(const Car& car) {
    for (std::size_t part = 0; part < car.vehicle->parts.size(); ++part) {
      if (car.vehicle->parts[part].name.starts_with("door")) must(world.open(car.id, part));
    }
  }

  /// `meanwhile` runs between `before_step` and the engine's step.
  void step(const std::function<void()>& meanwhile = {}) {
    world.before_step(1.0F / 60);
    if (meanwhile) meanwhile();
    arena.step(1.0F / 60);
    world.after_step();
    hashes.push_back(world.state_hash());
    for (const Car& car : cars) {
      places.push_back(must(arena.physics().state(car.rigid_body)).pose.position);
      for (std::size_t part = 0; part < car.vehicle->parts.size(); ++part)
        places.push_back(must(world.part(car.id, part)).pose.position);
    }
    for (const DebrisPiece& piece : world.debris()) places.push_back(piece.pose.position);
    for (std::uint64_t id = 1; id <= world.scenery().size(); ++id)
      places.push_back(status(id).look.pose.to_world({0, 5, 0}));
  }
  void run_for(int seconds) {
    for (int left = 60 * seconds; left > 0; --left) step();
  }

  app::Arena& arena;
  World world;
  std::vector<Car> cars;
  /// After every step.
  std::vector<std::uint64_t> hashes;
  std::vector<WorldPoint> places;
};

class ContactData : public ::testing::TestWithParam<std::string> {
 protected:
  /// Plays the scene on the shipped adapter, with callbacks, and with layers and exceptions. It
  /// must go the same way on each, and another way when any of `needed` is left out.
  void expect_the_same(const std::function<void(RuleScene&)>& play,
                       std::initializer_list<Omit> needed) const {
    const auto play_on = [&](app::Arena& arena, Physics& physics) {
      RuleScene scene(arena, physics);
      play(scene);
      return std::pair(scene.hashes, scene.places);
    };
    const auto with_layers = [&](Omit omit) {
      const auto arena = app::make_arena(GetParam());
      LayerAdapter layers(arena->physics(), omit);
      auto result = play_on(*arena, layers);
      EXPECT_EQ(layers.destroyed_with_a_rule, 0);
      return result;
    };
    const auto shipped = app::make_arena(GetParam());
    const auto expected = play_on(*shipped, shipped->physics());
    const auto behind = app::make_arena(GetParam());
    CallbackAdapter callbacks(behind->physics());
    EXPECT_TRUE(play_on(*behind, callbacks) == expected);
    EXPECT_TRUE(with_layers(Omit::nothing) == expected);
    for (const Omit omit : needed)
      EXPECT_FALSE(with_layers(omit) == expected) << static_cast<int>(omit);
  }

  const authoring::Vehicle box = box_car();
};

ON_EVERY_ENGINE(ContactData);

TEST_P(ContactData, IsEnoughForPartsThatSwingAndComeOffInACrash) {
  expect_the_same(
      [](RuleScene& scene) {
        const Car car = scene.add_car(bare_sedan(), {{0, 0, -12}}, 25);
        scene.open_doors(scene.add_car(bare_sedan(), {{0.5, 0, 0}, yawed(0.5F * half_turn)}, 0));
        scene.step([&] { scene.open_doors(car); });
        scene.run_for(2);
      },
      {Omit::carriers, Omit::yielding});
}

TEST_P(ContactData, IsEnoughForFencesAndTheirDebris) {
  expect_the_same(
      [&](RuleScene& scene) {
        scene.place(thin_fence({.debris = {.pushed_by_vehicles = true, .vehicle_contact_time = 1}}),
                    {0, 0, 3});
        scene.place(thin_fence({.debris = {.collides_with_debris = false}}), {0, 0, 5});
        scene.add_car(box, {}, 9);
        // This one leans on its fence until that breaks.
        scene.place(thin_fence(), {8, 0, 2.28});
        scene.arena.drive(scene.add_car(box, {{8, 0, 0}}, 0).rigid_body, {.push = 4});
        scene.run_for(3);
      },
      {Omit::kinds, Omit::one_way, Omit::ignored_pairs});
}

TEST_P(ContactData, IsEnoughForATreeThatFallsAndAPoleThatFolds) {
  expect_the_same(
      [&](RuleScene& scene) {
        // The tree is sunk into a bank, and falls towards its neighbour.
        scene.arena.add_obstacle({.size = {0.4F, 0.1F, 0.4F}, .pose = {{0, 0.05, 5}}});
        scene.place(Species{}, {0, 0, 5});
        scene.place(Species{.break_energy = 1e7F}, {0, 0, 11});
        scene.add_car(box, {}, 12);
        scene.place(Species{.mode = TreeMode::bend, .height = 3, .break_energy = 5000}, {8, 0, 4});
        scene.add_car(box, {{8, 0, 0}}, 12);
        scene.add_car(box, {{8, 0, -25}}, 12);
        scene.run_for(4);
      },
      {Omit::kinds, Omit::statics, Omit::ignored_pairs});
}

TEST_P(ContactData, IsEnoughForASqueezeWithLoosePartsInIt) {
  authoring::Vehicle heavy = bare_sedan();
  heavy.mass = 40000;
  expect_the_same(
      [&](RuleScene& scene) {
        scene.arena.add_obstacle({.size = {12, 4, 1}, .pose = {{0, 2, 1.5}}});
        const Car car = scene.add_car(bare_sedan(), {{0, 0, 0.07}, yawed(0.5F * half_turn)}, 0);
        const Car lorry = scene.add_car(heavy, {{0, 0, -3.2}}, 0.3F);
        scene.run_for(1);
        scene.open_doors(car);
        scene.arena.drive(lorry.rigid_body, {.push = 5});
        scene.run_for(3);
      },
      {Omit::ignored_pairs, Omit::yielding});
}

TEST_P(ContactData, WhatTheGameDoesAfterBeforeStepArrivesBeforeTheEngineSteps) {
  const auto arena = app::make_arena(GetParam());
  LayerAdapter layers(arena->physics());
  RuleScene scene(*arena, layers);
  const std::uint64_t fence = scene.place(thin_fence(), {0, 0, 0});
  must(scene.world.scenery().shatter(fence));
  const Car car = scene.add_car(bare_sedan(), {}, 0);
  scene.step([&] {
    must(scene.world.open(car.id, 0));
    EXPECT_TRUE(layers.has_exception(must(scene.world.part(car.id, 0)).rigid_body, car.rigid_body));
    must(scene.world.scenery().respawn(fence));
    EXPECT_TRUE(layers.has_exception(scene.status(fence).rigid_body, car.rigid_body));
  });
  EXPECT_LT(glm::length(must(layers.state(car.rigid_body)).linear_velocity), 0.3F);
}

TEST_P(ContactData, NothingIsSentWhileNothingChanges) {
  const auto arena = app::make_arena(GetParam());
  LayerAdapter layers(arena->physics());
  RuleScene scene(*arena, layers);
  scene.place(thin_fence({}, 0), {20, 0, 0});
  const std::uint64_t tree = scene.place(Species{}, {30, 0, 0});
  EXPECT_EQ(layers.updates, 0);
  // Its glass needs the pool of debris, whose bodies get their first rules now.
  const Car car = scene.add_car(bare_sedan(), {}, 5);
  layers.updates = 0;
  scene.run_for(1);
  EXPECT_EQ(layers.updates, 0);

  scene.open_doors(car);
  ASSERT_TRUE(must(scene.world.scenery().arm(tree)));
  const int updates = layers.updates;
  EXPECT_GT(updates, 0);
  scene.run_for(1);
  EXPECT_EQ(layers.updates, updates);
}

}  // namespace
}  // namespace crumple::testing
