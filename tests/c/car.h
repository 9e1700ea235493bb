#pragma once
/// One car, defined through each API.

#include "checks.h"
#include "crumple/body_definition.h"

namespace crumple::testing {

inline const crumple_vec3* plain(const std::vector<Vec3>& points) {
  return reinterpret_cast<const crumple_vec3*>(points.data());
}

/// It points into `shape`.
inline crumple_shape plain(const CollisionShape& shape) {
  return sized(crumple_shape{.kind = static_cast<std::uint32_t>(shape.kind),
                             .points = plain(shape.points),
                             .point_count = count_of(shape.points),
                             .radius = shape.radius});
}

inline BodyDescription car_description(CrushModel model = CrushModel::speed) {
  return {.profile = {.crush_model = model,
                      .stiffness_zones = {{{{0.2F, 0, 1}, {1, 1, 2}}, 1.5F, true}},
                      .sensors = {{"engine", {{-1, 0, 1}, {1, 1, 2}}, 0.1F, {0.5F}}}},
          .collision = {CollisionShape::box({{-0.9F, 0, -2}, {0.9F, 1, 2}})},
          .wheels = {{{0.8F, 0.3F, 1.4F}, 0.3F}, {{-0.8F, 0.3F, -1.4F}, 0.3F}},
          .parts = {{"door",
                     {.pivot = {0.9F, 0.5F, 1}, .axis = {0, -1, 0}, .latch = {0.9F, 0.5F, 0}},
                     {CollisionShape::box({{0.85F, 0.2F, 0}, {0.95F, 0.9F, 1}})}}},
          .panes = {{"lamp", {.shards = 3}, {{0, 0.9F, 2}, {0.5F, 0.6F, 2}, {-0.5F, 0.6F, 2}}}}};
}

inline crumple_definition car_definition(CrushModel model = CrushModel::speed) {
  const BodyDescription car = car_description(model);
  const crumple_settings profile =
      settings_with(CRUMPLE_SETTINGS_PROFILE, {{"profile.crush_model", flat(model)}});
  const float threshold = 0.5F;
  EXPECT_DONE(crumple_settings_set_zones(
      profile, given(crumple_zone{0, {{0.2F, 0, 1}, {1, 1, 2}}, 1.5F, 1}), 1));
  EXPECT_DONE(crumple_settings_set_sensors(
      profile, given(crumple_sensor{0, 0.1F, "engine", {{-1, 0, 1}, {1, 1, 2}}, &threshold, 1}),
      1));

  const Hinge& hinge = car.parts[0].hinge;
  const crumple_shape shell = plain(car.collision[0]);
  const crumple_shape panel = plain(car.parts[0].collision[0]);
  const std::array wheels{sized(crumple_wheel{0, plain(car.wheels[0].centre), 0.3F}),
                          crumple_wheel{0, plain(car.wheels[1].centre), 0.3F}};
  const auto door = sized(
      crumple_part{0, 1, &panel, "door",
                   settings_with(CRUMPLE_SETTINGS_HINGE, {{"hinge.pivot", flat(hinge.pivot)},
                                                          {"hinge.axis", flat(hinge.axis)},
                                                          {"hinge.latch", flat(hinge.latch)}})});
  const auto lamp =
      sized(crumple_pane{0, 3, plain(car.panes[0].points), "lamp",
                         settings_with(CRUMPLE_SETTINGS_GLASS, {{"glass.shards", {3}}})});
  const crumple_definition definition =
      make(crumple_definition_create,
           given(crumple_description{0, 1, &shell, profile, wheels.data(), &door, &lamp, 2, 1, 1}));
  for (const crumple_settings used : {profile, door.hinge, lamp.glass})
    EXPECT_DONE(crumple_settings_destroy(used));
  return definition;
}

inline const crumple_hit nose_hit = sized(crumple_hit{0, {0.2F, 0.5F, 2}, {0, 0, -1}, 6});

inline std::uint64_t hash_of(crumple_body body) {
  return get<crumple_body_summary>(crumple_body_get_summary, body).hash;
}

/// An engine that has the rigid bodies 1 to 9, at rest, and does nothing else.
inline crumple_physics bare_table() {
  const auto get_state = [](void* /*user*/, std::uint64_t body, crumple_rigid_state* /*state*/) {
    return crumple_bool{body < 10};
  };
  return sized(crumple_physics{.get_state = get_state});
}

inline crumple_body add_car(crumple_world world, crumple_definition definition,
                            std::uint64_t rigid_body) {
  return make(crumple_world_add_body, world,
              given(crumple_body_entry{
                  .rigid_body = rigid_body, .definition = definition, .user_data = 77}));
}

inline void step_bare(crumple_world world) {
  EXPECT_DONE(crumple_world_before_step(world, 0.02F, CRUMPLE_STEP_FRESH));
  EXPECT_DONE(crumple_world_after_step(world));
}

}  // namespace crumple::testing
