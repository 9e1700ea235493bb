// Flattens a glTF scene into meshes.

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>
#include <set>

#include "model/gltf_document.h"
#include "model/importers.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

glm::mat4 matrix_of(Vec3 translation, glm::vec4 rotation, Vec3 scale) {
  const Mat3 turn = glm::mat3_cast(glm::normalize(Quat(rotation.w, Vec3(rotation))));
  return {{turn[0] * scale.x, 0}, {turn[1] * scale.y, 0}, {turn[2] * scale.z, 0}, {translation, 1}};
}

glm::mat4 local_matrix(const Json& node) {
  if (node.contains("matrix"))
    return glm::make_mat4(node["matrix"].get<std::array<float, 16>>().data());
  return matrix_of(numbers(node, "translation", Vec3(0.0F)),
                   numbers(node, "rotation", glm::vec4(0, 0, 0, 1)),
                   numbers(node, "scale", Vec3(1.0F)));
}

std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> corners, std::size_t mode) {
  if (mode == triangle_list) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == triangle_strip) {
      list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    } else {
      list.insert(list.end(), {corners[0], corners[i + 1], corners[i + 2]});
    }
  }
  return list;
}

/// Removes an attribute, and returns it; an empty one if there is none.
Attribute take(std::vector<Attribute>& attributes, std::string_view name, std::size_t components) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  if (found == attributes.end()) return {};
  if (found->components != components)
    refuse("{} has {} components, not {}", name, found->components, components);
  Attribute taken = std::move(*found);
  attributes.erase(found);
  return taken;
}

std::vector<Vec3> vectors_of(const Attribute& attribute) {
  std::vector<Vec3> vectors(attribute.values.size() / 3);
  for (std::size_t i = 0; i < vectors.size(); ++i)
    vectors[i] = glm::make_vec3(&attribute.values[3 * i]);
  return vectors;
}

bool has_triangles(const Json& primitive) {
  const std::size_t mode = unsigned_member(primitive, "mode", triangle_list);
  return mode >= triangle_list && mode <= triangle_fan &&
         primitive.at("attributes").contains("POSITION");
}

const Json& instance_accessors(const Json& node) {
  return member(extension(node, "EXT_mesh_gpu_instancing"), "attributes");
}

class Importer {
 public:
  explicit Importer(GltfDocument& document) : document_(document) {}

  Model import() {
    place_nodes();
    for (const std::size_t index : top_nodes()) list_drawn(index);
    survey();
    import_materials(document_, model_);
    model_.copyright = document_.root().at("asset").value("copyright", "");
    for (const std::size_t index : drawn_) add_node(document_.item("nodes", index), index);
    return std::move(model_);
  }

 private:
  void place_nodes() {
    parents_.resize(member(document_.root(), "nodes").size());
    std::iota(parents_.begin(), parents_.end(), 0);
    for (std::size_t index = 0; index < parents_.size(); ++index) {
      for (const std::size_t child : unsigned_members(document_.item("nodes", index), "children")) {
        document_.item("nodes", child);
        if (child == index || parents_[child] != child)
          refuse("node {} has two parents, or is its own", child);
        parents_[child] = index;
      }
    }
    for (std::size_t index = 0; index < parents_.size(); ++index) {
      for (std::size_t depth = 0, above = index; parents_[above] != above;
           above = parents_[above]) {
        if (++depth > limits::nesting)
          refuse("its nodes form a loop, or are nested more than {} deep", limits::nesting);
      }
    }
  }

  /// The default scene's nodes, or all the roots if there is no scene.
  std::vector<std::size_t> top_nodes() const {
    const Json& root = document_.root();
    if (!member(root, "scenes").empty())
      return unsigned_members(document_.item("scenes", unsigned_member(root, "scene", 0)), "nodes");
    std::vector<std::size_t> roots;
    for (std::size_t node = 0; node < parents_.size(); ++node) {
      if (parents_[node] == node) roots.push_back(node);
    }
    return roots;
  }

  /// Lists the nodes from `index` down that have a mesh, each once, though a scene may list it
  /// again.
  void list_drawn(std::size_t index) {
    const Json& node = document_.item("nodes", index);
    if (!seen_.insert(index).second) return;
    if (node.contains("mesh")) drawn_.push_back(index);
    for (const std::size_t child : unsigned_members(node, "children")) list_drawn(child);
  }

