#pragma once
/// The fields of the records that a setting may hold, listed once. Fingerprints, cooked files, TOML
/// and validation all walk these lists. Cooked files store the keys, so a key never changes, and
/// fingerprints follow the order, so a change to a list raises `protocol_version`.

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

/// Takes any field and does nothing.
struct IgnoreField {
  void operator()(const Field& /*field*/, const auto& /*value*/) const {}
};

template <typename T>
concept HasFields = requires(T& record) { each_field(record, IgnoreField()); };

}  // namespace crumple
