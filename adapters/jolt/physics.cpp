#include "contact_recorder.h"
#include "shapes.h"
#include "vehicle_link.h"
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <utility>

namespace crumple::jolt {
namespace {

struct Watched {
  JPH::ShapeRefC original;
  JPH::ShapeRefC dented;  ///< The last shape set here. The game may have set another since.
  BlockShapes blocks;
  VehicleLink vehicle;
};

Error gone() { return {"the Jolt body does not exist"}; }

}  // namespace

struct Physics::State {
  /// Null if the body does not exist.
  JPH::ShapeRefC shape_of(RigidBodyId body) const {
    return system.GetBodyInterface().GetShape(unwrap(body));
  }

  BodyKind kind(const JPH::Body& body) const {
    if (kind_of) return kind_of(body);
    return recorder.is_watched(body.GetID()) ? BodyKind::vehicle : BodyKind::world;
  }

  MaterialId material(const JPH::Body& body, const JPH::SubShapeID& part, WorldPoint point) const {
    if (material_of) return material_of(body, part, point);
    const JPH::PhysicsMaterial* found = body.GetShape()->GetMaterial(part);
    const bool is_named = found != nullptr && found != JPH::PhysicsMaterial::sDefault;
    return is_named ? material_named(found->GetDebugName()) : MaterialId{};
  }

  /// Jolt can only copy out all its constraints, so they are searched once for all new bodies.
  void find_vehicles() {
    for (const JPH::Ref<JPH::Constraint>& constraint : system.GetConstraints()) {
      if (constraint->GetSubType() != JPH::EConstraintSubType::Vehicle) continue;
      auto& vehicle = static_cast<JPH::VehicleConstraint&>(*constraint);
      const auto found = watched.find(wrap(vehicle.GetVehicleBody()->GetID()).value);
      if (found != watched.end() && !found->second.vehicle.is_linked())
        link(found->second, vehicle);
    }
  }

  void link(Watched& body, JPH::VehicleConstraint& vehicle) {
    body.vehicle.link(vehicle);
    wheels.reserve(vehicle.GetWheels().size());
  }

  JPH::PhysicsSystem& system;
  KindOf kind_of;
  MaterialOf material_of;
  bool has_new_bodies = false;
  std::vector<WheelContact> wheels{};
  ContactRecorder recorder{};
  std::unordered_map<std::uint64_t, Watched> watched{};
};

Physics::Physics(JPH::PhysicsSystem& system, KindOf kind_of, MaterialOf material_of)
    : state_(new State{system, std::move(kind_of), std::move(material_of)}) {}

Physics::~Physics() { state_->recorder.detach(state_->system); }

Result<void> Physics::attach_vehicle(JPH::VehicleConstraint& vehicle) {
  const auto found = state_->watched.find(wrap(vehicle.GetVehicleBody()->GetID()).value);
  if (found == state_->watched.end()) {
    return Error{"add the vehicle's body to a world before attaching it"};
  }
  state_->link(found->second, vehicle);
  return {};
}

Result<void> Physics::watch(RigidBodyId body) {
  if (!state(body)) return gone();
  if (!state_->watched.try_emplace(body.value).second) {
    return Error{"the Jolt body already belongs to a world"};
  }
  state_->recorder.set_watched(unwrap(body), true);
  state_->has_new_bodies = true;
  return {};
}

void Physics::unwatch(RigidBodyId body) {
  const auto found = state_->watched.find(body.value);
  if (found == state_->watched.end()) return;
  static_cast<void>(set_blocks(body, {}));  // It fails only if the body is gone.
  found->second.vehicle.unlink();
  state_->recorder.set_watched(unwrap(body), false);
  state_->watched.erase(found);
}

void Physics::before_step(float seconds) {
  for (auto& [id, watched] : state_->watched) {
    if (!watched.vehicle.is_abandoned()) continue;
    watched.vehicle.unlink();
    state_->has_new_bodies = true;
  }
  if (std::exchange(state_->has_new_bodies, false)) state_->find_vehicles();
  state_->recorder.attach(state_->system, seconds);
}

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
  result.kind = state_->kind(found);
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

std::optional<RayHit> Physics::cast_world_ray(const Ray& ray) const {
  struct Filter final : JPH::BodyFilter {
    Filter(const State& owner, const Ray& cast) : state(owner), ray(cast) {}
    bool ShouldCollide(const JPH::BodyID& body) const override { return wrap(body) != ray.ignored; }
    bool ShouldCollideLocked(const JPH::Body& body) const override {
      return !body.IsSensor() && ray.kinds.has(state.kind(body));
    }
    const State& state;
    const Ray& ray;
  };
  const JPH::RRayCast cast{point_to_jolt(ray.origin), to_jolt(ray.direction * ray.length)};
  JPH::RayCastResult hit;
  if (!state_->system.GetNarrowPhaseQuery().CastRay(cast, hit, {}, {}, Filter(*state_, ray))) {
    return std::nullopt;
  }
  const JPH::BodyLockRead lock(state_->system.GetBodyLockInterface(), hit.mBodyID);
  if (!lock.Succeeded()) return std::nullopt;
  const JPH::Body& body = lock.GetBody();
  const JPH::RVec3 point = cast.GetPointOnRay(hit.mFraction);
  return RayHit{wrap(hit.mBodyID), point_from_jolt(point),
                from_jolt(body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point)),
                from_jolt(body.GetPointVelocity(point)),
                state_->material(body, hit.mSubShapeID2, point_from_jolt(point))};
}

std::span<const WheelContact> Physics::wheel_contacts(RigidBodyId body) {
  const auto found = state_->watched.find(body.value);
  const JPH::BodyLockInterface& locks = state_->system.GetBodyLockInterface();
  if (found == state_->watched.end() || !JPH::BodyLockRead(locks, unwrap(body)).Succeeded())
    return {};
  const VehicleLink& vehicle = found->second.vehicle;
  state_->wheels.clear();
  for (const JPH::Wheel* wheel : vehicle.wheels()) {
    WheelContact& contact = state_->wheels.emplace_back(vehicle.contact_of(*wheel));
    contact.index = static_cast<int>(state_->wheels.size()) - 1;
    if (!contact.grounded) continue;
    const JPH::BodyLockRead ground(locks, wheel->GetContactBodyID());
    // The ground may have been given another shape since, as a car is when it dents.
    if (!ground.Succeeded() || state_->recorder.is_watched(wheel->GetContactBodyID())) continue;
    contact.material = state_->material(ground.GetBody(), wheel->GetContactSubShapeID(),
                                        point_from_jolt(wheel->GetContactPosition()));
  }
  return state_->wheels;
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
  if (std::exchange(state_->has_new_bodies, false)) state_->find_vehicles();
  found->second.vehicle.move(wheel, offset, tilt);
}

}  // namespace crumple::jolt
