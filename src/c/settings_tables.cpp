// The settings that are tables: zones, sensors, surfaces and the impact set.

#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

/// Claims settings for a change, and refuses those of another subject.
template <typename T>
SettingsObject* settings_about(Call& call, crumple_settings handle) {
  auto* object = call.change<SettingsObject>(handle);
  return value_in<T>(call, object) != nullptr ? object : nullptr;
}

template <typename T>
T& value_of(SettingsObject& object) {
  return std::get<T>(object.value);
}

template <typename T>
using SettingsCall = CallOn<&settings_about<T>, &value_of<T>>;

crumple_zone zone_to_c(const StiffnessZone& zone) {
  return {.box = to_c(zone.box), .stiffness = zone.stiffness, .is_mirrored = u32(zone.mirrored)};
}

crumple_sensor sensor_to_c(const Sensor& sensor) {
  return {.full_depth = sensor.full_depth,
          .name = sensor.name.c_str(),
          .box = to_c(sensor.box),
          .thresholds = sensor.thresholds.data(),
          .threshold_count = u32(sensor.thresholds.size())};
}

/// The override of `row` for these surfaces, which is added if there is none.
SurfaceOverride& override_for(ImpactRow& row, const std::vector<std::string>& surfaces) {
  const auto found = std::ranges::find(row.overrides, surfaces, &SurfaceOverride::surfaces);
  return found != row.overrides.end() ? *found
                                      : row.overrides.emplace_back(SurfaceOverride{surfaces});
}

void add_asset(ImpactRow& row, const crumple_impact_asset& asset) {
  const std::vector<std::string> surfaces = split_names(asset.surfaces);
  const std::string name = text_of(asset.name);
  SurfaceOverride* other = surfaces.empty() ? nullptr : &override_for(row, surfaces);
  if (asset.kind == CRUMPLE_CUE_EFFECT) {
    (other != nullptr ? other->effect.emplace() : row.effect) = name;
    return;
  }
  std::vector<ImpactSound>* sounds = &row.sounds;
  if (other != nullptr) sounds = other->sounds ? &*other->sounds : &other->sounds.emplace();
  if (!name.empty()) sounds->push_back({name, asset.length});
}

void list_assets(const ImpactRow& row, Texts& texts, Output<crumple_impact_asset>& out) {
  const auto add = [&](std::uint32_t kind, const char* name, const char* surfaces, float length) {
    out.add({.kind = kind,
             .tag = row.tag.c_str(),
             .name = name,
             .surfaces = surfaces,
             .length = length});
  };
  const auto add_sounds = [&](const std::vector<ImpactSound>& sounds, const char* surfaces) {
    for (const ImpactSound& sound : sounds)
      add(CRUMPLE_CUE_SOUND, sound.name.c_str(), surfaces, sound.length);
  };
  add_sounds(row.sounds, "");
  if (!row.effect.empty()) add(CRUMPLE_CUE_EFFECT, row.effect.c_str(), "", 0);
  for (const SurfaceOverride& other : row.overrides) {
    const char* surfaces = texts.keep_joined(other.surfaces);
    if (other.sounds) {
      add_sounds(*other.sounds, surfaces);
      if (other.sounds->empty()) add(CRUMPLE_CUE_SOUND, "", surfaces, 0);
    }
    if (other.effect) add(CRUMPLE_CUE_EFFECT, other.effect->c_str(), surfaces, 0);
  }
}

}  // namespace

crumple_status crumple_settings_set_zones(crumple_settings profile, const crumple_zone* zones,
                                          uint32_t count) {
  SettingsCall<Profile> call(__func__, profile);
  const auto list = call.in_all(zones, count, "zones", [](const crumple_zone& zone) {
    return StiffnessZone{from_c(zone.box), zone.stiffness, zone.is_mirrored != 0};
  });
  return call.run([&](Profile& own) { return call.object().replace(own.stiffness_zones, list); });
}

crumple_status crumple_settings_get_zones(crumple_settings profile, crumple_zone* zones,
                                          uint32_t capacity, uint32_t* count) {
  SettingsCall<Profile> call(__func__, profile);
  return call.list(zones, capacity, count, "zones", &Profile::stiffness_zones, zone_to_c);
}

crumple_status crumple_settings_set_sensors(crumple_settings profile, const crumple_sensor* sensors,
                                            uint32_t count) {
  SettingsCall<Profile> call(__func__, profile);
  const auto list = call.in_all(sensors, count, "sensors", [&](const crumple_sensor& sensor) {
    return Sensor{text_of(sensor.name), from_c(sensor.box), sensor.full_depth,
                  call.in_all(sensor.thresholds, sensor.threshold_count, "a sensor's thresholds")};
  });
  return call.run([&](Profile& own) { return call.object().replace(own.sensors, list); });
}

