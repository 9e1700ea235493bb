#include <algorithm>

#include "crumple/authoring/typed_text.h"
#include "crumple/settings.h"
#include "fit/frame.h"
#include "fit/groups.h"
#include "fit/hinges.h"
#include "fit/names.h"
#include "fit/silhouette.h"
#include "fit/wheels.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

/// kg per m³ of the bounding box: 1,500 kg for a mid-size saloon.
constexpr float density = 112.0F;
/// The share of a car's length that can fold before its cabin is reached.
constexpr float crumple_share = 0.25F;

void check(const VehicleSettings& settings) {
  or_refuse(validate(settings.profile));
  check_range("length", settings.length, VehicleSettings::least_length,
              VehicleSettings::most_length);
  check_range("mass", settings.mass, VehicleSettings::least_mass, VehicleSettings::most_mass);
  for (const Wheel& wheel : settings.wheels.value_or(std::vector<Wheel>{})) {
    check_range("the radius of wheel " + wheel.name, wheel.radius, 0.001F, 10.0F);
    check_range("the width of wheel " + wheel.name, wheel.width, 0.001F, 10.0F);
    check_range("the distance of wheel " + wheel.name, glm::length(wheel.centre), 0.0F, 30.0F);
  }
}

/// Leaves only valid meshes that are drawn, and returns those that are collision.
std::vector<Mesh> prepare(Model& model) {
  if (model.materials.empty()) model.materials.push_back({.name = "default"});
  std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
  std::vector<Mesh> collision;
  for (Mesh& mesh : model.meshes) {
    check_mesh(mesh, model.materials.size());
    mend_normals(mesh);
    if (is_collision(mesh)) collision.push_back(mesh);
  }
  std::erase_if(model.meshes, is_collision);
  drop_backdrop(model);
  if (std::ranges::count(model.meshes, 0, level_of_detail) == 0)
    refuse("the model has no triangles to draw at its finest level");
  return collision;
}

/// A typo in `deform_tags` would leave the whole car undented.
void warn_of_lost_tags(Model& model, std::span<const MeshRole> roles, const Profile& profile) {
  if (profile.deform_tags.empty() && profile.rigid_tags.empty()) return;
  std::vector<std::string> known{"body", "part", "glass"};
  std::vector<std::string> of_wheels{"wheel"};
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const Mesh& mesh = model.meshes[index];
    std::vector<std::string>& names = roles[index].role == Role::wheel ? of_wheels : known;
    names.insert(names.end(), mesh.path.begin(), mesh.path.end());
    names.push_back(model.materials[mesh.material].name);
  }
  const auto warn_of = [&](const std::string& tag) {
    const auto is_it = [&](const std::string& name) { return same_name(name, tag); };
    if (std::ranges::any_of(known, is_it)) return;
    model.warnings.push_back(
        std::ranges::any_of(of_wheels, is_it)
            ? fmt::format("the tag \"{}\" names only wheels, which never dent", tag)
            : fmt::format("the tag \"{}\" names no node, material or role{}", tag,
                          suggestion(tag, known)));
  };
  for (const std::string& tag : profile.deform_tags) warn_of(tag);
  known.insert(known.end(), of_wheels.begin(), of_wheels.end());
  for (const std::string& tag : profile.rigid_tags) warn_of(tag);
}

void warn_of_lost_nodes(Model& model, const MeshesByNode& by_node,
                        std::span<const std::string> nodes) {
  for (const std::string& node : nodes) {
    if (!by_node.under({&node, 1}).empty()) continue;
    std::vector<std::string> known;
    for (const Mesh& mesh : model.meshes)
      known.insert(known.end(), mesh.path.begin(), mesh.path.end());
    model.warnings.push_back(
        fmt::format("the model has no node \"{}\"{}", node, suggestion(node, known)));
  }
}

std::vector<CollisionShape> authored_hulls(std::vector<Mesh> meshes, const Frame& frame) {
  std::vector<CollisionShape> hulls;
  for (Mesh& mesh : meshes) {
    transform(mesh, frame.to_body);
    hulls.push_back(CollisionShape::hull(hull_corners(mesh.positions, 0.001F, 128)));
    if (hulls.back().points.empty())
      refuse("the collision node \"{}\" is flat; it needs some thickness", mesh.name());
  }
  return hulls;
}

