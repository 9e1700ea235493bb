// The rows of feedback, and of the settings that one body may have of its own.

#include "crumple/feedback_settings.h"

#include <algorithm>

#include "crumple/settings.h"

namespace crumple {

std::vector<Setting> settings_of(FeedbackSettings& settings) {
  using enum Unit;
  auto& [impact, vehicle, judge, slam, scrape] = settings;
  return {
      {"impact.set", &impact.set, none, 0, 0,
       "The active impact set: the path of a file of [[row]] tables, or \"shipped\"."},
      {"impact.max_audible_distance", &impact.max_audible_distance, metres, 0, 100000,
       "No sound plays further from the view point."},
      {"impact.max_effect_distance", &impact.max_effect_distance, metres, 0, 100000,
       "No effect plays further from the view point."},
      {"impact.min_voice_time", &impact.min_voice_time, seconds, 0, 60,
       "A sound holds its voice for its length, but for this at least."},
      {"impact.max_voice_time", &impact.max_voice_time, seconds, 0, 60,
       "A sound holds its voice for this at most."},
      {"impact.max_sounds_per_frame", &impact.max_sounds_per_frame, none, 0, 1024,
       "Sounds started in one frame. The rest wait, the strongest first. 0: no cap."},
      {"impact.sound_queue_time", &impact.sound_queue_time, seconds, 0, 10,
       "A sound that has waited longer is dropped."},
      {"impact.ignored_kinds", &impact.ignored_kinds, none, 0, 31,
       "Hits by bodies of these kinds are no impact."},
      {"impact.map_breakables", &impact.map_breakables, none, 0, 0,
       "Breaks and debris hits become impacts."},
      {"impact.log_hits", &impact.log_hits, none, 0, 0,
       "Each hit gets a log line and 5 s of debug drawing."},
      {"vehicle.impact_feedback", &vehicle.impact_feedback, none, 0, 0,
       "Off: a vehicle's hits and scrapes, and its parts' hits and slams, play nothing."},
      {"vehicle.impact_tag", &vehicle.impact_tag, none, 0, 0, "What a vehicle's hits play."},
      {"judge.min_impulse_per_kg", &judge.min_impulse_per_kg, metres_per_second, 0, 1000,
       "Weaker hits are silent."},
      {"judge.full_impulse_per_kg", &judge.full_impulse_per_kg, metres_per_second, 0, 1000,
       "A hit this strong has intensity 1."},
      {"judge.overdrive", &judge.overdrive, none, 0, 1,
       "A harder hit's volume grows by this power of its impulse, up to 2.5 times. 0: no louder."},
      {"judge.contact_gap", &judge.contact_gap, seconds, 0, 10,
       "The time without touching after which a hit starts a new contact."},
      {"judge.contact_spike_ratio", &judge.contact_spike_ratio, none, 1, 1000,
       "Within a contact, only a hit this many times the running impulse plays."},
      {"judge.min_relay_interval", &judge.min_relay_interval, seconds, 0, 60,
       "Between one body's impacts sent to other players. One twice as strong goes sooner."},
      {"slam.min_speed", &slam.min_speed, metres_per_second, 0, 1000,
       "A part whose edge is slower reaches its stop in silence."},
      {"slam.full_speed", &slam.full_speed, metres_per_second, 0, 1000,
       "The edge's speed at which a slam has intensity 1."},
      {"slam.closed_tag", &slam.closed_tag, none, 0, 0, "What plays at the closed stop."},
      {"slam.open_tag", &slam.open_tag, none, 0, 0, "What plays at the open stop. Empty: nothing."},
      {"scrape.tag", &scrape.tag, none, 0, 0,
       "The row that loops while metal slides. Empty: nothing."},
      {"scrape.min_speed", &scrape.min_speed, metres_per_second, 0.1, 1000,
       "The sliding speed at which the loop starts. It stops at half of this."},
      {"scrape.full_speed", &scrape.full_speed, metres_per_second, 0, 1000,
       "The sliding speed at which the loop has intensity 1."},
      {"scrape.fade", &scrape.fade, seconds, 0, 10, "How long the loop takes to fade in or out."},
  };
}

std::vector<Setting> settings_of(ImpactRow& row) {
  using enum Unit;
  return {
      {"row.volume", &row.volume, none, 0, 4, "A sound's volume at intensity 0 and at 1."},
      {"row.pitch", &row.pitch, none, 0.1, 10, "The range from which its pitch is picked."},
      {"row.min_intensity", &row.min_intensity, none, 0, 1, "Weaker impacts play nothing."},
      {"row.cooldown", &row.cooldown, seconds, 0, 60, "Between the impacts of one source."},
      {"row.cooldown_break", &row.cooldown_break, none, 0, 1,
       "An impact more intense by over this plays within the cooldown. At 1 none does."},
      {"row.max_voices", &row.max_voices, none, 0, 1024,
       "With all busy, the effect plays without sound."},
      {"row.full_distance", &row.attenuation.full_distance, metres, 0.01, 100000,
       "Within this a sound has its full volume."},
      {"row.rolloff", &row.attenuation.rolloff, none, 0, 100,
       "At 1 the volume halves as the distance doubles. At 0 it never falls."},
  };
}

/// Each row copies a row of the world's, and points it at the body's value.
std::vector<Setting> settings_of(BodySettings& settings) {
  // Without the shipped tables, which take time to build.
  WorldSettings world{.wheels = {.surfaces = {}}, .feedback = {.impact = {.set = {}}}};
  const std::vector<Setting> rows = settings_of(world);
  const auto own = [&]<typename T>(std::optional<T>& value, T& of_world) {
    Setting row = *std::ranges::find(rows, Setting::Value(&of_world), &Setting::value);
    row.value = &value;
    return row;
  };
  auto& [impact, vehicle, judge, slam, scrape] = world.feedback;
  return {own(settings.impact_feedback, vehicle.impact_feedback),
          own(settings.impact_tag, vehicle.impact_tag),
          own(settings.min_impulse_per_kg, judge.min_impulse_per_kg),
          own(settings.full_impulse_per_kg, judge.full_impulse_per_kg),
          own(settings.overdrive, judge.overdrive),
          own(settings.contact_gap, judge.contact_gap),
          own(settings.contact_spike_ratio, judge.contact_spike_ratio),
          own(settings.min_relay_interval, judge.min_relay_interval),
          own(settings.slam_min_speed, slam.min_speed),
          own(settings.slam_full_speed, slam.full_speed),
          own(settings.slam_closed_tag, slam.closed_tag),
          own(settings.slam_open_tag, slam.open_tag),
          own(settings.ground_mask, world.wheels.ground_mask),
          own(settings.probe_margin, world.wheels.probe_margin)};
}

}  // namespace crumple
