#include "lab/lab.h"

#include <chrono>
#include <glm/gtc/quaternion.hpp>

#include "console.h"
#include "failure.h"

namespace crumple::app {

Lab::Lab(std::string engine, const WorldSettings& settings, std::uint32_t seed)
    : engine_(std::move(engine)),
      arena_(make_arena(engine_)),
      world_(or_throw<BadInput>(
          World::create(arena_->physics(), {.settings = settings, .log = warn, .seed = seed}))) {}

Car Lab::add_car(std::string name, const authoring::Vehicle& vehicle, const Pose& pose,
                 std::optional<Vec3> colour) {
  const RigidBodyId rigid_body = arena_->add_car(vehicle, pose);
  const BodyId id = or_throw<BadInput>(
      world_.add_body({.rigid_body = rigid_body, .definition = vehicle.definition}));
  arena_->attach_wheels(rigid_body);
  return cars_.emplace_back(Car{std::move(name), &vehicle, rigid_body, id, colour});
}

RigidBodyId Lab::add_obstacle(std::string name, const Obstacle& obstacle) {
  return obstacles_
      .emplace_back(PlacedObstacle{std::move(name), obstacle, arena_->add_obstacle(obstacle)})
      .rigid_body;
}

void Lab::step(float seconds) {
  for (const Car& car : cars_) earlier_poses_[car.rigid_body] = state(car.rigid_body).pose;

  world_.before_step(seconds);
  const auto start = std::chrono::steady_clock::now();
  arena_->step(seconds);
  physics_time_ = std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count();
  world_.after_step();

  for (const Car& car : cars_) {
    const Pose after = state(car.rigid_body).pose;
    const auto travel = [&](float end) {
      const Vec3 point = car.vehicle->size * Vec3(0.0F, 0.5F, end);
      return glm::distance(earlier_poses_[car.rigid_body].to_world(point), after.to_world(point));
    };
    speeds_[car.rigid_body] = static_cast<float>(std::max(travel(0.5F), travel(-0.5F))) / seconds;
  }
  const Events events = world_.events();
  dents_.insert(dents_.end(), events.dents.begin(), events.dents.end());
  for (const SensorEvent& event : events.sensors) {
    const Profile& profile = world_.body(event.body.body)->definition().profile();
    sensor_events_.push_back({time_, profile.sensors[event.sensor].name, event});
  }
  for (const WheelSurfaceEvent& event : events.wheel_surfaces)
    wheel_events_.emplace_back(event.surface, event);
  time_ += static_cast<double>(seconds);
}

void Lab::trim_events(std::size_t count) {
  const auto trim = [&](auto& events) {
    if (events.size() > count)
      events.erase(events.begin(), events.end() - static_cast<std::ptrdiff_t>(count));
  };
  trim(dents_);
  trim(sensor_events_);
  trim(wheel_events_);
}

Pose Lab::pose(const Car& car, float share) const {
  const Pose now = state(car.rigid_body).pose;
  if (share >= 1.0F || !earlier_poses_.contains(car.rigid_body)) return now;
  const Pose& before = earlier_poses_.at(car.rigid_body);
  // A car that has been put somewhere else did not pass through what lies between.
  if (glm::distance(before.position, now.position) > 5.0) return now;
  return {glm::mix(before.position, now.position, static_cast<double>(share)),
          glm::slerp(before.rotation, now.rotation, share)};
}

RigidBodyState Lab::state(RigidBodyId body) const {
  const std::optional<RigidBodyState> state = arena_->physics().state(body);
  if (!state || !is_finite(Vec3(state->pose.position) + state->linear_velocity)) {
    throw RunFailed("the physics engine has lost " + name_of(body));
  }
  return *state;
}

float Lab::speed(const Car& car) const {
  return speeds_.contains(car.rigid_body) ? speeds_.at(car.rigid_body) : 0.0F;
}

std::string Lab::name_of(RigidBodyId body) const {
  for (const Car& car : cars_) {
    if (car.rigid_body == body) return car.name;
  }
  for (const PlacedObstacle& obstacle : obstacles_) {
    if (obstacle.rigid_body == body) return obstacle.name;
  }
  return "ground";
}

std::vector<Pose> Lab::wheel_poses(const Car& car) const {
  std::vector<Pose> poses;
  for (const authoring::Wheel& wheel : car.vehicle->wheels) {
    const Pose place = arena_->wheel_place(car.rigid_body, poses.size());
    poses.push_back({place.to_world(-wheel.centre), place.rotation});
  }
  return poses;
}

}  // namespace crumple::app
