#pragma once

#include "crumple/body.h"
#include "crumple/events.h"

namespace crumple {

/// The rigid body of a part that is swinging or off. Its space is the vehicle's body space as it
/// was when the part was shut, so the part's meshes are drawn at its pose with no other change.
class LoosePart {
 public:
  /// Of its owner.
  struct Course {
    Pose pose{};
    Vec3 linear_velocity{0.0F};
  };
  /// The vehicle that it belongs to, now.
  struct Owner {
    Physics& physics;
    const Body& body;
    RigidBodyId rigid_body;
    RigidBodyState state;
    bool dents_collision = true;  ///< The world's `collision.deform`.
  };
  enum class Goal { none, open, shut };
  /// What a step has done to a swinging part.
  struct Outcome {
    std::optional<PartEvent::Kind> slam{};
    float slam_speed = 0.0F;
    PartState wish = PartState::swinging;
  };

  /// How one that is off stands towards the place of rest that peers share.
  struct Lying {
    enum class Hold { free, gliding, held };
    Hold hold = Hold::free;
    float still_for = 0.0F;   ///< s.
    float unseen_for = 0.0F;  ///< s since its state was read.
    bool is_touched = false;  ///< Since then.
    std::uint8_t creeps = 0;  ///< Places of rest that it has had since it last moved briskly.
  };

  /// It starts at `from`: shut, on the vehicle or on its parent.
  static Result<LoosePart> create(const Owner& owner, std::size_t index, const RigidBodyState& from,
                                  bool pops);
  void destroy(Physics& physics);

  std::size_t index() const { return index_; }
  PartState state() const { return joint_ ? PartState::swinging : PartState::off; }
  RigidBodyId rigid_body() const { return rigid_body_; }
  JointId joint() const { return joint_; }
  float angle() const { return angle_; }
  /// Whether it passes through its vehicle, which it overlaps.
  bool is_entangled() const { return is_entangled_; }
  /// Of mass, in its own space.
  Vec3 centre() const { return centre_; }
  Lying& lying() { return lying_; }
  const Lying& lying() const { return lying_; }

  void tear_off(const Owner& owner);
  void set_goal(const Owner& owner, Goal goal);
  /// Builds its shape and hinge again if the dents have moved them.
  void follow_dents(const Owner& owner);
  /// The game has moved the vehicle from `before` since the last step.
  void carry(const Owner& owner, const Course& before) const;
  void touch(float closing_speed) { touch_ = std::max(touch_, closing_speed); }

  void before_step(const Owner& owner, float seconds);
  Outcome after_step(const Owner& owner, float seconds);
  /// For one that is off.
  void disentangle(const Owner& owner);

 private:
  explicit LoosePart(std::size_t index) : index_(index) {}

  const Hinge& hinge(const Owner& owner) const {
    return owner.body.definition().description().parts[index_].hinge;
  }
  Vec3 axis(const Owner& owner) const { return glm::normalize(hinge(owner).axis); }
  /// Radians. A damaged latch holds it ajar.
  float least_angle(const Owner& owner) const;
  /// Where the dents have put its pivot, latch and middle.
  std::array<Vec3, 3> landmarks(const Owner& owner) const;
  /// Makes a new shape, and returns the setup of a body with it.
  Result<BodySetup> shape(const Owner& owner);
  /// On its hinge at `angle_` and `rate_`.
  void hang(const Owner& owner, const RigidBodyState& from, BodySetup& setup) const;
  /// A hinge holds for the whole of the step in which it tears. This undoes the excess, in N s.
  void give_back(const Owner& owner, float impulse) const;
  void limit_speed(const Owner& owner) const;
  void place_on_hinge(const Owner& owner) const;
  Result<void> join(const Owner& owner);

  std::size_t index_;
  RigidBodyId rigid_body_;
  ShapeId shape_;
  JointId joint_;
  std::array<Vec3, 3> landmarks_{};  ///< When the shape was made.
  Vec3 centre_{0.0F};                ///< Of mass.
  float least_ = 0.0F;               ///< Radians: the shut end of its travel.
  float angle_ = 0.0F;
  float rate_ = 0.0F;          ///< Radians a second.
  float load_ = 0.0F;          ///< N, averaged.
  float touch_ = 0.0F;         ///< m/s of its hardest contact in this step.
  float top_speed_ = 0.0F;     ///< m/s: the most that it may leave this step with.
  Vec3 owner_velocity_{0.0F};  ///< Before this step.
  Vec3 owner_spin_{0.0F};
  Lying lying_{};
  Goal goal_ = Goal::none;
  float striving_ = 0.0F;  ///< s spent on the goal.
  bool is_at_stop_ = true;
  bool is_propped_ = false;
  bool is_entangled_ = true;
};

}  // namespace crumple
