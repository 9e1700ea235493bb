#include "play/setting_editors.h"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

#include "crumple/authoring/given.h"
#include "crumple/authoring/settings_text.h"

namespace crumple::app {
namespace {

bool edit_rates(const char* label, Dirt& rates) {
  std::array values{rates.dust, rates.mud, rates.snow, rates.wet};
  const bool changed = ImGui::DragFloat4(label, values.data(), 0.002F, 0.0F, 100.0F, "%.3f",
                                         ImGuiSliderFlags_AlwaysClamp);
  if (changed) rates = {values[0], values[1], values[2], values[3]};
  return changed;
}

bool edit_surface(Surface& row) {
  if (!ImGui::TreeNode(row.name.c_str())) return false;
  ImGui::TextDisabled("dust, mud, snow and wet, a second");
  bool changed = edit_rates("deposit", row.deposit);
  changed |= edit_rates("removal", row.removal);
  changed |= edit_text("sound", row.sound, true);
  changed |= edit_text("effect", row.effect, true);
  changed |= edit_text("intensity_parameter", row.intensity_parameter, true);
  ImGui::TreePop();
  return changed;
}

/// A row within another row's value.
bool edit_part(const Setting& part, EditorState& state);

/// Edits whichever kind of value a row holds.
struct RowEditor {
  const Setting& row;
  EditorState& state;
  std::string label = std::string(row.key.substr(row.key.find('.') + 1));

  bool is_open() const { return ImGui::TreeNode(label.c_str()); }

  bool operator()(bool* value) const { return ImGui::Checkbox(label.c_str(), value); }
  bool operator()(std::string* text) const { return edit_text(label.c_str(), *text, true); }

  bool operator()(int* value) const {
    return ImGui::DragInt(label.c_str(), value, 0.2F, static_cast<int>(row.min),
                          static_cast<int>(row.max), "%d", ImGuiSliderFlags_AlwaysClamp);
  }

  bool operator()(float* value) const {
    // Ranges run far beyond the useful values, so a drag moves by a share of the value itself.
    const float pace =
        0.005F * std::max(std::abs(*value), std::min(0.02F * static_cast<float>(row.max), 0.1F));
    const std::string format = fmt::format("%.4f {}", symbol_of(row.unit));
    return ImGui::DragFloat(label.c_str(), value, pace, static_cast<float>(row.min),
                            static_cast<float>(row.max), format.c_str(),
                            ImGuiSliderFlags_AlwaysClamp);
  }

  bool operator()(Angle* angle) const {
    float degrees = angle->degrees();
    if (!(*this)(&degrees)) return false;
    *angle = Angle::from_degrees(degrees);
    return true;
  }

  bool operator()(DirtShape* shape) const {
    if (!is_open()) return false;
    bool changed = false;
    for (const Setting& part : settings_of(*shape)) {
      changed |= RowEditor{part, state}(std::get<float*>(part.value));
      if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(part.help).c_str());
    }
    ImGui::TreePop();
    return changed;
  }

  bool operator()(SurfaceTable* table) const {
    if (!is_open()) return false;
    bool changed = false;
    for (Surface& surface : table->rows) changed |= edit_surface(surface);
    changed |= edit_surface(table->default_row);
    ImGui::TreePop();
    return changed;
  }

  bool operator()(std::array<float, 2>* pair) const {
    return ImGui::DragFloat2(label.c_str(), pair->data(), 0.005F, static_cast<float>(row.min),
                             static_cast<float>(row.max), "%.2f", ImGuiSliderFlags_AlwaysClamp);
  }

  bool operator()(ImpactSet* set) const {
    if (!is_open()) return false;
    bool changed = as_toml("file");
    for (ImpactRow& each : set->rows) {
      if (!ImGui::TreeNode(each.tag.c_str())) continue;
      for (const Setting& part : settings_of(each)) changed |= edit_part(part, state);
      changed |= edit_text("effect", each.effect, true);
      ImGui::TreePop();
    }
    ImGui::TreePop();
    return changed;
  }

  bool operator()(std::optional<Box>* bounds) const {
    bool is_set = bounds->has_value();
    const bool toggled = ImGui::Checkbox(label.c_str(), &is_set);
    if (toggled)
      *bounds =
          is_set ? std::optional(Box{{-1.1F, 0.0F, -2.5F}, {1.1F, 1.6F, 2.5F}}) : std::nullopt;
    return (*bounds && edit_box(**bounds)) || toggled;
  }

  bool operator()(std::vector<Sensor>* sensors) const {
    if (!is_open()) return false;
    bool changed = false;
    for (Sensor& sensor : *sensors) {
      if (!ImGui::TreeNode(sensor.name.c_str())) continue;
      changed |= edit_box(sensor.box);
      changed |= ImGui::DragFloat("full_depth", &sensor.full_depth, 0.002F, 0.001F, 10.0F, "%.3f m",
                                  ImGuiSliderFlags_AlwaysClamp);
      ImGui::TreePop();
    }
    changed |= as_toml("as TOML");
    ImGui::TreePop();
    return changed;
  }

  template <typename Other>
  bool operator()(Other* /*value*/) const {
    return as_toml(label.c_str());
  }

  bool as_toml(const char* name) const {
    std::string text = authoring::toml_value(row);
    std::erase(text, '\n');
    if (!edit_text(name, text, true)) return false;
    const Result<std::string_view> assigned =
        authoring::assign({&row, 1}, fmt::format("{}={}", row.key, text));
    if (!assigned) state.problem = assigned.error().message;
    return assigned.ok();
  }
};

bool edit_part(const Setting& part, EditorState& state) {
  const bool changed = std::visit(RowEditor{part, state}, part.value);
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(part.help).c_str());
  return changed;
}

