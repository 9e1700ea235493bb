#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "crumple/authoring/export.h"
#include "model/gltf_document.h"
#include "model/importers.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;

Json list_of(Vec3 v) { return {v.x, v.y, v.z}; }

Json material_json(const Material& material) {
  if (!material.gltf.empty()) return Json::parse(material.gltf);
  const glm::vec4 colour = material.colour;
  Json json{{"name", material.name}, {"doubleSided", true}};
  Json& pbr =
      json["pbrMetallicRoughness"] = {{"baseColorFactor", {colour.r, colour.g, colour.b, colour.a}},
                                      {"metallicFactor", material.metallic},
                                      {"roughnessFactor", material.roughness}};
  const auto put = [](Json& holder, const char* key, const TextureUse& use) {
    if (use.texture >= 0) holder[key] = {{"index", use.texture}, {"texCoord", use.coordinates}};
  };
  put(pbr, "baseColorTexture", material.colour_map);
  put(pbr, "metallicRoughnessTexture", material.metallic_roughness_map);
  put(json, "normalTexture", material.normal_map);
  put(json, "emissiveTexture", material.emission_map);
  put(json, "occlusionTexture", material.occlusion_map);
  json["emissiveFactor"] = list_of(glm::min(material.emission, 1.0F));
  if (material.alpha == Material::Alpha::blend) json["alphaMode"] = "BLEND";
  if (material.alpha == Material::Alpha::mask)
    json.update({{"alphaMode", "MASK"}, {"alphaCutoff", material.alpha_cutoff}});
  if (material.clearcoat > 0.0F) {
    json["extensions"]["KHR_materials_clearcoat"] = {
        {"clearcoatFactor", material.clearcoat},
        {"clearcoatRoughnessFactor", material.clearcoat_roughness}};
  }
  if (material.transmission > 0.0F) {
    json["extensions"]["KHR_materials_transmission"] = {
        {"transmissionFactor", material.transmission}};
  }
  return json;
}

template <typename T>
std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

class Writer {
 public:
  explicit Writer(const Model& model) {
    root_["asset"] = {{"version", "2.0"}, {"generator", "Crumple"}};
    if (!model.copyright.empty()) root_["asset"]["copyright"] = model.copyright;
    for (const Image& image : model.images) {
      add("images", {{"name", image.name},
                     {"mimeType", media_type_of(image)},
                     {"bufferView", add_view(image.bytes, 0)}});
    }
    for (const Texture& texture : model.textures) add_texture(texture, model);
    for (const Material& material : model.materials) {
      const Json json = material_json(material);
      note_needs(json, coordinate_sets_.emplace_back());
      add("materials", json);
    }
  }

  void add_mesh(const Mesh& mesh, Json node) {
    Json attributes{
        {"POSITION",
         add_accessor<float>({glm::value_ptr(mesh.positions[0]), 3 * mesh.positions.size()}, 3)},
        {"NORMAL",
         add_accessor<float>({glm::value_ptr(mesh.normals[0]), 3 * mesh.normals.size()}, 3)}};
    const Box box = box_of(mesh.positions);
    root_["accessors"][attributes["POSITION"].get<std::size_t>()].update(
        {{"min", list_of(box.min)}, {"max", list_of(box.max)}});
    for (Attribute attribute : mesh.attributes) {
      if (attribute.name.starts_with("COLOR_")) {
        for (float& value : attribute.values) value = std::clamp(value, 0.0F, 1.0F);
      }
      attributes[attribute.name] = add_accessor<float>(attribute.values, attribute.components);
    }
    // A material's textures must have coordinates, even where the source gave none.
    for (std::size_t set = 0; set < coordinate_sets_[mesh.material]; ++set) {
      const std::string name = fmt::format("TEXCOORD_{}", set);
      if (!attributes.contains(name))
        attributes[name] = add_accessor<float>(std::vector<float>(2 * mesh.positions.size()), 2);
    }
    const std::size_t indices = add_accessor<std::uint32_t>(mesh.indices, 1);
    const Json primitive{
        {"attributes", attributes}, {"indices", indices}, {"material", mesh.material}};
    node["mesh"] = add("meshes", {{"name", mesh.name()}, {"primitives", Json::array({primitive})}});
    scene_nodes_.push_back(add("nodes", std::move(node)));
  }

  std::string finish() {
    root_["scene"] = add("scenes", {{"nodes", scene_nodes_}});
    add("buffers", {{"byteLength", binary_.size()}});
    if (!extensions_.empty()) root_["extensionsUsed"] = extensions_;
    if (extensions_.contains("EXT_texture_webp"))
      root_["extensionsRequired"] = Json::array({"EXT_texture_webp"});
    std::string text = root_.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.resize((text.size() + 3) / 4 * 4, ' ');

    const auto word = [](std::size_t value) {
      const auto narrow = static_cast<std::uint32_t>(value);
      return std::string(bytes_of<std::uint32_t>({&narrow, 1}));
    };
    return "glTF" + word(2) + word(28 + text.size() + binary_.size()) + word(text.size()) + "JSON" +
           text + word(binary_.size()) + std::string("BIN\0", 4) + binary_;
  }

