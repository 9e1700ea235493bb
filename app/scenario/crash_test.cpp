#include "scenario/crash_test.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "failure.h"
#include "scenario/stage.h"

namespace crumple::app {
namespace {

constexpr float quarter_turn = glm::half_pi<float>();
/// s of towing, and the most that the wreck is given to come to rest.
constexpr float run_up = 0.25F;
constexpr float longest_aftermath = 5.0F;
/// m short of the obstacle at which the tow lets go. Engines see a contact from 2 cm.
constexpr float release_gap = 0.012F;

Quat yaw(float angle) { return glm::angleAxis(angle, Vec3(0, 1, 0)); }

bool is_flank(Side side) { return side == Side::left || side == Side::right; }

Quat rotation_of(Side side, float angle) {
  switch (side) {
    case Side::front: return yaw(angle);
    case Side::rear: return yaw(2.0F * quarter_turn + angle);
    case Side::left: return yaw(angle - quarter_turn);
    case Side::right: return yaw(quarter_turn - angle);
    case Side::roof: break;
  }
  return yaw(angle) * glm::angleAxis(2.0F * quarter_turn, Vec3(0, 0, 1));
}

/// The crash in world space. The car's origin moves along a line through the world's.
struct Course {
  Course(const authoring::Vehicle& vehicle, const CrashTest& test)
      : is_drop(test.side == Side::roof),
        travel(is_drop ? Vec3(0, -1, 0) : Vec3(0, 0, 1)),
        rotation(rotation_of(test.side, test.angle)),
        reach(glm::length(vehicle.size)) {
    const Vec3 offset_axis = is_flank(test.side) ? Vec3(0, 0, 1) : Vec3(1, 0, 0);
    const Vec3 face = outward_of(test.side) * vehicle.size * 0.5F;
    const float offset = test.offset.value_or(0.0F);
    line = (rotation * (face + offset_axis * offset)).x;
    beyond = (rotation_of(test.side, 0) * offset_axis).x * (offset < 0.0F ? -1.0F : 1.0F);
  }

