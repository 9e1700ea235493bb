#include "fit/names.h"

#include <algorithm>
#include <ranges>

#include "text/words.h"

namespace crumple::authoring {
namespace {

using Cues = std::initializer_list<std::string_view>;

/// A cue matches a whole word or its plural. One that ends in `*` matches any word that it starts.
bool mentions(std::string_view name, Cues cues) {
  for (const std::string& word : words_of(name)) {
    for (const std::string_view cue : cues) {
      if (cue.ends_with('*') ? word.starts_with(cue.substr(0, cue.size() - 1))
                             : word == cue || (cue.size() > 2 && word == std::string(cue) + "s")) {
        return true;
      }
    }
  }
  return false;
}

bool path_mentions(const Mesh& mesh, Cues cues) {
  return std::ranges::any_of(mesh.path,
                             [&](const std::string& name) { return mentions(name, cues); });
}

/// Exporters put a mesh on a child with a name such as "Object_4", which says nothing.
std::string own_name(const Mesh& mesh) {
  for (const std::string& name : mesh.path | std::views::reverse) {
    const std::vector<std::string> words = words_of(name);
    const auto is_blank = [](const std::string& word) {
      return mentions(word, {"object", "mesh", "node", "primitive", "geometry", "lod"});
    };
    if (!std::ranges::all_of(words, is_blank)) return name;
  }
  return "";
}

std::optional<PartKind> kind_of(std::string_view name) {
  if (mentions(name, {"door*", "porte", "portiere", "puerta"})) return PartKind::door;
  if (mentions(name, {"hood", "bonnet", "bonet", "capot", "frunk"})) return PartKind::bonnet;
  if (mentions(name, {"trunk*", "boot", "bootlid", "decklid", "tailgate", "hatch"}))
    return PartKind::boot_lid;
  if (mentions(name, {"bumper*", "bump"})) return PartKind::bumper;
  return std::nullopt;
}

bool names_glass(std::string_view name) {
  return mentions(name, {"glass*", "gls", "glas", "window*", "windshield*", "windscreen*",
                         "rearwindow", "vitre", "vidrio"});
}

}  // namespace

bool suggests_wheel(const Mesh& mesh, const Material& material) {
  const Cues cues{"wheel*", "tyre*", "tire*", "rim", "pneu", "roue", "rueda", "reifen", "hubcap"};
  if (mentions(own_name(mesh),
               {"steer*", "spare", "arch*", "well", "wheelarch*", "wheelhouse", "liner"}))
    return false;
  return path_mentions(mesh, cues) || mentions(material.name, cues);
}

std::vector<PartCue> part_cues(const Mesh& mesh) {
  std::vector<PartCue> cues;
  for (const std::string& name : mesh.path) {
    const bool is_inside = mentions(name, {"interior", "inner", "inside", "rearview"});
    if (mentions(name, {"mirror*", "wingmirror"}) && !is_inside)
      cues.push_back({PartKind::mirror, name});
  }
  for (const std::string& name : mesh.path) {
    if (const std::optional<PartKind> kind = kind_of(name)) cues.push_back({*kind, name});
  }
  return cues;
}

int end_cue(const Mesh& mesh, const Material& material) {
  const std::string names = own_name(mesh) + " " + material.name;
  const bool front =
      mentions(names, {"front*", "fl", "fr", "headl*", "hood", "bonnet", "bonet", "grill*",
                       "windshield*", "windscreen*", "wiper*", "steer*", "dash*"});
  const bool rear = mentions(names, {"rear*", "back", "rl", "rr", "bl", "br", "tail*", "brakel*",
                                     "trunk*", "boot*", "exhaust*", "spoiler*"});
  const Vec3 glow = material.emission;
  const bool glows_red = glow.r > 0.1F && glow.g + glow.b < 0.3F * glow.r;
  return (front ? 1 : 0) - (rear || glows_red ? 1 : 0);
}

bool suggests_inside(const Mesh& mesh, const Material& material) {
  const Cues cues{"interior*", "int",     "inside", "seat",  "dash*",
                  "steering",  "cockpit", "carpet", "engine"};
  return path_mentions(mesh, cues) || mentions(material.name, cues);
}

bool is_glass_material(const Material& material) {
  return material.transmission > 0.3F || names_glass(material.name) ||
         (material.alpha == Material::Alpha::blend && material.colour.a < 0.9F &&
          material.colour_map.texture < 0);
}

bool suggests_window(const Mesh& mesh) { return names_glass(own_name(mesh)); }

bool rules_out_window(const Mesh& mesh, const Material& material) {
  const Cues cues{"wiper*",  "gasket",    "seal",  "frame",  "trim",   "rubber",
                  "mirror*", "light*",    "lamp*", "headl*", "taill*", "brakel*",
                  "signal*", "indicator", "gauge", "dial"};
  return mentions(own_name(mesh), cues) || mentions(material.name, cues);
}

bool is_under(const Mesh& mesh, std::span<const std::string> nodes) {
  return std::ranges::find_first_of(mesh.path, nodes, same_name) != mesh.path.end();
}

MeshesByNode::MeshesByNode(const Model& model) {
  for (std::size_t index = 0; index < model.meshes.size(); ++index) {
    for (const std::string& node : model.meshes[index].path)
      meshes_[lower_case(node)].push_back(index);
  }
}

std::vector<std::size_t> MeshesByNode::under(std::span<const std::string> nodes) const {
  std::vector<std::size_t> indices;
  for (const std::string& node : nodes) {
    if (const auto found = meshes_.find(lower_case(node)); found != meshes_.end())
      indices.insert(indices.end(), found->second.begin(), found->second.end());
  }
  return indices;
}

}  // namespace crumple::authoring
