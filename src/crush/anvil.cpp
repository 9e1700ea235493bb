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
/// m from a loose body's middle, and from its back, to a wall that it counts as standing against.
constexpr float thickest_buffer = 2.0F;
constexpr float widest_backlash = 0.15F;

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

bool stands_against_the_world(const Physics& physics, const Patch& patch,
                              const RigidBodyState& other) {
  const std::optional<RayHit> behind =
      physics.cast_world_ray({.origin = other.centre_of_mass,
                              .direction = -patch.push,
                              .length = thickest_buffer,
                              .kinds = KindMask::of(BodyKind::world),
                              .ignored = patch.other.body});
  if (!behind || !pushes_alike(behind->normal, patch.push)) return false;
  const std::optional<RigidBodyState> wall = physics.state(behind->body);
  return wall && is_at_a_standstill(*wall) &&
         physics.cast_ray(
             patch.other.body,
             other.pose.to_body(behind->point - WorldPoint(patch.push * widest_backlash)),
             other.pose.direction_to_body(patch.push), 2.0F * widest_backlash);
}

bool is_hidden_by(const Bed& bed, const Pose& anvil, const Physics& physics, const Patch& patch,
                  const Pose& other) {
  const float reach = bed.side(0).law.width;
  const ContactFace face = measure_face(physics, patch, {}, other, reach);
  const Vec3 bitangent = glm::cross(patch.push, face.tangent);
  const std::array ways{face.tangent, -face.tangent, bitangent, -bitangent};
  for (std::size_t side = 0; side < 4; ++side) {
    const Vec3 offset = ways[side] * std::min(face.edges[side].distance, 0.5F * reach);
    if (!bed.covers(anvil.to_body(patch.other.point + WorldPoint(offset)))) return false;
  }
  return true;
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
