#include "crush/anvil.h"

#include "contact/probe.h"

namespace crumple {
namespace {

/// The cosine of 35 degrees. A blow that glances more than this does not dig in.
constexpr float digging = 0.82F;
/// m of level face that make it flat in that direction.
constexpr float least_flat = 0.5F;
/// m between the rays that look for a neighbour, and by which it may stand out or back.
constexpr float neighbour_stride = 0.15F;
constexpr float neighbour_step = 0.04F;

/// Moves each edge on across the neighbours, so that a barrier of many blocks is one face.
void take_in_neighbours(const Physics& physics, const Patch& patch, const Pose& pose, float reach,
                        Anvil& anvil, std::pmr::vector<RigidBodyId>& flush) {
  const Vec3 tangent = pose.rotation * anvil.face.tangent;
  const Vec3 bitangent = glm::cross(patch.push, tangent);
  const std::array ways{tangent, -tangent, bitangent, -bitangent};
  for (std::size_t side = 0; side < 4; ++side) {
    ContactFace::Edge& edge = anvil.face.edges[side];
    while (edge.distance < reach) {
      const Vec3 offset = ways[side] * (edge.distance + 0.5F * neighbour_stride);
      const std::optional<RayHit> met = physics.cast_world_ray(
          {.origin = pose.to_world(anvil.point) + WorldPoint(offset + patch.push * neighbour_step),
           .direction = -patch.push,
           .length = 2.0F * neighbour_step,
           .kinds = KindMask::of(BodyKind::world),
           .ignored = patch.own.body});
      if (!met || met->body == patch.other.body || glm::dot(met->normal, patch.push) < 0.98F) break;
      if (std::ranges::count(flush, met->body) == 0) {
        const std::optional<RigidBodyState> state = physics.state(met->body);
        if (!state || !is_at_a_standstill(*state)) break;
        flush.push_back(met->body);
      }
      edge = {edge.distance + neighbour_stride, ContactFace::sheer};
    }
  }
}

}  // namespace

bool is_at_a_standstill(const RigidBodyState& state) {
  return state.inverse_mass == 0.0F && state.linear_velocity == Vec3(0.0F) &&
         state.angular_velocity == Vec3(0.0F);
}

Vec3 fold_direction(const Patch& patch) {
  const Vec3 driven = unit_or(patch.approach, patch.push);
  return glm::dot(driven, patch.push) > digging ? driven : patch.push;
}

Anvil measure_anvil(const Physics& physics, Patch patch, const RigidBodyState& other, float reach,
                    std::pmr::vector<RigidBodyId>& flush) {
  const Pose& pose = other.pose;
  patch.other.local_point = touched_point(physics, patch.other, pose);
  patch.other.point = pose.to_world(patch.other.local_point);
  const auto measure = [&] {
    patch.other.local_push = pose.direction_to_body(-patch.push);
    Anvil anvil{patch.other.local_point, -patch.other.local_push,
                measure_face(physics, patch, pose, pose, reach)};
    flush.clear();
    if (is_at_a_standstill(other)) take_in_neighbours(physics, patch, pose, reach, anvil, flush);
    return anvil;
  };
  const Anvil found = measure();

  const Vec3 driven = fold_direction(patch);
  const Vec3 tangent = pose.rotation * found.face.tangent;
  const std::array axes{tangent, glm::cross(patch.push, tangent)};
  Vec3 tilt(0.0F);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (found.face.edges[2 * axis].distance + found.face.edges[2 * axis + 1].distance < least_flat)
      tilt += axes[axis] * (glm::dot(driven, axes[axis]) / glm::dot(driven, patch.push));
  }
  if (glm::length(tilt) < 0.01F) return found;
  patch.push = glm::normalize(patch.push + tilt);
  return measure();
}

}  // namespace crumple