 private:
  std::size_t add(const char* list, Json item) {
    root_[list].push_back(std::move(item));
    return root_[list].size() - 1;
  }

  std::size_t add_view(std::string_view bytes, int target) {
    Json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    if (target != 0) view["target"] = target;
    binary_ += bytes;
    binary_.resize((binary_.size() + 3) / 4 * 4);
    return add("bufferViews", std::move(view));
  }

  /// Floats are of vertices, and integers are indices.
  template <typename Number>
  std::size_t add_accessor(std::span<const Number> values, std::size_t components) {
    constexpr bool is_float = std::is_same_v<Number, float>;
    return add("accessors",
               {{"bufferView", add_view(bytes_of(values), is_float ? vertex_buffer : index_buffer)},
                {"componentType", is_float ? single_float : unsigned_int},
                {"count", values.size() / components},
                {"type", components == 1 ? "SCALAR" : fmt::format("VEC{}", components)}});
  }

  /// One with no image is kept, though nothing uses it, so that the others keep their numbers.
  void add_texture(const Texture& texture, const Model& model) {
    Json json{{"sampler", add("samplers", {{"wrapS", texture.wrap_s}, {"wrapT", texture.wrap_t}})}};
    if (texture.image >= 0) {
      const bool is_webp =
          media_type_of(model.images[static_cast<std::size_t>(texture.image)]) == "image/webp";
      if (is_webp) extensions_.insert("EXT_texture_webp");
      (is_webp ? json["extensions"]["EXT_texture_webp"] : json)["source"] = texture.image;
    }
    add("textures", std::move(json));
  }

  /// Notes the extensions that a material uses at any depth, and the coordinates that it reads.
  void note_needs(const Json& object, std::size_t& sets) {
    for (const auto& entry : member(object, "extensions").items()) extensions_.insert(entry.key());
    const Json& set = member(object, "texCoord");
    if (object.contains("index")) sets = std::max<std::size_t>(sets, 1);
    if (set.is_number_unsigned())
      sets = std::clamp<std::size_t>(set.get<std::size_t>() + 1, sets, 8);
    for (const auto& entry : object.items()) {
      if (entry.value().is_object() && entry.key() != "extras") note_needs(entry.value(), sets);
    }
  }

  Json root_;
  std::string binary_;
  std::set<std::string> extensions_;
  std::vector<std::size_t> coordinate_sets_;  ///< How many each material reads.
  std::vector<std::size_t> scene_nodes_;
};

}  // namespace

std::string glb_bytes(const Vehicle& vehicle, std::span<const Mesh> meshes,
                      std::span<const Pose> wheel_poses, std::span<const Pose> part_poses) {
  assert(meshes.size() == vehicle.roles.size());
  Writer writer(vehicle.model);
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    const MeshRole& role = vehicle.roles[index];
    if (role.level_of_detail != 0) continue;
    Json node{{"name", meshes[index].name()}, {"extras", {{"role", name_of(role.role)}}}};
    if (role.role == Role::part) node["extras"]["name"] = vehicle.parts[role.index].name;
    if (role.role == Role::glass) node["extras"]["name"] = vehicle.glass[role.index].name;
    if (role.role == Role::wheel) node["extras"]["name"] = vehicle.wheels[role.index].name;
    const auto move_to = [&](const Pose& pose) {
      const Quat turn = glm::normalize(pose.rotation);
      if (pose.position == Pose{}.position && turn == Pose{}.rotation) return;
      node["translation"] = list_of(Vec3(pose.position));
      node["rotation"] = {turn.x, turn.y, turn.z, turn.w};
    };
    if (role.role == Role::wheel && role.index < wheel_poses.size())
      move_to(wheel_poses[role.index]);
    if (role.part && *role.part < part_poses.size()) move_to(part_poses[*role.part]);
    writer.add_mesh(meshes[index], std::move(node));
  }
  return writer.finish();
}

std::string glb_bytes(const Prop& prop) {
  assert(!prop.pieces.empty());
  Writer writer(prop.model);
  for (std::size_t index = 0; index < prop.pieces.size(); ++index) {
    for (const Mesh& mesh : prop.pieces[index].meshes) {
      writer.add_mesh(mesh, {{"name", fmt::format("piece_{}_{}", index, mesh.name())},
                             {"extras", {{"piece", index}, {"mass", prop.pieces[index].mass}}}});
    }
  }
  return writer.finish();
}

}  // namespace crumple::authoring
