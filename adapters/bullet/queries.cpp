#include <BulletCollision/CollisionShapes/btBoxShape.h>

#include "state.h"

namespace crumple::bullet {
namespace {

template <typename Wanted>
struct AnyOverlap final : btCollisionWorld::ContactResultCallback {
  explicit AnyOverlap(Wanted wanted) : is_wanted(std::move(wanted)) {}

  bool needsCollision(btBroadphaseProxy* proxy) const override {
    return is_wanted(*static_cast<const btCollisionObject*>(proxy->m_clientObject));
  }
  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* /*first*/,
                           int /*part*/, int /*index*/, const btCollisionObjectWrapper* /*second*/,
                           int /*part*/, int /*index*/) override {
    found = found || point.getDistance() < 0;
    return 0;
  }

  Wanted is_wanted;
  bool found = false;
};

class WheelRays final : public btVehicleRaycaster {
 public:
  WheelRays(const btCollisionWorld& world, const ObjectTable& objects,
            const YieldingPairs& yielding, const btCollisionObject& chassis)
      : world_(world), objects_(objects), yielding_(yielding), chassis_(chassis) {}

  void* castRay(const btVector3& from, const btVector3& to,
                btVehicleRaycasterResult& result) override {
    struct Nearest final : btCollisionWorld::ClosestRayResultCallback {
      using ClosestRayResultCallback::ClosestRayResultCallback;
      bool needsCollision(btBroadphaseProxy* proxy) const override {
        const auto& object = *static_cast<const btCollisionObject*>(proxy->m_clientObject);
        return ClosestRayResultCallback::needsCollision(proxy) && &object != &rays->chassis_ &&
               object.hasContactResponse() && rays->objects_.collide(object, rays->chassis_) &&
               !rays->yielding_.lets_wheels_through(object, rays->chassis_);
      }
      const WheelRays* rays = nullptr;
    } nearest(from, to);
    nearest.rays = this;
    world_.rayTest(from, to, nearest);
    if (!nearest.hasHit()) return nullptr;
    result.m_distFraction = nearest.m_closestHitFraction;
    result.m_hitPointInWorld = nearest.m_hitPointWorld;
    result.m_hitNormalInWorld = nearest.m_hitNormalWorld.normalized();
    return const_cast<btCollisionObject*>(nearest.m_collisionObject);
  }

 private:
  const btCollisionWorld& world_;
  const ObjectTable& objects_;
  const YieldingPairs& yielding_;
  const btCollisionObject& chassis_;
};

/// Bullet sweeps only convex shapes.
void sweep_leaves(const btCollisionShape& shape, const btTransform& from, const btVector3& travel,
                  btCollisionObject& other, btCollisionWorld::ConvexResultCallback& first) {
  if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    for (int child = 0; child < compound.getNumChildShapes(); ++child)
      sweep_leaves(*compound.getChildShape(child), from * compound.getChildTransform(child), travel,
                   other, first);
  } else if (shape.isConvex()) {
    btCollisionWorld::objectQuerySingle(&static_cast<const btConvexShape&>(shape), from,
                                        btTransform(from.getBasis(), from.getOrigin() + travel),
                                        &other, other.getCollisionShape(),
                                        other.getWorldTransform(), first, 0);
  }
}

}  // namespace

