#include "yielding.h"

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <algorithm>

namespace crumple::bullet {
namespace {

bool never_moves(const btCollisionObject& object) {
  return object.isStaticObject() && !object.isKinematicObject();
}

}  // namespace

YieldingPairs::ContactRemover::ContactRemover(btRigidBody& moving_body, btDispatcher& manifolds,
                                              const YieldingPair& yielding,
                                              const btCollisionObject& first,
                                              const btCollisionObject& second)
    : btTypedConstraint(MAX_CONSTRAINT_TYPE, moving_body),
      dispatcher(manifolds),
      pair(yielding),
      body(first),
      other(second) {}

void YieldingPairs::ContactRemover::getInfo1(btConstraintInfo1* info) {
  info->m_numConstraintRows = 0;
  info->nub = 0;
  const bool yields_all = !never_moves(other) || other.getCollisionShape()->isConvex();
  for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
    btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
    if (!is_of(manifold.getBody0(), manifold.getBody1())) continue;
    for (int each = manifold.getNumContacts() - 1; each >= 0; --each) {
      const btManifoldPoint& point = manifold.getContactPoint(each);
      const btVector3& on_other =
          manifold.getBody0() == &other ? point.m_positionWorldOnA : point.m_positionWorldOnB;
      if (yields_all || !pair.is_before_face(point_from_bullet(on_other)))
        manifold.removeContactPoint(each);
    }
  }
}

void YieldingPairs::start() {
  finish();
  for (const YieldingPair& pair : pairs_) {
    btCollisionObject* body = objects_.find(pair.body);
    btCollisionObject* other = objects_.find(pair.other);
    if (body == nullptr || other == nullptr) continue;
    // A constraint is solved with the island of its body, which a kinematic one does not have.
    btRigidBody* moving_body =
        btRigidBody::upcast(body->isStaticOrKinematicObject() ? other : body);
    if (moving_body == nullptr || moving_body->isStaticOrKinematicObject()) continue;
    world_.addConstraint(
        &removers_.emplace_back(*moving_body, *world_.getDispatcher(), pair, *body, *other));
  }
}

void YieldingPairs::finish() {
  for (ContactRemover& remover : removers_) world_.removeConstraint(&remover);
  removers_.clear();
}

bool YieldingPairs::lets_wheels_through(const btCollisionObject& ground,
                                        const btCollisionObject& chassis) const {
  return !never_moves(ground) && std::ranges::any_of(removers_, [&](const ContactRemover& remover) {
    return remover.is_of(&ground, &chassis);
  });
}

}  // namespace crumple::bullet
