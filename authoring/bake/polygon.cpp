#include "bake/polygon.h"

#include <algorithm>
#include <glm/vec2.hpp>
#include <map>

namespace crumple::authoring {
namespace {

/// Where a facet crosses the plane, in the plane's own axes, from its low end to its high one.
struct Crossing {
  glm::dvec2 low;
  glm::dvec2 high;
  int step;  ///< In the number of shells that a point is in, as it passes along +X.

  double x_at(double y) const { return glm::mix(low.x, high.x, (y - low.y) / (high.y - low.y)); }
};

std::vector<Crossing> crossings_of(std::span<const Facet> facets, const Plane& plane, Point x_axis,
                                   Point y_axis) {
  std::vector<Crossing> crossings;
  for (const Facet& facet : facets) {
    if (facet.sense == 0) continue;
    std::array<glm::dvec2, 2> ends{};
    bool crosses = false;
    for (std::size_t side = 0; side < 3; ++side) {
      Point under = facet.corners[side];
      Point over = facet.corners[(side + 1) % 3];
      const bool rises = plane.height_of(over) > 0.0;
      if ((plane.height_of(under) > 0.0) == rises) continue;
      // Always from the end that is behind, so that both facets of an edge get the same point.
      if (!rises) std::swap(under, over);
      const Point point = glm::mix(
          under, over, plane.height_of(under) / (plane.height_of(under) - plane.height_of(over)));
      ends[rises ? 1 : 0] = {glm::dot(point, x_axis), glm::dot(point, y_axis)};
      crosses = true;
    }
    if (!crosses || ends[0].y == ends[1].y) continue;
    // From the falling edge to the rising one, an outline runs anticlockwise: down its left side.
    crossings.push_back(ends[0].y > ends[1].y ? Crossing{ends[1], ends[0], facet.sense}
                                              : Crossing{ends[0], ends[1], -facet.sense});
  }
  std::ranges::stable_sort(crossings, {}, [](const Crossing& crossing) { return crossing.low.y; });
  return crossings;
}

}  // namespace

Polygon::Polygon(const Facet& whole)
    : corners{{whole.corners[0], {1, 0, 0}},
              {whole.corners[1], {0, 1, 0}},
              {whole.corners[2], {0, 0, 1}}},
      facet(&whole),
      sense(whole.sense) {}

void Polygon::clip(const Plane& plane) {
  const auto is_behind = [&](const Corner& corner) {
    return plane.height_of(corner.position) <= 0.0;
  };
  if (std::ranges::all_of(corners, is_behind)) return;
  std::vector<Corner> kept;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Corner& from = corners[index];
    const Corner& to = corners[(index + 1) % corners.size()];
    if (is_behind(from)) kept.push_back(from);
    if (is_behind(from) == is_behind(to)) continue;
    const double height = plane.height_of(from.position);
    const double share = height / (height - plane.height_of(to.position));
    kept.push_back(
        {glm::mix(from.position, to.position, share), glm::mix(from.weights, to.weights, share)});
  }
  corners = std::move(kept);
}

std::vector<Polygon> cut_faces(std::span<const Facet> facets, const Plane& plane) {
  const Point x_axis = glm::normalize(glm::cross(Point(any_across(plane.normal)), plane.normal));
  const Point y_axis = glm::cross(plane.normal, x_axis);
  const std::vector<Crossing> crossings = crossings_of(facets, plane, x_axis, y_axis);
  std::vector<double> levels;
  for (const Crossing& crossing : crossings)
    levels.insert(levels.end(), {crossing.low.y, crossing.high.y});
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

  // A trapezoid grows from level to level for as long as the same two crossings are its sides.
  using Sides = std::tuple<const Crossing*, const Crossing*, int>;
  std::map<Sides, double> growing;
  std::vector<const Crossing*> active;
  std::vector<Polygon> faces;
  auto next = crossings.begin();
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const double y = levels[level];
    for (; next != crossings.end() && next->low.y <= y; ++next) active.push_back(&*next);
    std::erase_if(active, [&](const Crossing* crossing) { return crossing->high.y <= y; });
    std::ranges::stable_sort(active, {}, [&](const Crossing* crossing) {
      return crossing->x_at(0.5 * (y + levels[level + 1]));
    });

    std::map<Sides, double> going_on;
    int depth = 0;
    for (std::size_t index = 0; index + 1 < active.size(); ++index) {
      depth += active[index]->step;
      if (depth == 0) continue;
      const Sides sides{active[index], active[index + 1], depth};
      const auto earlier = growing.extract(sides);
      going_on[sides] = earlier ? earlier.mapped() : y;
    }
    for (const auto& [sides, bottom] : growing) {
      const auto [left, right, sense] = sides;
      Polygon& face = faces.emplace_back();
      face.sense = sense;
      for (const auto& [side, height] :
           {std::pair{left, bottom}, {right, bottom}, {right, y}, {left, y}}) {
        face.corners.push_back(
            {plane.normal * plane.offset + x_axis * side->x_at(height) + y_axis * height});
      }
    }
    growing = std::move(going_on);
  }
  return faces;
}

}  // namespace crumple::authoring
