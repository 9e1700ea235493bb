#pragma once
/// The settings of impact feedback. docs/feedback.md gives units and meanings.

#include "crumple/impacts.h"
#include "crumple/result.h"

namespace crumple {

struct ImpactSettings {
  ImpactSet set = ImpactSet::shipped();
  float max_audible_distance = 60.0F;
  float max_effect_distance = 80.0F;
  float min_voice_time = 0.25F;
  float max_voice_time = 3.0F;
  int max_sounds_per_frame = 2;
  float sound_queue_time = 0.15F;
  KindMask ignored_kinds{};
  bool map_breakables = true;
  bool log_hits = false;
};

struct VehicleImpactSettings {
  bool impact_feedback = true;
  std::string impact_tag{tags::vehicle_crash};
};

struct JudgeSettings {
  float min_impulse_per_kg = 0.5F;
  float full_impulse_per_kg = 6.0F;
  float overdrive = 0.5F;
  float contact_gap = 0.1F;
  float contact_spike_ratio = 2.0F;
  float min_relay_interval = 0.5F;
};

struct SlamSettings {
  float min_speed = 0.4F;
  float full_speed = 5.0F;
  std::string closed_tag{tags::part_slam};
  std::string open_tag{tags::part_slam_open};
};

struct ScrapeLoopSettings {
  std::string tag{tags::scrape};
  float min_speed = 1.0F;
  float full_speed = 15.0F;
  float fade = 0.08F;
};

struct FeedbackSettings {
  ImpactSettings impact{};
  VehicleImpactSettings vehicle{};
  JudgeSettings judge{};
  SlamSettings slam{};
  ScrapeLoopSettings scrape{};
};

struct Setting;

/// The rows of an object, as in settings.h.
CRUMPLE_API std::vector<Setting> settings_of(FeedbackSettings& settings);
CRUMPLE_API std::vector<Setting> settings_of(ImpactRow& row);

/// An error names the key, what was found and what is allowed.
CRUMPLE_API Result<void> validate(const FeedbackSettings& settings);
CRUMPLE_API Result<void> validate(const ImpactSet& set);
CRUMPLE_API Result<void> validate(const ImpactRow& row);

}  // namespace crumple
