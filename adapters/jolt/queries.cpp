#include "state.h"
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace crumple::jolt {

const JPH::BodyFilter& Physics::query_filter() const { return state_->query_filter; }
const JPH::BodyFilter& Physics::character_filter() const { return state_->character_filter; }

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
      return !body.IsSensor() && !state.registry.is_hidden(body.GetID()) &&
             ray.kinds.has(state.registry.kind(body));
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

std::optional<SweepHit> Physics::sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                       RigidBodyId other) const {
  const JPH::ShapeRefC shape = state_->shape_of(body);
  if (shape == nullptr) return std::nullopt;
  JPH::ShapeCastSettings settings;
  settings.mReturnDeepestPoint = true;
  settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
  JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
  state_->system.GetBodyInterface()
      .GetTransformedShape(unwrap(other))
      .CastShape(JPH::RShapeCast::sFromWorldTransform(shape, JPH::Vec3::sOne(), transform_of(from),
                                                      to_jolt(travel)),
                 settings, point_to_jolt(from.position), first);
  if (!first.HadHit()) return std::nullopt;
  return SweepHit{first.mHit.mFraction,
                  from.position + WorldPoint(from_jolt(first.mHit.mContactPointOn2)),
                  unit_or(from_jolt(first.mHit.mPenetrationAxis), unit_or(travel, {0, 0, 1}))};
}

bool Physics::overlap(RigidBodyId first, RigidBodyId second) const {
  const JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  const JPH::TransformedShape one = bodies.GetTransformedShape(unwrap(first));
  if (one.mShape == nullptr) return false;
  JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> any;
  bodies.GetTransformedShape(unwrap(second))
      .CollideShape(one.mShape, JPH::Vec3::sOne(), one.GetCenterOfMassTransform(), {},
                    one.mShapePositionCOM, any);
  return any.HadHit();
}

bool Physics::is_clear(const Box& box, const Pose& pose, KindMask kinds) const {
  struct Filter final : JPH::BodyFilter {
    Filter(const BodyRegistry& bodies, KindMask wanted) : registry(bodies), kinds(wanted) {}
    bool ShouldCollideLocked(const JPH::Body& body) const override {
      return !body.IsStatic() && !body.IsSensor() && kinds.has(registry.kind(body));
    }
    const BodyRegistry& registry;
    KindMask kinds;
  };
  const JPH::BoxShape shape(to_jolt(0.5F * box.size()), 0.0F);
  shape.SetEmbedded();
  const JPH::RMat44 place = transform_of({pose.to_world(box.centre()), pose.rotation});
  JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> any;
  state_->system.GetNarrowPhaseQuery().CollideShape(&shape, JPH::Vec3::sOne(), place, {},
                                                    place.GetTranslation(), any, {}, {},
                                                    Filter(state_->registry, kinds));
  return !any.HadHit();
}

}  // namespace crumple::jolt
