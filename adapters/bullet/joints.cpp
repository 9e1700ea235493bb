#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>

#include "state.h"

namespace crumple::bullet {

Result<JointId> Physics::create_joint(const JointSetup& setup) {
  const auto rigid_of = [&](RigidBodyId id) {
    return unwrap(id) == nullptr ? nullptr : btRigidBody::upcast(unwrap(id));
  };
  btRigidBody* body = rigid_of(setup.body);
  btRigidBody* base = rigid_of(setup.base);
  if (body == nullptr || (setup.base && base == nullptr))
    return Error{"a body of the joint is not a rigid body of the world"};
  const auto frame_in = [&](RigidBodyId id) {
    return btTransform(shortestArcQuat({0, 0, 1}, to_bullet(setup.axis)),
                       to_bullet(setup.pivot - state_->objects.info(id)->centre_of_mass));
  };
  Joint& joint = state_->joints[state_->next_id];
  if (base != nullptr) {
    auto hinge = std::make_unique<btHingeConstraint>(*body, *base, frame_in(setup.body),
                                                     frame_in(setup.base));
    hinge->setUseFrameOffset(false);
    hinge->setLimit(setup.least_angle, setup.most_angle);
    joint.constraint = std::move(hinge);
    base->activate();
  } else {
    joint.constraint =
        std::make_unique<btPoint2PointConstraint>(*body, frame_in(setup.body).getOrigin());
  }
  joint.base = setup.base;
  joint.most_impulse = setup.most_impulse;
  joint.feedback.m_appliedForceBodyA.setZero();
  joint.constraint->setJointFeedback(&joint.feedback);
  state_->world.addConstraint(joint.constraint.get());
  body->activate();
  return JointId{state_->next_id++};
}

btTypedConstraint* Physics::unwrap(JointId joint) const {
  const auto found = state_->joints.find(joint.value);
  return found == state_->joints.end() ? nullptr : found->second.constraint.get();
}

void Physics::destroy_joint(JointId joint) {
  btTypedConstraint* constraint = unwrap(joint);
  if (constraint == nullptr) return;
  // Bullet reads both bodies as it removes a constraint, and the game may have deleted the base.
  if (const RigidBodyId base = state_->joints.at(joint.value).base;
      base && unwrap(base) == nullptr) {
    auto* hinge = static_cast<btHingeConstraint*>(constraint);
    btRigidBody& body = hinge->getRigidBodyA();
    std::destroy_at(hinge);
    std::construct_at(hinge, body, btTransform::getIdentity());
  }
  state_->world.removeConstraint(constraint);
  constraint->getRigidBodyA().activate();
  state_->joints.erase(joint.value);
}

float Physics::joint_load(JointId joint) const {
  const auto found = state_->joints.find(joint.value);
  if (found == state_->joints.end() || state_->stepped == 0) return 0.0F;
  return static_cast<float>(found->second.impulse.length() / state_->stepped);
}

}  // namespace crumple::bullet
