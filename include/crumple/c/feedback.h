#ifndef CRUMPLE_C_FEEDBACK_H
#define CRUMPLE_C_FEEDBACK_H
/// The sounds and effects that a world asks for, and the impact set that chooses them. The rules
/// of events.h hold for the lists. See docs/feedback.md.

#include "crumple/c/events.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Keeps the ids of unlike sources apart.
enum {
  CRUMPLE_SOURCE_RIGID_BODY = 0,
  CRUMPLE_SOURCE_PART = 1,  ///< A body's `key`, and the `index` of its part.
  CRUMPLE_SOURCE_PANE = 2,  ///< A body's `key`, and the `index` of its pane.
  CRUMPLE_SOURCE_SCENERY = 3,
  CRUMPLE_SOURCE_DEBRIS = 4,
  CRUMPLE_SOURCE_FIRST_CUSTOM = 16
};

/// What an impact comes from. Each has its own cooldowns, and one whose `id` is 0 has none.
typedef struct crumple_source {
  uint64_t id;      ///< What the id names depends on `family`. 0 is no source.
  uint32_t family;  ///< A `CRUMPLE_SOURCE_*`.
  uint32_t index;   ///< The index of the part or pane, for those two families.
} crumple_source;

typedef struct crumple_impact {
  uint32_t size;              ///< `sizeof` this struct.
  float intensity;            ///< 0 to 1.
  const char* tag;            ///< Chooses the row of the impact set, such as "Impact.Prop.Break".
  crumple_point point;        ///< m, in world space.
  crumple_vec3 normal;        ///< In world space. Effects are thrown along it.
  float gain;                 ///< Multiplies the row's volume. 0 counts as 1.
  uint64_t surface;           ///< The material that was hit, which chooses among a row's overrides.
  crumple_source source;      ///< Whose cooldowns the impact counts against.
  crumple_bool is_breakable;  ///< A break or a debris hit: silent without `impact.map_breakables`.
  uint32_t reserved;          ///< Padding. Leave it 0.
} crumple_impact;

enum { CRUMPLE_CUE_SOUND = 0, CRUMPLE_CUE_EFFECT = 1 };
enum { CRUMPLE_LOOP_START = 0, CRUMPLE_LOOP_UPDATE = 1, CRUMPLE_LOOP_STOP = 2 };

