#pragma once

#include "body_adder.h"
//
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include <vector>

namespace crumple::jolt {

/// Where one body is in the space of another, its base.
class RelativePose {
 public:
  RelativePose(const JPH::BodyInterface& bodies, JPH::BodyID body, JPH::BodyID base);
  /// Puts the body there again without waking it, unless the base no longer exists.
  void apply(JPH::BodyInterface& bodies) const;

 private:
  JPH::BodyID body_;
  JPH::BodyID base_;
  JPH::Vec3 position_;
  JPH::Quat rotation_;
};

/// The joints that Crumple has made.
///
/// A constraint wakes both its bodies, and Jolt crashes on one that is awake outside the system. So
/// a hinge is suspended while the game has taken either body out, as for pooling. Its part then
/// leaves the system with its base, and comes back with it.
class Joints {
 public:
  Joints(JPH::PhysicsSystem& system, BodyAdder& adder) : system_(system), adder_(adder) {}

  /// The bodies that `setup` names must exist.
  JointId create(const JointSetup& setup);
  void destroy(JointId id);
  /// Null if there is no such joint.
  JPH::TwoBodyConstraint* find(JointId id) const;
  /// Suspends and resumes hinges. Call it before each step.
  void follow_bases();

  /// Calls `use(constraint, body, base)` for each. A ball joint's base is invalid.
  template <typename Use>
  void for_each(const Use& use) const {
    for (const Joint& joint : joints_) {
      if (joint.id) use(*joint.constraint, joint.body, joint.base);
    }
  }

 private:
  struct Joint {
    JointId id{};  ///< A serial number, then its index. Null in a free entry.
    JPH::Ref<JPH::TwoBodyConstraint> constraint{};
    /// The constraint's own pointers dangle once the game has destroyed a body.
    JPH::BodyID body{};
    JPH::BodyID base{};
    std::optional<RelativePose> suspended_at{};
    bool has_removed_body = false;
  };

  void follow_base(Joint& joint);

  JPH::PhysicsSystem& system_;
  BodyAdder& adder_;
  std::uint64_t next_serial_ = 1;
  std::vector<Joint> joints_;
  std::vector<std::uint32_t> free_indices_;
};

}  // namespace crumple::jolt
