#include "crumple/debug_draw.h"

#include <algorithm>
#include <numbers>

#include "base/convex_hull.h"
#include "base/hash.h"
#include "base/message.h"
#include "body/inside.h"
#include "body/lattice.h"

namespace crumple {
namespace {

DebugColour colour_between(DebugColour from, DebugColour to, float share) {
  for (std::size_t part = 0; part < 4; ++part) {
    from[part] = static_cast<std::uint8_t>(
        glm::mix<float>(from[part], to[part], std::clamp(share, 0.0F, 1.0F)));
  }
  return from;
}

void draw_lattice(const Lattice& lattice, const Profile& profile, const Pose& pose,
                  DebugDrawing& drawing) {
  const Grid& grid = lattice.grid();
  const float limit = std::max(profile.max_displacement, 0.001F);
  const auto place_of = [&](std::size_t node) {
    return pose.to_world(grid.rest_position(node) + lattice.displacement(node));
  };
  for (std::size_t node = 0; node < grid.node_count; ++node) {
    const glm::ivec3 at = grid.node_at(node);
    const auto is_outer = [&](int axis) { return at[axis % 3] % (grid.counts[axis % 3] - 1) == 0; };
    for (int axis = 0; axis < 3; ++axis) {
      if (at[axis] + 1 == grid.counts[axis] || !(is_outer(axis + 1) || is_outer(axis + 2)))
        continue;
      const std::size_t next =
          node + grid.corner_offsets[std::size_t{1} << static_cast<unsigned>(axis)];
      const float travel = std::max(glm::length(lattice.displacement(node)),
                                    glm::length(lattice.displacement(next)));
      drawing.lines.push_back(
          {place_of(node), place_of(next),
           colour_between({200, 210, 220, 110}, {255, 40, 20, 255}, std::sqrt(travel / limit))});
    }
  }
}

void draw_zones(const Profile& profile, const Pose& pose, DebugDrawing& drawing) {
  for (const StiffnessZone& zone : profile.stiffness_zones) {
    constexpr DebugColour usual{255, 230, 90, 255};
    const DebugColour colour =
        zone.stiffness < 1.0F
            ? colour_between(usual, {40, 255, 90, 255}, 2.0F * (1.0F - zone.stiffness))
            : colour_between(usual, {60, 140, 255, 255}, zone.stiffness - 1.0F);
    draw_debug(zone.box, pose, colour, drawing);
    drawing.markers.push_back(
        {pose.to_world(zone.box.centre()), colour, error_of(zone.stiffness).message});
    const Vec3 flip{-1, 1, 1};
    if (zone.mirrored)
      draw_debug(Box{zone.box.min * flip, zone.box.max * flip}, pose, colour, drawing);
  }
}

void draw_rings(Vec3 centre, float radius, const Pose& pose, DebugColour colour,
                DebugDrawing& drawing) {
  constexpr int sides = 16;
  for (int axis = 0; axis < 3; ++axis) {
    const auto point = [&](int side) {
      const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
      Vec3 offset(0.0F);
      offset[axis] = std::cos(angle);
      offset[(axis + 1) % 3] = std::sin(angle);
      return pose.to_world(centre + offset * radius);
    };
    for (int side = 0; side < sides; ++side)
      drawing.lines.push_back({point(side), point(side + 1), colour});
  }
}

void draw_edges(const ConvexHull& hull, std::span<const Vec3> points, const Pose& pose,
                DebugColour colour, DebugDrawing& drawing) {
  for (const ConvexHull::Face& face : hull.faces()) {
    for (std::size_t side = 0; side < 3; ++side) {
      const int from = face.corners[side];
      const int to = face.corners[(side + 1) % 3];
      const auto is_level_neighbour = [&](const ConvexHull::Face& other) {
        return &other != &face && glm::dot(other.normal, face.normal) > 0.9999 &&
               std::ranges::count(other.corners, from) + std::ranges::count(other.corners, to) == 2;
      };
      if (from > to || std::ranges::any_of(hull.faces(), is_level_neighbour)) continue;
      drawing.lines.push_back({pose.to_world(points[static_cast<std::size_t>(from)]),
                               pose.to_world(points[static_cast<std::size_t>(to)]), colour});
    }
  }
}

}  // namespace

void draw_debug(const Box& box, const Pose& pose, DebugColour colour, DebugDrawing& drawing) {
  const auto corner = [&](unsigned bits) {
    return pose.to_world(glm::mix(box.min, box.max, glm::bvec3(bits & 1U, bits & 2U, bits & 4U)));
  };
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((bits & axis) == 0) drawing.lines.push_back({corner(bits), corner(bits | axis), colour});
    }
  }
}

void draw_debug(std::span<const Block> blocks, const Pose& pose, DebugDrawing& drawing) {
  ConvexHull hull(default_memory());
  std::uint32_t number = 0;
  for (const Block& block : blocks) {
    const std::uint32_t bits = scramble(++number);
    const auto bright = [&](unsigned shift) {
      return static_cast<std::uint8_t>(bits >> shift | 64U);
    };
    const DebugColour colour{bright(0), bright(8), bright(16), 255};
    if (block.kind == CollisionShape::Kind::hull) {
      if (hull.build(block.points, 0.001F, 256))
        draw_edges(hull, block.points, pose, colour, drawing);
      continue;
    }
    for (const Vec3 point : block.points) draw_rings(point, block.radius, pose, colour, drawing);
    if (block.points.size() == 2) {
      drawing.lines.push_back(
          {pose.to_world(block.points[0]), pose.to_world(block.points[1]), colour});
    }
  }
}

void draw_debug(const Body& body, const Pose& pose, const DebugViews& views,
                DebugDrawing& drawing) {
  const Profile& profile = body.definition().profile();
  if (views.lattice) draw_lattice(Inside::lattice(body), profile, pose, drawing);
  if (views.zones) draw_zones(profile, pose, drawing);
  for (std::size_t index = 0; views.sensors && index < profile.sensors.size(); ++index) {
    const Sensor& sensor = profile.sensors[index];
    const DebugColour colour =
        colour_between({255, 255, 255, 255}, {255, 40, 20, 255}, body.sensor(index));
    draw_debug(sensor.box, pose, colour, drawing);
    drawing.markers.push_back({pose.to_world(sensor.box.centre()), colour, sensor.name});
  }
}

}  // namespace crumple
