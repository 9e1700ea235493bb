#pragma once
/// The fields of descriptions, and of the records that a setting may hold, listed once.
/// Fingerprints, cooked files, TOML and validation walk these lists. Each takes its struct apart,
/// so a new member does not compile until it is listed. Cooked files store the keys, so a key never
/// changes, and fingerprints follow the order, so a change to a list raises `protocol_version`.

#include "crumple/body_definition.h"
#include "crumple/settings.h"

namespace crumple {

struct Field {
  std::string_view key;
  bool is_required = false;  ///< In TOML. Any other keeps its value if it is left out.
  Unit unit = Unit::none;
  /// The range of a number, ends included. The numbers of a list must be over `min`.
  double min = 0;
  double max = 0;
};

inline constexpr Field stiffness_field{"stiffness", true, Unit::none, 0.01, 1000};
inline constexpr Field full_depth_field{"full_depth", false, Unit::metres, 0.001, 10};

/// Each calls `visit(field, value)`. TOML gives a box as the two keys `min` and `max`.
void each_field(StiffnessZone& zone, const auto& visit) {
  auto& [box, stiffness, mirrored] = zone;
  visit(Field{"box", true}, box);
  visit(stiffness_field, stiffness);
  visit(Field{"mirrored"}, mirrored);
}

void each_field(Sensor& sensor, const auto& visit) {
  auto& [name, box, full_depth, thresholds] = sensor;
  visit(Field{"name", true}, name);
  visit(Field{"box", true}, box);
  visit(full_depth_field, full_depth);
  visit(Field{"thresholds", false, Unit::none, 0, 1}, thresholds);
}

void each_field(DirtShape& shape, const auto& visit) {
  for (const Setting& row : settings_of(shape))
    visit(Field{row.key, false, row.unit, row.min, row.max}, *std::get<float*>(row.value));
}

void each_field(Dirt& dirt, const auto& visit) {
  for (std::size_t at = 0; at < dirt_channels.size(); ++at)
    visit(Field{dirt_channel_names[at], false, Unit::none, 0, 100}, dirt[dirt_channels[at]]);
}

void each_field(Surface& row, const auto& visit) {
  auto& [name, materials, deposit, removal, sound, sound_loops, effect, intensity_parameter] = row;
  visit(Field{"name", true}, name);
  visit(Field{"materials"}, materials);
  visit(Field{"deposit"}, deposit);
  visit(Field{"removal"}, removal);
  visit(Field{"sound"}, sound);
  visit(Field{"sound_loops"}, sound_loops);
  visit(Field{"effect"}, effect);
  visit(Field{"intensity_parameter"}, intensity_parameter);
}

void each_field(WheelDescription& wheel, const auto& visit) {
  auto& [centre, radius, mesh] = wheel;
  visit(Field{"centre"}, centre);
  visit(Field{"radius"}, radius);
  visit(Field{"mesh"}, mesh);
}

void each_field(PartDescription& part, const auto& visit) {
  auto& [name, hinge, collision, parent, body_shapes, remains] = part;
  visit(Field{"name"}, name);
  visit(Field{"hinge"}, hinge);
  visit(Field{"collision"}, collision);
  visit(Field{"parent"}, parent);
  visit(Field{"body_shapes"}, body_shapes);
  visit(Field{"remains"}, remains);
}

void each_field(PaneDescription& pane, const auto& visit) {
  auto& [name, glazing, points, parent] = pane;
  visit(Field{"name"}, name);
  visit(Field{"glazing"}, glazing);
  visit(Field{"points"}, points);
  visit(Field{"part"}, parent);
}

template <typename T>
concept HasFields = requires(T& record) { each_field(record, nullptr); };

}  // namespace crumple
