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
  CRUMPLE_SOURCE_PANE = 2,  ///< Likewise.
  CRUMPLE_SOURCE_SCENERY = 3,
  CRUMPLE_SOURCE_DEBRIS = 4,
  CRUMPLE_SOURCE_FIRST_CUSTOM = 16
};

/// What an impact comes from. Each has its own cooldowns, and one whose `id` is 0 has none.
typedef struct crumple_source {
  uint64_t id;
  uint32_t family;  ///< A `CRUMPLE_SOURCE_*`.
  uint32_t index;
} crumple_source;

typedef struct crumple_impact {
  uint32_t size;
  float intensity;  ///< 0 to 1.
  const char* tag;  ///< Such as "Impact.Prop.Break".
  crumple_point point;
  crumple_vec3 normal;
  float gain;        ///< Multiplies the row's volume. 0 is 1.
  uint64_t surface;  ///< A material.
  crumple_source source;
  crumple_bool is_breakable;  ///< It is silent without `impact.map_breakables`.
  uint32_t reserved;
} crumple_impact;

enum { CRUMPLE_CUE_SOUND = 0, CRUMPLE_CUE_EFFECT = 1 };
enum { CRUMPLE_LOOP_START = 0, CRUMPLE_LOOP_UPDATE = 1, CRUMPLE_LOOP_STOP = 2 };

/// A sound or an effect to start now, or one frame of a scrape's loop.
typedef struct crumple_cue {
  uint32_t size;
  uint32_t kind;     ///< A `CRUMPLE_CUE_*`.
  const char* name;  ///< The game's own name for it. Empty on a loop's stop.
  const char* tag;   ///< Of the impact.
  const char* row;   ///< The tag of the row that serves it. Empty for a scrape.
  double time;       ///< 0 for a scrape.
  crumple_point point;
  crumple_vec3 normal;
  float intensity;
  uint64_t surface;
  crumple_source source;
  /// A sound's. Beyond `full_distance` it falls by the clamped inverse law.
  float volume, pitch, full_distance, rolloff;
  uint64_t loop;          ///< The rest are a scrape's. This names it from start to stop.
  uint32_t phase;         ///< A `CRUMPLE_LOOP_*`.
  float fade;             ///< s over which a start fades in, or a stop fades out.
  crumple_vec3 velocity;  ///< Of the body over what it slides on.
  uint32_t reserved;
} crumple_cue;

/// One step of a body's rolling sound, or of a wheel's rolling effect.
typedef struct crumple_rolling_event {
  uint32_t size;
  uint32_t kind;  ///< A `CRUMPLE_CUE_*`.
  uint64_t loop;  ///< Names it from start to stop, among rolling loops.
  crumple_party body;
  const char* name;       ///< Empty on a stop.
  const char* parameter;  ///< The effect's parameter that takes `intensity`.
  crumple_point point;
  uint32_t phase;  ///< A `CRUMPLE_LOOP_*`.
  int32_t wheel;   ///< An effect's, else -1.
  float intensity;
  float fade;
} crumple_rolling_event;

/// A rigid body whose hits are judged.
typedef struct crumple_observation {
  uint32_t size;
  float mass;  ///< Counts only while the engine has none. 0 is 1500 kg.
  uint64_t rigid_body;
  const char* tag;          ///< What its hits play, such as "Impact.Hit". Empty: nothing.
  const char* name;         ///< For the log.
  crumple_source source;    ///< With no `id`, that of the rigid body.
  crumple_bool relays;      ///< Its hits are also listed for other players.
  crumple_bool scrapes;     ///< It is metal, and plays `scrape.tag` while it slides.
  crumple_bool is_vehicle;  ///< The `vehicle.*` settings stand in for `tag`.
  crumple_bool is_watched;  ///< The physics reports its contacts already.
  /// The rigid body of which it is a part, or 0. It takes that one's `judge.*`, and is silent with
  /// it.
  uint64_t vehicle;
} crumple_observation;

/// One sound or effect of an impact set.
typedef struct crumple_impact_asset {
  uint32_t size;
  uint32_t kind;     ///< A `CRUMPLE_CUE_*`.
  const char* tag;   ///< Of its row.
  const char* name;  ///< The game's own name for it. Empty: none plays on these surfaces.
  /// Materials, with commas between, on which it plays in place of the row's own. Empty: the row's.
  const char* surfaces;
  float length;  ///< s of a sound, or 0 if that is not known.
  uint32_t reserved;
} crumple_impact_asset;

/// Each the strongest first.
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
/// These three fail for one that is not observed.
CRUMPLE_FUNCTION crumple_feedback_forget(crumple_world world, uint64_t rigid_body);
/// Gives it a `CRUMPLE_SETTINGS_BODY` in place of any that it had, on this machine and until it is
/// forgotten. `wheels.*` count only in a definition.
CRUMPLE_FUNCTION crumple_feedback_set_body_settings(crumple_world world, uint64_t rigid_body,
                                                    crumple_settings settings);
/// Another player relays its hits, so its contacts here play only their scrapes.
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
