#include "objects.h"

using namespace crumple;
using namespace crumple::c;

namespace {

ImpactSource source_from_c(const crumple_source& source) {
  return {source.id, static_cast<ImpactSource::Family>(source.family), source.index};
}

Error not_observed(std::uint64_t rigid_body) {
  return error_of("the rigid body ", rigid_body, " is not observed");
}

}  // namespace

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
