#pragma once
/// Baking cuts a prop's model into the pieces that it breaks into. docs/props.md gives the file's
/// format.

#include "crumple/authoring/vehicle.h"

namespace crumple::authoring {

enum class Cut {
  parts,    ///< Where the mesh is not connected: pickets and rails.
  voronoi,  ///< Into cells, whose cut faces are capped.
  whole,    ///< Not at all.
};

struct BakeSettings {
  static constexpr int most_pieces = 128;
  static constexpr std::size_t most_triangles = 500'000;

  Cut cut = Cut::parts;
  int pieces = 16;   ///< At most. Beyond it, the smallest parts join their neighbours.
  Vec3 grain{0.0F};  ///< Voronoi cells are `stretch` times as long this way. Zero for no grain.
  float stretch = 4.0F;
  std::uint32_t seed = 1;
  float thickness = 0.01F;  ///< m: the least that a hull has, and that of a mesh with no inside.
  Vec3 inside{0.55F, 0.38F, 0.2F};  ///< The linear colour of cut faces.
};

/// How a model of scenery is stood on the ground.
struct Stance {
  std::filesystem::path model{};
  Axis up = Axis::plus_y;         ///< In the model's own axes.
  float heading = 0.0F;           ///< Radians by which it is then turned about +Y.
  std::optional<float> height{};  ///< m. Scales the model.
};

/// What a prop's definition file says.
struct PropSettings {
  Stance stance{};
  std::optional<float> mass{};         ///< kg. Without it, the pieces weigh as wood does.
  std::optional<BakeSettings> bake{};  ///< Without it, the prop has no pieces.
  PropProfile profile{};
};

/// All in the prop's space.
struct Piece {
  std::vector<Mesh> meshes;
  std::vector<Vec3> hull;  ///< Never flat.
  Vec3 centre_of_mass{0.0F};
  float volume = 0.0F;  ///< m³.
  float mass = 0.0F;
};

struct Prop {
  /// Its origin is on the ground, under the middle of its foot. The last material is that of cut
  /// faces.
  Model model;
  std::vector<Piece> pieces;
  float volume = 0.0F;  ///< Of the whole model.
  float mass = 0.0F;
  std::vector<CollisionShape> collision;
  PropProfile profile;

  /// For `Scenery::define`.
  PropDescription description() const;
};

/// The stance's `model` is not read. The same model and settings give the same pieces.
Result<Prop> bake(Model model, const PropSettings& settings);

/// The error lists every problem, one to a line.
Result<PropSettings> read_prop_file(const std::filesystem::path& path);
Result<PropSettings> parse_prop_file(std::string bytes, const std::filesystem::path& path);

}  // namespace crumple::authoring
