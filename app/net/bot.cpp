#include "net/bot.h"

#include <algorithm>

namespace crumple::app {
namespace {

constexpr float chase_time = 6.0F;
constexpr float ramming_speed = 14.0F;

}  // namespace

Controls Bot::drive(const Lab& lab, float seconds) {
  const std::vector<Car>& cars = lab.cars();
  if (cars.size() < 2) return {.throttle = 0.4F, .steer = 0.5F};
  chase_left_ -= seconds;
  if (chase_left_ <= 0.0F) {
    const std::size_t count = group_ > 0 ? group_ : cars.size();
    prey_ = car_ - car_ % count + (car_ + 1 + random_() % (count - 1)) % count;
    chase_left_ = chase_time;
  }
  const RigidBodyState own = lab.state(cars[car_].rigid_body);
  const RigidBodyState prey = lab.state(cars[prey_].rigid_body);
  const Vec3 target =
      own.pose.to_body(prey.centre_of_mass + WorldPoint(0.5F * prey.linear_velocity));
  const float steer = std::clamp(-2.0F * std::atan2(target.x, target.z), -1.0F, 1.0F);
  const float speed = own.pose.direction_to_body(own.linear_velocity).z;
  stuck_ = stuck_ < 0.0F || speed < 1.0F ? stuck_ + seconds : 0.0F;
  if (stuck_ > 1.0F) stuck_ = -1.8F;
  if (stuck_ < 0.0F) return {.throttle = -1.0F, .steer = -steer};
  return {.throttle = speed < ramming_speed ? 1.0F : 0.0F, .steer = steer};
}

}  // namespace crumple::app
