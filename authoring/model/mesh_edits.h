#pragma once

#include <glm/mat4x4.hpp>
#include <span>

#include "crumple/authoring/model.h"

namespace crumple::authoring {

/// Whether it is finite, and small enough to be multiplied.
inline bool is_sound_position(Vec3 point) { return Box{Vec3(-1e12F), Vec3(1e12F)}.contains(point); }

inline Box box_of(std::span<const Vec3> points) {
  Box box;
  for (const Vec3 point : points) box.add(point);
  return box;
}

/// The box around the model's vertices that `is_wanted` accepts.
Box box_where(const Model& model, const auto& is_wanted) {
  Box box;
  for (const Mesh& mesh : model.meshes) {
    for (const Vec3 point : mesh.positions) {
      if (is_wanted(point)) box.add(point);
    }
  }
  return box;
}

/// Refuses a mesh whose arrays disagree.
void check_arrays(const Mesh& mesh, std::size_t material_count);
/// And one that holds a position that is not sound.
void check_mesh(const Mesh& mesh, std::size_t material_count);

/// The four floats of a vertex's tangent, or none.
std::span<float> tangent_of(Mesh& mesh, std::size_t vertex);
/// Moves one vertex, with its normal and tangent.
void transform_vertex(Mesh& mesh, std::size_t vertex, const glm::mat4& matrix);
/// A mirroring transform also reverses the triangles, so that they still face outwards.
void transform(Mesh& mesh, const glm::mat4& matrix);

/// Gives a mesh with no normals flat ones, as glTF asks, and makes all normals and tangents unit.
void mend_normals(Mesh& mesh);

/// A mesh of the listed triangles and only the vertices that they use.
Mesh extract(const Mesh& mesh, std::span<const std::uint32_t> triangles);

/// Halves every edge that is longer than 1 once multiplied by `per_metre`. Whether and where an
/// edge is cut depends on its ends alone, so meshes that meet along it still meet.
/// Refuses to make more than `most_triangles`.
void tessellate(Mesh& mesh, Vec3 per_metre, std::size_t most_triangles);

}  // namespace crumple::authoring
