#include <algorithm>
#include <glm/vec2.hpp>

#include "model/gltf_document.h"
#include "model/importers.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

float number(const Json& object, const char* key, float fallback) {
  const Json& value = member(object, key);
  return value.is_null() ? fallback
                         : static_cast<float>(std::clamp(value.get<double>(), -1e9, 1e9));
}

void import_textures(GltfDocument& document, Model& model) {
  std::map<std::size_t, int> images;
  const auto image_of = [&](std::size_t index) {
    if (!images.contains(index)) {
      std::string name = fmt::format("image {}", index);
      Result<std::string> bytes = guarded("", [&] {
        const Json& image = document.item("images", index);
        const std::string uri = image.value("uri", "");
        name = !uri.empty() && !uri.starts_with("data:") ? uri : image.value("name", name);
        return uri.empty() ? std::string(document.view(unsigned_member(image, "bufferView")))
                           : or_refuse(document.fetch(uri));
      });
      images[index] = add_image(model, name, std::move(bytes));
    }
    return images[index];
  };
  for (const Json& source : member(document.root(), "textures")) {
    Texture& texture = model.textures.emplace_back();
    for (const Json* holder : {&source, &extension(source, "EXT_texture_webp"),
                               &extension(source, "KHR_texture_basisu")}) {
      if (texture.image < 0 && holder->contains("source"))
        texture.image = image_of(unsigned_member(*holder, "source"));
    }
    if (!source.contains("sampler")) continue;
    const Json& sampler = document.item("samplers", unsigned_member(source, "sampler"));
    // Anything but clamping or mirroring is taken for repeating.
    for (const int wrap : {33071, 33648}) {
      if (member(sampler, "wrapS") == wrap) texture.wrap_s = wrap;
      if (member(sampler, "wrapT") == wrap) texture.wrap_t = wrap;
    }
  }
}

/// Removes, at any depth, the references to textures that have no image.
void drop_missing_textures(Json& object, const Model& model) {
  const auto has_image = [&](std::size_t texture) {
    return texture < model.textures.size() && model.textures[texture].image >= 0;
  };
  std::erase_if(object.get_ref<Json::object_t&>(), [&](const auto& entry) {
    return entry.first.ends_with("Texture") && entry.second.contains("index") &&
           !has_image(unsigned_member(entry.second, "index"));
  });
  for (Json& inner : object) {
    if (inner.is_object()) drop_missing_textures(inner, model);
  }
}

TextureUse use_of(const Json& holder, const char* key) {
  const Json& info = member(holder, key);
  if (info.is_null()) return {};
  const Json& moved = extension(info, "KHR_texture_transform");
  const glm::vec2 offset = numbers(moved, "offset", glm::vec2(0.0F));
  const glm::vec2 scale = numbers(moved, "scale", glm::vec2(1.0F));
  const float cosine = std::cos(number(moved, "rotation", 0));
  const float sine = std::sin(number(moved, "rotation", 0));
  return {static_cast<int>(unsigned_member(info, "index")),
          static_cast<int>(
              std::min(unsigned_member(moved, "texCoord", unsigned_member(info, "texCoord", 0)),
                       limits::attributes)),
          Mat3({cosine * scale.x, -sine * scale.x, 0}, {sine * scale.y, cosine * scale.y, 0},
               {offset, 1})};
}

Material material_of(const Json& source, std::size_t index) {
  const Json& pbr = member(source, "pbrMetallicRoughness");
  const Json& coat = extension(source, "KHR_materials_clearcoat");
  const std::string alpha = source.value("alphaMode", "OPAQUE");
  Material material{.name = source.value("name", ""),
                    .colour = numbers(pbr, "baseColorFactor", glm::vec4(1.0F)),
                    .metallic = number(pbr, "metallicFactor", 1),
                    .roughness = number(pbr, "roughnessFactor", 1),
                    .clearcoat = number(coat, "clearcoatFactor", 0),
                    .clearcoat_roughness = number(coat, "clearcoatRoughnessFactor", 0),
                    .transmission = number(extension(source, "KHR_materials_transmission"),
                                           "transmissionFactor", 0),
                    .emission = numbers(source, "emissiveFactor", Vec3(0.0F)) *
                                number(extension(source, "KHR_materials_emissive_strength"),
                                       "emissiveStrength", 1),
                    .alpha_cutoff = number(source, "alphaCutoff", 0.5F),
                    .colour_map = use_of(pbr, "baseColorTexture"),
                    .metallic_roughness_map = use_of(pbr, "metallicRoughnessTexture"),
                    .normal_map = use_of(source, "normalTexture"),
                    .normal_scale = number(member(source, "normalTexture"), "scale", 1),
                    .emission_map = use_of(source, "emissiveTexture"),
                    .occlusion_map = use_of(source, "occlusionTexture"),
                    .gltf = source.dump()};
  if (material.name.empty()) material.name = fmt::format("material {}", index);
  if (alpha == "MASK") material.alpha = Material::Alpha::mask;
  if (alpha == "BLEND") material.alpha = Material::Alpha::blend;

  if (const Json& old = extension(source, "KHR_materials_pbrSpecularGlossiness"); !old.is_null()) {
    material.colour = numbers(old, "diffuseFactor", glm::vec4(1.0F));
    material.colour_map = use_of(old, "diffuseTexture");
    material.metallic = 0.0F;
    material.roughness = 1.0F - number(old, "glossinessFactor", 1);
  }
  return material;
}

}  // namespace

void import_materials(GltfDocument& document, Model& model) {
  import_textures(document, model);
  for (Json source : member(document.root(), "materials")) {
    if (!source.is_object()) refuse("material {} is not a JSON object", model.materials.size());
    drop_missing_textures(source, model);
    model.materials.push_back(material_of(source, model.materials.size()));
  }
  model.materials.push_back({.name = "default", .colour = {0.6F, 0.6F, 0.6F, 1.0F}});
}

}  // namespace crumple::authoring
