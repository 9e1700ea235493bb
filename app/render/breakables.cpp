#include "render/breakables.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace crumple::app {
namespace {

void add_meshes(const GpuModel& model, Draw draw, std::vector<Draw>& draws) {
  draw.model = &model;
  for (draw.mesh = 0; draw.mesh < model.mesh_count(); ++draw.mesh) draws.push_back(draw);
}

void add_instances(const GpuModel& model, std::span<const Instance> instances,
                   std::vector<Draw>& draws) {
  if (!instances.empty()) add_meshes(model, {.instances = instances}, draws);
}

/// A mesh for each shard. Broken glass is greener than a pane, as its edges catch the light.
authoring::Model model_of_shards() {
  authoring::Model model{.materials = {{.name = "shard",
                                        .colour = {0.12F, 0.24F, 0.24F, 0.55F},
                                        .roughness = 0.2F,
                                        .alpha = authoring::Material::Alpha::blend}}};
  for (const PieceDescription& shard : shards()) {
    authoring::Mesh& mesh = model.meshes.emplace_back(
        authoring::Mesh{.positions = shard.hull, .indices = {0, 1, 2, 5, 4, 3}});
    for (const Vec3 corner : shard.hull) mesh.normals.emplace_back(0, 0, corner.z > 0.0F ? 1 : -1);
  }
  return model;
}

}  // namespace

glm::mat4 matrix_of(const Pose& pose) {
  glm::mat4 matrix = glm::mat4_cast(pose.rotation);
  matrix[3] = {Vec3(pose.position), 1.0F};
  return matrix;
}

Breakables::Kind& Breakables::kind_of(const Lab& lab, SceneryTypeId definition) {
  if (const auto found = kinds_.find(definition); found != kinds_.end()) return found->second;
  const std::shared_ptr<const SceneryModel>& source =
      std::ranges::find(lab.scenery(), definition, [](const PlacedScenery& group) {
        return group.placements.front().type;
      })->model;
  Kind kind{source, GpuModel(source->model())};
  if (const auto& coarse = source->coarse) kind.coarse.emplace(*coarse);
  if (const authoring::Prop* prop = source->prop()) {
    kind.pieces.reserve(prop->pieces.size());
    for (const authoring::Piece& piece : prop->pieces)
      kind.pieces.push_back(kind.whole.with_meshes(piece.meshes));
  }
  return kinds_.emplace(definition, std::move(kind)).first->second;
}

const GpuModel& Breakables::shard_model() {
  return shards_ ? *shards_ : shards_.emplace(model_of_shards());
}

void Breakables::add_scenery(const Lab& lab, Vec3 eye, Range range, std::vector<Draw>& draws) {
  for (auto& [definition, kind] : kinds_) {
    kind.near.clear();
    kind.far.clear();
  }
  found_.clear();
  lab.world().scenery().find_near(WorldPoint(eye), range.far, found_);
  for (const SceneryStatus& each : found_) {
    if (each.state == SceneryState::broken) continue;
    Kind& kind = kind_of(lab, each.placement.type);
    const Instance instance{matrix_of(each.look.pose), each.look.bend, each.look.bend_pivot,
                            each.look.bend_length, each.look.trodden};
    if (each.state == SceneryState::cracked) {
      add_meshes(kind.whole, {.to_world = instance.to_world, .crack = each.crack}, draws);
    } else {
      const bool is_far =
          kind.coarse && glm::distance(Vec3(each.look.pose.position), eye) > range.fine;
      (is_far ? kind.far : kind.near).push_back(instance);
    }
  }
  for (const auto& [definition, kind] : kinds_) {
    add_instances(kind.whole, kind.near, draws);
    if (kind.coarse) add_instances(*kind.coarse, kind.far, draws);
  }
}

void Breakables::add_debris(const Lab& lab, std::vector<Draw>& draws) {
  for (const DebrisPiece& piece : lab.world().debris()) {
    const glm::mat4 to_world = glm::scale(matrix_of(piece.pose), Vec3(piece.scale));
    if (piece.type) {
      add_meshes(kind_of(lab, piece.type).pieces.at(piece.piece), {.to_world = to_world}, draws);
    } else {
      draws.push_back({&shard_model(), piece.piece, to_world});
    }
  }
}

void Breakables::add_samples(const Lab& lab, const Pose& place, std::vector<Draw>& draws) {
  const glm::mat4 to_world = matrix_of(place);
  draws.push_back({&shard_model(), 0, to_world});
  for (const auto& [model, definition] : lab.definitions()) {
    Kind& kind = kind_of(lab, definition);
    kind.near = {{to_world}};
    add_instances(kind.whole, kind.near, draws);
    if (kind.coarse) add_instances(*kind.coarse, kind.near, draws);
    if (!kind.pieces.empty()) add_meshes(kind.pieces.front(), {.to_world = to_world}, draws);
    if (model->prop() != nullptr && model->prop()->profile.glass)
      add_meshes(kind.whole, {.to_world = to_world, .crack = Vec3(0.0F)}, draws);
  }
}

}  // namespace crumple::app
