#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <map>
#include <utility>

#include "fit/names.h"
#include "fit/wheels.h"
#include "model/mesh_edits.h"

namespace crumple::authoring {
namespace {

/// Whether a loose piece lies within a wheel, however that is steered.
bool encloses(const Wheel& wheel, const Island& island, const Model& model) {
  const Vec3 offset = island.box.centre() - wheel.centre;
  if (std::abs(offset.x) > 0.75F * wheel.width ||
      glm::length(across(offset, {1, 0, 0})) > 0.85F * wheel.radius)
    return false;
  float furthest = 0.0F;
  island.for_each_corner(model, [&](Vec3 corner) {
    furthest = std::max(furthest, glm::distance(corner, wheel.centre));
  });
  return furthest < 1.05F * std::hypot(wheel.radius, 0.5F * wheel.width);
}

/// The triangles of one mesh by the index of their wheel, which is `wheels.size()` for none.
std::map<std::size_t, std::vector<std::uint32_t>> sort_triangles(const Model& model,
                                                                 std::span<const Island> islands,
                                                                 std::span<const Wheel> wheels) {
  const Mesh& mesh = model.meshes[islands.front().mesh];
  std::vector<std::size_t> listing;
  for (std::size_t wheel = 0; wheel < wheels.size(); ++wheel) {
    if (is_under(mesh, wheels[wheel].nodes)) listing.push_back(wheel);
  }
  std::map<std::size_t, std::vector<std::uint32_t>> by_wheel;
  for (const Island& island : islands) {
    if (listing.empty()) {
      const auto wheel = std::ranges::find_if(
          wheels, [&](const Wheel& each) { return encloses(each, island, model); });
      std::ranges::copy(
          island.triangles,
          std::back_inserter(by_wheel[static_cast<std::size_t>(wheel - wheels.begin())]));
      continue;
    }
    for (const std::uint32_t triangle : island.triangles) {
      const auto distance = [&](std::size_t wheel) {
        return glm::distance(wheels[wheel].centre, centre_of(mesh, triangle));
      };
      by_wheel[std::ranges::min(listing, {}, distance)].push_back(triangle);
    }
  }
  return by_wheel;
}

void straighten(Model& model, std::span<const MeshRole> roles, std::size_t wheel, Vec3 centre) {
  std::vector<Mesh*> meshes;
  std::vector<Vec3> points;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    if (roles[index].role != Role::wheel || roles[index].index != wheel) continue;
    meshes.push_back(&model.meshes[index]);
    std::ranges::copy(meshes.back()->positions, std::back_inserter(points));
  }
  const float angle = straightening_of(points).first;
  if (angle == 0.0F) return;
  const glm::mat4 turn = glm::translate(
      glm::rotate(glm::translate(glm::mat4(1.0F), centre), angle, {0, 1, 0}), -centre);
  for (Mesh* mesh : meshes) transform(*mesh, turn);
}

}  // namespace

std::pair<float, float> straightening_of(std::span<const Vec3> points) {
  const std::vector<Vec3> corners = hull_corners(points, 0.001F, 96);
  const auto width_at = [&](float angle) {
    Box box;
    for (const Vec3 corner : corners)
      box.add(Vec3(corner.x * std::cos(angle) + corner.z * std::sin(angle)));
    return corners.empty() ? 0.0F : box.size().x;
  };
  float best = 0.0F;
  for (int degrees = -45; degrees <= 45; ++degrees) {
    const float angle = glm::radians(static_cast<float>(degrees));
    if (width_at(angle) < width_at(best)) best = angle;
  }
  if (width_at(best) > 0.93F * width_at(0.0F)) best = 0.0F;
  return {best, width_at(best)};
}

std::vector<MeshRole> separate_wheels(Model& model, std::span<const Island> islands,
                                      std::span<const Wheel> wheels) {
  std::vector<Mesh> meshes;
  std::vector<MeshRole> roles;
  for (std::size_t index = 0; index < model.meshes.size(); ++index) {
    const auto own = std::ranges::equal_range(islands, index, {}, &Island::mesh);
    const auto by_wheel = sort_triangles(model, own, wheels);
    Mesh& mesh = model.meshes[index];
    const int level = level_of_detail(mesh);
    for (const auto& [wheel, triangles] : by_wheel) {
      roles.push_back(wheel < wheels.size() ? MeshRole{Role::wheel, wheel, level}
                                            : MeshRole{Role::body, 0, level});
      meshes.push_back(by_wheel.size() == 1 ? std::exchange(mesh, {}) : extract(mesh, triangles));
    }
  }
  model.meshes = std::move(meshes);
  for (std::size_t wheel = 0; wheel < wheels.size(); ++wheel)
    straighten(model, roles, wheel, wheels[wheel].centre);
  return roles;
}

}  // namespace crumple::authoring
