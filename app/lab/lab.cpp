#include "lab/lab.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <glm/gtc/quaternion.hpp>

#include "console.h"
#include "failure.h"

namespace crumple::app {

Lab::Lab(std::string engine, const WorldSettings& settings, std::uint32_t seed, NetworkRole role)
    : engine_(std::move(engine)),
      role_(role),
      arena_(make_arena(engine_)),
      world_(or_throw<BadInput>(World::create(
          arena_->physics(), {.settings = settings, .log = warn, .seed = seed, .role = role}))) {}

Car Lab::add_car(std::string name, const authoring::Vehicle& vehicle, const Pose& pose,
                 std::optional<Vec3> colour) {
  const RigidBodyId rigid_body = arena_->add_car(vehicle, pose);
  const BodyId id = or_throw<BadInput>(
      world_.add_body({.rigid_body = rigid_body, .definition = vehicle.definition}));
  arena_->attach_wheels(rigid_body);
  world_.feedback().observe(Observation::of_vehicle(rigid_body, name));
  return cars_.emplace_back(Car{std::move(name), &vehicle, rigid_body, id, colour});
}

RigidBodyId Lab::add_obstacle(std::string name, const Obstacle& obstacle) {
  const RigidBodyId body = arena_->add_obstacle(obstacle);
  if (obstacle.mass > 0.0F) world_.feedback().observe({.body = body, .name = name});
  obstacles_.push_back({std::move(name), obstacle, body});
  return body;
}

const PlacedScenery& Lab::add_scenery(const SceneryGroup& group) {
  SceneryTypeId& definition = definitions_[group.model.get()];
  if (!definition) {
    const authoring::Prop* prop = group.model->prop();
    const std::string name = "the definition of " + group.name;
    definition = or_throw<BadInput>(
        prop != nullptr
            ? world_.scenery().define(prop->description(), name)
            : world_.scenery().define(std::get<authoring::Tree>(group.model->thing).species, name),
        group.model->name + ": ");
  }
  PlacedScenery placed{group.name, group.model, {}};
  placed.placements.reserve(group.poses.size());
  std::uint64_t id = material_named(group.name).value << 20U;
  for (const Pose& pose : group.poses)
    placed.placements.push_back({++id, definition, pose, scenery_.size()});
  or_throw<RunFailed>(world_.scenery().add(placed.placements), group.name + ": ");
  return scenery_.emplace_back(std::move(placed));
}

void Lab::step(float seconds) {
  last_step_ = seconds;
  for (const Car& car : cars_) earlier_poses_[car.rigid_body] = state(car.rigid_body).pose;

  world_.before_step(seconds);
  const auto start = std::chrono::steady_clock::now();
  arena_->step(seconds);
  physics_time_ = std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count();
  world_.after_step();
  static const bool validates = std::getenv("CRUMPLE_VALIDATE") != nullptr;
  if (validates) or_throw<RunFailed>(world_.validate(), "the world is not sound: ");

  for (const Car& car : cars_) {
    const Pose after = state(car.rigid_body).pose;
    const auto travel = [&](float end) {
      const Vec3 point = car.vehicle->size * Vec3(0.0F, 0.5F, end);
      return glm::distance(earlier_poses_[car.rigid_body].to_world(point), after.to_world(point));
    };
    speeds_[car.rigid_body] = static_cast<float>(std::max(travel(0.5F), travel(-0.5F))) / seconds;
  }
  keep_events();
  time_ += static_cast<double>(seconds);
}

void Lab::collect() {
  world_.before_step(0.0F);
  world_.after_step();
  keep_events();
}

Network& Lab::go_online() {
  is_online_ = true;
  return world_.network();
}

void Lab::keep_events() {
  const Events events = world_.events();
  dents_.insert(dents_.end(), events.dents.begin(), events.dents.end());
  crush_samples_.insert(crush_samples_.end(), events.crush_samples.begin(),
                        events.crush_samples.end());
  part_events_.insert(part_events_.end(), events.parts.begin(), events.parts.end());
  glass_events_.insert(glass_events_.end(), events.glass.begin(), events.glass.end());
  scenery_events_.insert(scenery_events_.end(), events.scenery.begin(), events.scenery.end());
  debris_peak_ = std::max(debris_peak_, world_.debris().size());
  for (const SensorEvent& event : events.sensors) {
    const Profile& profile = world_.body(event.body.body)->definition().profile();
    sensor_events_.push_back({time_, profile.sensors[event.sensor].name, event});
  }
  for (const WheelSurfaceEvent& event : events.wheel_surfaces)
    wheel_events_.emplace_back(event.surface, event);
  const auto keep = [&](const auto& played, auto& to) {
    for (const auto& event : played) {
      auto [source, piece] = names_of(event.impact.source);
      to.push_back({event, std::move(source), std::move(piece)});
    }
  };
  keep(events.feedback.sounds, sounds_);
  keep(events.feedback.effects, effects_);
}

void Lab::trim_events(std::size_t count) {
  const auto trim = [&](auto& events) {
    if (events.size() > count)
      events.erase(events.begin(), events.end() - static_cast<std::ptrdiff_t>(count));
  };
  trim(dents_);
  trim(crush_samples_);
  trim(part_events_);
  trim(glass_events_);
  trim(scenery_events_);
  trim(sensor_events_);
  trim(wheel_events_);
  trim(sounds_);
  trim(effects_);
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
    throw RunFailed("the physics engine has lost " + name_of({.rigid_body = body}));
  }
  return *state;
}