/// A sound or an effect to start now, or one frame of a scrape's loop.
typedef struct crumple_cue {
  uint32_t size;          ///< `sizeof` this struct.
  uint32_t kind;          ///< A `CRUMPLE_CUE_*`.
  const char* name;       ///< The game's own name for the sound or effect. Empty on a loop's stop.
  const char* tag;        ///< Of the impact.
  const char* row;        ///< The tag of the row that serves the impact. Empty for a scrape.
  double time;            ///< s: the sum of all earlier steps. 0 for a scrape.
  crumple_point point;    ///< m, in world space.
  crumple_vec3 normal;    ///< In world space.
  float intensity;        ///< 0 to 1.
  uint64_t surface;       ///< The material that was hit.
  crumple_source source;  ///< What the impact comes from.
  /// For a sound: a linear gain, a pitch ratio, and the m beyond which the volume falls by the
  /// clamped inverse law, with its rolloff.
  float volume, pitch, full_distance, rolloff;
  uint64_t loop;   ///< Scrapes only: names the loop from start to stop.
  uint32_t phase;  ///< Scrapes only: a `CRUMPLE_LOOP_*`.
  float fade;      ///< Scrapes only: s over which a start fades in, or a stop fades out.
  /// Scrapes only: of the body relative to what it slides on, in m/s and world space.
  crumple_vec3 velocity;
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_cue;

/// One step of a body's rolling sound, or of a wheel's rolling effect.
typedef struct crumple_rolling_event {
  uint32_t size;          ///< `sizeof` this struct.
  uint32_t kind;          ///< A `CRUMPLE_CUE_*`.
  uint64_t loop;          ///< Names the loop from start to stop, among rolling loops.
  crumple_party body;     ///< The body that has the wheels.
  const char* name;       ///< The sound or effect that the surface's row names. Empty on a stop.
  const char* parameter;  ///< The effect's parameter that takes `intensity`.
  crumple_point point;    ///< Where the loop plays: m, in world space.
  uint32_t phase;         ///< A `CRUMPLE_LOOP_*`.
  int32_t wheel;          ///< The index of an effect's wheel. -1 for a sound.
  float intensity;        ///< 0 to 1, rising with speed and slip.
  float fade;             ///< s over which a start fades in, or a stop fades out.
} crumple_rolling_event;

/// A rigid body whose hits are judged.
typedef struct crumple_observation {
  uint32_t size;        ///< `sizeof` this struct.
  float mass;           ///< kg. Used only while the engine has no mass for the body. 0 means 1500.
  uint64_t rigid_body;  ///< The rigid body to observe.
  const char* tag;      ///< The impact that the body's hits play. Empty: silent.
  const char* name;     ///< For the log.
  /// Whose cooldowns the hits count against. With an `id` of 0, the rigid body's own.
  crumple_source source;
  crumple_bool relays;   ///< The body's hits are also listed for other players.
  crumple_bool scrapes;  ///< The body is metal, and plays `scrape.tag` while it slides.
  /// The settings `vehicle.impact_feedback` and `vehicle.impact_tag` replace `tag`.
  crumple_bool is_vehicle;
  crumple_bool is_watched;  ///< The physics table reports the body's contacts already.
  /// The vehicle that the body is a part of, if any. The body takes that vehicle's `judge.*`
  /// settings, and is silent when the vehicle is.
  uint64_t vehicle;
} crumple_observation;

/// One sound or effect of an impact set.
typedef struct crumple_impact_asset {
  uint32_t size;    ///< `sizeof` this struct.
  uint32_t kind;    ///< A `CRUMPLE_CUE_*`.
  const char* tag;  ///< Of the asset's row.
  /// The game's own name for the asset. Empty: nothing of this kind plays on `surfaces`.
  const char* name;
  /// Materials, separated by commas, on which the asset replaces the row's own. Empty for the row's
  /// own asset.
  const char* surfaces;
  float length;       ///< s of a sound, or 0 if that is not known.
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_impact_asset;

/// The sounds, and the effects, to start now. The strongest come first.
CRUMPLE_FUNCTION crumple_events_get_sounds(crumple_world world, crumple_cue* cues,
                                           uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_effects(crumple_world world, crumple_cue* cues,
                                            uint32_t capacity, uint32_t* count);
/// A loop starts, is updated in every step, and stops.
CRUMPLE_FUNCTION crumple_events_get_scrapes(crumple_world world, crumple_cue* cues,
                                            uint32_t capacity, uint32_t* count);
CRUMPLE_FUNCTION crumple_events_get_rolling(crumple_world world, crumple_rolling_event* events,
                                            uint32_t capacity, uint32_t* count);
/// Hits for the other players to play, in a game that does not use network.h.
CRUMPLE_FUNCTION crumple_events_get_relays(crumple_world world, crumple_impact* impacts,
                                           uint32_t capacity, uint32_t* count);

/// Plays in the next step, on this machine only.
CRUMPLE_FUNCTION crumple_feedback_play(crumple_world world, const crumple_impact* impact);
/// Starts judging a rigid body's hits, or changes how. A world's bodies are observed as vehicles.
CRUMPLE_FUNCTION crumple_feedback_observe(crumple_world world,
                                          const crumple_observation* observation);
/// These three fail for a rigid body that is not observed.
CRUMPLE_FUNCTION crumple_feedback_forget(crumple_world world, uint64_t rigid_body);
/// Replaces the body's own `CRUMPLE_SETTINGS_BODY`, on this machine, until the body is forgotten.
/// `wheels.*` have no effect here: set those in a definition.
CRUMPLE_FUNCTION crumple_feedback_set_body_settings(crumple_world world, uint64_t rigid_body,
                                                    crumple_settings settings);
/// Marks a body whose hits another player relays. Its contacts here then play only scrapes.
CRUMPLE_FUNCTION crumple_feedback_set_remote(crumple_world world, uint64_t rigid_body,
                                             crumple_bool is_remote);

/// Adds a row to the `impact.set` of a world's settings, or replaces the one with that tag.
/// `tuning` is a `CRUMPLE_SETTINGS_IMPACT_ROW`, or 0. The assets' own tags are not read.
CRUMPLE_FUNCTION crumple_settings_set_impact_row(crumple_settings settings, const char* tag,
                                                 crumple_settings tuning,
                                                 const crumple_impact_asset* assets,
                                                 uint32_t count);
/// Takes every row out, the shipped ones included.
CRUMPLE_FUNCTION crumple_settings_clear_impact_rows(crumple_settings settings);
/// All that the set can play, row by row. The texts are valid until the settings change.
CRUMPLE_FUNCTION crumple_settings_get_impact_assets(crumple_settings settings,
                                                    crumple_impact_asset* assets, uint32_t capacity,
                                                    uint32_t* count);
/// Makes a copy, for you to destroy, of the tuning of the row that serves `tag`.
CRUMPLE_FUNCTION crumple_settings_copy_impact_tuning(crumple_settings settings, const char* tag,
                                                     crumple_settings* tuning);

#ifdef __cplusplus
}
#endif
#endif
