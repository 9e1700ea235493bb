#pragma once

#include "crumple/body_definition.h"

namespace crumple::fuzzing {

inline const BodyDefinition& small_car() {
  static const BodyDefinition definition =
      BodyDefinition::create(
          {.profile = {.resolution = {8, 4, 4}},
           .collision = {CollisionShape::box({{-1, 0, -2}, {1, 1, 2}})},
           .parts = {{"door",
                      {.pivot = {1, 0.5F, 1}, .latch = {1, 0.5F, 0}},
                      {CollisionShape::box({{0.9F, 0, 0}, {1, 1, 1}})}}},
           .panes = {{"window", {}, {{0, 1, -2}, {0.5F, 0.8F, -2}, {-0.5F, 0.8F, -2}}}}})
          .value();
  return definition;
}

}  // namespace crumple::fuzzing
