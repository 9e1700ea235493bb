#include "lab/report_events.h"

#include <algorithm>

#include "lab/state_names.h"

namespace crumple::app {
namespace {

const authoring::Vehicle& vehicle_of(const Lab& lab, const Party& party) {
  return *std::ranges::find(lab.cars(), party.body, &Car::id)->vehicle;
}

void add_fitting_events(const Lab& lab, std::vector<Json>& events) {
  for (const PartEvent& event : lab.part_events()) {
    const bool is_slam = event.kind != PartEvent::Kind::changed;
    Json& entry =
        events.emplace_back(Json{{"time", rounded(event.time)},
                                 {"type", is_slam ? "slam" : "part"},
                                 {"source", lab.name_of(event.body)},
                                 {"part", vehicle_of(lab, event.body).parts.at(event.part).name}});
    if (is_slam) {
      entry["stop"] = event.kind == PartEvent::Kind::slammed_open ? "open" : "closed";
      entry["speed"] = rounded(event.speed);
    } else {
      entry["state"] = name_of(event.state);
    }
  }
  for (const GlassEvent& event : lab.glass_events()) {
    events.push_back({{"time", rounded(event.time)},
                      {"type", "glass"},
                      {"source", lab.name_of(event.body)},
                      {"pane", vehicle_of(lab, event.body).glass.at(event.pane).name},
                      {"state", name_of(event.state)},
                      {"point", list_of(event.point)}});
  }
}

void add_scenery_events(const Lab& lab, std::vector<Json>& events) {
  for (const SceneryEvent& event : lab.scenery_events()) {
    const PlacedScenery& group = lab.scenery().at(event.user_data);
    Json entry{{"time", rounded(event.time)},
               {"type", name_of(event.kind)},
               {"source", group.name},
               {"index", event.id - group.placements.front().id},
               {"other", event.hitter.rigid_body ? Json(lab.name_of(event.hitter)) : Json()},
               {"point", list_of(event.point)},
               {"speed", rounded(event.speed)}};
    if (!event.tag.empty()) entry["tag"] = event.tag;
    if (event.kind == SceneryEvent::Kind::prop_cracked)
      entry["state"] = name_of(GlassState::cracked);
    events.push_back(entry);
    if (event.kind != SceneryEvent::Kind::prop_broken ||
        !lab.world().scenery().prop(event.type)->profile.glass)
      continue;
    entry["type"] = "glass";
    entry["state"] = name_of(GlassState::broken);
    events.push_back(std::move(entry));
  }
}

template <typename Event>
Json played_entry(const char* type, const PlayedEvent<Event>& played) {
  const Impact& impact = played.event.impact;
  Json entry{{"time", rounded(played.event.time)},
             {"type", type},
             {"source", played.source.empty() ? Json() : Json(played.source)},
             {"tag", impact.tag},
             {"row", played.event.row},
             {"name", played.event.name},
             {"intensity", rounded(impact.intensity)},
             {"point", list_of(impact.point)}};
  if (!played.piece.empty())
    entry[impact.source.family == ImpactSource::Family::part ? "part" : "pane"] = played.piece;
  return entry;
}

void add_feedback_events(const Lab& lab, std::vector<Json>& events) {
  for (const PlayedEvent<SoundEvent>& sound : lab.sounds()) {
    Json& entry = events.emplace_back(played_entry("sound", sound));
    entry["volume"] = rounded(sound.event.volume);
    entry["pitch"] = rounded(sound.event.pitch);
  }
  for (const PlayedEvent<EffectEvent>& effect : lab.effects())
    events.push_back(played_entry("effect", effect));
}

}  // namespace

Json events_of(const Lab& lab) {
  std::vector<Json> events;
  for (const DentEvent& dent : lab.dents()) {
    events.push_back({{"time", rounded(dent.time)},
                      {"type", "dent"},
                      {"source", lab.name_of(dent.dented)},
                      {"other", dent.other.rigid_body ? Json(lab.name_of(dent.other)) : Json()},
                      {"point", list_of(dent.point)},
                      {"normal", list_of(dent.normal)},
                      {"delta_v", rounded(dent.delta_v)},
                      {"energy", std::round(dent.energy)},
                      {"depth", rounded(dent.depth)}});
  }
  for (const auto& [time, sensor, event] : lab.sensor_events()) {
    events.push_back({{"time", rounded(time)},
                      {"type", "sensor"},
                      {"source", lab.name_of(event.body)},
                      {"sensor", sensor},
                      {"threshold", rounded(event.threshold)},
                      {"reading", rounded(event.reading)}});
  }
  for (const auto& [surface, event] : lab.wheel_events()) {
    events.push_back({{"time", rounded(event.time)},
                      {"type", "wheel_surface"},
                      {"source", lab.name_of(event.body)},
                      {"wheel", event.wheel.index},
                      {"grounded", event.wheel.grounded},
                      {"surface", surface}});
  }
  add_scenery_events(lab, events);
  add_fitting_events(lab, events);
  add_feedback_events(lab, events);
  std::ranges::stable_sort(events, {},
                           [](const Json& event) { return event["time"].get<double>(); });
  return events;
}

}  // namespace crumple::app
