#include "net/state_match.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "crumple/authoring/typed_text.h"
#include "json.h"

namespace crumple::app {
namespace {

/// An edit of a model may change it by a tenth each way.
bool is_like_in_size(Vec3 first, Vec3 second) {
  return glm::all(glm::lessThanEqual(glm::abs(first - second), 0.1F * glm::max(first, second)));
}

/// Renaming, editing or rescaling a model each changes one of these three.
bool fingerprints_agree(const ModelFingerprint& saved, const ModelFingerprint& now) {
  const std::array agreements{authoring::same_name(saved.name, now.name),
                              saved.triangles == now.triangles,
                              is_like_in_size(saved.size, now.size)};
  return std::ranges::count(agreements, true) >= 2;
}

std::string size_in_words(Vec3 size) {
  return fmt::format("{:.2f} m long, {:.2f} wide and {:.2f} high", size.z, size.x, size.y);
}

std::string model_in_words(const ModelFingerprint& model) {
  return fmt::format("{} ({} triangles, {})", model.name, model.triangles,
                     size_in_words(model.size));
}

/// Empty if the car has the model that it had. With no fingerprint, the lattice gives the size.
std::string model_difference(const Car& car, const LabelledCar* saved, const SavedBody& body) {
  const ModelFingerprint now = model_fingerprint(*car.vehicle);
  if (saved != nullptr && saved->model) {
    if (fingerprints_agree(*saved->model, now)) return {};
    return fmt::format("it has the model {}, and here that is {}", model_in_words(*saved->model),
                       model_in_words(now));
  }
  const Vec3 size = body.lattice_bounds.size();
  const Vec3 own_size = car.vehicle->definition.lattice_bounds().size();
  if (is_like_in_size(size, own_size) || is_like_in_size(size, now.size)) return {};
  return fmt::format("it has a model whose lattice is {}, and here that of {} is {}",
                     size_in_words(size), now.name, size_in_words(own_size));
}

void compare_models(const SaveSummary& state, const SaveLabel& label, const Lab& lab,
                    StateMatch& match) {
  // A level's seats all differ in the same way.
  std::map<std::string, std::vector<std::string>> cars_by_difference;
  for (const Car& car : lab.cars()) {
    const LabelledCar* saved = label.names_bodies() ? label.car(car.name) : nullptr;
    if (label.names_bodies() && saved == nullptr) continue;
    const auto body = std::ranges::find(
        state.saved_bodies, saved != nullptr ? saved->stable_id : lab.body(car).stable_id(),
        &SavedBody::stable_id);
    if (body == state.saved_bodies.end()) continue;
    const std::string difference = model_difference(car, saved, *body);
    if (!difference.empty()) cars_by_difference[difference].push_back(car.name);
  }
  for (const auto& [difference, cars] : cars_by_difference)
    match.differences.push_back(fmt::format("for {} {}", fmt::join(cars, ", "), difference));
}

std::size_t count_unknown_scenery(const SaveSummary& state, const Lab& lab) {
  std::set<std::uint64_t> unknown(state.scenery_ids.begin(), state.scenery_ids.end());
  for (const PlacedScenery& group : lab.scenery()) {
    for (const Placement& each : group.placements) unknown.erase(each.id);
  }
  return unknown.size();
}

template <typename Cars>
std::string car_names(const Cars& cars) {
  std::string names;
  for (const auto& car : cars) names += (names.empty() ? "" : ", ") + car.name;
  return names;
}

/// Empty if at least half of the smaller level's things are in the other, if only moved or altered.
std::string layout_difference(const LevelFingerprint& saved, const LevelFingerprint& now) {
  const bool has_shrunk = now.things.size() < saved.things.size();
  const std::vector<LevelFingerprint::Thing>& fewer = (has_shrunk ? now : saved).things;
  std::array<std::set<std::uint32_t>, 2> marks;
  for (const auto& [what, where] : (has_shrunk ? saved : now).things) {
    marks[0].insert(what);
    marks[1].insert(where);
  }
  const auto shared = static_cast<std::size_t>(
      std::ranges::count_if(fewer, [&](const LevelFingerprint::Thing& thing) {
        return marks[0].contains(thing[0]) || marks[1].contains(thing[1]);
      }));
  if (2 * shared >= fewer.size()) return {};
  return fmt::format(R"(it is of another level that is also called "{}": that has {} things )"
                     "besides its cars, this one has {}, and they share {}",
                     saved.name, saved.things.size(), now.things.size(), shared);
}

void compare_levels(const SaveSummary& state, const SaveLabel& label, const Lab& lab,
                    const LevelFingerprint& level, StateMatch& match) {
  if (label.level && label.level->layout == level.layout) return;
  if (label.level && !authoring::same_name(label.level->name, level.name)) {
    match.differences.push_back(
        fmt::format(R"(it is of the level "{}", and this is "{}")", label.level->name, level.name));
    return;
  }
  if (std::string difference = label.level ? layout_difference(*label.level, level) : "";
      !difference.empty()) {
    match.differences.push_back(std::move(difference));
    return;
  }

  std::vector<std::string> signs;
  const auto shared = static_cast<std::size_t>(std::ranges::count_if(
      lab.cars(), [&](const Car& car) { return label.car(car.name) != nullptr; }));
  const bool shares_none = label.names_bodies() && shared == 0;
  // Where the level's name agrees, cars that come and go are no sign of another.
  const bool has_other_cars = label.names_bodies() && !label.level &&
                              shared < std::max(label.cars.size(), lab.cars().size());
  if (shares_none || has_other_cars) {
    signs.push_back(fmt::format("it is of a level with the cars {}, and this one has {}",
                                car_names(label.cars), car_names(lab.cars())));
  }
  if (const std::size_t unknown = count_unknown_scenery(state, lab); unknown > 0) {
    signs.push_back(
        fmt::format("it has changes to {} props or trees that this level lacks", unknown));
  }
  if (shares_none || signs.size() > 1) {
    match.differences = std::move(signs);
    return;
  }
  // It may still be another level that is much like this one.
  match.warnings = std::move(signs);
  match.warnings.push_back(
      label.level
          ? fmt::format(R"(it is of a level "{}" with another layout, and is taken to be )"
                        "of this one before an edit",
                        label.level->name)
          : fmt::format(R"(it does not name its level, and is taken to be of "{}")", level.name));
}

}  // namespace

LevelFingerprint level_fingerprint(const std::string& source, const Scenario& scenario) {
  const auto hash_of = [](const Json& value) { return material_named(value.dump()).value; };
  LevelFingerprint level{std::filesystem::path(source).stem().string()};
  // Sums, so that the order in the file plays no part.
  std::uint64_t layout = 0;
  const auto count = [&](const std::string& name, const Pose& pose, Vec3 size = Vec3(0.0F)) {
    layout += hash_of({name, list_of(pose.position), list_of(size)});
  };
  const auto add = [&](const char* kind, const std::string& name, std::span<const Pose> poses,
                       Vec3 size) {
    std::uint64_t where = 0;
    for (const Pose& pose : poses) {
      count(name, pose, size);
      where += hash_of({kind, list_of(pose.position)});
    }
    level.things.push_back({static_cast<std::uint32_t>(hash_of({kind, name, list_of(size)})),
                            static_cast<std::uint32_t>(where)});
  };
  for (const ScenarioVehicle& car : scenario.vehicles)
    count(car.name, car.hitched_to ? Pose{} : car.pose);
  for (const GroundPatch& patch : scenario.ground)
    add("ground", patch.surface, {&patch.pose, 1}, Vec3(patch.size, 0.0F));
  for (const MachinePlace& machine : scenario.machines)
    add("machine", machine.name, {&machine.pose, 1}, Vec3(0.0F));
  for (const auto& [name, obstacle, is_labelled] : scenario.obstacles)
    add("obstacle", name, {&obstacle.pose, 1}, obstacle.size);
  for (const SceneryGroup& group : scenario.scenery)
    add("scenery", group.name, group.poses, Vec3(0.0F));
  level.layout = fmt::format("{:016x}", layout);
  return level;
}

StateMatch match_state(const SaveSummary& state, const SaveLabel& label, const Lab& lab,
                       const LevelFingerprint& level) {
  StateMatch match;
  compare_levels(state, label, lab, level, match);
  compare_models(state, label, lab, match);
  return match;
}

}  // namespace crumple::app
