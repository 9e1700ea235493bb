// A loose part's body and hinge. part_swing.cpp steps it.

#include "vehicle/loose_part.h"

#include <algorithm>
#include <utility>

#include "base/poses.h"
#include "base/shape_checks.h"
#include "body/inside.h"
#include "vehicle/fitting_damage.h"

namespace crumple {
namespace {

/// m that the dents may move a part before its collision is built again.
constexpr float ignored_move = 0.02F;
/// m/s at which one that comes straight off is thrown clear, at least.
constexpr float least_parting = 1.5F;
constexpr float fastest_spin = 12.0F;  ///< Radians a second.

/// One hull of the dented shapes, unless they have been pressed flat.
std::vector<CollisionShape> dented_hull(const Body& dents,
                                        const std::vector<CollisionShape>& shapes) {
  std::vector<Vec3> points;
  for (const CollisionShape& shape : shapes) {
    const bool is_hull = shape.kind == CollisionShape::Kind::hull;
    for (const Vec3 point : is_hull ? shape.points : CollisionShape::box(shape.bounds()).points)
      points.push_back(point + dents.displacement_at(point));
  }
  std::vector<Vec3> corners = hull_corners(points, 0.01F, 20);
  return corners.empty() ? shapes : std::vector{CollisionShape::hull(std::move(corners))};
}

}  // namespace

std::array<Vec3, 3> LoosePart::landmarks(const Owner& owner) const {
  const Body* lost = owner.body.lost_part(index_);
  const Body& dents = lost != nullptr ? *lost : owner.body;
  const PartDescription& part = owner.body.definition().description().parts[index_];
  std::array points{part.hinge.pivot, part.hinge.latch, bounds_of(part.collision).centre()};
  for (Vec3& point : points) point += dents.displacement_at(point);
  return points;
}

Result<BodySetup> LoosePart::shape(const Owner& owner) {
  const PartDescription& part = owner.body.definition().description().parts[index_];
  const Body* lost = owner.body.lost_part(index_);
  const bool is_dented =
      owner.dents_collision &&
      part.hinge.dented_collision.value_or(Inside::has_dented_part_collision(owner.body));
  const std::vector<CollisionShape> shapes =
      is_dented ? dented_hull(lost != nullptr ? *lost : owner.body, part.collision)
                : part.collision;
  const Box box = bounds_of(shapes);
  const Result<ShapeId> made = owner.physics.create_shape(as_blocks(shapes), box.centre());
  if (!made) return made.error();
  owner.physics.destroy_shape(std::exchange(shape_, made.value()));
  centre_ = box.centre();
  landmarks_ = landmarks(owner);
  return BodySetup{.kind = BodyKind::part,
                   .motion = BodySetup::Motion::dynamic,
                   .shape = shape_,
                   .mass = part.hinge.mass,
                   .inertia = inertia_of(box.size(), part.hinge.mass),
                   .friction = 0.5F,
                   .drag = 0.1F};
}

float LoosePart::least_angle(const Owner& owner) const {
  if (!is_latch_damaged(owner.body, index_)) return 0.0F;
  return std::min(hinge(owner).ajar_angle.radians, 0.9F * hinge(owner).open_angle.radians);
}

void LoosePart::hang(const Owner& owner, const RigidBodyState& from, BodySetup& setup) const {
  const Vec3 spin = from.pose.rotation * axis(owner) * rate_;
  setup.pose = turned_about(from.pose, landmarks_[0], axis(owner) * angle_);
  setup.linear_velocity = from.velocity_at(setup.pose.to_world(centre_)) +
                          glm::cross(spin, setup.pose.rotation * (centre_ - landmarks_[0]));
  setup.angular_velocity = from.angular_velocity + spin;
}

void LoosePart::place_on_hinge(const Owner& owner) const {
  BodySetup hung;
  hang(owner, owner.state, hung);
  owner.physics.set_pose(rigid_body_, hung.pose);
  owner.physics.set_velocity(rigid_body_, hung.linear_velocity, hung.angular_velocity);
}

Result<void> LoosePart::join(const Owner& owner) {
  owner.physics.destroy_joint(std::exchange(joint_, {}));
  const float most = hinge(owner).open_angle.radians;
  const Result<JointId> joint = owner.physics.create_joint(
      {rigid_body_, owner.rigid_body, landmarks_[0], axis(owner),
       is_propped_ ? 0.98F * most : least_, most, 2.0F * hinge(owner).tear_load * load_time});
  if (!joint) return joint.error();
  joint_ = joint.value();
  return {};
}

Result<LoosePart> LoosePart::create(const Owner& owner, std::size_t index,
                                    const RigidBodyState& from, bool pops) {
  LoosePart part(index);
  Result<BodySetup> setup = part.shape(owner);
  if (!setup) return setup.error();
  const Hinge& hinge = part.hinge(owner);
  const bool swings = owner.body.part(index) == PartState::swinging;
  if (swings) part.angle_ = part.least_ = part.least_angle(owner);
  const Vec3 opening = glm::cross(part.axis(owner), hinge.latch - hinge.pivot);
  part.rate_ = pops ? hinge.pop_speed / std::max(glm::length(opening), 0.2F) : 0.0F;
  part.hang(owner, from, setup.value());
  if (!swings && pops) {
    const Vec3 outward = part.centre_ - owner.body.definition().lattice_bounds().centre();
    const Vec3 away =
        unit_or(unit_or(outward, upwards) + unit_or(opening, upwards) + 0.5F * upwards, upwards);
    setup->linear_velocity += from.pose.rotation * away * std::max(hinge.pop_speed, least_parting);
  }

  Result<void> made = owner.physics.create_bodies({&setup.value(), 1}, {&part.rigid_body_, 1});
  if (!made) part.rigid_body_ = {};
  if (made && swings) made = part.join(owner);
  if (made) return part;
  part.destroy(owner.physics);
  return made.error();
}

void LoosePart::destroy(Physics& physics) {
  physics.destroy_joint(std::exchange(joint_, {}));
  if (rigid_body_) physics.destroy_bodies({&rigid_body_, 1});
  physics.destroy_shape(shape_);
}

void LoosePart::tear_off(const Owner& owner) {
  follow_dents(owner);
  owner.physics.destroy_joint(std::exchange(joint_, {}));
  limit_speed(owner);
}

void LoosePart::limit_speed(const Owner& owner) const {
  const RigidBodyState state = owner.physics.state(rigid_body_).value_or(RigidBodyState{});
  const float fastest = std::max(top_speed_, glm::length(owner.state.linear_velocity) + 3.0F);
  if (glm::length(state.linear_velocity) <= fastest &&
      glm::length(state.angular_velocity) <= fastest_spin)
    return;
  owner.physics.set_velocity(rigid_body_, at_most(state.linear_velocity, fastest),
                             at_most(state.angular_velocity, fastest_spin));
}

void LoosePart::set_goal(const Owner& owner, Goal goal) {
  goal_ = goal;
  striving_ = 0.0F;
  if (goal == Goal::shut && std::exchange(is_propped_, false)) static_cast<void>(join(owner));
}

void LoosePart::follow_dents(const Owner& owner) {
  const std::array<Vec3, 3> now = landmarks(owner);
  const auto is_near = [](Vec3 first, Vec3 second) {
    return glm::distance(first, second) < ignored_move;
  };
  const float least = least_angle(owner);
  if (!joint_ || (least == least_ && std::ranges::equal(now, landmarks_, is_near))) return;
  Result<BodySetup> setup = shape(owner);
  if (!setup) return;
  least_ = least;
  angle_ = std::max(angle_, least);
  hang(owner, owner.state, setup.value());
  owner.physics.destroy_joint(std::exchange(joint_, {}));
  owner.physics.set_up(rigid_body_, setup.value());
  static_cast<void>(join(owner));  // Both bodies exist.
}

void LoosePart::carry(const Owner& owner, const Course& before) const {
  const bool is_moved = before.pose.position != owner.state.pose.position ||
                        before.pose.rotation != owner.state.pose.rotation;
  // A small change of speed is a push, which the part should feel.
  if (joint_ &&
      (is_moved || glm::distance(before.linear_velocity, owner.state.linear_velocity) > 3.0F))
    place_on_hinge(owner);
}

void LoosePart::disentangle(const Owner& owner) {
  const std::optional<RigidBodyState> own = owner.physics.state(rigid_body_);
  if (!own || glm::distance(own->linear_velocity, owner.state.linear_velocity) < 0.05F) return;
  is_entangled_ = owner.physics.overlap(rigid_body_, owner.rigid_body);
}

}  // namespace crumple
