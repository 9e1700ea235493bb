#include "model/mesh_edits.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <unordered_map>

#include "text/refusal.h"

namespace crumple::authoring {
namespace {

void set_direction(std::span<float> tangent, Vec3 direction) {
  std::ranges::copy(std::array{direction.x, direction.y, direction.z}, tangent.begin());
}

Vec3 sound_unit(Vec3 v, Vec3 fallback) {
  const float length = glm::length(v);
  if (std::abs(length - 1.0F) < 1e-6F) return v;
  return std::isfinite(length) ? unit_or(v, fallback) : fallback;
}

/// The same attributes, with no vertices.
Mesh emptied(const Mesh& mesh) {
  Mesh empty{mesh.path, mesh.material};
  for (const Attribute& attribute : mesh.attributes) {
    empty.attributes.push_back({attribute.name, attribute.components, {}});
  }
  return empty;
}

/// Appends the vertex half-way between two of `from`, which may be `to` itself, or a copy of one.
std::uint32_t add_between(Mesh& to, const Mesh& from, std::size_t a, std::size_t b) {
  to.positions.push_back((from.positions[a] + from.positions[b]) * 0.5F);
  if (!from.normals.empty()) to.normals.push_back((from.normals[a] + from.normals[b]) * 0.5F);
  for (std::size_t index = 0; index < from.attributes.size(); ++index) {
    const Attribute& source = from.attributes[index];
    for (std::size_t i = 0; i < source.components; ++i) {
      to.attributes[index].values.push_back(
          (source.values[a * source.components + i] + source.values[b * source.components + i]) *
          0.5F);
    }
  }
  return static_cast<std::uint32_t>(to.positions.size() - 1);
}

void add_flat_normals(Mesh& mesh) {
  Mesh flat = emptied(mesh);
  for (const std::uint32_t index : mesh.indices) {
    flat.indices.push_back(add_between(flat, mesh, index, index));
  }
  for (std::size_t first = 0; first < flat.positions.size(); first += 3) {
    const Vec3* corner = &flat.positions[first];
    const Vec3 first_edge = unit_or(corner[1] - corner[0], Vec3(0.0F));
    flat.normals.insert(flat.normals.end(), 3, glm::cross(first_edge, corner[2] - corner[0]));
  }
  mesh = std::move(flat);
}

}  // namespace

std::span<float> tangent_of(Mesh& mesh, std::size_t vertex) {
  for (Attribute& attribute : mesh.attributes) {
    if (attribute.components == 4 && attribute.name == "TANGENT") {
      return std::span(attribute.values).subspan(4 * vertex, 4);
    }
  }
  return {};
}

void check_arrays(const Mesh& mesh, std::size_t material_count) {
  const std::size_t count = mesh.positions.size();
  const std::string name = mesh.name();
  if (mesh.material >= material_count) {
    refuse("mesh \"{}\" uses material {}, but there are {}", name, mesh.material, material_count);
  }
  if (mesh.indices.size() % 3 != 0) {
    refuse("mesh \"{}\" has {} indices; allowed: three for each triangle", name,
           mesh.indices.size());
  }
  if (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= count) {
    refuse("mesh \"{}\" uses vertex {}, but has {}", name, std::ranges::max(mesh.indices), count);
  }
  if (!mesh.normals.empty() && mesh.normals.size() != count) {
    refuse("mesh \"{}\" has {} normals for {} vertices", name, mesh.normals.size(), count);
  }
  for (const Attribute& attribute : mesh.attributes) {
    if (attribute.components - 1 < 4 && attribute.values.size() == count * attribute.components)
      continue;
    refuse("mesh \"{}\" has {} numbers of {} for {} vertices", name, attribute.values.size(),
           attribute.name, count);
  }
}

void check_mesh(const Mesh& mesh, std::size_t material_count) {
  check_arrays(mesh, material_count);
  if (!std::ranges::all_of(mesh.positions, is_sound_position)) {
    refuse("mesh \"{}\" has a position that is not a finite number within 1e12", mesh.name());
  }
}

void transform_vertex(Mesh& mesh, std::size_t vertex, const glm::mat4& matrix) {
  mesh.positions[vertex] = Vec3(matrix * glm::vec4(mesh.positions[vertex], 1.0F));
  if (mesh.normals.empty()) return;
  const Mat3 linear(matrix);
  const float side = glm::determinant(linear) < 0.0F ? -1.0F : 1.0F;
  const Mat3 cofactors{glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                       glm::cross(linear[0], linear[1])};
  // Doubles, because the cofactors of a quantized mesh's tiny scale vanish when squared as floats.
  const glm::dvec3 normal(cofactors * mesh.normals[vertex] * side);
  mesh.normals[vertex] = Vec3(normal / std::max(glm::length(normal), 1e-300));
  if (const std::span<float> tangent = tangent_of(mesh, vertex); !tangent.empty()) {
    set_direction(tangent, unit_or(linear * glm::make_vec3(tangent.data()), Vec3(0.0F)));
    tangent[3] *= side;
  }
}

void transform(Mesh& mesh, const glm::mat4& matrix) {
  if (matrix == glm::mat4(1.0F)) return;
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    transform_vertex(mesh, vertex, matrix);
  }
  if (glm::determinant(Mat3(matrix)) >= 0.0F) return;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
  }
}

