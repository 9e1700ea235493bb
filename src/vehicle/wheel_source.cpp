#include "vehicle/wheel_source.h"

#include <algorithm>

#include "base/message.h"

namespace crumple {
namespace {

constexpr float furthest_wheel = 1000.0F;
constexpr float fastest_wheel = 10000.0F;

bool is_near_body(Vec3 point) {
  return Box{Vec3(-furthest_wheel), Vec3(furthest_wheel)}.contains(point);
}

/// A wheel with no tyre of its own to turn rolls as fast as the ground passes under it.
WheelContact probe(const Physics& physics, RigidBodyId rigid_body, const RigidBodyState& state,
                   Vec3 centre, float radius, float margin, KindMask ground_mask) {
  const WorldPoint hub = state.pose.to_world(centre);
  const Vec3 forward = state.pose.rotation * Vec3(0, 0, 1);
  const std::optional<RayHit> ground = physics.cast_world_ray(
      {hub, state.pose.rotation * Vec3(0, -1, 0), radius + margin, ground_mask, rigid_body});
  if (!ground) {
    return {.grounded = false,
            .radius = radius,
            .surface_speed = glm::dot(state.velocity_at(hub), forward)};
  }
  const Vec3 velocity = across(state.velocity_at(ground->point) - ground->velocity, ground->normal);
  return {.point = ground->point,
          .radius = radius,
          .surface_speed = glm::dot(velocity, forward),
          .slip = glm::length(across(velocity, forward)),
          .material = ground->material};
}

}  // namespace

Result<void> WheelSource::give(std::span<const WheelContact> wheels, const Pose& pose) {
  for (const WheelContact& wheel : wheels) {
    if (wheel.grounded && !is_near_body(pose.to_body(wheel.point))) {
      return error_of("wheel ", wheel.index, " touches at ", Vec3(wheel.point),
                      "; allowed: a world point within ", furthest_wheel, " m of the body");
    }
    if (!(wheel.radius >= 0.0F && wheel.radius <= furthest_wheel &&
          std::abs(wheel.surface_speed) + std::abs(wheel.slip) <= fastest_wheel)) {
      return error_of("wheel ", wheel.index, " has a radius of ", wheel.radius,
                      ", a surface speed of ", wheel.surface_speed, " and a slip of ", wheel.slip,
                      "; allowed: 0 to ", furthest_wheel, " m, and up to ", fastest_wheel, " m/s");
    }
    if (wheel.index >= 0 && std::ranges::count(wheels, wheel.index, &WheelContact::index) > 1) {
      return error_of("two wheels have the index ", wheel.index, "; allowed: one each, or -1");
    }
  }
  given_.assign(wheels.begin(), wheels.end());
  for (WheelContact& wheel : given_) wheel.point = pose.to_body(wheel.point);
  return {};
}

Result<void> WheelSource::place(std::span<const Vec3> centres, const BodyDefinition& definition) {
  const std::size_t count = definition.description().wheels.size();
  if (!centres.empty() && centres.size() != count) {
    return error_of("there are ", centres.size(),
                    " centres; allowed: none, or one for each of the ", count,
                    " wheels of the definition");
  }
  if (const auto far = std::ranges::find_if_not(centres, is_near_body); far != centres.end()) {
    return error_of("a wheel is at ", *far, "; allowed: within ", furthest_wheel,
                    " m of the origin");
  }
  centres_.assign(centres.begin(), centres.end());
  return {};
}

std::span<const WheelContact> WheelSource::read(Physics& physics, RigidBodyId rigid_body,
                                                const RigidBodyState& state, const Body& body,
                                                const WheelSettings& settings,
                                                std::pmr::vector<WheelContact>& scratch,
                                                std::uint64_t& rays) const {
  scratch.assign(given_.begin(), given_.end());
  for (WheelContact& wheel : scratch) wheel.point = state.pose.to_world(Vec3(wheel.point));
  if (!scratch.empty()) return scratch;
  if (const auto own = physics.wheel_contacts(rigid_body); !own.empty()) return own;

  const std::vector<WheelDescription>& listed = body.definition().description().wheels;
  const BodySettings& tuned = body.definition().description().settings;
  const float margin = tuned.probe_margin.value_or(settings.probe_margin);
  const KindMask ground_mask = tuned.ground_mask.value_or(settings.ground_mask);
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const WheelDescription& wheel = listed[index];
    if (wheel.radius == 0.0F) continue;
    const Vec3 centre = centres_.size() == listed.size()
                            ? centres_[index]
                            : wheel.centre + body.displacement_at(wheel.centre);
    scratch.push_back(probe(physics, rigid_body, state, centre, wheel.radius, margin, ground_mask));
    scratch.back().index = static_cast<int>(index);
    ++rays;
  }
  return scratch;
}

}  // namespace crumple
