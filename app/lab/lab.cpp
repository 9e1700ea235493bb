#include "lab/lab.h"

#include "console.h"
#include "failure.h"

namespace crumple::app {

Lab::Lab(std::string engine, const WorldSettings& settings)
    : engine_(std::move(engine)),
      arena_(make_arena(engine_)),
      world_(or_throw<BadInput>(
          World::create(arena_->physics(), {.settings = settings, .log = warn}))) {}

Car Lab::add_car(std::string name, const authoring::Vehicle& vehicle, const Pose& pose) {
  const RigidBodyId rigid_body = arena_->add_car(vehicle, pose);
  const BodyId id = or_throw<BadInput>(
      world_.add_body({.rigid_body = rigid_body, .definition = vehicle.definition}));
  arena_->attach_wheels(rigid_body);
  return cars_.emplace_back(Car{std::move(name), &vehicle, rigid_body, id});
}

RigidBodyId Lab::add_obstacle(std::string name, const Obstacle& obstacle) {
  return obstacles_
      .emplace_back(PlacedObstacle{std::move(name), obstacle, arena_->add_obstacle(obstacle)})
      .rigid_body;
}

void Lab::step(float seconds) {
  std::map<RigidBodyId, Pose> before;
  for (const Car& car : cars_) before[car.rigid_body] = state(car.rigid_body).pose;

  world_.before_step(seconds);
  arena_->step(seconds);
  world_.after_step();

  for (const Car& car : cars_) {
    const Pose after = state(car.rigid_body).pose;
    const auto travel = [&](float end) {
      const Vec3 point = car.vehicle->size * Vec3(0.0F, 0.5F, end);
      return glm::distance(before[car.rigid_body].to_world(point), after.to_world(point));
    };
    speeds_[car.rigid_body] = static_cast<float>(std::max(travel(0.5F), travel(-0.5F))) / seconds;
  }
  const Events events = world_.events();
  dents_.insert(dents_.end(), events.dents.begin(), events.dents.end());
  for (const SensorEvent& event : events.sensors) sensor_events_.emplace_back(time_, event);
  time_ += static_cast<double>(seconds);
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
