#include "soft_body_reference.h"

// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

#include <chrono>

namespace crumple::bench {

double time_soft_body(int steps) {
  JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
  const JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
  const JPH::ObjectLayerPairFilter pair_filter;
  JPH::TempAllocatorImplWithMallocFallback scratch(1U << 20U);
  JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
  JPH::PhysicsSystem system;
  system.Init(8, 0, 64, 64, layers, broad_filter, pair_filter);

  JPH::BodyInterface& bodies = system.GetBodyInterface();
  const auto add_box = [&](JPH::Vec3 half, JPH::RVec3 centre) {
    bodies.CreateAndAddBody(
        JPH::BodyCreationSettings(new JPH::BoxShape(half), centre, JPH::Quat::sIdentity(),
                                  JPH::EMotionType::Static, 0),
        JPH::EActivation::DontActivate);
  };
  add_box({50, 1, 50}, {0, -1, 0});
  add_box({10, 5, 2}, {0, 5, 7});
  // Jolt's own cube, with its own number of iterations.
  const JPH::Ref cube = JPH::SoftBodySharedSettings::sCreateCube(10, 0.2F);
  for (JPH::SoftBodySharedSettings::Vertex& node : cube->mVertices) node.mVelocity = {0, 0, 15.6F};
  JPH::SoftBodyCreationSettings settings(cube, {0, 1, 0}, JPH::Quat::sIdentity(), 0);
  settings.mAllowSleeping = false;
  bodies.CreateAndAddSoftBody(settings, JPH::EActivation::Activate);

  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; ++step) system.Update(1.0F / 60, 1, &scratch, &jobs);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace crumple::bench
