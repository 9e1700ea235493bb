// The watched objects and the step. made_bodies.cpp, joints.cpp and queries.cpp hold the rest.

#include <glm/gtc/quaternion.hpp>

#include "state.h"

namespace crumple::bullet {
namespace {

Error no_such_object() { return {"the Bullet object is not in the world"}; }

}  // namespace

WheelContact Physics::State::contact_of(const btRaycastVehicle& vehicle, int index) const {
  const btWheelInfo& wheel = vehicle.getWheelInfo(index);
  const btRigidBody& chassis = *vehicle.getRigidBody();
  const btTransform& place = chassis.getWorldTransform();
  const Vec3 down = from_bullet(place.getBasis() * wheel.m_wheelDirectionCS);
  const Vec3 ahead = from_bullet(vehicle.getForwardVector());
  const btVector3 hub = place * (wheel.m_chassisConnectionPointCS +
                                 wheel.m_wheelDirectionCS * wheel.m_raycastInfo.m_suspensionLength);
  Vec3 velocity = from_bullet(chassis.getVelocityInLocalPoint(hub - place.getOrigin()));
  WheelContact contact{index, wheel.m_raycastInfo.m_groundObject != nullptr};
  contact.radius = static_cast<float>(wheel.m_wheelsRadius);
  contact.point = point_from_bullet(hub) + WorldPoint(down * contact.radius);
  if (contact.grounded) {
    const RayHit ground =
        cast({point_from_bullet(hub), down, 1.5F * contact.radius}, &chassis).second;
    contact.material = ground.material;
    velocity -= ground.velocity;
  }
  const Vec3 forward = glm::angleAxis(static_cast<float>(wheel.m_steering), -down) * ahead;
  contact.surface_speed = glm::dot(velocity, forward);
  contact.slip = glm::length(across(across(velocity, down), forward));
  return contact;
}

Physics::Physics(btDynamicsWorld& world, KindOf kind_of, MaterialOf material_of)
    : state_(std::make_unique<State>(world, std::move(kind_of), std::move(material_of))) {
  world.addAction(&state_->recorder);
  world.addAction(state_.get());
}

Physics::~Physics() {
  state_->world.removeAction(&state_->recorder);
  state_->world.removeAction(state_.get());
}

RigidBodyId Physics::wrap(btCollisionObject& object) { return state_->objects.info_of(object).id; }

RigidBodyId Physics::wrap(btCollisionObject& object, Vec3 centre_of_mass) {
  ObjectInfo& info = state_->objects.info_of(object);
  if (!info.watched && state_->objects.made(object) == nullptr)
    info.centre_of_mass = centre_of_mass;
  return info.id;
}

BodyKind Physics::kind_of(const btCollisionObject& object) const {
  return state_->objects.kind(object);
}

btCollisionObject* Physics::unwrap(RigidBodyId body) const { return state_->objects.find(body); }

Result<void> Physics::attach_vehicle(btRaycastVehicle& vehicle) {
  WatchedObject* watched = state_->find(state_->objects.info_of(*vehicle.getRigidBody()).id);
  if (watched == nullptr) return Error{"add the vehicle's chassis to a world before attaching it"};
  if (watched->vehicle != nullptr) return Error{"the chassis has a vehicle attached already"};
  watched->vehicle = &vehicle;
  state_->wheels.reserve(static_cast<std::size_t>(vehicle.getNumWheels()));
  for (int index = 0; index < vehicle.getNumWheels(); ++index) {
    const btWheelInfo& wheel = vehicle.getWheelInfo(index);
    watched->mounts.push_back({wheel.m_chassisConnectionPointCS, wheel.m_wheelAxleCS});
  }
  return {};
}

Result<void> Physics::watch(RigidBodyId body, BodyKind kind) {
  btCollisionObject* object = unwrap(body);
  if (object == nullptr) return no_such_object();
  if (state_->find(body) != nullptr) return Error{"the Bullet object already belongs to a world"};
  state_->objects.info_of(*object).watched = true;
  state_->objects.info_of(*object).kind = kind;
  MadeBody& proxy_body = state_->objects.make();
  proxy_body.info = state_->objects.info_of(*object);
  proxy_body.kind = state_->objects.kind(*object);
  proxy_body.is_hidden = true;
  proxy_body.proxy_for = object;
  state_->objects.set_identity_mark(body, &proxy_body);
  state_->watched[body.value] = {.object = object, .proxy_body = &proxy_body};
  return {};
}

void Physics::unwatch(RigidBodyId body) {
  WatchedObject* watched = state_->find(body);
  if (watched == nullptr) return;
  state_->remove_from_world(*watched->proxy_body);
  // An object that has left the world may have been deleted, or may still have its blocks.
  if (!set_blocks(body, {}) && watched->blocks)
    state_->orphaned_shapes.push_back(std::move(watched->blocks));
  state_->objects.set_identity_mark(body, nullptr);
  for (std::size_t wheel = 0; wheel < watched->mounts.size(); ++wheel) {
    move_wheel(body, wheel, Vec3(0.0F), Quat(1, 0, 0, 0));
  }
  state_->objects.destroy(*watched->proxy_body);
  state_->objects.info(body)->watched = false;
  state_->watched.erase(body.value);
}

void Physics::set_profiler(const Profiler& profiler) { state_->recorder.profiler = profiler; }

void Physics::before_step(float /*seconds*/) {
  state_->objects.prune();
  state_->prepare_step();
  state_->yielding.start();
  state_->recorder.start(state_->world);
}

std::span<const Contact> Physics::after_step() {
  state_->yielding.finish();
  return state_->recorder.finish();
}

float Physics::seconds_stepped(float asked) const {
  const auto stepped = static_cast<float>(state_->stepped);
  // A sum of sub-steps is rounded.
  return std::abs(stepped - asked) < 1e-3F * asked ? asked : stepped;
}

void Physics::set_yielding(std::span<const YieldingPair> pairs) { state_->yielding.set(pairs); }

std::optional<RigidBodyState> Physics::state(RigidBodyId body) const {
  const btCollisionObject* object = unwrap(body);
  if (object == nullptr) return std::nullopt;
  const ObjectInfo& info = *state_->objects.info(body);
  const btTransform& place = object->getWorldTransform();
  RigidBodyState result{{point_from_bullet(place * to_bullet(-info.centre_of_mass)),
                         from_bullet(place.getRotation())},
                        point_from_bullet(place.getOrigin())};
  if (const btRigidBody* rigid = btRigidBody::upcast(object)) {
    result.linear_velocity = from_bullet(rigid->getLinearVelocity());
    result.angular_velocity = from_bullet(rigid->getAngularVelocity());
    if (!rigid->isStaticOrKinematicObject()) {
      const btMatrix3x3& inertia = rigid->getInvInertiaTensorWorld();
      result.inverse_mass = static_cast<float>(rigid->getInvMass());
      result.inverse_inertia = {from_bullet(inertia[0]), from_bullet(inertia[1]),
                                from_bullet(inertia[2])};
    }
  }
  result.kind = state_->objects.kind(*object);
  result.user_data = reinterpret_cast<std::uintptr_t>(object->getUserPointer());
  result.is_absent = object->getBroadphaseHandle() == nullptr;
  return result;
}

Result<std::vector<CollisionShape>> Physics::shapes(RigidBodyId body) const {
  const btCollisionObject* object = unwrap(body);
  if (object == nullptr) return no_such_object();
  const WatchedObject* watched = state_->find(body);
  const bool is_dented = watched != nullptr && watched->is_dented();
  return convex_pieces(is_dented ? *watched->original : *object->getCollisionShape(),
                       state_->objects.info(body)->centre_of_mass);
}

std::span<const WheelContact> Physics::wheel_contacts(RigidBodyId body) {
  const WatchedObject* watched = state_->find(body);
  if (watched == nullptr || watched->vehicle == nullptr || unwrap(body) == nullptr) return {};
  state_->wheels.clear();
  for (int index = 0; index < watched->vehicle->getNumWheels(); ++index) {
    state_->wheels.push_back(state_->contact_of(*watched->vehicle, index));
  }
  return state_->wheels;
}

Result<void> Physics::set_blocks(RigidBodyId body, std::span<const Block> blocks) {
  WatchedObject* watched = state_->find(body);
  if (watched == nullptr || unwrap(body) == nullptr) return no_such_object();
  btCollisionObject& object = *watched->object;
  state_->remove_from_world(*watched->proxy_body);
  if (!watched->is_dented()) watched->original = object.getCollisionShape();

  std::unique_ptr<BlockShapes> next;
  if (!blocks.empty()) {
    next = std::make_unique<BlockShapes>(blocks, state_->objects.info(body)->centre_of_mass,
                                         watched->blocks.get());
    next->take_user_data(blocks, *watched->original);
  }
  object.setCollisionShape(next ? &next->compound() : watched->original);
  if (object.getBroadphaseHandle() != nullptr) {
    // Cached pairs hold algorithms for the old shape's children. Ghost objects have caches of
    // their own, which drop a pair only when the broad phase does.
    state_->world.refreshBroadphaseProxy(&object);
    state_->world.updateSingleAabb(&object);
    object.activate();
  }
  watched->blocks = std::move(next);
  return {};
}

void Physics::move_wheel(RigidBodyId body, std::size_t wheel, Vec3 offset, Quat tilt) {
  const WatchedObject* watched = state_->find(body);
  if (watched == nullptr || wheel >= watched->mounts.size() || unwrap(body) == nullptr) return;
  const WatchedObject::Mount& mount = watched->mounts[wheel];
  btWheelInfo& moved = watched->vehicle->getWheelInfo(static_cast<int>(wheel));
  moved.m_chassisConnectionPointCS = mount.connection + to_bullet(offset);
  moved.m_wheelAxleCS = quatRotate(to_bullet(tilt), mount.axle);
}

}  // namespace crumple::bullet
