#include "crush/impact_face.h"

#include "contact/probe.h"

namespace crumple {
namespace {

/// The cosine of 35 degrees. A blow that glances more than this does not dig in.
constexpr float digging = 0.82F;
/// m of level face that make the face flat in that direction.
constexpr float least_flat = 0.5F;
/// m between the rays that look for a neighbour, and by which it may stand out or back.
constexpr float neighbour_stride = 0.15F;
constexpr float neighbour_step = 0.04F;
/// m from a loose body's middle, and from its back, to a wall that it counts as standing against.
constexpr float thickest_buffer = 2.0F;
constexpr float widest_backlash = 0.15F;

/// The sine of the least angle between two pieces that is a bend, and the cosine of the most.
constexpr float least_bend = 0.008F;
constexpr float flush_cosine = 0.98F;
/// m that a barrier may have bent away from the plane in which it was last measured.
constexpr float furthest_bend = 0.1F;
/// m before the plane of a face from which to look for what curves or juts out of it.
constexpr float standing_out = 0.6F;
/// m beyond the end of a face within which the thing that has it ends too.
constexpr float widest_shoulder = 0.27F;
/// m that a surface may stand before the one that was measured, and still count as that surface.
constexpr float face_tolerance = 0.06F;

/// The unit direction to each edge of a face, in the order of `ContactFace::edges`.
std::array<Vec3, 4> edge_directions(Vec3 normal, Vec3 tangent) {
  const Vec3 bitangent = glm::cross(normal, tangent);
  return {tangent, -tangent, bitangent, -bitangent};
}

/// Sets `impact.behind`, if another surface of the same body shows beside the face.
void look_behind(const Physics& physics, RigidBodyId body, ImpactFace& impact, float reach) {
  const std::array ways = edge_directions(impact.normal, impact.face.tangent);
  for (std::size_t side = 0; side < 4; ++side) {
    const ContactFace::Edge& edge = impact.face.edges[side];
    if (edge.distance >= reach || edge.slope < ImpactFace::end_slope) continue;
    const auto beside = [&](float beyond) {
      return impact.point + ways[side] * (edge.distance + beyond);
    };
    const auto drop_at = [&](float beyond) {
      // From well before the face, since a ray that starts inside a wall meets the back of it.
      const Vec3 origin = beside(beyond) + impact.normal * standing_out;
      const auto distance = physics.cast_ray(body, origin, -impact.normal, standing_out + reach);
      return distance ? std::optional(*distance - standing_out) : std::nullopt;
    };
    // The side of the thing itself falls away as steeply as its edge.
    const std::optional<float> near = drop_at(widest_shoulder);
    const std::optional<float> far = near ? drop_at(2.0F * widest_shoulder) : std::nullopt;
    if (near && far && *near > face_tolerance && *near < impact.clearance() &&
        *far - *near < ImpactFace::end_slope * widest_shoulder)
      impact.behind = beside(widest_shoulder) - impact.normal * *near;
  }
}

}  // namespace

ContactFace widened_face(const Physics& physics, RigidBodyId own, RigidBodyId other,
                         const Pose& pose, const ImpactFace& impact, Vec3 around, float reach,
                         std::pmr::vector<RigidBodyId>& flush) {
  ContactFace face = impact.face;
  const Vec3 normal = pose.rotation * impact.normal;
  const std::array ways = edge_directions(impact.normal, impact.face.tangent);
  for (std::size_t side = 0; side < 4; ++side) {
    ContactFace::Edge& edge = face.edges[side];
    const auto met_at = [&](float beyond, float height, float length) {
      const Vec3 origin =
          impact.point + ways[side] * (edge.distance + beyond) + impact.normal * height;
      const std::optional<RayHit> met = physics.cast_world_ray(
          {pose.to_world(origin), -normal, length, KindMask::of(BodyKind::world), own});
      // A ray that starts inside something may meet it at once.
      const bool is_face = met && glm::dot(met->normal, normal) >= flush_cosine &&
                           glm::distance(met->point, pose.to_world(origin)) > 0.1F * neighbour_step;
      return is_face ? met->body : RigidBodyId{};
    };
    const float furthest =
        std::min(glm::dot(around - impact.point, ways[side]) + reach, ContactFace::endless);
    while (edge.distance < furthest) {
      // One ray may fall on a seam.
      RigidBodyId body = met_at(0.5F * neighbour_stride, neighbour_step, 2.0F * neighbour_step);
      if (!body) body = met_at(neighbour_stride, neighbour_step, 2.0F * neighbour_step);
      // The face's own edge was measured more finely.
      if (body == other && edge.slope < ContactFace::sheer) break;
      // The inside of a bend is no end, that metal could slide into. The engine still meets it.
      if (!body && !met_at(neighbour_stride, standing_out, standing_out)) break;
      if (body && body != other && std::ranges::count(flush, body) == 0) {
        const std::optional<RigidBodyState> state = physics.state(body);
        if (!state || !is_at_a_standstill(*state)) break;
        flush.push_back(body);
      }
      edge = {edge.distance + neighbour_stride, ContactFace::sheer};
    }
  }
  return face;
}

ContactFace measure_whole_face(const Physics& physics, const Patch& patch, const Pose& own,
                               const RigidBodyState& other, float reach, Memory memory) {
  ContactFace face = measure_face(physics, patch, own, other.pose, reach);
  if (!is_at_a_standstill(other)) return face;
  const ImpactFace impact{touched_point(physics, patch.other, other.pose),
                          -patch.other.local_push,
                          {other.pose.direction_to_body(own.rotation * face.tangent), face.edges}};
  std::pmr::vector<RigidBodyId> flush(memory);
  face.edges = widened_face(physics, patch.own.body, patch.other.body, other.pose, impact,
                            impact.point, reach, flush)
                   .edges;
  return face;
}

ImpactFace bent_impact_face(const Physics& physics, RigidBodyId own, const Pose& pose,
                            ImpactFace impact, Vec3 at) {
  const Vec3 on_face = impact.point + across(at - impact.point, impact.normal);
  const Vec3 normal = pose.rotation * impact.normal;
  const std::optional<RayHit> met =
      physics.cast_world_ray({pose.to_world(on_face + impact.normal * furthest_bend), -normal,
                              2.0F * furthest_bend, KindMask::of(BodyKind::world), own});
  if (!met) return impact;
  const Vec3 turned = pose.direction_to_body(met->normal);
  const Vec3 point = pose.to_body(met->point);
  const float lean = glm::length(across(turned, impact.normal));
  // At a bend, the new plane cuts the old one not far behind.
  if (lean < least_bend || glm::dot(turned, impact.normal) < flush_cosine ||
      glm::distance(point, on_face) > 0.005F + lean)
    return impact;
  impact.point -= turned * glm::dot(impact.point - point, turned);
  impact.normal = turned;
  impact.face.tangent = glm::normalize(across(impact.face.tangent, turned));
  // What lay ahead in the old plane is to be measured again.
  const std::array ways = edge_directions(impact.normal, impact.face.tangent);
  for (std::size_t side = 0; side < 4; ++side) {
    ContactFace::Edge& edge = impact.face.edges[side];
    const float slid = glm::dot(point - impact.point, ways[side]);
    if (slid > least_flat && slid < edge.distance) edge = {slid, ContactFace::sheer};
  }
  return impact;
}

YieldingPair yielding_pair_of(RigidBodyId own, RigidBodyId other, const CrushSolver& solver,
                              const Pose& pose) {
  const ImpactFace& impact = solver.impact_face();
  YieldingPair pair{own, other, pose.to_world(impact.point), pose.rotation * impact.normal};
  if (solver.side_count() == 2) return pair;
  const std::array ways = edge_directions(impact.normal, impact.face.tangent);
  for (std::size_t side = 0; side < 4; ++side) {
    const auto [distance, slope] = impact.face.edges[side];
    if (distance >= ContactFace::endless) continue;
    const float shoulder =
        slope < ImpactFace::end_slope ? 0.0F : std::max(solver.spread(), widest_shoulder);
    const Vec3 outward = ways[side] * slope + impact.normal;
    const float length = glm::length(outward);
    pair.bounds[side] = {pose.rotation * outward / length,
                         (slope * (distance + shoulder) + face_tolerance) / length};
  }
  if (impact.behind) pair.bounds[4] = {-pair.normal, impact.clearance() - 0.5F * face_tolerance};
  return pair;
}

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

bool is_hidden_by(const CrushSolver& solver, const Pose& impact, const Physics& physics,
                  const Patch& patch, const Pose& other) {
  const float reach = solver.side(0).law.width;
  const ContactFace face = measure_face(physics, patch, {}, other, reach);
  const std::array ways = edge_directions(patch.push, face.tangent);
  for (std::size_t side = 0; side < 4; ++side) {
    const Vec3 offset = ways[side] * std::min(face.edges[side].distance, 0.5F * reach);
    if (!solver.covers(impact.to_body(patch.other.point + WorldPoint(offset)))) return false;
  }
  return true;
}

Vec3 fold_direction(const Patch& patch) {
  const Vec3 driven = unit_or(patch.approach, patch.push);
  return glm::dot(driven, patch.push) > digging ? driven : patch.push;
}

ImpactFace measure_impact_face(const Physics& physics, Patch patch, const RigidBodyState& other,
                               float reach, std::pmr::vector<RigidBodyId>& flush) {
  const Pose& pose = other.pose;
  patch.other.local_point = touched_point(physics, patch.other, pose);
  patch.other.point = pose.to_world(patch.other.local_point);
  const auto measure = [&] {
    patch.other.local_push = pose.direction_to_body(-patch.push);
    ImpactFace impact{patch.other.local_point, -patch.other.local_push,
                      measure_face(physics, patch, pose, pose, reach)};
    flush.clear();
    if (!is_at_a_standstill(other)) return impact;
    impact.face = widened_face(physics, patch.own.body, patch.other.body, pose, impact,
                               impact.point, reach, flush);
    look_behind(physics, patch.other.body, impact, reach);
    return impact;
  };
  const ImpactFace found = measure();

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
