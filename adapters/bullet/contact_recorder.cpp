#include "contact_recorder.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <algorithm>

namespace crumple::bullet {

ContactRecorder::Motion ContactRecorder::motion_now(const btCollisionObject& object) {
  const Quat rotation = from_bullet(object.getWorldTransform().getRotation());
  const btRigidBody* body = btRigidBody::upcast(&object);
  if (body == nullptr) return {rotation, Vec3(0.0F), Vec3(0.0F)};
  return {rotation, from_bullet(body->getLinearVelocity()),
          from_bullet(body->getAngularVelocity())};
}

ContactRecorder::Motion ContactRecorder::motion_before(const btCollisionObject& object) const {
  const auto found = std::ranges::lower_bound(before_, &object, {}, &Remembered::first);
  return found != before_.end() && found->first == &object ? found->second : motion_now(object);
}

void ContactRecorder::remember(const btDynamicsWorld& world) {
  before_.clear();
  const auto remember_all = [&](const auto& objects) {
    for (int index = 0; index < objects.size(); ++index) {
      // The solver changes no other body's motion.
      if (!objects[index]->isStaticOrKinematicObject())
        before_.emplace_back(objects[index], motion_now(*objects[index]));
    }
  };
  if (world.getWorldType() == BT_SIMPLE_DYNAMICS_WORLD) {
    remember_all(world.getCollisionObjectArray());
  } else {
    remember_all(static_cast<const btDiscreteDynamicsWorld&>(world).getNonStaticRigidBodies());
  }
  std::ranges::sort(before_, {}, &Remembered::first);
}

void ContactRecorder::start(const btDynamicsWorld& world) {
  contacts_.clear();
  recording_ = true;
  remember(world);
}

std::span<const Contact> ContactRecorder::finish() {
  recording_ = false;
  return contacts_;
}

void ContactRecorder::record(const btPersistentManifold& manifold) {
  const btCollisionObject& a = *manifold.getBody0();
  const btCollisionObject& b = *manifold.getBody1();
  if (manifold.getNumContacts() == 0 || !a.hasContactResponse() || !b.hasContactResponse()) return;
  if (!a.isActive() && !b.isActive()) return;
  const auto is_reported = [&](const btCollisionObject& object) {
    return objects_.made(object) != nullptr || objects_.is_watched(object);
  };
  if (!is_reported(a) && !is_reported(b)) return;

  // The side of a contact, and the velocity there.
  const auto side_of = [&](const btCollisionObject& object, const btVector3& world_point,
                           const btVector3& local_point, Vec3 push) {
    const ObjectInfo& info = objects_.info_of(object);
    const Motion motion = motion_before(object);
    const Vec3 lever = motion.rotation * from_bullet(local_point);
    return std::pair(Contact::Side{info.id, point_from_bullet(world_point),
                                   from_bullet(local_point) + info.centre_of_mass,
                                   glm::conjugate(motion.rotation) * push, motion.linear_velocity,
                                   motion.angular_velocity},
                     motion.linear_velocity + glm::cross(motion.angular_velocity, lever));
  };
  for (int index = 0; index < manifold.getNumContacts(); ++index) {
    const btManifoldPoint& point = manifold.getContactPoint(index);
    const Vec3 normal = -from_bullet(point.m_normalWorldOnB);
    const auto [on_a, velocity_a] =
        side_of(a, point.m_positionWorldOnA, point.m_localPointA, -normal);
    const auto [on_b, velocity_b] =
        side_of(b, point.m_positionWorldOnB, point.m_localPointB, normal);
    contacts_.push_back({on_a, on_b, normal, -static_cast<float>(point.getDistance()),
                         velocity_a - velocity_b, static_cast<float>(point.m_combinedFriction)});
  }
}

void ContactRecorder::updateAction(btCollisionWorld* world, btScalar /*seconds*/) {
  const ProfilerZone zone(profiler, "crumple.contact");
  if (!recording_) return;
  btDispatcher& dispatcher = *world->getDispatcher();
  for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
    record(*dispatcher.getManifoldByIndexInternal(index));
  }
  remember(static_cast<const btDynamicsWorld&>(*world));
}

}  // namespace crumple::bullet
