// Bodies that the game takes out of its system and adds again, and many changes with no step.

#include "jolt/game.h"

namespace crumple::jolt {
namespace {

/// m between the two halves of the door's hinge.
double hinge_gap(Game& game, BodyId car, const JPH::Body& chassis) {
  const Vec3 pivot{0.9F, 0, 1};
  return glm::distance(game.door_of(car).pose.to_world(pivot),
                       point_from_jolt(chassis.GetWorldTransform() * to_jolt(pivot)));
}

TEST_F(Jolt, AnOpenDoorLeavesTheSystemWithItsCarAndComesBackWithIt) {
  Game game;
  game.add_ground();
  const JPH::Body& chassis = game.add_box({0, 0.6F, 0});
  const BodyId car = game.add_car_with_door(chassis);
  ASSERT_TRUE(game.world.open(car, 0));
  game.run(90);
  const PartStatus open = game.door_of(car);
  ASSERT_GT(open.angle, 0.5F);
  const JPH::BodyID door = Physics::unwrap(open.rigid_body);

  game.bodies().ActivateBody(door);
  game.bodies().RemoveBody(chassis.GetID());
  game.run(30);
  EXPECT_FALSE(game.bodies().IsAdded(door));
  EXPECT_EQ(game.system.GetNumActiveBodies(JPH::EBodyType::RigidBody), 0U);

  game.bodies().SetPositionAndRotation(chassis.GetID(), {40, 0.6F, -30},
                                       JPH::Quat::sRotation(JPH::Vec3::sAxisY(), 2),
                                       JPH::EActivation::DontActivate);
  game.bodies().AddBody(chassis.GetID(), JPH::EActivation::Activate);
  game.run(30);
  EXPECT_TRUE(game.bodies().IsAdded(door));
  EXPECT_EQ(game.door_of(car).state, PartState::swinging);
  EXPECT_NEAR(game.door_of(car).angle, open.angle, 0.05F);
  EXPECT_LT(hinge_gap(game, car, chassis), 0.01);
  EXPECT_TRUE(chassis.GetPosition().IsClose({40, 0.6F, -30}, 0.01F));

  ASSERT_TRUE(game.world.close(car, 0));
  game.run(90);
  EXPECT_EQ(game.door_of(car).state, PartState::latched);
}

TEST_F(Jolt, NoCallWakesACarThatIsOutOfTheSystem) {
  using Call = bool (*)(World&, BodyId);
  const std::array<Call, 8> calls{
      [](World& world, BodyId car) { return world.open(car, 0).ok(); },
      [](World& world, BodyId car) { return world.close(car, 0).ok(); },
      [](World& world, BodyId car) { return world.detach(car, 0).ok(); },
      [](World& world, BodyId car) { return world.repair(car).ok(); },
      [](World& world, BodyId car) { return world.hit(car, nose_hit).ok(); },
      [](World& world, BodyId car) { return world.hit(car, {{0.9F, 0, 0}, {-1, 0, 0}, 8}).ok(); },
      [](World& world, BodyId /*car*/) { return world.radial_hit({3, 1, 0}, 8, 20).ok(); },
      [](World& world, BodyId /*car*/) { return world.load(world.save().value()).ok(); }};
  for (std::size_t variant = 0; variant < 4 * calls.size(); ++variant) {
    SCOPED_TRACE(variant);
    Game game(0);
    game.add_ground();
    const JPH::Body& chassis = game.add_box({0, 0.6F, 0});
    const BodyId car = game.add_car_with_door(chassis);
    if (variant % 2 == 1) static_cast<void>(game.world.open(car, 0));
    game.run(5);
    game.bodies().RemoveBody(chassis.GetID());
    const JPH::RVec3 place = chassis.GetPosition();
    game.run(static_cast<int>(variant / 2 % 2));

    EXPECT_TRUE(calls[variant / 4](game.world, car));
    game.run(20);
    EXPECT_FALSE(chassis.IsActive());
    EXPECT_TRUE(chassis.GetPosition().IsClose(place));
    const PartStatus door = game.door_of(car);
    EXPECT_EQ(game.bodies().IsAdded(Physics::unwrap(door.rigid_body)),
              door.state == PartState::off);

    game.bodies().AddBody(chassis.GetID(), JPH::EActivation::Activate);
    game.run(20);
    EXPECT_TRUE(chassis.GetPosition().IsClose(place, 0.04F));
    const PartStatus back = game.door_of(car);
    EXPECT_EQ(game.bodies().IsAdded(Physics::unwrap(back.rigid_body)),
              back.state != PartState::latched);
    EXPECT_EQ(back.state == PartState::off, door.state == PartState::off);
  }
}

TEST_F(Jolt, NoBlastReachesACarThatIsOutOfTheSystem) {
  Game game;
  const JPH::Body& chassis = game.add_box({0, 0, 0});
  const BodyId car = game.add_car_with_door(chassis);
  game.bodies().RemoveBody(chassis.GetID());
  ASSERT_TRUE(game.world.radial_hit({3, 1, 0}, 8, 20));
  EXPECT_FALSE(game.world.body(car)->is_dented());
  game.bodies().AddBody(chassis.GetID(), JPH::EActivation::Activate);
  ASSERT_TRUE(game.world.radial_hit({3, 1, 0}, 8, 20));
  EXPECT_TRUE(game.world.body(car)->is_dented());
}

TEST_F(Jolt, ACrashEndsWhenOneOfItsCarsIsTakenOutOfTheSystem) {
  Game game;
  const JPH::Body& staying = game.add_box({0, 0, -2.5F}, {0, 0, 15});
  const JPH::Body& leaving = game.add_box({0, 0, 2.5F}, {0, 0, -15});
  for (const JPH::Body* body : {&staying, &leaving}) {
    ASSERT_TRUE(game.world.add_body({.rigid_body = Physics::wrap(body->GetID()),
                                     .profile = {.crush_model = CrushModel::force}}));
  }
  for (int step = 0; step < 10 && staying.GetLinearVelocity().GetZ() > 14.5F; ++step) game.run(1);
  const float speed = staying.GetLinearVelocity().GetZ();
  ASSERT_GT(speed, 5);
  ASSERT_LT(speed, 14.5F);
  game.bodies().RemoveBody(leaving.GetID());
  game.run(10);
  EXPECT_NEAR(staying.GetLinearVelocity().GetZ(), speed, 0.2F);
}

TEST_F(Jolt, ACarMayBeDestroyedWhileItIsOutOfTheSystemWithItsDoorOpen) {
  Game game;
  const JPH::Body& chassis = game.add_box({0, 0, 0});
  const JPH::BodyID id = chassis.GetID();
  const BodyId car = game.add_car_with_door(chassis);
  ASSERT_TRUE(game.world.open(car, 0));
  game.bodies().RemoveBody(id);
  game.run(2);
  game.bodies().DestroyBody(id);
  game.run(2);
  EXPECT_EQ(game.system.GetNumBodies(), 0U);
  EXPECT_TRUE(game.system.GetConstraints().empty());
}

TEST_F(Jolt, ADoorThatTheGameTakesOutStaysOutUntilItIsAddedAgain) {
  Game game;
  const JPH::Body& chassis = game.add_box({0, 0, 0}, {0, 0, 5});
  const BodyId car = game.add_car_with_door(chassis);
  ASSERT_TRUE(game.world.open(car, 0));
  game.run(5);
  const JPH::BodyID door = Physics::unwrap(game.door_of(car).rigid_body);
  game.bodies().RemoveBody(door);
  game.run(30);
  EXPECT_FALSE(game.bodies().IsAdded(door) || game.bodies().IsActive(door));
  game.bodies().AddBody(door, JPH::EActivation::Activate);
  game.run(5);
  EXPECT_EQ(game.door_of(car).state, PartState::swinging);
  EXPECT_LT(hinge_gap(game, car, chassis), 0.01);
}

TEST_F(Jolt, ACarThatComesOutOfAPoolWithANewVehicleHasItsWheelsWhereTheyWereMoved) {
  Game game;
  game.add_ground();
  JPH::Body& chassis = game.add_box({0, 1.2F, 0});
  const BodyId car = game.add_car(chassis);
  JPH::VehicleConstraint& first = game.add_wheels(chassis);
  game.run(5);
  game.physics.move_wheel(Physics::wrap(chassis.GetID()), 1, {0, 0, -0.25F}, {1, 0, 0, 0});
  game.remove_wheels(first);
  game.bodies().RemoveBody(chassis.GetID());
  game.run(5);
  EXPECT_TRUE(game.world.wheels(car).empty());

  game.bodies().AddBody(chassis.GetID(), JPH::EActivation::Activate);
  const JPH::VehicleConstraint& second = game.add_wheels(chassis);
  game.run(1);
  EXPECT_EQ(game.world.wheels(car).size(), 4U);
  EXPECT_FLOAT_EQ(second.GetWheel(0)->GetSettings()->mPosition.GetZ(), 1.8F);
  EXPECT_FLOAT_EQ(second.GetWheel(1)->GetSettings()->mPosition.GetZ(), 1.55F);
}

TEST_F(Jolt, AnyNumberOfLoadsMayComeBetweenTwoSteps) {
  for (const JPH::uint most_bodies : {32U, 256U}) {
    Game game(0, most_bodies);
    std::vector<BodyId> cars(12);
    for (std::size_t index = 0; index < cars.size(); ++index)
      cars[index] = game.add_car_with_door(game.add_box({5.0F * static_cast<float>(index), 0, 0}));
    const Bytes shut = game.world.save().value();
    for (const BodyId car : cars) ASSERT_TRUE(game.world.open(car, 0));
    const Bytes open = game.world.save().value();
    for (int round = 0; round < 300; ++round)
      ASSERT_TRUE(game.world.load(shut) && game.world.load(open));
    game.run(2);
    EXPECT_EQ(game.system.GetNumBodies(), 24U);
    EXPECT_EQ(game.door_of(cars.back()).state, PartState::swinging);
  }
}

TEST_F(Jolt, SceneryMayBreakRespawnAndStreamAnyNumberOfTimesBetweenTwoSteps) {
  Game game(0);
  game.add_car({0, 0, -20}, JPH::Vec3::sZero());
  Scenery& scenery = game.world.scenery();
  const SceneryTypeId type = scenery.define(cube()).value();
  std::vector<Placement> batch;
  std::vector<std::uint64_t> ids;
  for (std::uint64_t id = 1; id <= 80; ++id) {
    batch.push_back({id, type, {{static_cast<double>(id), 0, 0}}});
    ids.push_back(id);
  }
  for (int round = 0; round < 60; ++round) {
    scenery.remove(ids);
    ASSERT_TRUE(scenery.add(batch));
    for (const std::uint64_t id : ids) ASSERT_TRUE(scenery.shatter(id));
    ASSERT_TRUE(scenery.respawn_all());
  }
  game.world.clear_debris();
  const std::optional<RayHit> hit = game.physics.cast_world_ray({{80, 1, 0}, {0, -1, 0}, 2});
  EXPECT_EQ(scenery.id_of(hit.value_or(RayHit{}).body), 80U);
}

}  // namespace
}  // namespace crumple::jolt
