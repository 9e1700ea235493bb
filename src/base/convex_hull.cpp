#include "base/convex_hull.h"

#include <algorithm>

namespace crumple {
namespace {

/// m. Points nearer to a face than this lie on it.
constexpr double on_face = 1e-9;
/// m. Points that span less than this in some direction are flat.
constexpr double flat_span = 1e-3;

}  // namespace

ConvexHull::ConvexHull(Memory memory)
    : faces_(memory), corners_(memory), outsiders_(memory), horizon_(memory), renumbered_(memory) {}

void ConvexHull::add_face(int a, int b, int c) {
  const glm::dvec3 origin(point(a));
  glm::dvec3 normal = glm::cross(glm::dvec3(point(b)) - origin, glm::dvec3(point(c)) - origin);
  normal /= std::max(glm::length(normal), 1e-30);
  faces_.push_back({{a, b, c}, normal, glm::dot(normal, origin)});
}

/// Makes the first tetrahedron from points that lie far apart.
bool ConvexHull::start() {
  const auto furthest = [&](auto distance) {
    const auto found = std::ranges::max_element(points_, {}, distance);
    return static_cast<int>(found - points_.begin());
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

void ConvexHull::place(Outsider& outsider, std::size_t first_face) const {
  const Vec3 position = point(outsider.point);
  outsider.height = 0.0;
  for (std::size_t face = first_face; face < faces_.size(); ++face) {
    const double height = faces_[face].height_of(position);
    if (height > outsider.height) outsider = {outsider.point, static_cast<int>(face), height};
  }
}

void ConvexHull::add_corner(int index) {
  horizon_.clear();
  renumbered_.clear();
  std::size_t kept = 0;
  for (const Face& face : faces_) {
    if (face.height_of(point(index)) <= on_face) {
      renumbered_.push_back(static_cast<int>(kept));
      faces_[kept++] = face;
      continue;
    }
    renumbered_.push_back(-1);
    // An edge between two faces that both go is met once in each direction, and cancels.
    for (std::size_t i = 0; i < 3; ++i) {
      const int from = face.corners[i];
      const int to = face.corners[(i + 1) % 3];
      if (std::erase(horizon_, std::array{to, from}) == 0) horizon_.push_back({from, to});
    }
  }
  faces_.resize(kept);
  for (const auto& [from, to] : horizon_) add_face(from, to, index);
  for (Outsider& outsider : outsiders_) {
    outsider.face = renumbered_[static_cast<std::size_t>(outsider.face)];
    if (outsider.face < 0) place(outsider, kept);
  }
}

bool ConvexHull::build(std::span<const Vec3> points, float tolerance, int max_corners) {
  points_ = points;
  faces_.clear();
  corners_.clear();
  outsiders_.clear();
  excess_ = 0.0F;
  if (points.size() < 4 || !start()) return false;

  for (int index = 0; index < static_cast<int>(points.size()); ++index) {
    place(outsiders_.emplace_back(Outsider{index, 0, 0.0}), 0);
  }
  for (int added = 4;; ++added) {
    std::erase_if(outsiders_, [](const Outsider& outsider) { return outsider.height <= 1e-6; });
    if (outsiders_.empty()) break;
    const Outsider next = *std::ranges::max_element(outsiders_, {}, &Outsider::height);
    if (next.height <= tolerance || added >= max_corners) {
      excess_ = static_cast<float>(next.height);
      break;
    }
    add_corner(next.point);
  }

  for (const Face& face : faces_) {
    corners_.insert(corners_.end(), face.corners.begin(), face.corners.end());
  }
  std::ranges::sort(corners_);
  corners_.erase(std::ranges::unique(corners_).begin(), corners_.end());
  return true;
}

}  // namespace crumple
