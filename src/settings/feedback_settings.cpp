#include "crumple/feedback_settings.h"

#include "base/message.h"
#include "base/tag.h"
#include "crumple/settings.h"

namespace crumple {
namespace {

constexpr std::string_view tag_form = "words joined by dots, such as \"Impact.Prop.Break\"";

/// Empty if the row holds no text.
std::string_view text_in(const Setting& row) {
  if (const auto* text = std::get_if<std::string*>(&row.value)) return **text;
  const auto* optional = std::get_if<std::optional<std::string>*>(&row.value);
  if (optional == nullptr) return {};
  const std::optional<std::string>& text = **optional;
  return text ? std::string_view(*text) : std::string_view();
}

Result<void> check_each(const std::vector<Setting>& rows) {
  for (const Setting& row : rows) {
    if (auto checked = validate(row); !checked) return checked;
    const std::string_view text = text_in(row);
    if (row.key.ends_with("tag") && !text.empty() && !is_tag(text))
      return error_of(row.key, " is \"", text, "\"; allowed: nothing, or ", tag_form);
  }
  return {};
}

Result<void> check_sounds(const std::vector<ImpactSound>& sounds) {
  for (const ImpactSound& sound : sounds) {
    if (sound.name.empty()) return Error{"a sound's name is empty; allowed: a name or a path"};
    if (!(sound.length >= 0.0F && sound.length <= 3600.0F))
      return error_of("the length of ", sound.name, " is ", sound.length, "; allowed: 0 to 3600 s");
  }
  return {};
}

Result<void> check_overrides(const std::vector<SurfaceOverride>& overrides) {
  std::vector<MaterialId> served;
  for (const SurfaceOverride& each : overrides) {
    if (each.surfaces.empty()) return Error{"an override names no surface; allowed: one or more"};
    for (const std::string& name : each.surfaces) {
      if (name.empty() || std::ranges::count(served, material_named(name)) > 0) {
        return error_of("an override has the surface \"", name,
                        "\"; allowed: names that are not empty, each once in a row");
      }
      served.push_back(material_named(name));
    }
    if (auto checked = each.sounds ? check_sounds(*each.sounds) : Result<void>{}; !checked)
      return checked;
  }
  return {};
}

}  // namespace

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

Result<void> validate(const ImpactRow& row) {
  if (!is_tag(row.tag)) return error_of("row.tag is \"", row.tag, "\"; allowed: ", tag_form);
  ImpactRow copy = row;
  return first_error(
      {check_each(settings_of(copy)), check_sounds(row.sounds), check_overrides(row.overrides)});
}

Result<void> validate(const ImpactSet& set) {
  for (const ImpactRow& row : set.rows) {
    if (auto checked = validate(row); !checked)
      return error_of("impact.set, row \"", row.tag, "\": ", checked.error().message);
    if (set.find(row.tag) != &row)
      return error_of("impact.set has \"", row.tag, "\" twice; allowed: one row for each tag");
  }
  return {};
}

Result<void> validate(const FeedbackSettings& settings) {
  FeedbackSettings copy = settings;
  return check_each(settings_of(copy));
}

Result<void> validate(const BodySettings& settings) {
  BodySettings copy = settings;
  return check_each(settings_of(copy));
}

}  // namespace crumple
