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
  static constexpr int most_pieces = 128;  ///< The upper limit of `pieces`.
  /// The most that a model to bake may have.
  static constexpr std::size_t most_triangles = 500'000;

  Cut cut = Cut::parts;  ///< How the model is cut into pieces.
  /// The most pieces to make. Beyond this, the smallest parts join their neighbours.
  int pieces = 16;
  /// Voronoi cells are `stretch` times as long in this direction. Zero for no grain.
  Vec3 grain{0.0F};
  float stretch = 4.0F;    ///< A ratio, 1 to 100.
  std::uint32_t seed = 1;  ///< Varies the Voronoi cells.
  /// m: the least thickness of a piece's hull, and the thickness given to a mesh with no inside.
  float thickness = 0.01F;
  Vec3 inside{0.55F, 0.38F, 0.2F};  ///< The linear colour of cut faces.
};

/// How a model of scenery is stood on the ground.
struct Stance {
  std::filesystem::path model{};  ///< The model's file.
  Axis up = Axis::plus_y;         ///< In the model's own axes.
  float heading = 0.0F;           ///< Radians by which the upright model is turned about +Y.
  std::optional<float> height{};  ///< m. Scales the model.
};

/// What a prop's definition file says.
struct PropSettings {
  Stance stance{};              ///< Which model, and how it stands.
  std::optional<float> mass{};  ///< kg. If unset, the prop weighs 500 kg for each m³, as wood does.
  std::optional<BakeSettings> bake{};  ///< If unset, the prop has no pieces.
  PropProfile profile{};               ///< The `prop.*` settings.
};

/// One piece of a baked prop. Positions are in the prop's space.
struct Piece {
  std::vector<Mesh> meshes;   ///< To draw the piece with.
  std::vector<Vec3> hull;     ///< The corners of the piece's convex hull, in m. Never flat.
  Vec3 centre_of_mass{0.0F};  ///< m.
  float volume = 0.0F;        ///< m³.
  float mass = 0.0F;          ///< kg.
};

struct Prop {
  /// The standing prop. Its origin is on the ground, under the middle of its foot. The last
  /// material is that of cut faces.
  Model model;
  std::vector<Piece> pieces;              ///< Empty if the prop was not baked.
  float volume = 0.0F;                    ///< m³ of the whole model.
  float mass = 0.0F;                      ///< kg of the whole prop.
  std::vector<CollisionShape> collision;  ///< Of the standing prop.
  PropProfile profile;                    ///< The `prop.*` settings.

  /// For `Scenery::define`.
  PropDescription description() const;
};

/// The stance's `model` is not read. The same model and settings give the same pieces.
Result<Prop> bake(Model model, const PropSettings& settings);

/// The error lists every problem, one to a line.
Result<PropSettings> read_prop_file(const std::filesystem::path& path);
Result<PropSettings> parse_prop_file(std::string_view bytes, const std::filesystem::path& path);

}  // namespace crumple::authoring
