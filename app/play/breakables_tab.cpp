#include "play/breakables_tab.h"

#include <imgui.h>

#include "lab/state_names.h"

namespace crumple::app {
namespace {

template <typename Settings>
std::optional<Result<void>> tune(Scenery& scenery, SceneryTypeId id, Settings now, Settings as_read,
                                 EditorState& editor) {
  if (!edit_settings(settings_of(now), settings_of(as_read), editor)) return std::nullopt;
  return scenery.tune(id, now);
}

}  // namespace

std::optional<Result<void>> show_parts(Stage& stage, std::size_t car) {
  World& world = stage.lab().world();
  const Car& shown = stage.lab().cars()[car];
  const Body& body = stage.lab().body(shown);
  std::optional<Result<void>> done;
  for (std::size_t part = 0; part < shown.vehicle->parts.size(); ++part) {
    ImGui::PushID(static_cast<int>(part));
    ImGui::Text("%-17s %-8s", shown.vehicle->parts[part].name.c_str(), name_of(body.part(part)));
    for (const auto& [label, call] :
         {std::pair{"Open", &World::open}, {"Close", &World::close}, {"Detach", &World::detach}}) {
      ImGui::SameLine();
      if (ImGui::SmallButton(label)) done = (world.*call)(shown.id, part);
    }
    ImGui::PopID();
  }
  ImGui::Separator();
  for (std::size_t pane = 0; pane < shown.vehicle->glass.size(); ++pane)
    ImGui::Text("%-19s %s", shown.vehicle->glass[pane].name.c_str(),
                name_of(body.pane(pane).state));
  return done;
}

std::optional<Result<void>> show_scenery(Stage& stage, EditorState& editor) {
  Lab& lab = stage.lab();
  Scenery& scenery = lab.world().scenery();
  std::optional<Result<void>> done;
  if (ImGui::Button("Clear debris")) done = stage.perform(0, ClearDebris{});
  ImGui::SameLine();
  if (ImGui::Button("Respawn all")) done = stage.perform(0, Respawn{});
  const std::vector<SceneryCommand> changes = scenery.changes();
  const auto standing = static_cast<std::size_t>(
      std::ranges::count(changes, SceneryState::standing, &SceneryCommand::state));
  ImGui::Text("%zu units and trees, %zu broken; %zu pieces", scenery.size(),
              changes.size() - standing, lab.world().debris().size());
  ImGui::TextDisabled("Changes last until the level starts again.");

  std::map<SceneryTypeId, const SceneryModel*> in_order;
  for (const auto& [model, id] : lab.definitions()) in_order[id] = model;
  for (const auto& [id, model] : in_order) {
    if (!ImGui::TreeNode(model->name.c_str())) continue;
    const std::optional<Result<void>> tuned =
        model->prop() != nullptr
            ? tune(scenery, id, scenery.prop(id)->profile, model->prop()->profile, editor)
            : tune(scenery, id, *scenery.species(id),
                   std::get<authoring::Tree>(model->thing).species, editor);
    if (tuned) done = tuned;
    ImGui::TreePop();
  }
  return done;
}

}  // namespace crumple::app
