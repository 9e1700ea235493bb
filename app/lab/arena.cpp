#include "lab/arena.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "failure.h"

namespace crumple::app {
namespace {

struct Engine {
  std::string_view name;
  std::unique_ptr<Arena> (*make)();
};

constexpr std::array engines{
#ifdef CRUMPLE_HAS_JOLT
    Engine{"jolt", make_jolt_arena},
#endif
#ifdef CRUMPLE_HAS_BULLET
    Engine{"bullet", make_bullet_arena},
#endif
};

}  // namespace

std::array<Vec3, 6> Obstacle::wedge() const {
  const Vec3 h = 0.5F * size;
  return {{{-h.x, -h.y, -h.z},
           {h.x, -h.y, -h.z},
           {-h.x, -h.y, h.z},
           {h.x, -h.y, h.z},
           {-h.x, h.y, h.z},
           {h.x, h.y, h.z}}};
}

WheelDuty::WheelDuty(const authoring::Vehicle& vehicle, const authoring::Wheel& wheel) {
  const auto is_ahead = [&](const authoring::Wheel& each) {
    return each.centre.z > vehicle.centre_of_mass.z + 0.5F * each.radius;
  };
  const auto weight = [&](const authoring::Wheel& each) { return is_ahead(each) ? 0.4F : 0.6F; };
  float total = 0.0F;
  for (const authoring::Wheel& each : vehicle.wheels) total += weight(each);
  is_front = is_ahead(wheel);
  push_share = weight(wheel) / total;
}

RigidBodyId Arena::add_obstacle(const Obstacle& obstacle) {
  const RigidBodyId body = add_solid(obstacle);
  materials_[body] = material_named(obstacle.surface);
  return body;
}

MaterialId Arena::material_at(RigidBodyId body, WorldPoint point) const {
  if (body != ground()) return materials_.contains(body) ? materials_.at(body) : MaterialId{};
  const auto covers = [&](const GroundPatch& patch) {
    const Vec3 offset = 2.0F * glm::abs(patch.pose.to_body(point));
    return offset.x <= patch.size.x && offset.z <= patch.size.y;
  };
  const auto top = std::find_if(patches_.rbegin(), patches_.rend(), covers);
  return top == patches_.rend() ? material_named("asphalt") : material_named(top->surface);
}

float Arena::grip_at(RigidBodyId body, WorldPoint point) const {
  constexpr std::array<std::pair<MaterialId, float>, 6> grips{{{material_named("dirt"), 0.72F},
                                                               {material_named("gravel"), 0.65F},
                                                               {material_named("grass"), 0.6F},
                                                               {material_named("water"), 0.6F},
                                                               {material_named("mud"), 0.5F},
                                                               {material_named("snow"), 0.38F}}};
  const MaterialId material = material_at(body, point);
  for (const auto& [slippery, grip] : grips) {
    if (slippery == material) return grip;
  }
  return 1.0F;
}

std::vector<std::string> engine_names() {
  std::vector<std::string> names;
  names.reserve(engines.size());
  for (const Engine& engine : engines) names.emplace_back(engine.name);
  return names;
}

std::unique_ptr<Arena> make_arena(std::string_view engine) {
  for (const Engine& known : engines) {
    if (known.name == engine) return known.make();
  }
  throw BadInput(fmt::format("--physics: this build has no \"{}\"; allowed: {}", engine,
                             fmt::join(engine_names(), ", ")));
}

}  // namespace crumple::app