  /// Holds the scene to the limits by what its JSON says, before any buffer is read.
  void survey() const {
    const auto count_of = [&](const Json& holder, const char* key) {
      return unsigned_member(document_.item("accessors", unsigned_member(holder, key)), "count");
    };
    GeometryCounter counter;
    for (const std::size_t index : drawn_) {
      const Json& node = document_.item("nodes", index);
      const Json& placed = instance_accessors(node);
      std::size_t copies = 1;
      for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
        if (placed.contains(name)) copies = std::max(copies, count_of(placed, name));
      }
      if (copies > limits::nodes)
        refuse("a node has {} instances; allowed: up to {}", copies, limits::nodes);
      for (const Json& primitive :
           document_.item("meshes", unsigned_member(node, "mesh")).at("primitives")) {
        counter.add(0, 0, copies);
        if (!has_triangles(primitive)) continue;
        const Json& accessors = primitive.at("attributes");
        if (accessors.size() > limits::attributes) {
          refuse("a mesh has {} attributes; allowed: up to {}", accessors.size(),
                 limits::attributes);
        }
        const std::size_t vertices = count_of(accessors, "POSITION");
        const std::size_t corners =
            primitive.contains("indices") ? count_of(primitive, "indices") : vertices;
        const bool is_list = unsigned_member(primitive, "mode", triangle_list) == triangle_list;
        counter.add(copies * (is_list ? corners / 3 : std::max<std::size_t>(corners, 2) - 2),
                    copies * vertices, 0);
      }
    }
  }

  /// The node's transform, and the names that lead to it.
  std::pair<glm::mat4, std::vector<std::string>> lineage(std::size_t index) const {
    glm::mat4 matrix(1.0F);
    std::vector<std::string> path;
    for (std::size_t depth = 0;; ++depth, index = parents_[index]) {
      const Json& node = document_.item("nodes", index);
      matrix = local_matrix(node) * matrix;
      std::string name = node.value("name", "");
      if (name.empty() && depth == 0 && node.contains("mesh")) {
        name = document_.item("meshes", unsigned_member(node, "mesh")).value("name", "");
      }
      if (!name.empty()) path.insert(path.begin(), name);
      if (parents_[index] == index) return {matrix, path};
    }
  }

  /// The numbers of the accessor that `key` names. Empty if the key is missing.
  std::vector<float> floats_of(const Json& holder, const char* key) {
    if (!holder.contains(key)) return {};
    return document_.floats(unsigned_member(holder, key)).values;
  }

  Mesh read_primitive(const Json& primitive, const Json& morph_weights) {
    const bool is_draco = !extension(primitive, "KHR_draco_mesh_compression").is_null();
    Mesh mesh = is_draco ? decode_draco(document_, primitive) : Mesh{};
    const Json& accessors = primitive.at("attributes");
    for (const auto& entry : accessors.items()) {
      if (mesh.attribute(entry.key()) != nullptr) continue;
      mesh.attributes.push_back(document_.floats(unsigned_member(accessors, entry.key().c_str())));
      mesh.attributes.back().name = entry.key();
    }
    morph(mesh.attributes, member(primitive, "targets"), morph_weights);
    mesh.positions = vectors_of(take(mesh.attributes, "POSITION", 3));
    mesh.normals = vectors_of(take(mesh.attributes, "NORMAL", 3));
    if (!is_draco) {
      if (primitive.contains("indices")) {
        mesh.indices = document_.indices(unsigned_member(primitive, "indices"));
      } else {
        mesh.indices.resize(mesh.positions.size());
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
      }
      mesh.indices =
          as_triangles(std::move(mesh.indices), unsigned_member(primitive, "mode", triangle_list));
    }
    mesh.material = unsigned_member(primitive, "material", model_.materials.size() - 1);
    return mesh;
  }

  void morph(std::vector<Attribute>& attributes, const Json& targets, const Json& weights) {
    for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
      const float weight = weights.at(target);
      if (weight == 0.0F) continue;
      for (auto& [name, components, values] : attributes) {
        const std::vector<float> change = floats_of(targets.at(target), name.c_str());
        if (change.size() != values.size()) continue;
        for (std::size_t i = 0; i < change.size(); ++i) values[i] += weight * change[i];
      }
    }
  }

  std::vector<glm::mat4> instances_of(const Json& node) {
    const Json& accessors = instance_accessors(node);
    if (accessors.empty()) return {glm::mat4(1.0F)};
    const std::vector<float> moves = floats_of(accessors, "TRANSLATION");
    const std::vector<float> turns = floats_of(accessors, "ROTATION");
    const std::vector<float> scales = floats_of(accessors, "SCALE");
    const std::size_t count = std::max({moves.size() / 3, turns.size() / 4, scales.size() / 3});
    std::vector<glm::mat4> instances;
    instances.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      instances.push_back(matrix_of(
          3 * i + 2 < moves.size() ? glm::make_vec3(&moves[3 * i]) : Vec3(0.0F),
          4 * i + 3 < turns.size() ? glm::make_vec4(&turns[4 * i]) : glm::vec4(0, 0, 0, 1),
          3 * i + 2 < scales.size() ? glm::make_vec3(&scales[3 * i]) : Vec3(1.0F)));
    }
    return instances;
  }

  /// Poses a skinned mesh, and splits it by bone, since a rigged car names its wheels and doors
  /// there.
  void add_skinned(Mesh mesh, const Json& skin, const Attribute& joints, const Attribute& weights) {
    const std::vector<float> binds = floats_of(skin, "inverseBindMatrices");
    std::vector<std::pair<glm::mat4, std::vector<std::string>>> bones;
    for (const std::size_t joint : unsigned_members(skin, "joints")) {
      const std::size_t first = 16 * bones.size();
      bones.push_back(lineage(joint));
      if (first + 16 <= binds.size()) bones.back().first *= glm::make_mat4(&binds[first]);
    }
    std::vector<std::size_t> strongest(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      glm::mat4 blend(0.0F);
      float total = 0.0F;
      float most = -1.0F;
      for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
        if (!(joints.values[i] >= 0 && joints.values[i] < static_cast<float>(bones.size()))) {
          refuse("a vertex uses joint {} of {}", joints.values[i], bones.size());
        }
        const auto bone = static_cast<std::size_t>(joints.values[i]);
        blend += bones[bone].first * weights.values[i];
        total += weights.values[i];
        if (weights.values[i] > most)
          std::tie(most, strongest[vertex]) = std::pair(weights.values[i], bone);
      }
      transform_vertex(mesh, vertex, total > 0.0F ? blend / total : bones[strongest[vertex]].first);
    }
    std::map<std::size_t, std::vector<std::uint32_t>> by_bone;
    for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      by_bone[strongest[mesh.indices[std::size_t{3} * triangle]]].push_back(triangle);
    }
    for (const auto& [bone, triangles] : by_bone) {
      std::vector<std::string>& path = model_.meshes.emplace_back(extract(mesh, triangles)).path;
      path.insert(path.end(), bones[bone].second.begin(), bones[bone].second.end());
    }
  }

  void add_node(const Json& node, std::size_t index) {
    const auto [matrix, path] = lineage(index);
    const Json& source = document_.item("meshes", unsigned_member(node, "mesh"));
    for (const Json& primitive : source.at("primitives")) {
      if (!has_triangles(primitive)) continue;
      Mesh mesh =
          read_primitive(primitive, member(node.contains("weights") ? node : source, "weights"));
      mesh.path = path;
      check_arrays(mesh, model_.materials.size());
      const Attribute joints = take(mesh.attributes, "JOINTS_0", 4);
      const Attribute weights = take(mesh.attributes, "WEIGHTS_0", 4);
      std::erase_if(mesh.attributes, [](const Attribute& attribute) {
        return attribute.name.starts_with("JOINTS_") || attribute.name.starts_with("WEIGHTS_");
      });
      if (node.contains("skin") && !joints.values.empty() && !weights.values.empty()) {
        counter_.add(mesh.triangle_count(), mesh.positions.size());
        add_skinned(std::move(mesh), document_.item("skins", unsigned_member(node, "skin")), joints,
                    weights);
        continue;
      }
      const std::vector<glm::mat4> instances = instances_of(node);
      counter_.add(mesh.triangle_count() * instances.size(),
                   mesh.positions.size() * instances.size(), instances.size());
      if (instances.empty()) continue;
      for (const glm::mat4& instance : std::span(instances).first(instances.size() - 1))
        transform(model_.meshes.emplace_back(mesh), matrix * instance);
      transform(model_.meshes.emplace_back(std::move(mesh)), matrix * instances.back());
    }
  }

  GltfDocument& document_;
  Model model_;
  GeometryCounter counter_;  ///< Of what is read, since Draco data need not be as its JSON says.
  std::vector<std::size_t> parents_;  ///< A root is its own.
  std::set<std::size_t> seen_;
  std::vector<std::size_t> drawn_;
};

}  // namespace

Model import_gltf(const ByteSource& file, const ModelFolder& folder) {
  try {
    GltfDocument document(file, folder);
    return Importer(document).import();
  } catch (const Json::exception& problem) {
    const std::string_view what = problem.what();
    refuse("it is not valid glTF: {}", what.substr(what.find("] ") + 2));
  }
}

}  // namespace crumple::authoring
