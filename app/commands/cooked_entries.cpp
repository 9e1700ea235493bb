#include "commands/cooked_entries.h"

#include <algorithm>

namespace crumple::app {
namespace {

CookedTexture::Wrap cooked_wrap(int wrap) {
  constexpr int clamp_to_edge = 33071;
  constexpr int mirrored_repeat = 33648;
  using enum CookedTexture::Wrap;
  if (wrap == clamp_to_edge) return clamp;
  return wrap == mirrored_repeat ? mirror : repeat;
}

CookedMaterial cooked_material(const authoring::Material& from, const authoring::Model& model) {
  const auto map = [&](const authoring::TextureUse& use) -> CookedTexture {
    if (use.texture < 0) return {};
    const authoring::Texture& texture = model.textures.at(static_cast<std::size_t>(use.texture));
    if (texture.image < 0) return {};
    return {static_cast<std::size_t>(texture.image), cooked_wrap(texture.wrap_s),
            cooked_wrap(texture.wrap_t), use.coordinates, use.transform};
  };
  return {.name = from.name,
          .colour = from.colour,
          .metallic = from.metallic,
          .roughness = from.roughness,
          .clearcoat = from.clearcoat,
          .clearcoat_roughness = from.clearcoat_roughness,
          .transmission = from.transmission,
          .emission = from.emission,
          .alpha = static_cast<CookedMaterial::Alpha>(from.alpha),
          .alpha_cutoff = from.alpha_cutoff,
          .normal_scale = from.normal_scale,
          .colour_map = map(from.colour_map),
          .metallic_roughness_map = map(from.metallic_roughness_map),
          .normal_map = map(from.normal_map),
          .emission_map = map(from.emission_map),
          .occlusion_map = map(from.occlusion_map)};
}

CookedMesh cooked_mesh(const authoring::Mesh& from) {
  CookedMesh mesh{.path = from.path,
                  .material = from.material,
                  .positions = from.positions,
                  .normals = from.normals,
                  .indices = from.indices};
  for (const authoring::Attribute& attribute : from.attributes)
    mesh.attributes.push_back({attribute.name, attribute.components, attribute.values});
  return mesh;
}

CookedModel cooked_model(const authoring::Model& from) {
  CookedModel model{.copyright = from.copyright};
  for (const authoring::Mesh& mesh : from.meshes) model.meshes.push_back(cooked_mesh(mesh));
  for (const authoring::Material& material : from.materials)
    model.materials.push_back(cooked_material(material, from));
  for (const authoring::Image& image : from.images)
    model.images.push_back({image.name, Bytes(image.bytes.begin(), image.bytes.end())});
  return model;
}

}  // namespace

CookedVehicle cooked_vehicle(const authoring::Vehicle& vehicle) {
  CookedVehicle cooked{.description = vehicle.definition.description(),
                       .mass = vehicle.mass,
                       .centre_of_mass = vehicle.centre_of_mass,
                       .size = vehicle.size,
                       .model = cooked_model(vehicle.model)};
  for (const authoring::Wheel& wheel : vehicle.wheels)
    cooked.wheels.push_back({wheel.name, wheel.width});
  for (std::size_t index = 0; index < vehicle.roles.size(); ++index) {
    const authoring::MeshRole& role = vehicle.roles[index];
    CookedMesh& mesh = cooked.model.meshes[index];
    mesh.role = static_cast<CookedMesh::Role>(role.role);
    mesh.index = role.index;
    mesh.part = role.part;
    mesh.level_of_detail = role.level_of_detail;
    mesh.deforms = vehicle.deforms(index);
    mesh.is_inside = role.is_inside;
  }
  return cooked;
}

CookedProp cooked_prop(const authoring::Prop& prop) {
  CookedProp cooked{.description = prop.description(), .model = cooked_model(prop.model)};
  for (std::size_t piece = 0; piece < prop.pieces.size(); ++piece) {
    for (const authoring::Mesh& from : prop.pieces[piece].meshes) {
      CookedMesh& mesh = cooked.model.meshes.emplace_back(cooked_mesh(from));
      mesh.role = CookedMesh::Role::piece;
      mesh.index = piece;
    }
  }
  return cooked;
}

CookedSpecies cooked_species(const SceneryModel& tree) {
  return {.species = std::get<authoring::Tree>(tree.thing).species,
          .model = cooked_model(tree.model()),
          .coarse = tree.coarse ? cooked_model(*tree.coarse) : CookedModel{}};
}

std::string entry_names(const Cooked& cooked) {
  std::string text;
  each_list(cooked, [&](std::string label, const auto& entries) {
    std::ranges::replace(label, '_', ' ');
    std::string lead = (text.empty() ? "" : "; ") + label + ": ";
    for (const auto& entry : entries) text += std::exchange(lead, ", ") + entry.name;
  });
  return text.empty() ? "nothing in it" : text;
}

}  // namespace crumple::app
