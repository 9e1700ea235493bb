#include "play/overlay.h"

#include <fmt/core.h>
#include <imgui.h>

#include "play/input.h"

namespace crumple::app {
namespace {

void begin_note(const char* name, ImVec2 at, ImVec2 pivot, float opacity) {
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowBgAlpha(opacity);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
}

/// Writes labels at points of the world, leaving out any that would lie over an earlier one.
class Labeller {
 public:
  explicit Labeller(const View& view)
      : eye_(view.eye), to_clip_(view.to_clip(screen_.x / screen_.y)) {}

  void add(WorldPoint point, const std::string& text, ImU32 colour) {
    const glm::vec4 clip = to_clip_ * glm::vec4(Vec3(point), 1.0F);
    if (clip.w < 0.5F || glm::distance(Vec3(point), eye_) > 90.0F) return;
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const Vec3 middle{(0.5F + 0.5F * clip.x / clip.w) * screen_.x,
                      (0.5F - 0.5F * clip.y / clip.w) * screen_.y, 0};
    const Vec3 half{0.5F * size.x + 3, 0.5F * size.y + 1, 0};
    for (const Box& taken : taken_) {
      if (Box{taken.min - half, taken.max + half}.contains(middle)) return;
    }
    const Box& box = taken_.emplace_back(Box{glm::round(middle - half), glm::round(middle + half)});
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({box.min.x, box.min.y}, {box.max.x, box.max.y}, IM_COL32(0, 0, 0, 130),
                       2.0F);
    list.AddText({box.min.x + 3, box.min.y + 1}, colour, text.c_str());
  }

 private:
  ImVec2 screen_{std::max(ImGui::GetIO().DisplaySize.x, 1.0F),
                 std::max(ImGui::GetIO().DisplaySize.y, 1.0F)};
  Vec3 eye_;
  glm::mat4 to_clip_;
  std::vector<Box> taken_;
};

}  // namespace

void show_help(bool has_gamepad) {
  begin_note("Help", {8, 8}, {0, 0}, 0.6F);
  const auto line = [&](const char* key, const char* button, const char* meaning) {
    ImGui::TextColored({1.0F, 0.85F, 0.4F, 1.0F}, "%-10s%-*s", key, has_gamepad ? 9 : 0,
                       has_gamepad ? button : "");
    ImGui::SameLine();
    ImGui::TextUnformatted(meaning);
  };
  line("W S", "Triggers", "Drive; brake and reverse");
  line("A D", "L stick", "Steer. Arrows work too");
  line("Space", "A", "Handbrake");
  line("Drag", "R stick", "Look round; wheel zooms");
  line("Click", "", "Hit a car");
  for (const Binding& binding : bindings())
    line(binding.key_name, binding.button_name, binding.meaning);
  ImGui::End();
}

void show_dashboard(const Lab& lab, const std::string& status, float frame_seconds) {
  const Car& car = lab.player();
  std::string surface = lab.world().wheels(car.id).empty() ? "no wheels" : "in the air";
  for (const WheelContact& wheel : lab.world().wheels(car.id)) {
    if (wheel.grounded) surface = lab.world().surface_of(wheel.material).name;
  }
  begin_note("Dashboard", {8, ImGui::GetIO().DisplaySize.y - 8}, {0, 1}, 0.6F);
  if (!status.empty()) ImGui::TextColored({1.0F, 0.85F, 0.4F, 1.0F}, "%s", status.c_str());
  ImGui::SetWindowFontScale(2.0F);
  ImGui::Text("%3.0f km/h", 3.6 * lab.speed(car));
  ImGui::SetWindowFontScale(1.0F);
  ImGui::Text("%-10s %3.0f fps", surface.c_str(), 1.0 / std::max(frame_seconds, 1e-4F));
  ImGui::End();
}

void show_reload_problem(const std::string& problem) {
  if (problem.empty()) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImVec4(0.45F, 0.04F, 0.03F, 1.0F));
  begin_note("Problem", {8, screen.y - 90}, {0, 1}, 0.95F);
  ImGui::PushTextWrapPos(0.5F * screen.x);
  ImGui::TextUnformatted(fmt::format("The old values are kept, because:\n{}", problem).c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
  ImGui::PopStyleColor();
}

void show_labels(const Stage& stage, const DebugDrawing& drawing, const View& view) {
  Labeller labeller(view);
  for (const auto& [point, colour, label] : drawing.markers)
    labeller.add(point, label, IM_COL32(colour[0], colour[1], colour[2], 255));
  const auto name = [&](WorldPoint point, const std::string& text) {
    if (glm::distance(Vec3(point), view.target) > 9.0F)
      labeller.add(point, text, IM_COL32(255, 255, 255, 220));
  };
  const Scenario& scenario = stage.scenario();
  for (const MachinePlace& machine : scenario.machines)
    name(machine.pose.to_world({0, machine.size.y + 1.7F, 0}), machine.name);
  for (const GroundPatch& patch : scenario.ground)
    name(patch.pose.to_world({0, 1.0F, -0.5F * patch.size.y}), patch.surface);
  for (const SceneryGroup& group : scenario.scenery) {
    if (group.is_labelled)
      name(group.poses[group.poses.size() / 2].to_world({0, 2.4F, 0}), group.name);
  }
  for (const ScenarioObstacle& each : scenario.obstacles) {
    if (each.is_labelled)
      name(
          each.obstacle.pose.to_world(each.obstacle.size * Vec3(0, 0.5F, -0.5F) + Vec3(0, 0.8F, 0)),
          each.name);
  }
}

}  // namespace crumple::app
