#pragma once

#include "crumple/authoring/vehicle.h"
#include "settings/fields.h"

namespace crumple::authoring {

/// The keys of a vehicle file's `[[wheel]]`, for both its reader and its writer.
void each_field(Wheel& wheel, const auto& visit) {
  auto& [name, centre, radius, width, nodes] = wheel;
  visit(Field{"name", true}, name);
  visit(Field{"centre", true, Unit::metres, -1e9, 1e9}, centre);
  visit(Field{"radius", true, Unit::metres, 0.005, 10}, radius);
  visit(Field{"width", true, Unit::metres, 0.001, 10}, width);
  visit(Field{"nodes"}, nodes);
}

}  // namespace crumple::authoring
