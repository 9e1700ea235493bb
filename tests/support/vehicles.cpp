#include "support/vehicles.h"

#include <numbers>

#include "crumple/content.h"

namespace crumple::testing {

using authoring::Mesh;

Mesh box_mesh(const std::string& name, const Box& box, std::size_t material) {
  return {.path = {name},
          .material = material,
          .positions = CollisionShape::box(box).points,
          .indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                      2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
}

Mesh wheel_mesh(const std::string& name, Vec3 centre) {
  constexpr std::uint32_t count = 32;
  Mesh mesh{{name}};
  for (std::uint32_t a = 0; a < count; a += 2) {
    const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(a) / count;
    for (const float x : {-0.1F, 0.1F})
      mesh.positions.push_back(centre + Vec3(x, 0.35F * std::cos(angle), 0.35F * std::sin(angle)));
    const std::uint32_t b = (a + 2) % count;
    mesh.indices.insert(mesh.indices.end(), {a, b, a + 1, a + 1, b, b + 1});
  }
  return mesh;
}

void merge(Mesh& to, const Mesh& from) {
  for (const std::uint32_t index : from.indices)
    to.indices.push_back(index + static_cast<std::uint32_t>(to.positions.size()));
  to.positions.insert(to.positions.end(), from.positions.begin(), from.positions.end());
}

authoring::Model box_car_model() {
  return {.meshes = {box_mesh("shell", car_box), wheel_mesh("wheel_front_l", {0.8F, 0.35F, 1.3F}),
                     wheel_mesh("wheel_front_r", {-0.8F, 0.35F, 1.3F}),
                     wheel_mesh("wheel_rear_l", {0.8F, 0.35F, -1.3F}),
                     wheel_mesh("wheel_rear_r", {-0.8F, 0.35F, -1.3F})},
          .materials = {{.name = "paint"}, {.name = "glass"}}};
}

authoring::Vehicle box_car(const Profile& profile) {
  return must(authoring::fit(
      box_car_model(),
      {.mass = 1500.0F, .profile = profile, .keep_zones = true, .keep_max_displacement = true}));
}

const authoring::Vehicle& sedan() {
  static const authoring::Vehicle vehicle =
      must(authoring::fit(content::sedan_model(), content::sedan_settings()));
  return vehicle;
}

}  // namespace crumple::testing
