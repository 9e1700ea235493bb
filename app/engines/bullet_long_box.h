#pragma once

#include <btBulletDynamicsCommon.h>

#include "crumple/bullet.h"

namespace crumple::app {

/// Bullet's convex tests go wrong by centimetres on a long box, so that is made of short pieces.
class LongBox final : public btCompoundShape {
 public:
  static constexpr float piece_length = 4.0F;

  LongBox(Vec3 size, int axis) : axis_(axis), half_length_(0.5F * size[axis]) {
    const int count = static_cast<int>(std::ceil(size[axis] / piece_length));
    size[axis] /= static_cast<float>(count);
    piece_ = std::make_unique<btBoxShape>(bullet::to_bullet(0.5F * size));
    piece_->setMargin(0.005F);
    for (int index = 0; index < count; ++index) {
      btVector3 centre(0, 0, 0);
      centre[axis] = (static_cast<float>(index) + 0.5F) * size[axis] - half_length_;
      addChildShape(btTransform(btQuaternion::getIdentity(), centre), piece_.get());
    }
  }

  /// Bullet's callback for a new contact. Nothing pushes along the box but at its ends, so what
  /// slides along it cannot catch on a seam.
  static bool hide_seams(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*part*/,
                         int /*index*/, const btCollisionObjectWrapper* b, int /*part*/,
                         int /*index*/) {
    for (const btCollisionObject* object : {a->getCollisionObject(), b->getCollisionObject()}) {
      if ((object->getCollisionFlags() & btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK) == 0)
        continue;
      const auto& box = static_cast<const LongBox&>(*object->getCollisionShape());
      const btVector3 along = object->getWorldTransform().getBasis().getColumn(box.axis_);
      const btVector3& on_box =
          object == a->getCollisionObject() ? point.m_positionWorldOnA : point.m_positionWorldOnB;
      if (std::abs(along.dot(on_box - object->getWorldTransform().getOrigin())) >
          box.half_length_ - 0.5F)
        continue;
      const btVector3 normal = point.m_normalWorldOnB - along * along.dot(point.m_normalWorldOnB);
      if (normal.length() < 0.1F) {
        point.m_distance1 = 1000.0F;
        // It is dropped when the manifold is next refreshed.
        point.m_localPointA += btVector3(0, 1000, 0);
        continue;
      }
      point.m_normalWorldOnB = normal.normalized();
      point.m_distance1 =
          (point.m_positionWorldOnA - point.m_positionWorldOnB).dot(point.m_normalWorldOnB);
    }
    return true;
  }

 private:
  int axis_;
  float half_length_;
  std::unique_ptr<btBoxShape> piece_;
};

}  // namespace crumple::app
