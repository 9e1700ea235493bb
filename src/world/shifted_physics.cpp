#include "crumple/origin.h"

namespace crumple {

Result<void> ShiftedPhysics::set_origin(WorldPoint origin) {
  if (!std::isfinite(origin.x + origin.y + origin.z)) return Error{"the origin is not finite"};
  origin_ = origin;
  Result<void> outcome;
  for (auto& [first, anchor] : anchors_) {
    engine_.destroy_joint(anchor.joint);
    const Result<JointId> made = engine_.create_joint(anchor.setup);
    anchor.joint = made ? made.value() : JointId{};
    if (!made) outcome = made.error();
  }
  return outcome;
}

// What comes from the engine.

std::span<const Contact> ShiftedPhysics::after_step() {
  const std::span<const Contact> found = engine_.after_step();
  contacts_.assign(found.begin(), found.end());
  for (Contact& contact : contacts_) {
    contact.a.point += origin_;
    contact.b.point += origin_;
  }
  return contacts_;
}

std::optional<RigidBodyState> ShiftedPhysics::state(RigidBodyId body) const {
  std::optional<RigidBodyState> found = engine_.state(body);
  if (!found) return found;
  found->pose.position += origin_;
  found->centre_of_mass += origin_;
  return found;
}

std::optional<RayHit> ShiftedPhysics::cast_world_ray(const Ray& ray) const {
  Ray shifted = ray;
  shifted.origin -= origin_;
  std::optional<RayHit> hit = engine_.cast_world_ray(shifted);
  if (hit) hit->point += origin_;
  return hit;
}

std::span<const WheelContact> ShiftedPhysics::wheel_contacts(RigidBodyId body) {
  const std::span<const WheelContact> found = engine_.wheel_contacts(body);
  wheels_.assign(found.begin(), found.end());
  for (WheelContact& wheel : wheels_) wheel.point += origin_;
  return wheels_;
}

std::optional<SweepHit> ShiftedPhysics::sweep(RigidBodyId body, const Pose& from, Vec3 travel,
                                              RigidBodyId other) const {
  std::optional<SweepHit> hit = engine_.sweep(body, in_engine(from), travel, other);
  if (hit) hit->point += origin_;
  return hit;
}

// What goes to it.

std::span<const YieldingPair> ShiftedPhysics::in_engine(std::span<const YieldingPair> pairs) {
  pairs_.assign(pairs.begin(), pairs.end());
  for (YieldingPair& pair : pairs_) pair.point -= origin_;
  return pairs_;
}

void ShiftedPhysics::update_contacts(const ContactUpdate& update) {
  ContactUpdate shifted = update;
  if (update.yielding) shifted.yielding = in_engine(*update.yielding);
  engine_.update_contacts(shifted);
}

void ShiftedPhysics::set_yielding(std::span<const YieldingPair> pairs) {
  engine_.set_yielding(in_engine(pairs));
}

Result<void> ShiftedPhysics::create_bodies(std::span<const BodySetup> setups,
                                           std::span<RigidBodyId> made) {
  std::vector<BodySetup> shifted(setups.begin(), setups.end());
  for (BodySetup& setup : shifted) setup.pose = in_engine(setup.pose);
  return engine_.create_bodies(shifted, made);
}

void ShiftedPhysics::set_up(RigidBodyId body, const BodySetup& setup) {
  BodySetup shifted = setup;
  shifted.pose = in_engine(setup.pose);
  engine_.set_up(body, shifted);
}

void ShiftedPhysics::set_pose(RigidBodyId body, const Pose& pose) {
  engine_.set_pose(body, in_engine(pose));
}

bool ShiftedPhysics::is_clear(const Box& box, const Pose& pose, KindMask kinds) const {
  return engine_.is_clear(box, in_engine(pose), kinds);
}

Result<JointId> ShiftedPhysics::create_joint(const JointSetup& setup) {
  Result<JointId> made = engine_.create_joint(setup);
  if (made && !setup.base) anchors_.insert({made->value, {setup, made.value()}});
  return made;
}

void ShiftedPhysics::destroy_joint(JointId joint) {
  const auto anchor = anchors_.extract(joint.value);
  engine_.destroy_joint(anchor ? anchor.mapped().joint : joint);
}

float ShiftedPhysics::joint_load(JointId joint) const {
  const auto anchor = anchors_.find(joint.value);
  return engine_.joint_load(anchor != anchors_.end() ? anchor->second.joint : joint);
}

}  // namespace crumple
