#include "crush/imprint.h"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "base/packing.h"

namespace crumple {
namespace {

/// Columns that bear count this many times, so that the metal stays against what it has hit.
constexpr float bearing_weight = 4.0F;

struct PressedPlane {
  Vec3 point;
  Vec3 push;
};

/// The plane through the ends of the columns, by least squares. Where they lie too close together
/// to give its tilt, it leans as the push did.
std::optional<PressedPlane> plane_of(const CrushSolver& solver, std::size_t side) {
  const FoldingBody& body = solver.side(side);
  Vec3 lean = body.coordinates_of(body.lean);
  lean.z = std::max(lean.z, 0.7F);
  const auto for_each_end = [&](const auto& use) {
    for (const Column& column : solver.columns()) {
      const float both = column.depth(0) + column.depth(1);
      if (both <= 0.0F) continue;
      // A rigid face may fall away from its plane, but a folding face is its plane.
      const float depth = column.depth(side) + (solver.side_count() == 1 ? column.seat : 0.0F);
      use(body.coordinates_of(column.springs[side].point) + Vec3(0, 0, depth / lean.z),
          column.width * both * (column.force > 0.0F ? bearing_weight : 1.0F));
    }
  };
  Vec3 mean(0.0F);
  float total = 0.0F;
  for_each_end([&](Vec3 end, float weight) {
    mean += end * weight;
    total += weight;
  });
  if (total == 0.0F) return std::nullopt;
  mean /= total;

  const float prior = total * solver.spacing() * solver.spacing();
  glm::mat2 spread(prior);
  glm::vec2 rise = -glm::vec2(lean) / lean.z * prior;
  for_each_end([&](Vec3 end, float weight) {
    const glm::vec2 offset(end - mean);
    spread += glm::outerProduct(offset, offset) * weight;
    rise += offset * ((end.z - mean.z) * weight);
  });
  return PressedPlane{body.axes * mean,
                      body.axes * glm::normalize(Vec3(-(glm::inverse(spread) * rise), 1.0F))};
}

/// The face about `origin`, which is in the body's coordinates, over all that it has swept.
ContactFace face_about(const CrushSolver& solver, const FoldingBody& body, Vec3 origin) {
  ContactFace face = solver.impact_face().face;
  if (solver.side_count() == 2) face.edges.fill({solver.spacing(), ContactFace::sheer});
  face.tangent = body.axes[0];
  Box swept = body.swept;
  if (swept.empty()) swept.add(origin);
  const std::array beyond{swept.max.x - origin.x, origin.x - swept.min.x, swept.max.y - origin.y,
                          origin.y - swept.min.y};
  for (std::size_t edge = 0; edge < 4; ++edge) {
    float& distance = face.edges[edge].distance;
    if (distance < ContactFace::endless) distance = std::max(distance + beyond[edge], 0.0F);
  }
  return face;
}

}  // namespace

std::optional<DentAction> imprint_of(const CrushSolver& solver, std::size_t side,
                                     const Lattice& before) {
  const std::optional<PressedPlane> plane = plane_of(solver, side);
  if (!plane) return std::nullopt;
  // The deepest point, of the metal that earlier episodes have left.
  const ColumnSpring* anchor = nullptr;
  Vec3 skin(0.0F);
  for (const Column& column : solver.columns()) {
    if (!column.is_on_flat || column.depth(side) <= 0.0F) continue;
    const ColumnSpring& metal = column.springs[side];
    const Vec3 point = before.allocated() ? before.warp(metal.rest) : metal.rest;
    if (anchor != nullptr && glm::dot(point - skin, plane->push) >= 0.0F) continue;
    anchor = &metal;
    skin = point;
  }
  if (anchor == nullptr) return std::nullopt;

  const FoldingBody& body = solver.side(side);
  const float depth = press_depth(body.definition, plane->push,
                                  std::max(glm::dot(skin - anchor->rest, plane->push), 0.0F),
                                  glm::dot(plane->point - skin, plane->push));
  return DentAction{
      .anchor = pack_point(anchor->rest),
      .direction = pack_direction(plane->push),
      .depth = pack_length(depth),
      .is_press = true,
      .face = pack_face(face_about(solver, body, body.coordinates_of(skin + plane->push * depth)))};
}

}  // namespace crumple