void mend_normals(Mesh& mesh) {
  if (mesh.normals.empty()) add_flat_normals(mesh);
  for (Attribute& attribute : mesh.attributes) {
    std::ranges::replace_if(attribute.values, [](float v) { return !std::isfinite(v); }, 0.0F);
  }
  for (std::size_t vertex = 0; vertex < mesh.normals.size(); ++vertex) {
    const Vec3 normal = mesh.normals[vertex] = sound_unit(mesh.normals[vertex], {0, 1, 0});
    if (const std::span<float> tangent = tangent_of(mesh, vertex); !tangent.empty()) {
      set_direction(tangent, sound_unit(glm::make_vec3(tangent.data()), any_across(normal)));
      tangent[3] = tangent[3] < 0.0F ? -1.0F : 1.0F;
    }
  }
}

Mesh extract(const Mesh& mesh, std::span<const std::uint32_t> triangles) {
  constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> renumbered(mesh.positions.size(), unused);
  Mesh part = emptied(mesh);
  for (const std::size_t triangle : triangles) {
    for (const std::uint32_t vertex : std::span(mesh.indices).subspan(3 * triangle, 3)) {
      if (renumbered[vertex] == unused)
        renumbered[vertex] = add_between(part, mesh, vertex, vertex);
      part.indices.push_back(renumbered[vertex]);
    }
  }
  return part;
}

void tessellate(Mesh& mesh, Vec3 per_metre, std::size_t most_triangles) {
  std::unordered_map<std::uint64_t, std::uint32_t> middles;
  const auto middle_of = [&](std::uint32_t a, std::uint32_t b) {
    const auto [entry, is_new] =
        middles.try_emplace(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b));
    if (is_new) entry->second = add_between(mesh, mesh, a, b);
    return entry->second;
  };
  std::vector<std::uint32_t>& indices = mesh.indices;
  for (std::size_t first = 0; first < indices.size();) {
    std::array<float, 3> lengths{};
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 edge =
          mesh.positions[indices[first + i]] - mesh.positions[indices[first + (i + 1) % 3]];
      lengths[i] = glm::length(edge * per_metre);
    }
    const auto longest =
        static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin());
    if (lengths[longest] <= 1.0F) {
      first += 3;
      continue;
    }
    if (mesh.triangle_count() >= most_triangles) {
      refuse("splitting long triangles makes more than {}; set tessellate = false",
             limits::triangles);
    }
    const std::size_t next = first + (longest + 1) % 3;
    const std::uint32_t middle = middle_of(indices[first + longest], indices[next]);
    indices.insert(indices.end(), {middle, indices[next], indices[first + (longest + 2) % 3]});
    indices[next] = middle;
  }
  mend_normals(mesh);
}

}  // namespace crumple::authoring
