#include "fit/names.h"

#include <algorithm>
#include <ranges>

#include "crumple/authoring/typed_text.h"

namespace crumple::authoring {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }

/// The lower-case words of a name: "BodyDoorRColor1" has body, door, r and color.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_upper(name[i]) && !is_lower(name[i])) continue;
    const char before = i > 0 ? name[i - 1] : ' ';
    const bool ends_capitals = i + 1 < name.size() && is_lower(name[i + 1]);
    const bool follows_letter = is_upper(before) || is_lower(before);
    if (!follows_letter || (is_upper(name[i]) && (is_lower(before) || ends_capitals))) {
      words.emplace_back();
    }
    words.back() += lower_case(name.substr(i, 1));
  }
  return words;
}

using Keywords = std::initializer_list<std::string_view>;

/// A keyword matches a whole word or its plural. One that ends in `*` matches any word that it
/// starts.
bool mentions(std::string_view name, Keywords keywords) {
  for (const std::string& word : words_of(name)) {
    for (const std::string_view keyword : keywords) {
      if (keyword.ends_with('*')
              ? word.starts_with(keyword.substr(0, keyword.size() - 1))
              : word == keyword || (keyword.size() > 2 && word == std::string(keyword) + "s")) {
        return true;
      }
    }
  }
  return false;
}

bool path_mentions(const Mesh& mesh, Keywords keywords) {
  return std::ranges::any_of(mesh.path,
                             [&](const std::string& name) { return mentions(name, keywords); });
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
  const Keywords keywords{"wheel*", "tyre*", "tire*",  "rim",   "pneu",
                          "roue",   "rueda", "reifen", "hubcap"};
  if (mentions(own_name(mesh),
               {"steer*", "spare", "arch*", "well", "wheelarch*", "wheelhouse", "liner"}))
    return false;
  return path_mentions(mesh, keywords) || mentions(material.name, keywords);
}

std::vector<PartMatch> part_cues(const Mesh& mesh) {
  std::vector<PartMatch> keywords;
  for (const std::string& name : mesh.path) {
    const bool is_inside = mentions(name, {"interior", "inner", "inside", "rearview"});
    if (mentions(name, {"mirror*", "wingmirror"}) && !is_inside)
      keywords.push_back({PartKind::mirror, name});
  }
  for (const std::string& name : mesh.path) {
    if (const std::optional<PartKind> kind = kind_of(name)) keywords.push_back({*kind, name});
  }
  return keywords;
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
  const Keywords keywords{"interior*", "int",     "inside", "seat",  "dash*",
                          "steering",  "cockpit", "carpet", "engine"};
  return path_mentions(mesh, keywords) || mentions(material.name, keywords);
}

bool is_glass_material(const Material& material) {
  return material.transmission > 0.3F || names_glass(material.name) ||
         (material.alpha == Material::Alpha::blend && material.colour.a < 0.9F &&
          material.colour_map.texture < 0);
}

bool suggests_window(const Mesh& mesh) { return names_glass(own_name(mesh)); }

bool rules_out_window(const Mesh& mesh, const Material& material) {
  const Keywords keywords{"wiper*",  "gasket",    "seal",  "frame",  "trim",   "rubber",
                          "mirror*", "light*",    "lamp*", "headl*", "taill*", "brakel*",
                          "signal*", "indicator", "gauge", "dial"};
  return mentions(own_name(mesh), keywords) || mentions(material.name, keywords);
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
