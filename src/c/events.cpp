// A world's events. Sounds and effects are in feedback.cpp, and commands in commands.cpp.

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

template <typename Record, typename Event>
crumple_status list_events(const char* function, crumple_world world, Record* records,
                           std::uint32_t capacity, std::uint32_t* count,
                           std::span<const Event> Events::* list) {
  return list_of_world(
      function, world, records, capacity, count, events_in(list),
      [](WorldObject& object, const Event& event) { return record_of(object, event); });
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
