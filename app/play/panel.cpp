#include "play/panel.h"

#include <fmt/ranges.h>
#include <imgui.h>

#include <algorithm>

#include "crumple/authoring/settings_text.h"
#include "play/breakables_tab.h"
#include "scenario/scenery_actions.h"

namespace crumple::app {
namespace {

void show_problem(const std::string& problem) {
  if (problem.empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, ImVec4(1.0F, 0.45F, 0.4F, 1.0F));
  ImGui::TextWrapped("%s", problem.c_str());
  ImGui::PopStyleColor();
}

void show_state(const Lab& lab, const Car& car) {
  const Body& body = lab.body(car);
  const PointPaint paint = body.max_paint();
  ImGui::Text("Deepest dent %.0f cm, %zu collision blocks", 100.0 * body.max_displacement(),
              lab.world().collision(car.id).blocks.size());
  ImGui::Text("Wear %.3f, scratches %.3f", paint.wear, paint.scratch);
  const std::vector<Sensor>& sensors = body.definition().profile().sensors;
  for (std::size_t index = 0; index < sensors.size(); ++index)
    ImGui::Text("%-18s %.2f", sensors[index].name.c_str(), body.sensor(index));
  for (const WheelContact& wheel : lab.world().wheels(car.id)) {
    ImGui::Text("Wheel %d  %-10s %6.1f m/s, slip %4.1f", wheel.index,
                wheel.grounded ? lab.world().surface_of(wheel.material).name.c_str() : "in the air",
                wheel.surface_speed, wheel.slip);
  }
}

/// A line of TOML for each `row.*` setting that all rows share, unless it is the default.
std::string shared_row_settings(ImpactSet& set) {
  if (set.rows.empty()) return {};
  std::string text;
  ImpactRow defaults;
  const std::vector<Setting> first = settings_of(set.rows.front());
  for (std::size_t index = 0; index < first.size(); ++index) {
    const auto agrees = [&](ImpactRow& row) {
      return first[index].has_value_of(settings_of(row)[index]);
    };
    if (!agrees(defaults) && std::ranges::all_of(set.rows, agrees))
      text += fmt::format("{} = {}\n", first[index].key, authoring::toml_value(first[index]));
  }
  return text;
}

template <typename Show>
bool show_tab(const char* name, const Show& show) {
  if (!ImGui::BeginTabItem(name)) return false;
  ImGui::BeginChild(name);
  show();
  ImGui::EndChild();
  ImGui::EndTabItem();
  return true;
}

}  // namespace

void Panel::note(const Result<void>& result) {
  editor_.problem = result ? "" : result.error().message;
  saved_.clear();
}

void Panel::show_car(Level& level) {
  Stage& stage = level.stage();
  const Car& car = stage.lab().cars()[car_];
  ImGui::TextDisabled("Views");
  ImGui::Columns(2, nullptr, false);
  for (const auto& [name, is_on] : {std::pair{"Lattice", &views_.lattice},
                                    {"Stiffness zones", &views_.zones},
                                    {"Collision blocks", &views_.blocks},
                                    {"Wheel contacts", &views_.wheels},
                                    {"Sensors", &views_.sensors},
                                    {"On every car", &views_all_cars_}}) {
    ImGui::Checkbox(name, is_on);
    ImGui::NextColumn();
  }
  ImGui::Columns(1);
  ImGui::Separator();
  ImGui::TextDisabled("A click on any car, or a hit on scenery");
  ImGui::Combo(
      "does", &tool_,
      "a point hit\0a wall's press\0a pole's press\0a scratch\0a repair\0a wash\0a blast\0");
  if (tool_ < scratch_tool || tool_ == blast_tool)
    ImGui::SliderFloat("speed", &hit_speed_, 0.0F, 30.0F, "%.1f m/s", ImGuiSliderFlags_AlwaysClamp);
  ImGui::Separator();
  ImGui::TextDisabled("Dirt: drag to fill");
  Dirt dirt = stage.lab().body(car).mean_dirt();
  for (std::size_t index = 0; index < dirt_channels.size(); ++index) {
    float& amount = dirt[dirt_channels[index]];
    if (ImGui::SliderFloat(std::string(dirt_channel_names[index]).c_str(), &amount, 0.0F, 1.0F,
                           "%.2f", ImGuiSliderFlags_AlwaysClamp)) {
      note(stage.perform(car_, Fill{dirt_channels[index], amount}));
    }
  }
  if (ImGui::Button("Wash")) note(stage.perform(car_, Wash{}));
  ImGui::SameLine();
  if (ImGui::Button("Repair")) note(stage.perform(car_, Repair{}));
  if (float scale = stage.lab().body(car).damage_scale(); ImGui::SliderFloat(
          "damage scale", &scale, 0.0F, 4.0F, "%.2f", ImGuiSliderFlags_AlwaysClamp)) {
    note(stage.lab().world().set_damage_scale(car.id, scale));
  }
  ImGui::Separator();
  show_state(stage.lab(), car);
}

void Panel::show_settings(Level& level) {
  World& world = level.stage().lab().world();
  edit_text("##filter", editor_.filter, false, "Filter");
  ImGui::SameLine();
  if (ImGui::Button("Copy TOML")) {
    WorldSettings settings = world.settings();
    std::string text = "[set]\n";
    WorldSettings defaults;
    const std::vector<Setting> rows = settings_of(settings);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].has_value_of(settings_of(defaults)[row])) continue;
      text += fmt::format("{} = {}\n", rows[row].key, authoring::toml_value(rows[row]));
    }
    text += shared_row_settings(settings.feedback.impact.set);
    ImGui::SetClipboardText(text.c_str());
  }
  if (ImGui::IsItemHovered())
    ImGui::SetTooltip(
        "The world's changed settings, for a scenario. A profile is saved to its vehicle file.");
  ImGui::TextDisabled("Drag, or Ctrl-click to type. Right-click to reset.");
  show_saving(level);

  ImGui::BeginChild("rows");
  Profile profile = level.stage().lab().cars()[car_].vehicle->definition.profile();
  Profile default_profile;
  if (edit_settings(settings_of(profile), settings_of(default_profile), editor_))
    note(level.tune(car_, profile));
  WorldSettings settings = world.settings();
  WorldSettings default_settings;
  if (edit_settings(settings_of(settings), settings_of(default_settings), editor_))
    note(world.set_settings(settings));
  if (edit_every_row(settings.feedback.impact.set, editor_)) note(world.set_settings(settings));
  ImGui::EndChild();
}