/// A collision node under a part's own leaves with it, as long as the body is left with one.
void give_hulls_to_parts(std::span<const Mesh> meshes, std::span<const MeshGroup> parts,
                         BodyDescription& description) {
  std::size_t left = meshes.size();
  for (std::size_t shape = 0; shape < meshes.size() && left > 1; ++shape) {
    const auto owner = std::ranges::find_if(
        parts, [&](const MeshGroup& part) { return is_under(meshes[shape], part.nodes); });
    if (owner == parts.end()) continue;
    PartDescription& part = description.parts[static_cast<std::size_t>(owner - parts.begin())];
    if (part.body_shapes.empty()) part.collision.clear();
    part.body_shapes.push_back(shape);
    part.collision.push_back(description.collision[shape]);
    --left;
  }
}

std::vector<CollisionShape> fitted_hulls(const Model& model, std::span<const MeshRole> roles,
                                         std::span<const Wheel> wheels,
                                         std::span<const MeshGroup> parts) {
  std::vector<const Mesh*> meshes;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    if (roles[index].role == Role::part && parts[roles[index].index].name.starts_with("mirror"))
      continue;
    if (roles[index].role != Role::wheel && roles[index].level_of_detail == 0)
      meshes.push_back(&model.meshes[index]);
  }
  if (meshes.empty()) return {CollisionShape::box(model.bounds().grown(0.02F))};
  return silhouette_hulls(meshes, wheels.empty() ? 0.0F : 0.3F * wheels.front().radius);
}

/// Soft ends, wings that the wheels hold out, doors that give, and a stiff cell for the passengers.
std::vector<StiffnessZone> usual_zones(Vec3 size, CrushModel model) {
  const auto zone = [&](Vec3 min, Vec3 max, float stiffness, bool mirrored = false) {
    const auto placed = [&](Vec3 shares) {
      return glm::round(shares * glm::max(size, 0.1F) * 1000.0F) / 1000.0F;
    };
    return StiffnessZone{{placed(min), placed(max)}, stiffness, mirrored};
  };
  // Metal that hardens as it folds needs no stiff cell, which would only lag behind a pole.
  if (model == CrushModel::force) {
    return {zone({-0.6F, -0.1F, 0.24F}, {0.6F, 1.1F, 0.6F}, 0.8F),
            zone({-0.6F, -0.1F, -0.6F}, {0.6F, 1.1F, -0.28F}, 0.64F),
            zone({-0.6F, -0.1F, -0.28F}, {0.6F, 0.7F, 0.24F}, 0.86F),
            zone({-0.6F, 0.7F, -0.28F}, {0.6F, 1.1F, 0.24F}, 0.6F)};
  }
  return {zone({-0.6F, -0.1F, 0.24F}, {0.6F, 1.1F, 0.6F}, 0.45F),
          zone({-0.6F, -0.1F, -0.6F}, {0.6F, 1.1F, -0.28F}, 0.5F),
          zone({-0.6F, -0.1F, -0.28F}, {0.6F, 0.7F, 0.24F}, 0.7F),
          zone({0.33F, -0.1F, 0.24F}, {0.6F, 1.1F, 0.42F}, 1.0F, true),
          zone({0.33F, -0.1F, -0.42F}, {0.6F, 1.1F, -0.24F}, 1.0F, true),
          zone({-0.1F, -0.1F, -0.24F}, {0.1F, 0.55F, 0.18F}, 2.5F)};
}

void split_long_triangles(Vehicle& vehicle) {
  const Vec3 per_half_cell = 2.0F / vehicle.definition.cell_size();
  std::size_t room =
      limits::triangles - std::min(limits::triangles, vehicle.model.triangle_count());
  for (std::size_t index = 0; index < vehicle.roles.size(); ++index) {
    if (!vehicle.deforms(index) || vehicle.roles[index].level_of_detail != 0) continue;
    Mesh& mesh = vehicle.model.meshes[index];
    room += mesh.triangle_count();
    tessellate(mesh, per_half_cell, room);
    room -= mesh.triangle_count();
  }
}

