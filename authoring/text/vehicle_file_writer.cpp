#include <fmt/core.h>

#include "crumple/authoring/settings_text.h"
#include "crumple/authoring/vehicle.h"
#include "text/value_text.h"
#include "text/wheel_fields.h"

namespace crumple::authoring {
namespace {

namespace fs = std::filesystem;

std::string model_path_text(const fs::path& model, const fs::path& file) {
  if (!model.has_extension()) return text_of(model.string());
  std::error_code failed;
  const fs::path relative = fs::proximate(model, fs::absolute(file, failed).parent_path(), failed);
  return text_of((failed ? model : relative).generic_string());
}

/// A line for each setting that has a value.
template <typename Settings>
std::string dotted_keys_text(Settings values) {
  std::string text;
  for (const Setting& row : settings_of(values)) {
    if (const std::string value = toml_value(row); !value.empty())
      text += fmt::format("{} = {}\n", row.key, value);
  }
  return text;
}

std::string body_settings_text(const BodySettings& settings) {
  if (settings == BodySettings{}) return "# [settings]\n# judge.min_impulse_per_kg = 1\n";
  return "[settings]\n" + dotted_keys_text(settings);
}

/// `fitted` describes each group, and `settings` picks out what can be tuned of it.
template <typename Fitted, typename Settings>
std::string groups_text(std::string_view table, const std::vector<MeshGroup>& groups,
                        const std::vector<Fitted>& fitted, Settings Fitted::* settings) {
  std::string text;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const MeshGroup& group = groups[index];
    text += fmt::format("[[{}]]\nname = {}\nnodes = {}\n", table, text_of(group.name),
                        list_text(group.nodes));
    if (!group.materials.empty())
      text += fmt::format("materials = {}\n", list_text(group.materials));
    text += fmt::format("on = {}\n", text_of(group.on.value_or("")));
    text += dotted_keys_text(fitted[index].*settings) + "\n";
  }
  return text;
}

std::string wheels_text(std::vector<Wheel> wheels) {
  std::string text;
  for (Wheel& wheel : wheels) {
    text += "[[wheel]]\n";
    each_field(wheel, [&](const Field& field, auto& value) {
      text += fmt::format("{} = {}\n", field.key, toml_value({field.key, &value}));
    });
    text += "\n";
  }
  return text;
}

std::string collision_text(const std::optional<std::vector<CollisionShape>>& shapes) {
  if (!shapes) return "# [[collision]]\n# min = [-0.9, 0.2, -2.2]\n# max = [0.9, 0.9, 2.2]\n\n";
  std::string text;
  for (const CollisionShape& shape : *shapes) {
    text += "[[collision]]\npoints = " + list_text(shape.points) + "\n";
    if (shape.kind != CollisionShape::Kind::hull)
      text += "radius = " + text_of(shape.radius) + "\n";
    text += "\n";
  }
  return text;
}

}  // namespace

std::string vehicle_file_text(const Vehicle& vehicle, const fs::path& path) {
  std::string none;
  if (vehicle.wheels.empty()) none += "wheel = []\n";
  if (vehicle.parts.empty()) none += "part = []\n";
  if (vehicle.glass.empty()) none += "glass = []\n";
  Profile profile = vehicle.settings.profile;
  const BodyDescription& fitted = vehicle.definition.description();

  return fmt::format(
      R"(# A Crumple vehicle file. What it says overrides every guess; delete a key to have it guessed.
# Points are in metres, in body space: +X left, +Y up, +Z forward, from the ground under the middle.
format = 1

# Relative to this file.
model = {}
# In the model's own axes.
forward = {}
up = {}
# The model is scaled to this many metres. The points below are not scaled with it.
length = {}
# kg.
mass = {}
# Splits triangles longer than half a cell, so that they can dent.
tessellate = {}
{}
# Wheels stay round. Each takes the meshes of its nodes, and loose pieces inside its tyre.
{}# Doors, lids, bumpers and mirrors, by the names of their nodes. Each is on the body, or on a part.
# `crumple defaults` explains the keys of hinges and glass.
{}# Windows: the meshes under these nodes that have these materials.
{}# Convex shapes, in place of the model's UCX_ and UBX_ nodes or of hulls fitted to it.
# Each is a box, 4 or more points, or 1 or 2 points and a radius.
{}# In place of the world's vehicle.*, judge.*, slam.*, wheels.ground_mask and wheels.probe_margin.
{}
{})",
      model_path_text(vehicle.settings.model, path), text_of(name_of(vehicle.forward)),
      text_of(name_of(vehicle.up)), text_of(vehicle.settings.length.value_or(vehicle.size.z)),
      text_of(vehicle.mass), vehicle.settings.tessellate, none, wheels_text(vehicle.wheels),
      groups_text("part", vehicle.parts, fitted.parts, &PartDescription::hinge),
      groups_text("glass", vehicle.glass, fitted.panes, &PaneDescription::glazing),
      collision_text(vehicle.settings.collision), body_settings_text(fitted.settings),
      settings_toml(settings_of(profile)));
}

}  // namespace crumple::authoring
