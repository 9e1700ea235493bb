#include "render/studio.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "crumple/content.h"
#include "render/framing.h"

namespace crumple::app {
namespace {

constexpr int picture_width = 1602;
constexpr int main_height = 720;
constexpr int small_height = 340;
constexpr int rule = 3;
constexpr int small_width = (picture_width - 2 * rule) / 3;

glm::mat4 matrix_of(const Pose& pose) {
  glm::mat4 matrix = glm::mat4_cast(pose.rotation);
  matrix[3] = {Vec3(pose.position), 1.0F};
  return matrix;
}

void paste(const authoring::Pixels& from, authoring::Pixels& to, int x, int y) {
  for (std::ptrdiff_t row = 0; row < from.height; ++row) {
    std::copy_n(from.rgba.begin() + 4 * row * from.width, 4 * from.width,
                to.rgba.begin() + 4 * ((y + row) * to.width + x));
  }
}

}  // namespace

Studio::Studio(Lab& lab)
    : lab_(lab),
      atlas_(lab.world().update_atlas()),
      atlas_texture_(atlas_),
      ground_(content::ground_model()) {
  atlas_texture_.upload(atlas_);
  for (const Car& car : lab.cars()) vehicles_.try_emplace(car.vehicle, car.vehicle->model);
  for (const PlacedObstacle& placed : lab.obstacles()) {
    const Vec3 size = placed.obstacle.size;
    obstacles_.emplace_back(placed.obstacle.shape == Obstacle::Shape::pole
                                ? content::pole_model(size.x, size.y)
                                : content::wall_model(size));
  }
}

void Studio::add_car(const Car& car, const Pose& pose, std::vector<Draw>& draws) const {
  const glm::mat4 to_world = matrix_of(pose);
  const std::vector<Pose> wheels = lab_.wheel_poses(car);
  for (std::size_t mesh = 0; mesh < car.vehicle->roles.size(); ++mesh) {
    const authoring::MeshRole& role = car.vehicle->roles[mesh];
    if (role.level_of_detail != 0) continue;
    Draw& draw = draws.emplace_back(Draw{&vehicles_.at(car.vehicle), mesh, to_world});
    if (role.role == authoring::Role::wheel) draw.to_world *= matrix_of(wheels[role.index]);
    if (car.vehicle->deforms(mesh)) draw.slot = atlas_.constants(car.id.value);
    draw.wrinkles = role.role != authoring::Role::glass;
  }
}

std::vector<Draw> Studio::draws_of(const Car* only) const {
  std::vector<Draw> draws{{.model = &ground_, .casts_shadow = false}};
  for (const Car& car : lab_.cars()) {
    if (only == nullptr) add_car(car, lab_.state(car.rigid_body).pose, draws);
    if (only == &car) add_car(car, righted_pose(lab_, car), draws);
  }
  for (std::size_t index = 0; only == nullptr && index < obstacles_.size(); ++index) {
    const glm::mat4 to_world = matrix_of(lab_.state(lab_.obstacles()[index].rigid_body).pose);
    for (std::size_t mesh = 0; mesh < obstacles_[index].mesh_count(); ++mesh)
      draws.push_back({&obstacles_[index], mesh, to_world});
  }
  return draws;
}

authoring::Pixels Studio::picture() {
  atlas_texture_.upload(lab_.world().update_atlas());
  authoring::Pixels picture{picture_width, main_height + rule + small_height, {}};
  picture.rgba.resize(
      4 * static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height), 255);

  // An obstacle stands where the camera must be to see the damage, so close views leave it out.
  const Car& first = lab_.cars().front();
  const Car& last = lab_.cars().back();
  const float wide = static_cast<float>(picture_width) / main_height;
  paste(renderer_.photograph(draws_of(&first), atlas_texture_.name(),
                             view_of_damage(lab_, first, 1.0F, wide), picture_width, main_height),
        picture, 0, 0);

  const float narrow = static_cast<float>(small_width) / small_height;
  const std::array<std::pair<const Car*, View>, 3> shots{
      {{&last, view_of_damage(lab_, last, -0.5F, narrow)},
       {nullptr, view_of_scene(lab_, {-1, 0.08F, -0.12F}, narrow)},
       {nullptr, view_of_scene(lab_, {-0.02F, 1, 0}, narrow)}}};
  int x = 0;
  for (const auto& [only, view] : shots) {
    paste(renderer_.photograph(draws_of(only), atlas_texture_.name(), view, small_width,
                               small_height),
          picture, x, main_height + rule);
    x += small_width + rule;
  }
  return picture;
}

authoring::Pixels Studio::film_frame(int width, int height) {
  atlas_texture_.upload(lab_.world().update_atlas());
  const Car& car = lab_.cars().front();
  const Vec3 centre(lab_.state(car.rigid_body).centre_of_mass);
  const Vec3 target = glm::mix(film_target_.value_or(centre), centre, 0.4F);
  film_target_ = target;
  const View view = view_from({-1, 0.3F, -0.25F}, target, 1.7F * glm::length(car.vehicle->size));
  return renderer_.photograph(draws_of(nullptr), atlas_texture_.name(), view, width, height);
}

}  // namespace crumple::app