crumple_status crumple_settings_get_sensors(crumple_settings profile, crumple_sensor* sensors,
                                            uint32_t capacity, uint32_t* count) {
  SettingsCall<Profile> call(__func__, profile);
  return call.list(sensors, capacity, count, "sensors", &Profile::sensors, sensor_to_c);
}

crumple_status crumple_settings_set_surfaces(crumple_settings settings,
                                             const crumple_surface* surfaces, uint32_t count) {
  SettingsCall<WorldSettings> call(__func__, settings);
  SurfaceTable table;
  for (const crumple_surface& row : call.in_all(surfaces, count, "surfaces")) {
    Surface& surface = row.is_default != 0 ? table.default_row : table.rows.emplace_back();
    surface = {text_of(row.name),   split_names(row.materials),
               from_c(row.deposit), from_c(row.removal),
               text_of(row.sound),  row.sound_loops != 0,
               text_of(row.effect), text_of(row.intensity_parameter)};
  }
  return call.run(
      [&](WorldSettings& own) { return call.object().replace(own.wheels.surfaces, table); });
}

crumple_status crumple_settings_get_surfaces(crumple_settings settings, crumple_surface* surfaces,
                                             uint32_t capacity, uint32_t* count) {
  SettingsCall<WorldSettings> call(__func__, settings);
  auto out = call.out_all(surfaces, capacity, count, "surfaces");
  const auto add = [&](const Surface& row, bool is_default) {
    out.add({.is_default = u32(is_default),
             .name = row.name.c_str(),
             .materials = call.object().texts.keep_joined(row.materials),
             .deposit = to_c(row.deposit),
             .removal = to_c(row.removal),
             .sound = row.sound.c_str(),
             .effect = row.effect.c_str(),
             .intensity_parameter = row.intensity_parameter.c_str(),
             .sound_loops = u32(row.sound_loops)});
  };
  return call.run([&](WorldSettings& own) {
    const SurfaceTable& table = own.wheels.surfaces;
    for (const Surface& row : table.rows) add(row, false);
    add(table.default_row, true);
  });
}

crumple_status crumple_settings_set_impact_row(crumple_settings settings, const char* tag,
                                               crumple_settings tuning,
                                               const crumple_impact_asset* assets, uint32_t count) {
  SettingsCall<WorldSettings> call(__func__, settings);
  if (tuning == settings)
    call.fail(CRUMPLE_ERROR_HANDLE, "tuning is of another kind: the world's own settings");
  auto row = settings_or_defaults<ImpactRow>(call, tuning);
  row.tag = text_of(tag);
  for (const crumple_impact_asset& asset : call.in_all(assets, count, "assets")) {
    call.choice(asset.kind, u32(CRUMPLE_CUE_EFFECT), "an asset's kind");
    add_asset(row, asset);
  }
  return call.run([&](WorldSettings& own) {
    ImpactSet& held = own.feedback.impact.set;
    ImpactSet set = held;
    // Tags match in any letter case, and an ancestor's is shorter.
    const ImpactRow* old = set.find(row.tag);
    if (old != nullptr && old->tag.size() == row.tag.size()) {
      set.rows[static_cast<std::size_t>(old - set.rows.data())] = row;
    } else {
      set.rows.push_back(row);
    }
    return call.object().replace(held, std::move(set));
  });
}

crumple_status crumple_settings_clear_impact_rows(crumple_settings settings) {
  SettingsCall<WorldSettings> call(__func__, settings);
  return call.run([&](WorldSettings& own) { own.feedback.impact.set = {}; });
}

crumple_status crumple_settings_get_impact_assets(crumple_settings settings,
                                                  crumple_impact_asset* assets, uint32_t capacity,
                                                  uint32_t* count) {
  SettingsCall<WorldSettings> call(__func__, settings);
  auto out = call.out_all(assets, capacity, count, "assets");
  return call.run([&](WorldSettings& own) {
    for (const ImpactRow& row : own.feedback.impact.set.rows)
      list_assets(row, call.object().texts, out);
  });
}

crumple_status crumple_settings_copy_impact_tuning(crumple_settings settings, const char* tag,
                                                   crumple_settings* tuning) {
  SettingsCall<WorldSettings> call(__func__, settings);
  auto out = call.out(tuning, "tuning");
  return call.run([&](WorldSettings& own) {
    const ImpactRow* found = own.feedback.impact.set.find(text_of(tag));
    if (found == nullptr)
      return call.fail(CRUMPLE_ERROR_ARGUMENT, "no row serves the tag \"", text_of(tag), "\"");
    ImpactRow row = *found;
    row.sounds.clear();
    row.effect.clear();
    row.overrides.clear();
    out.set(new_settings(std::move(row)));
  });
}
