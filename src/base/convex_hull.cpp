#include "base/convex_hull.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace crumple {
namespace {

/// m. Points nearer to a face than this lie on it.
constexpr double on_face = 1e-9;
/// m. Points that span less than this in some direction are flat.
constexpr double flat_span = 1e-3;

}  // namespace

void ConvexHull::add_face(int a, int b, int c) {
  const glm::dvec3 origin(point(a));
  glm::dvec3 normal = glm::cross(glm::dvec3(point(b)) - origin, glm::dvec3(point(c)) - origin);
  normal /= std::max(glm::length(normal), 1e-30);
  faces_.push_back({{a, b, c}, normal, glm::dot(normal, origin)});
}

/// Makes the first tetrahedron from points that lie far apart.
bool ConvexHull::start() {
  const auto furthest = [&](auto distance) {
    std::size_t found = 0;
    auto most = distance(points_[0]);
    for (std::size_t index = 1; index < points_.size(); ++index) {
      const auto next = distance(points_[index]);
      if (next > most) std::tie(found, most) = std::pair(index, next);
    }
    return static_cast<int>(found);
  };
  const auto squared = [](Vec3 v) { return glm::dot(v, v); };
  const int a = furthest([&](Vec3 p) { return squared(p - points_[0]); });
  int b = furthest([&](Vec3 p) { return squared(p - point(a)); });
  const Vec3 line = unit_or(point(b) - point(a), {1, 0, 0});
  int c = furthest([&](Vec3 p) { return squared(across(p - point(a), line)); });
  if (glm::length(across(point(c) - point(a), line)) < flat_span) return false;

  add_face(a, b, c);
  const Face base = faces_.back();
  faces_.clear();
  const int d = furthest([&](Vec3 p) { return std::abs(base.height_of(p)); });
  if (std::abs(base.height_of(point(d))) < flat_span) return false;
  if (base.height_of(point(d)) > 0) std::swap(b, c);
  add_face(a, b, c);
  add_face(b, a, d);
  add_face(c, b, d);
  add_face(a, c, d);
  return true;
}

void ConvexHull::place(int index, std::size_t first_face) {
  const glm::dvec3 position(point(index));
  double highest = 0.0;
  std::size_t found = 0;
  for (std::size_t face = first_face; face < faces_.size(); ++face) {
    const double height = glm::dot(faces_[face].normal, position) - faces_[face].offset;
    // Without a branch, which would be mispredicted half of the time.
    found += (face - found) * static_cast<std::size_t>(height > highest);
    highest = std::max(highest, height);
  }
  if (highest <= negligible_) {
    excess_ = std::max(excess_, static_cast<float>(highest));
    return;
  }
  Outsiders& above = outsiders_[found];
  next_outsider_[static_cast<std::size_t>(index)] = std::exchange(above.first, index);
  if (highest > above.height || (highest == above.height && index < above.highest))
    above = {index, index, highest};
}

void ConvexHull::add_corner(int index) {
  horizon_.clear();
  orphans_.clear();
  std::size_t kept = 0;
  for (std::size_t each = 0; each < faces_.size(); ++each) {
    const Face& face = faces_[each];
    if (face.height_of(point(index)) <= on_face) {
      outsiders_[kept] = outsiders_[each];
      faces_[kept++] = face;
      continue;
    }
    for (int orphan = outsiders_[each].first; orphan >= 0;
         orphan = next_outsider_[static_cast<std::size_t>(orphan)]) {
      orphans_.push_back(orphan);
    }
    // An edge between two faces that both go is met once in each direction, and cancels.
    for (std::size_t i = 0; i < 3; ++i) {
      const int from = face.corners[i];
      const int to = face.corners[(i + 1) % 3];
      if (std::erase(horizon_, std::array{to, from}) == 0) horizon_.push_back({from, to});
    }
  }
  faces_.resize(kept);
  outsiders_.resize(kept);
  for (const auto& [from, to] : horizon_) add_face(from, to, index);
  outsiders_.resize(faces_.size());
  for (const int orphan : orphans_) place(orphan, kept);
}

bool ConvexHull::build(std::span<const Vec3> points, float tolerance, int max_corners,
                       float negligible) {
  negligible_ = negligible;
  points_ = points;
  faces_.clear();
  corners_.clear();
  excess_ = 0.0F;
  if (points.size() < 4 || !start()) return false;

  outsiders_.assign(faces_.size(), {});
  next_outsider_.assign(points.size(), -1);
  for (int index = 0; index < static_cast<int>(points.size()); ++index) place(index, 0);
  for (int added = 4;; ++added) {
    Outsiders next;
    for (const Outsiders& each : outsiders_) {
      if (each.height > next.height || (each.height == next.height && each.highest < next.highest))
        next = each;
    }
    if (next.height <= tolerance || added >= max_corners) {
      excess_ = std::max(excess_, static_cast<float>(next.height));
      break;
    }
    add_corner(next.highest);
  }

  // The lists of outsiders are done with, and their links now mark the corners that have been met.
  constexpr int met = -2;
  for (const Face& face : faces_) {
    for (const int corner : face.corners) {
      if (std::exchange(next_outsider_[static_cast<std::size_t>(corner)], met) != met)
        corners_.push_back(corner);
    }
  }
  std::ranges::sort(corners_);
  return true;
}

}  // namespace crumple
