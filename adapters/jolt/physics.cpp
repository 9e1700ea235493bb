#include "contact_recorder.h"
#include "shapes.h"
#include "wheel_mounts.h"
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace crumple::jolt {
namespace {

struct Watched {
  JPH::ShapeRefC original;
  JPH::ShapeRefC dented;  ///< The last shape set here. The game may have set another since.
  BlockShapes blocks;
  WheelMounts wheels;
};

Error gone() { return {"the Jolt body does not exist"}; }

}  // namespace

struct Physics::State {
  /// Null if the body does not exist.
  JPH::ShapeRefC shape_of(RigidBodyId body) const {
    return system.GetBodyInterface().GetShape(unwrap(body));
  }

  JPH::PhysicsSystem& system;
  KindOf kind_of;
  ContactRecorder recorder{};
  std::unordered_map<std::uint64_t, Watched> watched{};
};

Physics::Physics(JPH::PhysicsSystem& system, KindOf kind_of)
    : state_(new State{system, std::move(kind_of)}) {}

Physics::~Physics() { state_->recorder.detach(state_->system); }

Result<void> Physics::watch(RigidBodyId body) {
  if (!state(body)) return gone();
  if (!state_->watched.try_emplace(body.value).second) {
    return Error{"the Jolt body already belongs to a world"};
  }
  state_->recorder.set_watched(unwrap(body), true);
  return {};
}

void Physics::unwatch(RigidBodyId body) {
  const auto found = state_->watched.find(body.value);
  if (found == state_->watched.end()) return;
  static_cast<void>(set_blocks(body, {}));  // It fails only if the body is gone.
  found->second.wheels.restore();
  state_->recorder.set_watched(unwrap(body), false);
  state_->watched.erase(found);
}

void Physics::before_step(float seconds) { state_->recorder.attach(state_->system, seconds); }

std::span<const Contact> Physics::after_step() { return state_->recorder.detach(state_->system); }

std::optional<RigidBodyState> Physics::state(RigidBodyId body) const {
  const JPH::BodyLockRead lock(state_->system.GetBodyLockInterface(), unwrap(body));
  if (!lock.Succeeded() || !lock.GetBody().IsRigidBody()) return std::nullopt;
  const JPH::Body& found = lock.GetBody();
  RigidBodyState result{{point_from_jolt(found.GetPosition()), from_jolt(found.GetRotation())},
                        point_from_jolt(found.GetCenterOfMassPosition()),
                        from_jolt(found.GetLinearVelocity()),
                        from_jolt(found.GetAngularVelocity())};
  if (found.IsDynamic()) {
    const JPH::Mat44 inertia = found.GetInverseInertia();
    result.inverse_mass = found.GetMotionProperties()->GetInverseMass();
    result.inverse_inertia = {from_jolt(inertia.GetAxisX()), from_jolt(inertia.GetAxisY()),
                              from_jolt(inertia.GetAxisZ())};
  }
  if (state_->kind_of) {
    result.kind = state_->kind_of(found);
  } else if (state_->recorder.is_watched(found.GetID())) {
    result.kind = BodyKind::vehicle;
  }
  result.user_data = found.GetUserData();
  return result;
}

Result<std::vector<CollisionShape>> Physics::shapes(RigidBodyId body) const {
  const JPH::ShapeRefC shape = state_->shape_of(body);
  if (shape == nullptr) return gone();
  const auto found = state_->watched.find(body.value);
  const bool is_dented = found != state_->watched.end() && found->second.dented == shape;
  return convex_pieces(is_dented ? *found->second.original : *shape);
}

std::optional<float> Physics::cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                       float length) const {
  const JPH::ShapeRefC shape = state_->shape_of(body);
  if (shape == nullptr) return std::nullopt;
  const JPH::RayCast ray{to_jolt(origin) - shape->GetCenterOfMass(), to_jolt(direction * length)};
  JPH::RayCastResult hit;
  if (!shape->CastRay(ray, JPH::SubShapeIDCreator(), hit)) return std::nullopt;
  return hit.mFraction * length;
}

Result<void> Physics::set_blocks(RigidBodyId body, std::span<const Block> blocks) {
  const auto found = state_->watched.find(body.value);
  const JPH::ShapeRefC current = state_->shape_of(body);
  if (found == state_->watched.end() || current == nullptr) return gone();
  Watched& watched = found->second;
  if (current != watched.dented) watched.original = current;
  const JPH::ShapeRefC original = watched.original;

  JPH::ShapeRefC next = original;
  if (blocks.empty()) {
    watched.blocks = {};
    watched.dented = nullptr;
  } else {
    Result<JPH::ShapeRefC> built =
        watched.blocks.build(blocks, from_jolt(original->GetCenterOfMass()), original);
    if (!built) return built.error();
    next = watched.dented = built.value();
  }
  JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  const bool wakes = bodies.IsAdded(unwrap(body));
  bodies.SetShape(unwrap(body), next, false,
                  wakes ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
  return {};
}

void Physics::move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) {
  const auto found = state_->watched.find(body.value);
  if (found == state_->watched.end()) return;
  found->second.wheels.move(state_->system, unwrap(body), wheel, offset, tilt);
}

}  // namespace crumple::jolt