Vehicle fit_or_refuse(Model model, VehicleSettings settings) {
  check(settings);
  const std::vector<Mesh> collision_meshes = prepare(model);
  std::vector<Island> islands = islands_of(model);
  const Frame frame = find_frame(model, islands, settings);
  for (Mesh& mesh : model.meshes) transform(mesh, frame.to_body);
  for (Island& island : islands) island.measure(model);

  std::vector<Wheel> wheels = settings.wheels ? *settings.wheels : find_wheels(model, islands);
  if (wheels.empty() && !settings.wheels)
    model.warnings.emplace_back("no wheels were found, so the body slides on the ground");
  std::vector<MeshRole> roles = separate_wheels(model, islands, wheels);
  const MeshesByNode by_node(model);
  std::vector<MeshGroup> glass = settings.glass ? *settings.glass : find_glass(model, roles);
  for (const MeshGroup& window : glass) warn_of_lost_nodes(model, by_node, window.nodes);
  assign_groups(model, glass, Role::glass, roles);
  std::vector<MeshGroup> parts = settings.parts ? *settings.parts : find_parts(model, roles);
  for (const MeshGroup& part : parts) warn_of_lost_nodes(model, by_node, part.nodes);
  assign_groups(model, parts, Role::part, roles);
  for (std::size_t index = 0; index < roles.size(); ++index) {
    const Mesh& mesh = model.meshes[index];
    roles[index].is_inside =
        roles[index].role != Role::wheel && suggests_inside(mesh, model.materials[mesh.material]);
  }
  for (const Wheel& wheel : wheels) warn_of_lost_nodes(model, by_node, wheel.nodes);
  warn_of_lost_tags(model, roles, settings.profile);

  const Vec3 size = model.bounds().size();
  Profile& profile = settings.profile;
  if (!settings.has_zones()) profile.stiffness_zones = usual_zones(size, profile.crush_model);
  if (!settings.has_max_displacement() && profile.crush_model == CrushModel::force)
    profile.max_displacement = std::round(std::min(crumple_share * size.z, 2.0F) * 100.0F) / 100.0F;
  const float mass = settings.mass.value_or(
      std::clamp(std::round(density * size.x * size.y * size.z), 1.0F, VehicleSettings::most_mass));
  const Assembly assembly{model, roles, parts, glass, mass};
  BodyDescription description{.profile = settings.profile,
                              .collision = settings.collision
                                               ? *settings.collision
                                               : authored_hulls(collision_meshes, frame),
                              .parts = fit_parts(assembly, settings.every_hinge),
                              .panes = fit_panes(assembly, settings.every_glazing),
                              .settings = settings.body_settings};
  if (description.collision.empty()) {
    description.collision = fitted_hulls(model, roles, wheels, parts);
    trade_end_hulls(assembly, description);
  } else if (!settings.collision) {
    give_hulls_to_parts(collision_meshes, parts, description);
  }
  for (const Wheel& wheel : wheels) description.wheels.push_back({wheel.centre, wheel.radius});
  BodyDefinition definition = or_refuse(BodyDefinition::create(std::move(description)));

  // Between the axles, so that the body sits level, and at the height usual for cars.
  Vec3 centre_of_mass{0.0F, 0.36F * size.y, 0.0F};
  for (const Wheel& wheel : wheels)
    centre_of_mass.z += wheel.centre.z / static_cast<float>(wheels.size());
  std::size_t triangles = model.dropped_triangles;
  for (const Mesh& mesh : model.meshes)
    triangles += level_of_detail(mesh) == 0 ? mesh.triangle_count() : 0;

  settings.forward = frame.forward;
  settings.up = frame.up;
  settings.length = frame.length;
  settings.mass = mass;
  settings.wheels = wheels;
  settings.parts = parts;
  settings.glass = glass;
  settings.keep_zones = true;
  settings.keep_max_displacement = true;
  Vehicle vehicle{std::move(model),
                  std::move(roles),
                  std::move(definition),
                  std::move(settings),
                  std::move(wheels),
                  std::move(parts),
                  std::move(glass),
                  frame.forward,
                  frame.up,
                  frame.scale,
                  size,
                  mass,
                  centre_of_mass,
                  triangles};
  if (vehicle.settings.tessellate) split_long_triangles(vehicle);
  return vehicle;
}

}  // namespace

Result<Vehicle> fit(Model model, VehicleSettings settings) {
  return guarded("", [&] { return fit_or_refuse(std::move(model), std::move(settings)); });
}

}  // namespace crumple::authoring
