#include <algorithm>
#include <cstring>
#include <numbers>
#include <stdexcept>

#include "benchmark.h"
#include "crumple/mesh_deformer.h"

namespace crumple::bench {
namespace {

constexpr std::uint32_t rings = 400;
constexpr std::uint32_t ring_size = 250;
constexpr std::size_t vertex_count = std::size_t{rings} * ring_size;
constexpr Box hull{{-0.9F, 0.2F, -2.3F}, {0.9F, 1.4F, 2.3F}};

struct Vertex {
  Vec3 position;
  Vec3 normal;
};

/// A rounded box the size of a car, as rings from tail to nose.
std::vector<Vertex> car_vertices() {
  const auto squarish = [](float x) { return std::copysign(std::pow(std::abs(x), 0.35F), x); };
  std::vector<Vertex> vertices;
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    const float along = 2.0F * (static_cast<float>(ring) + 0.5F) / rings - 1.0F;
    const float girth = std::pow(1.0F - std::pow(along, 8.0F), 0.3F);
    for (std::uint32_t step = 0; step < ring_size; ++step) {
      const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(step) / ring_size;
      const Vec3 unit{girth * squarish(std::cos(angle)), girth * squarish(std::sin(angle)), along};
      vertices.push_back(
          {hull.centre() + unit * hull.size() * 0.5F, glm::normalize(unit * unit * unit)});
    }
  }
  return vertices;
}

std::vector<std::uint32_t> car_indices() {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t a = 0; a + ring_size < vertex_count; ++a) {
    const std::uint32_t b = a / ring_size * ring_size + (a + 1) % ring_size;
    indices.insert(indices.end(), {a, b, b + ring_size, a, b + ring_size, a + ring_size});
  }
  return indices;
}

BodyDefinition car_definition() {
  return BodyDefinition::create({.collision = {CollisionShape::box(hull)}}).value();
}

/// What a game does without a lattice: push each vertex near the hit, then rebuild the normals.
void dent_vertices(std::span<const Vertex> rest, std::span<const std::uint32_t> indices,
                   const Hit& hit, std::span<Vertex> dented) {
  for (std::size_t i = 0; i < rest.size(); ++i) {
    const Vec3 offset = rest[i].position - hit.point;
    const float inside = std::max(1.0F - glm::dot(offset, offset), 0.0F);
    dented[i] = {rest[i].position + hit.direction * (0.2F * inside), Vec3(0.0F)};
  }
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    Vertex& a = dented[indices[i]];
    Vertex& b = dented[indices[i + 1]];
    Vertex& c = dented[indices[i + 2]];
    const Vec3 normal = glm::cross(b.position - a.position, c.position - a.position);
    a.normal += normal;
    b.normal += normal;
    c.normal += normal;
  }
  for (Vertex& vertex : dented) vertex.normal = glm::normalize(vertex.normal);
}

}  // namespace

Figures dent() {
  const std::vector<Vertex> rest = car_vertices();
  const std::vector<std::uint32_t> indices = car_indices();
  std::vector<Vertex> dented(vertex_count);
  const Hit hit{{0, 0.6F, hull.max.z}, {0, 0, -1}, 56.0F / 3.6F, {}, ContactFace::wall()};
  Body body(car_definition());
  // The repair is timed too, and so is the lattice's allocation at each first dent.
  const auto press = [&] {
    if (!body.hit(hit).value() || !body.repair()) throw std::logic_error("the press made no dent");
  };
  return compare(press, [&] { dent_vertices(rest, indices, hit, dented); });
}

Figures deform_mesh() {
  const std::vector<Vertex> rest = car_vertices();
  Body body(car_definition());
  // Crushed from every side, so that no vertex takes the shorter path of an untouched cell.
  for (const Vec3 outward : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0),
                             Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
    body.crush({hull.centre() + outward * (0.5F * hull.size() - 0.3F), -outward}).value();
  }
  DentField field;
  field.update(body);
  const MeshDeformer deformer =
      MeshDeformer::create(body.definition(),
                           {&rest[0].position.x, sizeof(Vertex), &rest[0].normal.x, sizeof(Vertex)},
                           vertex_count)
          .value();
  std::vector<Vertex> buffer(vertex_count);
  const VertexOutput output{&buffer[0].position.x, sizeof(Vertex), &buffer[0].normal.x,
                            sizeof(Vertex)};
  if (deformer.deform_changed(field, 0, output) != vertex_count)
    throw std::logic_error("some vertices are undented");
  return compare([&] { deformer.deform(field, output); },
                 [&] { std::memcpy(buffer.data(), rest.data(), vertex_count * sizeof(Vertex)); });
}

}  // namespace crumple::bench
