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
  std::string name;
  Vec3 centre{0.0F};  ///< In body space.
  float radius = 0.0F;
  float width = 0.0F;
  /// Their meshes go to the nearest wheel that lists them. Loose pieces inside the tyre, such as a
  /// rim, belong to the wheel without being listed.
  std::vector<std::string> nodes{};
};

/// The meshes under any of `nodes` that have any of `materials`. An empty list allows all.
struct MeshGroup {
  std::string name;
  std::vector<std::string> nodes{};
  std::vector<std::string> materials{};
  /// The part that it is mounted on, or empty for the body. Fitting guesses it if it is unset.
  std::optional<std::string> on{};
  Given<Hinge> hinge{};      ///< A part's.
  Given<Glazing> glazing{};  ///< A window's.
};

/// What a vehicle file says. Fitting guesses whatever is unset.
struct VehicleSettings {
  static constexpr float least_length = 0.3F;
  static constexpr float most_length = 40.0F;
  static constexpr float least_mass = 0.1F;
  static constexpr float most_mass = 1e6F;

  std::filesystem::path model{};
  std::optional<Axis> forward{};  ///< In the model's own axes.
  std::optional<Axis> up{};
  std::optional<float> length{};  ///< m. Scales the model.
  std::optional<float> mass{};    ///< kg.
  bool tessellate = true;
  std::optional<std::vector<Wheel>> wheels{};
  std::optional<std::vector<MeshGroup>> parts{};
  std::optional<std::vector<MeshGroup>> glass{};
  std::optional<std::vector<CollisionShape>> collision{};
  /// Over what each part, and each window, says.
  Given<Hinge> every_hinge{};
  Given<Glazing> every_glazing{};
  /// Fitting guesses `stiffness_zones`, and with `CrushModel::force` `max_displacement`, only while
  /// they have their default values.
  Profile profile{.crush_model = CrushModel::force};
  /// Keeps `profile.stiffness_zones` even if it is empty.
  bool keep_zones = false;
  /// Keeps `profile.max_displacement` even if it equals the default.
  bool keep_max_displacement = false;
  BodySettings body_settings{};  ///< In place of the world's.

  /// Whether the profile's value stands, in place of a guess.
  bool has_zones() const;
  bool has_max_displacement() const;

  /// Sets the length, and scales everything that was placed for the old one.
  void resize(float new_length);
};

enum class Role { body, wheel, part, glass };
std::string_view name_of(Role role);

/// What one mesh of a fitted vehicle is.
struct MeshRole {
  Role role = Role::body;
  std::size_t index = 0;  ///< Into the vehicle's wheels, parts or glass.
  int level_of_detail = 0;
  bool is_inside =
      false;  ///< Its names put it in the cabin or the engine bay, where dirt does not reach.
  std::optional<std::size_t> part{};  ///< That moves it: its own, or its window's.
};

struct Vehicle {
  Model model;                  ///< In body space. Its warnings include those of the fit.
  std::vector<MeshRole> roles;  ///< One for each mesh.
  BodyDefinition definition;
  /// Those given, with every guess but the collision filled in.
  VehicleSettings settings;
  std::vector<Wheel> wheels;  ///< Front to rear, left before right, unless the settings list them.
  /// Those that have a mesh, in the order of the definition's.
  std::vector<MeshGroup> parts;
  std::vector<MeshGroup> glass;
  Axis forward = Axis::plus_z;
  Axis up = Axis::plus_y;
  float scale = 1.0F;  ///< Metres per unit of the model.
  Vec3 size{0.0F};
  float mass = 0.0F;
  Vec3 centre_of_mass{0.0F};
  std::size_t source_triangles =
      0;  ///< Of the most detailed level, before any were split or dropped.

  /// Whether a mesh follows the dents: wheels do not, nor what the profile's tags exclude.
  bool deforms(std::size_t mesh) const;
};

/// `settings.model` is not read: the meshes may as well come from memory.
Result<Vehicle> fit(Model model, VehicleSettings settings = {});

/// One for each of the vehicle's meshes, with fewer triangles: within `error` m of it, and with no
/// edge longer than `cells` cells, so that it still dents. Some may be left with none.
std::vector<Mesh> simplified_meshes(const Vehicle& vehicle, float error, float cells);

/// The error lists every problem, one to a line. `model` is made relative to the working folder.
Result<VehicleSettings> read_vehicle_file(const std::filesystem::path& path);
/// The same, from the bytes that a file at `path` would hold.
Result<VehicleSettings> parse_vehicle_file(std::string bytes, const std::filesystem::path& path);
/// Writes the settings of `profile` that have these dotted keys into a vehicle file. Its comments
/// and all its other keys stay as they are. On an error the file is unchanged.
Result<void> save_profile(const std::filesystem::path& path, const Profile& profile,
                          std::span<const std::string> keys);
/// The commented TOML of a vehicle file that is to be saved as `path`.
std::string vehicle_file_text(const Vehicle& vehicle, const std::filesystem::path& path);

}  // namespace crumple::authoring