bool edit_row(const Setting& row, const Setting& default_row, EditorState& state) {
  ImGui::PushID(row.key.data(), row.key.data() + row.key.size());
  const bool is_changed = !row.has_value_of(default_row);
  ImGui::PushStyleColor(ImGuiCol_Text, is_changed ? ImVec4(1.0F, 0.85F, 0.4F, 1.0F)
                                                  : ImGui::GetStyleColorVec4(ImGuiCol_Text));
  ImGui::BeginGroup();
  bool changed = std::visit(RowEditor{row, state}, row.value);
  ImGui::EndGroup();
  ImGui::PopStyleColor();
  if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive() &&
      ImGui::GetItemRectSize().y < 2 * ImGui::GetFrameHeight()) {
    ImGui::SetTooltip("%s", std::string(row.help).c_str());
  }
  if (ImGui::BeginPopupContextItem("reset")) {
    if (ImGui::MenuItem("Reset to the default")) {
      row.take_value_of(default_row);
      changed = true;
    }
    ImGui::EndPopup();
  }
  ImGui::PopID();
  return changed;
}

}  // namespace

bool edit_text(const char* label, std::string& text, bool on_enter, const char* hint) {
  std::string buffer = text;
  buffer.resize(text.size() + 1024);
  if (!ImGui::InputTextWithHint(label, hint, buffer.data(), buffer.size(),
                                on_enter ? ImGuiInputTextFlags_EnterReturnsTrue : 0)) {
    return false;
  }
  text = buffer.substr(0, buffer.find('\0'));
  return true;
}

bool edit_settings(std::span<const Setting> rows, std::span<const Setting> defaults,
                   EditorState& state) {
  bool changed = false;
  bool is_open = false;
  std::string_view group;
  ImGui::PushItemWidth(0.45F * ImGui::GetContentRegionAvail().x);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::string_view key = rows[index].key;
    if (key.find(state.filter) == std::string_view::npos) continue;
    if (const std::string_view first = key.substr(0, key.find('.')); first != group) {
      group = first;
      if (!state.filter.empty()) ImGui::SetNextItemOpen(true);
      is_open = ImGui::CollapsingHeader(std::string(group).c_str(), ImGuiTreeNodeFlags_DefaultOpen);
    }
    if (is_open) changed |= edit_row(rows[index], defaults[index], state);
  }
  ImGui::PopItemWidth();
  return changed;
}

bool edit_every_row(ImpactSet& set, EditorState& state) {
  if (set.rows.empty()) return false;
  ImpactRow before = set.rows.front();
  authoring::Given<ImpactRow> given{before};
  ImpactRow defaults;
  const std::vector<Setting> edited = settings_of(given.values);
  if (!edit_settings(edited, settings_of(defaults), state)) return false;
  const std::vector<Setting> earlier = settings_of(before);
  for (std::size_t index = 0; index < edited.size(); ++index) {
    if (!edited[index].has_value_of(earlier[index])) given.keys.emplace_back(edited[index].key);
  }
  for (ImpactRow& row : set.rows) given.apply_to(row);
  return true;
}

bool edit_box(Box& box) {
  constexpr float thinnest = 0.02F;
  const bool moved_min = ImGui::DragFloat3("min", &box.min.x, 0.005F, -30.0F, 30.0F, "%.3f",
                                           ImGuiSliderFlags_AlwaysClamp);
  if (moved_min) box.min = glm::min(box.min, box.max - thinnest);
  const bool moved_max = ImGui::DragFloat3("max", &box.max.x, 0.005F, -30.0F, 30.0F, "%.3f",
                                           ImGuiSliderFlags_AlwaysClamp);
  if (moved_max) box.max = glm::max(box.max, box.min + thinnest);
  return moved_min || moved_max;
}

bool edit_zones(std::vector<StiffnessZone>& zones, const Box& body, std::size_t& selected) {
  for (std::size_t index = 0; index < zones.size(); ++index) {
    const StiffnessZone& zone = zones[index];
    const std::string label =
        fmt::format("{}: stiffness {:.3g}, z {:.2f} to {:.2f}{}###{}", index + 1, zone.stiffness,
                    zone.box.min.z, zone.box.max.z, zone.mirrored ? ", mirrored" : "", index);
    if (ImGui::Selectable(label.c_str(), index == selected)) selected = index;
  }
  if (ImGui::Button("Add")) {
    selected = zones.size();
    zones.push_back(
        {{body.centre() - 0.2F * body.size(), body.centre() + 0.2F * body.size()}, 2.0F});
    return true;
  }
  if (selected >= zones.size()) return false;
  ImGui::SameLine();
  if (ImGui::Button("Remove")) {
    zones.erase(zones.begin() + static_cast<std::ptrdiff_t>(selected));
    return true;
  }
  ImGui::Separator();
  StiffnessZone& zone = zones[selected];
  bool changed = ImGui::SliderFloat("stiffness", &zone.stiffness, 0.01F, 1000.0F, "%.2f",
                                    ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  changed |= edit_box(zone.box);
  if (Vec3 centre = zone.box.centre(); ImGui::DragFloat3("centre", &centre.x, 0.005F, -30.0F, 30.0F,
                                                         "%.3f", ImGuiSliderFlags_AlwaysClamp)) {
    zone.box = {centre - 0.5F * zone.box.size(), centre + 0.5F * zone.box.size()};
    changed = true;
  }
  changed |= ImGui::Checkbox("mirrored", &zone.mirrored);
  return changed;
}

}  // namespace crumple::app
