#pragma once
/// The settings of impact feedback. docs/settings.md gives their ranges.

#include "crumple/impacts.h"
#include "crumple/result.h"

namespace crumple {

struct ImpactSettings {
  ImpactSet set = ImpactSet::shipped();  ///< The sounds and effects for each tag.
  float max_audible_distance = 60.0F;    ///< m from the view point beyond which no sound plays.
  float max_effect_distance = 80.0F;     ///< m from the view point beyond which no effect plays.
  /// s. A sound holds its voice for its length, but for this long at least.
  float min_voice_time = 0.25F;
  float max_voice_time = 3.0F;  ///< s. A sound holds its voice for this long at most.
  /// Sounds started in one frame. The rest wait, the strongest first. 0: no cap.
  int max_sounds_per_frame = 2;
  float sound_queue_time = 0.15F;  ///< s of waiting after which a sound is dropped.
  KindMask ignored_kinds{};        ///< Hits by bodies of these kinds make no impact.
  bool map_breakables = true;      ///< Breaks and debris hits become impacts.
  bool log_hits = false;           ///< Each hit gets a log line and 5 s of debug drawing.
};

struct VehicleImpactSettings {
  /// False: a vehicle's hits and scrapes, and its parts' hits and slams, play nothing.
  bool impact_feedback = true;
  std::string impact_tag{tags::vehicle_crash};  ///< The impact that a vehicle's hits play.
};

struct JudgeSettings {
  float min_impulse_per_kg = 0.5F;   ///< m/s. Weaker hits are silent.
  float full_impulse_per_kg = 6.0F;  ///< m/s. A hit this strong has intensity 1.
  /// 0 to 1. Beyond `full_impulse_per_kg`, volume grows by this power of the impulse, up to 2.5
  /// times. At 0 a harder hit is no louder.
  float overdrive = 0.5F;
  float contact_gap = 0.1F;  ///< s without touching after which a hit starts a new contact.
  /// Within a contact, a hit plays only if it is this many times the contact's recent peak impulse.
  float contact_spike_ratio = 2.0F;
  /// s between one body's impacts that are sent to other players. An impact twice as strong goes
  /// sooner.
  float min_relay_interval = 0.5F;
};

struct SlamSettings {
  /// m/s of a part's edge under which the part reaches its stop in silence.
  float min_speed = 0.4F;
  float full_speed = 5.0F;                  ///< m/s of the edge at which a slam has intensity 1.
  std::string closed_tag{tags::part_slam};  ///< The impact that plays at the closed stop.
  /// The impact that plays at the open stop. Empty: nothing.
  std::string open_tag{tags::part_slam_open};
};

struct ScrapeLoopSettings {
  std::string tag{tags::scrape};  ///< The row that loops while metal slides. Empty: nothing.
  /// m/s of sliding at which the loop starts. The loop stops at half of this.
  float min_speed = 1.0F;
  float full_speed = 15.0F;  ///< m/s of sliding at which the loop has intensity 1.
  float fade = 0.08F;        ///< s that the loop takes to fade in or out.
};

struct FeedbackSettings {
  ImpactSettings impact{};          ///< The `impact.*` settings.
  VehicleImpactSettings vehicle{};  ///< The `vehicle.*` settings.
  JudgeSettings judge{};            ///< The `judge.*` settings, which turn contacts into impacts.
  SlamSettings slam{};              ///< The `slam.*` settings.
  ScrapeLoopSettings scrape{};      ///< The `scrape.*` settings.
};

struct Setting;

/// Lists the settings of an object, as in settings.h.
CRUMPLE_API std::vector<Setting> settings_of(FeedbackSettings& settings);
CRUMPLE_API std::vector<Setting> settings_of(ImpactRow& row);

/// An error names the key, what was found and what is allowed.
CRUMPLE_API Result<void> validate(const FeedbackSettings& settings);
CRUMPLE_API Result<void> validate(const ImpactSet& set);
CRUMPLE_API Result<void> validate(const ImpactRow& row);

}  // namespace crumple
