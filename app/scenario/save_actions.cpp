#include "scenario/save_actions.h"

#include <fmt/core.h>

#include "console.h"
#include "crumple/authoring/typed_text.h"
#include "scenario/save_files.h"

namespace crumple::app {
namespace {

void add_loss_lines(const Lab& lab, std::span<const LoadLoss> losses,
                    std::vector<std::string>& lines) {
  for (const LoadLoss& loss : losses) {
    for (const Car& car : lab.cars()) {
      if (lab.body(car).stable_id() == loss.stable_id)
        lines.push_back(car.name + ": " + loss.message);
    }
  }
}

void warn_of_losses(const std::filesystem::path& file, std::span<const std::string> losses) {
  for (const std::string& loss : losses) warn(file.string() + ": " + loss);
}

/// Gives each saved car the id of its namesake in the lab, and leaves out one that has none.
std::vector<StableIdChange> ids_by_name(const Lab& lab, const SaveSummary& summary,
                                        const SaveLabel& label, std::vector<std::string>& losses) {
  std::vector<StableIdChange> changes;
  for (const LabelledCar& saved : label.cars) {
    const auto car = std::ranges::find_if(
        lab.cars(), [&](const Car& each) { return authoring::same_name(each.name, saved.name); });
    const bool is_here = car != lab.cars().end();
    changes.push_back({saved.stable_id, is_here ? lab.body(*car).stable_id() : 0});
    const auto body =
        std::ranges::find(summary.saved_bodies, saved.stable_id, &SavedBody::stable_id);
    if (!is_here && !body->is_untouched)
      losses.push_back(saved.name + ": its damage is dropped, since no car has that name");
  }
  return changes;
}

Result<PlannedLoad> plan_for_car(const Lab& lab, const Car& car, const Bytes& saved) {
  const Result<std::vector<LoadLoss>> losses = preview_load(lab.body(car), saved);
  if (!losses) return losses.error();
  PlannedLoad plan{saved, {}};
  add_loss_lines(lab, losses.value(), plan.losses);
  return plan;
}

Result<PlannedLoad> plan_for_world(const Lab& lab, const Bytes& saved) {
  const Result<SaveSummary> summary = inspect_save(saved);
  if (!summary) return summary.error();
  // A game's own bytes may be anything, and its save loads by its ids.
  const Result<SaveLabel> label = read_label(summary.value());
  return plan_load(lab, saved, summary.value(), label ? label.value() : SaveLabel{});
}

bool saves_over(const Scenario& scenario, const std::filesystem::path& file) {
  return std::ranges::any_of(scenario.actions, [&](const TimedAction& action) {
    const auto* save = std::get_if<Save>(&action.what);
    std::error_code ignored;
    return save != nullptr && std::filesystem::equivalent(save->file, file, ignored);
  });
}

}  // namespace

Result<PlannedLoad> plan_load(const Lab& lab, ByteSpan saved, const SaveSummary& summary,
                              const SaveLabel& label) {
  PlannedLoad plan{{saved.begin(), saved.end()}, {}};
  if (label.names_bodies()) {
    Result<Bytes> renumbered = renumber_save(saved, ids_by_name(lab, summary, label, plan.losses));
    if (!renumbered) return renumbered.error();
    plan.saved = std::move(renumbered).value();
  } else if (summary.bodies < lab.cars().size() &&
             !std::ranges::all_of(summary.saved_bodies, &SavedBody::is_untouched)) {
    plan.losses.push_back(fmt::format(
        "it does not name its cars, and has {} where this level has {}, so they are matched in "
        "order and a car may get another's damage",
        summary.bodies, lab.cars().size()));
  }
  const Result<std::vector<LoadLoss>> losses = lab.world().preview_load(plan.saved);
  if (!losses) return losses.error();
  add_loss_lines(lab, losses.value(), plan.losses);
  return plan;
}

Result<void> keep_if_lossy(const std::filesystem::path& file, ByteSpan saved,
                           std::span<const std::string> losses) {
  if (losses.empty()) return {};
  warn_of_losses(file, losses);
  const Result<std::filesystem::path> kept = keep_beside(file, saved);
  if (!kept) return kept.error();
  warn(fmt::format("{}: the original is kept as {}", file.string(), kept->string()));
  return {};
}

Result<void> perform_save(const Lab& lab, std::size_t target, const Save& order) {
  const Result<Bytes> saved = order.is_of_world ? lab.world().save(write_label(label_of(lab)))
                                                : lab.world().save(lab.cars().at(target).id);
  return saved ? write_save_file(order.file, saved.value()) : saved.error();
}

Result<void> perform_load(Lab& lab, std::size_t target, const Load& order,
                          const Scenario& scenario) {
  const std::filesystem::path& file = order.file;
  const Result<Bytes> saved = read_save_file(file);
  if (!saved) return saved.error();
  const Result<PlannedLoad> plan = order.is_of_world
                                       ? plan_for_world(lab, saved.value())
                                       : plan_for_car(lab, lab.cars().at(target), saved.value());
  if (!plan) return plan.error();
  if (!saves_over(scenario, file)) {
    warn_of_losses(file, plan->losses);
  } else if (auto kept = keep_if_lossy(file, saved.value(), plan->losses); !kept) {
    return kept;
  }
  if (!order.is_of_world) return lab.world().load(lab.cars().at(target).id, plan->saved);
  const Result<Bytes> loaded = lab.world().load(plan->saved);
  return loaded ? Result<void>() : loaded.error();
}

}  // namespace crumple::app
