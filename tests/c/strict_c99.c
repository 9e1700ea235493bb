// Compiled as strict C99, with padding as an error.

#include "crumple/crumple.h"

static crumple_bool CRUMPLE_CALL get_state(void* user, uint64_t body, crumple_rigid_state* state) {
  state->user_data = *(const uint64_t*)user;
  return body == 1;
}

/// The depth of the dent event of a hit in a world whose engine is one function, or -1.
float depth_of_a_hit_in_c(float speed) {
  static const double bounds[] = {-1, 0, -2, 1, 1, 2};
  uint64_t user = 5;
  const crumple_physics physics = {.size = sizeof physics, .user = &user, .get_state = get_state};
  const crumple_hit hit = {
      .size = sizeof hit, .point = {0, 0.5F, 2}, .direction = {0, 0, -1}, .speed = speed};
  crumple_body_entry entry = {.size = sizeof entry, .rigid_body = 1};
  crumple_dent_event events[2] = {{.size = sizeof events[0]}};
  crumple_world world = 0;
  crumple_body body = 0;
  uint32_t count = 0;

  const int failed =
      crumple_settings_create(CRUMPLE_SETTINGS_PROFILE, &entry.profile) ||
      crumple_settings_set_numbers(entry.profile, "profile.bounds", bounds, 6) ||
      crumple_world_create(&physics, 0, &world) || crumple_world_add_body(world, &entry, &body) ||
      crumple_body_hit(body, &hit) || crumple_world_before_step(world, 0.01F, CRUMPLE_STEP_FRESH) ||
      crumple_world_after_step(world) || crumple_events_get_dents(world, events, 2, &count) ||
      crumple_settings_destroy(entry.profile) || crumple_world_destroy(world);
  return !failed && count == 1 && events[0].dented.body == body ? events[0].depth : -1;
}
