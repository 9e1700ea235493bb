#include "play/level.h"

#include <fmt/core.h>

#include <algorithm>

#include "crumple/authoring/files.h"
#include "crumple/authoring/settings_text.h"
#include "failure.h"
#include "loading/file_kind.h"

namespace crumple::app {
namespace {

namespace fs = std::filesystem;

std::optional<fs::file_time_type> stamp_of(const fs::path& file) {
  std::error_code failed;
  const fs::file_time_type time = fs::last_write_time(file, failed);
  return failed ? std::nullopt : std::optional(time);
}

/// Of a profile or a world's settings.
template <typename Settings>
std::vector<std::string> differing_keys(Settings first, Settings second) {
  const std::vector<Setting> firsts = settings_of(first);
  const std::vector<Setting> seconds = settings_of(second);
  std::vector<std::string> keys;
  for (std::size_t row = 0; row < firsts.size(); ++row) {
    if (!firsts[row].has_value_of(seconds[row])) keys.emplace_back(firsts[row].key);
  }
  return keys;
}

/// `read`, but with the tuned value of each setting that the files have not changed.
template <typename Settings>
Settings merged(Settings stored, Settings tuned, Settings read) {
  const std::vector<Setting> stored_rows = settings_of(stored);
  const std::vector<Setting> tuned_rows = settings_of(tuned);
  const std::vector<Setting> read_rows = settings_of(read);
  for (std::size_t row = 0; row < read_rows.size(); ++row) {
    if (read_rows[row].has_value_of(stored_rows[row]))
      read_rows[row].take_value_of(tuned_rows[row]);
  }
  return read;
}

Result<BodyDefinition> definition_with(const authoring::Vehicle& vehicle, const Profile& profile) {
  BodyDescription description = vehicle.definition.description();
  description.profile = profile;
  return BodyDefinition::create(std::move(description));
}

void set_definition(authoring::Vehicle& vehicle, const BodyDefinition& definition) {
  vehicle.definition = definition;
  vehicle.settings.profile = definition.profile();
}

std::map<std::string, Profile> profiles_of(const Scenario& scenario) {
  std::map<std::string, Profile> profiles;
  for (const ScenarioVehicle& each : scenario.vehicles)
    profiles[each.name] = each.vehicle->definition.profile();
  return profiles;
}

}  // namespace

Level::Level(ScenarioRequest request, std::string engine, NetworkRole role)
    : request_(std::move(request)), engine_(std::move(engine)) {
  Scenario scenario = read();
  stored_profiles_ = profiles_of(scenario);
  stored_settings_ = scenario.settings;
  stage_ = std::make_unique<Stage>(std::move(scenario), engine_, role);
}

Scenario Level::read() {
  // Stamps are taken first, so that a file that is saved during the reading is read again.
  for (auto& [file, stamp] : stamps_) stamp = stamp_of(file);
  ScenarioRequest request = request_;
  request.on_file = [this](const fs::path& file) { stamps_.try_emplace(file, stamp_of(file)); };
  return read_scenario(request);
}

std::vector<fs::path> Level::files() const {
  std::vector<fs::path> files;
  files.reserve(stamps_.size());
  for (const auto& [file, stamp] : stamps_) files.push_back(file);
  return files;
}

void Level::restart() {
  Scenario scenario = stage_->scenario();
  scenario.settings = stage_->lab().world().settings();
  stage_ = std::make_unique<Stage>(std::move(scenario), engine_);
  ++revision_;
  ++restarts_;
}

void Level::right_player() {
  const Lab& lab = stage_->lab();
  const RigidBodyState state = lab.state(lab.player().rigid_body);
  const std::optional<RayHit> floor = lab.arena().physics().cast_world_ray(
      {state.centre_of_mass, {0, -1, 0}, 1000.0F, KindMask::of(BodyKind::world)});
  WorldPoint at = state.centre_of_mass;
  at.y = (floor ? floor->point.y : 0.0) + 0.15;
  stage_->place(lab.player_index(), {at, rotation_from(heading_of(state.pose.rotation))},
                Vec3(0.0F));
}

void Level::keep_tuning(Scenario& scenario) const {
  const Lab& lab = stage_->lab();
  scenario.settings = merged(stored_settings_, lab.world().settings(), scenario.settings);
  for (const ScenarioVehicle& each : scenario.vehicles) {
    for (const Car& car : lab.cars()) {
      if (car.name != each.name) continue;
      const Profile profile =
          merged(stored_profiles_.at(car.name), car.vehicle->definition.profile(),
                 each.vehicle->definition.profile());
      set_definition(*each.vehicle, or_throw<BadInput>(definition_with(*each.vehicle, profile)));
    }
  }
}

bool Level::reload_if_changed() {
  const auto is_unchanged = [](const auto& entry) { return stamp_of(entry.first) == entry.second; };
  if (std::ranges::all_of(stamps_, is_unchanged)) return false;
  try {
    Scenario scenario = read();
    const std::string& failure = scenario.settings.wheels.surfaces.failure;
    if (!failure.empty() && failure != stored_settings_.wheels.surfaces.failure)
      throw BadInput(failure);
    const ImpactSet& set = scenario.settings.feedback.impact.set;
    if (set.rows.empty() && !set.failures.empty() && set != stored_settings_.feedback.impact.set)
      throw BadInput(set.failures.front());
    std::map<std::string, Profile> profiles = profiles_of(scenario);
    WorldSettings settings = scenario.settings;
    keep_tuning(scenario);
    auto next = std::make_unique<Stage>(std::move(scenario), engine_);
    next->take_over_from(*stage_);
    stage_ = std::move(next);
    stored_profiles_ = std::move(profiles);
    stored_settings_ = std::move(settings);
    problem_.clear();
    ++generation_;
    ++revision_;
  } catch (const BadInput& bad) {
    problem_ = bad.what();
  }
  return true;
}

Result<void> Level::tune(std::size_t index, const Profile& profile) {
  authoring::Vehicle& vehicle = *stage_->scenario().vehicles.at(index).vehicle;
  const Result<BodyDefinition> definition = definition_with(vehicle, profile);
  if (!definition) return definition.error();
  for (const Car& car : stage_->lab().cars()) {
    if (car.vehicle != &vehicle) continue;
    if (auto done = stage_->lab().world().redefine(car.id, definition.value()); !done) return done;
  }
  set_definition(vehicle, definition.value());
  ++revision_;
  return {};
}

std::vector<std::string> Level::unsaved_keys(std::size_t index) const {
  const ScenarioVehicle& car = stage_->scenario().vehicles.at(index);
  return differing_keys(stored_profiles_.at(car.name), car.vehicle->definition.profile());
}

Result<void> Level::save(std::size_t index, const fs::path& path) {
  const ScenarioVehicle& car = stage_->scenario().vehicles.at(index);
  if (authoring::extension_of(path) != ".toml") {
    return Error{fmt::format("found \"{}\"; allowed: a name that ends in .toml", path.string())};
  }
  std::error_code ignored;
  const bool is_own = fs::equivalent(path, car.file, ignored);
  // Its own file is then read again, like any that has changed.
  const Profile& profile = car.vehicle->definition.profile();
  if (is_own) return authoring::save_profile(path, profile, unsaved_keys(index));

  const auto earlier = copies_.find({car.name, path});
  const bool has_text = fs::exists(path, ignored) && !is_empty_file(path);
  if (has_text && earlier == copies_.end()) {
    return Error{fmt::format("{} is not this car's file, and is left alone; allowed: a new name",
                             path.string())};
  }
  Result<void> saved =
      has_text ? authoring::save_profile(path, profile, differing_keys(earlier->second, profile))
               : write_vehicle_file(*car.vehicle, path);
  if (saved) copies_[{car.name, path}] = profile;
  return saved;
}

}  // namespace crumple::app
