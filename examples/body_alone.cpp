// Dents a mesh with no physics engine: make a body, hit it, and write the dents into vertices.

#include <cstdio>

#include "crumple/mesh_deformer.h"

namespace {

struct Vertex {
  crumple::Vec3 position;
  crumple::Vec3 normal;
};

int report(const crumple::Error& error) {
  std::puts(error.message.c_str());
  return 1;
}

}  // namespace

int main() {
  // The game's mesh: here, a row of vertices along the front bumper.
  std::vector<Vertex> vertices;
  for (int i = -3; i <= 3; ++i)
    vertices.push_back({{0.3F * static_cast<float>(i), 0.5F, 2.2F}, {0, 0, 1}});

  // Once for each kind of car, and shared by all of that kind.
  const auto definition = crumple::BodyDefinition::create(
      {.collision = {crumple::CollisionShape::box({{-0.9F, 0.2F, -2.2F}, {0.9F, 1.4F, 2.2F}})}});
  if (!definition) return report(definition.error());
  const crumple::VertexInput rest{&vertices[0].position.x, sizeof(Vertex), &vertices[0].normal.x,
                                  sizeof(Vertex)};
  const auto deformer = crumple::MeshDeformer::create(definition.value(), rest, vertices.size());
  if (!deformer) return report(deformer.error());

  // For each car.
  crumple::Body body(definition.value());
  crumple::DentField field;

  const auto hit = body.hit({.point = {0, 0.5F, 2.2F},
                             .direction = {0, 0, -1},
                             .speed = 6.0F,
                             .face = crumple::ContactFace::pole(0.127F)});
  if (!hit) return report(hit.error());

  const std::uint32_t drawn = field.revision();
  if (field.update(body)) {
    deformer->deform_changed(
        field, drawn,
        {&vertices[0].position.x, sizeof(Vertex), &vertices[0].normal.x, sizeof(Vertex)});
  }
  for (const Vertex& vertex : vertices)
    std::printf("x %+.2f: in by %.3f m\n", vertex.position.x, 2.2F - vertex.position.z);
  return vertices[3].position.z < 2.05F && vertices[0].position.z > 2.19F ? 0 : 1;
}
