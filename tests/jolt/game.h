#pragma once

#include <gtest/gtest.h>

#include "crumple/jolt.h"
#include "crumple/world.h"
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

namespace crumple::jolt {

class Jolt : public ::testing::Test {
 protected:
  static void SetUpTestSuite() {
    JPH::RegisterDefaultAllocator();
#ifdef JPH_ENABLE_ASSERTS
    JPH::AssertFailed = [](const char* test, const char* /*why*/, const char* file,
                           JPH::uint line) {
      ADD_FAILURE_AT(file, static_cast<int>(line)) << test;
      return false;
    };
#endif
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
  }
};

/// Those of the vehicle that `Game::add_wheels` makes.
inline constexpr std::array wheel_places{Vec3(0.8F, -0.5F, 1.8F), Vec3(-0.8F, -0.5F, 1.8F),
                                         Vec3(0.8F, -0.5F, -1.8F), Vec3(-0.8F, -0.5F, -1.8F)};

/// A game's own Jolt world, without gravity, with Crumple attached.
struct Game {
  explicit Game(int threads = 3, JPH::uint most_bodies = 256)
      : jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads) {
    system.Init(most_bodies, 0, 4096, 4096, layers, broad_phase_filter, pair_filter);
    system.SetGravity(JPH::Vec3::sZero());
  }
  JPH::BodyInterface& bodies() { return system.GetBodyInterface(); }

  JPH::Body& add_moving(const JPH::Shape* shape, JPH::RVec3 at, JPH::Vec3 velocity) {
    JPH::BodyCreationSettings settings(shape, at, JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic,
                                       0);
    settings.mLinearVelocity = velocity;
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    JPH::Body& body = *bodies().CreateBody(settings);
    bodies().AddBody(body.GetID(), JPH::EActivation::Activate);
    return body;
  }
  JPH::Body& add_box(JPH::RVec3 at, JPH::Vec3 velocity = JPH::Vec3::sZero()) {
    return add_moving(new JPH::BoxShape({0.9F, 0.6F, 2.2F}), at, velocity);
  }
  JPH::BodyID add_fixed(const JPH::Shape* shape, JPH::RVec3 at) {
    return bodies().CreateAndAddBody(
        {shape, at, JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
        JPH::EActivation::DontActivate);
  }
  /// With its top at 0. It turns gravity on.
  JPH::BodyID add_ground(const JPH::Shape* shape = new JPH::BoxShape({200, 1, 200})) {
    system.SetGravity({0, -9.81F, 0});
    return add_fixed(shape, JPH::RVec3(0, -shape->GetLocalBounds().mMax.GetY(), 0));
  }

  BodyId add_car(const JPH::Body& chassis) {
    return world.add_body({.rigid_body = Physics::wrap(chassis.GetID())}).value();
  }
  BodyId add_car(JPH::RVec3 at, JPH::Vec3 velocity) { return add_car(add_box(at, velocity)); }
  /// For a body of `add_box`. The door is part 0, on the side at +X.
  BodyId add_car_with_door(const JPH::Body& chassis) {
    BodyDescription description{
        .collision = {CollisionShape::box({{-0.9F, -0.6F, -2.2F}, {0.9F, 0.6F, 2.2F}})}};
    description.parts.push_back(
        {.name = "door", .collision = {CollisionShape::box({{0.8F, -0.4F, 0}, {0.9F, 0.4F, 1}})}});
    description.parts[0].hinge.pivot = {0.9F, 0, 1};
    description.parts[0].hinge.axis = {0, -1, 0};
    description.parts[0].hinge.latch = {0.9F, 0, 0};
    return world
        .add_body({Physics::wrap(chassis.GetID()), BodyDefinition::create(description).value()})
        .value();
  }
  PartStatus door_of(BodyId car) const { return world.part(car, 0).value_or(PartStatus{}); }

  /// A body of `add_box` rides on them about 1.2 m up. The system owns the vehicle.
  JPH::VehicleConstraint& add_wheels(JPH::Body& chassis) {
    JPH::VehicleConstraintSettings settings;
    for (const Vec3 place : wheel_places) {
      settings.mWheels.push_back(new JPH::WheelSettingsWV);
      settings.mWheels.back()->mPosition = to_jolt(place);
    }
    const JPH::Ref controller = new JPH::WheeledVehicleControllerSettings;
    controller->mDifferentials.emplace_back().mLeftWheel = 0;
    settings.mController = controller.GetPtr();
    auto* vehicle = new JPH::VehicleConstraint(chassis, settings);
    vehicle->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(0));
    system.AddConstraint(vehicle);
    system.AddStepListener(vehicle);
    return *vehicle;
  }
  void remove_wheels(JPH::VehicleConstraint& vehicle) {
    system.RemoveStepListener(&vehicle);
    system.RemoveConstraint(&vehicle);
  }

  void run(int steps, StepKind kind = StepKind::fresh) {
    for (int step = 0; step < steps; ++step) {
      world.before_step(1.0F / 60, kind);
      system.Update(1.0F / 60, 1, &scratch, &jobs);
      world.after_step();
      dents += world.events().dents.size();
      for (const DentEvent& dent : world.events().dents) last_delta_v = dent.delta_v;
    }
  }

  JPH::BroadPhaseLayerInterfaceTable layers{2, 1};
  JPH::ObjectVsBroadPhaseLayerFilter broad_phase_filter;
  JPH::ObjectLayerPairFilter pair_filter;
  JPH::TempAllocatorMalloc scratch;
  JPH::JobSystemThreadPool jobs;
  JPH::PhysicsSystem system;
  Physics physics{system};
  World world{physics};
  std::size_t dents = 0;
  float last_delta_v = 0;
};

inline constexpr Hit nose_hit{{0, 0, 2.2F}, {0, 0, -1}, 10};

inline PropDescription cube() {
  const CollisionShape box = CollisionShape::box({Vec3(-0.2F), Vec3(0.2F)});
  return {{.debris = {.scatter_speed = 0, .max_spin = {}}}, {box}, {{box.points}}};
}

}  // namespace crumple::jolt
