#pragma once

#include <map>

#include "crumple/world.h"
#include "lab/arena.h"

namespace crumple::app {

struct Car {
  std::string name;
  const authoring::Vehicle* vehicle = nullptr;
  RigidBodyId rigid_body;
  BodyId id;
};

struct PlacedObstacle {
  std::string name;
  Obstacle obstacle;
  RigidBodyId rigid_body;
};

/// An arena with a Crumple world attached, stepped as a game would step them. It keeps the events.
class Lab {
 public:
  explicit Lab(std::string engine, const WorldSettings& settings = {});

  /// `vehicle` must outlive the lab.
  Car add_car(std::string name, const authoring::Vehicle& vehicle, const Pose& pose = {});
  RigidBodyId add_obstacle(std::string name, const Obstacle& obstacle);
  void step(float seconds);

  const std::string& engine() const { return engine_; }
  Arena& arena() const { return *arena_; }
  World& world() { return world_; }
  const World& world() const { return world_; }
  const std::vector<Car>& cars() const { return cars_; }
  const std::vector<PlacedObstacle>& obstacles() const { return obstacles_; }
  const std::vector<DentEvent>& dents() const { return dents_; }
  /// With the time of each.
  const std::vector<std::pair<double, SensorEvent>>& sensor_events() const {
    return sensor_events_;
  }
  double time() const { return time_; }

  const Body& body(const Car& car) const { return *world_.body(car.id); }
  RigidBodyState state(RigidBodyId body) const;
  /// m/s of its faster end over the last step. A resting car's own velocity is not zero on
  /// Bullet, whose springs push between steps.
  float speed(const Car& car) const;
  /// That of a car or an obstacle, or "ground".
  std::string name_of(RigidBodyId body) const;
  /// Each carries a wheel from where it was modelled to where it is now, in body space.
  std::vector<Pose> wheel_poses(const Car& car) const;

 private:
  std::string engine_;
  std::unique_ptr<Arena> arena_;
  World world_;
  std::vector<Car> cars_;
  std::vector<PlacedObstacle> obstacles_;
  std::vector<DentEvent> dents_;
  std::vector<std::pair<double, SensorEvent>> sensor_events_;
  std::map<RigidBodyId, float> speeds_;
  double time_ = 0.0;
};

}  // namespace crumple::app
