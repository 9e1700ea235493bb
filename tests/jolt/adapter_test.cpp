// What is particular to Jolt. The rest is in the conformance suite.

#include "jolt/game.h"
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>

namespace crumple::jolt {
namespace {

TEST_F(Jolt, DebrisPassesQueriesAndCharactersUnlessTheSettingsSayOtherwise) {
  for (const bool is_solid : {false, true}) {
    Game game;
    JPH::Body& walker = game.add_box({0, 0, -3}, {0, 0, 3});
    Physics physics(game.system, {.fixed = 0, .moving = 0},
                    [](const JPH::Body& /*body*/) { return BodyKind::character; });
    World world =
        World::create(physics,
                      {{.debris = {.blocks_characters = is_solid, .visible_to_queries = is_solid}}})
            .value();
    ASSERT_TRUE(
        world.scenery().add(std::array{Placement{1, world.scenery().define(cube()).value()}}));
    ASSERT_TRUE(world.scenery().shatter(1));
    for (const JPH::BodyFilter* filter : {&physics.query_filter(), &physics.character_filter()}) {
      JPH::RayCastResult hit;
      EXPECT_EQ(
          game.system.GetNarrowPhaseQuery().CastRay({{0, 1, 0}, {0, -2, 0}}, hit, {}, {}, *filter),
          is_solid);
    }
    for (int step = 0; step < 40; ++step) {
      world.before_step(1.0F / 60);
      game.system.Update(1.0F / 60, 1, &game.scratch, &game.jobs);
      world.after_step();
    }
    EXPECT_GT(walker.GetPosition().GetZ(), -1.5);
    EXPECT_EQ(world.debris()[0].pose.position.z > 0.3, is_solid);
  }
}

TEST_F(Jolt, ABatchThatDoesNotFitIsRefusedWholeAndAWorldTakesItsBodiesWithIt) {
  Game game;
  PropDescription unbaked = cube();
  unbaked.pieces.clear();
  const SceneryTypeId early = game.world.scenery().define(unbaked).value();
  EXPECT_NE(game.world.scenery()
                .add(std::array{Placement{1, early}})
                .error()
                .message.find("give it Layers"),
            std::string::npos);
  {
    Physics physics(game.system, {.fixed = 0, .moving = 0});
    World world(physics);
    std::vector<Placement> batch(100, {0, world.scenery().define(cube()).value()});
    for (std::size_t index = 0; index < batch.size(); ++index) batch[index].id = index + 1;
    EXPECT_NE(world.scenery().add(batch).error().message.find("raise its limit from 256"),
              std::string::npos);
    EXPECT_EQ(game.system.GetNumBodies(), 160U);
    batch.resize(50);
    EXPECT_TRUE(world.scenery().add(batch));
  }
  EXPECT_EQ(game.system.GetNumBodies(), 0U);
}

TEST_F(Jolt, ABodyThatTheStepWakesIsReportedAtRest) {
  Game game;
  game.add_ground();
  const JPH::BodyID sleeper = game.add_box({0, 0.6F, 0}).GetID();
  game.bodies().DeactivateBody(sleeper);
  game.add_box({0, 0.6F, -4.39F}, {0, 0, 3});
  Physics physics(game.system);
  ASSERT_TRUE(physics.watch(Physics::wrap(sleeper), BodyKind::vehicle));
  physics.before_step(1.0F / 60);
  game.system.Update(1.0F / 60, 1, &game.scratch, &game.jobs);
  int on_ground = 0;
  for (const Contact& contact : physics.after_step()) {
    const Contact::Side& own = contact.a.body == Physics::wrap(sleeper) ? contact.a : contact.b;
    EXPECT_EQ(glm::length(own.velocity), 0.0F);
    on_ground += own.local_push.y > 0.9F ? 1 : 0;
  }
  EXPECT_GT(on_ground, 0);
}

constexpr Vec3 box_nose{0, 0, 2.2F};

BodyId add_folding_car(Game& game, const JPH::Body& body, float mass = 1500.0F) {
  return game.world
      .add_body({.rigid_body = Physics::wrap(body.GetID()),
                 .profile = {.crush_model = CrushModel::force, .max_displacement = 1.0F},
                 .mass = mass})
      .value();
}

TEST_F(Jolt, TheRoadStaysSolidWhileACarFoldsAgainstAWallOfTheSameMesh) {
  std::vector<float> depths;
  for (const auto quality : {JPH::EMotionQuality::LinearCast, JPH::EMotionQuality::Discrete}) {
    Game game;
    game.system.SetGravity({0, -9.81F, 0});
    using Corner = JPH::Float3;
    const JPH::TriangleList level{{Corner(-20, 0, -20), Corner(0, 0, 20), Corner(20, 0, -20)},
                                  {Corner(-20, -1, 4), Corner(0, 20, 4), Corner(20, -1, 4)}};
    JPH::BodyInterface& bodies = game.system.GetBodyInterface();
    bodies.CreateAndAddBody({new JPH::MeshShapeSettings(level), JPH::RVec3::sZero(),
                             JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
                            JPH::EActivation::DontActivate);
    const JPH::Body& body = game.add_box({0, 0.6F, 0}, {0, 0, 15});
    bodies.SetMotionQuality(body.GetID(), quality);
    const BodyId car = add_folding_car(game, body);
    for (int step = 0; step < 40; ++step) {
      game.run(1);
      EXPECT_NEAR(body.GetPosition().GetY(), 0.6F, 0.03F) << step;
    }
    EXPECT_EQ(game.dents, 1U);
    depths.push_back(-game.world.body(car)->displacement_at(box_nose).z);
  }
  EXPECT_NEAR(depths[0], 0.37F, 0.05F);
  EXPECT_NEAR(depths[1], depths[0], 0.015F);
}

TEST_F(Jolt, AKinematicCarCountsWithItsMassInACrashThatIsAbsorbed) {
  std::vector<std::array<float, 3>> outcomes;
  for (const bool is_kinematic : {false, true}) {
    Game game;
    const JPH::Body& own = game.add_box({0, 0, 0}, {0, 0, 20});
    const JPH::Body& other = game.add_box({0, 0, 5}, JPH::Vec3::sZero());
    const float mass = 1.0F / other.GetMotionProperties()->GetInverseMass();
    if (is_kinematic) {
      game.system.GetBodyInterface().SetMotionType(other.GetID(), JPH::EMotionType::Kinematic,
                                                   JPH::EActivation::Activate);
    }
    const BodyId first = add_folding_car(game, own);
    const BodyId second = add_folding_car(game, other, mass);
    for (int step = 0; step < 30 && game.dents == 0; ++step) game.run(1);
    outcomes.push_back({own.GetLinearVelocity().GetZ() / 10,
                        -game.world.body(first)->displacement_at(box_nose).z,
                        game.world.body(second)->displacement_at(-box_nose).z});
  }
  EXPECT_GT(outcomes[0][2], 0.15F);
  for (std::size_t index = 0; index < 3; ++index)
    EXPECT_NEAR(outcomes[1][index], outcomes[0][index], 0.02F) << index;
}

TEST_F(Jolt, APileUpGivesTheSameWrecksOnAnyNumberOfThreads) {
  const auto pile_up = [](int threads) {
    Game game(threads);
    for (int index = 0; index < 36; ++index) {
      const int row = index / 6;
      const JPH::Vec3 at(3.0F * static_cast<float>(index % 6) - 7.5F,
                         0.01F * static_cast<float>(index), 6.0F * static_cast<float>(row) - 15.0F);
      game.add_car(JPH::RVec3(at), at * -1.5F);
    }
    game.run(90);
    EXPECT_GT(game.dents, 50);
    return game.world.state_hash();
  };
  const std::uint64_t alone = pile_up(0);
  EXPECT_EQ(pile_up(3), alone);
  EXPECT_EQ(pile_up(7), alone);
}

TEST_F(Jolt, TheGamesListenerKeepsItsPlaceAndItsSensorContactsDentNothing) {
  struct Ghosts final : JPH::ContactListener {
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b,
                        const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override {
      ++added;
      OnContactPersisted(a, b, manifold, settings);
    }
    void OnContactPersisted(const JPH::Body& /*a*/, const JPH::Body& /*b*/,
                            const JPH::ContactManifold& /*manifold*/,
                            JPH::ContactSettings& settings) override {
      settings.mIsSensor = true;
    }
    void OnContactRemoved(const JPH::SubShapeIDPair& /*pair*/) override { ++removed; }
    std::atomic<int> added = 0;
    std::atomic<int> removed = 0;
  } listener;
  Game game;
  game.system.SetContactListener(&listener);
  game.add_car({0, 0, 0}, {0, 0, 10});
  game.add_box({0, 0, 5}, JPH::Vec3::sZero());
  game.run(90);
  EXPECT_EQ(game.system.GetContactListener(), &listener);
  EXPECT_GE(listener.added, 1);
  EXPECT_EQ(listener.removed, listener.added);
  EXPECT_EQ(game.dents, 0);
}

TEST_F(Jolt, ABlowThatStartsAsASpeculativeContactIsReportedWhole) {
  Game game;
  game.add_car({0, 0, 0}, {0, 0, 3});
  game.system.GetBodyInterface().SetMotionType(
      game.add_box({0, 0, 4.415F}, JPH::Vec3::sZero()).GetID(), JPH::EMotionType::Static,
      JPH::EActivation::DontActivate);
  game.run(60);
  EXPECT_EQ(game.dents, 1);
  EXPECT_NEAR(game.last_delta_v, 3, 0.05F);
}

TEST_F(Jolt, ADentedCarsWheelsLeaveSharedSettingsAlone) {
  Game game;
  const JPH::Ref shared = new JPH::WheelSettingsWV;
  shared->mPosition = {0.8F, 0, 2.0F};
  shared->mMaxBrakeTorque = 1234;
  JPH::VehicleConstraintSettings settings;
  settings.mWheels = {shared.GetPtr()};
  settings.mController = new JPH::WheeledVehicleControllerSettings;
  JPH::Body& chassis = game.add_box({0, 0, 0}, JPH::Vec3::sZero());
  const JPH::Ref vehicle = new JPH::VehicleConstraint(chassis, settings);
  game.system.AddConstraint(vehicle);
  const RigidBodyId id = Physics::wrap(chassis.GetID());
  ASSERT_TRUE(game.physics.watch(id, BodyKind::vehicle));

  game.physics.move_wheel(id, 0, {0, 0, -0.25F}, {1, 0, 0, 0});
  const auto* moved = static_cast<const JPH::WheelSettingsWV*>(vehicle->GetWheel(0)->GetSettings());
  EXPECT_EQ(moved->mPosition.GetZ(), 1.75F);
  EXPECT_EQ(moved->mMaxBrakeTorque, 1234);
  EXPECT_EQ(shared->mPosition.GetZ(), 2.0F);
  game.physics.unwatch(id);
  EXPECT_EQ(vehicle->GetWheel(0)->GetSettings(), shared.GetPtr());
  game.system.RemoveConstraint(vehicle);
}

TEST_F(Jolt, AVehicleIsTheWheelSourceWhileItLastsAndMaterialsGoByTheirNames) {
  Game game;
  const JPH::Ref mud = new JPH::PhysicsMaterialSimple("Mud", JPH::Color::sBlack);
  game.system.GetBodyInterface().CreateAndAddBody(
      {new JPH::BoxShape({50, 1, 50}, 0.01F, mud), JPH::RVec3(0, -2.2F, 0), JPH::Quat::sIdentity(),
       JPH::EMotionType::Static, 0},
      JPH::EActivation::DontActivate);
  JPH::Body& chassis = game.add_box({0, 0, 0}, {0, 0, 5});
  const BodyId car = game.world.add_body({.rigid_body = Physics::wrap(chassis.GetID())}).value();
  JPH::VehicleConstraint& first = game.add_wheels(chassis);
  game.run(1);
  ASSERT_EQ(game.world.wheels(car).size(), 4U);
  EXPECT_EQ(game.world.wheels(car)[0].material, material_named("mud"));
  game.remove_wheels(first);
  game.run(1);
  EXPECT_TRUE(game.world.wheels(car).empty());

  ASSERT_TRUE(game.physics.attach_vehicle(game.add_wheels(chassis)));
  game.run(1);
  EXPECT_EQ(game.world.wheels(car).size(), 4U);
}

TEST_F(Jolt, AShapeThatTheGameSetsAfterARepairStays) {
  Game game;
  const JPH::Body& chassis = game.add_box({0, 0, 0}, JPH::Vec3::sZero());
  const BodyId car = game.world.add_body({.rigid_body = Physics::wrap(chassis.GetID())}).value();
  ASSERT_TRUE(game.world.hit(car, {{0, 0, 2.2F}, {0, 0, -1}, 10}));
  game.run(5);
  ASSERT_TRUE(game.world.repair(car));
  const JPH::ShapeRefC longer = new JPH::BoxShape({0.9F, 0.6F, 3});
  game.system.GetBodyInterface().SetShape(chassis.GetID(), longer, false,
                                          JPH::EActivation::Activate);
  game.run(5);
  EXPECT_EQ(chassis.GetShape(), longer.GetPtr());
}

TEST_F(Jolt, InAFullWorldAPartIsLostWithNoBodyAndTheRestGoesOn) {
  Game game;
  const BodyId car = game.add_car_with_door(game.add_box({0, 0, 0}, JPH::Vec3::sZero()));
  JPH::BodyID last;
  while (game.system.GetNumBodies() < game.system.GetMaxBodies())
    last = game.add_box({10.0F * static_cast<float>(game.system.GetNumBodies()), 0, 0},
                        JPH::Vec3::sZero())
               .GetID();

  ASSERT_TRUE(game.world.open(car, 0));
  ASSERT_TRUE(game.world.detach(car, 0));
  ASSERT_TRUE(game.world.hit(car, {{0, 0, 2.2F}, {0, 0, -1}, 10}));
  static_cast<void>(game.world.scenery().define(cube()));
  game.run(10);
  EXPECT_EQ(game.world.body(car)->part(0), PartState::off);
  EXPECT_FALSE(game.world.part(car, 0).value_or(PartStatus{}).rigid_body);
  EXPECT_GE(game.world.counters().bodies_refused, 2U);
  EXPECT_FALSE(game.world.collision(car).blocks.empty());

  game.system.GetBodyInterface().RemoveBody(last);
  game.system.GetBodyInterface().DestroyBody(last);
  ASSERT_TRUE(game.world.repair(car));
  ASSERT_TRUE(game.world.open(car, 0));
  EXPECT_TRUE(game.world.part(car, 0).value_or(PartStatus{}).joint);
}

TEST_F(Jolt, TheGamesShapeFilterStillDecides) {
  struct Ghosts final : JPH::SimShapeFilter {
    bool ShouldCollide(const JPH::Body&, const JPH::Shape*, const JPH::SubShapeID&,
                       const JPH::Body&, const JPH::Shape*, const JPH::SubShapeID&) const override {
      return false;
    }
  } ghosts;
  Game game;
  game.system.SetSimShapeFilter(&ghosts);
  game.add_car({0, 0, -3}, {0, 0, 10});
  game.add_car({0, 0, 3}, {0, 0, -10});
  game.run(30);
  EXPECT_EQ(game.dents, 0U);
  EXPECT_EQ(game.system.GetSimShapeFilter(), &ghosts);
}

TEST_F(Jolt, AGameMayDestroyARigidBodyBeforeItsBody) {
  Game game;
  const JPH::BodyID chassis = game.add_box({0, 0, 0}, JPH::Vec3::sZero()).GetID();
  const BodyId car = game.world.add_body({.rigid_body = Physics::wrap(chassis)}).value();
  ASSERT_TRUE(game.world.hit(car, {{0, 0, 2.2F}, {0, 0, -1}, 10}));
  game.system.GetBodyInterface().RemoveBody(chassis);
  game.system.GetBodyInterface().DestroyBody(chassis);
  const JPH::Body& successor = game.add_box({0, 0, 0}, JPH::Vec3::sZero());
  game.run(5);
  EXPECT_TRUE(game.world.remove_body(car));
  EXPECT_EQ(successor.GetShape()->GetSubType(), JPH::EShapeSubType::Box);
}

TEST_F(Jolt, AHingesLoadIsTheSameWithAnyNumberOfCollisionSteps) {
  for (const int steps : {1, 3}) {
    Game game;
    game.system.SetGravity({0, -10, 0});
    game.physics.set_collision_steps(steps);
    game.add_car({50, 0, 0}, JPH::Vec3::sZero());
    const std::array shapes{CollisionShape::box({Vec3(-0.2F), Vec3(0.2F)})};
    const ShapeId shape = game.physics.create_shape(as_blocks(shapes), Vec3(0.0F)).value();
    const std::array setups{
        BodySetup{.shape = shape, .pose = {{0, 0, 0}}},
        BodySetup{.kind = BodyKind::part,
                  .motion = BodySetup::Motion::dynamic,
                  .shape = game.physics
                               .create_shape(
                                   as_blocks(std::array{CollisionShape::sphere({0, -1, 0}, 0.2F)}),
                                   {0, -1, 0})
                               .value(),
                  .mass = 20,
                  .inertia = Vec3(1.0F)}};
    std::array<RigidBodyId, 2> bodies{};
    ASSERT_TRUE(game.physics.create_bodies(setups, bodies));
    const JointId hinge =
        game.physics.create_joint({bodies[1], bodies[0], {}, {1, 0, 0}, 0, 1}).value();
    for (int step = 0; step < 10; ++step) {
      game.world.before_step(1.0F / 30);
      game.system.Update(1.0F / 30, steps, &game.scratch, &game.jobs);
      game.world.after_step();
    }
    EXPECT_NEAR(game.physics.joint_load(hinge), 200, 5) << steps;
    game.physics.destroy_joint(hinge);
  }
}

TEST_F(Jolt, ACarStaysAVehicleWhenTheGameNamesOnlyItsCharacters) {
  Game game;
  const JPH::Body& car = game.add_box({0, 0, 0}, JPH::Vec3::sZero());
  const JPH::Body& walker = game.add_box({9, 0, 0}, JPH::Vec3::sZero());
  Physics physics(game.system, [&](const JPH::Body& body) {
    return &body == &walker ? BodyKind::character : BodyKind::world;
  });
  World world(physics);
  EXPECT_EQ(physics.kind_of(car), BodyKind::world);
  ASSERT_TRUE(world.add_body({.rigid_body = Physics::wrap(car.GetID())}));
  EXPECT_EQ(physics.kind_of(car), BodyKind::vehicle);
  EXPECT_EQ(physics.kind_of(walker), BodyKind::character);
  EXPECT_FALSE(make_shape(std::array{CollisionShape{CollisionShape::Kind::sphere, {}, 1}}, {}));
}

TEST_F(Jolt, TheDefaultLayerIsTheFirstCarsThoughACrateIsObservedBeforeIt) {
  Game game;
  JPH::BodyInterface& bodies = game.system.GetBodyInterface();
  const JPH::BodyID crate = game.add_box({9, 0, 0}, JPH::Vec3::sZero()).GetID();
  const JPH::BodyID car = game.add_box({-9, 0, 0}, JPH::Vec3::sZero()).GetID();
  bodies.SetObjectLayer(car, 1);
  ASSERT_TRUE(game.world.feedback().observe({.body = Physics::wrap(crate)}));
  ASSERT_TRUE(game.world.add_body({.rigid_body = Physics::wrap(car)}));

  const std::array shapes{CollisionShape::box({Vec3(-0.2F), Vec3(0.2F)})};
  const ShapeId shape = game.physics.create_shape(as_blocks(shapes), Vec3(0.0F)).value();
  const std::array setups{BodySetup{.shape = shape}};
  std::array<RigidBodyId, 1> made{};
  ASSERT_TRUE(game.physics.create_bodies(setups, made));
  EXPECT_EQ(bodies.GetObjectLayer(Physics::unwrap(made[0])), bodies.GetObjectLayer(car));
  game.physics.destroy_bodies(made);
}

}  // namespace
}  // namespace crumple::jolt
