// The watched bodies and the step. made_bodies.cpp and queries.cpp hold the rest.

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "build_check.h"
#include "state.h"

namespace crumple::jolt {
namespace {

Error no_such_body() { return {"the Jolt body does not exist"}; }

/// With the wrong layout of Jolt's classes, any use of the system would corrupt memory.
JPH::PhysicsSystem& checked_system(JPH::PhysicsSystem& system) {
  if (const Result<void> checked = check_jolt_build(); !checked) {
    std::fprintf(stderr, "%s.\n", checked.error().message.c_str());
    std::abort();
  }
  return system;
}

}  // namespace

MaterialId Physics::State::material(const JPH::Body& body, const JPH::SubShapeID& part,
                                    WorldPoint point) const {
  if (registry.is_made(body.GetID())) return {};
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

void Physics::State::link(WatchedBody& body, JPH::VehicleConstraint& vehicle) {
  body.vehicle.link(vehicle);
  body.vehicle.filter_wheels(registry);
  wheels.reserve(vehicle.GetWheels().size());
}

Physics::Physics(JPH::PhysicsSystem& system, KindOf kind_of, MaterialOf material_of)
    : state_(new State{checked_system(system), BodyRegistry(std::move(kind_of)),
                       std::move(material_of)}) {}

Physics::Physics(JPH::PhysicsSystem& system, Layers layers, KindOf kind_of, MaterialOf material_of)
    : Physics(system, std::move(kind_of), std::move(material_of)) {
  state_->layers = layers;
}

Physics::~Physics() { state_->recorder.detach(state_->system); }

BodyKind Physics::kind_of(const JPH::Body& body) const { return state_->registry.kind(body); }

void Physics::set_collision_steps(int count) { state_->collision_steps = std::max(count, 1); }

void Physics::save_state(JPH::StateRecorder& stream, const JPH::StateRecorderFilter* filter) const {
  state_->rollback.save(stream, filter);
}

Result<void> Physics::restore_state(JPH::StateRecorder& stream, int resimulated_steps,
                                    const JPH::StateRecorderFilter* filter) {
  return state_->rollback.restore(stream, resimulated_steps, filter);
}

Result<void> Physics::attach_vehicle(JPH::VehicleConstraint& vehicle) {
  const auto found = state_->watched.find(wrap(vehicle.GetVehicleBody()->GetID()).value);
  if (found == state_->watched.end()) {
    return Error{"add the vehicle's body to a world before attaching it"};
  }
  state_->link(found->second, vehicle);
  return {};
}

Result<void> Physics::watch(RigidBodyId body, BodyKind kind) {
  if (!state(body)) return no_such_body();
  if (!state_->watched.try_emplace(body.value).second) {
    return Error{"the Jolt body already belongs to a world"};
  }
  state_->registry.watch(unwrap(body), kind);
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
  state_->registry.unwatch(unwrap(body));
  state_->watched.erase(found);
}

void Physics::set_profiler(const Profiler& profiler) { state_->recorder.profiler = profiler; }

void Physics::before_step(float seconds) {
  for (auto& [id, watched] : state_->watched) {
    watched.vehicle.filter_wheels(state_->registry);
    if (watched.vehicle.is_abandoned()) {
      watched.vehicle.unlink();
      state_->has_new_bodies = true;
    }
    if (watched.vehicle.is_linked()) continue;
    // A body that comes out of a pool may bring a vehicle with it.
    const bool is_removed = !state_->system.GetBodyInterface().IsAdded(unwrap(RigidBodyId{id}));
    if (std::exchange(watched.was_removed, is_removed) && !is_removed)
      state_->has_new_bodies = true;
  }
  if (std::exchange(state_->has_new_bodies, false)) state_->find_vehicles();
  state_->joints.follow_bases();
  state_->step = seconds / static_cast<float>(state_->collision_steps);
  state_->recorder.attach(state_->system, state_->step);
}

std::span<const Contact> Physics::after_step() {
  state_->adder.after_step();
  state_->rollback.after_step();
  return state_->recorder.detach(state_->system);
}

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
      .kind = state_->registry.kind(found),
      .user_data = found.GetUserData(),
      .is_absent = !found.IsInBroadPhase()};
}

Result<std::vector<CollisionShape>> Physics::shapes(RigidBodyId body) const {
  const JPH::ShapeRefC shape = state_->shape_of(body);
  if (shape == nullptr) return no_such_body();
  const auto found = state_->watched.find(body.value);
  const bool is_dented = found != state_->watched.end() && found->second.dented != nullptr;
  return convex_pieces(is_dented ? *found->second.dented->original_of(shape) : *shape);
}

std::span<const WheelContact> Physics::wheel_contacts(RigidBodyId body) {
  const auto found = state_->watched.find(body.value);
  // A lock here would guard nothing, since a vehicle and its body are read without one.
  const JPH::BodyInterface& bodies = state_->system.GetBodyInterfaceNoLock();
  if (found == state_->watched.end() || !bodies.IsAdded(unwrap(body))) return {};
  VehicleLink& vehicle = found->second.vehicle;
  vehicle.read_contacts(state_->wheels);
  // Wheels mostly share their ground, so its lock is kept from one to the next.
  std::optional<JPH::BodyLockRead> ground;
  JPH::BodyID locked;
  for (std::size_t index = 0; index < state_->wheels.size(); ++index) {
    const JPH::Wheel& wheel = *vehicle.wheels()[index];
    WheelGround* known = vehicle.ground_of(index);
    if (known == nullptr || !wheel.HasContact() ||
        state_->registry.is_vehicle(wheel.GetContactBodyID()))
      continue;
    if (!ground || locked != wheel.GetContactBodyID()) {
      locked = wheel.GetContactBodyID();
      ground.emplace(state_->system.GetBodyLockInterface(), locked);
    }
    if (!ground->Succeeded()) continue;
    // A sub-shape id is good only for the shape as it was tested, and Jolt does not check it.
    if (known->is_fresh && known->shape_tag == WheelGround::tag_of(ground->GetBody())) {
      known->material = state_->material(ground->GetBody(), wheel.GetContactSubShapeID(),
                                         point_from_jolt(wheel.GetContactPosition()));
    }
    state_->wheels[index].material = known->material;
  }
  return state_->wheels;
}

Result<void> Physics::set_blocks(RigidBodyId body, std::span<const Block> blocks) {
  const auto found = state_->watched.find(body.value);
  const JPH::ShapeRefC current = state_->shape_of(body);
  if (found == state_->watched.end() || current == nullptr) return no_such_body();
  std::unique_ptr<DentedShape>& dented = found->second.dented;
  JPH::ShapeRefC next = dented ? dented->original_of(current) : current.GetPtr();
  if (blocks.empty()) {
    dented.reset();
  } else {
    if (!dented || dented->original() != next) dented = std::make_unique<DentedShape>(next);
    const Result<JPH::ShapeRefC> built = dented->build(blocks);
    if (!built) return built.error();
    next = built.value();
  }
  if (next == current) return {};
  state_->rollback.note_change(unwrap(body));
  // Jolt wakes it only if it is in the system.
  state_->system.GetBodyInterface().SetShape(unwrap(body), next, false, JPH::EActivation::Activate);
  return {};
}

void Physics::move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) {
  const auto found = state_->watched.find(body.value);
  if (found == state_->watched.end()) return;
  if (std::exchange(state_->has_new_bodies, false)) state_->find_vehicles();
  found->second.vehicle.move(wheel, offset, tilt);
}

}  // namespace crumple::jolt
