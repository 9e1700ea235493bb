#pragma once
/// What the program writes as a save's own bytes: its cars by name, and for a server's state, the
/// level and where the cars are. docs/saves.md gives the JSON.

#include "crumple/saves.h"
#include "lab/lab.h"

namespace crumple::app {

struct LevelFingerprint {
  /// Hashes of what a thing is, and of where it stands. One edit changes only one of them.
  using Thing = std::array<std::uint32_t, 2>;

  std::string name;
  std::string layout{};         ///< A hash of what stands where.
  std::vector<Thing> things{};  ///< All but its cars.
};

struct ModelFingerprint {
  std::string name;
  std::size_t triangles = 0;
  Vec3 size{0.0F};
};

struct LabelledCar {
  std::string name;
  std::uint64_t stable_id = 0;  ///< In the save. 0 if the label does not tell.
  std::optional<ModelFingerprint> model{};
  std::optional<Pose> place{};  ///< Of its centre of mass.
};

struct SaveLabel {
  std::optional<LevelFingerprint> level{};
  std::vector<LabelledCar> cars{};

  /// Null if it has none of that name, in any letter case.
  const LabelledCar* car(std::string_view name) const;
  /// Whether it tells which body of the save each car is.
  bool names_bodies() const { return !cars.empty() && cars.front().stable_id != 0; }
};

ModelFingerprint model_fingerprint(const authoring::Vehicle& vehicle);
/// With the lab's cars in order, and no level or places.
SaveLabel label_of(const Lab& lab);
Bytes write_label(const SaveLabel& label);
/// A save with no bytes of its own has an empty one. It fails for another game's bytes.
Result<SaveLabel> read_label(const SaveSummary& save);

}  // namespace crumple::app
