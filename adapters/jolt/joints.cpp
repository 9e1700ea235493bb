#include "state.h"
//
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

namespace crumple::jolt {

Result<JointId> Physics::create_joint(const JointSetup& setup) {
  const JPH::ShapeRefC shape = state_->shape_of(setup.body);
  const JPH::ShapeRefC base_shape = state_->shape_of(setup.base);
  if (shape == nullptr || (setup.base && base_shape == nullptr))
    return Error{"a body of the joint does not exist"};
  JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  JPH::Ref<JPH::TwoBodyConstraint> joint;
  if (setup.base) {
    JPH::HingeConstraintSettings hinge;
    hinge.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    hinge.mPoint1 = JPH::RVec3(to_jolt(setup.pivot) - base_shape->GetCenterOfMass());
    hinge.mPoint2 = JPH::RVec3(to_jolt(setup.pivot) - shape->GetCenterOfMass());
    hinge.mHingeAxis1 = hinge.mHingeAxis2 = to_jolt(setup.axis);
    // Jolt's limits must lie either side of zero, so its zero is the middle of the travel.
    const float half = 0.5F * (setup.most_angle - setup.least_angle);
    hinge.mNormalAxis2 = to_jolt(any_across(setup.axis));
    hinge.mNormalAxis1 =
        JPH::Quat::sRotation(hinge.mHingeAxis1, setup.least_angle + half) * hinge.mNormalAxis2;
    hinge.mLimitsMin = -half;
    hinge.mLimitsMax = half;
    joint = bodies.CreateConstraint(&hinge, unwrap(setup.base), unwrap(setup.body));
  } else {
    JPH::PointConstraintSettings ball;
    ball.mPoint1 = ball.mPoint2 =
        bodies.GetWorldTransform(unwrap(setup.body)) * to_jolt(setup.pivot);
    joint = bodies.CreateConstraint(&ball, JPH::BodyID(), unwrap(setup.body));
  }
  state_->system.AddConstraint(joint);
  bodies.ActivateConstraint(joint);
  state_->joints[state_->next_id] = joint;
  return JointId{state_->next_id++};
}

JPH::Constraint* Physics::unwrap(JointId joint) const {
  const auto found = state_->joints.find(joint.value);
  return found == state_->joints.end() ? nullptr : found->second.GetPtr();
}

void Physics::destroy_joint(JointId joint) {
  auto* constraint = static_cast<JPH::TwoBodyConstraint*>(unwrap(joint));
  if (constraint == nullptr) return;
  state_->system.RemoveConstraint(constraint);
  // The second body is Crumple's own, so it still exists.
  JPH::BodyInterface& bodies = state_->system.GetBodyInterface();
  const JPH::BodyID body = constraint->GetBody2()->GetID();
  if (bodies.IsAdded(body)) bodies.ActivateBody(body);
  state_->joints.erase(joint.value);
}

float Physics::joint_load(JointId joint) const {
  const JPH::Constraint* constraint = unwrap(joint);
  if (constraint == nullptr || constraint->GetSubType() != JPH::EConstraintSubType::Hinge ||
      !constraint->IsActive() || state_->step == 0.0F) {
    return 0.0F;
  }
  return static_cast<const JPH::HingeConstraint*>(constraint)->GetTotalLambdaPosition().Length() /
         state_->step;
}

}  // namespace crumple::jolt