std::pair<const btCollisionObject*, RayHit> Physics::State::cast(
    const Ray& ray, const btCollisionObject* ignored) const {
  struct Nearest final : btCollisionWorld::ClosestRayResultCallback {
    using ClosestRayResultCallback::ClosestRayResultCallback;
    bool needsCollision(btBroadphaseProxy* proxy) const override {
      const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
      const MadeBody* made = state->objects.made(*object);
      return object != ignored && object->hasContactResponse() &&
             (made == nullptr || !made->is_hidden) && kinds.has(state->objects.kind(*object));
    }
    const State* state = nullptr;
    const btCollisionObject* ignored = nullptr;
    KindMask kinds;
  } nearest(point_to_bullet(ray.origin),
            point_to_bullet(ray.origin + WorldPoint(ray.direction * ray.length)));
  nearest.state = this;
  nearest.ignored = ignored;
  nearest.kinds = ray.kinds;
  world.rayTest(nearest.m_rayFromWorld, nearest.m_rayToWorld, nearest);
  if (!nearest.hasHit()) return {};

  const btCollisionObject& object = *nearest.m_collisionObject;
  RayHit hit{{},
             point_from_bullet(nearest.m_hitPointWorld),
             unit_or(from_bullet(nearest.m_hitNormalWorld), -ray.direction)};
  if (const btRigidBody* rigid = btRigidBody::upcast(&object)) {
    hit.velocity = from_bullet(
        rigid->getVelocityInLocalPoint(nearest.m_hitPointWorld - rigid->getCenterOfMassPosition()));
  }
  if (material_of && objects.made(object) == nullptr) hit.material = material_of(object, hit.point);
  return {&object, hit};
}

std::optional<float> Physics::cast_ray(RigidBodyId body, Vec3 origin, Vec3 direction,
                                       float length) const {
  btCollisionObject* object = unwrap(body);
  if (object == nullptr) return std::nullopt;
  const Vec3 start = origin - state_->objects.info(body)->centre_of_mass;
  const btTransform from(btQuaternion::getIdentity(), to_bullet(start));
  const btTransform to(btQuaternion::getIdentity(), to_bullet(start + direction * length));
  btCollisionWorld::ClosestRayResultCallback hit(from.getOrigin(), to.getOrigin());
  btCollisionWorld::rayTestSingle(from, to, object, object->getCollisionShape(),
                                  btTransform::getIdentity(), hit);
  if (!hit.hasHit()) return std::nullopt;
  return static_cast<float>(hit.m_closestHitFraction) * length;
}

std::optional<RayHit> Physics::cast_world_ray(const Ray& ray) const {
  auto [object, hit] = state_->cast(ray, unwrap(ray.ignored));
  if (object == nullptr) return std::nullopt;
  hit.body = state_->objects.info_of(*object).id;
  return hit;
}

std::unique_ptr<btVehicleRaycaster> Physics::make_wheel_rays(
    const btCollisionObject& chassis) const {
  return std::make_unique<WheelRays>(state_->world, state_->objects, state_->yielding, chassis);
}

std::optional<SweepHit> Physics::sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                       RigidBodyId other) const {
  const btCollisionObject* moved = unwrap(body);
  btCollisionObject* met = unwrap(other);
  if (moved == nullptr || met == nullptr) return std::nullopt;
  btCollisionWorld::ClosestConvexResultCallback first({0, 0, 0}, {0, 0, 0});
  sweep_leaves(*moved->getCollisionShape(),
               transform_of(from, state_->objects.info(body)->centre_of_mass), to_bullet(travel),
               *met, first);
  if (!first.hasHit()) return std::nullopt;
  return SweepHit{static_cast<float>(first.m_closestHitFraction),
                  point_from_bullet(first.m_hitPointWorld),
                  unit_or(-from_bullet(first.m_hitNormalWorld), unit_or(travel, {0, 0, 1}))};
}

bool Physics::overlap(RigidBodyId first, RigidBodyId second) const {
  btCollisionObject* one = unwrap(first);
  btCollisionObject* other = unwrap(second);
  if (one == nullptr || other == nullptr) return false;
  AnyOverlap any([](const btCollisionObject& /*object*/) { return true; });
  state_->world.contactPairTest(one, other, any);
  return any.found;
}

bool Physics::is_clear(const Box& box, const Pose& pose, KindMask kinds) const {
  btBoxShape shape(to_bullet(0.5F * box.size()));
  shape.setMargin(0.001F);
  btCollisionObject probe;
  probe.setCollisionShape(&shape);
  probe.setWorldTransform(transform_of(pose, box.centre()));
  AnyOverlap any([&](const btCollisionObject& object) {
    const bool moves = !object.isStaticObject() || object.isKinematicObject();
    return moves && object.hasContactResponse() && kinds.has(state_->objects.kind(object));
  });
  state_->world.contactTest(&probe, any);
  return !any.found;
}

}  // namespace crumple::bullet
