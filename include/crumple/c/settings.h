#ifndef CRUMPLE_C_SETTINGS_H
#define CRUMPLE_C_SETTINGS_H
/// Settings by key. docs/settings.md lists every key.

#include "crumple/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a set of settings is for.
enum {
  CRUMPLE_SETTINGS_PROFILE = 0,  ///< `profile.*`: how a kind of body dents, wears and gets dirty.
  CRUMPLE_SETTINGS_WORLD = 1,
  CRUMPLE_SETTINGS_HINGE = 2,       ///< `hinge.*`
  CRUMPLE_SETTINGS_GLASS = 3,       ///< `glass.*`
  CRUMPLE_SETTINGS_PROP = 4,        ///< `prop.*`
  CRUMPLE_SETTINGS_TREE = 5,        ///< `tree.*`
  CRUMPLE_SETTINGS_IMPACT_ROW = 6,  ///< `row.*`
  /// What a body has in place of the world's `vehicle.*`, `judge.*`, `slam.*`, `wheels.ground_mask`
  /// and `wheels.probe_margin`. Each is optional, and unset at first.
  CRUMPLE_SETTINGS_BODY = 7
};

/// What a setting holds. The first five are numbers.
enum {
  CRUMPLE_VALUE_FLAG = 0,  ///< 0 or 1.
  CRUMPLE_VALUE_WHOLE = 1,
  CRUMPLE_VALUE_REAL = 2,    ///< In the row's unit, so an angle is in degrees.
  CRUMPLE_VALUE_CHOICE = 3,  ///< One of the constants below.
  CRUMPLE_VALUE_KINDS = 4,   ///< A set of `CRUMPLE_KIND_*`.
  CRUMPLE_VALUE_TEXT = 5,
  CRUMPLE_VALUE_NAMES = 6,  ///< Text with a comma, and no space, between names.
  CRUMPLE_VALUE_TABLE = 7   ///< It has functions of its own.
};

enum { CRUMPLE_CRUSH_MODEL_SPEED = 0, CRUMPLE_CRUSH_MODEL_FORCE = 1 };
enum { CRUMPLE_TREE_MODE_FELL = 0, CRUMPLE_TREE_MODE_BEND = 1 };

/// Its texts last as long as the handle.
typedef struct crumple_setting {
  uint32_t size;     ///< `sizeof` this struct.
  uint32_t type;     ///< A `CRUMPLE_VALUE_*`.
  const char* key;   ///< Dotted, such as "profile.buckle".
  const char* unit;  ///< "m", "m/s" and so on, or empty.
  const char* help;  ///< One line that explains the setting.
  double min, max;   ///< The allowed range of whole and real numbers, ends included, in `unit`.
  uint32_t number_count;     ///< 3 for a vector, and 6 for a box: its `min`, then its `max`.
  crumple_bool is_optional;  ///< The setting may be unset: no numbers, or a null text.
} crumple_setting;

/// A body-space box in which dents are `1 / stiffness` as deep.
typedef struct crumple_zone {
  uint32_t size;             ///< `sizeof` this struct.
  crumple_box box;           ///< m, on the undented body.
  float stiffness;           ///< Under 1 is softer than the rest of the body, and over 1 stiffer.
  crumple_bool is_mirrored;  ///< The zone also covers its mirror image across X = 0.
  uint32_t reserved;         ///< Padding. Leave it 0.
} crumple_zone;

/// A body-space box that reads 0 when untouched, and 1 once any of it has moved `full_depth`.
typedef struct crumple_sensor {
  uint32_t size;             ///< `sizeof` this struct.
  float full_depth;          ///< m of movement at which the sensor reads 1.
  const char* name;          ///< Not empty, and unique among the profile's sensors.
  crumple_box box;           ///< m, on the undented body.
  const float* thresholds;   ///< Readings, over 0 and up to 1, that fire an event.
  uint32_t threshold_count;  ///< The number of `thresholds`.
  uint32_t reserved;         ///< Padding. Leave it 0.
} crumple_sensor;

/// What one kind of ground does to the wheels that roll on it.
typedef struct crumple_surface {
  uint32_t size;            ///< `sizeof` this struct.
  crumple_bool is_default;  ///< The row serves unknown materials, and wheels in the air.
  const char* name;         ///< The row's name, which is also a material that the row serves.
  const char* materials;    ///< Further materials that the row serves, separated by commas.
  crumple_dirt deposit;     ///< Dirt added per second, at `dirt.reference_speed`.
  crumple_dirt removal;     ///< Dirt taken off per second, at `dirt.reference_speed`.
  const char* sound;        ///< The game's own name for the rolling sound.
  const char* effect;       ///< The game's own name for the rolling effect.
  /// The effect's parameter that takes the intensity. Empty: `wheels.intensity_parameter`.
  const char* intensity_parameter;
  /// Confirms that the sound loops. A sound without this gets a warning.
  crumple_bool sound_loops;
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_surface;

/// Makes settings with the defaults. `subject` is a `CRUMPLE_SETTINGS_*`. Wherever a struct holds
/// settings, 0 stands for the defaults.
CRUMPLE_FUNCTION crumple_settings_create(uint32_t subject, crumple_settings* settings);
CRUMPLE_FUNCTION crumple_settings_destroy(crumple_settings settings);

/// Lists every key of the settings. Shared.
CRUMPLE_FUNCTION crumple_settings_list(crumple_settings settings, crumple_setting* rows,
                                       uint32_t capacity, uint32_t* count);

/// A setter checks the range, and on an error changes nothing. Rules between keys are checked when
/// the settings are used.
CRUMPLE_FUNCTION crumple_settings_set_number(crumple_settings settings, const char* key,
                                             double number);
CRUMPLE_FUNCTION crumple_settings_set_numbers(crumple_settings settings, const char* key,
                                              const double* numbers, uint32_t count);
CRUMPLE_FUNCTION crumple_settings_set_text(crumple_settings settings, const char* key,
                                           const char* text);
/// Shared.
CRUMPLE_FUNCTION crumple_settings_get_numbers(crumple_settings settings, const char* key,
                                              double* numbers, uint32_t capacity, uint32_t* count);
/// Here and below, what is pointed to is valid until the settings change.
CRUMPLE_FUNCTION crumple_settings_get_text(crumple_settings settings, const char* key,
                                           const char** text);

/// The whole of `profile.stiffness_zones`.
CRUMPLE_FUNCTION crumple_settings_set_zones(crumple_settings profile, const crumple_zone* zones,
                                            uint32_t count);
CRUMPLE_FUNCTION crumple_settings_get_zones(crumple_settings profile, crumple_zone* zones,
                                            uint32_t capacity, uint32_t* count);
/// The whole of `profile.sensors`.
CRUMPLE_FUNCTION crumple_settings_set_sensors(crumple_settings profile,
                                              const crumple_sensor* sensors, uint32_t count);
CRUMPLE_FUNCTION crumple_settings_get_sensors(crumple_settings profile, crumple_sensor* sensors,
                                              uint32_t capacity, uint32_t* count);
/// The whole of a world's `wheels.surfaces`. The default row is listed last.
CRUMPLE_FUNCTION crumple_settings_set_surfaces(crumple_settings settings,
                                               const crumple_surface* surfaces, uint32_t count);
CRUMPLE_FUNCTION crumple_settings_get_surfaces(crumple_settings settings, crumple_surface* surfaces,
                                               uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif
#endif
