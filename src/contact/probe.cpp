#include "contact/probe.h"

namespace crumple {
namespace {

/// m above a surface from which rays start.
constexpr float lift = 0.15F;
/// m that a face may recede and still count as flat.
constexpr float flatness = 0.02F;
/// m beyond an edge at which its slope is taken.
constexpr float slope_span = 0.25F;

/// One body's face, seen from a point on it.
struct Surface {
  const Physics& physics;
  RigidBodyId body;
  Vec3 point;
  Vec3 inward;

  /// How far the surface has receded at `offset` from the point, if by no more than `most`.
  std::optional<float> recession(Vec3 offset, float most) const {
    const auto found = physics.cast_ray(body, point + offset - inward * lift, inward, lift + most);
    return found ? std::optional(*found - lift) : std::nullopt;
  }

  ContactFace::Edge edge_towards(Vec3 direction, float reach) const {
    const auto is_flat = [&](float distance) {
      return recession(direction * distance, flatness).has_value();
    };
    float flat = 0.0F;
    float beyond = 0.125F;
    while (is_flat(beyond)) {
      if (beyond >= reach) return {};
      flat = beyond;
      beyond *= 2.0F;
    }
    while (beyond - flat > 0.02F) {
      const float middle = 0.5F * (flat + beyond);
      (is_flat(middle) ? flat : beyond) = middle;
    }
    const float distance = 0.5F * (flat + beyond);
    const float steepest = ContactFace::sheer * slope_span;
    const float drop = recession(direction * (distance + slope_span), steepest).value_or(steepest);
    const float slope = std::max(drop - flatness, 0.01F) / slope_span;
    // The face starts to fall away before it has fallen by `flatness`.
    return {std::max(distance - flatness / slope, 0.0F), slope};
  }
};

/// The point of the surface under a contact, and how far that is from the contact.
std::pair<Vec3, float> find_surface(const Physics& physics, const Contact::Side& side,
                                    const Pose& pose) {
  // A swept contact is reported before its body has moved there, so it lies on the surface only
  // by the pose after the step. Any other does so by the pose at which it was found.
  Vec3 best = side.local_point;
  float least = lift;
  for (const Vec3 candidate : {side.local_point, pose.to_body(side.point)}) {
    const Surface surface{physics, side.body, candidate, side.local_push};
    const float gap = surface.recession(Vec3(0.0F), lift).value_or(lift);
    if (std::abs(gap) >= least - 0.001F) continue;
    least = std::abs(gap);
    best = candidate + side.local_push * gap;
    if (least < 0.005F) break;
  }
  return {best, least};
}

}  // namespace

Vec3 touched_point(const Physics& physics, const Contact::Side& side, const Pose& pose) {
  return find_surface(physics, side, pose).first;
}

bool is_on_surface(const Physics& physics, const Contact::Side& side) {
  const std::optional<RigidBodyState> state = physics.state(side.body);
  return state && find_surface(physics, side, state->pose).second < 0.012F;
}

ContactFace measure_face(const Physics& physics, const Patch& patch, const Pose& own,
                         const Pose& other, float reach) {
  const Vec3 inward = patch.other.local_push;
  const Surface surface{physics, patch.other.body, touched_point(physics, patch.other, other),
                        inward};
  // Walls, poles and kerbs have their edges along their own axes.
  const Vec3 axis = std::abs(inward.y) < 0.7F ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
  const Vec3 tangent = unit_or(across(axis, inward), any_across(inward));
  const Vec3 bitangent = glm::cross(-inward, tangent);
  return {own.direction_to_body(other.rotation * tangent),
          {surface.edge_towards(tangent, reach), surface.edge_towards(-tangent, reach),
           surface.edge_towards(bitangent, reach), surface.edge_towards(-bitangent, reach)}};
}

}  // namespace crumple
