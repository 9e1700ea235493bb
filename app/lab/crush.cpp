#include "lab/crush.h"

#include <algorithm>

namespace crumple::app {
namespace {

constexpr int stations = 101;
/// m. Less is rounding, or the fringe of a dent on another side.
constexpr float noticeable = 0.005F;

/// The outermost point of the undented meshes at each station across a side.
class Outline {
 public:
  Outline(Side side, Vec3 size)
      : outward_(outward_of(side)),
        along_(outward_.z != 0.0F ? 0 : 2),
        spacing_(size[along_] / stations) {}

  /// Takes the line in which a triangle crosses the plane where `axis` is `level`.
  void add_section(const std::array<Vec3, 3>& corners, int axis, float level) {
    std::array<Vec3, 3> ends{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 from = corners[i];
      const Vec3 to = corners[(i + 1) % 3];
      if ((from[axis] < level) == (to[axis] < level)) continue;
      ends[count++] = glm::mix(from, to, (level - from[axis]) / (to[axis] - from[axis]));
    }
    if (count == 2) add_line({ends[0], ends[1]});
  }

  void add_line(const std::array<Vec3, 2>& ends) {
    const float from = ends[0][along_] / spacing_ + 0.5F * (stations - 1);
    const float to = ends[1][along_] / spacing_ + 0.5F * (stations - 1);
    if (!(std::abs(to - from) > 0.0F && std::abs(to - from) < 2 * stations)) return;
    const int last = std::min(static_cast<int>(std::floor(std::max(from, to))), stations - 1);
    for (int station = std::max(static_cast<int>(std::ceil(std::min(from, to))), 0);
         station <= last; ++station) {
      const Vec3 point =
          glm::mix(ends[0], ends[1], (static_cast<float>(station) - from) / (to - from));
      std::optional<Vec3>& held = points_[static_cast<std::size_t>(station)];
      if (!held || glm::dot(point - *held, outward_) > 0.0F) held = point;
    }
  }

  const std::array<std::optional<Vec3>, stations>& points() const { return points_; }

 private:
  Vec3 outward_;
  int along_;
  float spacing_;
  std::array<std::optional<Vec3>, stations> points_{};
};

Outline outline_of(const authoring::Vehicle& vehicle, Side side) {
  const Vec3 size = vehicle.size;
  Box body;
  for (const CollisionShape& shape : vehicle.definition.description().collision)
    body.add(shape.bounds());
  // An end is taken at every height, and its bumper is what sticks out. A van's doors are little
  // higher above its sills than a car's.
  std::vector<float> levels{0.001F};
  if (side == Side::left || side == Side::right) {
    const float height = std::min(body.size().y, size.z / 3.0F);
    levels = {body.min.y + 0.3F * height, body.min.y + 0.35F * height, body.min.y + 0.4F * height};
  }
  const bool is_end = side == Side::front || side == Side::rear;

  Outline outline(side, size);
  for (std::size_t index = 0; index < vehicle.roles.size(); ++index) {
    if (!vehicle.deforms(index) || vehicle.roles[index].level_of_detail != 0) continue;
    const authoring::Mesh& mesh = vehicle.model.meshes[index];
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const std::array corners{mesh.positions[mesh.indices[first]],
                               mesh.positions[mesh.indices[first + 1]],
                               mesh.positions[mesh.indices[first + 2]]};
      if (is_end) {
        for (std::size_t i = 0; i < 3; ++i) outline.add_line({corners[i], corners[(i + 1) % 3]});
        continue;
      }
      for (const float level : levels)
        outline.add_section(corners, side == Side::roof ? 0 : 1, level);
    }
  }
  return outline;
}

}  // namespace

Crush measure_crush(const authoring::Vehicle& vehicle, const Body& body, Side side) {
  if (!body.is_dented()) return {};
  const Outline outline = outline_of(vehicle, side);
  Crush crush;
  int damaged = 0;
  for (const std::optional<Vec3>& point : outline.points()) {
    if (!point || (side == Side::roof && point->y < 0.85F * vehicle.size.y)) continue;
    // Mirrors stand out beside an end, but are no part of it.
    if (outward_of(side).z != 0.0F && glm::dot(*point, outward_of(side)) < 0.25F * vehicle.size.z)
      continue;
    const Vec3 displacement = body.displacement_at(*point);
    const float inward = -glm::dot(displacement, outward_of(side));
    // A wing that a head-on crash has carried backwards is not crushed from the side.
    if (inward < std::max(noticeable, 0.3F * glm::length(displacement))) continue;
    crush.mean += (inward - crush.mean) / static_cast<float>(++damaged);
    crush.max = std::max(crush.max, inward);
  }
  return crush;
}

}  // namespace crumple::app
