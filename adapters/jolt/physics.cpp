// The watched bodies and the step. made_bodies.cpp, joints.cpp and queries.cpp hold the rest.

#include <utility>

#include "state.h"

namespace crumple::jolt {
namespace {

Error gone() { return {"the Jolt body does not exist"}; }

}  // namespace

MaterialId Physics::State::material(const JPH::Body& body, const JPH::SubShapeID& part,
                                    WorldPoint point) const {
  if (roster.is_made(body.GetID())) return {};
  if (material_of) return material_of(body, part, point);
  const JPH::PhysicsMaterial* found = body.GetShape()->GetMaterial(part);
  const bool is_named = found != nullptr && found != JPH::PhysicsMaterial::sDefault;
  return is_named ? material_named(found->GetDebugName()) : MaterialId{};
}

void Physics::State::find_vehicles() {
  for (const JPH::Ref<JPH::Constraint>& constraint : system.GetConstraints()) {
    if (constraint->GetSubType() != JPH::EConstraintSubType::Vehicle) continue;
    auto& vehicle = static_cast<JPH::VehicleConstraint&>(*constraint);
    const auto found = watched.find(wrap(vehicle.GetVehicleBody()->GetID()).value);
    if (found != watched.end() && !found->second.vehicle.is_linked()) link(found->second, vehicle);
  }
}

void Physics::State::link(Watched& body, JPH::VehicleConstraint& vehicle) {
  body.vehicle.link(vehicle);
  body.vehicle.filter_wheels(roster);
  wheels.reserve(vehicle.GetWheels().size());
}

Physics::Physics(JPH::PhysicsSystem& system, KindOf kind_of, MaterialOf material_of)
    : state_(new State{system, Roster(std::move(kind_of)), std::move(material_of)}) {}

Physics::Physics(JPH::PhysicsSystem& system, Layers layers, KindOf kind_of, MaterialOf material_of)
    : Physics(system, std::move(kind_of), std::move(material_of)) {
  state_->layers = layers;
}

Physics::~Physics() { state_->recorder.detach(state_->system); }

BodyKind Physics::kind_of(const JPH::Body& body) const { return state_->roster.kind(body); }

void Physics::set_collision_steps(int count) { state_->collision_steps = std::max(count, 1); }

Result<void> Physics::attach_vehicle(JPH::VehicleConstraint& vehicle) {
  const auto found = state_->watched.find(wrap(vehicle.GetVehicleBody()->GetID()).value);
  if (found == state_->watched.end()) {
    return Error{"add the vehicle's body to a world before attaching it"};
  }
  state_->link(found->second, vehicle);
  return {};
}

Result<void> Physics::watch(RigidBodyId body, BodyKind kind) {
  if (!state(body)) return gone();
  if (!state_->watched.try_emplace(body.value).second) {
    return Error{"the Jolt body already belongs to a world"};
  }
  state_->roster.watch(unwrap(body), kind);
  state_->has_new_bodies = true;
  const JPH::ObjectLayer layer = state_->system.GetBodyInterface().GetObjectLayer(unwrap(body));
  if (!state_->layers && kind == BodyKind::vehicle) state_->layers = {layer, layer};
  return {};
}

void Physics::unwatch(RigidBodyId body) {
  const auto found = state_->watched.find(body.value);
  if (found == state_->watched.end()) return;
  static_cast<void>(set_blocks(body, {}));  // It fails only if the body is gone.
  found->second.vehicle.unlink();
  state_->roster.unwatch(unwrap(body));
  state_->watched.erase(found);
}

void Physics::set_profiler(const Profiler& profiler) { state_->recorder.profiler = profiler; }

void Physics::before_step(float seconds) {
  for (auto& [id, watched] : state_->watched) {
    watched.vehicle.filter_wheels(state_->roster);
    if (!watched.vehicle.is_abandoned()) continue;
    watched.vehicle.unlink();
    state_->has_new_bodies = true;
  }
  if (std::exchange(state_->has_new_bodies, false)) state_->find_vehicles();
  state_->step = seconds / static_cast<float>(state_->collision_steps);
  state_->recorder.attach(state_->system, state_->step);
}

std::span<const Contact> Physics::after_step() { return state_->recorder.detach(state_->system); }

std::optional<RigidBodyState> Physics::state(RigidBodyId body) const {
  const JPH::BodyLockRead lock(state_->system.GetBodyLockInterface(), unwrap(body));
  if (!lock.Succeeded() || !lock.GetBody().IsRigidBody()) return std::nullopt;
  const JPH::Body& found = lock.GetBody();
  const bool moves = found.IsDynamic();
  const JPH::Mat44 inertia = moves ? found.GetInverseInertia() : JPH::Mat44::sZero();
  return RigidBodyState{
      .pose = {point_from_jolt(found.GetPosition()), from_jolt(found.GetRotation())},
      .centre_of_mass = point_from_jolt(found.GetCenterOfMassPosition()),
      .linear_velocity = from_jolt(found.GetLinearVelocity()),
      .angular_velocity = from_jolt(found.GetAngularVelocity()),
      .inverse_mass = moves ? found.GetMotionProperties()->GetInverseMass() : 0.0F,
      .inverse_inertia = {from_jolt(inertia.GetAxisX()), from_jolt(inertia.GetAxisY()),
                          from_jolt(inertia.GetAxisZ())},
      .kind = state_->roster.kind(found),
      .user_data = found.GetUserData()};
}

Result<std::vector<CollisionShape>> Physics::shapes(RigidBodyId body) const {
  const JPH::ShapeRefC shape = state_->shape_of(body);
  if (shape == nullptr) return gone();
  const auto found = state_->watched.find(body.value);
  const bool is_dented = found != state_->watched.end() && found->second.dented == shape;
  return convex_pieces(is_dented ? *found->second.original : *shape);
}

std::span<const WheelContact> Physics::wheel_contacts(RigidBodyId body) {
  const auto found = state_->watched.find(body.value);
  const JPH::BodyLockInterface& locks = state_->system.GetBodyLockInterface();
  if (found == state_->watched.end() || !JPH::BodyLockRead(locks, unwrap(body)).Succeeded())
    return {};
  const VehicleLink& vehicle = found->second.vehicle;
  vehicle.read_contacts(state_->wheels);
  // Wheels mostly share their ground, so its lock is kept from one to the next.
  std::optional<JPH::BodyLockRead> ground;
  JPH::BodyID locked;
  auto contact = state_->wheels.begin();
  for (const JPH::Wheel* wheel : vehicle.wheels()) {
    MaterialId& material = contact++->material;
    // The ground may have been given another shape since, as a car is when it dents.
    if (!wheel->HasContact() || state_->roster.is_vehicle(wheel->GetContactBodyID())) continue;
    if (!ground || locked != wheel->GetContactBodyID()) {
      locked = wheel->GetContactBodyID();
      ground.emplace(locks, locked);
    }
    if (!ground->Succeeded()) continue;
    material = state_->material(ground->GetBody(), wheel->GetContactSubShapeID(),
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
