// A world's events. Its commands are in commands.cpp.

#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

crumple_dent_event record_of(WorldObject& world, const DentEvent& event) {
  return {.depth = event.depth,
          .dented = world.party_of(event.dented),
          .other = world.party_of(event.other),
          .time = event.time,
          .point = to_c(event.point),
          .normal = to_c(event.normal),
          .body_point = to_c(event.body_point),
          .delta_v = event.delta_v,
          .energy = event.energy};
}

crumple_crush_sample record_of(WorldObject& world, const CrushSample& sample) {
  return {.seconds = sample.seconds,
          .body = world.handle_of(sample.body),
          .other = sample.other.value,
          .began = sample.began,
          .time = sample.time,
          .deceleration = sample.deceleration,
          .crush = sample.crush,
          .closing = sample.closing};
}

crumple_sensor_event record_of(WorldObject& world, const SensorEvent& event) {
  return {.sensor = u32(event.sensor),
          .body = world.party_of(event.body),
          .threshold = event.threshold,
          .reading = event.reading,
          .is_rising = u32(event.rising)};
}

crumple_wheel_surface_event record_of(WorldObject& world, const WheelSurfaceEvent& event) {
  return {.wheel = event.wheel.index,
          .body = world.party_of(event.body),
          .time = event.time,
          .point = to_c(event.wheel.point),
          .material = event.wheel.material.value,
          .previous_material = event.previous.value,
          .surface = world.texts.keep(event.surface),
          .is_grounded = u32(event.wheel.grounded),
          .radius = event.wheel.radius,
          .surface_speed = event.wheel.surface_speed,
          .slip = event.wheel.slip};
}

crumple_part_event record_of(WorldObject& world, const PartEvent& event) {
  return {.kind = u32(event.kind),
          .body = world.party_of(event.body),
          .time = event.time,
          .point = to_c(event.point),
          .part = u32(event.part),
          .state = u32(event.state),
          .speed = event.speed};
}

crumple_glass_event record_of(WorldObject& world, const GlassEvent& event) {
  return {.pane = u32(event.pane),
          .body = world.party_of(event.body),
          .time = event.time,
          .point = to_c(event.point),
          .state = u32(event.state)};
}

crumple_scenery_event record_of(WorldObject& world, const SceneryEvent& event) {
  return {.kind = u32(event.kind),
          .id = event.id,
          .type = event.type.value,
          .user_data = event.user_data,
          .hitter = world.party_of(event.hitter),
          .time = event.time,
          .point = to_c(event.point),
          .tag = world.texts.keep(event.tag),
          .speed = event.speed};
}

crumple_debris_event record_of(WorldObject& world, const DebrisEvent& event) {
  return {.normal = to_c(event.normal),
          .piece = event.piece,
          .time = event.time,
          .point = to_c(event.point),
          .tag = world.texts.keep(event.tag),
          .intensity = event.intensity};
}

crumple_source source_to_c(const ImpactSource& source) {
  return {source.id, u32(source.family), source.index};
}

/// Of a sound, an effect or a scrape.
template <typename Event>
crumple_cue record_of(WorldObject& world, const Event& event) {
  const Impact& impact = event.impact;
  crumple_cue cue{.kind = u32(std::is_same_v<Event, EffectEvent>),
                  .name = world.texts.keep(event.name),
                  .tag = world.texts.keep(impact.tag),
                  .row = "",
                  .point = to_c(impact.point),
                  .normal = to_c(impact.normal),
                  .intensity = impact.intensity,
                  .surface = impact.surface.value,
                  .source = source_to_c(impact.source)};
  if constexpr (!std::is_same_v<Event, EffectEvent>) {
    cue.volume = event.volume;
    cue.pitch = event.pitch;
    cue.full_distance = event.attenuation.full_distance;
    cue.rolloff = event.attenuation.rolloff;
  }
  if constexpr (std::is_same_v<Event, ScrapeEvent>) {
    cue.kind = u32(event.kind);
    cue.loop = event.loop;
    cue.phase = u32(event.phase);
    cue.fade = event.fade;
    cue.velocity = to_c(event.velocity);
  } else {
    cue.row = world.texts.keep(event.row);
    cue.time = event.time;
  }
  return cue;
}

crumple_rolling_event record_of(WorldObject& world, const RollingEvent& event) {
  return {.kind = u32(event.kind),
          .loop = event.loop,
          .body = world.party_of(event.body),
          .name = world.texts.keep(event.name),
          .parameter = world.texts.keep(event.parameter),
          .point = to_c(event.point),
          .phase = u32(event.phase),
          .wheel = event.wheel,
          .intensity = event.intensity,
          .fade = event.fade};
}

crumple_impact record_of(WorldObject& world, const Impact& impact) {
  return {.intensity = impact.intensity,
          .tag = world.texts.keep(impact.tag),
          .point = to_c(impact.point),
          .normal = to_c(impact.normal),
          .gain = impact.gain,
          .surface = impact.surface.value,
          .source = source_to_c(impact.source),
          .is_breakable = u32(impact.is_breakable)};
}

crumple_status list_events(const char* function, crumple_world world, auto* records,
                           std::uint32_t capacity, std::uint32_t* count, auto list) {
  WorldCall call(function, world);
  return call.list(records, capacity, count, "the array", events_in(list),
                   [&](const auto& event) { return record_of(call.object(), event); });
}

}  // namespace

crumple_status crumple_events_get_dents(crumple_world world, crumple_dent_event* events,
                                        uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::dents);
}

crumple_status crumple_events_get_crush_samples(crumple_world world, crumple_crush_sample* events,
                                                uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::crush_samples);
}

crumple_status crumple_events_get_sensors(crumple_world world, crumple_sensor_event* events,
                                          uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::sensors);
}

crumple_status crumple_events_get_wheel_surfaces(crumple_world world,
                                                 crumple_wheel_surface_event* events,
                                                 uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::wheel_surfaces);
}

crumple_status crumple_events_get_parts(crumple_world world, crumple_part_event* events,
                                        uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::parts);
}

crumple_status crumple_events_get_glass(crumple_world world, crumple_glass_event* events,
                                        uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::glass);
}

crumple_status crumple_events_get_scenery(crumple_world world, crumple_scenery_event* events,
                                          uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::scenery);
}

crumple_status crumple_events_get_debris(crumple_world world, crumple_debris_event* events,
                                         uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::debris);
}

crumple_status crumple_events_get_sounds(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                         uint32_t* count) {
  return list_events(__func__, world, cues, capacity, count, &FeedbackEvents::sounds);
}

crumple_status crumple_events_get_effects(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                          uint32_t* count) {
  return list_events(__func__, world, cues, capacity, count, &FeedbackEvents::effects);
}

crumple_status crumple_events_get_scrapes(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                          uint32_t* count) {
  return list_events(__func__, world, cues, capacity, count, &FeedbackEvents::scrapes);
}

crumple_status crumple_events_get_rolling(crumple_world world, crumple_rolling_event* events,
                                          uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, events, capacity, count, &Events::rolling);
}

crumple_status crumple_events_get_relays(crumple_world world, crumple_impact* impacts,
                                         uint32_t capacity, uint32_t* count) {
  return list_events(__func__, world, impacts, capacity, count, &FeedbackEvents::relays);
}