void Panel::show_zones(Level& level) {
  const BodyDefinition definition = level.stage().lab().cars()[car_].vehicle->definition;
  Profile profile = definition.profile();
  show_saving(level);
  ImGui::TextDisabled("+X is left, +Y up and +Z forward. The stiffest holds.");
  if (edit_zones(profile.stiffness_zones, definition.lattice_bounds(), zone_))
    note(level.tune(car_, profile));
}

void Panel::show_saving(Level& level) {
  const ScenarioVehicle& car = level.stage().scenario().vehicles[car_];
  const std::filesystem::path usual =
      car.file.empty()
          ? std::filesystem::path(car.vehicle->settings.model).replace_extension(".toml")
          : car.file;
  std::string& path = save_paths_.try_emplace(car.name, usual.string()).first->second;
  edit_text("##path", path);
  ImGui::SameLine();
  if (ImGui::Button("Save")) {
    note(level.save(car_, path));
    if (editor_.problem.empty()) saved_ = "Saved " + path;
  }
  const std::vector<std::string> unsaved = level.unsaved_keys(car_);
  const std::string status =
      !saved_.empty() ? saved_
                      : fmt::format("{} of the profile's settings changed", unsaved.size());
  ImGui::TextDisabled("%s", status.c_str());
  ImGui::Separator();
}

