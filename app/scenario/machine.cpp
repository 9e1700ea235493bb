#include "scenario/machine.h"

#include <algorithm>
#include <utility>

#include "crumple/content.h"
#include "failure.h"

namespace crumple::app {
namespace {

constexpr float crusher_delay = 1.0F;  ///< s.
constexpr float plate_speed = 1.2F;    ///< m/s through air, and through metal.
constexpr float pressing_speed = 0.3F;
constexpr float press_stride = 0.02F;  ///< m between crushes.
constexpr float rinse_interval = 0.1F;

}  // namespace

Machine::Machine(MachinePlace place, Lab& lab)
    : place_(std::move(place)), plate_height_(place_.size.y), pressed_to_(plate_height_) {
  constexpr float post = content::machine_post;
  for (const float x : {-0.5F, 0.5F}) {
    for (const float z : {-0.5F, 0.5F}) {
      const Vec3 centre = Vec3(x, 0.5F, z) * (place_.size + Vec3(post, 0, -post));
      lab.add_obstacle(place_.name, {.size = {post, place_.size.y, post},
                                     .pose = {place_.pose.to_world(centre), place_.pose.rotation}});
    }
  }
}

bool Machine::holds(const Lab& lab, const Car& car, float margin) const {
  const Vec3 centre = place_.pose.to_body(lab.state(car.rigid_body).centre_of_mass);
  return std::abs(centre.x) < 0.5F * place_.size.x && centre.y < place_.size.y &&
         std::abs(centre.z) < 0.5F * place_.size.z + margin;
}

void Machine::crush(Lab& lab, float seconds) {
  const auto inside = std::ranges::find_if(
      lab.cars(), [&](const Car& car) { return holds(lab, car, -0.2F * place_.size.z); });
  if (inside == lab.cars().end()) {
    is_spent_ = false;
    lowest_.reset();
  }
  const bool stands = inside != lab.cars().end() && lab.speed(*inside) < 0.3F;
  waited_ = stands && !is_spent_ ? waited_ + seconds : 0.0F;
  if (waited_ > crusher_delay) {
    const Profile& profile = lab.body(*inside).definition().profile();
    const float tall = inside->vehicle->size.y;
    lowest_ = profile.dents ? std::max(tall - profile.max_displacement, 0.6F * tall) : tall;
    is_spent_ = true;
  }
  if (!lowest_) {
    plate_height_ = pressed_to_ = std::min(plate_height_ + plate_speed * seconds, place_.size.y);
    return;
  }

  const bool presses = plate_height_ < inside->vehicle->size.y + 0.1F;
  plate_height_ =
      std::max(plate_height_ - (presses ? pressing_speed : plate_speed) * seconds, *lowest_);
  const bool is_down = plate_height_ == *lowest_;
  if (is_down) lowest_.reset();
  // A client's plate only looks as if it presses.
  if (!presses || !lab.is_authority() || (!is_down && pressed_to_ - plate_height_ < press_stride))
    return;
  pressed_to_ = plate_height_;
  const Pose pose = lab.state(inside->rigid_body).pose;
  or_throw<RunFailed>(
      lab.world().crush(inside->id, {pose.to_body(place_.pose.to_world({0, plate_height_, 0})),
                                     pose.direction_to_body({0, -1, 0})}));
}

void Machine::wash(Lab& lab, float seconds) {
  const auto is_washed = [&](const Car& car) {
    return holds(lab, car, 0.5F * car.vehicle->size.z);
  };
  if (std::ranges::none_of(lab.cars(), is_washed)) return;
  brush_angle_ = std::fmod(brush_angle_ + 9.0F * seconds, glm::radians(360.0F));
  waited_ += seconds;
  if (waited_ < rinse_interval - 1e-4F || !lab.is_authority()) return;

  const float share = 1.0F - std::exp(-4.0F * std::exchange(waited_, 0.0F));
  const WorldPoint middle = place_.pose.to_world({0, 0.7F, 0});
  for (const Car& car : lab.cars()) {
    if (!is_washed(car)) continue;
    const Vec3 centre = lab.state(car.rigid_body).pose.to_body(middle);
    or_throw<RunFailed>(lab.world().wash(car.id, {share, centre, 0.42F * place_.size.z, 0.85F}));
  }
}

void Machine::step(Lab& lab, float seconds) {
  if (place_.kind == MachinePlace::Kind::crusher) {
    crush(lab, seconds);
  } else {
    wash(lab, seconds);
  }
}

}  // namespace crumple::app
