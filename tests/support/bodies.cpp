#include "support/bodies.h"

namespace crumple::testing {

BodyDefinition box_definition(const Profile& profile) {
  return must(
      BodyDefinition::create({profile, {CollisionShape::box(car_box)}, {{{0.8F, 0.35F, 1.6F}}}}));
}

Profile deep_profile() { return {.max_dent_per_hit = 1.0F, .max_displacement = 1.2F}; }

float formula_depth(const Profile& profile, float speed) {
  return std::clamp(0.03F * (speed - 0.5F), 0.0F, profile.max_dent_per_hit);
}

Hit wall_hit(float speed, Vec3 point, Vec3 direction) {
  return {point, direction, speed, {}, ContactFace::wall()};
}

Hit pole_hit(float speed, Vec3 point, Vec3 direction) {
  return {point, direction, speed, {}, ContactFace::pole(0.127F)};
}

float depth_at(const Body& body, Vec3 point, Vec3 direction) {
  return glm::dot(body.damage_at(point).displacement, direction);
}

Hit random_hit(const Body& body, Dice& dice) {
  const Box unit{Vec3(-1.0F), Vec3(1.0F)};
  const int axis = dice.below(3);
  const bool is_far = dice.below(2) == 0;
  Vec3 point = dice.in(car_box);
  point[axis] = is_far ? car_box.max[axis] : car_box.min[axis];
  Vec3 direction = dice.in(unit);
  direction[axis] = is_far ? -1.0F : 1.0F;
  Hit hit{point + body.displacement_at(point), direction, dice.between(1, 30),
          dice.in(unit) * 16.0F};
  const std::array faces{ContactFace::wall(), ContactFace::pole(0.125F), ContactFace::wedge()};
  if (const auto kind = static_cast<std::size_t>(dice.below(4)); kind < faces.size())
    hit.face = faces[kind];
  return hit;
}

std::vector<Command> batter(Body& body, int hits, unsigned seed) {
  Dice dice(seed);
  std::vector<Command> commands;
  for (int i = 0; i < hits; ++i) {
    // A hit on metal that has been folded out of the lattice may be refused.
    const Result<std::optional<Command>> done = body.hit(random_hit(body, dice));
    if (const std::optional<Command> command = done ? done.value() : std::nullopt)
      commands.push_back(*command);
  }
  return commands;
}

std::vector<Vertex> box_vertices(int per_side) {
  std::vector<Vertex> vertices;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    for (int i = 0; i < per_side * per_side; ++i) {
      glm::ivec3 node;
      node[axis] = face % 2 * (per_side - 1);
      node[(axis + 1) % 3] = i % per_side;
      node[(axis + 2) % 3] = i / per_side;
      Vec3 normal(0.0F);
      normal[axis] = face % 2 == 0 ? -1.0F : 1.0F;
      vertices.push_back(
          {car_box.min + car_box.size() * Vec3(node) / static_cast<float>(per_side - 1), normal});
    }
  }
  return vertices;
}

MeshDeformer deformer_for(const BodyDefinition& definition, const std::vector<Vertex>& vertices) {
  const VertexInput input{&vertices[0].position.x, sizeof(Vertex), &vertices[0].normal.x,
                          sizeof(Vertex)};
  return must(MeshDeformer::create(definition, input, vertices.size()));
}

VertexOutput streams_of(std::vector<Vertex>& vertices) {
  return {&vertices[0].position.x, sizeof(Vertex), &vertices[0].normal.x, sizeof(Vertex)};
}

std::vector<Vertex> deformed(const Body& body, std::vector<Vertex> vertices) {
  DentField field;
  field.update(body);
  const MeshDeformer deformer = deformer_for(body.definition(), vertices);
  std::ranges::fill(vertices, Vertex{});
  deformer.deform(field, streams_of(vertices));
  return vertices;
}

}  // namespace crumple::testing
