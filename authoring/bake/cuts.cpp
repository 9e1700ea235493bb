#include "bake/cuts.h"

#include <algorithm>
#include <random>

namespace crumple::authoring {
namespace {

/// m between two boxes, or if they overlap, less than 0 by how much of `part` lies in `other`.
float gap_between(const Box& part, const Box& other) {
  const Vec3 apart = glm::max(part.min - other.max, other.min - part.max);
  const float gap = glm::length(glm::max(apart, 0.0F));
  const Vec3 shared = (glm::min(part.max, other.max) - glm::max(part.min, other.min) + 1e-4F) /
                      (part.size() + 1e-4F);
  return gap > 0.0F ? gap : -shared.x * shared.y * shared.z;
}

class Cells {
 public:
  Cells(std::span<const Facet> facets, const BakeSettings& settings)
      : grain_(unit_or(settings.grain, Vec3(0.0F))), shrinking_(1.0 - 1.0 / settings.stretch) {
    std::vector<double> areas;
    areas.reserve(facets.size());
    for (const Facet& facet : facets)
      areas.push_back((areas.empty() ? 0.0 : areas.back()) + glm::length(facet.normal()));
    std::mt19937 random(settings.seed);
    const auto share = [&] { return (static_cast<double>(random()) + 0.5) / 4294967296.0; };
    const auto point_on_surface = [&] {
      const auto index = static_cast<std::size_t>(
          std::ranges::lower_bound(areas, share() * areas.back()) - areas.begin());
      const auto [a, b, c] = facets[index].corners;
      const Point across_from_a = glm::mix(b, c, share());
      return glm::mix(a, across_from_a, std::sqrt(share()));
    };
    // The best of a few tries gives cells that vary, without any being a crumb.
    for (int cell = 0; cell < settings.pieces; ++cell) {
      const std::array tries{point_on_surface(), point_on_surface(), point_on_surface(),
                             point_on_surface()};
      seeds_.push_back(std::ranges::max(tries, {}, [&](Point point) {
        return seeds_.empty() ? 0.0 : distance(point, seeds_[cell_of(point)]);
      }));
    }
  }

  std::size_t size() const { return seeds_.size(); }

  std::size_t cell_of(Point point) const {
    const auto nearest =
        std::ranges::min_element(seeds_, {}, [&](Point seed) { return distance(point, seed); });
    return static_cast<std::size_t>(nearest - seeds_.begin());
  }

  /// The plane between two Voronoi cells, with `cell` behind it.
  Plane wall(std::size_t cell, std::size_t other) const {
    const Point normal = glm::normalize(shrunk(shrunk(seeds_[other] - seeds_[cell])));
    return {normal, glm::dot(normal, 0.5 * (seeds_[cell] + seeds_[other]))};
  }

  /// Clips a polygon to all of the cell's walls except the one shared with `spared`.
  void clip(Polygon& polygon, std::size_t cell, std::size_t spared) const {
    for (std::size_t other = 0; other < size() && !polygon.corners.empty(); ++other) {
      if (other != cell && other != spared) polygon.clip(wall(cell, other));
    }
  }

  bool are_neighbours(std::size_t cell, std::size_t other, const Box& bounds) const {
    const Plane plane = wall(cell, other);
    const Point middle = Point(bounds.centre()) - plane.normal * plane.height_of(bounds.centre());
    const Point x = glm::cross(Point(any_across(plane.normal)), plane.normal) *
                    glm::length(Point(bounds.size()));
    const Point y = glm::cross(plane.normal, x);
    Polygon square;
    square.corners = {{middle + x}, {middle + y}, {middle - x}, {middle - y}};
    clip(square, cell, other);
    return !square.corners.empty();
  }

 private:
  Point shrunk(Point offset) const {
    return offset - grain_ * (shrinking_ * glm::dot(offset, grain_));
  }
  double distance(Point from, Point to) const { return glm::length(shrunk(to - from)); }

  Point grain_;
  double shrinking_;
  std::vector<Point> seeds_;
};

}  // namespace

std::vector<PieceSurface> cut_by_parts(std::span<Shell> shells, std::size_t count) {
  std::ranges::stable_sort(shells, std::greater(), &Shell::volume);
  // Tiny shells, such as a nail's head, do not become pieces of their own.
  const auto is_large = [&](const Shell& shell) { return shell.volume >= 0.01 * shells[0].volume; };
  count = std::min(count, static_cast<std::size_t>(std::ranges::count_if(shells, is_large)));

  std::vector<PieceSurface> pieces(count);
  const std::span<const Shell> kept = shells.first(count);
  for (std::size_t rank = 0; rank < shells.size(); ++rank) {
    const auto gap = [&](const Shell& other) { return gap_between(shells[rank].box, other.box); };
    const auto nearest = std::ranges::min_element(kept, {}, gap);
    const std::size_t piece =
        rank < count ? rank : static_cast<std::size_t>(nearest - kept.begin());
    for (const Facet& facet : shells[rank].facets) pieces[piece].emplace_back(facet);
  }
  return pieces;
}

std::vector<PieceSurface> cut_into_cells(std::span<const Facet> facets, const Box& bounds,
                                         const BakeSettings& settings) {
  const Cells cells(facets, settings);
  std::vector<PieceSurface> pieces(cells.size());
  for (const Facet& facet : facets) {
    const std::size_t first = cells.cell_of(facet.corners[0]);
    const bool is_in_one =
        cells.cell_of(facet.corners[1]) == first && cells.cell_of(facet.corners[2]) == first;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (is_in_one && cell != first) continue;
      Polygon polygon(facet);
      if (!is_in_one) cells.clip(polygon, cell, cell);
      if (!polygon.corners.empty()) pieces[cell].push_back(std::move(polygon));
    }
  }
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    for (std::size_t other = cell + 1; other < cells.size(); ++other) {
      if (!cells.are_neighbours(cell, other, bounds)) continue;
      for (Polygon& face : cut_faces(facets, cells.wall(cell, other))) {
        cells.clip(face, cell, other);
        if (face.corners.empty()) continue;
        pieces[cell].push_back(face);
        std::ranges::reverse(face.corners);
        pieces[other].push_back(std::move(face));
      }
    }
  }
  return pieces;
}

}  // namespace crumple::authoring