void Panel::show(Level& level, const Timings& timings) {
  const std::vector<Car>& cars = level.stage().lab().cars();
  car_ = std::min(car_, cars.size() - 1);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x - width, 0});
  ImGui::SetNextWindowSize({width, screen.y});
  ImGui::Begin("Debug", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  if (ImGui::BeginCombo("car", cars[car_].name.c_str())) {
    for (std::size_t index = 0; index < cars.size(); ++index) {
      if (ImGui::Selectable(cars[index].name.c_str(), index == car_)) car_ = index;
    }
    ImGui::EndCombo();
  }
  if (ImGui::BeginTabBar("tabs")) {
    const auto tab = [&](const char* name, const auto& show) {
      return show_tab(name, [&] {
        show_problem(editor_.problem);
        show();
      });
    };
    tab("Car", [&] { show_car(level); });
    tab("Settings", [&] { show_settings(level); });
    is_editing_zones_ = tab("Zones", [&] { show_zones(level); });
    tab("Timing", [&] { timings.show(level.stage().lab()); });
    tab("Files", [&] {
      ImGui::TextWrapped(
          "These are read again when they change. Start with a vehicle file, or --level, to have "
          "some.");
      for (const std::filesystem::path& file : level.files())
        ImGui::BulletText("%s", file.string().c_str());
      show_problem(level.problem());
    });
    tab("Parts", [&] {
      if (const auto done = show_parts(level.stage(), car_)) note(*done);
    });
    tab("Scenery", [&] {
      if (const auto done = show_scenery(level.stage(), editor_)) note(*done);
    });
    ImGui::EndTabBar();
  }
  ImGui::End();
}

void Panel::draw_views(const Level& level, bool is_shown, DebugDrawing& drawing) const {
  const Lab& lab = level.stage().lab();
  const Car& car = lab.cars()[std::min(car_, lab.cars().size() - 1)];
  const bool edits = is_shown && is_editing_zones_;
  DebugViews views = views_;
  views.zones = views.zones || edits;
  lab.world().draw_debug(views, drawing, views_all_cars_ ? BodyId{} : car.id);
  const std::vector<StiffnessZone>& zones = car.vehicle->definition.profile().stiffness_zones;
  if (!edits || zone_ >= zones.size()) return;
  for (const float thickness : {0.004F, 0.01F}) {
    draw_debug(zones[zone_].box.grown(thickness), lab.state(car.rigid_body).pose,
               {255, 255, 255, 255}, drawing);
  }
}

void Panel::click(Level& level, const Ray& ray) {
  const Lab& lab = level.stage().lab();
  const std::optional<RayHit> met = lab.arena().physics().cast_world_ray(ray);
  if (!met) return;
  if (tool_ == blast_tool)
    return note(level.stage().perform(0, Blast{met->point, 6.0F, hit_speed_}));
  Scenery& scenery = level.stage().lab().world().scenery();
  if (const std::uint64_t id = scenery.id_of(met->body); id != 0 && tool_ < scratch_tool)
    return note(scenery.hit(id, met->point, ray.direction * hit_speed_, scenery_hit_mass));
  const auto car = std::ranges::find(lab.cars(), met->body, &Car::rigid_body);
  if (car == lab.cars().end()) return;
  const Pose pose = lab.state(met->body).pose;
  const Vec3 point = pose.to_body(met->point);
  const Vec3 inward = pose.direction_to_body(-met->normal);
  const Vec3 along = any_across(inward);
  const std::array<ScenarioAction, 6> actions{
      Hit{point, inward, hit_speed_},
      Hit{.point = point, .direction = inward, .speed = hit_speed_, .face = ContactFace::wall()},
      Hit{.point = point,
          .direction = inward,
          .speed = hit_speed_,
          .face = ContactFace::pole(0.127F, glm::cross(inward, along))},
      Scrape{point, along * 10.0F, 0.15F, Vec3(0.0F), along},
      Repair{1.0F, point - lab.body(*car).displacement_at(point), 0.2F},
      Wash{1.0F, point, 0.15F, 0.8F}};
  note(level.stage().perform(static_cast<std::size_t>(car - lab.cars().begin()),
                             actions.at(static_cast<std::size_t>(tool_))));
}

}  // namespace crumple::app
