#pragma once
/// A small modelling kit: surfaces from fields, cuts along fields, and a few solids.

#include <algorithm>
#include <functional>
#include <glm/vec2.hpp>
#include <span>

#include "crumple/authoring/model.h"

namespace crumple::content {

using authoring::Mesh;
/// Negative inside a shape or region, and roughly the distance to its edge in metres.
using Field = std::function<float(Vec3)>;

inline float square(float x) { return x * x; }
/// The larger of two fields, with the corner between them rounded over `radius`.
inline float round_max(float a, float b, float radius) {
  return std::max(a, b) + square(std::max(radius - std::abs(a - b), 0.0F)) / (4.0F * radius);
}
/// A smooth curve through points that are in order of x. It is level beyond the ends.
float curve(std::span<const glm::vec2> points, float x);

/// The half, at X >= 0, of a surface that is symmetrical about X = 0.
Mesh half_surface(const Field& solid, const Box& bounds, float spacing);

/// Removes and returns the part of `sheet` where `region` is below `level`.
Mesh cut(Mesh& sheet, const Field& region, float level = 0.0F);
/// Moved inwards along its normals.
Mesh sunk(Mesh sheet, float depth);
/// The wall from the edge of `sheet` down to that of `sunk(sheet, depth)`.
Mesh skirt(const Mesh& sheet, float depth);

Mesh mirrored(Mesh mesh);
Mesh placed(Mesh mesh, Vec3 position, Quat rotation = {1, 0, 0, 0});
Quat turn(float degrees, Vec3 axis);
void append(Mesh& to, const Mesh& from);

/// Flat and convex, with its corners anticlockwise.
Mesh polygon(const std::vector<Vec3>& corners);
/// A radius of 0 gives a plain box of twelve triangles.
Mesh rounded_box(Vec3 size, float radius);
/// Turns a profile of (x, radius) points about the X axis. Repeat a point for a hard edge.
Mesh lathe(std::span<const glm::vec2> profile, int segments);
/// A round bar through points.
Mesh bar(std::span<const Vec3> points, float radius);

inline Mesh block(Vec3 centre, Vec3 size, float radius, Quat rotation = {1, 0, 0, 0}) {
  return placed(rounded_box(size, radius), centre, rotation);
}

/// A closed cylinder along X.
inline Mesh cylinder(float length, float radius, int segments = 16) {
  const float end = 0.5F * length;
  const std::array<glm::vec2, 6> profile{
      {{-end, 0}, {-end, radius}, {-end, radius}, {end, radius}, {end, radius}, {end, 0}}};
  return lathe(profile, segments);
}

}  // namespace crumple::content
