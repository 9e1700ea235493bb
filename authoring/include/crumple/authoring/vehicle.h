#pragma once
/// Fitting turns any model of a vehicle into all that a crash needs. docs/vehicles.md says how it
/// guesses, and gives the vehicle file's format.

#include <span>

#include "crumple/authoring/given.h"
#include "crumple/authoring/model.h"
#include "crumple/body_definition.h"

namespace crumple::authoring {

enum class Axis { plus_x, minus_x, plus_y, minus_y, plus_z, minus_z };

/// "+x", "-z" and so on.
std::string_view name_of(Axis axis);
Vec3 direction_of(Axis axis);
Result<Axis> parse_axis(std::string_view text);

struct Wheel {
  std::string name;     ///< Such as "front_left".
  Vec3 centre{0.0F};    ///< m, in body space.
  float radius = 0.0F;  ///< m.
  float width = 0.0F;   ///< m.
  /// The names of the nodes that hold the wheel's meshes. Where several wheels list one node, its
  /// meshes go to the nearest. Loose pieces inside the tyre, such as a rim, need no listing.
  std::vector<std::string> nodes{};
};

/// The meshes under any of `nodes` that have any of `materials`. An empty list allows all.
struct MeshGroup {
  std::string name;                      ///< Of the part or window.
  std::vector<std::string> nodes{};      ///< Names of nodes in the model.
  std::vector<std::string> materials{};  ///< Names of materials in the model.
  /// The name of the part that the group is mounted on, or empty for the body. Fitting guesses it
  /// if it is unset.
  std::optional<std::string> on{};
  Given<Hinge> hinge{};      ///< For a part: the `hinge.*` settings that were given.
  Given<Glazing> glazing{};  ///< For a window: the `glass.*` settings that were given.
};

/// What a vehicle file says. Fitting guesses whatever is unset.
struct VehicleSettings {
  static constexpr float least_length = 0.3F;  ///< m: the lower limit of `length`.
  static constexpr float most_length = 40.0F;  ///< m: the upper limit of `length`.
  static constexpr float least_mass = 0.1F;    ///< kg: the lower limit of `mass`.
  static constexpr float most_mass = 1e6F;     ///< kg: the upper limit of `mass`.

  std::filesystem::path model{};  ///< The model's file.
  std::optional<Axis> forward{};  ///< In the model's own axes.
  std::optional<Axis> up{};       ///< In the model's own axes.
  std::optional<float> length{};  ///< m. Scales the model.
  std::optional<float> mass{};    ///< kg.
  bool tessellate = true;         ///< Splits long triangles to half a cell, so that they can dent.
  std::optional<std::vector<Wheel>> wheels{};     ///< An empty list means no wheels.
  std::optional<std::vector<MeshGroup>> parts{};  ///< Hinged parts. An empty list means none.
  std::optional<std::vector<MeshGroup>> glass{};  ///< Windows. An empty list means none.
  std::optional<std::vector<CollisionShape>> collision{};  ///< m, in body space.
  Given<Hinge> every_hinge{};      ///< Settings for every part, which override each part's own.
  Given<Glazing> every_glazing{};  ///< Settings for every window, which override each window's own.
  /// Fitting guesses `stiffness_zones`, and with `CrushModel::force` `max_displacement`, only while
  /// they have their default values.
  Profile profile{.crush_model = CrushModel::force};
  /// Keeps `profile.stiffness_zones` even if it is empty.
  bool keep_zones = false;
  /// Keeps `profile.max_displacement` even if it equals the default.
  bool keep_max_displacement = false;
  BodySettings body_settings{};  ///< Overrides of the world's settings.

  /// Whether fitting keeps the profile's own value, and makes no guess.
  bool has_zones() const;
  bool has_max_displacement() const;

  /// Sets the length, and scales everything that was placed for the old one.
  void resize(float new_length);
};

enum class Role { body, wheel, part, glass };
std::string_view name_of(Role role);

/// What one mesh of a fitted vehicle is.
struct MeshRole {
  Role role = Role::body;   ///< What the mesh is a piece of.
  std::size_t index = 0;    ///< An index into the vehicle's wheels, parts or glass, by `role`.
  int level_of_detail = 0;  ///< 0 is the finest.
  /// The mesh's names put it in the cabin or the engine bay, where dirt does not reach.
  bool is_inside = false;
  /// The index of the part that moves the mesh: the mesh's own part, or the part that carries its
  /// window.
  std::optional<std::size_t> part{};
};

struct Vehicle {
  Model model;                  ///< In body space. Its warnings include those of the fit.
  std::vector<MeshRole> roles;  ///< One for each mesh.
  BodyDefinition definition;    ///< For `BodyEntry::definition`, or to make a `Body`.
  /// The settings that were given, with every guess but the collision filled in.
  VehicleSettings settings;
  std::vector<Wheel> wheels;  ///< Front to rear, left before right, unless the settings list them.
  /// The parts that have a mesh, in the order of the definition's parts.
  std::vector<MeshGroup> parts;
  /// The windows that have a mesh, in the order of the definition's panes.
  std::vector<MeshGroup> glass;
  Axis forward = Axis::plus_z;  ///< In the source model's own axes.
  Axis up = Axis::plus_y;       ///< In the source model's own axes.
  float scale = 1.0F;           ///< Metres per unit of the model.
  Vec3 size{0.0F};              ///< Width, height and length, in m.
  float mass = 0.0F;            ///< kg.
  Vec3 centre_of_mass{0.0F};    ///< m, in body space.
  /// Triangles in the finest level of detail, before any were split or dropped.
  std::size_t source_triangles = 0;

  /// Whether a mesh follows the dents: wheels do not, nor what the profile's tags exclude.
  bool deforms(std::size_t mesh) const;
};

/// `settings.model` is not read: the meshes may as well come from memory.
Result<Vehicle> fit(Model model, VehicleSettings settings = {});

/// A simpler copy of each of the vehicle's meshes: within `error` m of the original, and with no
/// edge longer than `cells` lattice cells, so that it still dents. Some copies may have no
/// triangles left.
std::vector<Mesh> simplified_meshes(const Vehicle& vehicle, float error, float cells);

/// The error lists every problem, one to a line. `model` is made relative to the working folder.
Result<VehicleSettings> read_vehicle_file(const std::filesystem::path& path);
/// The same, from the bytes that a file at `path` would hold.
Result<VehicleSettings> parse_vehicle_file(std::string_view bytes,
                                           const std::filesystem::path& path);
/// Writes the settings of `profile` that have these dotted keys into a vehicle file. Its comments
/// and all its other keys stay as they are. On an error the file is unchanged.
Result<void> save_profile(const std::filesystem::path& path, const Profile& profile,
                          std::span<const std::string> keys);
/// The commented TOML of a vehicle file that is to be saved as `path`.
std::string vehicle_file_text(const Vehicle& vehicle, const std::filesystem::path& path);

}  // namespace crumple::authoring
