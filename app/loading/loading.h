#pragma once

#include <functional>

#include "crumple/authoring/tree.h"
#include "crumple/content.h"
#include "crumple/settings.h"
#include "lab/scenery_model.h"
#include "loading/arguments.h"

namespace crumple::app {

/// A flag's value in SI units, or degrees.
float quantity(std::string_view flag, std::string_view text, Unit unit, double min, double max);
/// The index of a flag's value among `names`, in any letter case.
std::size_t choice(std::string_view flag, std::string_view text,
                   std::span<const std::string_view> names);

/// What flags and a scenario's `[set]` say of every definition in a run.
struct Overrides {
  authoring::Given<Hinge> hinge;
  authoring::Given<Glazing> glass;
  authoring::Given<PropProfile> prop;
  authoring::Given<Species> tree;
  authoring::Given<ImpactRow> row;  ///< For every row of the impact set.
  Folders folders;                  ///< From `--allow-folder`.

  /// Records that a key was given, once its row has been set.
  void note(std::string_view key) {
    for (std::vector<std::string>* keys :
         {&hinge.keys, &glass.keys, &prop.keys, &tree.keys, &row.keys})
      keys->emplace_back(key);
  }
  /// Whether a key of any table was given.
  bool has(std::string_view key) const { return hinge.has(key); }
  /// Applies the hinge and glass keys, and keeps fitting from replacing given profile values.
  void apply_to(authoring::VehicleSettings& settings) const;
};

/// The rows of all three, the profile's first.
std::vector<Setting> all_settings(Profile& profile, WorldSettings& world, Overrides& overrides);

/// What flags, or a scenario, say over a vehicle's own settings.
struct VehicleChanges {
  std::optional<float> mass{};
  std::optional<float> length{};
  std::optional<authoring::Axis> forward{};
  std::optional<authoring::Axis> up{};
  bool operator==(const VehicleChanges&) const = default;
};

// The stages of loading `model`: "sedan", "trailer", a model or a vehicle file.
authoring::VehicleSettings settings_for(const std::string& model);
/// `dashes` goes before the name of a change that is refused.
void apply_changes(const VehicleChanges& changes, const std::string& model, std::string_view dashes,
                   authoring::VehicleSettings& settings);
void apply_assignments(std::span<const std::string> assignments, Profile& profile,
                       WorldSettings& world, Overrides& overrides);
/// Prints the fit's warnings.
authoring::Vehicle fit_vehicle(const std::string& model, authoring::VehicleSettings settings,
                               const Folders& folders);

/// All the stages. The assignments that are not a profile's go to `world`.
authoring::Vehicle load_vehicle(const VehicleArguments& arguments, WorldSettings& world);

/// Fails if the model's path is not UTF-8, which TOML could not hold.
Result<void> write_vehicle_file(const authoring::Vehicle& vehicle,
                                const std::filesystem::path& path);

/// The shipped file that `name` names. Nothing if `name` is a path, and `BadInput` if it is
/// neither.
std::optional<content::ShippedFile> shipped_file(std::string_view kind, const std::string& name,
                                                 std::span<const content::ShippedFile> files);

/// Throws `BadInput` if the set, or one of its sounds, could not be read.
void check_loaded(const ImpactSet& set);

/// Gets the path of a model before it is read.
using OnFile = std::function<void(const std::filesystem::path&)>;

/// Reads and bakes a prop's definition, or a shipped one, and prints its warnings.
authoring::Prop load_prop(const std::string& definition, const Overrides& overrides = {},
                          const OnFile& on_file = {});
/// Likewise for a species.
SceneryModel load_tree(const std::string& species, const Overrides& overrides = {},
                       const OnFile& on_file = {});

}  // namespace crumple::app
