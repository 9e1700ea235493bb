#include "contact/probe.h"

namespace crumple {
namespace {

/// m above a surface from which rays start.
constexpr float lift = 0.15F;
/// m that a face may recede and still count as flat.
constexpr float flatness = 0.02F;
/// m beyond an edge at which its slope is taken.
constexpr float slope_span = 0.25F;
/// m. A surface that lies less far behind an edge is part of the same face.
constexpr float least_step = 0.08F;

/// One body's face, seen from a point on it.
struct FaceProbe {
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
    // What is about as far back just beyond the edge is another surface, that stands behind.
    if (drop > least_step && drop < steepest &&
        !recession(direction * (distance + 0.3F * slope_span), 0.7F * drop))
      return {distance, ContactFace::sheer};
    const float slope = std::max(drop - flatness, 0.01F) / slope_span;
    // The face starts to fall away before it has fallen by `flatness`.
    return {std::max(distance - flatness / slope, 0.0F), slope};
  }
};

/// s: the longest step over which a swept contact is traced back.
constexpr float longest_step = 0.1F;

/// How far beyond `point` the body's surface lies along `direction`, if by no more than `most`.
/// Contacts often lie on an edge, which one ray may just miss, so the nearest of a few is taken.
std::optional<float> gap_to(const Physics& physics, RigidBodyId body, Vec3 point, Vec3 direction,
                            float most) {
  const FaceProbe surface{physics, body, point, direction};
  const Vec3 u = any_across(direction) * 0.004F;
  const Vec3 v = glm::cross(direction, u);
  std::optional<float> nearest;
  for (const Vec3 offset : {Vec3(0.0F), u + v, u - v, v - u, -u - v}) {
    const std::optional<float> gap = surface.recession(offset, most);
    if (gap && (!nearest || std::abs(*gap) < std::abs(*nearest))) nearest = gap;
    if (nearest && std::abs(*nearest) < 0.003F) break;
  }
  return nearest;
}

}  // namespace

Vec3 touched_point(const Physics& physics, const Contact::Side& side, const Pose& pose) {
  if (const auto gap = gap_to(physics, side.body, side.local_point, side.local_push, flatness)) {
    // A ray that starts inside the body says nothing of where its surface is.
    return side.local_point + side.local_push * (*gap > -lift ? *gap : 0.0F);
  }
  // A swept contact is reported before its body has moved there, so it lies ahead of the surface.
  const Vec3 back = unit_or(pose.direction_to_body(-side.velocity), side.local_push);
  const auto travel =
      gap_to(physics, side.body, side.local_point, back, glm::length(side.velocity) * longest_step);
  return travel ? side.local_point + back * *travel : pose.to_body(side.point);
}

bool is_level_between(const Physics& physics, const Contact::Side& touching,
                      const Contact::Side& middle) {
  const float most = lift + glm::length(touching.velocity) * longest_step;
  const auto first =
      gap_to(physics, touching.body, touching.local_point, touching.local_push, most);
  const auto second = gap_to(physics, touching.body, middle.local_point, touching.local_push, most);
  return first && second && std::abs(*first - *second) < 0.012F;
}

ContactFace measure_face(const Physics& physics, const Patch& patch, const Pose& own,
                         const Pose& other, float reach) {
  const Vec3 inward = patch.other.local_push;
  const FaceProbe surface{physics, patch.other.body, touched_point(physics, patch.other, other),
                          inward};
  // Walls, poles and kerbs have their edges along their own axes.
  const Vec3 axis = std::abs(inward.y) < 0.7F ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
  const Vec3 tangent = unit_or(across(axis, inward), any_across(inward));
  const Vec3 bitangent = glm::cross(-inward, tangent);
  return {own.direction_to_body(other.rotation * tangent),
          {surface.edge_towards(tangent, reach), surface.edge_towards(-tangent, reach),
           surface.edge_towards(bitangent, reach), surface.edge_towards(-bitangent, reach)}};
}

MaterialId material_at(const Physics& physics, WorldPoint point, Vec3 normal, float reach,
                       KindMask kinds, RigidBodyId ignored) {
  const std::optional<RayHit> met = physics.cast_world_ray(
      {point + WorldPoint(normal * reach), -normal, 2.0F * reach, kinds, ignored});
  return met ? met->material : MaterialId{};
}

}  // namespace crumple
