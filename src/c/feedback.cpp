#include "objects.h"
#include "settings_object.h"

using namespace crumple;
using namespace crumple::c;

namespace {

crumple_source source_to_c(const ImpactSource& source) {
  return {source.id, u32(source.family), source.index};
}

ImpactSource source_from_c(const crumple_source& source) {
  return {source.id, static_cast<ImpactSource::Family>(source.family), source.index};
}

template <typename Event>
crumple_cue cue_of(Texts& texts, const Event& event) {
  const Impact& impact = event.impact;
  crumple_cue cue{.kind = u32(std::is_same_v<Event, EffectEvent>),
                  .name = texts.keep(event.name),
                  .tag = texts.keep(impact.tag),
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
    cue.row = texts.keep(event.row);
    cue.time = event.time;
  }
  return cue;
}

/// For `list_of_world`.
template <typename Event>
auto cues_in(std::span<const Event> FeedbackEvents::* list) {
  return [list](WorldObject& object, Output<crumple_cue>& out) {
    const FeedbackEvents events = object.world->events().feedback;
    for (const Event& event : events.*list) out.add(cue_of(object.texts, event));
  };
}

Error not_observed(std::uint64_t rigid_body) {
  return {words("the rigid body ", rigid_body, " is not observed")};
}

}  // namespace

crumple_status crumple_events_get_sounds(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                         uint32_t* count) {
  return list_of_world(__func__, world, cues, capacity, count, cues_in(&FeedbackEvents::sounds));
}

crumple_status crumple_events_get_effects(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                          uint32_t* count) {
  return list_of_world(__func__, world, cues, capacity, count, cues_in(&FeedbackEvents::effects));
}

crumple_status crumple_events_get_scrapes(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                          uint32_t* count) {
  return list_of_world(__func__, world, cues, capacity, count, cues_in(&FeedbackEvents::scrapes));
}

crumple_status crumple_events_get_rolling(crumple_world world, crumple_rolling_event* events,
                                          uint32_t capacity, uint32_t* count) {
  return list_of_world(__func__, world, events, capacity, count,
                       [](WorldObject& object, auto& out) {
                         for (const RollingEvent& event : object.world->events().rolling) {
                           out.add({.kind = u32(event.kind),
                                    .loop = event.loop,
                                    .body = object.party_of(event.body),
                                    .name = object.texts.keep(event.name),
                                    .parameter = object.texts.keep(event.parameter),
                                    .point = to_c(event.point),
                                    .phase = u32(event.phase),
                                    .wheel = event.wheel,
                                    .intensity = event.intensity,
                                    .fade = event.fade});
                         }
                       });
}

crumple_status crumple_events_get_relays(crumple_world world, crumple_impact* impacts,
                                         uint32_t capacity, uint32_t* count) {
  return list_of_world(__func__, world, impacts, capacity, count,
                       [](WorldObject& object, auto& out) {
                         for (const Impact& impact : object.world->events().feedback.relays) {
                           out.add({.intensity = impact.intensity,
                                    .tag = object.texts.keep(impact.tag),
                                    .point = to_c(impact.point),
                                    .normal = to_c(impact.normal),
                                    .gain = impact.gain,
                                    .surface = impact.surface.value,
                                    .source = source_to_c(impact.source),
                                    .is_breakable = u32(impact.is_breakable)});
                         }
                       });
}

crumple_status crumple_feedback_play(crumple_world world, const crumple_impact* impact) {
  Call call(__func__);
  World* own = world_in(call, world);
  const auto given = call.in(impact, "impact");
  return call.run([&] {
    return own->feedback().play(Impact{text_of(given.tag),
                                       from_c(given.point),
                                       from_c(given.normal),
                                       given.intensity,
                                       {given.surface},
                                       source_from_c(given.source),
                                       given.is_breakable != 0,
                                       or_default(given.gain, 1.0F)});
  });
}

crumple_status crumple_feedback_observe(crumple_world world,
                                        const crumple_observation* observation) {
  Call call(__func__);
  World* own = world_in(call, world);
  const auto given = call.in(observation, "observation");
  const Observation wanted{.body = {given.rigid_body},
                           .tag = text_of(given.tag),
                           .relay = given.relays != 0,
                           .scrapes = given.scrapes != 0,
                           .source = source_from_c(given.source),
                           .name = text_of(given.name),
                           .mass = or_default(given.mass, Observation{}.mass),
                           .is_vehicle = given.is_vehicle != 0,
                           .is_watched = given.is_watched != 0,
                           .vehicle = {given.vehicle}};
  return call.run([&] {
    if (own->feedback().observe(wanted)) return;
    call.fail(CRUMPLE_ERROR_REFUSED, "the rigid body is ", given.rigid_body, " and its mass ",
              wanted.mass, "; allowed: one that exists, and over 0 kg");
  });
}

crumple_status crumple_feedback_forget(crumple_world world, uint64_t rigid_body) {
  Call call(__func__);
  World* own = world_in(call, world);
  return call.run([&] {
    return own->feedback().forget({rigid_body}) ? Result<void>() : not_observed(rigid_body);
  });
}

crumple_status crumple_feedback_set_body_settings(crumple_world world, uint64_t rigid_body,
                                                  crumple_settings settings) {
  Call call(__func__);
  World* own = world_in(call, world);
  const auto tuned = settings_in<BodySettings>(call, settings);
  return call.run([&] { return own->feedback().set_body_settings({rigid_body}, tuned); });
}

crumple_status crumple_feedback_set_remote(crumple_world world, uint64_t rigid_body,
                                           crumple_bool is_remote) {
  Call call(__func__);
  World* own = world_in(call, world);
  return call.run([&] {
    own->feedback().set_remote({rigid_body}, is_remote != 0);
    return own->feedback().is_observed({rigid_body}) ? Result<void>() : not_observed(rigid_body);
  });
}
