#include "contact/seam.h"

namespace crumple {
namespace {

/// m from a seam at which the surface is looked for. A narrower gap is closed. There are several,
/// since a ray that lands on an edge may give any normal.
constexpr std::array seam_spans{0.1F, 0.17F, 0.06F};
/// m by which one piece may stand out from the last, and still be flush.
constexpr float flush_step = 0.025F;
/// The sine of about half a degree. A push that leans less than this is out of the surface.
constexpr float least_lean = 0.01F;
/// The sine of the lean beyond which a push is along the surface, as from the end of a piece.
constexpr float end_lean = 0.8F;
/// m below the surface beyond which only a push along the surface can come from a seam.
constexpr float shallow = 0.08F;

}  // namespace

std::optional<RayHit> surface_over(const Physics& physics, const Snag& snag) {
  const auto cast = [&](WorldPoint origin, Vec3 direction, float length) {
    return physics.cast_world_ray({origin, direction, length, level_kinds, snag.body});
  };
  const Vec3 behind = unit_or(-snag.velocity, snag.push);
  for (const float span : seam_spans) {
    // What the body has slid along lies behind it.
    const Vec3 sight(snag.point + WorldPoint(behind * span) - snag.inside);
    std::optional<RayHit> seen =
        cast(snag.inside, unit_or(sight, -snag.push), 2.0F * glm::length(sight));
    // A ray that grazes gives a rough normal.
    if (seen)
      seen = cast(seen->point + WorldPoint(seen->normal * flush_step), -seen->normal,
                  2.0F * flush_step);
    if (!seen) continue;
    const Vec3 normal = seen->normal;
    const Vec3 lean = across(snag.push, normal);
    const float height = glm::dot(Vec3(snag.point - seen->point), normal);
    if (height > flush_step || height < -snag.sunk) continue;
    if (glm::length(lean) < least_lean) break;
    // Well below the surface there is only the end of a piece, or else something that stands
    // behind.
    if (height < -shallow && glm::length(lean) < end_lean) break;

    // The push leans towards the side on which a neighbour would be.
    const Vec3 back = unit_or(lean, any_across(normal));
    const WorldPoint above = snag.point + WorldPoint(normal * (flush_step - height) + back * span);
    const std::optional<RayHit> neighbour = cast(above, -normal, 2.0F * flush_step);
    // The foot of a wall lies in the floor too, but there the way on is barred.
    if (neighbour && glm::dot(neighbour->normal, normal) > 0.995F &&
        !cast(above, -back, 2.0F * span))
      return neighbour;
  }
  return std::nullopt;
}

}  // namespace crumple
