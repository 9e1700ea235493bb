#include "net/state_file.h"

#include <fmt/ranges.h>

#include "crumple/authoring/files.h"
#include "failure.h"
#include "loading/file_kind.h"
#include "net/puppet.h"
#include "net/state_match.h"
#include "scenario/save_actions.h"
#include "scenario/save_files.h"

namespace crumple::app {
namespace {

constexpr double furthest_place = 1e7;  ///< m.

Result<void> check_places(const SaveLabel& label) {
  for (const LabelledCar& car : label.cars) {
    if (car.place && !(glm::length(car.place->position) < furthest_place &&
                       glm::length(car.place->rotation) > 0.5F))
      return Error{car.name + " is at no possible place"};
  }
  return {};
}

/// A car with no saved place starts where the level has it, or behind what tows it.
void put_in_places(Stage& stage, const SaveLabel& label) {
  Lab& lab = stage.lab();
  std::vector<bool> is_placed(lab.cars().size());
  for (std::size_t index = 0; index < lab.cars().size(); ++index) {
    const Car& car = lab.cars()[index];
    const LabelledCar* saved = label.car(car.name);
    const std::optional<std::size_t> leader = stage.scenario().vehicles[index].hitched_to;
    if (saved == nullptr || !saved->place || (leader && !is_placed[*leader])) continue;
    put_in_motion(
        lab, car,
        {.car = index, .centre = saved->place->position, .rotation = saved->place->rotation});
    stage.place(index, lab.state(car.rigid_body).pose, Vec3(0.0F));
    is_placed[index] = true;
  }
}

/// Before any lock file is made beside it.
std::filesystem::path checked_state_path(const std::string& given) {
  std::filesystem::path path = given;
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored) && !is_empty_file(path) && !is_save_file(path))
    or_throw<BadInput>(read_save_file(path), "--state: ");
  return path;
}

}  // namespace

Result<std::vector<std::string>> load_state(Stage& stage, const LevelFingerprint& level,
                                            ByteSpan saved) {
  Lab& lab = stage.lab();
  const Result<SaveSummary> summary = inspect_save(saved);
  if (!summary) return summary.error();
  if (!summary->is_world) return Error{"it is the save of one body; allowed here: that of a world"};
  const Result<SaveLabel> label = read_label(summary.value());
  if (!label) return label.error();
  if (auto checked = check_places(label.value()); !checked) return checked.error();

  StateMatch match = match_state(summary.value(), label.value(), lab, level);
  if (!match.differences.empty()) {
    return Error{
        fmt::format("{}; it is left as it is, so give the level and model that it was made with, "
                    "or another file",
                    fmt::join(match.differences, "; "))};
  }
  const Result<PlannedLoad> plan = plan_load(lab, saved, summary.value(), label.value());
  if (!plan) return plan.error();
  if (const Result<Bytes> loaded = lab.world().load(plan->saved); !loaded) return loaded.error();
  put_in_places(stage, label.value());
  match.warnings.insert(match.warnings.end(), plan->losses.begin(), plan->losses.end());
  return std::move(match.warnings);
}

StateFile::StateFile(Stage& stage, const std::string& level, const std::string& path)
    : stage_(stage),
      level_(level_fingerprint(level, stage.scenario())),
      lock_(checked_state_path(path)) {}

bool StateFile::load() {
  std::error_code ignored;
  if (!std::filesystem::exists(path(), ignored) || is_empty_file(path())) return false;
  const Bytes saved = or_throw<BadInput>(read_save_file(path()), "--state: ");
  const std::vector<std::string> losses =
      or_throw<BadInput>(load_state(stage_, level_, saved), "--state: " + path().string() + ": ");
  or_throw<RunFailed>(keep_if_lossy(path(), saved, losses), "--state: ");
  return true;
}

Result<void> StateFile::save() {
  const Lab& lab = stage_.lab();
  SaveLabel label = label_of(lab);
  label.level = level_;
  for (std::size_t car = 0; car < label.cars.size(); ++car) {
    const Motion at = motion_of(lab, car, {});
    label.cars[car].place = Pose{at.centre, at.rotation};
  }
  const Result<Bytes> saved = lab.world().save(write_label(label));
  if (!saved) return saved.error();
  Result<void> written = write_save_file(path(), saved.value());
  lock_.follow_file();
  return written;
}

}  // namespace crumple::app
