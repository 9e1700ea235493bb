#include "cooked/checks.h"

#include <algorithm>
#include <set>

#include "base/message.h"
#include "base/shape_checks.h"
#include "base/tag.h"
#include "body/definition_data.h"
#include "breakable/piece_set.h"
#include "cooked/layout.h"
#include "crumple/settings.h"

namespace crumple::cooking {
namespace {

constexpr std::size_t most_components = 16;

/// How many of each thing the meshes may belong to, in the order of `CookedMesh::Role`.
struct RoleCounts {
  std::size_t bodies = 1;
  std::size_t wheels = 0;
  std::size_t parts = 0;
  std::size_t panes = 0;
  std::size_t pieces = 0;
};

Result<void> check_index(std::string_view what, std::optional<std::size_t> index,
                         std::size_t count) {
  if (!index || *index < count) return {};
  return error_of("it has the ", what, " ", *index, "; allowed: under ", count);
}

Result<void> check_vertices(const CookedMesh& mesh) {
  const std::size_t count = mesh.positions.size();
  if (mesh.normals.size() != count)
    return error_of("it has ", mesh.normals.size(), " normals for ", count, " positions");
  if (!std::ranges::all_of(mesh.positions, is_finite) ||
      !std::ranges::all_of(mesh.normals, is_finite))
    return error_of("a position or a normal is not finite");
  for (const auto& [name, components, values] : mesh.attributes) {
    if (components > 0 && components <= most_components && values.size() == components * count)
      continue;
    return error_of(name, " has ", values.size(), " numbers, ", components, " to a vertex, for ",
                    count, " positions");
  }
  if (mesh.indices.size() % 3 != 0)
    return error_of("it has ", mesh.indices.size(), " indices; allowed: three to a triangle");
  if (mesh.indices.empty()) return {};
  return check_index("vertex index", std::ranges::max(mesh.indices), count);
}

/// Whether an enumerator is one of those that a cooked file may hold.
template <typename Enum>
bool is_known(Enum value) {
  return value >= Enum{} && value <= last_of(value);
}

Result<void> check_material(const CookedMaterial& material, std::size_t images) {
  for (const CookedTexture* texture :
       {&material.colour_map, &material.metallic_roughness_map, &material.normal_map,
        &material.emission_map, &material.occlusion_map}) {
    if (auto checked = check_index("image", texture->image, images); !checked) return checked;
    if (texture->coordinates < 0 || !is_known(texture->wrap_s) || !is_known(texture->wrap_t))
      return Error{"a texture's wrap or coordinates are out of range"};
  }
  return is_known(material.alpha) ? Result<void>() : Error{"its alpha mode is out of range"};
}

Result<void> check_model(const CookedModel& model, const RoleCounts& roles = {}) {
  const std::array counts{roles.bodies, roles.wheels, roles.parts, roles.panes, roles.pieces};
  for (const CookedMesh& mesh : model.meshes) {
    const auto role = static_cast<std::size_t>(mesh.role);
    Result<void> checked = first_error(
        {check_index("index", mesh.index, role < counts.size() ? counts[role] : 0),
         check_index("part", mesh.part, roles.parts),
         check_index("material", mesh.material, model.materials.size()), check_vertices(mesh)});
    if (checked && mesh.level_of_detail < 0)
      checked = error_of("its level of detail is ", mesh.level_of_detail, "; allowed: from 0");
    if (!checked)
      return error_of("mesh ", &mesh - model.meshes.data(), ": ", checked.error().message);
  }
  for (const CookedMaterial& material : model.materials) {
    if (auto checked = check_material(material, model.images.size()); !checked)
      return error_of("material \"", material.name, "\": ", checked.error().message);
  }
  return {};
}

Result<void> check_entry(const CookedVehicle& vehicle) {
  const auto& [profile, collision, wheels, parts, glass, own_settings] = vehicle.description;
  if (vehicle.wheels.size() != wheels.size())
    return error_of("it names ", vehicle.wheels.size(), " wheels, and describes ", wheels.size());
  if (!(vehicle.mass > 0.0F && std::isfinite(vehicle.mass)))
    return error_of("its mass is ", vehicle.mass, "; allowed: over 0 kg");
  const auto has_width = [](const CookedWheel& wheel) { return std::isfinite(wheel.width); };
  if (!is_finite(vehicle.centre_of_mass) || !is_finite(vehicle.size) ||
      !std::ranges::all_of(vehicle.wheels, has_width))
    return error_of("its centre of mass, its size or a wheel's width is not finite");
  return first_error(
      {check_description(vehicle.description),
       check_model(vehicle.model,
                   {.wheels = wheels.size(), .parts = parts.size(), .panes = glass.size()})});
}

Result<void> check_entry(const CookedProp& prop) {
  const auto& [profile, collision, pieces] = prop.description;
  return first_error({validate(profile), check_shapes("collision", collision, furthest_prop_point),
                      check_model(prop.model, {.pieces = pieces.size()})});
}

Result<void> check_entry(const CookedSpecies& tree) {
  return first_error({validate(tree.species), check_model(tree.model), check_model(tree.coarse)});
}

Result<void> check_entry(const CookedSurfaceTable& entry) {
  if (!entry.table.failure.empty()) return Error{entry.table.failure};
  return validate(WorldSettings{.wheels = {.surfaces = entry.table}});
}

Result<void> check_entry(const CookedImpactSet& entry) {
  if (!entry.set.failures.empty()) return Error{entry.set.failures.front()};
  return validate(entry.set);
}

template <typename Entry>
Result<void> check_entries(std::string_view kind, const std::vector<Entry>& entries) {
  std::set<std::uint64_t> names;
  for (const Entry& entry : entries) {
    if (entry.name.empty() || !names.insert(tag_named(entry.name).value).second) {
      return error_of("there is ", entry.name.empty() ? "one " : "another ", kind, " called \"",
                      entry.name, "\"; allowed: a name of its own for each");
    }
    if (auto checked = check_entry(entry); !checked)
      return error_of(kind, " \"", entry.name, "\": ", checked.error().message);
  }
  return {};
}

}  // namespace

Result<void> check_contents(const Cooked& cooked) {
  return first_error({check_entries("vehicle", cooked.vehicles),
                      check_entries("prop", cooked.props), check_entries("species", cooked.species),
                      check_entries("surface table", cooked.surface_tables),
                      check_entries("impact set", cooked.impact_sets)});
}

}  // namespace crumple::cooking
