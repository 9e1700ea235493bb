// Dents a row of vertices from C, with no physics engine.

#include <stdio.h>
#include <stdlib.h>

#include "crumple/crumple.h"

static void check(crumple_status status) {
  if (status == CRUMPLE_OK) return;
  puts(crumple_last_error());
  exit(1);
}

int main(void) {
  // Once for each kind of car.
  const crumple_vec3 corners[] = {{-0.9F, 0.2F, -2.2F}, {0.9F, 0.2F, -2.2F}, {-0.9F, 1.4F, -2.2F},
                                  {0.9F, 1.4F, -2.2F},  {-0.9F, 0.2F, 2.2F}, {0.9F, 0.2F, 2.2F},
                                  {-0.9F, 1.4F, 2.2F},  {0.9F, 1.4F, 2.2F}};
  const crumple_shape hull = {.size = sizeof hull, .points = corners, .point_count = 8};
  crumple_description description = {.size = sizeof description, .shapes = &hull, .shape_count = 1};
  crumple_definition definition;
  check(crumple_settings_create(CRUMPLE_SETTINGS_PROFILE, &description.profile));
  check(crumple_settings_set_number(description.profile, "profile.max_dent_per_hit", 0.3));
  check(crumple_definition_create(&description, &definition));
  check(crumple_settings_destroy(description.profile));

  crumple_vec3 bumper[] = {{-0.9F, 0.5F, 2.2F}, {0, 0.5F, 2.2F}, {0.9F, 0.5F, 2.2F}};
  const crumple_vertices vertices = {
      .size = sizeof vertices, .count = 3, .positions = &bumper[0].x};
  const crumple_rest_vertices rest = {.size = sizeof rest, .count = 3, .positions = &bumper[0].x};
  crumple_mesh mesh;
  check(crumple_mesh_create(definition, &rest, &mesh));

  // For each car.
  const crumple_hit pole = {.size = sizeof pole,
                            .point = {0, 0.5F, 2.2F},
                            .direction = {0, 0, -1},
                            .speed = 10,
                            .face = CRUMPLE_FACE_POLE,
                            .measure = 0.127F};
  crumple_body car;
  uint32_t drawn = 0;
  check(crumple_body_create(definition, NULL, &car));
  check(crumple_body_hit(car, &pole));
  check(crumple_mesh_deform(mesh, car, &vertices, &drawn, NULL));
  for (int i = 0; i < 3; ++i) printf("x %+.2f: in by %.3f m\n", bumper[i].x, 2.2F - bumper[i].z);

  check(crumple_body_destroy(car));
  check(crumple_mesh_destroy(mesh));
  check(crumple_definition_destroy(definition));
  return bumper[1].z < 1.98F && bumper[0].z > 2.15F ? 0 : 1;
}
