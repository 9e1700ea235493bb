// A Jolt program with its own layers and contact listener, to which damage has been added.
// The added lines, and no others, end in "// +".

#include <Jolt/Jolt.h>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <atomic>
#include <cstdio>

#include "crumple/jolt.h"   // +
#include "crumple/world.h"  // +

namespace {

constexpr JPH::ObjectLayer scenery = 0;
constexpr JPH::ObjectLayer vehicles = 1;

struct ContactCounter final : JPH::ContactListener {
  void OnContactAdded(const JPH::Body& /*a*/, const JPH::Body& /*b*/,
                      const JPH::ContactManifold& /*manifold*/,
                      JPH::ContactSettings& /*settings*/) override {
    ++count;
  }
  std::atomic<int> count = 0;
};

JPH::BodyID add_bodies(JPH::BodyInterface& bodies) {
  const auto box = [](JPH::Vec3 half_size, JPH::RVec3 at, JPH::ObjectLayer layer) {
    const auto motion = layer == scenery ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic;
    return JPH::BodyCreationSettings(new JPH::BoxShape(half_size), at, JPH::Quat::sIdentity(),
                                     motion, layer);
  };
  bodies.CreateAndAddBody(box({50, 1, 50}, {0, -1, 0}, scenery), JPH::EActivation::DontActivate);
  bodies.CreateAndAddBody(box({5, 2, 1}, {0, 2, 8}, scenery), JPH::EActivation::DontActivate);
  JPH::BodyCreationSettings car = box({0.9F, 0.6F, 2.2F}, {0, 0.6F, 0}, vehicles);
  car.mLinearVelocity = {0, 0, 15};
  car.mMotionQuality = JPH::EMotionQuality::LinearCast;
  return bodies.CreateAndAddBody(car, JPH::EActivation::Activate);
}

}  // namespace

int main() {
  JPH::RegisterDefaultAllocator();
  JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
  JPH::TempAllocatorMalloc scratch;
  JPH::JobSystemThreadPool jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 3);

  JPH::BroadPhaseLayerInterfaceTable broad_phase(2, 2);
  broad_phase.MapObjectToBroadPhaseLayer(vehicles, JPH::BroadPhaseLayer(1));
  const JPH::ObjectVsBroadPhaseLayerFilter broad_phase_filter;
  JPH::ObjectLayerPairFilterTable pairs(2);
  pairs.EnableCollision(vehicles, scenery);
  JPH::PhysicsSystem system;
  system.Init(1024, 0, 1024, 1024, broad_phase, broad_phase_filter, pairs);
  ContactCounter listener;
  system.SetContactListener(&listener);
  const JPH::BodyID chassis = add_bodies(system.GetBodyInterface());

  crumple::jolt::Physics physics(system);                                                  // +
  crumple::World world(physics);                                                           // +
  const auto car = world.add_body({.rigid_body = crumple::jolt::Physics::wrap(chassis)});  // +
  if (!car) {                                                                              // +
    std::puts(car.error().message.c_str());                                                // +
    return 1;                                                                              // +
  }  // +

  constexpr float step = 1.0F / 60;
  for (int frame = 0; frame < 120; ++frame) {
    world.before_step(step);  // +
    system.Update(step, 1, &scratch, &jobs);
    world.after_step();                                                         // +
    for (const crumple::DentEvent& dent : world.events().dents) {               // +
      std::printf("a dent of %.2f m at %.1f m/s\n", dent.depth, dent.delta_v);  // +
    }  // +
  }

  std::printf("the game's listener saw %d contacts\n", listener.count.load());
  if (!world.body(car.value())->is_dented()) return 1;  // +
  return listener.count >= 2 ? 0 : 1;
}