  bool is_drop;
  Vec3 travel;
  Quat rotation;
  float reach;          ///< m: more than any measure of the car.
  float line = 0.0F;    ///< The X at which the obstacle stands, or a wall ends.
  float beyond = 1.0F;  ///< The way along X that a wall goes from its end.
};

void add_target(Scenario& scenario, const CrashTest& test, const Course& course) {
  const std::shared_ptr<authoring::Vehicle> vehicle = scenario.vehicles.front().vehicle;
  const float height = std::max(1.5F * vehicle->size.y, 1.0F);
  if (test.into == Target::car) {
    scenario.vehicles.push_back(
        {"other",
         vehicle,
         {{course.line, 0, course.is_drop ? 0 : 0.5F * vehicle->size.x}, yaw(quarter_turn)}});
    scenario.actions.push_back({0.0F, 1, Controls{.brake = 1.0F}});
  } else if (test.into == Target::pole) {
    const float pole_diameter = test.pole_diameter;
    const float length = course.is_drop ? course.reach : 1.4F * height;
    const Pose upright{{course.line, 0.5F * length, 0.5F * pole_diameter}};
    const Pose lying{{course.line, 0.5F * pole_diameter, 0},
                     glm::angleAxis(quarter_turn, Vec3(1, 0, 0))};
    scenario.obstacles.push_back({"pole",
                                  {Obstacle::Shape::pole,
                                   {pole_diameter, length, pole_diameter},
                                   course.is_drop ? lying : upright}});
  } else {
    const float width = (test.offset ? 0.7F : 1.3F) * course.reach + std::abs(course.line);
    const float x = test.offset ? course.line + course.beyond * 0.5F * width : 0.0F;
    const Vec3 size = course.is_drop ? Vec3(width, 0.4F * height, 1.3F * course.reach)
                                     : Vec3(width, height, std::max(0.3F * course.reach, 1.5F));
    scenario.obstacles.push_back({"wall",
                                  {Obstacle::Shape::box,
                                   size,
                                   {{x, 0.5F * size.y, course.is_drop ? 0.0F : 0.5F * size.z}}}});
  }
}

/// How far the car can go from where it is before it touches the target, by rays along its course.
std::optional<float> clearance(const Lab& lab, const Course& course) {
  const Car& car = lab.cars().front();
  const RigidBodyId target =
      lab.obstacles().empty() ? lab.cars().back().rigid_body : lab.obstacles().front().rigid_body;
  const Pose own = lab.state(car.rigid_body).pose;
  const Pose other = lab.state(target).pose;
  const auto distance_to = [&](RigidBodyId body, const Pose& pose, WorldPoint from,
                               Vec3 direction) {
    return lab.arena().physics().cast_ray(body, pose.to_body(from),
                                          pose.direction_to_body(direction), 4.0F * course.reach);
  };
  std::optional<float> least;
  const auto try_through = [&](WorldPoint point) {
    // Both rays start from a plane between the two.
    const WorldPoint from =
        own.position + WorldPoint(across(Vec3(point - own.position), course.travel) +
                                  course.travel * course.reach);
    const std::optional<float> ahead = distance_to(target, other, from, course.travel);
    const std::optional<float> behind =
        ahead ? distance_to(car.rigid_body, own, from, -course.travel) : ahead;
    if (ahead && behind) least = std::min(least.value_or(*ahead + *behind), *ahead + *behind);
  };

  // Convex shapes first touch at a corner of one, or along an edge, which a grid comes near to.
  Box box;
  for (const CollisionShape& shape : car.vehicle->definition.description().collision) {
    for (const Vec3 corner : shape.points) {
      try_through(own.to_world(glm::mix(corner, shape.bounds().centre(), 0.003F)));
      box.add(Box{own.rotation * corner, own.rotation * corner}.grown(shape.radius));
    }
  }
  constexpr int steps = 48;
  for (int row = 0; row <= steps; ++row) {
    WorldPoint point =
        own.position + WorldPoint(glm::mix(box.min, box.max, static_cast<float>(row) / steps));
    for (int column = -steps; column <= steps; ++column) {
      // Closest together at the obstacle's line, where a pole or a wall's end is.
      const float share = static_cast<float>(column) / steps;
      point.x = course.line + 0.002F * course.beyond + share * std::abs(share) * box.size().x;
      try_through(point);
    }
  }
  return least;
}

}  // namespace

Scenario crash_scenario(const std::shared_ptr<authoring::Vehicle>& vehicle, const CrashTest& test,
                        const WorldSettings& settings, const std::string& engine) {
  const Course course(*vehicle, test);
  Scenario scenario{.step_rate = test.step_rate};
  scenario.vehicles.push_back(
      {"car", vehicle, {WorldPoint(course.travel * (-2.5F * course.reach)), course.rotation}});
  add_target(scenario, test, course);
  scenario.settings.atlas = settings.atlas;
  const std::optional<float> gap = clearance(Stage(scenario, engine).lab(), course);
  if (!gap) {
    throw BadInput(
        fmt::format("--offset: at {:g} m the {} misses the car, which measures {:.2f} by {:.2f} m",
                    test.offset.value_or(0.0F), target_names[static_cast<std::size_t>(test.into)],
                    vehicle->size.x, vehicle->size.z));
  }

  // A whole number of steps, so that the tow lets go at the start of one.
  const float towed = std::round(run_up * test.step_rate) / test.step_rate;
  const float contact = towed + 1.0F / test.step_rate;
  scenario.vehicles.front().pose.position +=
      WorldPoint(course.travel * (*gap - release_gap - test.speed * towed));
  scenario.actions.push_back({0.0F, 0, Tow{course.travel * test.speed, towed}});
  scenario.actions.push_back({contact + 0.2F, 0, Controls{.brake = 1.0F}});
  scenario.until_still = contact + 1.0F;
  scenario.duration = contact + longest_aftermath;
  scenario.settings = settings;
  return scenario;
}

}  // namespace crumple::app
