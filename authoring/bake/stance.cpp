#include "bake/stance.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "model/mesh_edits.h"
#include "model/node_names.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr float smallest_prop = 0.02F;  ///< m.
constexpr float largest_prop = 60.0F;

void keep_drawn_meshes(Model& model) {
  if (model.materials.empty()) model.materials.push_back({.name = "default"});
  std::erase_if(model.meshes, [](const Mesh& mesh) {
    return mesh.indices.empty() || is_collision(mesh) || level_of_detail(mesh) != 0;
  });
  if (model.meshes.empty()) refuse("the model has no triangles to draw at its finest level");
  if (model.triangle_count() > BakeSettings::most_triangles) {
    refuse("the model has {} triangles; allowed for scenery: up to {}", model.triangle_count(),
           BakeSettings::most_triangles);
  }
  for (Mesh& mesh : model.meshes) {
    check_mesh(mesh, model.materials.size());
    mend_normals(mesh);
  }
}

}  // namespace

void stand_up(Model& model, const Stance& stance, std::string_view what) {
  check_range("height", stance.height, 0.001F, largest_prop);
  check_range("heading", stance.heading, -100.0F, 100.0F);
  keep_drawn_meshes(model);
  const auto move_all = [&](const glm::mat4& matrix) {
    for (Mesh& mesh : model.meshes) transform(mesh, matrix);
  };
  const Quat upright(direction_of(stance.up), Vec3(0, 1, 0));
  move_all(glm::mat4_cast(glm::angleAxis(stance.heading, Vec3(0, 1, 0)) * upright));

  const Box box = model.bounds();
  if (stance.height && box.size().y <= 1e-6F * glm::length(box.size())) {
    refuse(
        "the model lies flat, so it has no height to scale; set up to the axis that should be "
        "upright");
  }
  const float scale = stance.height ? *stance.height / box.size().y : 1.0F;
  const Vec3 size = box.size() * scale;
  const float longest = std::max({size.x, size.y, size.z});
  if (!(longest >= smallest_prop && longest <= largest_prop)) {
    refuse("the {} is {:g} m across; allowed: {:g} to {:g} m. Set height to scale it", what,
           longest, smallest_prop, largest_prop);
  }
  move_all(glm::scale(glm::mat4(1.0F), Vec3(scale)));
}

void put_foot_at_origin(Model& model) {
  const Box box = model.bounds();
  // A lamp post stands on its foot, and not under the middle of its arm.
  const float fifth = box.min.y + 0.2F * box.size().y;
  const Box foot = box_where(model, [&](Vec3 point) { return point.y <= fifth; });
  move_by(model, -Vec3(foot.centre().x, box.min.y, foot.centre().z));
}

void move_by(Model& model, Vec3 offset) {
  for (Mesh& mesh : model.meshes) {
    for (Vec3& point : mesh.positions) point += offset;
  }
}

std::vector<Vec3> section_of(const Mesh& mesh, float height) {
  std::vector<Vec3> points;
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    const Vec3 from = mesh.positions[mesh.indices[corner]];
    const Vec3 to = mesh.positions[mesh.indices[corner / 3 * 3 + (corner + 1) % 3]];
    if ((from.y < height) != (to.y < height))
      points.push_back(glm::mix(from, to, (height - from.y) / (to.y - from.y)));
  }
  return points;
}

}  // namespace crumple::authoring
