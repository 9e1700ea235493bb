#include "joints.h"

#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

#include <utility>

namespace crumple::jolt {
namespace {

JPH::TwoBodyConstraint* make_hinge(JPH::BodyInterface& bodies, const JointSetup& setup) {
  const JPH::BodyID body = Physics::unwrap(setup.body);
  const JPH::BodyID base = Physics::unwrap(setup.base);
  JPH::HingeConstraintSettings hinge;
  hinge.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
  hinge.mPoint1 = JPH::RVec3(to_jolt(setup.pivot) - bodies.GetShape(base)->GetCenterOfMass());
  hinge.mPoint2 = JPH::RVec3(to_jolt(setup.pivot) - bodies.GetShape(body)->GetCenterOfMass());
  hinge.mHingeAxis1 = hinge.mHingeAxis2 = to_jolt(setup.axis);
  // Jolt's limits must lie either side of zero, so its zero is the middle of the travel.
  const float half = 0.5F * (setup.most_angle - setup.least_angle);
  hinge.mNormalAxis2 = to_jolt(any_across(setup.axis));
  hinge.mNormalAxis1 =
      JPH::Quat::sRotation(hinge.mHingeAxis1, setup.least_angle + half) * hinge.mNormalAxis2;
  hinge.mLimitsMin = -half;
  hinge.mLimitsMax = half;
  return bodies.CreateConstraint(&hinge, base, body);
}

JPH::TwoBodyConstraint* make_ball_joint(JPH::BodyInterface& bodies, const JointSetup& setup) {
  const JPH::BodyID body = Physics::unwrap(setup.body);
  JPH::PointConstraintSettings ball;
  ball.mPoint1 = ball.mPoint2 = bodies.GetWorldTransform(body) * to_jolt(setup.pivot);
  return bodies.CreateConstraint(&ball, JPH::BodyID(), body);
}

std::uint32_t index_of(JointId id) { return static_cast<std::uint32_t>(id.value); }

}  // namespace

RelativePose::RelativePose(const JPH::BodyInterface& bodies, JPH::BodyID body, JPH::BodyID base)
    : body_(body), base_(base) {
  const JPH::Quat to_base = bodies.GetRotation(base).Conjugated();
  position_ = to_base * JPH::Vec3(bodies.GetPosition(body) - bodies.GetPosition(base));
  rotation_ = to_base * bodies.GetRotation(body);
}

void RelativePose::apply(JPH::BodyInterface& bodies) const {
  if (bodies.GetShape(base_) == nullptr) return;
  const JPH::Quat turn = bodies.GetRotation(base_);
  bodies.SetPositionAndRotationWhenChanged(body_, bodies.GetPosition(base_) + turn * position_,
                                           (turn * rotation_).Normalized(),
                                           JPH::EActivation::DontActivate);
}

JointId Joints::create(const JointSetup& setup) {
  JPH::BodyInterface& bodies = system_.GetBodyInterface();
  if (free_indices_.empty()) {
    free_indices_.push_back(static_cast<std::uint32_t>(joints_.size()));
    joints_.emplace_back();
  }
  Joint& joint = joints_[free_indices_.back()];
  joint.id = {next_serial_++ << 32U | free_indices_.back()};
  free_indices_.pop_back();
  joint.constraint = setup.base ? make_hinge(bodies, setup) : make_ball_joint(bodies, setup);
  joint.body = Physics::unwrap(setup.body);
  joint.base = Physics::unwrap(setup.base);
  system_.AddConstraint(joint.constraint);
  follow_base(joint);
  if (!joint.suspended_at && bodies.IsAdded(joint.body))
    bodies.ActivateConstraint(joint.constraint);
  return joint.id;
}

void Joints::destroy(JointId id) {
  if (find(id) == nullptr) return;
  const Joint joint = std::exchange(joints_[index_of(id)], {});
  free_indices_.push_back(index_of(id));
  system_.RemoveConstraint(joint.constraint);
  JPH::BodyInterface& bodies = system_.GetBodyInterface();
  if (joint.suspended_at) joint.suspended_at->apply(bodies);
  if (bodies.IsAdded(joint.body)) {
    bodies.ActivateBody(joint.body);
  } else if (joint.has_removed_body) {
    adder_.add(joint.body);
  }
}

JPH::TwoBodyConstraint* Joints::find(JointId id) const {
  const bool is_known = index_of(id) < joints_.size() && joints_[index_of(id)].id == id;
  return is_known ? joints_[index_of(id)].constraint.GetPtr() : nullptr;
}

void Joints::follow_bases() {
  for (Joint& joint : joints_) follow_base(joint);
}

void Joints::follow_base(Joint& joint) {
  if (joint.base.IsInvalid()) return;
  JPH::BodyInterface& bodies = system_.GetBodyInterface();
  const bool has_base = bodies.IsAdded(joint.base);
  const bool has_body = bodies.IsAdded(joint.body);
  if (!joint.suspended_at) {
    if (has_base && has_body) return;
    joint.suspended_at.emplace(bodies, joint.body, joint.base);
    joint.constraint->SetEnabled(false);
  }
  joint.suspended_at->apply(bodies);
  if (!has_base) {
    if (has_body) bodies.RemoveBody(joint.body);
    joint.has_removed_body |= has_body;
    return;
  }
  const bool was_removed = std::exchange(joint.has_removed_body, false);
  if (!has_body && !was_removed) return;

  if (!has_body) adder_.add(joint.body);
  bodies.SetLinearAndAngularVelocity(
      joint.body, bodies.GetPointVelocity(joint.base, bodies.GetCenterOfMassPosition(joint.body)),
      bodies.GetAngularVelocity(joint.base));
  joint.suspended_at.reset();
  joint.constraint->ResetWarmStart();
  joint.constraint->SetEnabled(true);
  bodies.ActivateConstraint(joint.constraint);
}

}  // namespace crumple::jolt
