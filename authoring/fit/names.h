#pragma once
/// What the names of nodes and materials say about a mesh.

#include <map>

#include "crumple/authoring/vehicle.h"
#include "model/node_names.h"

namespace crumple::authoring {

enum class PartKind { door, bonnet, boot_lid, bumper, mirror };

/// The node that makes a mesh a part.
struct PartMatch {
  PartKind kind;
  std::string node;
};

bool suggests_wheel(const Mesh& mesh, const Material& material);
/// The likeliest first: a mirror, then the outermost node.
std::vector<PartMatch> part_cues(const Mesh& mesh);
/// +1 for a name that belongs at the front, -1 for one that belongs at the rear or a red lamp, else
/// 0.
int end_cue(const Mesh& mesh, const Material& material);

bool suggests_inside(const Mesh& mesh, const Material& material);

/// By its name, or by letting light through.
bool is_glass_material(const Material& material);
bool suggests_window(const Mesh& mesh);
/// A wiper, a seal, a lamp's lens and the like.
bool rules_out_window(const Mesh& mesh, const Material& material);

/// Whether any node that leads to the mesh has one of these names, in any letter case.
bool is_under(const Mesh& mesh, std::span<const std::string> nodes);

/// Answers `is_under` for all of a model's meshes at once, since a model may have thousands.
class MeshesByNode {
 public:
  explicit MeshesByNode(const Model& model);
  /// Their indices. One that is under several of the nodes is listed for each.
  std::vector<std::size_t> under(std::span<const std::string> nodes) const;

 private:
  std::map<std::string, std::vector<std::size_t>> meshes_;  ///< By name in lower case.
};

}  // namespace crumple::authoring
