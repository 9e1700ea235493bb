#include "assembly.h"

#include "crumple/content.h"

namespace crumple::content {
namespace sedan {

Assembly::Assembly() {
  const auto material = [](const char* name, Vec3 colour, float metallic, float roughness,
                           float coat = 0, Vec3 glow = Vec3(0)) {
    return authoring::Material{.name = name,
                               .colour = {colour, 1.0F},
                               .metallic = metallic,
                               .roughness = roughness,
                               .clearcoat = coat,
                               .clearcoat_roughness = 0.04F,
                               .emission = glow};
  };
  authoring::Material glass = material("glass", {0.01F, 0.018F, 0.02F}, 0, 0.03F);
  glass.colour.a = 0.62F;
  glass.alpha = authoring::Material::Alpha::blend;
  model_.materials = {
      material("paint", {0.015F, 0.12F, 0.42F}, 0.7F, 0.36F, 1),
      glass,
      material("gloss_black", Vec3(0.006F), 0, 0.12F),
      material("plastic", Vec3(0.016F), 0, 0.55F),
      material("chassis", Vec3(0.012F), 0, 0.9F),
      material("chrome", Vec3(0.85F), 1, 0.14F),
      material("alloy", Vec3(0.72F), 0.85F, 0.3F),
      material("steel", Vec3(0.25F), 0.9F, 0.45F),
      material("rubber", Vec3(0.018F), 0, 0.72F),
      material("lamp_white", Vec3(0.8F), 0, 0.15F, 1, {0.85F, 0.92F, 1.0F}),
      material("lamp_red", {0.5F, 0.005F, 0.005F}, 0, 0.2F, 1, {0.7F, 0.01F, 0.005F}),
      material("lamp_dark_red", {0.12F, 0.002F, 0.004F}, 0, 0.15F, 1),
      material("lamp_amber", {0.8F, 0.25F, 0.01F}, 0, 0.2F, 1, {0.3F, 0.09F, 0.0F}),
      material("plate", Vec3(0.75F), 0, 0.4F),
      material("leather", {0.42F, 0.22F, 0.1F}, 0, 0.55F),
      material("cloth", Vec3(0.07F), 0, 0.9F)};
}

void Assembly::add(const std::string& node, Finish finish, const Mesh& mesh) {
  const auto material = static_cast<std::size_t>(finish);
  const auto found = std::ranges::find_if(model_.meshes, [&](const Mesh& each) {
    return each.material == material && each.path.front() == node;
  });
  append(found != model_.meshes.end() ? *found : model_.meshes.emplace_back(Mesh{{node}, material}),
         mesh);
}

void Assembly::add_both(const std::string& node, Finish finish, const Mesh& left) {
  add(node.ends_with('_') ? node + "left" : node, finish, left);
  add(node.ends_with('_') ? node + "right" : node, finish, mirrored(left));
}

}  // namespace sedan

authoring::Model sedan_model() {
  sedan::Assembly car;
  sedan::add_panels(car);
  sedan::add_trim(car);
  sedan::add_wheels(car);
  sedan::add_interior(car);
  sedan::add_engine_bay(car);
  return std::move(car).finish();
}

authoring::VehicleSettings sedan_settings() {
  // m: the generated mesh's extent along Z. Another length scales the sensors from this one, and
  // fitting scales the mesh itself unless the two agree to 1 part in 100,000.
  constexpr float mesh_length = 4.6445503F;
  authoring::VehicleSettings settings{.model = "sedan", .length = mesh_length, .mass = 1500.0F};
  settings.profile.sensors = {
      {"engine", {{-0.35F, 0.3F, 1.25F}, {0.35F, 0.8F, 1.8F}}},
      {"left_headlamp", {{0.42F, 0.6F, 1.9F}, {0.85F, 0.8F, 2.25F}}, 0.1F},
      {"right_headlamp", {{-0.85F, 0.6F, 1.9F}, {-0.42F, 0.8F, 2.25F}}, 0.1F}};
  return settings;
}

}  // namespace crumple::content
