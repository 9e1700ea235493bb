#include "render/framing.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "lab/coat.h"

namespace crumple::app {
namespace {

constexpr Vec3 up{0, 1, 0};

Vec3 swung(Vec3 direction, float degrees) {
  return glm::angleAxis(glm::radians(degrees), up) * direction;
}

void add_outline(const Lab& lab, const Car& car, const Pose& pose, std::vector<Vec3>& points) {
  for (const CollisionShape& shape : car.vehicle->definition.description().collision) {
    const bool is_hull = shape.kind == CollisionShape::Kind::hull;
    for (const Vec3 point : is_hull ? shape.points : CollisionShape::box(shape.bounds()).points) {
      points.emplace_back(pose.to_world(point + lab.body(car).displacement_at(point)));
    }
  }
  const std::vector<Pose> swung = lab.part_poses(car);
  for (std::size_t part = 0; part < swung.size(); ++part) {
    const Vec3 latch = car.vehicle->definition.description().parts[part].hinge.latch;
    const Vec3 now(swung[part].to_world(latch + lab.body(car).displacement_at(latch)));
    if (glm::distance(now, latch) < 2.0F)
      points.emplace_back(pose.to_world(now + 0.15F * (now - latch) - 0.15F * up));
  }
  for (const authoring::Wheel& wheel : car.vehicle->wheels)
    points.emplace_back(pose.to_world(wheel.centre - up * wheel.radius));
}

}  // namespace

View framed(std::span<const Vec3> points, Vec3 direction, float aspect, float fill) {
  Box box;
  for (const Vec3 point : points) box.add(point);
  direction = glm::normalize(direction);
  const Vec3 right = glm::normalize(glm::cross(up, direction));
  const Vec3 above = glm::cross(direction, right);
  const float slope = std::tan(0.5F * View{}.field);
  Vec3 target = box.centre();
  float distance = 3.0F * glm::length(box.size());
  for (int round = 0; round < 12; ++round) {
    Box seen;
    for (const Vec3 point : points) {
      const float depth = distance - glm::dot(point - target, direction);
      seen.add(Vec3(glm::dot(point - target, right), glm::dot(point - target, above), 0) / depth);
    }
    target += (right * seen.centre().x + above * seen.centre().y) * (0.6F * distance);
    distance *= std::sqrt(0.5F * std::max(seen.size().x / aspect, seen.size().y) / (slope * fill));
    distance = std::max(distance, 0.7F * glm::length(box.size()));
  }
  return view_from(direction, target, distance);
}

View view_from(Vec3 direction, Vec3 target, float distance) {
  const Vec3 level = unit_or(across(direction, up), {0, 0, 1});
  return {.eye = target + glm::normalize(direction) * distance,
          .target = target,
          .sun = glm::normalize(swung(level, -50.0F) + up * 0.95F),
          .reach = 0.85F * distance};
}

View view_from_point(const Lab& lab, WorldPoint eye) {
  const Car* car = lab.cars().empty() ? nullptr : &lab.cars().front();
  const Vec3 target = car == nullptr ? Vec3(0.0F) : Vec3(lab.state(car->rigid_body).centre_of_mass);
  const float span = car == nullptr ? 20.0F : 1.2F * glm::length(car->vehicle->size);
  const float distance = std::max(glm::distance(Vec3(eye), target), 0.1F);
  Vec3 direction = unit_or(Vec3(eye) - target, {0, 0, -1});
  // Straight up or down, the picture would have no top.
  if (std::abs(direction.y) > 0.9999F) direction.z = -0.02F;
  View view = view_from(direction, target, distance);
  view.field = std::min(2.0F * std::atan(0.5F * span / distance), 1.1F);
  view.reach = 2.0F * span;
  return view;
}

Pose righted_pose(const Lab& lab, const Car& car) {
  const Pose pose = lab.state(car.rigid_body).pose;
  const bool stands = (pose.rotation * up).y > 0.9F && pose.position.y < 0.2F * car.vehicle->size.y;
  return stands ? pose : Pose{{pose.position.x, 0.0, pose.position.z}};
}

View view_of_damage(const Lab& lab, const Car& car, float swing, float aspect) {
  const Body& body = lab.body(car);
  const Box bounds = body.definition().lattice_bounds();
  const glm::ivec3 counts = body.definition().node_counts();
  // Where the damage is and the way that it faces, the deepest counting most.
  Vec3 place(0.0F);
  Vec3 facing(0.0F);
  for (int index = 0; index < counts.x * counts.y * counts.z; ++index) {
    const glm::ivec3 node{index % counts.x, index / counts.x % counts.y,
                          index / (counts.x * counts.y)};
    const Vec3 moved = body.node_displacement(node);
    place += (bounds.min + Vec3(node) * body.definition().cell_size() - bounds.centre()) *
             glm::dot(moved, moved);
    facing -= moved * glm::length(moved);
  }
  if (body.max_displacement() < 0.04F) {
    const SideCoat left = measure_coat(body, Side::left);
    const SideCoat right = measure_coat(body, Side::right);
    const Vec3 marked{left.scratch >= right.scratch ? 1.0F : -1.0F, 0, -0.1F};
    if (left.scratch + right.scratch > 0.0F || body.mean_dirt() != Dirt{}) {
      facing = marked;
      place = {0, 0, -1};
    }
  }
  const Quat rotation = righted_pose(lab, car).rotation;
  facing = rotation * unit_or(facing, {0, 0, 1});
  const bool is_level = std::abs(facing.y) < 0.7F;
  const Vec3 level = glm::normalize(across(is_level ? facing : rotation * Vec3(0.2F, 0, 1), up));
  const float lean = glm::dot(rotation * unit_or(place, Vec3(0.0F)), glm::cross(up, level));
  const float side = is_level && lean < -0.05F ? -1.0F : 1.0F;

  // A flank is long, and from far round its dent is lost behind its ends.
  const float degrees = 42.0F - 16.0F * std::abs(glm::dot(level, rotation * Vec3(1, 0, 0)));
  std::vector<Vec3> points;
  add_outline(lab, car, righted_pose(lab, car), points);
  return framed(points, swung(level, degrees * swing * side) + up * 0.3F, aspect, 0.86F);
}

std::optional<View> view_of_breakage(const Lab& lab, float aspect) {
  std::vector<Vec3> points;
  const auto add = [&](WorldPoint point) {
    if (points.empty() || glm::distance(points.front(), Vec3(point)) < 25.0F)
      points.emplace_back(point);
  };
  for (const SceneryEvent& event : lab.scenery_events()) {
    const std::optional<SceneryStatus> status = lab.world().scenery().status(event.id);
    if (!status || status->state == SceneryState::standing) continue;
    Box box = lab.scenery()[event.user_data].model->model().bounds();
    const bool is_tree = status->state >= SceneryState::yielded;
    if (is_tree) box = {{0, 0, 0}, {0, box.max.y, 0}};
    const Pose pose = is_tree ? lab.state(status->rigid_body).pose : status->placement.pose;
    for (const Vec3 corner : CollisionShape::box(box.grown(0.7F)).points)
      add(pose.to_world(corner));
  }
  if (points.empty()) return std::nullopt;
  for (const DebrisPiece& piece : lab.world().debris()) add(piece.pose.position);
  for (const Car& car : lab.cars()) {
    const Pose pose = lab.state(car.rigid_body).pose;
    if (glm::distance(points.front(), Vec3(pose.position)) < 20.0F)
      add_outline(lab, car, pose, points);
  }
  return framed(points, {-1, 0.45F, -0.55F}, aspect, 0.9F);
}

View view_of_scene(const Lab& lab, Vec3 direction, float aspect) {
  std::vector<Vec3> points;
  const WorldPoint first = lab.state(lab.cars().front().rigid_body).pose.position;
  for (const Car& car : lab.cars()) {
    const Pose pose = lab.state(car.rigid_body).pose;
    if (glm::distance(pose.position, first) < 60.0) add_outline(lab, car, pose, points);
  }
  return framed(points, direction, aspect, 0.74F);
}

}  // namespace crumple::app
