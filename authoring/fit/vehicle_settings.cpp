#include "crumple/authoring/typed_text.h"
#include "crumple/authoring/vehicle.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr std::array<std::string_view, 6> axis_names{"+x", "-x", "+y", "-y", "+z", "-z"};

Box scaled(const Box& box, float factor) { return {box.min * factor, box.max * factor}; }

}  // namespace

std::string_view name_of(Axis axis) { return axis_names[static_cast<std::size_t>(axis)]; }

Vec3 direction_of(Axis axis) {
  Vec3 direction(0.0F);
  direction[static_cast<int>(axis) / 2] = static_cast<int>(axis) % 2 == 0 ? 1.0F : -1.0F;
  return direction;
}

Result<Axis> parse_axis(std::string_view text) {
  const std::string name = plain_text(text);
  for (std::size_t index = 0; index < axis_names.size(); ++index) {
    if (same_name(name, axis_names[index]) || same_name("+" + name, axis_names[index])) {
      return static_cast<Axis>(index);
    }
  }
  return Error{fmt::format("\"{}\" is not an axis; allowed: +x, -x, +y, -y, +z or -z", text)};
}

bool VehicleSettings::has_zones() const { return keep_zones || !profile.stiffness_zones.empty(); }

bool VehicleSettings::has_max_displacement() const {
  return keep_max_displacement || profile.max_displacement != Profile{}.max_displacement;
}

void VehicleSettings::resize(float new_length) {
  const float factor = new_length / length.value_or(new_length);
  length = new_length;
  if (wheels) {
    for (Wheel& wheel : *wheels) {
      wheel.centre *= factor;
      wheel.radius *= factor;
      wheel.width *= factor;
    }
  }
  if (parts) {
    for (MeshGroup& part : *parts) {
      part.hinge.values.pivot *= factor;
      part.hinge.values.latch *= factor;
    }
  }
  if (collision) {
    for (CollisionShape& shape : *collision) {
      shape.radius *= factor;
      for (Vec3& point : shape.points) point *= factor;
    }
  }
  if (has_max_displacement() && profile.crush_model == CrushModel::force) {
    profile.max_displacement = std::min(profile.max_displacement * factor, 10.0F);
    // It may have landed on the default.
    keep_max_displacement = true;
  }
  if (profile.bounds) profile.bounds = scaled(*profile.bounds, factor);
  for (StiffnessZone& zone : profile.stiffness_zones) zone.box = scaled(zone.box, factor);
  for (Sensor& sensor : profile.sensors) sensor.box = scaled(sensor.box, factor);
}

}  // namespace crumple::authoring