float Lab::speed(const Car& car) const {
  return speeds_.contains(car.rigid_body) ? speeds_.at(car.rigid_body) : 0.0F;
}

std::string Lab::name_of(const Party& party) const {
  if (party.kind == BodyKind::prop || party.kind == BodyKind::tree)
    return scenery_.at(party.user_data).name;
  for (const Car& car : cars_) {
    if (car.rigid_body == party.rigid_body || car.id == party.body) return car.name;
  }
  for (const PlacedObstacle& obstacle : obstacles_) {
    if (obstacle.rigid_body == party.rigid_body) return obstacle.name;
  }
  return "ground";
}

std::pair<std::string, std::string> Lab::names_of(ImpactSource source) const {
  using enum ImpactSource::Family;
  if (!source) return {};
  if (source.family == rigid_body) return {name_of({.rigid_body = {source.id}}), {}};
  if (source.family == debris) return {"debris", {}};
  if (source.family == ImpactSource::Family::scenery) {
    const std::optional<SceneryStatus> status = world_.scenery().status(source.id);
    if (!status || status->placement.user_data >= scenery_.size()) return {};
    return {scenery_[status->placement.user_data].name, {}};
  }
  const auto car = std::ranges::find(cars_, BodyId{source.id}, &Car::id);
  if (car == cars_.end() || (source.family != part && source.family != pane)) return {};
  const BodyDescription& description = body(*car).definition().description();
  return {car->name, source.family == part ? description.parts.at(source.index).name
                                           : description.panes.at(source.index).name};
}

std::vector<Pose> Lab::wheel_poses(const Car& car) const {
  std::vector<Pose> poses;
  for (const authoring::Wheel& wheel : car.vehicle->wheels) {
    const Pose place = arena_->wheel_place(car.rigid_body, poses.size());
    poses.push_back({place.to_world(-wheel.centre), place.rotation});
  }
  return poses;
}

std::vector<Pose> Lab::part_poses(const Car& car) const {
  const Pose own = state(car.rigid_body).pose;
  std::vector<Pose> poses;
  while (const std::optional<PartStatus> part = world_.part(car.id, poses.size())) {
    const bool is_shut = part->pose.position == own.position && part->pose.rotation == own.rotation;
    poses.push_back(is_shut ? Pose{}
                            : Pose{own.to_body(part->pose.position),
                                   glm::conjugate(own.rotation) * part->pose.rotation});
  }
  return poses;
}

}  // namespace crumple::app
