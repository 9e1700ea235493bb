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
crumple_cue cue_of(WorldObject& object, const Event& event) {
  const Impact& impact = event.impact;
  crumple_cue cue{.kind = u32(std::is_same_v<Event, EffectEvent>),
                  .name = object.texts.keep(event.name),
                  .tag = object.texts.keep(impact.tag),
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
    cue.row = object.texts.keep(event.row);
    cue.time = event.time;
  }
  return cue;
}

crumple_rolling_event rolling_to_c(WorldObject& object, const RollingEvent& event) {
  return {.kind = u32(event.kind),
          .loop = event.loop,
          .body = object.party_of(event.body),
          .name = object.texts.keep(event.name),
          .parameter = object.texts.keep(event.parameter),
          .point = to_c(event.point),
          .phase = u32(event.phase),
          .wheel = event.wheel,
          .intensity = event.intensity,
          .fade = event.fade};
}

crumple_impact impact_to_c(WorldObject& object, const Impact& impact) {
  return {.intensity = impact.intensity,
          .tag = object.texts.keep(impact.tag),
          .point = to_c(impact.point),
          .normal = to_c(impact.normal),
          .gain = impact.gain,
          .surface = impact.surface.value,
          .source = source_to_c(impact.source),
          .is_breakable = u32(impact.is_breakable)};
}

/// For `list_of_world`: one of the lists of a world's feedback.
template <typename Event>
auto feedback_events(std::span<const Event> FeedbackEvents::* list) {
  return [list](const World& world) { return world.events().feedback.*list; };
}

Error not_observed(std::uint64_t rigid_body) {
  return error_of("the rigid body ", rigid_body, " is not observed");
}

}  // namespace

crumple_status crumple_events_get_sounds(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                         uint32_t* count) {
  const auto sounds = feedback_events(&FeedbackEvents::sounds);
  return list_of_world(__func__, world, cues, capacity, count, sounds, cue_of<SoundEvent>);
}

crumple_status crumple_events_get_effects(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                          uint32_t* count) {
  const auto effects = feedback_events(&FeedbackEvents::effects);
  return list_of_world(__func__, world, cues, capacity, count, effects, cue_of<EffectEvent>);
}

crumple_status crumple_events_get_scrapes(crumple_world world, crumple_cue* cues, uint32_t capacity,
                                          uint32_t* count) {
  const auto scrapes = feedback_events(&FeedbackEvents::scrapes);
  return list_of_world(__func__, world, cues, capacity, count, scrapes, cue_of<ScrapeEvent>);
}

crumple_status crumple_events_get_rolling(crumple_world world, crumple_rolling_event* events,
                                          uint32_t capacity, uint32_t* count) {
  const auto rolling = events_in(&Events::rolling);
  return list_of_world(__func__, world, events, capacity, count, rolling, rolling_to_c);
}

crumple_status crumple_events_get_relays(crumple_world world, crumple_impact* impacts,
                                         uint32_t capacity, uint32_t* count) {
  const auto relays = feedback_events(&FeedbackEvents::relays);
  return list_of_world(__func__, world, impacts, capacity, count, relays, impact_to_c);
}

crumple_status crumple_feedback_play(crumple_world world, const crumple_impact* impact) {
  WorldCall call(__func__, world);
  const auto given = call.in(impact, "impact");
  const Impact played{text_of(given.tag),        from_c(given.point),
                      from_c(given.normal),      given.intensity,
                      MaterialId{given.surface}, source_from_c(given.source),
                      given.is_breakable != 0,   or_default(given.gain, 1.0F)};
  return call.run([&](World& own) { return own.feedback().play(played); });
}

crumple_status crumple_feedback_observe(crumple_world world,
                                        const crumple_observation* observation) {
  WorldCall call(__func__, world);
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
  return call.run([&](World& own) {
    if (own.feedback().observe(wanted)) return;
    call.fail(CRUMPLE_ERROR_REFUSED, "the rigid body is ", given.rigid_body, " and its mass ",
              wanted.mass, "; allowed: one that exists, and over 0 kg");
  });
}

crumple_status crumple_feedback_forget(crumple_world world, uint64_t rigid_body) {
  return WorldCall(__func__, world).run([&](World& own) {
    return own.feedback().forget({rigid_body}) ? Result<void>() : not_observed(rigid_body);
  });
}

crumple_status crumple_feedback_set_body_settings(crumple_world world, uint64_t rigid_body,
                                                  crumple_settings settings) {
  WorldCall call(__func__, world);
  const auto tuned = settings_in<BodySettings>(call, settings);
  return call.run(
      [&](World& own) { return own.feedback().set_body_settings({rigid_body}, tuned); });
}

crumple_status crumple_feedback_set_remote(crumple_world world, uint64_t rigid_body,
                                           crumple_bool is_remote) {
  return WorldCall(__func__, world).run([&](World& own) {
    own.feedback().set_remote({rigid_body}, is_remote != 0);
    return own.feedback().is_observed({rigid_body}) ? Result<void>() : not_observed(rigid_body);
  });
}
