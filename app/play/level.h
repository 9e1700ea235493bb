#pragma once

#include "scenario/reading.h"
#include "scenario/stage.h"

namespace crumple::app {

/// The stage that is being played, and all that changes it while it runs: tuning, and files that
/// are saved. A networked one is never restarted or reloaded.
class Level {
 public:
  /// Throws `BadInput` if the scenario is bad.
  Level(ScenarioRequest request, std::string engine, NetworkRole role = NetworkRole::authority);

  Stage& stage() { return *stage_; }
  const Stage& stage() const { return *stage_; }
  /// Grows whenever the stage is replaced by one with other models.
  int generation() const { return generation_; }
  /// Grows whenever it is replaced at all, or a profile changes.
  int revision() const { return revision_; }
  int restarts() const { return restarts_; }

  /// Puts everything back as it began, with the settings as they have been tuned.
  void restart();
  /// Stands the player's car on its wheels where it is.
  void right_player();

  /// Reads the files again if one has changed. The cars keep their places and their damage. If the
  /// new files are bad, the old values stay and `problem` says why. True if there was a change.
  bool reload_if_changed();
  const std::string& problem() const { return problem_; }
  std::vector<std::filesystem::path> files() const;

  /// For every car that shares the vehicle of car `index`. On an error nothing changes.
  Result<void> tune(std::size_t index, const Profile& profile);
  /// The keys of that profile that have been tuned and not saved.
  std::vector<std::string> unsaved_keys(std::size_t index) const;
  /// Writes them into the car's vehicle file. Any other path must be new or empty, and gets a whole
  /// one.
  Result<void> save(std::size_t index, const std::filesystem::path& path);

 private:
  /// When it was last written, or nothing if it is missing.
  using Stamp = std::optional<std::filesystem::file_time_type>;

  Scenario read();
  void keep_tuning(Scenario& scenario) const;

  ScenarioRequest request_;
  std::string engine_;
  std::map<std::filesystem::path, Stamp> stamps_;
  /// As they were read, by the name of each car.
  std::map<std::string, Profile> stored_profiles_;
  WorldSettings stored_settings_;
  std::unique_ptr<Stage> stage_;
  /// The profile last written to each file that `save` has made, by car and path.
  std::map<std::pair<std::string, std::filesystem::path>, Profile> copies_;
  std::string problem_;
  int generation_ = 0;
  int revision_ = 0;
  int restarts_ = 0;
};

}  // namespace crumple::app
