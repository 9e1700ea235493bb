#include "render/studio.h"

#include <algorithm>

#include "render/framing.h"

namespace crumple::app {
namespace {

constexpr int picture_width = 1602;
constexpr int main_height = 720;
constexpr int small_height = 340;
constexpr float wide = static_cast<float>(picture_width) / main_height;
constexpr int rule = 3;
constexpr int small_width = (picture_width - 2 * rule) / 3;

void paste(const authoring::Pixels& from, authoring::Pixels& to, int x, int y) {
  for (std::ptrdiff_t row = 0; row < from.height; ++row) {
    std::copy_n(from.rgba.begin() + 4 * row * from.width, 4 * from.width,
                to.rgba.begin() + 4 * ((y + row) * to.width + x));
  }
}

}  // namespace

authoring::Pixels Studio::photograph(const Car* only, const View& view, int width, int height) {
  const Lab& lab = stage_.lab();
  scene_.update_atlas();
  std::vector<Draw> draws;
  scene_.add_ground(view.target, draws);
  for (const Car& car : lab.cars()) {
    if (only == nullptr) scene_.add_car(car, lab.state(car.rigid_body).pose, 0, draws);
    if (only == &car) scene_.add_car(car, righted_pose(lab, car), 0, draws);
  }
  scene_.breakables().add_debris(lab, draws);
  if (only == nullptr) {
    scene_.add_scenery(draws);
    scene_.breakables().add_scenery(lab, view.eye, {}, draws);
  }
  return renderer_.photograph(draws, scene_.atlas(), view, width, height, &particles_.particles());
}

authoring::Pixels Studio::picture() {
  const Lab& lab = stage_.lab();
  const std::optional<WorldPoint> eye = stage_.scenario().view;
  if (lab.cars().empty()) {
    const View plain = view_from_point(lab, eye.value_or(spare_view));
    return photograph(nullptr, eye ? plain : view_of_breakage(lab, wide).value_or(plain),
                      picture_width, main_height);
  }
  authoring::Pixels picture{picture_width, main_height + rule + small_height, {}};
  picture.rgba.resize(
      4 * static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height), 255);

  // An obstacle stands where the camera must be to see the damage, so close views leave it out.
  const Car& first = lab.cars().front();
  const Car& last = lab.cars().back();
  const std::optional<View> overview =
      eye ? view_from_point(lab, *eye) : view_of_breakage(lab, wide);
  paste(photograph(overview ? nullptr : &first,
                   overview.value_or(view_of_damage(lab, first, 1.0F, wide)), picture_width,
                   main_height),
        picture, 0, 0);

  const float narrow = static_cast<float>(small_width) / small_height;
  const std::array<std::pair<const Car*, View>, 3> shots{
      {{&last, view_of_damage(lab, last, overview ? 1.0F : -0.5F, narrow)},
       {nullptr, view_of_scene(lab, {-1, 0.08F, -0.12F}, narrow)},
       {nullptr, view_of_scene(lab, {-0.02F, 1, 0}, narrow)}}};
  int x = 0;
  for (const auto& [only, view] : shots) {
    paste(photograph(only, view, small_width, small_height), picture, x, main_height + rule);
    x += small_width + rule;
  }
  return picture;
}

authoring::Pixels Studio::film_frame(int width, int height) {
  const Lab& lab = stage_.lab();
  const std::optional<WorldPoint> eye = stage_.scenario().view;
  if (eye || lab.cars().empty()) {
    return photograph(nullptr, view_from_point(lab, eye.value_or(spare_view)), width, height);
  }
  const Car& car = lab.cars().front();
  const Vec3 centre(lab.state(car.rigid_body).centre_of_mass);
  const Vec3 target = glm::mix(film_target_.value_or(centre), centre, 0.4F);
  film_target_ = target;
  const Vec3 offset = film_offset(*car.vehicle);
  return photograph(nullptr, view_from(offset, target, glm::length(offset)), width, height);
}

}  // namespace crumple::app
