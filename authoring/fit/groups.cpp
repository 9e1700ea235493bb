#include "fit/groups.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "crumple/authoring/typed_text.h"
#include "fit/names.h"
#include "model/mesh_edits.h"

namespace crumple::authoring {
namespace {

/// A group being gathered, and the space that it takes up.
struct Found {
  MeshGroup group;
  Box box;
};

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

std::string side_of(const Box& box, const Box& whole) {
  if (std::abs(box.centre().x) < 0.15F * whole.size().x) return "";
  return box.centre().x > 0.0F ? "_left" : "_right";
}

/// The group of that name in the same stretch of the vehicle, which is added if there is none.
MeshGroup& group_at(std::vector<Found>& found, const std::string& name, const Box& box) {
  const auto holds_middle = [](const Box& outer, const Box& inner) {
    return inner.centre().z >= outer.min.z && inner.centre().z <= outer.max.z;
  };
  const auto known = std::ranges::find_if(found, [&](const Found& each) {
    return each.group.name == name && (holds_middle(each.box, box) || holds_middle(box, each.box));
  });
  Found& entry = known != found.end() ? *known : found.emplace_back(Found{{name}, {}});
  entry.box.add(box);
  return entry.group;
}

/// Tells apart the groups that share a name: "door_left" becomes "door_front_left" and so on.
std::vector<MeshGroup> named_apart(std::vector<Found> found) {
  std::ranges::stable_sort(found, std::greater(),
                           [](const Found& each) { return each.box.centre().z; });
  std::vector<MeshGroup> groups;
  for (auto entry = found.begin(); entry != found.end(); ++entry) {
    const auto is_namesake = [&](const Found& other) {
      return other.group.name == entry->group.name;
    };
    const auto before = std::count_if(found.begin(), entry, is_namesake);
    const auto after = std::count_if(entry + 1, found.end(), is_namesake);
    std::string& name = groups.emplace_back(entry->group).name;
    if (before + after == 0) continue;
    std::string place = after == 0 ? "_rear" : fmt::format("_{}", before + 1);
    if (before == 0) place = "_front";
    name.insert(std::min({name.rfind("_left"), name.rfind("_right"), name.size()}), place);
  }
  return groups;
}

std::string part_name(PartKind kind, const Box& box, const Box& whole) {
  switch (kind) {
    case PartKind::door: return "door" + side_of(box, whole);
    case PartKind::mirror: return "mirror" + side_of(box, whole);
    case PartKind::bumper: return box.centre().z > 0.0F ? "bumper_front" : "bumper_rear";
    case PartKind::bonnet: return "bonnet";
    case PartKind::boot_lid: break;
  }
  return "boot_lid";
}

std::string glass_name(const Box& box, const Box& whole, float cabin_z) {
  if (const std::string side = side_of(box, whole); !side.empty()) return "window" + side;
  if (box.size().z > 0.42F * whole.size().z) return "windows";
  if (box.size().y < 0.06F * whole.size().y && box.max.y > 0.95F * whole.max.y) return "sunroof";
  return box.centre().z > cabin_z ? "windscreen" : "rear_window";
}

/// Indices of the meshes that are still plain body, the largest first.
std::vector<std::size_t> candidates(const Model& model, std::span<const MeshRole> roles) {
  std::vector<float> sizes(roles.size());
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < roles.size(); ++index) {
    sizes[index] = glm::length(model.meshes[index].bounds().size());
    if (roles[index].role == Role::body) indices.push_back(index);
  }
  std::ranges::stable_sort(indices, std::greater(), [&](std::size_t at) { return sizes[at]; });
  return indices;
}

}  // namespace

std::vector<MeshGroup> find_glass(const Model& model, std::span<const MeshRole> roles) {
  const Box whole = model.bounds();
  const Box roof = box_where(model, [&](Vec3 point) { return point.y > 0.95F * whole.max.y; });
  std::set<std::vector<std::string>> paths_with_glass;
  for (const Mesh& mesh : model.meshes) {
    if (is_glass_material(model.materials[mesh.material])) paths_with_glass.insert(mesh.path);
  }
  std::vector<Found> found;
  for (const std::size_t index : candidates(model, roles)) {
    const Mesh& mesh = model.meshes[index];
    const Material& material = model.materials[mesh.material];
    // In a node called "window", a second material beside the glass is its frame.
    if (!is_glass_material(material) &&
        (!suggests_window(mesh) || paths_with_glass.contains(mesh.path)))
      continue;
    const Box box = mesh.bounds();
    const bool is_lens = box.max.y < 0.7F * whole.max.y && !suggests_window(mesh);
    if (is_lens || rules_out_window(mesh, material) ||
        glm::length(box.size()) < 0.04F * whole.size().z)
      continue;
    MeshGroup& group = group_at(found, glass_name(box, whole, roof.centre().z), box);
    if (!mesh.path.empty()) add_once(group.nodes, mesh.path.back());
    add_once(group.materials, material.name);
  }
  return named_apart(std::move(found));
}

std::vector<MeshGroup> find_parts(const Model& model, std::span<const MeshRole> roles) {
  const Box whole = model.bounds();
  std::vector<Found> found;
  std::map<std::string, Box> node_boxes;
  for (const Mesh& mesh : model.meshes) {
    const Box box = mesh.bounds();
    for (const std::string& node : mesh.path) node_boxes[node].add(box);
  }
  // "Sedan_4Door" is no door, "Body_Mirror" is no mirror, and the one over the dashboard stays put.
  const auto is_plausible = [&](const PartMatch& keyword) {
    const Box& box = node_boxes[keyword.node];
    if (keyword.kind != PartKind::mirror) return box.size().z < 0.7F * whole.size().z;
    return box.size().z < 0.15F * whole.size().z &&
           std::max(box.max.x, -box.min.x) > 0.3F * whole.size().x;
  };
  for (const std::size_t index : candidates(model, roles)) {
    const std::vector<PartMatch> keywords = part_cues(model.meshes[index]);
    const auto keyword = std::ranges::find_if(keywords, is_plausible);
    if (keyword == keywords.end()) continue;
    const Box& box = node_boxes[keyword->node];
    add_once(group_at(found, part_name(keyword->kind, box, whole), box).nodes, keyword->node);
  }
  // A mirror hangs under its door, and the first group that lists a mesh has it.
  std::vector<MeshGroup> parts = named_apart(std::move(found));
  std::ranges::stable_partition(
      parts, [](const MeshGroup& part) { return part.name.starts_with("mirror"); });
  return parts;
}

void assign_groups(Model& model, std::vector<MeshGroup>& groups, Role role,
                   std::span<MeshRole> roles) {
  const MeshesByNode by_node(model);
  std::vector<std::size_t> all(roles.size());
  std::iota(all.begin(), all.end(), 0);
  for (std::size_t number = 0; number < groups.size();) {
    const MeshGroup& group = groups[number];
    bool has_mesh = false;
    for (const std::size_t index : group.nodes.empty() ? all : by_node.under(group.nodes)) {
      const Mesh& mesh = model.meshes[index];
      const auto is_used = [&](const std::string& name) {
        return same_name(name, model.materials[mesh.material].name);
      };
      if (!group.materials.empty() && std::ranges::none_of(group.materials, is_used)) continue;
      if (roles[index].role != Role::body) continue;
      has_mesh = true;
      roles[index] = {role, number, roles[index].level_of_detail};
    }
    if (has_mesh) {
      ++number;
      continue;
    }
    model.warnings.push_back(
        fmt::format("{} \"{}\" matches no mesh of the model", name_of(role), group.name));
    groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(number));
  }
}

}  // namespace crumple::authoring
